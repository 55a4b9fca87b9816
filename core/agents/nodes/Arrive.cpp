#include "agents/steering/SteeringAction.h"

namespace sandtable {
namespace {

class Arrive final : public SteeringAction {
public:
    explicit Arrive(NodeSetup& setup)
        : SteeringAction(setup, Behaviour::Kind::Arrive), m_target(setup.input("target")),
          m_within(setup.input("within")) {}

private:
    Status aim(Tick& tick, Behaviour& behaviour) const override {
        behaviour.point = tick.read<Vec3>(m_target);
        return distanceTo(tick, behaviour.point) < tick.read<double>(m_within) ? Status::Success
                                                                               : Status::Running;
    }

    Input m_target;
    Input m_within;
};

} // namespace

NodeType describeArrive() {
    return SteeringAction::describe(
        {.descriptor =
             {.id = "arrive",
              .label = "Arrive",
              .help = "Heads straight for a point, slows so as to stop on it, and succeeds there.",
              .fields = {SteeringAction::targetField("It is read on every think."),
                         MoveAction::speedField(3.0),
                         SteeringAction::distanceField(
                             "within", "Within",
                             "How close counts as getting there. At 0 it never ends.", 0.1)}},
         .caption = "{target}",
         .create = createNode<Arrive>});
}

} // namespace sandtable
