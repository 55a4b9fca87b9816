#include "brain/NodeSetup.h"
#include "brain/Tick.h"

namespace sandtable {
namespace {

class Uninterruptible final : public Node {
public:
    explicit Uninterruptible(NodeSetup& setup) : Node(setup) { setup.shield(); }

private:
    Status tick(Tick& tick) const override {
        // The state machines above it cannot act on an event now, and must not miss one.
        tick.holdEvents();
        return tick.run(onlyChild());
    }
};

} // namespace

NodeType describeUninterruptible() {
    return {.descriptor = {.id = "uninterruptible",
                           .label = "Uninterruptible",
                           .category = "Decorators",
                           .help =
                               "Lets its child finish: nodes above it put off interrupting, and "
                               "events wait. Only removing the actor or swapping its brain "
                               "stops it."},
            .kind = NodeKind::Decorator,
            .caption = "Always finishes",
            .create = createNode<Uninterruptible>};
}

} // namespace sandtable
