#include "brain/KeyWriter.h"

namespace sandtable {

NodeType describeAddToKey() {
    return {
        .descriptor = {.id = "add",
                       .label = "Add to Key",
                       .category = "Blackboard",
                       .help =
                           "Adds to a number or a vector, or appends to a list. Fails only if the "
                           "list is full. If several actors add to a shared key on one tick, every "
                           "addition counts.",
                       .fields = keyWriterFields("The amount or the item to add.", 1.0, true)},
        .caption = "{key} + {value}",
        .create = createNode<KeyWriter<KeyWrite::Operation::Add>>};
}

} // namespace sandtable
