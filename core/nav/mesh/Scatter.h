#pragma once

#include "nav/mesh/NavMesh.h"

namespace sandtable {

/// Evenly over the floor within `radius` of `from` that joins it without leaving about that circle.
/// It takes no link and no closed door.
Vec3 randomPointNear(const NavMesh& mesh, const MeshPoint& from, double radius, std::uint64_t seed);

} // namespace sandtable
