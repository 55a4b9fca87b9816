#include "widgets/scene3d/render/Renderer.h"

#include <QRegularExpression>

namespace sandtable {
namespace {

bool isSoftwareRenderer(QOpenGLExtraFunctions& gl) {
    return QString(reinterpret_cast<const char*>(gl.glGetString(GL_RENDERER)))
        .contains(QRegularExpression("llvmpipe|softpipe|SwiftShader|Software|Basic Render"));
}

bool showsThroughOthers(const Draw& draw) {
    return std::ranges::count(draw.style->passes, RenderPass::Stage::Hidden, &RenderPass::stage) >
           0;
}

void sortFromTheBack(std::span<Draw> draws, const Vec3& eye) {
    for (Draw& draw : draws) {
        std::ranges::stable_sort(draw.instances, std::greater(),
                                 [&](const PackedInstance& instance) {
                                     return glm::distance(Vec3(instance.position), eye);
                                 });
    }
    std::ranges::stable_sort(draws, std::greater(), [&](const Draw& draw) {
        const Box& own = draw.geometry->bounds;
        return glm::distance(Vec3(draw.instances.front().position) + ((own.min + own.max) / 2.0),
                             eye);
    });
}

} // namespace

Renderer::Renderer(QOpenGLExtraFunctions& gl) : m_gl(gl), m_isSoftware(isSoftwareRenderer(gl)) {
    gl.glEnable(GL_DEPTH_TEST);
    gl.glDepthFunc(GL_LEQUAL);
    gl.glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    gl.glClearColor(0, 0, 0, 1);
}

Rendered Renderer::render(const Shot& shot) {
    const bool isDraft = shot.isDraft && m_isSoftware;
    const Lighting lighting(shot);
    std::vector<Frustum> views{Frustum(shot.camera.toClip())};
    for (const Lighting::ShadowView& view : lighting.views) {
        views.emplace_back(view.toClip);
    }
    m_batches.gather(shot, views);

    setBlending(false);
    m_shadows.update(lighting, m_batches, originFor(shot.camera),
                     [&](const Mat4& toClip, const std::vector<Draw>& draws) {
                         Surfaces surfaces(m_gl, m_programs, m_uploads, shot, lighting, toClip);
                         for (const Draw& draw : draws) {
                             surfaces.draw(draw, RenderPass::Stage::Shadow);
                         }
                     });

    const QSize size = (shot.camera.size * (isDraft ? 1.0 : shot.pixelRatio)).toSize();
    QOpenGLFramebufferObject& target = targetFor(size, isDraft);
    if (!target.bind()) {
        return {.trouble = tr("The graphics driver cannot draw a picture of %1 × %2 pixels.")
                               .arg(size.width())
                               .arg(size.height())};
    }
    m_gl.glViewport(0, 0, size.width(), size.height());
    m_gl.glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    m_shadows.bind(Surfaces::shadowUnit);
    drawSolids(shot, lighting);
    drawInk(shot);

    Rendered rendered{target.toImage(), m_programs.trouble(), isDraft};
    std::tie(rendered.drawCalls, rendered.triangles) = m_uploads.endPicture();
    if (!m_batches.isWhole()) {
        rendered.trouble = tr("Too many cells to draw: only the nearer are shown");
    } else if (lighting.lampsLeftOut > 0) {
        rendered.trouble = tr("Only the nearest %1 lights are lit").arg(Lighting::mostLamps);
    }
    return rendered;
}

QOpenGLFramebufferObject& Renderer::targetFor(const QSize& size, bool isDraft) {
    std::unique_ptr<QOpenGLFramebufferObject>& target = m_targets[isDraft ? 0 : 1];
    if (!target || target->size() != size) {
        QOpenGLFramebufferObjectFormat format;
        format.setAttachment(QOpenGLFramebufferObject::Depth);
        format.setSamples(isDraft ? 0 : 4);
        target = std::make_unique<QOpenGLFramebufferObject>(size, format);
    }
    return *target;
}

void Renderer::setBlending(bool blends) {
    blends ? m_gl.glEnable(GL_BLEND) : m_gl.glDisable(GL_BLEND);
    m_gl.glDepthMask(blends ? GL_FALSE : GL_TRUE);
}

void Renderer::drawSolids(const Shot& shot, const Lighting& lighting) {
    const Mat4 toClip = shot.camera.toClip();
    Surfaces surfaces(m_gl, m_programs, m_uploads, shot, lighting, toClip);
    std::vector<Draw> draws = m_batches.within(Frustum(toClip), Batches::Purpose::Picture);
    const std::span<Draw> seenThrough = std::ranges::stable_partition(
        draws, [](const Draw& draw) { return !draw.style->isSeenThrough(); });
    const std::span opaque = std::span(draws).first(draws.size() - seenThrough.size());
    // Those that show through others come after them, or they would show through themselves.
    const std::span<Draw> showing =
        std::ranges::stable_partition(opaque, std::not_fn(showsThroughOthers));
    const auto run = [&](std::span<const Draw> some, RenderPass::Stage stage) {
        for (const Draw& draw : some) {
            surfaces.draw(draw, stage);
        }
    };
    run(opaque.first(opaque.size() - showing.size()), RenderPass::Stage::Shading);
    setBlending(true);
    m_gl.glDepthFunc(GL_GREATER);
    run(draws, RenderPass::Stage::Hidden);
    m_gl.glDepthFunc(GL_LEQUAL);
    setBlending(false);
    run(showing, RenderPass::Stage::Shading);
    run(opaque, RenderPass::Stage::Hull);
    drawSky(shot);
    setBlending(true);
    sortFromTheBack(seenThrough, shot.camera.eye() - originFor(shot.camera));
    run(seenThrough, RenderPass::Stage::Hull);
    run(seenThrough, RenderPass::Stage::Shading);
}

void Renderer::drawSky(const Shot& shot) {
    const Sky& sky = shot.sky;
    QOpenGLShaderProgram* program = m_programs.find("sky", {.isTextured = !sky.panorama.isNull()});
    if (program == nullptr) {
        return;
    }
    program->bind();
    const Camera& camera = shot.camera;
    const glm::mat3 rows = glm::transpose(glm::dmat3(
        camera.right() * camera.spreadAcross(), camera.up() * camera.spread, camera.forward()));
    program->setUniformValue("toRay", QMatrix3x3(&rows[0][0]));
    for (const auto& [name, colour] :
         {std::pair("horizon", sky.horizon), {"zenith", sky.zenith}, {"nadir", sky.nadir}}) {
        setUniform(*program, name, Vec3(colour.redF(), colour.greenF(), colour.blueF()));
    }
    if (!sky.panorama.isNull()) {
        constexpr int panoramaUnit = Surfaces::shadowUnit + 1;
        m_uploads.bindTexture(panoramaUnit, sky.panorama);
        program->setUniformValue("panorama", panoramaUnit);
    }
    m_gl.glDisable(GL_CULL_FACE);
    m_uploads.drawOneTriangle();
}

void Renderer::drawInk(const Shot& shot) {
    if (QOpenGLShaderProgram* program = shot.ink.empty() ? nullptr : m_programs.find("ink", {})) {
        program->bind();
        m_gl.glDisable(GL_CULL_FACE);
        m_uploads.draw(shot.ink);
    }
}

} // namespace sandtable
