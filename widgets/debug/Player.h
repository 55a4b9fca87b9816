#pragma once

#include "widgets/common/LiveCompiler.h"
#include "widgets/debug/PlayRun.h"

namespace sandtable {

/// Compiles the level shown and runs it, both off the UI thread. The project's edits reach the run
/// as they are compiled.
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
    void step() { stepBy(1); }
    void stepBack() { stepBy(-1); }
    /// Forwards or back, as fast as possible, then paused.
    void runTo(std::int64_t tick);
    void stop();
    /// Plays from the start, with the inputs of this run or else of the last that had any.
    void replay();
    /// In place of any run, paused at `tick`.
    void open(Recording recording, std::int64_t tick);

    /// In place of any run, shows what a game writes to this file, on the level that is shown.
    void follow(const FilePath& trace);

    void give(const PlayerInput& input);
    void give(const RunInput& input);
    /// What `replay` would play.
    std::vector<RunInput> inputs() const;
    /// `question` is called on the worker. What it gives is called here, if the run is still on.
    void
    consult(std::function<std::function<void()>(const Timeline&, const WorkContext&)> question);

    void setSpeed(double speed);
    void setLogsEvents(bool logs);
    void setCheckpointBudget(std::size_t bytes);
    void setBreakpoints(std::vector<Breakpoint> breakpoints);
    const std::vector<Breakpoint>& breakpoints() const { return m_standing.breakpoints; }
    /// It is asked as each run starts. If it gives nothing, the run does not.
    void setPluginSource(std::function<std::optional<Plugins>()> source) {
        m_pluginSource = std::move(source);
    }
    std::optional<Plugins> loadPlugins() const { return m_pluginSource(); }

    State state() const { return m_state; }
    // These are empty until the run has its first frame. The bundle has one level.
    std::shared_ptr<const Bundle> bundle() const { return m_frame ? m_frame->bundle : nullptr; }
    const std::shared_ptr<const Frame>& frame() const { return m_frame; }
    const RunStatus& status() const { return m_status; }
    /// Whether there is a frame, and it is not from a game's trace.
    bool simulates() const { return m_status.script != nullptr; }
    bool isFollowing() const { return m_status.traced != nullptr; }
    const Jobs& jobs() const { return m_jobs; }

Q_SIGNALS:
    void stateChanged();
    void frameChanged();
    void breakpointsChanged();
    void broke(const sandtable::BreakpointHit& hit);
    void logged(const std::vector<sandtable::LogLine>& lines);
    /// The project has errors, so the run never began.
    void refused(const sandtable::Problems& problems);

private:
    void stepBy(int ticks);
    void proceed(State state, const std::function<void(PlayOrders&, std::int64_t)>& change);
    /// Without a bundle, `start` gets the project's.
    bool launch(Recording start, const FilePath& trace = {});
    void receive(const std::shared_ptr<PlayRun>& run, const Problems& problems);
    /// Tells the run of the standing orders, and of what is selected and shown.
    void renewOrders();
    void offerEdit();

    Session& m_session;
    const LiveCompiler& m_compiler;
    const Jobs& m_jobs;
    State m_state = State::Stopped;
    PlayOrders m_standing; ///< Its speed, logging, breakpoints and budget outlast a run.
    std::function<std::optional<Plugins>()> m_pluginSource = [] { return Plugins(); };
    std::vector<RunInput> m_lastInputs;
    Project m_applied; ///< As far as it matters to a run, and as the run last heard of it.
    std::shared_ptr<PlayRun> m_run;
    std::shared_ptr<const Frame> m_frame;
    RunStatus m_status;
    QThreadPool m_worker; ///< Last, so that it is waited for before the rest goes.
};

} // namespace sandtable
