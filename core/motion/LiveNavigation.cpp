#include "motion/LiveNavigation.h"

#include "bake/Bake.h"
#include "nav/tiling/TileRange.h"

namespace sandtable {

namespace {

void addPassageChanges(const NavInput& before, const NavInput& now, std::vector<Block>& places) {
    for (std::size_t door = 0; door < now.doors.size(); ++door) {
        if (now.doors[door].isOpen != before.doors[door].isOpen) {
            places.push_back(now.doors[door].block);
        }
    }
    for (std::size_t link = 0; link < now.links.size(); ++link) {
        if (now.links[link].isOpen != before.links[link].isOpen) {
            places.push_back({{now.links[link].from}, Vec3(0.1, 1.0, 0.1)});
        }
    }
}

} // namespace

LiveNavigation::LiveNavigation(const std::map<Id, NavMeshPointer>& baked, const Access& access,
                               const GridRules& rules, std::span<const WaypointGraph> graphs)
    : m_rules(rules), m_graphs(graphs), m_access(access) {
    for (const auto& [agentType, mesh] : baked) {
        for (std::size_t ring = 0; ring < access.keyRings(); ++ring) {
            m_types.emplace(std::pair(agentType, ring),
                            TypeMesh{PathFinder(mesh, m_rules, m_graphs), ring});
        }
    }
}

PathFinder* LiveNavigation::pathsFor(const Id& agentType, std::size_t keyRing) {
    const auto found = m_types.find({agentType, keyRing});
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

LiveNavigation::Changes LiveNavigation::rebuild(const Jobs& jobs) {
    Changes changes;
    m_isBuilt = true;
    m_accessSeen = m_access.version();
    for (auto& [id, type] : m_types) {
        if (type.isInUse) {
            changes[&type.paths] = {type.paths.mesh()};
            rebuild(type, jobs);
        }
    }
    return changes;
}

void LiveNavigation::rebuild(TypeMesh& type, const Jobs& jobs) const {
    type.paths = PathFinder(NavMeshPointer(type.paths.baked()), m_rules, m_graphs);
    applyTo(type, !m_obstacles.empty(), jobs);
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

void LiveNavigation::applyTo(TypeMesh& type, bool carves, const Jobs& jobs) const {
    PathFinder& paths = type.paths;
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
    paths.setMesh(withDoors(
        mesh, [&](std::size_t door) { return m_access.passesDoor(door, type.keyRing); },
        [&](const NavLink& link) { return m_access.passesLink(link.id, type.keyRing); }));
}

LiveNavigation::Changes LiveNavigation::update(const Jobs& jobs) {
    const std::vector<Block> carved = takeObstacleChanges();
    const bool accessChanged =
        std::exchange(m_accessSeen, m_access.version()) != m_access.version();
    Changes changes;
    for (auto& [id, type] : m_types) {
        if (!type.isInUse) {
            continue;
        }
        const NavMeshPointer before = type.paths.mesh();
        if (accessChanged || !carved.empty()) {
            applyTo(type, !carved.empty(), jobs);
        }
        if (type.paths.mesh() == before) {
            // One a tick, so that no tick pays for them all. Paths are right with any number.
            type.paths.meshSearch().measureLandmarks(jobs, type.landmarks + 1);
        } else {
            Change& change = changes[&type.paths] = {before, carved};
            addPassageChanges(before->input(), type.paths.mesh()->input(), change.places);
        }
        type.landmarks = static_cast<std::uint32_t>(type.paths.meshSearch().landmarks());
    }
    return changes;
}

std::map<Id, NavMeshPointer> LiveNavigation::meshes() const {
    std::map<Id, NavMeshPointer> meshes;
    for (const auto& [id, type] : m_types) {
        if (type.isInUse) {
            meshes.emplace(id.first, type.paths.mesh());
        }
    }
    return meshes;
}

void LiveNavigation::archive(StateArchive& archive) {
    archive.list("obstacles", m_obstacles);
    for (auto& [id, type] : m_types) {
        const std::string& agentType = id.first.text();
        const StateArchive::Within inside(
            archive, {agentType, agentType, static_cast<std::uint32_t>(id.second)});
        const bool isWanted = type.isInUse && archive.isCarrying();
        ARCHIVE_FIELDS(archive, type.isInUse, type.landmarks);
        if (isWanted) {
            type.isInUse = true;
        }
    }
}

} // namespace sandtable
