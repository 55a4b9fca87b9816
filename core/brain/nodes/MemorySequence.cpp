#include "brain/Composites.h"

namespace sandtable {

NodeType describeMemorySequence() {
    return {
        .descriptor = {.id = "memory_sequence",
                       .label = "Memory Sequence",
                       .category = "Flow",
                       .help =
                           "A sequence that keeps its place when it fails or is stopped, so that "
                           "children that have succeeded do not run again until the last one has."},
        .kind = NodeKind::Composite,
        .caption = "Keeps its place",
        .create = createNode<ResumingSequence<true>>};
}

} // namespace sandtable
