#pragma once

#include "base/Descriptor.h"
#include "base/Json.h"
#include "terrain/CellGrid.h"

namespace sandtable {

/// Reads the "width" and "height" of a level, in a project or a bundle, as an empty grid, and
/// checks that "rows" has one entry for each row.
CellGrid readGridSize(const Json& level);

/// The bundle's form. A row is pairs of a count and an index into `materials`, or -1 for nothing.
CellGrid readCells(const Json& json, const std::vector<Record>& materials);
Json writeCells(const CellGrid& cells, const std::vector<Record>& materials);

} // namespace sandtable
