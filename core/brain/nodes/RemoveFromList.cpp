#include "brain/KeyWriter.h"

namespace sandtable {

NodeType describeRemoveFromList() {
    return {
        .descriptor =
            {.id = "remove",
             .label = "Remove from List",
             .category = "Blackboard",
             .help =
                 "Takes the first item with this value out of a list key. Fails if there is none.",
             .fields = keyWriterFields("The item to remove.", 0.0, true)},
        .caption = "{value} from {key}",
        .create = createNode<KeyWriter<KeyWrite::Operation::Remove>>};
}

} // namespace sandtable
