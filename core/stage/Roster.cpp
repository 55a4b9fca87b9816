#include "stage/Roster.h"

#include "base/JsonText.h"
#include "base/Limits.h"
#include "bundle/MakeUp.h"

#include <charconv>
#include <fmt/format.h>

namespace sandtable {

Roster::Roster(std::shared_ptr<const Bundle> bundle, const LevelDefinition& level,
               const Lineage* lineage)
    : m_bundle(std::move(bundle)), m_level(level),
      m_placed(lineage != nullptr ? lineage->placed : indicesById(level.actors)),
      m_firstSpawned(lineage != nullptr ? lineage->firstSpawned : level.actors.size()),
      m_spawnerCounts(level.spawners.size()) {
    for (const ActorDefinition& actor : level.actors) {
        m_placements.add(m_placed.at(actor.id), &actor);
    }
    for (const Record& spawner : level.spawners) {
        const ActorDefinition* archetype =
            findById(m_bundle->archetypes, spawner.fields.get<Id>("archetype"));
        auto made = archetype != nullptr ? std::make_shared<ActorDefinition>(*archetype) : nullptr;
        if (made) {
            giveRoute(*made, spawner.fields.get<Id>("route"));
        }
        m_spawnerMakeUps.emplace_back(std::move(made));
    }
}

MakeUp Roster::makeUpFrom(const Origin& origin) const {
    if (origin.kind == Origin::Kind::Bare) {
        static const MakeUp bare =
            std::make_shared<ActorDefinition>(ActorDefinition{.name = "Actor"});
        return bare;
    }
    if (origin.kind == Origin::Kind::Spawner) {
        return origin.index < m_spawnerMakeUps.size() ? m_spawnerMakeUps[origin.index] : nullptr;
    }
    const std::vector<ActorDefinition>& all =
        origin.kind == Origin::Kind::Placed ? m_level.actors : m_bundle->archetypes;
    return origin.index < all.size() ? MakeUp(m_bundle, &all[origin.index]) : nullptr;
}

void Roster::add(ActorIndex actor, Member member) {
    if (member.origin.kind == Origin::Kind::Spawner) {
        ++m_spawnerCounts[member.origin.index];
    }
    m_members.add(actor, std::move(member));
}

void Roster::remove(ActorIndex actor) {
    const Member& member = m_members[actor];
    if (member.origin.kind == Origin::Kind::Spawner) {
        --m_spawnerCounts[member.origin.index];
    }
    m_departed[0].emplace(actor, member.makeUp);
    m_members.remove(actor);
}

void Roster::forgetDeparted() {
    m_departed[1] = std::exchange(m_departed[0], {});
}

Id Roster::idOf(ActorIndex actor) const {
    return m_placements.has(actor)
               ? m_placements[actor]->id
               : Id(fmt::format("#{}", std::int64_t{actor} - m_firstSpawned + 1));
}

std::optional<ActorIndex> Roster::actorWith(const Id& id) const {
    if (const auto found = m_placed.find(id); found != m_placed.end()) {
        return found->second;
    }
    const std::string& text = id.text();
    ActorIndex number = 0;
    if (text.starts_with('#')) {
        std::from_chars(&text[1], text.data() + text.size(), number);
    }
    return number > 0 && number <= limits::actorsEver ? std::optional(m_firstSpawned + number - 1)
                                                      : std::nullopt;
}

std::string Roster::nameOf(ActorIndex actor) const {
    if (m_placements.has(actor)) {
        return m_placements[actor]->name;
    }
    const ActorDefinition* makeUp = has(actor) ? m_members[actor].makeUp.get() : nullptr;
    for (const std::map<ActorIndex, MakeUp>& departed : m_departed) {
        makeUp = departed.contains(actor) ? departed.at(actor).get() : makeUp;
    }
    return (makeUp != nullptr ? makeUp->name + ' ' : "") + idOf(actor).text();
}

std::vector<Roster::Saved> Roster::save() const {
    std::vector<Saved> saved;
    saved.reserve(size());
    for (const ActorIndex actor : actors()) {
        const auto& [origin, makeUp, parent] = m_members[actor];
        saved.push_back({actor, origin, parent,
                         makeUp == makeUpFrom(origin)
                             ? std::string()
                             : toOneLine(writeComponentsOf(*makeUp, m_bundle->ai))});
    }
    return saved;
}

bool Roster::restore(const std::vector<Saved>& saved) {
    m_members.clear();
    m_departed = {};
    std::ranges::fill(m_spawnerCounts, 0);
    std::optional<ActorIndex> previous;
    for (const auto& [actor, origin, parent, components] : saved) {
        MakeUp makeUp = makeUpFrom(origin);
        if (makeUp && !components.empty()) {
            makeUp = readJson(components, {}, [&](const Json& json) {
                         auto changed = std::make_shared<ActorDefinition>(*makeUp);
                         readComponentsInto(*changed, json, m_bundle->ai, nullptr);
                         return changed;
                     }).value_or(nullptr);
        }
        if (!makeUp || std::exchange(previous, actor) >= actor || actor > limits::actorsEver) {
            return false;
        }
        add(actor, {origin, std::move(makeUp), parent});
    }
    return std::ranges::all_of(
        saved, [this](const Saved& member) { return !member.parent || has(*member.parent); });
}

} // namespace sandtable
