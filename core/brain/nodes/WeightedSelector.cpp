#include "brain/Choices.h"

namespace sandtable {

NodeType describeWeightedSelector() {
    return {.descriptor = {.id = "weighted_selector",
                           .label = "Weighted Selector",
                           .category = "Flow",
                           .help = "A random selector in which a child under a Weight is that many "
                                   "times as likely to be tried next as one that is not."},
            .kind = NodeKind::Composite,
            .caption = "Any that works, by weight",
            .branches = {"weight"},
            .create = createNode<RandomOrder>};
}

} // namespace sandtable
