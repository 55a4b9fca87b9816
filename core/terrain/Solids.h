#pragma once

#include "terrain/Terrain.h"

namespace sandtable {

/// What bodies collide with.
struct Solids {
    std::vector<Box> boxes;          ///< Floors and walls, merged into few within each material.
    std::vector<Triangle> triangles; ///< The slopes of ramps, and meshes.
    /// Of each box and each triangle. Where a list ends early, the rest have none.
    std::vector<Id> boxMaterials;
    std::vector<Id> triangleMaterials;
};

Solids solidsOf(const Terrain& terrain);

} // namespace sandtable
