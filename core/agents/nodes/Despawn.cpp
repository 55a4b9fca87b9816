#include "agents/TargetedAction.h"

namespace sandtable {
namespace {

class Despawn final : public TargetedAction {
public:
    using TargetedAction::TargetedAction;

private:
    Order orderFor(const Tick& /*tick*/, ActorIndex target) const override {
        return DespawnOrder{target};
    }
};

} // namespace

NodeType describeDespawn() {
    return {.descriptor = {.id = "despawn",
                           .label = "Despawn",
                           .category = "World",
                           .help = "Destroys an actor, and the children that it carries, once this "
                                   "tick's thinking is over. Fails if it is gone already.",
                           .fields = {actorField("The one to destroy.")}},
            .caption = "{actor}",
            .create = createNode<Despawn>};
}

} // namespace sandtable
