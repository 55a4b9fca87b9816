#pragma once

#include "widgets/scene3d/render/Rendered.h"
#include "widgets/scene3d/shot/Shot.h"

#include <QCoreApplication>
#include <QThread>

class QOffscreenSurface;
class QOpenGLContext;

namespace sandtable {

class Renderer;

/// Draws shots into images off the UI thread, since in software one takes longer than a frame.
class RenderThread {
    Q_DECLARE_TR_FUNCTIONS(RenderThread)

public:
    RenderThread();
    RenderThread(const RenderThread&) = delete;
    RenderThread& operator=(const RenderThread&) = delete;
    ~RenderThread();

    /// `done` is called on the thread that made this, unless this has gone by then.
    void render(Shot shot, std::function<void(const Rendered&)> done);

private:
    Rendered renderNow(const Shot& shot);

    std::unique_ptr<QOffscreenSurface> m_surface;
    QObject m_caller;
    QThread m_thread;
    QObject m_worker;
    // These are made, used and destroyed on the thread.
    std::unique_ptr<QOpenGLContext> m_context;
    std::unique_ptr<Renderer> m_renderer;
};

} // namespace sandtable
