#include "brain/NodeSetup.h"

namespace sandtable {

NodeType describeRange() {
    return {.descriptor =
                {.id = "range",
                 .label = "Range",
                 .category = "Branches",
                 .help = "The branch for numbers from one bound up to, but not including, another.",
                 .fields = {{.id = "from",
                             .label = "From",
                             .help = "The lowest number that it takes.",
                             .defaultValue = 0.0,
                             .bindable = true},
                            {.id = "below",
                             .label = "Below",
                             .help = "The lowest number that is too high.",
                             .defaultValue = 10.0,
                             .bindable = true}}},
            .kind = NodeKind::Branch,
            .caption = "{from} to below {below}",
            .create = createNode<PassThrough>};
}

} // namespace sandtable
