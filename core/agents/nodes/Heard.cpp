#include "agents/Agent.h"

namespace sandtable {
namespace {

class Heard final : public Condition {
public:
    explicit Heard(NodeSetup& setup) : Condition(setup), m_within(setup.input("within")) {}

private:
    bool holds(Tick& tick) const override {
        const Perception& known = AgentContext::of(tick).perception();
        return known.remembersNoise &&
               tick.now() - known.heardOn <= tick.ticksIn(tick.read<double>(m_within));
    }

    Input m_within;
};

} // namespace

NodeType describeHeard() {
    return {.descriptor = {.id = "heard",
                           .label = "Heard",
                           .category = "Senses",
                           .help = "Succeeds if the actor has heard a noise lately, and has not "
                                   "forgotten it. heard_at is where.",
                           .fields = {durationField("within", "In the last",
                                                    "How long ago it may have been.", 10)}},
            .kind = NodeKind::Condition,
            .caption = "In the last {within}",
            .needs = {"hearing"},
            .create = createNode<Heard>};
}

} // namespace sandtable
