#include "brain/NodeSetup.h"

namespace sandtable {

NodeType describeCase() {
    return {.descriptor = {.id = "case",
                           .label = "Case",
                           .category = "Branches",
                           .help = "The branch for one value.",
                           .fields = {{.id = "equals",
                                       .label = "Equals",
                                       .help = "What the value above it must be.",
                                       .type = FieldType::KeyValue,
                                       .defaultValue = 0.0,
                                       .bindable = true}}},
            .kind = NodeKind::Branch,
            .caption = "= {equals}",
            .create = createNode<PassThrough>};
}

} // namespace sandtable
