#pragma once

#include "base/Math.h"
#include "terrain/CellGrid.h"

namespace sandtable {

/// Visits the cells of `within` of which a polygon covers about a quarter or more, which is what a
/// thin wall does. Its corners are measured in cells.
void forEachCoveredCell(const std::vector<Vec2>& corners, const CellRect& within,
                        const std::function<void(Cell)>& visit);

} // namespace sandtable
