#include "widgets/scene3d/geometry/CellGeometry.h"

namespace sandtable {
namespace {

/// Counter-clockwise from above.
constexpr std::array<Cell, 4> cellCorners{{{0, 0}, {0, 1}, {1, 1}, {1, 0}}};
/// Across the edge from each corner to the next.
constexpr std::array<Cell, 4> cellSides{{{-1, 0}, {0, 1}, {1, 0}, {0, -1}}};

Vec2 asVector(Cell cell) {
    return {cell.column, cell.row};
}

/// What a cell fills above one of its corners, with what is solid or with what is seen through.
struct Column {
    double bottom = 0.0;
    double top = 0.0;
};

bool hasColumn(const CellShape& shape, bool isSeenThrough) {
    const Material& material = shape.material;
    return material.exists &&
           (!isSeenThrough ||
            (material.height > 0 && !(material.blocksSight && material.blocksMovement)));
}

Column columnOf(const CellShape& shape, Cell corner, bool isSeenThrough) {
    const double floor = shape.floorAt(asVector(corner));
    if (isSeenThrough) {
        return {floor, floor + shape.material.height};
    }
    return {shape.bottom, floor + (hasColumn(shape, true) ? 0.0 : shape.material.height)};
}

class CellMesher {
public:
    CellMesher(const Storey& storey, const CellRect& rect, const CellMeshing& meshing)
        : m_storey(storey), m_cells(storey.cells()), m_rect(rect), m_meshing(meshing) {}

    std::vector<CellPiece> mesh() {
        std::vector<bool> isDone(static_cast<std::size_t>(m_rect.width()) * m_rect.height());
        const auto done = [&](Cell cell) {
            const Cell own = cell - m_rect.first;
            return isDone[(own.row * m_rect.width()) + own.column];
        };
        forEachCell(m_rect, [&](Cell cell) {
            if (done(cell) || !m_storey.shapeAt(cell).material.exists) {
                return;
            }
            const CellRect block =
                blockFrom(cell, [&](Cell other) { return static_cast<bool>(done(other)); });
            forEachCell(block, [&](Cell inside) { done(inside) = true; });
            for (const bool isSeenThrough : {false, true}) {
                if (hasColumn(m_storey.shapeAt(cell), isSeenThrough)) {
                    addBlock(block, isSeenThrough);
                }
            }
        });
        std::vector<CellPiece> pieces;
        pieces.reserve(m_pieces.size());
        for (auto& [key, geometry] : m_pieces) {
            pieces.push_back({std::get<0>(key), std::get<1>(key), std::get<2>(key),
                              std::make_shared<const Geometry>(std::move(geometry))});
        }
        return pieces;
    }

private:
    template <class Visit>
    static void forEachCell(const CellRect& rect, const Visit& visit) {
        for (int row = rect.first.row; row <= rect.last.row; ++row) {
            for (int column = rect.first.column; column <= rect.last.column; ++column) {
                visit(Cell{column, row});
            }
        }
    }

    /// As wide as it can be, and then as deep.
    template <class IsDone>
    CellRect blockFrom(Cell first, const IsDone& isDone) const {
        CellRect block{first, first};
        const auto joins = [&](const CellRect& more) {
            bool isAlike = m_rect.contains(more.last);
            forEachCell(more, [&](Cell cell) {
                isAlike =
                    isAlike && m_cells.paintAt(cell) == m_cells.paintAt(first) && !isDone(cell);
            });
            return isAlike;
        };
        if (!m_meshing.merges || m_storey.shapeAt(first).isRamp()) {
            return block;
        }
        while (joins({block.last + Cell{1, 0}, block.last + Cell{1, 0}})) {
            ++block.last.column;
        }
        while (joins({{first.column, block.last.row + 1}, block.last + Cell{0, 1}})) {
            ++block.last.row;
        }
        return block;
    }

    static Cell cellAtCorner(const CellRect& block, Cell corner) {
        return {corner.column == 0 ? block.first.column : block.last.column,
                corner.row == 0 ? block.first.row : block.last.row};
    }

    Vertex vertexAt(Cell cell, Cell corner, double height, const Vec3& normal, double light) const {
        const std::uint32_t colour = m_storey.shapeAt(cell).material.colour;
        const auto channel = [&](unsigned shift) {
            return static_cast<std::uint8_t>(colour >> shift);
        };
        const Vertex::Direction packed = Vertex::packed(normal);
        return {.position = atHeight(asVector(cell + corner) * m_meshing.cellSize, height),
                .normal = packed,
                .outward = packed,
                .colour = {channel(16), channel(8), channel(0),
                           static_cast<std::uint8_t>(255 * light)}};
    }

    /// Less where walls stand round a corner, which is what makes them look as if they stood.
    double lightAt(Cell cell, Cell corner, double height) const {
        double light = 1.0;
        for (const Cell other : cellCorners) {
            const CellShape& shape = m_storey.shapeAt(cell + corner - other);
            if (!m_meshing.merges && shape.material.exists) {
                light -= 0.2 * std::clamp(columnOf(shape, other, false).top - height, 0.0, 1.0);
            }
        }
        return light;
    }

    void addBlock(const CellRect& block, bool isSeenThrough) {
        const CellShape& shape = m_storey.shapeAt(block.first);
        const Vec3 up = atHeight(-shape.climb / m_meshing.cellSize, 1.0);
        std::array<Vertex, 4> top{};
        std::array<Vertex, 4> underside{};
        for (std::size_t index = 0; index < 4; ++index) {
            const Cell corner = cellCorners[index];
            const Cell cell = cellAtCorner(block, corner);
            const Column column = columnOf(shape, corner, isSeenThrough);
            top[index] = vertexAt(cell, corner, column.top, up, lightAt(cell, corner, column.top));
            underside[3 - index] = vertexAt(cell, corner, column.bottom, {0, -1, 0}, 1.0);
            addSide(block, index, isSeenThrough);
        }
        const bool isBase = m_meshing.isLowest && shape.top <= m_storey.elevation();
        m_pieces[{shape.materialId, isSeenThrough, !isBase}].addQuad(top);
        if (!m_meshing.isLowest && !isSeenThrough) {
            m_pieces[{shape.materialId, false, true}].addQuad(underside);
        }
    }

    /// In stretches that each have one kind of neighbour.
    void addSide(const CellRect& block, std::size_t side, bool isSeenThrough) {
        const Cell out = cellSides[side];
        const Cell step = cellCorners[(side + 1) % 4] - cellCorners[side];
        for (Cell first = cellAtCorner(block, cellCorners[side]); block.contains(first);) {
            Cell last = first;
            while (block.contains(last + step) && !m_storey.shapeAt(first + out).isRamp() &&
                   m_cells.paintAt(last + step + out) == m_cells.paintAt(first + out)) {
                last = last + step;
            }
            addFace({first, last}, side, isSeenThrough);
            first = last + step;
        }
    }

    /// What the neighbour leaves bare: above it, and below it.
    void addFace(const std::array<Cell, 2>& cells, std::size_t side, bool isSeenThrough) {
        const Cell out = cellSides[side];
        const CellShape& shape = m_storey.shapeAt(cells[0]);
        const CellShape& neighbour = m_storey.shapeAt(cells[0] + out);
        const std::array corners{cellCorners[side], cellCorners[(side + 1) % 4]};
        std::array<std::array<Column, 2>, 2> bare{};
        for (std::size_t end = 0; end < 2; ++end) {
            const Column own = columnOf(shape, corners[end], isSeenThrough);
            const Column cover = hasColumn(neighbour, isSeenThrough)
                                     ? columnOf(neighbour, corners[end] - out, isSeenThrough)
                                     : Column{own.bottom, own.bottom};
            bare[0][end] = {std::clamp(cover.top, own.bottom, own.top), own.top};
            bare[1][end] = {own.bottom, std::clamp(cover.bottom, own.bottom, own.top)};
        }
        for (const auto& [start, finish] : bare) {
            const double tallest = std::max(start.top - start.bottom, finish.top - finish.bottom);
            if (tallest < 1e-6) {
                continue;
            }
            const Vec3 normal = atHeight(asVector(out), 0);
            const double foot = 1 - (0.4 * std::min(tallest / 2, 1.0));
            m_pieces[{shape.materialId, isSeenThrough, true}].addQuad(
                {vertexAt(cells[0], corners[0], start.bottom, normal, foot),
                 vertexAt(cells[1], corners[1], finish.bottom, normal, foot),
                 vertexAt(cells[1], corners[1], finish.top, normal, 1.0),
                 vertexAt(cells[0], corners[0], start.top, normal, 1.0)});
        }
    }

    const Storey& m_storey;
    const CellGrid& m_cells;
    CellRect m_rect;
    CellMeshing m_meshing;
    std::map<std::tuple<Id, bool, bool>, Geometry> m_pieces;
};

} // namespace

std::vector<CellPiece> geometryOf(const Storey& storey, const CellRect& rect,
                                  const CellMeshing& meshing) {
    return CellMesher(storey, rect, meshing).mesh();
}

} // namespace sandtable
