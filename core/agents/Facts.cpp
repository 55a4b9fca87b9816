#include "agents/Agent.h"

namespace sandtable {
namespace {

const Perception& perceived(const Tick& tick) {
    return AgentContext::of(tick).agent().perception;
}

} // namespace

std::vector<Fact> agentFacts() {
    const std::vector<std::string> needs{"sight", "team"};
    return {{"sees_enemy", FieldType::Bool, "Whether an actor of another team is in sight.",
             [](const Tick& tick) { return truthOf(perceived(tick).seesEnemy); }, needs},
            {"enemy", FieldType::Actor, "The enemy seen last, until Chase forgets it; or nobody.",
             [](const Tick& tick) {
                 const Perception& known = perceived(tick);
                 return operandFor(known.remembersEnemy ? std::optional(known.enemy)
                                                        : std::nullopt);
             },
             needs},
            {"last_seen", FieldType::Vector,
             "Where an enemy was last seen; the origin if none has been.",
             [](const Tick& tick) { return perceived(tick).lastSeenAt; }, needs}};
}

} // namespace sandtable
