#pragma once

#include "terrain/CellGrid.h"
#include "widgets/level/Viewport.h"

#include <QRgb>
#include <QString>

class QPainter;

namespace sandtable {

// Ways to draw any grid of cells. None costs more than the view's pixels.

/// Those that are on screen, whether or not the level has them.
CellRect cellsInView(const Viewport& view, double cellSize);
/// The view in which a grid whose first cell is at `corner` starts at the origin.
Viewport viewFrom(Viewport view, Cell corner, double cellSize);

/// `colours` are by paint, and premultiplied.
void paintCellColours(QPainter& painter, const Viewport& view, double cellSize,
                      const CellGrid& cells, std::span<const QRgb> colours);
/// Writes in the cells, if they are large enough.
void paintCellTexts(QPainter& painter, const Viewport& view, double cellSize, const CellGrid& cells,
                    const std::function<QString(CellGrid::Paint)>& textOf);

} // namespace sandtable
