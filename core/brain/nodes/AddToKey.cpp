#include "brain/KeyWriter.h"

namespace sandtable {

NodeType describeAddToKey() {
    return {
        .descriptor = {.id = "add",
                       .label = "Add to Key",
                       .category = "Blackboard",
                       .help = "Adds to a number or vector key, and succeeds. If several actors "
                               "add to a shared key on one tick, every addition counts.",
                       .fields = keyWriterFields("The amount to add; negative to subtract.", 1.0)},
        .caption = "{key} + {value}",
        .create = createNode<KeyWriter<KeyWrite::Operation::Add>>};
}

} // namespace sandtable
