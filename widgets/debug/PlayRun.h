#pragma once

#include "sim/Frame.h"
#include "sim/Log.h"

#include <condition_variable>
#include <mutex>

namespace sandtable {

/// What the editor wants of a run.
struct PlayOrders {
    /// The world runs until it has reached this tick.
    std::int64_t untilTick = 0;
    /// Of real time. 0 is as fast as possible.
    double speed = 1.0;
    /// Watch `preferredActor` if its brain is or holds `graph`, or else the first by name that
    /// does.
    Id graph;
    Id preferredActor;
    /// The actor whose motion is shown: one that was clicked while it ran, or else a placed one.
    std::optional<ActorIndex> pickedActor;
    Id selectedActor;
    /// As they have been tuned, in the bundle's order. Empty until they are.
    std::vector<steering::FlockRules> flocks;
    bool logsEvents = false;
};

/// One press of Play: a world that a worker steps, steered from the UI thread.
class PlayRun {
public:
    static constexpr std::int64_t forever = INT64_MAX;
    static constexpr std::size_t logLinesKept = 1000;

    /// It is given `inputs` as their ticks come.
    explicit PlayRun(InputRecord inputs) : m_inputs(std::move(inputs)) {}

    /// Runs on the worker until `stop`. `announce` is called when a frame waits to be taken, and
    /// not again until it is. A slow UI therefore drops frames, never ticks.
    void loop(World& world, const Jobs& jobs, const std::function<void()>& announce);

    /// `change` also gets the tick that the world has reached or is working towards.
    void order(const std::function<void(PlayOrders&, std::int64_t tick)>& change);
    /// For the next tick. Whatever was still to be replayed is dropped.
    void give(PlayerInput input);
    InputRecord inputs();
    std::shared_ptr<const Frame> takeFrame();
    /// The latest lines since the last call.
    std::vector<LogLine> takeLog();
    void stop() { m_stop.request_stop(); }
    std::stop_token stopToken() const { return m_stop.get_token(); }

private:
    std::stop_source m_stop;
    std::mutex m_mutex;
    std::condition_variable_any m_wake;
    PlayOrders m_orders;
    bool m_ordersChanged = true;
    std::int64_t m_tick = 0;
    std::shared_ptr<const Frame> m_frame;
    std::deque<LogLine> m_log;
    InputRecord m_inputs;
};

} // namespace sandtable
