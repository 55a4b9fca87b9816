#pragma once

#include "widgets/scene3d/render/Lighting.h"
#include "widgets/scene3d/render/Programs.h"
#include "widgets/scene3d/render/Uploads.h"

namespace sandtable {

/// Runs passes over solids, as they are seen in one view of one shot.
class Surfaces {
public:
    Surfaces(QOpenGLExtraFunctions& gl, Programs& programs, Uploads& uploads, const Shot& shot,
             const Lighting& lighting, const Mat4& toClip);

    /// Those of the draw's passes that are of this stage.
    void draw(const Draw& draw, RenderPass::Stage stage);

    static constexpr int shadowUnit = 0;

private:
    Programs::Features featuresOf(const Draw& draw, RenderPass::Stage stage) const;
    void setView(QOpenGLShaderProgram& program) const;
    void setLamps(QOpenGLShaderProgram& program, int count) const;
    void setStyle(QOpenGLShaderProgram& program, const Draw& draw,
                  const Programs::Features& features);

    QOpenGLExtraFunctions& m_gl;
    Programs& m_programs;
    Uploads& m_uploads;
    const Shot& m_shot;
    const Lighting& m_lighting;
    Vec3 m_origin;
    Mat4 m_toClip;
    std::set<const QOpenGLShaderProgram*> m_knowTheView;
};

} // namespace sandtable
