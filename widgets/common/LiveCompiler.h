#pragma once

#include "project/compile/Compile.h"
#include "widgets/common/Session.h"

#include <QThreadPool>

namespace sandtable {

/// Checks the project and bakes the level shown after every change, off the UI thread.
class LiveCompiler : public QObject {
    Q_OBJECT

public:
    LiveCompiler(const Session& session, const Jobs& jobs);
    ~LiveCompiler() override;

    /// May lag behind the project. Its draft is null until the first compile has ended.
    const Compilation& latest() const { return m_latest; }
    bool isBusy() const { return m_running; }
    /// Abandons the bake under way. The last navmesh stays, until the next edit.
    void cancel();

Q_SIGNALS:
    void compiled();
    void progressed(int percent);
    /// Nothing more is queued.
    void settled();

private:
    void request();
    void start();
    void finish(Compilation compilation);

    const Session& m_session;
    const Jobs& m_jobs;
    Compilation m_latest;
    Id m_level;
    bool m_running = false;
    bool m_stale = false;
    std::stop_source m_cancel;
    QThreadPool m_worker; ///< Last, so that it is waited for before the rest goes.
};

} // namespace sandtable
