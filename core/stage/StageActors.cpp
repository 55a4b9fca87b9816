#include "agents/Components.h"
#include "base/Limits.h"
#include "bundle/MakeUp.h"
#include "stage/Stage.h"

#include <fmt/format.h>

#include <ranges>

namespace sandtable {

ActorIndex Stage::enlist(const Roster::Member& member, const std::optional<Pose>& pose) {
    const ActorIndex actor = m_agents.add(*member.makeUp, m_roster.idOf(brains().nextActor()));
    m_roster.add(actor, member);
    place(actor, pose);
    return actor;
}

void Stage::enlistPlaced() {
    for (std::uint32_t index = 0; index < m_level.actors.size(); ++index) {
        const Origin origin{Origin::Kind::Placed, index};
        enlist({origin, m_roster.makeUpFrom(origin)}, std::nullopt);
    }
}

void Stage::equip(std::span<const ActorIndex> actors, bool /*areAtRest*/) {
    for (const ActorIndex actor : actors) {
        const ActorDefinition& makeUp = *m_roster[actor].makeUp;
        m_agents.setStartingKeys(actor, makeUp.keys, m_roster.placed());
        for (const DeclaredComponent& component : makeUp.declared) {
            m_data.fit(actor, makeUp, component.type);
        }
    }
}

std::optional<ActorIndex> Stage::spawn(const SpawnOrder& order, std::optional<ActorIndex> by) {
    const auto archetype = indexOfId(m_bundle->archetypes, *order.archetype);
    if (!archetype) {
        return std::nullopt;
    }
    const Origin origin{Origin::Kind::Archetype, static_cast<std::uint32_t>(*archetype)};
    const bool hasParent = order.isChild && by && isAlive(*by);
    return spawnAs({origin, m_roster.makeUpFrom(origin), hasParent ? by : std::nullopt}, order, by);
}

std::optional<ActorIndex> Stage::spawnAs(const Roster::Member& member, const SpawnOrder& order,
                                         std::optional<ActorIndex> by,
                                         const std::function<void(ActorIndex)>& prepare) {
    if (!member.makeUp) {
        return std::nullopt;
    }
    if (m_roster.size() >= limits::actors || brains().nextActor() >= limits::actorsEver) {
        if (m_notices.empty() || m_notices.back().code != "limit.actors") {
            note({by, "limit.actors",
                  fmt::format(R"(No "{}" was spawned: a world holds at most {} actors at once, )"
                              "and {} in all.",
                              member.makeUp->name, limits::actors, limits::actorsEver)});
        }
        return std::nullopt;
    }
    const ActorIndex actor = enlist(
        member, Pose{glm::clamp(order.position, -maxCoordinate, maxCoordinate), order.forward});
    equip({&actor, 1}, false);
    if (prepare) {
        prepare(actor);
    }
    welcome(actor, order.velocity);
    raise(builtIn(BuiltInEvent::Spawned, actor, by, operandFor(actor)));
    return actor;
}

void Stage::destroy(ActorIndex actor, std::optional<ActorIndex> by) {
    defer([this, actor, by] {
        const std::vector doomed = isAlive(actor) ? doomedWith(actor) : std::vector<ActorIndex>();
        for (const ActorIndex one : doomed | std::views::reverse) {
            destroyNow(one, by);
        }
    });
}

void Stage::dismiss(ActorIndex actor, std::optional<ActorIndex> by) {
    if (m_roster[actor].makeUp->component(doorComponent()) != nullptr) {
        m_passages.wreck(m_roster.idOf(actor));
    }
    m_data.remove(actor);
    m_roster.remove(actor);
    raise(builtIn(BuiltInEvent::Destroyed, actor, by, operandFor(actor)));
}

void Stage::changeComponent(const ComponentOrder& order) {
    using enum ComponentOrder::Kind;
    if (order.kind == Enable || order.kind == Disable) {
        return;
    }
    const ActorDefinition* archetype =
        order.archetype != nullptr ? findById(m_bundle->archetypes, *order.archetype) : nullptr;
    defer(
        [this, actor = order.target, adds = order.kind == Add, type = *order.component, archetype] {
            if (isAlive(actor)) {
                const MakeUp original = m_roster.makeUpFrom(m_roster[actor].origin);
                const ActorDefinition* source = archetype != nullptr ? archetype : original.get();
                replaceComponent(actor, type, adds ? source : nullptr);
            }
        });
}

void Stage::replaceComponent(ActorIndex actor, const Id& type, const ActorDefinition* source) {
    const auto changed = std::make_shared<ActorDefinition>(*m_roster[actor].makeUp);
    if (!(source != nullptr ? copyComponent(*changed, type, *source, *m_bundle)
                            : dropComponent(*changed, type))) {
        return;
    }
    m_roster[actor].makeUp = changed;
    m_agents.refit(actor, *changed);
    m_data.fit(actor, *changed, type);
    refit(actor, type);
    if (type.text() == brainComponent().id) {
        const Fields* brain = changed->component(brainComponent());
        m_agents.swapBrain(*this, m_tick, actor, brain != nullptr ? brain->get<Id>("graph") : Id());
    }
}

void Stage::defer(std::function<void()> change) {
    m_changes.push_back(std::move(change));
    if (!std::exchange(m_isBusy, true)) {
        applyChanges();
        m_isBusy = false;
    }
}

void Stage::applyChanges() {
    while (!m_changes.empty()) {
        for (const std::function<void()>& change : std::exchange(m_changes, {})) {
            change();
        }
    }
    m_roster.tidy();
}

} // namespace sandtable
