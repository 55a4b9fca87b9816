#include "sim/systems/Respawns.h"

#include "bundle/GameplayDescriptors.h"
#include "sim/World.h"

namespace sandtable {

void Respawns::fit(ActorIndex actor, const ActorDefinition& makeUp) {
    if (makeUp.component(respawnComponent()) != nullptr) {
        m_lives.add(actor, {m_world.pose(actor)});
    } else {
        m_lives.remove(actor);
    }
}

void Respawns::noteDeath(ActorIndex actor) {
    const Life* life = m_lives.find(actor);
    if (life == nullptr) {
        return;
    }
    const Roster::Member& member = m_world.roster()[actor];
    const Fields& fields = *member.makeUp->component(respawnComponent());
    if (const auto times = fields.get<std::int32_t>("times"); times == 0 || life->returns < times) {
        m_waiting.push_back(
            {m_world.tick() + ticksIn(fields.get<double>("delay"), m_world.tickRate()),
             member.origin,
             {life->start, life->returns + (times > 0 ? 1 : 0)}});
    }
}

void Respawns::runFor(std::int64_t tick, const Spawn& spawn) {
    std::erase_if(m_waiting, [&](const Waiting& waiting) {
        const std::optional<ActorIndex> actor =
            tick >= waiting.dueOn ? spawn(waiting.origin, placeFor(waiting)) : std::nullopt;
        if (actor && m_lives.has(*actor)) {
            m_lives[*actor] = waiting.life;
        }
        return actor.has_value();
    });
}

Pose Respawns::placeFor(const Waiting& waiting) const {
    const MakeUp makeUp = m_world.roster().makeUpFrom(waiting.origin);
    const Fields* fields = makeUp ? makeUp->component(respawnComponent()) : nullptr;
    const std::span<const Pose> markers =
        fields != nullptr && !fields->get<Id>("at").empty()
            ? m_world.agents().gazetteer().markers(fields->get<Id>("at"))
            : std::span<const Pose>();
    if (markers.empty()) {
        return waiting.life.start;
    }
    const std::uint32_t team = m_world.agents().numberOfTeam(teamIdOf(*makeUp));
    return *std::ranges::max_element(markers, {}, [&](const Pose& marker) {
        double nearest = std::numeric_limits<double>::infinity();
        m_world.agents().senses().forEachEnemyOf(team, [&](ActorIndex enemy) {
            nearest =
                std::min(nearest, glm::distance(marker.position, m_world.pose(enemy).position));
        });
        return nearest;
    });
}

} // namespace sandtable
