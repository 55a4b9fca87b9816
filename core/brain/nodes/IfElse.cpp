#include "brain/NodeSetup.h"
#include "brain/Tick.h"

namespace sandtable {
namespace {

class IfElse final : public Node {
public:
    explicit IfElse(NodeSetup& setup) : Node(setup) {
        if (children().size() == 1) {
            setup.reject("node.too_few_children", "has a test, but nothing to run if it succeeds");
        }
    }

private:
    Status tick(Tick& tick) const override {
        for (const Node* branch : children().subspan(1)) {
            if (tick.isRunning(*branch)) {
                return tick.run(*branch);
            }
        }
        const Status test = tick.run(*children()[0]);
        const std::size_t branch = test == Status::Success ? 1 : 2;
        return test == Status::Running || branch == children().size()
                   ? test
                   : tick.run(*children()[branch]);
    }
};

} // namespace

NodeType describeIfElse() {
    return {.descriptor = {.id = "if_else",
                           .label = "If / Else",
                           .category = "Flow",
                           .help = "Runs its first child as a test, then the second if that "
                                   "succeeded or the third if it failed, and gives that branch's "
                                   "result. With no third child, a failed test fails."},
            .kind = NodeKind::Composite,
            .caption = "Test, then, else",
            .mostChildren = 3,
            .create = createNode<IfElse>};
}

} // namespace sandtable
