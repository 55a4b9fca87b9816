#include "agents/Components.h"
#include "base/StatePaths.h"
#include "bundle/MakeUp.h"
#include "stage/Stage.h"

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

Renumbering renumberingOf(const Stage& old, const Bundle& bundle, const LevelDefinition& level) {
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
    renumbering.add("clips", placesIn(bundle.ai.clips, ai.clips));
    renumbering.add("flocks", placesIn(bundle.ai.flocks, ai.flocks));
    renumbering.add("archetypes", placesIn(bundle.archetypes, old.bundle().archetypes));
    renumbering.add("actors", placesIn(level.actors, old.level().actors));
    renumbering.add("spawners", placesIn(level.spawners, old.level().spawners));
    renumbering.add("bare", {0});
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

/// The fields that the run has left alone follow the edit.
Fields withChangedFields(const Fields* edited, const Fields* original, Fields changed) {
    for (const FieldDescriptor& field : changed.type().fields) {
        if (edited != nullptr && original != nullptr &&
            changed[field.id] == (*original)[field.id]) {
            changed[field.id] = (*edited)[field.id];
        }
    }
    return changed;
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
            const Fields* changed = present->component(*type);
            dropComponent(*made, Id(type->id));
            if (changed != nullptr) {
                putComponent(*made, withChangedFields(edited->component(*type),
                                                      original->component(*type), *changed));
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

} // namespace

std::optional<std::string> whyNotEdit(const Bundle& before, const Id& level, const Bundle& after) {
    if (findById(before.levels, level) != nullptr && findById(after.levels, level) == nullptr) {
        return "The level that is running is not in the project.";
    }
    if (before.settings["tick_rate"] != after.settings["tick_rate"]) {
        return "The tick rate cannot change during a run.";
    }
    return std::nullopt;
}

StageSetup Stage::retireFor(std::shared_ptr<const Bundle> bundle) {
    const auto index = m_setup.level ? indexOfId(bundle->levels, m_level.id) : std::nullopt;
    const LevelDefinition& level = levelAt(*bundle, index);
    retire(*bundle, level);
    Lineage lineage{.texts = brains().texts().all(),
                    .firstSpawned = m_roster.firstSpawned(),
                    .routes = {m_addedRoutes.begin(), m_addedRoutes.end()}};
    ActorIndex next = brains().nextActor();
    for (const ActorDefinition& actor : level.actors) {
        const auto known = m_roster.placed().find(actor.id);
        lineage.placed[actor.id] = known != m_roster.placed().end() ? known->second : next++;
    }
    return {std::move(bundle), index, m_setup.seed, m_setup.binder,
            std::make_shared<Lineage>(std::move(lineage))};
}

// Whatever does not outlive the edit ends here, under the graphs that started it.
void Stage::retire(const Bundle& bundle, const LevelDefinition& level) {
    const Renumbering renumbering = renumberingOf(*this, bundle, level);
    const auto originOf = [&](ActorIndex actor) {
        return originAfter(m_roster[actor], renumbering, bundle, level);
    };
    const auto everyone = [this] {
        return std::vector(m_roster.actors().begin(), m_roster.actors().end());
    };
    m_isBusy = true;
    for (const ActorIndex actor : everyone()) {
        const std::optional<Origin> origin = originOf(actor);
        if (!origin || origin->kind == Origin::Kind::Bare) {
            continue;
        }
        const MakeUp was = m_roster.makeUpFrom(m_roster[actor].origin);
        const MakeUp present = m_roster[actor].makeUp;
        const ActorDefinition& now = origin->kind == Origin::Kind::Placed
                                         ? level.actors[origin->index]
                                         : *findById(bundle.archetypes, present->id);
        // A graph that the run has given it stays.
        if (const Value graph = valueIn(*was, brainComponent(), "graph");
            graph == valueIn(*present, brainComponent(), "graph") &&
            graph != valueIn(now, brainComponent(), "graph")) {
            m_agents.swapBrain(*this, m_tick, actor, Id());
        }
        retireParts(actor, *was, now);
    }
    const Brains edited(bundle.ai, standardNodes(),
                        {.tickRate = m_tickRate,
                         .gameNodes = m_setup.binder ? m_setup.binder(bundle.ai) : GameNodes()});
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

void Stage::inheritRoster(const Stage& old, const Renumbering& renumbering) {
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
}

void Stage::inherit(Stage& old) {
    const Renumbering renumbering = renumberingOf(old, *m_bundle, m_level);
    inheritRoster(old, renumbering);
    succeed(old);
    equipRoster();

    StateCarrier carrier(renumbering);
    old.archiveSystems(carrier);
    carrier.turnRound();
    archiveSystems(carrier);
    std::erase_if(m_queue, [](const WorldEvent& event) { return event.type == Renumbering::gone; });
    resume();

    m_isBusy = true;
    m_agents.carryFrom(*this, old.m_agents, renumbering);
    for (const ActorIndex actor : std::vector(m_roster.actors().begin(), m_roster.actors().end())) {
        if (old.isAlive(actor)) {
            followChanges(actor, *old.m_roster[actor].makeUp);
        } else {
            raise(builtIn(BuiltInEvent::Spawned, actor, std::nullopt, operandFor(actor)));
        }
    }
    followEdit(old);
    applyChanges();
    m_isBusy = false;
}

// What the edit changed takes its new value, over the state that has been carried.
void Stage::followChanges(ActorIndex actor, const ActorDefinition& was) {
    const ActorDefinition& now = *m_roster[actor].makeUp;
    if (const Value graph = valueIn(now, brainComponent(), "graph");
        graph != valueIn(was, brainComponent(), "graph")) {
        m_agents.swapBrain(*this, m_tick, actor, std::get<Id>(graph));
    }
    if (valueIn(was, weaponsComponent(), "weapons") !=
        valueIn(now, weaponsComponent(), "weapons")) {
        m_agents.arsenal().remove(actor);
        m_agents.arsenal().fit(actor, now);
    }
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
