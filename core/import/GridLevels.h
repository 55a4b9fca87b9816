#pragma once

#include "import/GridFiles.h"
#include "project/Objects.h"

namespace sandtable {

/// The default template with no level, for what is imported or generated to be its first.
Project projectForImports();

/// Makes the grid the ground of the level of its name, which is added if there is none. What is
/// placed in that level stays. Adds the materials that the project lacks.
Result<ObjectRef> putGridLevel(Project& project, const ForeignGrid& grid);

/// Walls `percent` of the cells, to the nearest cell. A seed gives the same grid everywhere.
ForeignGrid randomGrid(std::string name, int width, int height, double percent, std::uint64_t seed);

} // namespace sandtable
