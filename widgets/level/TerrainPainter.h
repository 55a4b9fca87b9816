#pragma once

#include "widgets/level/Viewport.h"

class QPainter;

namespace sandtable {

/// Below this many pixels a cell, edges, grid lines and tiles are only noise.
inline constexpr double detailedCellPixels = 6.0;

/// Floors, and walls with their edges and shadows. Costs no more than the view's pixels. With
/// `isRaised`, its edge against nothing is a drop.
void paintStorey(QPainter& painter, const Viewport& view, const Storey& storey, double cellSize,
                 bool isRaised);
void paintGridLines(QPainter& painter, const Viewport& view, const CellRect& cells,
                    double cellSize);

} // namespace sandtable
