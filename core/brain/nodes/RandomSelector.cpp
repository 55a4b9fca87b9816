#include "brain/NodeSetup.h"
#include "brain/Tick.h"

#include <algorithm>

namespace sandtable {
namespace {

class RandomSelector final : public Node {
public:
    explicit RandomSelector(NodeSetup& setup) : Node(setup) {
        for (std::size_t child = 0; child < children().size(); ++child) {
            m_tried.push_back(setup.state<std::uint8_t>());
        }
    }

private:
    Status tick(Tick& tick) const override {
        const auto running = std::ranges::find_if(
            children(), [&](const Node* child) { return tick.isRunning(*child); });
        for (const Node* child = running != children().end() ? *running : drawUntried(tick);
             child != nullptr; child = drawUntried(tick)) {
            if (const Status status = tick.run(*child); status != Status::Failure) {
                return status;
            }
        }
        return Status::Failure;
    }

    /// Null if every child has been tried.
    const Node* drawUntried(Tick& tick) const {
        const auto isUntried = [&](Slot<std::uint8_t> tried) { return tick.get(tried) == 0; };
        const auto left = static_cast<double>(std::ranges::count_if(m_tried, isUntried));
        auto skipped = left > 1 ? static_cast<std::size_t>(tick.random().nextFraction() * left) : 0;
        for (std::size_t index = 0; index < m_tried.size(); ++index) {
            if (isUntried(m_tried[index]) && skipped-- == 0) {
                tick.set(m_tried[index], 1);
                return children()[index];
            }
        }
        return nullptr;
    }

    std::vector<Slot<std::uint8_t>> m_tried;
};

} // namespace

NodeType describeRandomSelector() {
    return {
        .descriptor =
            {.id = "random_selector",
             .label = "Random Selector",
             .category = "Flow",
             .help = "A selector that tries its children in a random order, each at most once."},
        .kind = NodeKind::Composite,
        .caption = "Any that works",
        .create = createNode<RandomSelector>};
}

} // namespace sandtable
