#include "sim/systems/Walkers.h"

#include "motion/Components.h"
#include "nav/mesh/Scatter.h"

namespace sandtable {
namespace {

std::vector<bool> doorsOpenAtStart(const LevelDefinition& level) {
    std::vector<bool> isOpen(level.doors.size());
    for (std::size_t door = 0; door < isOpen.size(); ++door) {
        isOpen[door] = level.doors[door].fields.get<bool>("open");
    }
    return isOpen;
}

} // namespace

Walkers::Walkers(const LevelDefinition& level, Transforms& transforms, double stepSeconds)
    : m_level(level), m_transforms(transforms), m_stepSeconds(stepSeconds),
      m_navigation(level.navMeshes, doorsOpenAtStart(level), GridRules::from(level.settings),
                   level.waypointGraphs) {
    for (const Record& door : level.doors) {
        m_doorsByName.emplace(door.name, m_doorsByName.size());
    }
}

void Walkers::fitWalker(ActorIndex actor, const ActorDefinition& makeUp) {
    const Fields* navigation = makeUp.component(navigationComponent());
    if (PathFinder* paths = navigation != nullptr
                                ? m_navigation.pathsFor(navigation->get<Id>("agent_type"))
                                : nullptr) {
        m_walkers.add(actor, {paths, Walker(*navigation)});
    } else {
        m_walkers.remove(actor);
    }
}

void Walkers::fitObstacle(ActorIndex actor, const ActorDefinition& makeUp, bool isAtRest) {
    const Fields* obstacle = makeUp.component(obstacleComponent());
    if (obstacle != nullptr && !m_walkers.has(actor)) {
        const Obstacle& added = m_obstacles.add(
            actor, Obstacle(obstacle->get<Vec3>("size"), m_transforms[actor].frame(), isAtRest));
        m_navigation.placeObstacle(actor, added.block());
    } else if (m_obstacles.remove(actor)) {
        m_navigation.placeObstacle(actor, std::nullopt);
    }
}

void Walkers::remove(ActorIndex actor) {
    m_walkers.remove(actor);
    fitObstacle(actor, {}, false);
}

void Walkers::clear() {
    m_walkers.clear();
    m_obstacles.clear();
}

void Walkers::start() {
    m_navigation.settleObstacles();
    m_navigation.rebuild(Jobs());
}

void Walkers::updateMeshes(const Jobs& jobs) {
    m_obstacles.forEach([this](ActorIndex actor, Obstacle& obstacle) {
        obstacle.follow(m_transforms[actor].frame(), m_stepSeconds);
        m_navigation.placeObstacle(actor, obstacle.block());
    });
    const std::vector<Block> changed = m_navigation.update(jobs);
    if (changed.empty()) {
        return;
    }
    m_walkers.forEach([&](ActorIndex actor, Walking& walking) {
        const Vec3& position = m_transforms[actor].pose.position;
        const BakeSettings& settings = walking.paths->mesh()->settings();
        const double margin = std::max(settings.reach(), m_level.terrain.cellSize());
        if (std::ranges::any_of(changed, [&](const Block& block) {
                return walking.walker.isAffectedBy(
                    block.grown(margin, settings.height, 0.0).bounds(), position);
            })) {
            walking.walker.replan(position, *walking.paths);
        }
    });
}

void Walkers::move(const Jobs& jobs) {
    m_walkers.tidy();
    parallelFor(jobs, m_walkers.size(), [&](const Batch& batch) {
        for (std::size_t place = batch.begin; place < batch.end; ++place) {
            Walker& walker = m_walkers.values()[place].walker;
            Whereabouts& where = m_transforms[m_walkers.actors()[place]];
            walker.step(where.pose, m_stepSeconds);
            if (walker.hasJustTeleported()) {
                where.lastPosition = where.pose.position;
                where.hasJumped = true;
            }
        }
    });
}

const Walker* Walkers::find(ActorIndex actor) const {
    const Walking* walking = m_walkers.find(actor);
    return walking != nullptr ? &walking->walker : nullptr;
}

void Walkers::request(ActorIndex actor, const MoveRequest& request) {
    if (Walking* walking = m_walkers.find(actor)) {
        walking->walker.request(request, m_transforms[actor].pose.position, *walking->paths);
    }
}

void Walkers::stop(ActorIndex actor) {
    if (Walking* walking = m_walkers.find(actor)) {
        walking->walker.stop();
    }
}

void Walkers::displaced(ActorIndex actor) {
    if (Walking* walking = m_walkers.find(actor)) {
        walking->walker.displaced(m_transforms[actor].pose.position, *walking->paths);
    }
}

std::optional<Vec3> Walkers::randomReachablePoint(ActorIndex actor, double radius,
                                                  std::uint32_t seed) const {
    const Walking* walking = m_walkers.find(actor);
    if (walking == nullptr) {
        return std::nullopt;
    }
    const NavMesh& mesh = *walking->paths->mesh();
    const std::optional<MeshPoint> place = mesh.locate(m_transforms[actor].pose.position);
    return place ? std::optional(randomPointNear(mesh, *place, radius, seed)) : std::nullopt;
}

void Walkers::setDoorOpen(std::string_view name, bool isOpen) {
    for (auto [door, end] = m_doorsByName.equal_range(name); door != end; ++door) {
        m_navigation.setDoorOpen(door->second, isOpen);
    }
}

void Walkers::openDoor(const Id& door) {
    if (const std::optional<std::size_t> index = indexOfId(m_level.doors, door)) {
        m_navigation.setDoorOpen(*index, true);
    }
}

} // namespace sandtable
