#include "brain/Choices.h"

namespace sandtable {

NodeType describeRandomSelector() {
    return {
        .descriptor =
            {.id = "random_selector",
             .label = "Random Selector",
             .category = "Flow",
             .help = "A selector that tries its children in a random order, each at most once."},
        .kind = NodeKind::Composite,
        .caption = "Any that works",
        .create = createNode<RandomOrder>};
}

} // namespace sandtable
