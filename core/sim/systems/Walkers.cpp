#include "sim/systems/Walkers.h"

#include "motion/Components.h"
#include "nav/mesh/MeshRay.h"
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

Walkers::Walkers(const LevelDefinition& level, Transforms& transforms, double stepSeconds,
                 std::size_t pathBudget)
    : m_level(level), m_transforms(transforms), m_stepSeconds(stepSeconds),
      m_navigation(level.navMeshes, doorsOpenAtStart(level), GridRules::from(level.settings),
                   level.waypointGraphs),
      m_crowd(stepSeconds, pathBudget) {
    for (const Record& door : level.doors) {
        m_doorsByName.emplace(door.name, m_doorsByName.size());
    }
}

void Walkers::fitWalker(ActorIndex actor, const ActorDefinition& makeUp) {
    const Fields* navigation = makeUp.component(navigationComponent());
    if (PathFinder* paths = navigation != nullptr
                                ? m_navigation.pathsFor(navigation->get<Id>("agent_type"))
                                : nullptr) {
        m_crowd.add(actor, Walker(gaitFor(*navigation, *paths), m_transforms[actor].pose));
    } else {
        m_crowd.remove(actor);
    }
}

std::shared_ptr<const Gait> Walkers::gaitFor(const Fields& navigation, PathFinder& paths) {
    constexpr std::size_t mostKept = 16;
    const Gait gait(navigation, paths);
    const auto found =
        std::ranges::find_if(m_gaits, [&](const auto& kept) { return *kept == gait; });
    if (found != m_gaits.end()) {
        return *found;
    }
    if (m_gaits.size() == mostKept) {
        m_gaits.erase(m_gaits.begin());
    }
    return m_gaits.emplace_back(std::make_shared<Gait>(gait));
}

void Walkers::fitObstacle(ActorIndex actor, const ActorDefinition& makeUp, bool isAtRest) {
    const Fields* obstacle = makeUp.component(obstacleComponent());
    if (obstacle != nullptr && find(actor) == nullptr) {
        const Obstacle& added = m_obstacles.add(
            actor, Obstacle(obstacle->get<Vec3>("size"), m_transforms[actor].frame(), isAtRest));
        m_navigation.placeObstacle(actor, added.block());
    } else if (m_obstacles.remove(actor)) {
        m_navigation.placeObstacle(actor, std::nullopt);
    }
}

void Walkers::remove(ActorIndex actor) {
    m_crowd.remove(actor);
    fitObstacle(actor, {}, false);
}

void Walkers::clear() {
    m_crowd.clear();
    m_obstacles.clear();
}

void Walkers::start() {
    m_navigation.settleObstacles();
    changeMeshes([this] { m_navigation.rebuild(Jobs()); });
}

void Walkers::restored() {
    m_navigation.rebuild(Jobs());
    reset();
}

void Walkers::reset() {
    m_crowd.tellAll([](ActorIndex /*actor*/, Walker& walker) { walker.reset(); });
}

void Walkers::changeMeshes(const std::function<void()>& change) {
    std::map<const PathFinder*, NavMeshPointer> before;
    for (const auto& [agentType, mesh] : m_navigation.meshes()) {
        before.emplace(m_navigation.pathsFor(agentType), mesh);
    }
    change();
    std::erase_if(before, [](const auto& entry) {
        return entry.first->mesh() == entry.second ||
               entry.first->mesh()->tiles() == entry.second->tiles();
    });
    if (before.empty()) {
        return;
    }
    m_crowd.tellAll([&](ActorIndex /*actor*/, Walker& walker) {
        if (const auto mesh = before.find(walker.gait().paths); mesh != before.end()) {
            walker.changeMesh(*mesh->second);
        }
    });
}

void Walkers::updateMeshes(const Jobs& jobs) {
    m_obstacles.forEach([this](ActorIndex actor, Obstacle& obstacle) {
        obstacle.follow(m_transforms[actor].frame(), m_stepSeconds);
        m_navigation.placeObstacle(actor, obstacle.block());
    });
    std::vector<Block> changed;
    changeMeshes([&] { changed = m_navigation.update(jobs); });
    for (const Block& block : changed) {
        std::map<const PathFinder*, Box> places;
        m_crowd.tellAll([&](ActorIndex /*actor*/, Walker& walker) {
            const auto [place, isNew] = places.try_emplace(walker.gait().paths);
            if (isNew) {
                const BakeSettings& settings = walker.gait().mesh().settings();
                const double margin = std::max(settings.reach(), m_level.terrain.cellSize());
                place->second = block.grown(margin, settings.height, 0.0).bounds();
            }
            walker.noteChange(place->second);
        });
    }
}

void Walkers::move(const Jobs& jobs) {
    m_crowd.step(jobs, [this](ActorIndex actor, const Walker& walker) {
        Whereabouts& where = m_transforms[actor];
        where.pose = walker.pose();
        if (walker.hasJustTeleported()) {
            where.lastPosition = where.pose.position;
            where.hasJumped = true;
        }
    });
}

void Walkers::request(ActorIndex actor, const MoveRequest& request) {
    m_crowd.tell(actor, [&](Walker& walker) { walker.request(request); });
}

void Walkers::stop(ActorIndex actor) {
    m_crowd.tell(actor, [](Walker& walker) { walker.stop(); });
}

void Walkers::steer(ActorIndex actor, const Vec3& velocity, const Vec3& forward) {
    m_crowd.tell(actor, [&](Walker& walker) { walker.steer(velocity, forward); });
}

void Walkers::displaced(ActorIndex actor) {
    m_crowd.tell(actor, [&](Walker& walker) { walker.put(m_transforms[actor].pose); });
}

std::optional<steering::WallHit> Walkers::feelWall(ActorIndex actor, const Vec3& to) const {
    const Walker* walker = find(actor);
    const std::optional<MeshPoint> from = walker != nullptr ? walker->place() : std::nullopt;
    if (!from) {
        return std::nullopt;
    }
    const MeshRay ray = castRay(walker->gait().mesh(), *from, onGround(to));
    if (ray.isClear) {
        return std::nullopt;
    }
    return steering::WallHit{glm::length(onGround(ray.end.point - from->point)) /
                                 glm::length(onGround(to - from->point)),
                             {ray.normal.x, ray.normal.y}};
}

std::optional<Vec3> Walkers::randomReachablePoint(ActorIndex actor, double radius,
                                                  std::uint32_t seed) const {
    const Walker* walker = find(actor);
    if (walker == nullptr) {
        return std::nullopt;
    }
    const NavMesh& mesh = walker->gait().mesh();
    const std::optional<MeshPoint> place = mesh.locate(m_transforms[actor].pose.position);
    return place ? std::optional(randomPointNear(mesh, *place, radius, seed)) : std::nullopt;
}

std::optional<Vec3> Walkers::floorForStray(ActorIndex actor) const {
    const Walker* walker = find(actor);
    if (walker == nullptr || walker->gait().flies || walker->place()) {
        return std::nullopt;
    }
    const std::optional<MeshPoint> nearest =
        walker->gait().mesh().nearestPoint(walker->pose().position);
    return nearest ? std::optional(nearest->point) : std::nullopt;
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
