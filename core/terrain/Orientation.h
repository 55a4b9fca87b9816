#pragma once

#include "terrain/CellGrid.h"

namespace sandtable {

/// One of the eight ways to turn and flip a square, as seen from above. The axes are swapped first,
/// and then flipped, as Tiled does with a tile.
struct Orientation {
    bool swapsAxes = false;
    bool flipsColumns = false;
    bool flipsRows = false;

    static constexpr Orientation clockwise() { return {true, true, false}; }
    static constexpr Orientation anticlockwise() { return {true, false, true}; }
    static constexpr Orientation leftToRight() { return {false, true, false}; }
    static constexpr Orientation topToBottom() { return {false, false, true}; }

    /// This one, followed by `next`.
    Orientation then(const Orientation& next) const {
        return {swapsAxes != next.swapsAxes,
                (next.swapsAxes ? flipsRows : flipsColumns) != next.flipsColumns,
                (next.swapsAxes ? flipsColumns : flipsRows) != next.flipsRows};
    }

    /// Where a cell of a grid with `size` columns and rows goes, within the turned grid.
    Cell of(Cell cell, Cell size) const {
        if (swapsAxes) {
            std::swap(cell.column, cell.row);
            std::swap(size.column, size.row);
        }
        return {flipsColumns ? size.column - 1 - cell.column : cell.column,
                flipsRows ? size.row - 1 - cell.row : cell.row};
    }

    Side of(Side side) const {
        constexpr std::array<Cell, 4> steps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
        const Cell step = of(steps[static_cast<std::size_t>(side)], {1, 1});
        return static_cast<Side>(std::ranges::find(steps, step) - steps.begin());
    }

    bool operator==(const Orientation&) const = default;
};

} // namespace sandtable
