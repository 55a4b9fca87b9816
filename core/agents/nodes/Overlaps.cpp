#include "agents/NodeFields.h"

namespace sandtable {
namespace {

class Overlaps final : public Condition {
public:
    explicit Overlaps(NodeSetup& setup) : Condition(setup), m_other(setup.input("actor")) {}

private:
    bool holds(Tick& tick) const override {
        const std::optional<ActorIndex> other = actorIn(m_other.expression.evaluate(tick));
        return other && AgentContext::of(tick).host().overlaps(tick.actor(), *other);
    }

    Input m_other;
};

} // namespace

NodeType describeOverlaps() {
    return {.descriptor = {.id = "overlaps",
                           .label = "Overlaps",
                           .category = "World",
                           .help = "Whether this actor's body and another's cut into each other, "
                                   "by their exact shapes.",
                           .fields = {actorField("The other one.", "")}},
            .kind = NodeKind::Condition,
            .caption = "{actor}",
            .needs = {"body"},
            .create = createNode<Overlaps>};
}

} // namespace sandtable
