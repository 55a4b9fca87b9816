#include "agents/steering/SteeringAction.h"

namespace sandtable {
namespace {

class Seek final : public SteeringAction {
public:
    explicit Seek(NodeSetup& setup)
        : SteeringAction(setup, Behaviour::Kind::Seek), m_target(setup.input("target")),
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

NodeType describeSeek() {
    return SteeringAction::describe(
        {.descriptor =
             {.id = "seek",
              .label = "Seek",
              .help =
                  "Heads straight for a point without slowing, and succeeds on getting near it.",
              .fields = {SteeringAction::targetField("It is read on every think."),
                         MoveAction::speedField(3.0),
                         SteeringAction::distanceField(
                             "within", "Within",
                             "How close counts as getting there. At 0 it never ends.", 0.5)}},
         .caption = "{target}",
         .create = createNode<Seek>});
}

} // namespace sandtable
