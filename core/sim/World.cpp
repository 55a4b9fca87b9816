#include "sim/World.h"

#include "sim/plugins/Binding.h"

namespace sandtable {

World::World(std::shared_ptr<const Bundle> bundle, std::size_t level, std::uint64_t seed,
             const Plugins& plugins, std::shared_ptr<const Lineage> lineage)
    : World({std::move(bundle), level, seed, binderFor(plugins), std::move(lineage)}, plugins) {}

World::World(StageSetup setup, Plugins plugins)
    : Stage(std::move(setup)), m_plugins(std::move(plugins)),
      m_resetInterval(m_bundle->settings.get<std::int32_t>("reset_interval")),
      m_barriers(m_level.terrain, m_bundle->meshes),
      m_walkers(m_level, m_transforms, m_passages, 1.0 / m_tickRate,
                m_bundle->settings.get<std::int32_t>("path_budget")),
      m_bodies(*m_bundle, m_level, m_transforms, 1.0 / m_tickRate),
      m_triggers({*m_bundle, m_level, m_roster, m_transforms, m_bodies, brains().texts(), m_queue}),
      m_shots(*this, m_flashes, weaponsOf(m_bundle->ai, m_tickRate)), m_pickups(*this),
      m_respawns(*this), m_controls(*this, m_bundle->controls),
      m_scripts(*this, m_bundle->ai, m_plugins) {
    if (lineage()) {
        return;
    }
    enlistPlaced();
    for (const auto& [child, parent] : childrenInOrder(m_level.actors)) {
        m_roster[child].parent = parent;
    }
    equip(m_roster.actors(), true);
    m_walkers.start();
    fitDoorBodies();
    m_bodies.reset();
    m_transforms.index();
    m_barriers.update(m_transforms, m_passages);
    raise(builtIn(BuiltInEvent::LevelLoaded));
}

void World::step(const Jobs& jobs) {
    m_times.start();
    beginTick();
    m_controls.takeInputs();
    applyChanges();
    m_times.charge(TimedSystem::Gameplay);
    sense(jobs);
    m_times.charge(TimedSystem::Senses);
    m_agents.think(*this, m_tick, jobs);
    applyChanges();
    m_times.charge(TimedSystem::Brains);
    runScripts(ST_UPDATE);

    m_transforms.index();
    workDoors();
    m_walkers.updateMeshes(jobs);
    m_times.charge(TimedSystem::Navmesh);
    m_agents.act(*this, m_tick, jobs);
    m_controls.drive();
    m_times.charge(TimedSystem::Steering);
    m_walkers.move(jobs, brains().texts(), m_queue);
    m_times.charge(TimedSystem::Crowd);
    m_bodies.move();
    stepPhysics();
    m_times.charge(TimedSystem::Physics);
    runScripts(ST_LATE_UPDATE);

    m_transforms.endTick(m_tickRate);
    m_transforms.index();
    m_shots.step(1.0 / m_tickRate);
    applyChanges();
    m_transforms.index();
    m_pickups.update();
    applyChanges();
    m_transforms.index();
    m_triggers.update(jobs);
    m_animators.step(*this);
    endTick();
    if (isAtCheckpoint()) {
        settle();
    }
    m_times.charge(TimedSystem::Gameplay);
}

void World::sense(const Jobs& jobs) {
    m_transforms.index();
    m_barriers.update(m_transforms, m_passages);
    m_agents.sense(*this, m_tick, jobs);
    m_flashes.fade(1.0 / m_tickRate);
    for (const Noise& noise : m_agents.senses().sounded()) {
        m_flashes.add(
            {noise.stimulus.kind == BuiltInEvent::Told ? Flash::Kind::Call : Flash::Kind::Noise,
             noise.position,
             {},
             noise.range});
    }
}

void World::workDoors() {
    std::vector<ActorIndex> nearby;
    for (std::size_t door = 0; door < m_passages.doors().size(); ++door) {
        const Passages::Passage& passage = m_passages.doors()[door];
        if (!passage.staysOpen) {
            continue;
        }
        constexpr double farEnough = 4.0;
        actorsNear(passage.block.place.position,
                   (glm::length(onGround(passage.block.size)) / 2) + farEnough, nearby);
        std::ranges::sort(nearby);
        for (const ActorIndex actor : nearby) {
            if (m_walkers.isComingThrough(actor, passage.block)) {
                m_passages.approach(door, teamOf(actor), m_tick);
            }
        }
    }
    if (m_passages.commit(m_tick)) {
        fitDoorBodies();
        m_bodies.raiseContacts(m_queue);
    }
}

void World::fitDoorBodies() {
    for (std::size_t door = 0; door < m_passages.doors().size(); ++door) {
        const Passages::Passage& passage = m_passages.doors()[door];
        m_bodies.fitDoor(door, passage.isShutDoor() ? std::optional(passage.block) : std::nullopt);
    }
}

void World::runScripts(std::int32_t moment) {
    m_scripts.settle();
    m_scripts.run(moment);
    applyChanges();
    m_times.charge(TimedSystem::Scripts);
}

void World::stepPhysics() {
    // Before too, so that a child's body does not lag behind a parent that has just walked.
    m_transforms.carryChildren();
    m_bodies.step();
    m_transforms.carryChildren();
    const std::size_t first = m_queue.size();
    m_bodies.raiseContacts(m_queue);
    for (std::size_t index = first, end = m_queue.size(); index < end; ++index) {
        const WorldEvent contact = m_queue[index];
        for (const auto& [hurt, by] :
             {std::pair{contact.actor, contact.other}, {contact.other, contact.actor}}) {
            if (hurt && contact.is(BuiltInEvent::ContactBegan)) {
                feelImpact(*hurt, by, contact.payload.x);
            }
        }
    }
    applyChanges();
}

void World::feelImpact(ActorIndex actor, std::optional<ActorIndex> other, double speed) {
    constexpr double softestHeard = 2.0;
    const Fields* body = speed >= softestHeard && isAlive(actor)
                             ? m_roster[actor].makeUp->component(bodyComponent())
                             : nullptr;
    if (body != nullptr && body->get<double>("impact_noise") > 0) {
        const Vec3 position = pose(actor).position;
        const Vec3 floor =
            atHeight(onGround(position), m_level.terrain.floorBelow(position).value_or(position.y));
        m_agents.senses().makeNoise({.position = floor,
                                     .range = body->get<double>("impact_noise"),
                                     .stimulus = {BuiltInEvent::Heard, actor, floor}});
    }
    damage({actor, m_vitals.impactDamage(actor, speed)}, other);
}

void World::runSchedule(std::int64_t tick) {
    m_respawns.runFor(tick, [this](const Origin& origin, const Pose& pose) {
        return spawnAs({origin, m_roster.makeUpFrom(origin)},
                       {.position = pose.position, .forward = pose.forward});
    });
    const ActorIndex first = brains().nextActor();
    Stage::runSchedule(tick);
    // Scattering knows nothing of walls.
    for (ActorIndex actor = first; actor < brains().nextActor(); ++actor) {
        const Record& spawner = m_level.spawners[m_roster[actor].origin.index];
        if (const auto floor = spawner.fields.get<double>("scatter") > 0
                                   ? m_walkers.floorForStray(actor)
                                   : std::nullopt) {
            teleport(actor, {*floor, pose(actor).forward});
        }
    }
}

void World::deliverEvents(std::int64_t heardOn) {
    m_scripts.settle();
    Stage::deliverEvents(heardOn);
}

void World::hear(const WorldEvent& event, std::int64_t heardOn) {
    m_scripts.hear(event);
    m_sounds.hear(event, brains(), heardOn);
}

} // namespace sandtable
