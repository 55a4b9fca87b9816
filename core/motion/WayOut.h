#pragma once

#include "nav/mesh/NavMesh.h"

namespace sandtable {

/// For one that an obstacle has come down on: the nearest point of the mesh with no wall between.
/// Nothing for any other, and for one that is walled in.
std::optional<Vec3> wayOutOfObstacle(const NavMesh& mesh, const Vec3& feet);

} // namespace sandtable
