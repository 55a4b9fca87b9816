#pragma once

#include "terrain/CellGrid.h"
#include "terrain/Material.h"

#include <functional>

namespace sandtable {

const TypeDescriptor& storeyDescriptor();

/// A cell in metres, with its material looked up: solid from `bottom` up to its floor, and then
/// `material.height` of wall. The default is a cell with nothing in it.
struct CellShape {
    Id materialId;
    Material material;
    double bottom = 0.0;
    double floor = 0.0; ///< At the corner with the least x and z.
    Vec2 climb{};       ///< How much the floor rises across the cell, along x and along z.
    double top = -std::numeric_limits<double>::infinity(); ///< Nothing of it is higher.

    bool isRamp() const { return climb != Vec2(0.0); }
    /// `within` runs from 0 to 1 across the cell.
    double floorAt(const Vec2& within) const { return floor + glm::dot(climb, within); }
    double lowestFloor() const { return floor + std::min(climb.x + climb.y, 0.0); }
    double highestFloor() const { return floor + std::max(climb.x + climb.y, 0.0); }
    /// How far above the floor it is solid.
    double wall() const { return material.isSolid() ? material.height : 0.0; }
    /// Whether only a look, or what it hides, could tell them apart.
    bool isAlikeToWalk(const CellShape& other) const {
        return materialId == other.materialId && bottom == other.bottom && floor == other.floor &&
               climb == other.climb && wall() == other.wall() &&
               material.blocksMovement == other.material.blocksMovement;
    }
};

/// One sheet of a level's cells.
class Storey {
public:
    static constexpr double slabThickness = 0.2;

    Storey() = default;
    /// A material that is not in `materials` counts as nothing.
    Storey(Id id, std::string name, double elevation, CellGrid cells,
           const std::vector<Record>& materials);

    /// Empty for the ground storey.
    const Id& id() const { return m_id; }
    const std::string& name() const { return m_name; }
    double elevation() const { return m_elevation; }
    const CellGrid& cells() const { return m_cells; }
    /// By paint.
    const std::vector<CellShape>& shapes() const { return m_shapes; }
    const CellShape& shapeAt(Cell cell) const { return m_shapes[m_cells.paintAt(cell)]; }

    /// Visits rectangles that together hold every cell that is not alike to walk in `other`, a
    /// storey of the same size. It costs little where the two share their chunks.
    void forEachDifference(const Storey& other,
                           const std::function<void(const CellRect&)>& visit) const;

private:
    Id m_id;
    std::string m_name;
    double m_elevation = 0.0;
    CellGrid m_cells;
    std::vector<CellShape> m_shapes{1};
};

} // namespace sandtable
