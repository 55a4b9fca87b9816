#pragma once

#include "terrain/CellGrid.h"
#include "terrain/Material.h"

namespace sandtable {

/// A level's cells in metres, with their materials looked up. The floor is at y = 0 and cell (0, 0)
/// has its corner at the origin. Immutable, and cheap to copy.
class Terrain {
public:
    Terrain() = default;
    /// A material that is not in `materials` counts as nothing.
    Terrain(CellGrid cells, double cellSize, const std::vector<Record>& materials);

    const CellGrid& cells() const { return m_cells; }
    double cellSize() const { return m_cellSize; }
    Vec2 size() const { return Vec2(m_cells.width(), m_cells.height()) * m_cellSize; }
    Cell cellAt(const Vec2& point) const;
    const Material& materialAt(Cell cell) const { return m_materials[m_cells.paintAt(cell)]; }

    /// How much of the way from `from` to `to` is clear to the eye: 1 if all of it.
    double clearFraction(const Vec3& from, const Vec3& to) const;

    /// Floors and walls as few boxes, for physics.
    std::vector<Box> solidBoxes() const;

private:
    CellGrid m_cells;
    double m_cellSize = 1.0;
    std::vector<Material> m_materials{1}; ///< By paint.
};

} // namespace sandtable
