#include "brain/Composites.h"

namespace sandtable {

NodeType describeReactiveSequence() {
    return {
        .descriptor = {.id = "reactive_sequence",
                       .label = "Reactive Sequence",
                       .category = "Flow",
                       .help =
                           "A sequence that starts from its first child on every tick, so a "
                           "condition in front stops the action behind it as soon as it fails."},
        .kind = NodeKind::Composite,
        .caption = "While all hold",
        .create = createNode<ReactiveComposite<Status::Success>>};
}

} // namespace sandtable
