#include "agents/ChannelAction.h"

namespace sandtable {
namespace {

/// The steps in one round. A route that does not loop is walked there and back.
std::size_t stepsAround(const Route& route) {
    const std::size_t points = route.points.size();
    return route.settings.get<bool>("loop") || points < 2 ? points : (2 * points) - 2;
}

/// The index of the point that the agent is heading for.
std::size_t pointAhead(const Agent& agent) {
    const std::size_t steps = stepsAround(*agent.route);
    const std::size_t step = agent.routeStep % steps;
    return step < agent.route->points.size() ? step : steps - step;
}

class Patrol final : public MoveAction {
public:
    explicit Patrol(NodeSetup& setup)
        : MoveAction(setup), m_pause(setup.input("pause")),
          m_pausedUntil(setup.state<std::int64_t>()) {}

private:
    void begin(Tick& tick) const override {
        if (hasRoute(tick)) {
            walkOn(tick);
        }
    }

    Status proceed(Tick& tick) const override {
        if (!hasRoute(tick)) {
            return Status::Failure;
        }
        const Status result = AgentContext::of(tick).moveResult();
        if (result != Status::Running && tick.get(m_pausedUntil) == 0) {
            // Also on failure, so that one blocked point does not end the patrol for good.
            Agent& agent = AgentContext::of(tick).agent();
            const double wait = agent.route->stopAt(pointAhead(agent)).wait;
            agent.routeStep = (agent.routeStep + 1) % stepsAround(*agent.route);
            tick.set(m_pausedUntil, tick.after(tick.read<double>(m_pause) + wait));
        }
        if (result == Status::Success && tick.now() >= tick.get(m_pausedUntil)) {
            walkOn(tick);
        }
        return result == Status::Failure ? result : Status::Running;
    }

    void walkOn(Tick& tick) const {
        const Agent& agent = AgentContext::of(tick).agent();
        const std::size_t point = pointAhead(agent);
        const std::optional<double> facing = agent.route->stopAt(point).facing;
        walkTo(tick, {.goal = agent.route->points[point],
                      .finalFacing = facing ? directionOf(*facing) : Vec3(0.0)});
        tick.set(m_pausedUntil, 0);
    }

    static bool hasRoute(const Tick& tick) {
        const Route* route = AgentContext::of(tick).agent().route;
        return route != nullptr && !route->points.empty();
    }

    Input m_pause;
    Slot<std::int64_t> m_pausedUntil; ///< 0 while walking: no move arrives as early as tick 0.
};

} // namespace

NodeType describePatrol() {
    return {.descriptor = {.id = "patrol",
                           .label = "Patrol",
                           .category = "Movement",
                           .help = "Walks the actor's route until it is stopped, and later resumes "
                                   "at the point it was heading for. Fails if there is no route, "
                                   "or no way to a point, which it then skips.",
                           .fields = {MoveAction::speedField(1.5),
                                      durationField(
                                          "pause", "Pause",
                                          "How long to stand at each point, besides its own wait.",
                                          0.0)}},
            .caption = "At {speed}",
            .needs = {"navigation", "patrol"},
            .create = createNode<Patrol>};
}

} // namespace sandtable
