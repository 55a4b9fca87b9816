#include "brain/KeyWriter.h"

namespace sandtable {

NodeType describeSetKey() {
    return {.descriptor = {.id = "set",
                           .label = "Set Key",
                           .category = "Blackboard",
                           .help = "Gives a key a value, and succeeds. If several actors set a "
                                   "shared key on one tick, the last in actor order wins.",
                           .fields = keyWriterFields("The new value.", 0.0, false)},
            .caption = "{key} = {value}",
            .create = createNode<KeyWriter<KeyWrite::Operation::Set>>};
}

} // namespace sandtable
