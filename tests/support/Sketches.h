#pragma once

#include "terrain/CellGrid.h"

#include <QString>

namespace sandtable {

/// Rows between slashes, with the first letter of what each cell holds, or "." for nothing.
inline QString sketchOf(const CellGrid& cells, const CellRect& rect) {
    QString sketch;
    for (Cell cell = rect.first; cell.row <= rect.last.row; ++cell.row) {
        sketch += sketch.isEmpty() ? "" : "/";
        for (cell.column = rect.first.column; cell.column <= rect.last.column; ++cell.column) {
            sketch += toText(cells.contentAt(cell)).front();
        }
    }
    return sketch;
}

inline QString sketchOf(const CellGrid& cells) {
    return sketchOf(cells, cells.bounds());
}

/// The cells of one row as a file has them, with spaces between.
inline QString textOfCells(const CellGrid& cells, Cell first, int count) {
    QString text;
    for (int index = 0; index < count; ++index) {
        text += QString::fromStdString((index > 0 ? " " : "") +
                                       toText(cells.contentAt(first + Cell{index, 0})));
    }
    return text;
}

} // namespace sandtable
