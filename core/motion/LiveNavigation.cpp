#include "motion/LiveNavigation.h"

#include "nav/bake/Bake.h"
#include "nav/bake/TileRange.h"

namespace sandtable {

PathFinder& LiveNavigation::pathsFor(const Id& agentType, const NavMeshPointer& baked) {
    if (!m_types.contains(agentType)) {
        m_types.emplace(agentType, TypeMesh{PathFinder(baked, m_rules, m_graphs)});
    }
    return m_types.at(agentType).paths;
}

std::size_t LiveNavigation::addObstacle(const Block& block) {
    m_obstacles.push_back({{true, block}, {true, block}});
    return m_obstacles.size() - 1;
}

void LiveNavigation::rebuild(const Jobs& jobs) {
    for (auto& [id, type] : m_types) {
        type.paths = PathFinder(NavMeshPointer(type.paths.baked()), m_rules, m_graphs);
        applyTo(type.paths, !m_obstacles.empty(), jobs);
        type.paths.meshSearch().measureLandmarks(jobs, type.landmarks);
    }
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
                tiles += rangeReachedBy(cut.block, type.paths.baked()->settings()).count();
            }
        }
    }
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
        meshes.emplace(id, type.paths.mesh());
    }
    return meshes;
}

void LiveNavigation::archive(StateArchive& archive) {
    archive(m_wantedDoors, m_doors, m_obstacles);
    for (auto& [id, type] : m_types) {
        archive(type.landmarks);
    }
}

} // namespace sandtable
