#include "brain/machine/State.h"

namespace sandtable {

NodeType describeOnExit() {
    return {
        .descriptor =
            {.id = "on_exit",
             .label = "On Exit",
             .category = "States",
             .help =
                 "Gives its child one tick as its state is left, after all inside it has stopped."},
        .kind = NodeKind::Branch,
        .caption = "On exit",
        .create = createNode<Hook>};
}

} // namespace sandtable
