#pragma once

#include "nav/NavMeshData.h"

namespace sandtable {

enum class PathStatus : std::uint8_t { Complete, Partial, Unreachable, OffMesh, OutOfBudget };

const char* nameOf(PathStatus status);

struct Path {
    PathStatus status = PathStatus::OffMesh;
    std::vector<Vec3> points; ///< Ends and corners. Empty unless complete or partial.

    double length() const;
};

struct PathOptions {
    /// Go as near as possible to a goal that cannot be reached.
    bool allowPartial = false;
};

/// Paths on a baked navmesh, with Detour. An answer never depends on earlier queries. The const
/// functions may be called from several threads at once.
class PathFinder {
public:
    static constexpr int maxSearchNodes = 65'535;

    explicit PathFinder(const NavMeshData& mesh, int searchNodes = maxSearchNodes);
    PathFinder(PathFinder&& other) noexcept;
    PathFinder& operator=(PathFinder&& other) noexcept;
    ~PathFinder();

    /// The mesh keeps clear of walls, so a point on the floor beside one counts as on the mesh.
    std::optional<Vec3> nearestPoint(const Vec3& point) const;
    /// Within `radius` of `from`, and joined to it by floor that stays about as near. Nothing if
    /// `from` is off the mesh.
    std::optional<Vec3> randomPointNear(const Vec3& from, double radius, std::uint64_t seed) const;
    Path findPath(const Vec3& from, const Vec3& to, PathOptions options = {});

private:
    struct Detour;
    std::unique_ptr<Detour> m_detour;
};

} // namespace sandtable
