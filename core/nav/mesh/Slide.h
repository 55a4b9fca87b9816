#pragma once

#include "nav/mesh/NavMesh.h"

namespace sandtable {

/// A short move along the mesh. Where a wall or a closed door is in the way, it ends at the
/// nearest point to `to` that it can get to.
MeshPoint slide(const NavMesh& mesh, MeshPoint from, const Vec2& to);

} // namespace sandtable
