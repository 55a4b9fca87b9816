#pragma once

#include "base/ActorStore.h"
#include "base/StateArchive.h"
#include "nav/PathFinder.h"
#include "stage/Access.h"

namespace sandtable {

/// A running level's navmeshes, with its doors and obstacles. The meshes are not saved: they follow
/// from which doors are open, which obstacles are cut out, and how many landmarks are measured.
class LiveNavigation {
public:
    /// After this many tiles in a tick, further obstacles wait for the next.
    static constexpr std::size_t tilesPerTick = 8;

    /// What became of one of the meshes.
    struct Change {
        NavMeshPointer before;
        std::vector<Block> places; ///< Of the doors, links and obstacles that changed.
    };
    using Changes = std::map<const PathFinder*, Change>;

    /// `baked` is by agent type. `access` and `graphs` must outlive this.
    LiveNavigation(const std::map<Id, NavMeshPointer>& baked, const Access& access,
                   const GridRules& rules, std::span<const WaypointGraph> graphs);

    /// Only the meshes that were asked for are kept up to date. The pointer lasts, and is null
    /// for a type without a mesh.
    PathFinder* pathsFor(const Id& agentType, std::size_t keyRing);

    /// Counts what has been placed so far as cut out already, and as it is now. For the start.
    void settleObstacles();
    /// Makes the meshes afresh: at the start, and after restoring.
    Changes rebuild(const Jobs& jobs);

    /// With no block, the actor is not cut out. It takes effect in `update`.
    void placeObstacle(ActorIndex actor, const std::optional<Block>& block);

    /// One tick's work.
    Changes update(const Jobs& jobs);

    /// By agent type, for the first key ring that is in use.
    std::map<Id, NavMeshPointer> meshes() const;

    void archive(StateArchive& archive);

private:
    struct Cut {
        bool exists = false;
        Block block;

        bool operator==(const Cut&) const = default;
        void archive(StateArchive& archive) {
            ARCHIVE_FIELDS(archive, exists, block.place.position, block.place.forward, block.size);
        }
    };
    struct ObstacleCuts {
        ActorIndex actor = 0;
        Cut wanted;
        Cut made;

        void archive(StateArchive& archive) { ARCHIVE_FIELDS(archive, actor, wanted, made); }
    };
    struct TypeMesh {
        PathFinder paths;
        std::size_t keyRing = 0;
        bool isInUse = false;
        std::uint32_t landmarks = MeshSearch::MeshLandmarks::count;
    };

    void rebuild(TypeMesh& type, const Jobs& jobs) const;
    std::vector<Block> takeObstacleChanges();
    void applyTo(TypeMesh& type, bool carves, const Jobs& jobs) const;

    GridRules m_rules;
    std::span<const WaypointGraph> m_graphs;
    const Access& m_access;
    std::uint64_t m_accessSeen = 0;
    std::map<std::pair<Id, std::size_t>, TypeMesh> m_types; ///< By agent type and key ring.
    std::vector<ObstacleCuts> m_obstacles; ///< Those that are or will be cut out, in actor order.
    bool m_isBuilt = false;
};

} // namespace sandtable
