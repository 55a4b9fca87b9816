#include "brain/NodeSetup.h"
#include "brain/Tick.h"

namespace sandtable {
namespace {

class UntilFailure final : public Node {
public:
    explicit UntilFailure(NodeSetup& setup) : Node(setup) {
        setup.traits.outcomes = {setup.childCan(Status::Failure), false, true};
    }

private:
    Status tick(Tick& tick) const override {
        return tick.run(onlyChild()) == Status::Failure ? Status::Success : Status::Running;
    }
};

} // namespace

NodeType describeUntilFailure() {
    return {.descriptor = {.id = "until_failure",
                           .label = "Until Failure",
                           .category = "Decorators",
                           .help = "Runs its child again on the tick after each success, and "
                                   "succeeds when it fails."},
            .kind = NodeKind::Decorator,
            .caption = "While it succeeds",
            .create = createNode<UntilFailure>};
}

} // namespace sandtable
