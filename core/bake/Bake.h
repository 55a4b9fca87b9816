#pragma once

#include "base/Jobs.h"
#include "base/Problem.h"
#include "nav/mesh/NavMesh.h"

namespace sandtable {

/// Bakes tiles in parallel. Tiles of `previous` that no change can reach are kept, and the result
/// is the same as without it. The settings are checked before any work is done.
Result<NavMeshPointer> bakeNavMesh(NavInput input, const WorkContext& work,
                                   const NavMesh* previous = nullptr);

/// `base` with obstacles cut out of it. The result depends on those two alone; `present`, an
/// earlier carving of it, only saves work. A tile that cannot be baked stays as it is in `base`.
NavMeshPointer carve(const NavMeshPointer& base, const NavMesh& present,
                     std::vector<Block> obstacles, const Jobs& jobs);

} // namespace sandtable
