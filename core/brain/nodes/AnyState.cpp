#include "brain/NodeSetup.h"

namespace sandtable {

NodeType describeAnyState() {
    return {.descriptor = {.id = "any_state",
                           .label = "Any State",
                           .category = "States",
                           .help =
                               "Its transitions leave whichever of the states beside it is active, "
                               "and are tried before that state's own."},
            .kind = NodeKind::State,
            .caption = "From anywhere",
            .mostChildren = 0,
            .attachments = {"transition"},
            .create = createNode<PassThrough>};
}

} // namespace sandtable
