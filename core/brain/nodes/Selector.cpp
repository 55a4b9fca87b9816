#include "brain/Composites.h"
#include "brain/Guard.h"

namespace sandtable {
namespace {

class Selector final : public OrderedComposite<Status::Failure> {
public:
    explicit Selector(NodeSetup& setup) : OrderedComposite(setup, false) {
        for (std::size_t index = 0; index < children().size(); ++index) {
            const auto* guard = dynamic_cast<const Guard*>(children()[index]);
            if (guard != nullptr && guard->abortsLowerPriority()) {
                m_watched.emplace_back(index, guard);
            }
        }
    }

private:
    Status tick(Tick& tick) const override {
        const std::size_t running = current(tick);
        for (const auto& [index, guard] : m_watched) {
            if (index < running && !tick.isLocked(*this) && guard->hasOpened(tick)) {
                return runFrom(tick, index);
            }
        }
        return runFrom(tick, running);
    }

    std::vector<std::pair<std::size_t, const Guard*>> m_watched;
};

} // namespace

NodeType describeSelector() {
    return {.descriptor = {.id = "selector",
                           .label = "Selector",
                           .category = "Flow",
                           .help = "Tries its children one after another. Succeeds as soon as one "
                                   "succeeds, and fails when all have."},
            .kind = NodeKind::Composite,
            .caption = "First that works",
            .create = createNode<Selector>};
}

} // namespace sandtable
