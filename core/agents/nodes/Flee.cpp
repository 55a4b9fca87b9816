#include "agents/steering/SteeringAction.h"
#include "base/CommonFields.h"

namespace sandtable {
namespace {

class Flee final : public SteeringAction {
public:
    explicit Flee(NodeSetup& setup)
        : SteeringAction(setup, Behaviour::Kind::Flee), m_target(setup.input("target")),
          m_safeDistance(setup.input("safe_distance")), m_ends(setup.fields().get<bool>("ends")) {}

private:
    Status aim(Tick& tick, Behaviour& behaviour) const override {
        behaviour.point = tick.read<Vec3>(m_target);
        behaviour.amount = tick.read<double>(m_safeDistance);
        return m_ends && distanceTo(tick, behaviour.point) >= behaviour.amount ? Status::Success
                                                                               : Status::Running;
    }

    Input m_target;
    Input m_safeDistance;
    bool m_ends;
};

} // namespace

NodeType describeFlee() {
    return SteeringAction::describe(
        {.descriptor = {.id = "flee",
                        .label = "Flee",
                        .help = "Runs straight away from a point, and succeeds at a safe distance.",
                        .fields = {SteeringAction::targetField(
                                       "What to run from. It is read on every think."),
                                   MoveAction::speedField(4.0),
                                   SteeringAction::distanceField(
                                       "safe_distance", "Safe at",
                                       "It runs only while it is nearer than this.", 10),
                                   boolField("ends", "End when safe",
                                             "Otherwise it runs on, and waits for the next danger.",
                                             true)}},
         .caption = "From {target}",
         .create = createNode<Flee>});
}

} // namespace sandtable
