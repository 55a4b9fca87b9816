#include "brain/Composites.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

/// A sequence fails as it starts if one of the conditions at its head does.
void gatherEntryChecks(NodeSetup& sequence) {
    constexpr std::size_t mostWorthCopying = 16;
    std::vector<RangeCheck>& checks = sequence.traits.entryChecks;
    for (const NodeSetup* child : sequence.children()) {
        if (checks.size() + child->traits.entryChecks.size() > mostWorthCopying) {
            return;
        }
        std::ranges::copy(child->traits.entryChecks, std::back_inserter(checks));
        if (!child->traits.isOnlyChecks) {
            return;
        }
    }
}

} // namespace

void analyseOrder(NodeSetup& setup, Status movesOn) {
    const std::vector<NodeSetup*>& children = setup.children();
    if (children.empty()) {
        return;
    }
    NodeTraits& traits = setup.traits;
    traits.startsByActing = children.front()->traits.startsByActing;
    traits.outcomes = {};
    for (std::size_t index = 0; index < children.size(); ++index) {
        const NodeSetup& child = *children[index];
        for (const Status status : {Status::Success, Status::Failure, Status::Running}) {
            traits.allow(status,
                         child.traits.can(status) || (status != movesOn && traits.can(status)));
        }
        if (!child.traits.can(movesOn) && index + 1 < children.size()) {
            children[index + 1]->warn(
                "node.unreachable",
                fmt::format("never runs, because \"{}\" before it never {}", child.name(),
                            movesOn == Status::Success ? "succeeds" : "fails"));
            break;
        }
    }
    if (movesOn == Status::Success) {
        gatherEntryChecks(setup);
    }
}

void checkReactiveChildren(NodeSetup& setup, Status movesOn) {
    for (NodeSetup* child : setup.children()) {
        // A selector's branches are meant to act, but only once a condition has let them.
        const bool acts =
            movesOn == Status::Success ? child->traits.acts : child->traits.startsByActing;
        if (acts && child != setup.children().back() && child->traits.can(movesOn)) {
            child->warn("node.action_as_condition",
                        fmt::format("acts where \"{}\" expects a condition: it starts again on "
                                    "every tick, and interrupts whatever runs after it",
                                    setup.name()));
        }
    }
}

} // namespace sandtable
