#pragma once

#include "widgets/common/LiveCompiler.h"
#include "widgets/debug/PlayRun.h"

namespace sandtable {

/// Compiles the level shown and runs it, both off the UI thread. The session is locked meanwhile.
class Player : public QObject {
    Q_OBJECT

public:
    enum class State : std::uint8_t { Stopped, Playing, Paused };

    Player(Session& session, const LiveCompiler& compiler, const Jobs& jobs);
    ~Player() override;

    void play();
    void pause();
    void pauseOrResume() { m_state == State::Paused ? play() : pause(); }
    /// One tick further, then paused. From a stop it shows the first tick.
    void step();
    /// As fast as possible, then paused.
    void runTo(std::int64_t tick);
    void stop();
    /// Plays from the start, with the inputs of this run or else of the last that had any.
    void replay();
    void give(const PlayerInput& input);
    /// What `replay` would play.
    InputRecord inputs() const;
    void setSpeed(double speed);
    void setLogsEvents(bool logs);
    /// It is asked as each run starts. If it gives nothing, the run does not.
    void setPluginSource(std::function<std::optional<Plugins>()> source) {
        m_pluginSource = std::move(source);
    }

    State state() const { return m_state; }
    /// Both are null until the run has its first frame. The bundle has one level.
    const std::shared_ptr<const Bundle>& bundle() const { return m_bundle; }
    const std::shared_ptr<const Frame>& frame() const { return m_frame; }

Q_SIGNALS:
    void stateChanged();
    void frameChanged();
    void logged(const std::vector<sandtable::LogLine>& lines);
    /// The project has errors, so the run never began.
    void refused(const sandtable::Problems& problems);

private:
    void proceed(State state, const std::function<void(PlayOrders&, std::int64_t)>& change);
    bool launch();
    void receive(const std::shared_ptr<PlayRun>& run, const Compilation& compilation);
    void followSelection();
    void followTuning();

    Session& m_session;
    const LiveCompiler& m_compiler;
    const Jobs& m_jobs;
    State m_state = State::Stopped;
    double m_speed = 1.0;
    bool m_logsEvents = false;
    std::function<std::optional<Plugins>()> m_pluginSource = [] { return Plugins(); };
    InputRecord m_lastInputs;
    bool m_replays = false; ///< Whether the run that is being launched does.
    std::shared_ptr<PlayRun> m_run;
    std::shared_ptr<const Bundle> m_bundle;
    std::shared_ptr<const Frame> m_frame;
    QThreadPool m_worker; ///< Last, so that it is waited for before the rest goes.
};

} // namespace sandtable
