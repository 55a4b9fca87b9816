#include "widgets/scene3d/render/RenderThread.h"

#include "widgets/scene3d/render/Renderer.h"

#include <QOffscreenSurface>
#include <QOpenGLContext>

namespace sandtable {

RenderThread::RenderThread() : m_surface(std::make_unique<QOffscreenSurface>()) {
    QSurfaceFormat format;
    format.setRenderableType(QSurfaceFormat::OpenGL);
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    m_surface->setFormat(format);
    m_surface->create();
    m_worker.moveToThread(&m_thread);
    m_thread.start();
}

RenderThread::~RenderThread() {
    QMetaObject::invokeMethod(&m_worker, [this] {
        m_renderer.reset();
        m_context.reset();
        m_thread.quit();
    });
    m_thread.wait();
}

void RenderThread::render(Shot shot, std::function<void(const Rendered&)> done) {
    QMetaObject::invokeMethod(&m_worker, [this, shot = std::move(shot), done = std::move(done)] {
        QMetaObject::invokeMethod(&m_caller,
                                  [done, rendered = renderNow(shot)] { done(rendered); });
    });
}

Rendered RenderThread::renderNow(const Shot& shot) {
    if (!m_context) {
        m_context = std::make_unique<QOpenGLContext>();
        m_context->setFormat(m_surface->requestedFormat());
        if (m_context->create() && !m_context->isOpenGLES() &&
            m_context->format().version() >= std::pair(3, 3) &&
            m_context->makeCurrent(m_surface.get())) {
            m_renderer = std::make_unique<Renderer>(*m_context->extraFunctions());
        }
    }
    if (!m_renderer) {
        return {.trouble = tr("The 3D view needs OpenGL 3.3, which this display does not offer. "
                              "Everything else works without it.")};
    }
    return m_renderer->render(shot);
}

} // namespace sandtable
