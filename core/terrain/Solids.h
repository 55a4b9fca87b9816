#pragma once

#include "terrain/Terrain.h"

namespace sandtable {

/// What bodies collide with.
struct Solids {
    std::vector<Box> boxes;          ///< Floors and walls, merged into few.
    std::vector<Triangle> triangles; ///< The slopes of ramps, and meshes.
};

Solids solidsOf(const Terrain& terrain);

} // namespace sandtable
