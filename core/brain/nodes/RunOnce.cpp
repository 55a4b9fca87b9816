#include "brain/NodeSetup.h"
#include "brain/Tick.h"

namespace sandtable {
namespace {

class RunOnce final : public Node {
public:
    explicit RunOnce(NodeSetup& setup)
        : Node(setup), m_ended(setup.lastingState<std::uint8_t>()),
          m_succeeded(setup.lastingState<std::uint8_t>()) {}

private:
    Status tick(Tick& tick) const override {
        if (tick.get(m_ended) != 0) {
            return tick.get(m_succeeded) != 0 ? Status::Success : Status::Failure;
        }
        const Status status = tick.run(onlyChild());
        tick.set(m_ended, status != Status::Running ? 1 : 0);
        tick.set(m_succeeded, status == Status::Success ? 1 : 0);
        return status;
    }

    Slot<std::uint8_t> m_ended;
    Slot<std::uint8_t> m_succeeded;
};

} // namespace

NodeType describeRunOnce() {
    return {.descriptor = {.id = "run_once",
                           .label = "Run Once",
                           .category = "Decorators",
                           .help = "Once its child has ended, gives that same result without "
                                   "running it again. A child that was stopped has not ended."},
            .kind = NodeKind::Decorator,
            .caption = "First time only",
            .create = createNode<RunOnce>};
}

} // namespace sandtable
