#pragma once

#include "base/Jobs.h"
#include "base/Problem.h"
#include "nav/NavMeshData.h"
#include "terrain/Terrain.h"

namespace sandtable {

/// Bakes tiles in parallel. Tiles of `previous` whose cells are unchanged are kept, and the result
/// is the same as without it.
Result<NavMeshData> bakeNavMesh(const Terrain& terrain, const BakeSettings& settings,
                                const WorkContext& work, const NavMeshData* previous = nullptr);

} // namespace sandtable
