#pragma once

#include "widgets/scene3d/render/Rendered.h"
#include "widgets/scene3d/render/ShadowMaps.h"
#include "widgets/scene3d/render/Surfaces.h"

#include <QOpenGLFramebufferObject>

namespace sandtable {

/// A forward renderer. Its OpenGL 3.3 context must be current for as long as it lives.
class Renderer {
    Q_DECLARE_TR_FUNCTIONS(Renderer)

public:
    explicit Renderer(QOpenGLExtraFunctions& gl);

    Rendered render(const Shot& shot);

private:
    QOpenGLFramebufferObject& targetFor(const QSize& size, bool isDraft);
    void drawSolids(const Shot& shot, const Lighting& lighting);
    void drawSky(const Shot& shot);
    void drawInk(const Shot& shot);
    /// With blending, nothing writes its depth.
    void setBlending(bool blends);

    QOpenGLExtraFunctions& m_gl;
    bool m_isSoftware;
    Programs m_programs;
    Uploads m_uploads{m_gl};
    ShadowMaps m_shadows{m_gl};
    Batches m_batches;
    std::array<std::unique_ptr<QOpenGLFramebufferObject>, 2> m_targets;
};

} // namespace sandtable
