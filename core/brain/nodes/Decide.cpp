#include "brain/Choices.h"
#include "brain/Gate.h"

namespace sandtable {
namespace {

class Decide final : public Chooser {
public:
    explicit Decide(NodeSetup& setup) : Chooser(setup), m_gate(setup) {
        if (m_gate.alwaysHolds() && children().size() > 1) {
            setup.children()[1]->warn("node.unreachable",
                                      "never runs, because the answer above it is always yes");
        }
    }

private:
    const Node* choose(Tick& tick) const override {
        const std::size_t branch = m_gate.holds(tick) ? 0 : 1;
        return branch < children().size() ? children()[branch] : nullptr;
    }
    bool reconsiders() const override { return true; }

    Gate m_gate;
};

} // namespace

NodeType describeDecide() {
    return {.descriptor = {.id = "decide",
                           .label = "Yes or No",
                           .category = "Decisions",
                           .help =
                               "On every tick, follows its first child if its condition holds, and "
                               "its second if not. With no second child, no fails.",
                           .fields = {Gate::field("The question.")}},
            .kind = NodeKind::Composite,
            .caption = "{condition}?",
            .mostChildren = 2,
            .attachments = {"only_if"},
            .rootOf = GraphKind::DecisionTree,
            .create = createNode<Decide>};
}

} // namespace sandtable
