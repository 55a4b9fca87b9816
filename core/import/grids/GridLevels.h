#pragma once

#include "import/grids/GridFiles.h"
#include "project/Objects.h"

namespace sandtable {

/// The usual materials and settings, and no documents.
Project projectForImports();

/// Makes the grid the ground of the level of its name, which is added if there is none. What is
/// placed in that level stays. Adds the materials that the project lacks.
Result<ObjectRef> putGridLevel(Project& project, const ForeignGrid& grid);

/// Walls `percent` of the cells, to the nearest cell. A seed gives the same grid everywhere.
ForeignGrid randomGrid(std::string name, int width, int height, double percent, std::uint64_t seed);

} // namespace sandtable
