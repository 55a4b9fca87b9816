#pragma once

#include "nav/mesh/NavMesh.h"

namespace sandtable {

struct CoverPoint {
    Vec3 position{};
    double facing = 0.0; ///< Towards what it hides behind.
};

/// Places at the mesh's edge, `spacing` apart along each wall, with something just beyond that
/// would hide one who crouches. None is inside a solid. It stops at one more than `most`.
std::vector<CoverPoint> findCover(const NavMesh& mesh, double spacing, std::size_t most);

} // namespace sandtable
