#include "sim/World.h"

namespace sandtable {

void World::archiveSystems(StateArchive& archive) {
    ARCHIVE_FIELDS(archive, m_tick, m_transforms, m_agents, m_passages);
    if (archive.isRestoring()) {
        fitDoorBodies();
    }
    ARCHIVE_FIELDS(archive, m_walkers, m_bodies, m_triggers, m_schedule, m_vitals, m_sounds, m_data,
                   m_shots, m_pickups, m_respawns, m_controls, m_scripts);
    archive.list("queue", m_queue);
}

// The cast is safe: the archives that come here only read what they are shown.
void World::archiveAll(StateArchive& archive) const {
    std::vector<Roster::Saved> actors = m_roster.save();
    archive.list("roster", actors);
    const_cast<World*>(this)->archiveSystems(archive);
}

std::uint64_t World::stateHash() const {
    StateHasher hasher;
    archiveAll(hasher);
    return hasher.value();
}

std::string World::saveState() const {
    StateWriter writer;
    archiveAll(writer);
    return writer.data();
}

std::optional<std::string> World::differenceFrom(std::string_view state) const {
    StateComparer comparer(state, [this](ActorIndex actor) { return m_roster.nameOf(actor); });
    archiveAll(comparer);
    return comparer.firstDifference();
}

bool World::restoreState(std::string_view state) {
    StateReader reader(state);
    std::vector<Roster::Saved> actors;
    reader.list("roster", actors);
    m_scripts.clear();
    m_controls.clear();
    m_respawns.clear();
    m_pickups.clear();
    m_barriers.clear();
    m_flashes = {};
    m_data.clear();
    m_sounds.clear();
    m_vitals.clear();
    m_triggers.clear();
    m_bodies.clear();
    m_walkers.clear();
    m_agents.clear();
    m_transforms.clear();
    if (!m_roster.restore(actors)) {
        return false;
    }
    equipRoster();
    archiveSystems(reader);
    const auto isDeclared = [this](const WorldEvent& event) {
        return event.type < m_bundle->ai.events.size();
    };
    if (!reader.fitted() || !isAtCheckpoint() || !std::ranges::all_of(m_queue, isDeclared)) {
        return false;
    }
    resume();
    return true;
}

void World::equipRoster() {
    for (const ActorIndex actor : m_roster.actors()) {
        const ActorDefinition& makeUp = *m_roster[actor].makeUp;
        brains().skipTo(actor);
        m_agents.add(makeUp, m_roster.idOf(actor));
        m_transforms.add(actor, Whereabouts::of(makeUp));
    }
    equip(m_roster.actors(), false);
}

void World::resume() {
    m_walkers.restored();
    m_pickups.restored();
    m_bodies.reset();
    m_heard.clear();
    m_transforms.index();
    m_barriers.update(m_transforms, m_passages);
}

} // namespace sandtable
