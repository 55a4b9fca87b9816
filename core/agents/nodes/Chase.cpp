#include "agents/ChannelAction.h"
#include "agents/senses/Components.h"

namespace sandtable {
namespace {

class Chase final : public MoveAction {
public:
    explicit Chase(NodeSetup& setup)
        : MoveAction(setup), m_stopDistance(setup.input("stop_distance")),
          m_goal(setup.state<Vec3>()), m_underway(setup.state<std::uint8_t>()) {}

private:
    void begin(Tick& tick) const override {
        tick.set(m_underway, 0);
        // With the margin, a chaser that has just arrived does not set off again.
        const double gap =
            glm::distance(AgentContext::of(tick).pose().position, perception(tick).lastSeenAt);
        if (perception(tick).remembersEnemy && gap > tick.read<double>(m_stopDistance) + 0.01) {
            tick.set(m_underway, 1);
            headForEnemy(tick);
        }
    }

    Status proceed(Tick& tick) const override {
        const Perception& known = perception(tick);
        if (!known.remembersEnemy) {
            return Status::Failure;
        }
        // The result comes first: an enemy that keeps moving would otherwise never be caught.
        const Status result =
            tick.get(m_underway) != 0 ? AgentContext::of(tick).moveResult() : Status::Success;
        if (result != Status::Running) {
            const AgentContext context = AgentContext::of(tick);
            context.memory()->forgetEnemy(known.enemy, context.pose().position);
        } else if (glm::distance(known.lastSeenAt, tick.get(m_goal)) > retargetDistance) {
            headForEnemy(tick);
        }
        return result;
    }

    void headForEnemy(Tick& tick) const {
        tick.set(m_goal, perception(tick).lastSeenAt);
        walkTo(tick, {.goal = tick.get(m_goal),
                      .stopDistance = tick.read<double>(m_stopDistance),
                      .allowPartial = true});
    }

    static const Perception& perception(const Tick& tick) {
        return AgentContext::of(tick).perception();
    }

    Input m_stopDistance;
    Slot<Vec3> m_goal;
    Slot<std::uint8_t> m_underway;
};

} // namespace

NodeType describeChase() {
    return {.descriptor = {.id = "chase",
                           .label = "Chase",
                           .category = "Movement",
                           .help = "Runs to where the enemy was last seen, following it while it "
                                   "is in sight. Succeeds on getting there, and forgets an enemy "
                                   "that is gone. Fails if none is remembered. With no way there, "
                                   "it gets as near as it can, and then fails.",
                           .fields = {MoveAction::speedField(3.5),
                                      {.id = "stop_distance",
                                       .label = "Stop within",
                                       .help = "How close counts as getting there.",
                                       .defaultValue = 1.0,
                                       .unit = "m",
                                       .min = 0,
                                       .max = 1000,
                                       .bindable = true}}},
            .caption = "At {speed}",
            .needs = {"navigation", anySense, "team"},
            .create = createNode<Chase>};
}

} // namespace sandtable
