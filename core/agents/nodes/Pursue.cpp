#include "agents/steering/SteeringAction.h"

namespace sandtable {
namespace {

class Pursue final : public SteeringAction {
public:
    explicit Pursue(NodeSetup& setup)
        : SteeringAction(setup, Behaviour::Kind::Pursue), m_quarry(setup.input("actor")),
          m_within(setup.input("within")) {}

private:
    Status aim(Tick& tick, Behaviour& behaviour) const override {
        const std::optional<double> distance = aimAt(tick, m_quarry, behaviour);
        if (!distance) {
            return Status::Failure;
        }
        return *distance < tick.read<double>(m_within) ? Status::Success : Status::Running;
    }

    Input m_quarry;
    Input m_within;
};

} // namespace

NodeType describePursue() {
    return SteeringAction::describe(
        {.descriptor = {.id = "pursue",
                        .label = "Pursue",
                        .help = "Heads for where it can cut an actor off, and succeeds on getting "
                                "near. Fails if the actor is gone.",
                        .fields = {SteeringAction::otherField("Quarry", "Whom to catch."),
                                   MoveAction::speedField(4.0),
                                   SteeringAction::distanceField(
                                       "within", "Within",
                                       "How close counts as caught. At 0 it never ends.", 1)}},
         .caption = "{actor}",
         .create = createNode<Pursue>});
}

} // namespace sandtable
