#include "brain/Loop.h"

namespace sandtable {

NodeType describeRepeat() {
    return {.descriptor = {.id = "repeat",
                           .label = "Repeat",
                           .category = "Decorators",
                           .help = "Runs its child again on the tick after each success. Succeeds "
                                   "after the last pass, and fails as soon as one fails.",
                           .fields = {loopTimesField()}},
            .kind = NodeKind::Decorator,
            .chooseCaption = loopCaption,
            .create = createNode<Loop<Status::Success>>};
}

} // namespace sandtable
