#include "agents/Agent.h"

namespace sandtable {
namespace {

class CanSeeEnemy final : public Condition {
public:
    using Condition::Condition;

private:
    bool holds(Tick& tick) const override { return AgentContext::of(tick).perception().seesEnemy; }
};

} // namespace

NodeType describeCanSeeEnemy() {
    return {.descriptor = {.id = "can_see_enemy",
                           .label = "Can See Enemy",
                           .category = "Senses",
                           .help = "Succeeds if an actor of another team is in sight."},
            .kind = NodeKind::Condition,
            .caption = "In sight now",
            .needs = {"sight", "team"},
            .create = createNode<CanSeeEnemy>};
}

} // namespace sandtable
