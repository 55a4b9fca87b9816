#include "agents/Agent.h"
#include "brain/NodeSetup.h"

namespace sandtable {
namespace {

class WaitForClip final : public Action {
public:
    explicit WaitForClip(NodeSetup& setup) : Action(setup) {
        setup.traits.outcomes = {true, false, true};
    }

private:
    Status update(Tick& tick) const override {
        return tick.now() < AgentContext::of(tick).agent().clipEndsOn ? Status::Running
                                                                      : Status::Success;
    }
};

} // namespace

NodeType describeWaitForClip() {
    return {
        .descriptor =
            {.id = "wait_for_clip",
             .label = "Wait for Clip",
             .category = "Animation",
             .help = "Succeeds once the clip of the latest Play Clip has ended or been stopped."},
        .caption = "Until it ends",
        .create = createNode<WaitForClip>};
}

} // namespace sandtable
