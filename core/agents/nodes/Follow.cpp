#include "agents/ChannelAction.h"
#include "agents/NodeFields.h"

namespace sandtable {
namespace {

class Follow final : public MoveAction {
public:
    explicit Follow(NodeSetup& setup)
        : MoveAction(setup), m_actor(setup.input("actor")), m_distance(setup.input("distance")),
          m_ends(setup.fields().get<bool>("ends")), m_goal(setup.state<Vec3>()),
          m_hasSetOff(setup.state<std::uint8_t>()) {
        setup.traits.allow(Status::Success, m_ends);
        setup.traits.hasAim = m_ends;
    }

private:
    void begin(Tick& tick) const override { tick.set(m_hasSetOff, 0); }

    Status proceed(Tick& tick) const override {
        const AgentContext context = AgentContext::of(tick);
        const std::optional<Vec3> place = tick.locate(m_actor.expression.evaluate(tick));
        const bool hasSetOff = tick.get(m_hasSetOff) != 0;
        Status result = hasSetOff ? context.moveResult() : Status::Running;
        if (hasSetOff && context.moveStatus() == MoveStatus::Partial &&
            glm::distance(context.pose().position, tick.get(m_goal)) <=
                tick.read<double>(m_distance) + retargetDistance) {
            result = Status::Success;
        }
        if (!place || result == Status::Failure) {
            return Status::Failure;
        }
        if (m_ends && result == Status::Success) {
            return result;
        }
        if (!hasSetOff || glm::distance(*place, tick.get(m_goal)) > retargetDistance) {
            tick.set(m_hasSetOff, 1);
            tick.set(m_goal, *place);
            // Partial, since what it follows may be an obstacle, and so off the mesh.
            walkTo(tick, {.goal = *place,
                          .stopDistance = tick.read<double>(m_distance),
                          .allowPartial = true});
        }
        return Status::Running;
    }

    Input m_actor;
    Input m_distance;
    bool m_ends;
    Slot<Vec3> m_goal;
    Slot<std::uint8_t> m_hasSetOff;
};

} // namespace

NodeType describeFollow() {
    return {
        .descriptor = {.id = "follow",
                       .label = "Follow",
                       .category = "Movement",
                       .help = "Keeps near an actor, by paths, going by where it knows that to be. "
                               "Fails if the actor is gone or unknown, or once it has got as near "
                               "as it can and that is too far.",
                       .fields = {enemyField("The one to follow."), MoveAction::speedField(3.0),
                                  bindable(numberField("distance", "Distance",
                                                       "How far behind to stay.", 2, "m", 1000)),
                                  boolField(
                                      "ends", "End when there",
                                      "Succeed on coming that near, rather than go on following.",
                                      false)}},
        .caption = "{actor} at {distance}",
        .needs = {"navigation"},
        .create = createNode<Follow>};
}

} // namespace sandtable
