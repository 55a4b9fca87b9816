#include "sim/World.h"

#include "nav/mesh/Scatter.h"
#include "terrain/Solids.h"

namespace sandtable {
namespace {

std::vector<bool> doorsOpenAtStart(const LevelDefinition& level) {
    std::vector<bool> isOpen(level.doors.size());
    for (std::size_t door = 0; door < isOpen.size(); ++door) {
        isOpen[door] = level.doors[door].fields.get<bool>("open");
    }
    return isOpen;
}

PhysicsWorld physicsOf(const LevelDefinition& level) {
    const Solids solids = solidsOf(level.terrain);
    return {solids.boxes, solids.triangles, level.settings.get<double>("gravity")};
}

} // namespace

World::World(std::shared_ptr<const Bundle> bundle, std::size_t level, std::uint64_t seed)
    : m_bundle(std::move(bundle)), m_level(m_bundle->levels.at(level)),
      m_tickRate(m_bundle->settings.get<std::int32_t>("tick_rate")),
      m_resetInterval(m_bundle->settings.get<std::int32_t>("reset_interval")),
      m_navigation(doorsOpenAtStart(m_level), GridRules::from(m_level.settings),
                   m_level.waypointGraphs),
      m_agents(m_bundle->ai, m_level.routes, m_tickRate, seed), m_physics(physicsOf(m_level)) {
    for (const Record& door : m_level.doors) {
        m_doorsByName.emplace(door.name, m_doorsByName.size());
    }
    for (const ActorDefinition& actor : m_level.actors) {
        addActor(actor);
    }
    m_agents.setStartingKeys(m_level.actors);
    findCarriedActors();
    m_sheetsByLayer.resize(m_bundle->ai.dataLayers.size());
    for (const DataSheet& sheet : m_level.data) {
        if (const auto layer = indexOfId(m_bundle->ai.dataLayers, sheet.layer)) {
            m_sheetsByLayer[*layer].push_back(&sheet);
        }
    }
    m_navigation.rebuild(Jobs());
    m_physics.reset();
    indexPositions();
}

void World::addActor(const ActorDefinition& definition) {
    const ActorIndex actor = m_agents.add(definition);
    m_poses.push_back({definition.position, directionOf(definition.facing)});
    m_walkerOf.emplace_back();
    const Fields* navigation = definition.component(navigationComponent());
    std::optional<BodyIndex> body;
    if (const Fields* fields = definition.component(bodyComponent())) {
        const auto owner =
            navigation != nullptr ? PhysicsWorld::Owner::Walker : PhysicsWorld::Owner::Physics;
        body = m_physics.add(*fields, owner, definition.position, definition.facing);
    }
    if (navigation != nullptr) {
        m_walkerOf.back() = static_cast<std::uint32_t>(m_walkers.size());
        const Id& type = navigation->get<Id>("agent_type");
        m_walkers.push_back({actor, &m_navigation.pathsFor(type, m_level.navMeshes.at(type)),
                             Walker(*navigation), body});
    } else if (body) {
        m_looseActors.push_back({actor, *body});
    }
    if (const std::optional<Block> block = obstacleOf(definition)) {
        m_navigation.addObstacle(*block);
        m_obstacles.push_back({actor, Obstacle(block->size, m_poses.back())});
    }
}

void World::findCarriedActors() {
    for (const auto& [actor, parent] : childrenInOrder(m_level.actors)) {
        if (!navigates(actor) && m_level.actors[actor].component(bodyComponent()) == nullptr) {
            const Pose& own = m_poses[actor];
            const Pose& carrier = m_poses[parent];
            m_carried.push_back({actor,
                                 parent,
                                 {Placement{carrier.position, carrier.forward}.toOwn(own.position),
                                  Placement{{}, carrier.forward}.toOwn(own.forward)}});
        }
    }
}

void World::carryChildren() {
    for (const auto& [actor, parent, offset] : m_carried) {
        const Pose& carrier = m_poses[parent];
        m_poses[actor] = {Placement{carrier.position, carrier.forward}.toLevel(offset.position),
                          Placement{{}, carrier.forward}.toLevel(offset.forward)};
    }
}

void World::step(const Jobs& jobs) {
    m_agents.sense(*this, jobs);
    m_agents.think(*this, m_tick, jobs);
    updateNavigation(jobs);
    moveWalkers(jobs);
    stepPhysics();
    carryChildren();
    indexPositions();
    ++m_tick;
    if (isAtCheckpoint()) {
        m_physics.reset();
    }
}

void World::updateNavigation(const Jobs& jobs) {
    for (std::size_t index = 0; index < m_obstacles.size(); ++index) {
        auto& [actor, obstacle] = m_obstacles[index];
        obstacle.follow(m_poses[actor], 1.0 / m_tickRate);
        m_navigation.placeObstacle(index, obstacle.block());
    }
    const std::vector<Block> changed = m_navigation.update(jobs);
    for (std::size_t index = 0; index < m_walkers.size() && !changed.empty(); ++index) {
        WalkingActor& walking = m_walkers[index];
        const Vec3& position = m_poses[walking.actor].position;
        const BakeSettings& settings = walking.paths->mesh()->settings();
        const double margin = std::max(settings.reach(), m_level.terrain.cellSize());
        if (std::ranges::any_of(changed, [&](const Block& block) {
                return walking.walker.isAffectedBy(
                    block.grown(margin, settings.height, 0.0).bounds(), position);
            })) {
            walking.walker.replan(position, *walking.paths);
        }
    }
}

void World::moveWalkers(const Jobs& jobs) {
    parallelFor(jobs, m_walkers.size(), [&](const Batch& batch) {
        for (std::size_t index = batch.begin; index < batch.end; ++index) {
            WalkingActor& walking = m_walkers[index];
            walking.previousPosition = m_poses[walking.actor].position;
            walking.walker.step(m_poses[walking.actor], 1.0 / m_tickRate);
            if (walking.walker.hasJustTeleported()) {
                // Its body would otherwise sweep across the level, and hurl away what it met.
                walking.previousPosition = m_poses[walking.actor].position;
            }
        }
    });
}

void World::stepPhysics() {
    const double seconds = 1.0 / m_tickRate;
    for (const WalkingActor& walking : m_walkers) {
        if (walking.body) {
            m_physics.carry(*walking.body, walking.previousPosition,
                            m_poses[walking.actor].position, seconds);
        }
    }
    m_physics.step(seconds);
    for (const auto [actor, body] : m_looseActors) {
        m_poses[actor] = {m_physics.feet(body),
                          directionOf(facingOf(m_physics.state(body).forward()))};
    }
}

void World::indexPositions() {
    m_positions.clear();
    for (ActorIndex actor = 0; actor < m_poses.size(); ++actor) {
        m_positions.add(actor, m_poses[actor].position);
    }
    m_positions.sort();
}

void World::archive(StateArchive& archive) {
    archive(m_tick, m_agents, m_walkers, m_obstacles, m_navigation, m_physics);
    for (Pose& pose : m_poses) {
        archive(pose.position, pose.forward);
    }
}

// The casts below are safe: a hasher and a writer only read what they are shown.
std::uint64_t World::stateHash() const {
    StateHasher hasher;
    const_cast<World*>(this)->archive(hasher);
    return hasher.value();
}

std::string World::saveState() const {
    StateWriter writer;
    const_cast<World*>(this)->archive(writer);
    return writer.data();
}

bool World::restoreState(std::string_view state) {
    StateReader reader(state);
    archive(reader);
    if (!reader.fitted() || !isAtCheckpoint()) {
        return false;
    }
    m_navigation.rebuild(Jobs());
    m_physics.reset();
    indexPositions();
    return true;
}

std::span<const Vec3> World::pathAhead(ActorIndex actor) const {
    const auto index = m_walkerOf[actor];
    return index ? m_walkers[*index].walker.cornersAhead() : std::span<const Vec3>();
}

void World::actorsNear(const Vec3& centre, double radius, std::vector<ActorIndex>& found) const {
    m_positions.query(centre, radius, found);
}

bool World::hasLineOfSight(const Vec3& from, const Vec3& to) const {
    return m_level.terrain.clearFraction(from, to) >= 1.0;
}

MoveStatus World::moveStatus(ActorIndex actor) const {
    const auto index = m_walkerOf[actor];
    return index ? m_walkers[*index].walker.status() : MoveStatus::OffMesh;
}

std::optional<Vec3> World::randomReachablePoint(ActorIndex actor, double radius,
                                                std::uint32_t seed) const {
    const auto index = m_walkerOf[actor];
    if (!index) {
        return std::nullopt;
    }
    const NavMesh& mesh = *m_walkers[*index].paths->mesh();
    const std::optional<MeshPoint> place = mesh.locate(m_poses[actor].position);
    return place ? std::optional(randomPointNear(mesh, *place, radius, seed)) : std::nullopt;
}

std::optional<double> World::paintedValue(std::size_t layer, const Vec3& place) const {
    const Terrain& terrain = m_level.terrain;
    const Id& storey = terrain.storeyUnder(place).id();
    for (const DataSheet* sheet : m_sheetsByLayer[layer]) {
        if (sheet->storey == storey) {
            return sheet->valueAt(terrain.cellAt(onGround(place)));
        }
    }
    return std::nullopt;
}

void World::setDoorOpen(std::string_view name, bool isOpen) {
    for (auto [door, end] = m_doorsByName.equal_range(name); door != end; ++door) {
        m_navigation.setDoorOpen(door->second, isOpen);
    }
}

void World::requestMove(ActorIndex actor, const MoveRequest& request) {
    if (const auto index = m_walkerOf[actor]) {
        WalkingActor& walking = m_walkers[*index];
        walking.walker.request(request, m_poses[actor].position, *walking.paths);
    }
}

void World::stopMoving(ActorIndex actor) {
    if (const auto index = m_walkerOf[actor]) {
        m_walkers[*index].walker.stop();
    }
}

} // namespace sandtable
