#include "agents/steering/SteeringAction.h"

namespace sandtable {
namespace {

class FollowLeader final : public SteeringAction {
public:
    explicit FollowLeader(NodeSetup& setup)
        : SteeringAction(setup, Behaviour::Kind::FollowLeader), m_leader(setup.input("actor")),
          m_distance(setup.input("distance")) {}

private:
    Status aim(Tick& tick, Behaviour& behaviour) const override {
        behaviour.amount = tick.read<double>(m_distance);
        return aimAt(tick, m_leader, behaviour) ? Status::Running : Status::Failure;
    }

    Input m_leader;
    Input m_distance;
};

} // namespace

NodeType describeFollowLeader() {
    return SteeringAction::describe(
        {.descriptor =
             {.id = "follow_leader",
              .label = "Follow Leader",
              .help = "Keeps behind an actor, and out of its way. Fails once the actor is gone.",
              .fields = {SteeringAction::otherField("Leader", "Whom to follow."),
                         SteeringAction::distanceField("distance", "Distance",
                                                       "About how far behind to keep.", 2, 0.1),
                         MoveAction::speedField(4.0)}},
         .caption = "{actor}",
         .create = createNode<FollowLeader>});
}

} // namespace sandtable
