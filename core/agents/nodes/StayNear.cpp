#include "agents/steering/SteeringAction.h"

namespace sandtable {
namespace {

class StayNear final : public SteeringAction {
public:
    explicit StayNear(NodeSetup& setup)
        : SteeringAction(setup, Behaviour::Kind::StayNear), m_target(setup.input("target")),
          m_radius(setup.input("radius")) {}

private:
    Status aim(Tick& tick, Behaviour& behaviour) const override {
        behaviour.point = tick.read<Vec3>(m_target);
        behaviour.amount = tick.read<double>(m_radius);
        return Status::Running;
    }

    Input m_target;
    Input m_radius;
};

} // namespace

NodeType describeStayNear() {
    return SteeringAction::describe(
        {.descriptor = {.id = "stay_near",
                        .label = "Stay Near",
                        .help = "Turns back towards a point whenever the actor strays too far from "
                                "it. It runs until it is stopped.",
                        .fields = {SteeringAction::targetField("The middle of where it may roam."),
                                   SteeringAction::distanceField(
                                       "radius", "Within", "Inside this, the node does nothing.",
                                       10),
                                   MoveAction::speedField(3.0)}},
         .caption = "{target}, within {radius}",
         .create = createNode<StayNear>},
        1);
}

} // namespace sandtable
