#include "brain/Composites.h"

namespace sandtable {

NodeType describeSelector() {
    return {.descriptor = {.id = "selector",
                           .label = "Selector",
                           .category = "Flow",
                           .help = "Tries its children one after another. Succeeds as soon as one "
                                   "succeeds, and fails when all have."},
            .kind = NodeKind::Composite,
            .caption = "First that works",
            .create = createNode<ResumingComposite<Status::Failure>>};
}

} // namespace sandtable
