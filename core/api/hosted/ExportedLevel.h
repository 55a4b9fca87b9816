#pragma once

#include "nav/mesh/MeshSearch.h"
#include "stage/Stage.h"

#include <mutex>

namespace sandtable {

/// Answers what a game's host does not, from the level as it was exported and its doors as they
/// are now. It knows of no body and no obstacle. Several threads may ask at once.
class ExportedLevel {
public:
    /// `stage` must outlive this.
    explicit ExportedLevel(const Stage& stage) : m_stage(stage) {}

    bool hasLineOfSight(const Vec3& from, const Vec3& to) const;
    std::optional<double> soundDistance(const Vec3& from, const Vec3& to, double most) const;
    std::optional<RayHit> castRay(const Vec3& from, const Vec3& to) const;

    // An actor that has no navmesh here goes straight.
    Path findPath(ActorIndex actor, const Vec3& from, const Vec3& to, bool allowsPartial) const;
    std::optional<double> pathCost(ActorIndex actor, const Vec3& from, const Vec3& to) const;
    std::optional<Vec3> floorAt(ActorIndex actor, const Vec3& point) const;
    Vec3 randomPoint(ActorIndex actor, double radius, std::uint32_t seed) const;
    std::optional<steering::WallHit> feelWall(ActorIndex actor, const Vec3& to) const;

private:
    struct Ways {
        MeshSearch search;
        std::optional<std::uint64_t> doorsVersion;
    };

    bool crossesShutDoor(const Vec3& from, const Vec3& to, bool Passages::Passage::* blocks) const;
    /// Null if it has no navmesh. The mutex must be held.
    MeshSearch* searchFor(ActorIndex actor) const;
    NavMeshPointer meshFor(ActorIndex actor) const;

    const Stage& m_stage;
    mutable std::mutex m_mutex;
    mutable std::map<std::pair<Id, std::size_t>, Ways> m_ways; ///< By agent type and key ring.
    mutable Search m_scratch;
};

} // namespace sandtable
