#include "brain/Choices.h"

namespace sandtable {
namespace {

class DecideAtRandom final : public Chooser {
public:
    explicit DecideAtRandom(NodeSetup& setup) : Chooser(setup), m_weights(setup) {}

private:
    const Node* choose(Tick& tick) const override {
        const std::optional<std::size_t> drawn = m_weights.draw(tick, nullptr);
        return drawn ? children()[*drawn] : nullptr;
    }
    bool reconsiders() const override { return false; }

    Weights m_weights;
};

} // namespace

NodeType describeDecideAtRandom() {
    return {.descriptor = {.id = "decide_at_random",
                           .label = "Decide at Random",
                           .category = "Decisions",
                           .help =
                               "Draws one child, by Weight where it has one, and keeps that draw "
                               "until the child ends or is stopped."},
            .kind = NodeKind::Composite,
            .caption = "By chance",
            .branches = {"weight"},
            .rootOf = GraphKind::DecisionTree,
            .create = createNode<DecideAtRandom>};
}

} // namespace sandtable
