#include "brain/Composites.h"

namespace sandtable {

NodeType describeSequence() {
    return {.descriptor = {.id = "sequence",
                           .label = "Sequence",
                           .category = "Flow",
                           .help = "Runs its children one after another. Fails as soon as one "
                                   "fails, and succeeds when all have."},
            .kind = NodeKind::Composite,
            .caption = "Each in turn",
            .create = createNode<ResumingSequence<false>>};
}

} // namespace sandtable
