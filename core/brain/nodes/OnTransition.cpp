#include "brain/machine/State.h"

namespace sandtable {

NodeType describeOnTransition() {
    return {.descriptor = {.id = "on_transition",
                           .label = "On Transition",
                           .category = "States",
                           .help = "Gives its child one tick as its transition is taken, between "
                                   "the exit and the entry."},
            .kind = NodeKind::Branch,
            .caption = "On transition",
            .create = createNode<Hook>};
}

} // namespace sandtable
