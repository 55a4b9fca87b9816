#include "sim/debug/AttackReason.h"

#include "sim/debug/SightReason.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

/// Its place among the bundle's, if the actor carries it.
std::optional<std::size_t> carriedWeapon(const AiDefinition& ai, const Arms* arms, const Id& id) {
    if (arms == nullptr || arms->carried.empty()) {
        return std::nullopt;
    }
    const std::size_t wanted = indexOfId(ai.weapons, id).value_or(arms->carried.front().weapon);
    return std::ranges::count(arms->carried, wanted, &Arms::Carried::weapon) > 0
               ? std::optional(wanted)
               : std::nullopt;
}

} // namespace

std::optional<Answer> explainAttack(const World& world, const Tick& tick,
                                    std::optional<ActorIndex> target, const Id& weapon) {
    const AgentContext context = AgentContext::of(tick);
    const Arsenal& arsenal = context.arsenal();
    const Arms* arms = arsenal.find(tick.actor());
    const std::optional<std::size_t> carried = carriedWeapon(context.ai(), arms, weapon);
    Answer answer;
    if (!carried) {
        return answer << (weapon.empty() ? "it has no weapon" : "it does not carry that weapon");
    }
    if (!target || target == tick.actor()) {
        return answer << "it has nobody to attack";
    }
    const std::optional<Belief> belief = context.beliefAbout(operandFor(target));
    if (!belief || !belief->isCurrent) {
        return explainSight(world, tick.actor(), target);
    }
    const Record& record = context.ai().weapons[*carried];
    const double range = Weapon(record.fields, context.ai(), tick.rate()).range;
    if (const double gap = glm::distance(context.pose().position, belief->position); gap > range) {
        return answer << actorPhrase(world, *target)
                      << fmt::format(R"( is {:.1f} m away, and "{}" reaches {} m)", gap,
                                     record.name, range);
    }
    if (*carried == arms->carried.front().weapon && arsenal.rounds(world, tick.actor()) <= 0 &&
        !arsenal.canReload(world, tick.actor())) {
        return answer << fmt::format(R"(it has no ammunition for "{}")", record.name);
    }
    return std::nullopt;
}

} // namespace sandtable
