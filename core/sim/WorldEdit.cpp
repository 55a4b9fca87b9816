#include "agents/Components.h"
#include "motion/Components.h"
#include "sim/MakeUp.h"
#include "sim/World.h"
#include "sim/plugins/Binding.h"

namespace sandtable {
namespace {

template <class Items>
std::vector<std::uint32_t> placesIn(const Items& after, const Items& before) {
    std::map<Id, std::uint32_t> byId;
    for (const auto& item : after) {
        byId.emplace(item.id, byId.size());
    }
    std::vector<std::uint32_t> places;
    places.reserve(before.size());
    for (const auto& item : before) {
        places.push_back(byId.contains(item.id) ? byId.at(item.id) : Renumbering::gone);
    }
    return places;
}

Renumbering renumberingOf(const World& old, const Bundle& bundle, const LevelDefinition& level) {
    const AiDefinition& ai = old.bundle().ai;
    std::vector<std::uint32_t> events = placesIn(bundle.ai.events, ai.events);
    for (std::size_t event = 0; event < events.size(); ++event) {
        // Its payload would be read as something that it is not.
        if (events[event] != Renumbering::gone &&
            !bundle.ai.events[events[event]].fields.hasValuesOf(ai.events[event].fields)) {
            events[event] = Renumbering::gone;
        }
    }
    std::vector<std::uint32_t> teams{noTeam};
    for (const std::uint32_t team : placesIn(bundle.ai.teams, ai.teams)) {
        teams.push_back(team == Renumbering::gone ? noTeam : team + 1);
    }
    Renumbering renumbering;
    renumbering.add("events", std::move(events));
    renumbering.add("teams", std::move(teams));
    renumbering.add("weapons", placesIn(bundle.ai.weapons, ai.weapons));
    renumbering.add("flocks", placesIn(bundle.ai.flocks, ai.flocks));
    renumbering.add("archetypes", placesIn(bundle.archetypes, old.bundle().archetypes));
    renumbering.add("actors", placesIn(level.actors, old.level().actors));
    renumbering.add("spawners", placesIn(level.spawners, old.level().spawners));
    return renumbering;
}

/// Nothing for an actor that the edit has removed. One outlives its spawner, but not its archetype.
std::optional<Origin> originAfter(const Roster::Member& member, const Renumbering& renumbering,
                                  const Bundle& bundle, const LevelDefinition& level) {
    const Origin same{member.origin.kind, renumbering(member.origin.list(), member.origin.index)};
    const bool isThere = same.index != Renumbering::gone;
    if (same.kind != Origin::Kind::Spawner) {
        return isThere ? std::optional(same) : std::nullopt;
    }
    const std::optional<std::size_t> archetype = indexOfId(bundle.archetypes, member.makeUp->id);
    if (!archetype) {
        return std::nullopt;
    }
    return isThere && level.spawners[same.index].fields.get<Id>("archetype") == member.makeUp->id
               ? same
               : Origin{Origin::Kind::Archetype, static_cast<std::uint32_t>(*archetype)};
}

bool differIn(const ActorDefinition& one, const ActorDefinition& other,
              const TypeDescriptor& type) {
    const Fields* first = one.component(type);
    const Fields* second = other.component(type);
    return first == nullptr || second == nullptr ? first != second : !first->hasValuesOf(*second);
}

Value valueIn(const ActorDefinition& actor, const TypeDescriptor& type, std::string_view field) {
    const Fields* component = actor.component(type);
    return component != nullptr ? (*component)[field] : type.field(field)->defaultValue;
}

/// `edited`, with the components that the run has added to the actor or taken from it.
MakeUp withChangesOfRun(const MakeUp& edited, const MakeUp& original, const MakeUp& present,
                        const Bundle& bundle) {
    if (present == original) {
        return edited;
    }
    const auto made = std::make_shared<ActorDefinition>(*edited);
    for (const TypeDescriptor* type : componentTypes()) {
        if (differIn(*original, *present, *type)) {
            dropComponent(*made, Id(type->id));
            if (const Fields* component = present->component(*type)) {
                putComponent(*made, *component);
            }
        }
    }
    for (const Record& type : bundle.ai.componentTypes) {
        const bool had = original->component(type.id) != nullptr;
        if (had && present->component(type.id) == nullptr) {
            dropComponent(*made, type.id);
        } else if (!had && present->component(type.id) != nullptr) {
            copyComponent(*made, type.id, *edited, bundle);
        }
    }
    return made;
}

// By value: whether two bundles share a mesh depends on how they were made, which a replay does
// not repeat.
bool haveSameWays(const LevelDefinition& one, const LevelDefinition& other) {
    const auto isSameTile = [](const TilePointer& first, const TilePointer& second) {
        return first == second || *first == *second;
    };
    return std::ranges::equal(
        one.navMeshes, other.navMeshes, [&](const auto& first, const auto& second) {
            return std::ranges::equal(first.second->tiles(), second.second->tiles(), isSameTile) &&
                   first.second->input().links == second.second->input().links &&
                   first.second->input().doors == second.second->input().doors;
        });
}

// Each new world warns again of the scripts that have no code.
bool wasSaidBefore(const Notice& notice, const World& old, const World& world) {
    const ActorIndex actor = notice.actor.value_or(0);
    const auto typesIn = [&](const World& one) {
        return one.roster()[actor].makeUp->declared |
               std::views::transform(&DeclaredComponent::type);
    };
    return notice.code == "script.unbound" && old.isAlive(actor) &&
           std::ranges::equal(typesIn(old), typesIn(world));
}

} // namespace

std::optional<std::string> whyNotEdit(const Bundle& before, const Id& level, const Bundle& after) {
    if (findById(after.levels, level) == nullptr) {
        return "The level that is running is not in the project.";
    }
    if (before.settings["tick_rate"] != after.settings["tick_rate"]) {
        return "The tick rate cannot change during a run.";
    }
    return std::nullopt;
}

std::unique_ptr<World> World::edited(std::shared_ptr<const Bundle> bundle) {
    const std::size_t level = indexOfId(bundle->levels, m_level.id).value_or(0);
    retire(*bundle, bundle->levels[level]);
    const std::shared_ptr<const Lineage> lineage = lineageFor(bundle->levels[level]);
    auto next = std::make_unique<World>(std::move(bundle), level, m_seed, m_plugins, lineage);
    next->inherit(*this);
    return next;
}

// Whatever does not outlive the edit ends here, under the graphs that started it.
void World::retire(const Bundle& bundle, const LevelDefinition& level) {
    const Renumbering renumbering = renumberingOf(*this, bundle, level);
    const auto originOf = [&](ActorIndex actor) {
        return originAfter(m_roster[actor], renumbering, bundle, level);
    };
    const auto everyone = [this] {
        return std::vector(m_roster.actors().begin(), m_roster.actors().end());
    };
    m_isBusy = true;
    for (const ActorIndex actor : everyone()) {
        if (const std::optional<Origin> origin = originOf(actor)) {
            const bool isPlaced = origin->kind == Origin::Kind::Placed;
            retireParts(actor, isPlaced ? level.actors[origin->index]
                                        : *findById(bundle.archetypes, m_roster[actor].makeUp->id));
        }
    }
    const Brains edited(
        bundle.ai, standardNodes(),
        {.tickRate = m_tickRate, .gameNodes = nativeNodesFor(bundle.ai, m_plugins)});
    m_agents.stopLost(*this, m_tick, brains().matchWith(edited));
    applyChanges();
    for (const ActorIndex actor : everyone()) {
        if (!originOf(actor)) {
            destroy(actor);
        }
    }
    applyChanges();
    m_isBusy = false;
}

void World::retireParts(ActorIndex actor, const ActorDefinition& now) {
    const MakeUp was = m_roster.makeUpFrom(m_roster[actor].origin);
    if (valueIn(*was, brainComponent(), "graph") != valueIn(now, brainComponent(), "graph")) {
        m_agents.swapBrain(*this, m_tick, actor, Id());
    }
    if (was->parent != now.parent) {
        reparent(actor, std::nullopt);
    }
    if (differIn(*was, now, obstacleComponent())) {
        m_walkers.fitObstacle(actor, {}, false);
    }
    for (const DeclaredComponent& component : was->declared) {
        if (now.component(component.type) == nullptr) {
            m_scripts.fit(actor, {}, component.type);
        }
    }
}

std::shared_ptr<const Lineage> World::lineageFor(const LevelDefinition& level) const {
    Lineage lineage{.texts = m_agents.brains().texts().all(),
                    .firstSpawned = m_roster.firstSpawned()};
    ActorIndex next = m_agents.brains().nextActor();
    for (const ActorDefinition& actor : level.actors) {
        const auto known = m_roster.placed().find(actor.id);
        lineage.placed[actor.id] = known != m_roster.placed().end() ? known->second : next++;
    }
    return std::make_shared<Lineage>(std::move(lineage));
}

void World::inherit(World& old) {
    const Renumbering renumbering = renumberingOf(old, *m_bundle, m_level);
    for (const ActorIndex actor : old.m_roster.actors()) {
        const Roster::Member& was = old.m_roster[actor];
        if (const std::optional<Origin> origin =
                originAfter(was, renumbering, *m_bundle, m_level)) {
            m_roster.add(actor, {*origin,
                                 withChangesOfRun(m_roster.makeUpFrom(*origin),
                                                  old.m_roster.makeUpFrom(was.origin), was.makeUp,
                                                  *m_bundle),
                                 was.parent});
        }
    }
    for (std::uint32_t index = 0; index < m_level.actors.size(); ++index) {
        const Origin origin{Origin::Kind::Placed, index};
        if (const Id& id = m_level.actors[index].id; !old.m_roster.placed().contains(id)) {
            m_roster.add(m_roster.placed().at(id), {origin, m_roster.makeUpFrom(origin)});
        }
    }
    m_roster.tidy();
    equipRoster();
    std::erase_if(m_notices,
                  [&](const Notice& notice) { return wasSaidBefore(notice, old, *this); });

    StateCarrier carrier(renumbering);
    old.archiveSystems(carrier);
    carrier.turnRound();
    archiveSystems(carrier);
    std::erase_if(m_queue, [](const WorldEvent& event) { return event.type == Renumbering::gone; });
    resume();

    m_isBusy = true;
    m_agents.carryFrom(*this, old.m_agents, renumbering);
    const bool hasNewWays = !haveSameWays(old.m_level, m_level);
    for (const ActorIndex actor : std::vector(m_roster.actors().begin(), m_roster.actors().end())) {
        const ActorDefinition& now = *m_roster[actor].makeUp;
        if (old.isAlive(actor)) {
            followChanges(actor, *old.m_roster[actor].makeUp);
        } else {
            m_bodies.fitJoint(actor, now, m_roster.placed());
            raise(builtIn(BuiltInEvent::Spawned, actor, std::nullopt, operandFor(actor)));
        }
        if (!now.parent.empty() &&
            !(old.isAlive(actor) && old.m_roster[actor].makeUp->parent == now.parent)) {
            setParent(actor, m_roster.actorWith(now.parent));
        }
        if (hasNewWays) {
            m_walkers.replan(actor);
            m_bodies.displaced(actor); // To wake it: the floor may have gone.
        }
    }
    applyChanges();
    m_isBusy = false;
}

// What the edit changed takes its new value, over the state that has been carried.
void World::followChanges(ActorIndex actor, const ActorDefinition& was) {
    const ActorDefinition& now = *m_roster[actor].makeUp;
    const auto changed = [&](const TypeDescriptor& type, std::string_view field) {
        return valueIn(was, type, field) != valueIn(now, type, field);
    };
    if (changed(brainComponent(), "graph")) {
        m_agents.swapBrain(*this, m_tick, actor,
                           std::get<Id>(valueIn(now, brainComponent(), "graph")));
    }
    if (changed(healthComponent(), "health")) {
        m_vitals.fit(actor, now);
    }
    if (changed(weaponsComponent(), "weapons")) {
        m_agents.arsenal().remove(actor);
        m_agents.arsenal().fit(actor, now);
    }
    const bool navigates = now.component(navigationComponent()) != nullptr;
    if (navigates && was.component(navigationComponent()) == nullptr) {
        m_walkers.displaced(actor);
    } else if (changed(navigationComponent(), "agent_type")) {
        m_walkers.replan(actor);
    }
    const bool hasNewBody = differIn(was, now, bodyComponent()) ||
                            differIn(was, now, obstacleComponent()) ||
                            navigates != (was.component(navigationComponent()) != nullptr);
    if (hasNewBody) {
        fitMotion(actor, false);
    }
    if (hasNewBody || differIn(was, now, jointComponent())) {
        m_bodies.fitJoint(actor, now, m_roster.placed());
    }
    if (was.position != now.position || was.facing != now.facing) {
        teleport(actor, Whereabouts::of(now).pose);
    }
    followValues(actor, was);
}

void World::followValues(ActorIndex actor, const ActorDefinition& was) {
    const ActorDefinition& now = *m_roster[actor].makeUp;
    NamedValues keys = now.keys;
    std::erase_if(keys, [&](const auto& key) {
        return was.keys.contains(key.first) && was.keys.at(key.first) == key.second;
    });
    m_agents.setStartingKeys(actor, keys, m_roster.placed());
    const std::vector<Record>& fields = m_bundle->ai.componentFields;
    for (std::size_t field = 0; field < fields.size(); ++field) {
        const std::string& name = fields[field].name;
        const Id& type = fields[field].fields.get<Id>("component");
        const DeclaredComponent* before = was.component(type);
        const DeclaredComponent* after = now.component(type);
        if (before != nullptr && after != nullptr && before->values.contains(name) &&
            before->values.at(name) != after->values.at(name)) {
            setField(
                {actor, field,
                 operandOfStored(after->values.at(name), m_roster.placed(), brains().texts())});
        }
    }
}

} // namespace sandtable
