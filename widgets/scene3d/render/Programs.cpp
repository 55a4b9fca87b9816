#include "widgets/scene3d/render/Programs.h"

#include "widgets/common/QtText.h"
#include "widgets/scene3d/render/Lighting.h"
#include "widgets/scene3d/render/Uploads.h"

#include <QFile>
#include <QMatrix4x4>

namespace sandtable {
namespace {

QString preambleFor(const Programs::Features& features, const RenderPass* pass) {
    QString text = QString("#version 330 core\n#define LAMPS %1\n#define FACE_ZOOM %2\n"
                           "#define LAMP_NEAREST %3\n#define TILE_SHARE %4\n")
                       .arg(features.lamps)
                       .arg(Lighting::faceZoom)
                       .arg(Lighting::lampNearest)
                       .arg(Lighting::tileSide / (2.0 * Lighting::sunSide), 0, 'f', 9);
    for (const auto& [isOn, name] : {std::pair(features.isTextured, "TEXTURED"),
                                     {features.isCutOut, "CUT_OUT"},
                                     {features.isClipped, "CLIPPED"},
                                     {features.isCells, "CELLS"},
                                     {features.isDraped, "DRAPED"},
                                     {features.isSkinned, "SKINNED"}}) {
        text += isOn ? QString("#define %1\n").arg(name) : QString();
    }
    text += QString("#define JOINTS_ACROSS %1\n").arg(Uploads::jointsAcross);
    if (pass != nullptr) {
        for (const FieldDescriptor& field : pass->descriptor.fields) {
            const bool hasThree =
                field.type == FieldType::Colour || field.type == FieldType::Vector;
            text += QString("uniform %1 %2;\n").arg(hasThree ? "vec3" : "float", toQt(field.id));
        }
    }
    return text;
}

QString shaderFile(const QString& name) {
    QFile file(":/shaders/" + name);
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

} // namespace

QOpenGLShaderProgram* Programs::find(const QString& name, const Features& features,
                                     const RenderPass* pass) {
    const auto [entry, isNew] = m_programs.try_emplace({name, features, pass});
    if (!isNew) {
        return entry->second.get();
    }
    auto program = std::make_unique<QOpenGLShaderProgram>();
    const QString preamble = preambleFor(features, pass);
    const RenderPass code = pass != nullptr ? *pass : RenderPass{.place = {}};
    if (program->addShaderFromSourceCode(
            QOpenGLShader::Vertex, preamble + shaderFile(name + ".vert") + toQt(code.place)) &&
        program->addShaderFromSourceCode(
            QOpenGLShader::Fragment, preamble + shaderFile(name + ".frag") + toQt(code.shade)) &&
        program->link()) {
        entry->second = std::move(program);
    } else {
        m_trouble = tr("The graphics driver refused the %1 shader: %2")
                        .arg(pass != nullptr ? toQt(pass->descriptor.id) : name,
                             program->log().section('\n', 0, 0));
    }
    return entry->second.get();
}

void setUniform(QOpenGLShaderProgram& program, const char* name, double number) {
    program.setUniformValue(name, static_cast<float>(number));
}

void setUniform(QOpenGLShaderProgram& program, const char* name, const Vec2& vector) {
    const glm::vec2 parts = vector;
    program.setUniformValue(name, parts.x, parts.y);
}

void setUniform(QOpenGLShaderProgram& program, const char* name, const Vec3& vector) {
    const glm::vec3 parts = vector;
    program.setUniformValue(name, parts.x, parts.y, parts.z);
}

void setUniform(QOpenGLShaderProgram& program, const char* name, const glm::dmat4& matrix) {
    const glm::mat4 rows = glm::transpose(matrix);
    program.setUniformValue(name, QMatrix4x4(&rows[0][0]));
}

void setUniforms(QOpenGLShaderProgram& program, const RenderPass& pass, const Fields& material) {
    for (const FieldDescriptor& field : pass.descriptor.fields) {
        const Value& value = material[field.id];
        const char* name = field.id.c_str();
        if (field.type == FieldType::Colour) {
            setUniform(program, name, linearColour(colourValue(std::get<std::string>(value))));
        } else if (const auto* vector = std::get_if<Vec3>(&value)) {
            setUniform(program, name, *vector);
        } else if (const auto* isOn = std::get_if<bool>(&value)) {
            setUniform(program, name, *isOn ? 1.0 : 0.0);
        } else if (const auto* choice = std::get_if<std::string>(&value)) {
            setUniform(program, name, valueNamed<int>(field.choices, *choice));
        } else {
            setUniform(program, name,
                       std::get<double>(convertTo({FieldType::Float}, value).value_or(0.0)));
        }
    }
}

} // namespace sandtable
