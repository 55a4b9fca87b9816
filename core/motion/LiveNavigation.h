#pragma once

#include "base/StateArchive.h"
#include "nav/PathFinder.h"

namespace sandtable {

/// A running level's navmeshes, with its doors and obstacles. The meshes are not saved: they follow
/// from which doors are open, which obstacles are cut out, and how many landmarks are measured.
class LiveNavigation {
public:
    /// After this many tiles in a tick, further obstacles wait for the next.
    static constexpr std::size_t tilesPerTick = 8;

    /// `graphs` must outlive this.
    LiveNavigation(const std::vector<bool>& openDoors, const GridRules& rules,
                   std::span<const WaypointGraph> graphs)
        : m_rules(rules), m_graphs(graphs), m_wantedDoors(openDoors.begin(), openDoors.end()),
          m_doors(m_wantedDoors) {}

    // Before `rebuild`.
    /// Only the agent types that were asked for are kept up to date. The reference lasts.
    PathFinder& pathsFor(const Id& agentType, const NavMeshPointer& baked);
    std::size_t addObstacle(const Block& block);
    /// Makes the meshes afresh: at the start, and after restoring.
    void rebuild(const Jobs& jobs);

    // These take effect in `update`.
    void setDoorOpen(std::size_t door, bool isOpen) { m_wantedDoors[door] = isOpen ? 1 : 0; }
    void placeObstacle(std::size_t obstacle, const std::optional<Block>& block) {
        m_obstacles[obstacle].wanted = {block.has_value(), block.value_or(Block())};
    }
    /// One tick's work. Returns the doors and obstacles that changed.
    std::vector<Block> update(const Jobs& jobs);

    bool isDoorOpen(std::size_t door) const { return m_doors[door] != 0; }
    /// By agent type.
    std::map<Id, NavMeshPointer> meshes() const;

    void archive(StateArchive& archive);

private:
    struct Cut {
        bool exists = false;
        Block block;

        bool operator==(const Cut&) const = default;
        void archive(StateArchive& archive) {
            archive(exists, block.place.position, block.place.forward, block.size);
        }
    };
    struct ObstacleCuts {
        Cut wanted;
        Cut made;

        void archive(StateArchive& archive) { archive(wanted, made); }
    };
    struct TypeMesh {
        PathFinder paths;
        std::uint32_t landmarks = MeshSearch::MeshLandmarks::count;
    };

    std::vector<Block> takeObstacleChanges();
    void applyTo(PathFinder& paths, bool carves, const Jobs& jobs) const;

    GridRules m_rules;
    std::span<const WaypointGraph> m_graphs;
    std::map<Id, TypeMesh> m_types;
    std::vector<std::uint8_t> m_wantedDoors;
    std::vector<std::uint8_t> m_doors;
    std::vector<ObstacleCuts> m_obstacles;
};

} // namespace sandtable
