#pragma once

#include "nav/Markup.h"

namespace sandtable {

const TypeDescriptor& waypointGraphDescriptor();

/// Points, and the straight ways between them.
struct Waypoints {
    using Edge = std::array<std::uint32_t, 2>;

    std::vector<Vec3> points;
    std::vector<Edge> edges;  ///< Walked in both directions.
    std::vector<Edge> oneWay; ///< From the first point to the second.
    bool operator==(const Waypoints&) const = default;
};

struct WaypointGraph {
    Id id;
    std::string name;
    Waypoints waypoints;
};

/// Reads the "points", "edges" and "one_way" of `object`, in a project or a bundle.
Waypoints readWaypoints(const Json& object);
Json::Object writeWaypoints(const Waypoints& waypoints);

inline constexpr double defaultWaypointSpacing = 4.0;

/// A lattice of points `spacing` metres apart, and more wherever that misses a passage or a corner.
/// All of the mesh is in sight of a point, and points are joined wherever the floor is, through
/// closed doors too. The spacing is widened if there would be too many points.
Waypoints generateWaypoints(const NavMeshPointer& mesh, double spacing = defaultWaypointSpacing);

} // namespace sandtable
