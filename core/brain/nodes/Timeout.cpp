#include "brain/TimedDecorator.h"

namespace sandtable {
namespace {

class Timeout final : public TimedDecorator {
public:
    using TimedDecorator::TimedDecorator;

private:
    Status tick(Tick& tick) const override {
        if (timeIsUp(tick) && !tick.isLocked(*this)) {
            tick.stop(onlyChild());
            return Status::Failure;
        }
        return tick.run(onlyChild());
    }
};

} // namespace

NodeType describeTimeout() {
    return {.descriptor = {.id = "timeout",
                           .label = "Timeout",
                           .category = "Decorators",
                           .help = "Stops its child and fails when the time is up. The time is "
                                   "checked before the child is ticked.",
                           .fields = {durationField("duration", "Duration",
                                                    "How long the child may take.", 5)}},
            .kind = NodeKind::Decorator,
            .caption = "Within {duration}",
            .create = createNode<Timeout>};
}

} // namespace sandtable
