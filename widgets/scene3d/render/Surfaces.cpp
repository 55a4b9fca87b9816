#include "widgets/scene3d/render/Surfaces.h"

#include <glm/gtc/matrix_transform.hpp>

namespace sandtable {
namespace {

constexpr int textureUnit = 1;
constexpr int drapeUnit = 2;
constexpr int jointUnit = 3;

Vec3 radianceOf(const Lamp& lamp) {
    return linearColour(lamp.colour) * lamp.intensity;
}

} // namespace

Surfaces::Surfaces(QOpenGLExtraFunctions& gl, Programs& programs, Uploads& uploads,
                   const Shot& shot, const Lighting& lighting, const Mat4& toClip)
    : m_gl(gl), m_programs(programs), m_uploads(uploads), m_shot(shot), m_lighting(lighting),
      m_origin(originFor(shot.camera)), m_toClip(glm::translate(toClip, m_origin)) {}

Programs::Features Surfaces::featuresOf(const Draw& draw, RenderPass::Stage stage) const {
    const bool isLit = stage != RenderPass::Stage::Shadow;
    const bool hasTexture = !draw.style->texture.isNull();
    const bool isCutOut = hasTexture && draw.style->fields.get<bool>("cut_out");
    const bool isCells = draw.isCells && stage == RenderPass::Stage::Shading;
    const auto lamps = static_cast<int>(m_lighting.lamps.size());
    return {.isTextured = isCutOut || (hasTexture && isLit),
            .isCutOut = isCutOut,
            .isClipped = draw.cutHeights.y != Cutaway::none,
            .isCells = isCells,
            .isDraped = isCells && !draw.drape.isNull(),
            .isSkinned = draw.joints != nullptr,
            // In eights, since each number of them is another program to build.
            .lamps = isLit ? (lamps + 7) / 8 * 8 : 0};
}

void Surfaces::draw(const Draw& draw, RenderPass::Stage stage) {
    const auto setEnabled = [this](GLenum capability, bool isEnabled) {
        isEnabled ? m_gl.glEnable(capability) : m_gl.glDisable(capability);
    };
    for (const RenderPass* pass : draw.style->passes) {
        if (pass->stage != stage) {
            continue;
        }
        const Programs::Features features = featuresOf(draw, stage);
        QOpenGLShaderProgram* program = m_programs.find("surface", features, pass);
        if (program == nullptr) {
            continue;
        }
        program->bind();
        if (m_knowTheView.insert(program).second) {
            setView(*program);
            setLamps(*program, features.lamps);
        }
        setStyle(*program, draw, features);
        setUniforms(*program, *pass, draw.style->fields);
        const bool isHull = stage == RenderPass::Stage::Hull;
        setEnabled(GL_CULL_FACE, isHull || !draw.style->fields.get<bool>("two_sided"));
        setEnabled(GL_CLIP_DISTANCE0, features.isClipped);
        m_gl.glCullFace(isHull ? GL_FRONT : GL_BACK);
        m_uploads.draw(draw.geometry, draw.instances);
        m_gl.glDisable(GL_CLIP_DISTANCE0);
    }
}

void Surfaces::setView(QOpenGLShaderProgram& program) const {
    const Camera& camera = m_shot.camera;
    const Terrain& terrain = m_shot.ground.terrain;
    const Lamp sun = m_lighting.sun.value_or(Lamp{.intensity = 0});
    setUniform(program, "toClip", m_toClip);
    setUniform(program, "pixelAtOneMetre", 2 * camera.spread / camera.size.height());
    setUniform(program, "eyePosition", camera.eye() - m_origin);
    setUniform(program, "ambientAbove", m_shot.sky.above);
    setUniform(program, "ambientBelow", m_shot.sky.below);
    setUniform(program, "sunWay", -sun.direction());
    setUniform(program, "sunColour", radianceOf(sun));
    setUniform(program, "sunTexel", m_lighting.sunTexel);
    if (m_lighting.sunTexel > 0) {
        const Lighting::ShadowView& view = m_lighting.views.front();
        setUniform(program, "toSunMap", glm::translate(view.toClip, m_origin));
        setUniform(program, "mapsScale", Vec2(1.0 * view.tile.width() / m_lighting.mapSide));
    }
    setUniform(program, "cellGrid", Vec3(onGround(m_origin), 1.0) / terrain.cellSize());
    setUniform(program, "gridStrength", m_shot.ground.showsGrid ? 0.3 : 0.0);
    setUniform(program, "drapeCells", terrain.size() / terrain.cellSize());
    program.setUniformValue("shadowMaps", shadowUnit);
    program.setUniformValue("materialTexture", textureUnit);
    program.setUniformValue("drape", drapeUnit);
    program.setUniformValue("jointRows", jointUnit);
}

void Surfaces::setLamps(QOpenGLShaderProgram& program, int count) const {
    if (count == 0) {
        return;
    }
    std::array<glm::vec4, Lighting::mostLamps> places{};
    std::array<glm::vec4, Lighting::mostLamps> colours{};
    std::array<glm::vec4, Lighting::mostLamps> aims{};
    for (std::size_t index = 0; index < m_lighting.lamps.size(); ++index) {
        const Lamp& lamp = m_lighting.lamps[index];
        // A second sun is a lamp that is very far off, and reaches much further still.
        places[index] = lamp.form == Form::DirectionalLight
                            ? glm::dvec4(lamp.direction() * -1e7, 1e12)
                            : glm::dvec4(lamp.place.position - m_origin, lamp.range);
        colours[index] = glm::dvec4(radianceOf(lamp), Lighting::stripOf(lamp, index).value_or(-1));
        aims[index] =
            glm::dvec4(lamp.direction(),
                       lamp.form == Form::SpotLight ? std::cos(glm::radians(lamp.cone / 2)) : -3.0);
    }
    program.setUniformValueArray("lampPlaces", &places[0].x, count, 4);
    program.setUniformValueArray("lampColours", &colours[0].x, count, 4);
    program.setUniformValueArray("lampAims", &aims[0].x, count, 4);
}

void Surfaces::setStyle(QOpenGLShaderProgram& program, const Draw& draw,
                        const Programs::Features& features) {
    const Fields& fields = draw.style->fields;
    setUniform(program, "cutHeights", draw.cutHeights - m_origin.y);
    setUniform(program, "materialColour",
               linearColour(colourValue(fields.get<std::string>("colour"))));
    setUniform(program, "materialIsTinted", fields.get<bool>("tinted") ? 1.0 : 0.0);
    setUniform(program, "materialOpacity", fields.get<double>("opacity"));
    if (features.isTextured) {
        m_uploads.bindTexture(textureUnit, draw.style->texture);
        setUniform(program, "textureRepeats",
                   draw.geometry->hasUvs ? 0.0 : 1 / fields.get<double>("texture_size"));
    }
    if (features.isSkinned) {
        m_uploads.bindJoints(jointUnit, draw.joints);
    }
    if (features.isDraped) {
        m_uploads.bindTexture(drapeUnit, draw.drape, QOpenGLTexture::Nearest);
    }
}

} // namespace sandtable
