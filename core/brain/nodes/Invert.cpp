#include "brain/NodeSetup.h"
#include "brain/Tick.h"

namespace sandtable {
namespace {

class Invert final : public Node {
public:
    explicit Invert(NodeSetup& setup) : Node(setup) {
        setup.traits.outcomes = {setup.childCan(Status::Failure), setup.childCan(Status::Success),
                                 setup.childCan(Status::Running)};
    }

private:
    Status tick(Tick& tick) const override {
        const Status status = tick.run(onlyChild());
        if (status == Status::Running) {
            return status;
        }
        return status == Status::Success ? Status::Failure : Status::Success;
    }
};

} // namespace

NodeType describeInvert() {
    return {.descriptor = {.id = "invert",
                           .label = "Invert",
                           .category = "Decorators",
                           .help = "Succeeds when its child fails, and fails when it succeeds."},
            .kind = NodeKind::Decorator,
            .caption = "Not",
            .create = createNode<Invert>};
}

} // namespace sandtable
