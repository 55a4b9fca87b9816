#include "agents/NodeFields.h"

namespace sandtable {
namespace {

class CanSee final : public Condition {
public:
    explicit CanSee(NodeSetup& setup) : Condition(setup), m_actor(setup.input("actor")) {}

private:
    bool holds(Tick& tick) const override {
        const AgentContext context = AgentContext::of(tick);
        const std::optional<ActorIndex> other = tick.living(m_actor.expression.evaluate(tick));
        const Sight* sight = context.senses().sightOf(tick.actor());
        if (!other || sight == nullptr) {
            return false;
        }
        if (context.senses().areEnemies(tick.actor(), *other)) {
            const Contact* contact = context.memory()->find(*other);
            return contact != nullptr && contact->isSeen;
        }
        const Pose pose = context.pose();
        const Vec3 place = context.host().pose(*other).position;
        return sight->frame(pose, place, false) == Sight::Verdict::InView &&
               context.host().hasLineOfSight(
                   sight->raised({pose.position, place, tick.actor(), other}));
    }

    Input m_actor;
};

} // namespace

NodeType describeCanSee() {
    return {.descriptor = {.id = "can_see",
                           .label = "Can See",
                           .category = "Senses",
                           .help = "Succeeds if this one actor is in sight. An enemy must have "
                                   "been noticed; anything else need only be in view.",
                           .fields = {enemyField("The one to look for.")}},
            .kind = NodeKind::Condition,
            .caption = "{actor}",
            .needs = {"sight"},
            .create = createNode<CanSee>};
}

} // namespace sandtable
