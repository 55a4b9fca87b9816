#pragma once

#include "terrain/PlacedMesh.h"
#include "terrain/Storey.h"

namespace sandtable {

/// All of a level that never moves, in metres: storeys of cells, and meshes. Cell (0, 0) has its
/// corner at the origin. Immutable, and cheap to copy.
class Terrain {
public:
    Terrain() = default;
    /// The first storey is the ground. All have its width and height.
    Terrain(std::vector<Storey> storeys, double cellSize, std::vector<PlacedMesh> meshes = {});
    /// The ground alone.
    Terrain(CellGrid cells, double cellSize, const std::vector<Record>& materials);

    const std::vector<Storey>& storeys() const { return *m_storeys; }
    const std::vector<PlacedMesh>& meshes() const { return *m_meshes; }
    /// Of the ground, like `materialAt`.
    const CellGrid& cells() const { return storeys().front().cells(); }
    const Material& materialAt(Cell cell) const { return storeys().front().shapeAt(cell).material; }

    double cellSize() const { return m_cellSize; }
    /// Of the cells. Meshes may reach further.
    Vec2 size() const { return Vec2(cells().width(), cells().height()) * m_cellSize; }
    Cell cellAt(const Vec2& point) const;
    /// The corner of a cell with the least x and z.
    Vec2 cornerOf(Cell cell) const { return Vec2(cell.column, cell.row) * m_cellSize; }
    Vec2 centreOf(Cell cell) const { return cornerOf(cell) + (m_cellSize / 2); }
    /// Of the cells and the meshes, on the ground.
    Box footprint() const;

    /// How much of the way from `from` to `to` is clear: 1 if all of it.
    double clearFraction(const Vec3& from, const Vec3& to,
                         Blockers blockers = Blockers::Sight) const;
    /// The storey whose cell a point stands on; or where no storey has a floor below it, the
    /// highest that it is not under, or else the ground.
    const Storey& storeyUnder(const Vec3& point) const;
    /// The height of the highest floor under a point that is not above it.
    std::optional<double> floorBelow(const Vec3& point) const;

private:
    Cow<std::vector<Storey>> m_storeys{std::vector<Storey>(1)};
    Cow<std::vector<PlacedMesh>> m_meshes;
    double m_cellSize = 1.0;
};

} // namespace sandtable
