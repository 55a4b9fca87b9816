#pragma once

#include "project/Objects.h"

namespace sandtable {

/// As a sentence.
std::optional<std::string> whyNotResize(const Level& level, Cell size);
/// Every storey and layer. What was at cell (0, 0) comes to be at `offset`, and all that is placed
/// moves with it. Does nothing if that would be past a limit.
void resizeLevel(Project& project, const Id& level, Cell size, Cell offset = {});
ObjectRef duplicateLevel(Project& project, const Id& original, const std::string& name);
/// 3 m above the highest. Nothing if the level has as many storeys or cells as it can.
std::optional<ObjectRef> addStorey(Project& project, const Id& level);

inline constexpr const char* bridgeSource = "bridge";
/// Adds one of the kinds in `levelTableKinds` about `position`, as near as possible to one that
/// works. `source` is a placed mesh's mesh, a spawner's archetype or a marker's type; for a door,
/// `bridgeSource` makes it a bridge.
ObjectRef placeObject(Project& project, ObjectKind kind, const Id& level, const Vec3& position,
                      const Id& source = {});
/// Whether any level has cells, meshes or actors.
bool hasAnythingToPlay(const Project& project);
/// Replaces the points and edges of `graph`, or of a new graph if there is no such one.
ObjectRef putWaypoints(Project& project, ObjectRef graph, Waypoints waypoints);

/// `actor` says which level it goes in and the id it gets. It is named after its archetype.
void placeActor(Project& project, const ObjectRef& actor, const Id& archetype, const Vec3& position,
                double facing);

/// `walker` is a spawner, or an actor that can patrol, which gets the route; or empty.
void addRoute(Project& project, const ObjectRef& route, const std::vector<Vec3>& points,
              const Id& walker, std::vector<RouteStop> stops = {});
/// Of a route, a waypoint graph or a link; or with any index, the position of anything else.
void movePoint(Project& project, const ObjectRef& object, std::size_t point, const Vec3& position);

} // namespace sandtable
