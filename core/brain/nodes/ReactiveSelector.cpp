#include "brain/Composites.h"

namespace sandtable {

NodeType describeReactiveSelector() {
    return {.descriptor = {.id = "reactive_selector",
                           .label = "Reactive Selector",
                           .category = "Flow",
                           .help =
                               "A selector that starts from its first child on every tick, so an "
                               "earlier child interrupts a later one as soon as it can run."},
            .kind = NodeKind::Composite,
            .caption = "Highest priority",
            .create = createNode<ReactiveComposite<Status::Failure>>};
}

} // namespace sandtable
