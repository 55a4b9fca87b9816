#include "project/painting/CellShapes.h"

#include <climits>
#include <cmath>

namespace sandtable {
namespace {

/// The rim of a shape that has one stretch in each of its rows, which are given from the top.
CellPatch rimOf(const CellPatch& rows, int thickness) {
    if (thickness <= 0) {
        return rows;
    }
    CellPatch rim;
    for (int index = 0; index < std::ssize(rows); ++index) {
        const CellRect& row = rows[index];
        int left = INT_MAX;
        int right = 0;
        if (index >= thickness && index + thickness < std::ssize(rows)) {
            // The shapes are convex, so the narrowest rows nearby are the furthest.
            const CellRect& above = rows[index - thickness];
            const CellRect& below = rows[index + thickness];
            left = std::max(above.first.column, below.first.column) + thickness;
            right = std::min(above.last.column, below.last.column) - thickness;
        }
        if (left > right) {
            rim.push_back(row);
        } else {
            rim.push_back({row.first, {left - 1, row.first.row}});
            rim.push_back({{right + 1, row.first.row}, row.last});
        }
    }
    return rim;
}

} // namespace

std::vector<Cell> cellsAlong(Cell from, Cell to) {
    const std::int64_t columns = std::abs(to.column - from.column);
    const std::int64_t rows = std::abs(to.row - from.row);
    std::vector<Cell> cells{from};
    for (std::int64_t across = 0, down = 0; cells.back() != to;) {
        // Steps along the axis whose next cell border the line crosses first.
        if (((2 * across) + 1) * rows < ((2 * down) + 1) * columns) {
            cells.push_back(cells.back() + Cell{to.column > from.column ? 1 : -1, 0});
            ++across;
        } else {
            cells.push_back(cells.back() + Cell{0, to.row > from.row ? 1 : -1});
            ++down;
        }
    }
    return cells;
}

CellRect brushAt(Cell centre, Cell size) {
    const Cell first = centre - Cell{(size.column - 1) / 2, (size.row - 1) / 2};
    return {first, first + size - Cell{1, 1}};
}

CellPatch strokeShape(Cell from, Cell to, int size) {
    const int top = brushAt({0, std::min(from.row, to.row)}, {size, size}).first.row;
    CellPatch rows(std::abs(to.row - from.row) + size, {{INT_MAX, 0}, {INT_MIN, 0}});
    for (const Cell cell : cellsAlong(from, to)) {
        const auto [first, last] = brushAt(cell, {size, size});
        for (int row = first.row; row <= last.row; ++row) {
            CellRect& span = rows[row - top];
            span = {{std::min(span.first.column, first.column), row},
                    {std::max(span.last.column, last.column), row}};
        }
    }
    return rows;
}

CellPatch rectangleShape(const CellRect& rect, int thickness) {
    const auto [first, last] = rect;
    if (thickness <= 0 || 2 * thickness >= std::min(rect.width(), rect.height())) {
        return {rect};
    }
    const auto [inFirst, inLast] =
        CellRect{first + Cell{thickness, thickness}, last - Cell{thickness, thickness}};
    return {{first, {last.column, inFirst.row - 1}},
            {{first.column, inFirst.row}, {inFirst.column - 1, inLast.row}},
            {{inLast.column + 1, inFirst.row}, {last.column, inLast.row}},
            {{first.column, inLast.row + 1}, last}};
}

CellPatch ellipseShape(const CellRect& bounds, int thickness) {
    CellPatch rows;
    for (int row = 0; row < bounds.height(); ++row) {
        const double fromMiddle =
            static_cast<double>((2 * row) + 1 - bounds.height()) / bounds.height();
        // The middle rows touch the sides, however wide it is.
        const bool isMiddle = std::abs((2 * row) + 1 - bounds.height()) <= 1;
        const double half = isMiddle ? 1.0 : std::sqrt(1 - (fromMiddle * fromMiddle));
        const int inset = std::min(static_cast<int>(std::lround((1 - half) * bounds.width() / 2)),
                                   (bounds.width() - 1) / 2);
        rows.push_back({{bounds.first.column + inset, bounds.first.row + row},
                        {bounds.last.column - inset, bounds.first.row + row}});
    }
    return rimOf(rows, thickness);
}

CellPatch floodShape(const CellGrid& cells, const CellGrid& terrain, Cell seed) {
    const std::pair wanted{cells.paintAt(seed), terrain.paintAt(seed)};
    std::vector<bool> isTaken(static_cast<std::size_t>(cells.width()) * cells.height());
    const auto taken = [&](Cell cell) {
        return isTaken[(static_cast<std::size_t>(cell.row) * cells.width()) + cell.column];
    };
    const auto isOpen = [&](Cell cell) {
        return cells.contains(cell) && !taken(cell) &&
               std::pair(cells.paintAt(cell), terrain.paintAt(cell)) == wanted;
    };
    CellPatch shape;
    for (std::vector<Cell> seeds{seed}; !seeds.empty();) {
        CellRect span{seeds.back(), seeds.back()};
        seeds.pop_back();
        if (!isOpen(span.first)) {
            continue;
        }
        while (isOpen(span.first - Cell{1, 0})) {
            --span.first.column;
        }
        while (isOpen(span.last + Cell{1, 0})) {
            ++span.last.column;
        }
        for (Cell cell = span.first; cell.column <= span.last.column; ++cell.column) {
            taken(cell) = true;
            for (const Cell next : {cell - Cell{0, 1}, cell + Cell{0, 1}}) {
                if (isOpen(next) && (cell == span.first || !isOpen(next - Cell{1, 0}))) {
                    seeds.push_back(next);
                }
            }
        }
        shape.push_back(span);
    }
    return shape;
}

} // namespace sandtable
