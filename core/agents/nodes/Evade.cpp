#include "agents/steering/SteeringAction.h"
#include "base/CommonFields.h"

namespace sandtable {
namespace {

class Evade final : public SteeringAction {
public:
    explicit Evade(NodeSetup& setup)
        : SteeringAction(setup, Behaviour::Kind::Evade), m_threat(setup.input("actor")),
          m_safeDistance(setup.input("safe_distance")), m_ends(setup.fields().get<bool>("ends")) {}

private:
    Status aim(Tick& tick, Behaviour& behaviour) const override {
        const std::optional<double> distance = aimAt(tick, m_threat, behaviour);
        behaviour.amount = distance ? tick.read<double>(m_safeDistance) : 0.0;
        return m_ends && distance.value_or(0.0) >= behaviour.amount ? Status::Success
                                                                    : Status::Running;
    }

    Input m_threat;
    Input m_safeDistance;
    bool m_ends;
};

} // namespace

NodeType describeEvade() {
    return SteeringAction::describe(
        {.descriptor = {.id = "evade",
                        .label = "Evade",
                        .help = "Runs from where an actor is about to be, and succeeds at a safe "
                                "distance or once the actor is gone.",
                        .fields = {SteeringAction::otherField("Threat", "Whom to run from."),
                                   MoveAction::speedField(4.0),
                                   SteeringAction::distanceField(
                                       "safe_distance", "Safe at",
                                       "It runs only while it is nearer than this.", 10),
                                   boolField("ends", "End when safe",
                                             "Otherwise it runs on, and waits for the next danger.",
                                             true)}},
         .caption = "{actor}",
         .create = createNode<Evade>});
}

} // namespace sandtable
