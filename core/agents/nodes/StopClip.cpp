#include "agents/Agent.h"
#include "brain/NodeSetup.h"

namespace sandtable {
namespace {

class StopClip final : public InstantAction {
public:
    using InstantAction::InstantAction;

private:
    Status update(Tick& tick) const override {
        AgentContext::of(tick).stopClip();
        return Status::Success;
    }
};

} // namespace

NodeType describeStopClip() {
    return {
        .descriptor =
            {.id = "stop_clip",
             .label = "Stop Clip",
             .category = "Animation",
             .help = "Ends the clip of the latest Play Clip, so that the Animator chooses again."},
        .caption = "Whichever is playing",
        .create = createNode<StopClip>};
}

} // namespace sandtable
