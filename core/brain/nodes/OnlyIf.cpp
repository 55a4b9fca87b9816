#include "brain/NodeSetup.h"

namespace sandtable {
namespace {

class OnlyIf final : public PassThrough {
public:
    explicit OnlyIf(NodeSetup& setup) : PassThrough(setup) {
        if (setup.traits.acts) {
            setup.reject("node.action_as_condition",
                         "expects a condition, but has an action below it");
        }
    }
};

} // namespace

NodeType describeOnlyIf() {
    return {.descriptor = {.id = "only_if",
                           .label = "Only If",
                           .category = "Branches",
                           .help = "Adds the condition node below it to its parent's condition, so "
                                   "that the game's own conditions can be asked there."},
            .kind = NodeKind::Branch,
            .caption = "Only if",
            .create = createNode<OnlyIf>};
}

} // namespace sandtable
