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
    ARCHIVE_FIELDS(archive, m_animators);
}

void World::settle() {
    m_walkers.reset();
    m_bodies.reset();
}

void World::clearSystems() {
    m_scripts.clear();
    m_controls.clear();
    m_respawns.clear();
    m_pickups.clear();
    m_barriers.clear();
    m_flashes = {};
    m_sounds.clear();
    m_animators.clear();
    m_vitals.clear();
    m_triggers.clear();
    m_bodies.clear();
    m_walkers.clear();
    m_transforms.clear();
}

void World::resume() {
    m_walkers.restored();
    m_pickups.restored();
    m_bodies.reset();
    m_transforms.index();
    m_barriers.update(m_transforms, m_passages);
}

} // namespace sandtable
