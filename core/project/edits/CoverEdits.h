#pragma once

#include "nav/mesh/Cover.h"
#include "project/Objects.h"

namespace sandtable {

/// Puts a marker at each point, unless one of the type is within `spacing`: so those that the
/// designer has moved stay. The type is "Cover", which is made if need be. Gives the new markers.
std::vector<ObjectRef> addCoverMarkers(Project& project, const Id& level,
                                       std::span<const CoverPoint> points, double spacing);

} // namespace sandtable
