#include "brain/machine/State.h"

namespace sandtable {

NodeType describeOnEnter() {
    return {.descriptor = {.id = "on_enter",
                           .label = "On Enter",
                           .category = "States",
                           .help = "Gives its child one tick as its state is entered."},
            .kind = NodeKind::Branch,
            .caption = "On enter",
            .create = createNode<Hook>};
}

} // namespace sandtable
