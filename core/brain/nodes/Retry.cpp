#include "brain/Loop.h"

namespace sandtable {

NodeType describeRetry() {
    return {.descriptor = {.id = "retry",
                           .label = "Retry",
                           .category = "Decorators",
                           .help = "Runs its child again on the tick after each failure. Fails "
                                   "after the last pass, and succeeds as soon as one succeeds.",
                           .fields = {loopTimesField()}},
            .kind = NodeKind::Decorator,
            .chooseCaption = loopCaption,
            .create = createNode<Loop<Status::Failure>>};
}

} // namespace sandtable
