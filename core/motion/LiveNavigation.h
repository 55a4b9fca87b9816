#pragma once

#include "base/ActorStore.h"
#include "base/StateArchive.h"
#include "nav/PathFinder.h"

namespace sandtable {

/// A running level's navmeshes, with its doors and obstacles. The meshes are not saved: they follow
/// from which doors are open, which obstacles are cut out, and how many landmarks are measured.
class LiveNavigation {
public:
    /// After this many tiles in a tick, further obstacles wait for the next.
    static constexpr std::size_t tilesPerTick = 8;

    /// `baked` is by agent type. `graphs` must outlive this.
    LiveNavigation(const std::map<Id, NavMeshPointer>& baked, const std::vector<bool>& openDoors,
                   const GridRules& rules, std::span<const WaypointGraph> graphs);

    /// Only the agent types that were asked for are kept up to date. The pointer lasts, and is null
    /// for a type without a mesh.
    PathFinder* pathsFor(const Id& agentType);

    /// Counts what has been placed so far as cut out already, and as it is now. For the start.
    void settleObstacles();
    /// Makes the meshes afresh: at the start, and after restoring.
    void rebuild(const Jobs& jobs);

    // These take effect in `update`.
    void setDoorOpen(std::size_t door, bool isOpen) { m_wantedDoors[door] = isOpen ? 1 : 0; }
    /// With no block, the actor is not cut out.
    void placeObstacle(ActorIndex actor, const std::optional<Block>& block);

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
        ActorIndex actor = 0;
        Cut wanted;
        Cut made;

        void archive(StateArchive& archive) { archive(actor, wanted, made); }
    };
    struct TypeMesh {
        PathFinder paths;
        bool isInUse = false;
        std::uint32_t landmarks = MeshSearch::MeshLandmarks::count;
    };

    void rebuild(TypeMesh& type, const Jobs& jobs) const;
    std::vector<Block> takeObstacleChanges();
    void applyTo(PathFinder& paths, bool carves, const Jobs& jobs) const;

    GridRules m_rules;
    std::span<const WaypointGraph> m_graphs;
    std::map<Id, TypeMesh> m_types;
    std::vector<std::uint8_t> m_wantedDoors;
    std::vector<std::uint8_t> m_doors;
    std::vector<ObstacleCuts> m_obstacles; ///< Those that are or will be cut out, in actor order.
    bool m_isBuilt = false;
};

} // namespace sandtable
