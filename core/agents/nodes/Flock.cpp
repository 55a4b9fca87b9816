#include "agents/steering/SteeringAction.h"
#include "base/CommonFields.h"

namespace sandtable {
namespace {

class Flock final : public SteeringAction {
public:
    explicit Flock(NodeSetup& setup)
        : SteeringAction(setup, Behaviour::Kind::Flock), m_flock(setup.fields().get<Id>("flock")) {}

private:
    Status aim(Tick& tick, Behaviour& behaviour) const override {
        const std::optional<std::size_t> flock =
            indexOfId(AgentContext::of(tick).ai().flocks, m_flock);
        behaviour.choice = flock.value_or(0);
        return flock ? Status::Running : Status::Failure;
    }

    const Id& m_flock;
};

} // namespace

NodeType describeFlock() {
    return SteeringAction::describe(
        {.descriptor = {.id = "flock",
                        .label = "Flock",
                        .help = "Moves with all others who run this node for the same flock, until "
                                "it is stopped.",
                        .fields = {referenceField("flock", "Flock",
                                                  "It has the ranges, the factors and the speeds.",
                                                  "flock")}},
         .caption = "{flock}",
         .create = createNode<Flock>});
}

} // namespace sandtable
