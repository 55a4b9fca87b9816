#include "brain/TimedDecorator.h"

namespace sandtable {
namespace {

class Delay final : public TimedDecorator {
public:
    explicit Delay(NodeSetup& setup) : TimedDecorator(setup) {
        setup.traits.allow(Status::Running, true);
    }

private:
    Status tick(Tick& tick) const override {
        return timeIsUp(tick) ? tick.run(onlyChild()) : Status::Running;
    }
};

} // namespace

NodeType describeDelay() {
    return {
        .descriptor = {.id = "delay",
                       .label = "Delay",
                       .category = "Decorators",
                       .help = "Waits, then runs its child and gives its result.",
                       .fields = {durationField("duration", "Duration", "How long to wait.", 1)}},
        .kind = NodeKind::Decorator,
        .caption = "After {duration}",
        .create = createNode<Delay>};
}

} // namespace sandtable
