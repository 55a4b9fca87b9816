#pragma once

#include "project/Objects.h"

namespace sandtable {

/// Into a route, where it gets that index.
void insertRoutePoint(Project& project, const PointRef& point, const Vec3& position);
/// With its edges. A route or a graph goes with its last point.
void removePoint(Project& project, const PointRef& point);

/// To `graph`, or to a new one in its level if there is no such graph. Nothing if it is full.
std::optional<PointRef> addWaypoint(Project& project, ObjectRef graph, const Vec3& position);
/// Joins two points of a graph in this way, or parts them if they already are.
void toggleEdge(Project& project, const PointRef& from, std::size_t to, bool isOneWay);

} // namespace sandtable
