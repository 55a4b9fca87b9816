#pragma once

#include "base/Files.h"
#include "nav/grid/GridRules.h"
#include "terrain/Terrain.h"

namespace sandtable {

enum class GridCell : std::uint8_t { Floor, Wall, Tree, Swamp, Water };

/// A grid from another tool.
struct ForeignGrid {
    std::string name;
    int width = 0;
    int height = 0;
    std::vector<GridCell> cells;            ///< Row by row.
    CornerRule corners = CornerRule::Never; ///< As that tool searches it.
    Problems warnings;                      ///< Of what was not carried over.
};

/// A Moving AI map or a navmesh.txt of the Vienna Game AI Library, told apart by its content.
Result<ForeignGrid> readGridFile(std::string_view bytes, const FilePath& file);

/// The ground storey, in the Vienna library's format.
std::string writeViennaGrid(const Terrain& terrain);

} // namespace sandtable
