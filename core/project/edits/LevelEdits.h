#pragma once

#include "project/Objects.h"

namespace sandtable {

// An empty material erases.

/// Neighbouring cells of the line share a side, so a diagonal wall has no gaps.
void paintLine(CellGrid& cells, Cell from, Cell to, const Id& material);
/// Walls round the edge, floor inside.
void paintRoom(CellGrid& cells, const CellRect& rect, const Id& floor, const Id& wall);

/// Every storey, at its right and bottom edges. Does nothing if that would be past a limit.
void resizeLevel(Level& level, int width, int height);
/// 3 m above the highest. Nothing if the level has as many storeys or cells as it can.
std::optional<ObjectRef> addStorey(Project& project, const Id& level);

/// Adds an area, a door, a link or a placed mesh about `position`, as near as possible to one that
/// works.
ObjectRef placeObject(Project& project, ObjectKind kind, const Id& level, const Vec3& position);
/// Replaces the points and edges of `graph`, or of a new graph if there is no such one.
ObjectRef putWaypoints(Project& project, ObjectRef graph, Waypoints waypoints);

/// `actor` says which level it goes in and the id it gets. It is named after its archetype.
void placeActor(Project& project, const ObjectRef& actor, const Id& archetype, const Vec3& position,
                double facing);

/// `walker` is an actor of the same level that gets the route, if it can patrol; or empty.
void addRoute(Project& project, const ObjectRef& route, std::vector<Vec3> points, const Id& walker);
/// Of a route, a waypoint graph or a link; or with any index, the position of anything else.
void movePoint(Project& project, const ObjectRef& object, std::size_t point, const Vec3& position);

} // namespace sandtable
