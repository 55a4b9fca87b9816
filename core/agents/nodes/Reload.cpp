#include "agents/Agent.h"

namespace sandtable {
namespace {

class Reload final : public Action {
public:
    using Action::Action;

private:
    Status update(Tick& tick) const override {
        const AgentContext context = AgentContext::of(tick);
        Arsenal& arsenal = context.arsenal();
        if (!tick.isRunning(*this)) {
            arsenal.startReload(context.host(), tick.actor(), tick.now());
        }
        if (const Arms* arms = arsenal.find(tick.actor()); arms != nullptr && arms->isReloading) {
            return Status::Running;
        }
        return arsenal.rounds(context.host(), tick.actor()) > 0 ? Status::Success : Status::Failure;
    }
};

} // namespace

NodeType describeReload() {
    return {.descriptor = {.id = "reload",
                           .label = "Reload",
                           .category = "Combat",
                           .help =
                               "Fills the weapon in hand, as far as there is ammunition. Fails if "
                               "it is still empty. The reload goes on if the node is stopped."},
            .caption = "The weapon in hand",
            .needs = {"weapons"},
            .create = createNode<Reload>};
}

} // namespace sandtable
