#include "brain/NodeSetup.h"

namespace sandtable {

NodeType describeWeight() {
    return {
        .descriptor = {.id = "weight",
                       .label = "Weight",
                       .category = "Branches",
                       .help = "Makes its child more or less likely to be drawn.",
                       .fields = {{.id = "weight",
                                   .label = "Weight",
                                   .help = "Its share of the chances. At zero it is never drawn.",
                                   .defaultValue = 1.0,
                                   .min = 0,
                                   .max = 1'000'000,
                                   .bindable = true}}},
        .kind = NodeKind::Branch,
        .caption = "× {weight}",
        .create = createNode<PassThrough>};
}

} // namespace sandtable
