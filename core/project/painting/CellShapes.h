#pragma once

#include "terrain/CellGrid.h"

namespace sandtable {

/// Some cells, as rectangles that may overlap, and may reach outside any grid.
using CellPatch = std::vector<CellRect>;

/// From `from` to `to`. Neighbours share a side, so a diagonal wall has no gaps.
std::vector<Cell> cellsAlong(Cell from, Cell to);
/// What a square brush covers at a cell.
CellRect brushAt(Cell centre, Cell size);
/// What it covers when it is dragged in a line. Its rectangles do not overlap.
CellPatch strokeShape(Cell from, Cell to, int size);

// With a `thickness`, only that many cells of the rim, with no diagonal gap. With 0, all.
CellPatch rectangleShape(const CellRect& rect, int thickness = 0);
CellPatch ellipseShape(const CellRect& bounds, int thickness = 0);

/// The cells that are joined to `seed` by their sides, and are like it in both grids.
CellPatch floodShape(const CellGrid& cells, const CellGrid& terrain, Cell seed);

} // namespace sandtable
