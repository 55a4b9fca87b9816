#pragma once

#include "base/Problem.h"
#include "nav/mesh/NavTile.h"

namespace sandtable {

/// Turns what lies under one tile into polygons, with Recast. Null if nothing there is walkable.
/// The result depends on nothing beyond the tile's border.
Result<TilePointer> bakeTile(const NavInput& input, const TilePlace& place);

} // namespace sandtable
