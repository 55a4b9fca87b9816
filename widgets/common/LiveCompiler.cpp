#include "widgets/common/LiveCompiler.h"

namespace sandtable {

LiveCompiler::LiveCompiler(const Session& session, const Jobs& jobs)
    : m_session(session), m_jobs(jobs) {
    connect(&session, &Session::opened, this, [this] {
        cancel();
        m_latest = {};
        Q_EMIT compiled();
    });
    connect(&session, &Session::projectChanged, this, &LiveCompiler::request);
    connect(&session, &Session::selectionChanged, this, [this] {
        if (m_level != m_session.shownLevel()) {
            cancel();
            request();
        }
    });
}

LiveCompiler::~LiveCompiler() {
    cancel();
}

void LiveCompiler::cancel() {
    m_stale = false;
    m_cancel.request_stop();
}

// A running compile is left to finish: cancelled by each cell of a stroke, none ever would.
void LiveCompiler::request() {
    m_level = m_session.shownLevel();
    m_stale = true;
    if (!m_running) {
        start();
    }
}

void LiveCompiler::start() {
    m_running = true;
    m_stale = false;
    m_cancel = {};
    const auto progress = [this](std::size_t done, std::size_t total) {
        if (done * 100 / total != (done - 1) * 100 / total) {
            Q_EMIT progressed(static_cast<int>(done * 100 / total));
        }
    };
    m_worker.start([this, project = m_session.project(),
                    work = WorkContext{m_jobs, m_cancel.get_token(), progress},
                    options = CompileOptions{m_level, m_latest}] {
        QMetaObject::invokeMethod(
            this, [this, compilation = compile(project, work, options)] { finish(compilation); });
    });
}

void LiveCompiler::finish(Compilation compilation) {
    m_running = false;
    if (!m_cancel.stop_requested()) {
        m_latest = std::move(compilation);
        Q_EMIT compiled();
    }
    if (m_stale) {
        start();
    } else {
        Q_EMIT settled();
    }
}

} // namespace sandtable
