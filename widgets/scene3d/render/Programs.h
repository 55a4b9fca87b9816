#pragma once

#include "bundle/looks/RenderPass.h"

#include <QCoreApplication>
#include <QOpenGLShaderProgram>

namespace sandtable {

/// Shader programs, each built when it is first wanted. What a surface does not need is left out
/// of its program, since a software renderer runs both sides of a branch.
class Programs {
    Q_DECLARE_TR_FUNCTIONS(Programs)

public:
    struct Features {
        bool isTextured = false;
        bool isCutOut = false;
        bool isClipped = false;
        bool isCells = false;
        bool isDraped = false;
        bool isSkinned = false;
        int lamps = 0;

        auto operator<=>(const Features&) const = default;
    };

    /// Of the two files in resources/shaders that have this name, followed by the pass's code. Null
    /// if it does not compile.
    QOpenGLShaderProgram* find(const QString& name, const Features& features,
                               const RenderPass* pass = nullptr);
    /// Why the last that failed did; empty if none has.
    const QString& trouble() const { return m_trouble; }

private:
    std::map<std::tuple<QString, Features, const RenderPass*>,
             std::unique_ptr<QOpenGLShaderProgram>>
        m_programs;
    QString m_trouble;
};

// For the program that is bound.
void setUniform(QOpenGLShaderProgram& program, const char* name, double number);
void setUniform(QOpenGLShaderProgram& program, const char* name, const Vec2& vector);
void setUniform(QOpenGLShaderProgram& program, const char* name, const Vec3& vector);
void setUniform(QOpenGLShaderProgram& program, const char* name, const glm::dmat4& matrix);
/// Each of the pass's fields, as the material has it.
void setUniforms(QOpenGLShaderProgram& program, const RenderPass& pass, const Fields& material);

} // namespace sandtable
