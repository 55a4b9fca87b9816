#pragma once

#include "base/Files.h"
#include "sim/Frame.h"
#include "sim/debug/Breakpoints.h"
#include "sim/debug/Chronicle.h"
#include "sim/debug/Fork.h"
#include "stage/Log.h"

#include <condition_variable>
#include <mutex>

namespace sandtable {

/// What the editor wants of a run.
struct PlayOrders {
    /// The world runs, or goes back, until it is at this tick.
    std::int64_t untilTick = 0;
    /// Of real time. 0 is as fast as possible.
    double speed = 1.0;
    /// Whether ticks that have been run before pass unseen, and break on nothing.
    bool seeks = false;
    /// Watch `preferredActor` if its brain is or holds `graph`, or else the first by name that
    /// does.
    Id graph;
    Id preferredActor;
    /// The actor whose motion is shown: one that was clicked while it ran, or else a placed one.
    std::optional<ActorIndex> pickedActor;
    Id selectedActor;
    bool logsEvents = false;
    std::vector<Breakpoint> breakpoints;
    std::size_t checkpointBudget = TimelineOptions::usualBudget;
};

/// What there is to know of a run besides its frame.
struct RunStatus {
    std::int64_t end = 0;
    /// Its start and its inputs. Another one whenever those change.
    std::shared_ptr<const History> script;
    /// In place of a script, for a game's trace: what the actor that is reported on did.
    std::shared_ptr<const Chronicle> traced;
    std::shared_ptr<const Fork> fork;
    std::optional<Departure> departure;
    std::size_t checkpoints = 0;
    std::size_t checkpointBytes = 0;
    SystemTimes::Seconds systemSeconds{}; ///< For a tick, over the last second or so.
};

/// All that has happened since the editor last asked.
struct RunNews {
    std::shared_ptr<const Frame> frame;
    RunStatus status;
    std::deque<LogLine> log; ///< The latest lines.
    std::optional<BreakpointHit> hit;
};

/// One press of Play: a timeline that a worker steps, steered from the UI thread.
class PlayRun {
public:
    static constexpr std::int64_t forever = INT64_MAX;
    static constexpr std::size_t logLinesKept = 1000;

    /// Runs on the worker until `stop`. `announce` is called when a frame waits to be taken, and
    /// not again until it is. A slow UI therefore drops frames, never ticks.
    void loop(const History& start, const Jobs& jobs, const std::function<void()>& announce);

    /// In place of `loop`: shows a game's trace as it grows. Playing stays at its end once it is
    /// there. Inputs and questions are dropped.
    void follow(const FilePath& trace, const std::shared_ptr<const Bundle>& bundle,
                const std::function<void()>& announce);

    /// `change` also gets the tick that the world has reached or is working towards.
    void order(const std::function<void(PlayOrders&, std::int64_t tick)>& change);
    /// The input is made on the worker, before the next tick. After a rewind it forks the run.
    void give(std::function<RunInput(const World&)> input);
    /// It is called on the worker, before the next tick.
    void consult(std::function<void(const Timeline&)> question);
    RunNews takeNews();
    void stop() { m_stop.request_stop(); }
    std::stop_token stopToken() const { return m_stop.get_token(); }

private:
    class Worker;
    using Task = std::function<void(Worker&)>;

    void post(Task task);
    /// Under the lock. Whether the editor has to be told.
    bool addNews(RunNews news);

    std::stop_source m_stop;
    std::mutex m_mutex;
    std::condition_variable_any m_wake;
    PlayOrders m_orders;
    bool m_ordersChanged = true;
    std::vector<Task> m_tasks;
    std::int64_t m_tick = 0;
    RunNews m_news;
};

} // namespace sandtable
