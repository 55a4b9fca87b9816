#pragma once

#include "project/Objects.h"

namespace sandtable {

// An empty material erases.

/// Neighbouring cells of the line share a side, so a diagonal wall has no gaps.
void paintLine(CellGrid& cells, Cell from, Cell to, const Id& material);
/// Walls round the edge, floor inside.
void paintRoom(CellGrid& cells, const CellRect& rect, const Id& floor, const Id& wall);

/// `actor` says which level it goes in and the id it gets. It is named after its archetype.
void placeActor(Project& project, const ObjectRef& actor, const Id& archetype, const Vec3& position,
                double facing);

/// `walker` is an actor of the same level that gets the route, if it can patrol; or empty.
void addRoute(Project& project, const ObjectRef& route, std::vector<Vec3> points, const Id& walker);
void moveRoutePoint(Project& project, const ObjectRef& route, std::size_t point,
                    const Vec3& position);

} // namespace sandtable
