#pragma once

#include "widgets/level/Viewport.h"

class QPainter;

namespace sandtable {

/// Floors, the grid, and walls with their edges and shadows. The storeys below `shown` are dimmed,
/// and those above it are a faint veil. Costs no more than the view's pixels.
void paintCells(QPainter& painter, const Viewport& view, const Terrain& terrain,
                const Storey& shown);

/// The part of the grid that is on screen, if any is.
std::optional<CellRect> cellsInView(const Viewport& view, const Terrain& terrain);

} // namespace sandtable
