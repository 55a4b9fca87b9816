#include "motion/LiveNavigation.h"

#include "nav/bake/Bake.h"
#include "nav/bake/TileRange.h"

namespace sandtable {

LiveNavigation::LiveNavigation(const std::map<Id, NavMeshPointer>& baked,
                               const std::vector<bool>& openDoors, const GridRules& rules,
                               std::span<const WaypointGraph> graphs)
    : m_rules(rules), m_graphs(graphs), m_wantedDoors(openDoors.begin(), openDoors.end()),
      m_doors(m_wantedDoors) {
    for (const auto& [agentType, mesh] : baked) {
        m_types.emplace(agentType, TypeMesh{PathFinder(mesh, m_rules, m_graphs)});
    }
}

PathFinder* LiveNavigation::pathsFor(const Id& agentType) {
    const auto found = m_types.find(agentType);
    if (found == m_types.end()) {
        return nullptr;
    }
    if (!std::exchange(found->second.isInUse, true) && m_isBuilt) {
        found->second.landmarks = 0;
        rebuild(found->second, Jobs());
    }
    return &found->second.paths;
}

void LiveNavigation::placeObstacle(ActorIndex actor, const std::optional<Block>& block) {
    auto place = std::ranges::lower_bound(m_obstacles, actor, {}, &ObstacleCuts::actor);
    if (place == m_obstacles.end() || place->actor != actor) {
        if (!block) {
            return;
        }
        place = m_obstacles.insert(place, {actor});
    }
    place->wanted = {block.has_value(), block.value_or(Block())};
}

void LiveNavigation::settleObstacles() {
    for (ObstacleCuts& obstacle : m_obstacles) {
        obstacle.made = obstacle.wanted;
    }
}

void LiveNavigation::rebuild(const Jobs& jobs) {
    m_isBuilt = true;
    for (auto& [id, type] : m_types) {
        if (type.isInUse) {
            rebuild(type, jobs);
        }
    }
}

void LiveNavigation::rebuild(TypeMesh& type, const Jobs& jobs) const {
    type.paths = PathFinder(NavMeshPointer(type.paths.baked()), m_rules, m_graphs);
    applyTo(type.paths, !m_obstacles.empty(), jobs);
    type.paths.meshSearch().measureLandmarks(jobs, type.landmarks);
}

std::vector<Block> LiveNavigation::takeObstacleChanges() {
    std::vector<Block> changed;
    std::size_t tiles = 0;
    for (ObstacleCuts& obstacle : m_obstacles) {
        if (obstacle.wanted == obstacle.made || tiles >= tilesPerTick) {
            continue;
        }
        for (const Cut& cut : {std::exchange(obstacle.made, obstacle.wanted), obstacle.wanted}) {
            if (!cut.exists) {
                continue;
            }
            changed.push_back(cut.block);
            for (const auto& [id, type] : m_types) {
                tiles += type.isInUse
                             ? rangeReachedBy(cut.block, type.paths.baked()->settings()).count()
                             : 0;
            }
        }
    }
    std::erase_if(m_obstacles, [](const ObstacleCuts& obstacle) {
        return !obstacle.wanted.exists && !obstacle.made.exists;
    });
    return changed;
}

void LiveNavigation::applyTo(PathFinder& paths, bool carves, const Jobs& jobs) const {
    NavMeshPointer mesh = paths.mesh();
    if (carves) {
        std::vector<Block> blocks;
        for (const ObstacleCuts& obstacle : m_obstacles) {
            if (obstacle.made.exists) {
                blocks.push_back(obstacle.made.block);
            }
        }
        mesh = carve(paths.baked(), *mesh, std::move(blocks), jobs);
    }
    paths.setMesh(withDoors(mesh, [this](std::size_t door) { return isDoorOpen(door); }));
}

std::vector<Block> LiveNavigation::update(const Jobs& jobs) {
    std::vector<Block> changed = takeObstacleChanges();
    const bool carves = !changed.empty();
    for (std::size_t door = 0; door < m_doors.size(); ++door) {
        if (std::exchange(m_doors[door], m_wantedDoors[door]) != m_doors[door] &&
            !m_types.empty()) {
            changed.push_back(m_types.begin()->second.paths.baked()->input().doors[door].block);
        }
    }
    for (auto& [id, type] : m_types) {
        if (!type.isInUse) {
            continue;
        }
        if (changed.empty()) {
            // One a tick, so that no tick pays for them all. Paths are right with any number.
            type.paths.meshSearch().measureLandmarks(jobs, type.landmarks + 1);
        } else {
            applyTo(type.paths, carves, jobs);
        }
        type.landmarks = static_cast<std::uint32_t>(type.paths.meshSearch().landmarks());
    }
    return changed;
}

std::map<Id, NavMeshPointer> LiveNavigation::meshes() const {
    std::map<Id, NavMeshPointer> meshes;
    for (const auto& [id, type] : m_types) {
        if (type.isInUse) {
            meshes.emplace(id, type.paths.mesh());
        }
    }
    return meshes;
}

void LiveNavigation::archive(StateArchive& archive) {
    archive(m_wantedDoors, m_doors);
    archive.list(m_obstacles);
    for (auto& [id, type] : m_types) {
        archive(type.isInUse, type.landmarks);
    }
}

} // namespace sandtable
