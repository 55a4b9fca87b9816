#include "agents/steering/SteeringAction.h"

namespace sandtable {
namespace {

class AvoidObstacles final : public SteeringAction {
public:
    explicit AvoidObstacles(NodeSetup& setup)
        : SteeringAction(setup, Behaviour::Kind::AvoidObstacles),
          m_lookAhead(setup.input("look_ahead")) {}

private:
    Status aim(Tick& tick, Behaviour& behaviour) const override {
        behaviour.amount = tick.read<double>(m_lookAhead);
        return Status::Running;
    }

    Input m_lookAhead;
};

} // namespace

NodeType describeAvoidObstacles() {
    return SteeringAction::describe(
        {.descriptor = {.id = "avoid_obstacles",
                        .label = "Avoid Obstacles",
                        .help =
                            "Swerves round other actors that walk or have solid bodies. It runs "
                            "until it is stopped, beside a node that gives the actor speed.",
                        .fields = {durationField("look_ahead", "Look ahead",
                                                 "How long before a collision it starts to swerve.",
                                                 1.5)}},
         .caption = "{look_ahead} ahead",
         .create = createNode<AvoidObstacles>},
        2);
}

} // namespace sandtable
