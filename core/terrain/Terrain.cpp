#include "terrain/Terrain.h"

namespace sandtable {
namespace {

/// Where a ray crosses the grid lines of one axis, as fractions of its length.
struct AxisWalk {
    AxisWalk(double start, double travel, int cell)
        : step(travel < 0 ? -1 : 1), stride(1.0 / std::abs(travel)),
          next(travel == 0.0 ? std::numeric_limits<double>::infinity()
                             : (cell + (travel < 0 ? 0 : 1) - start) / travel) {}

    void advance(int& cell) {
        cell += step;
        next += stride;
    }

    int step;
    double stride;
    double next;
};

/// The part of `over` in which a ray is inside the cell's solid. The ray's x and z count in cells
/// from the cell's corner.
Stretch insideCell(const CellShape& shape, const Vec3& start, const Vec3& travel, Stretch over,
                   Blockers blockers) {
    constexpr double skin = 1e-9; // A ray along a floor is not in it.
    const Material& material = shape.material;
    const double top =
        shape.floorAt(onGround(start)) + (material.blocks(blockers) ? material.height : 0.0);
    over.keepBelow(start.y - top + skin, travel.y - glm::dot(shape.climb, onGround(travel)));
    over.keepBelow(shape.bottom + skin - start.y, -travel.y);
    return over;
}

double clearOfCells(const Terrain& terrain, const Vec3& from, const Vec3& to, Blockers blockers) {
    const Vec3 toCells(terrain.cellSize(), 1.0, terrain.cellSize());
    const Vec3 start = from / toCells;
    const Vec3 travel = (to - from) / toCells;
    Cell cell = terrain.cellAt(onGround(from));
    AxisWalk alongX(start.x, travel.x, cell.column);
    AxisWalk alongZ(start.z, travel.z, cell.row);
    const auto [low, high] = std::minmax(from.y, to.y);
    const std::span<const Storey> storeys = terrain.storeys();
    for (double entered = 0.0; entered < 1.0;) {
        const double left = std::min({alongX.next, alongZ.next, 1.0});
        double clear = 1.0;
        for (const Storey& storey : storeys) {
            // Most cells lie wholly under the ray, or over it.
            if (const CellShape& shape = storey.shapeAt(cell);
                shape.top > low && shape.bottom < high) {
                const Stretch inside = insideCell(shape, start - Vec3(cell.column, 0, cell.row),
                                                  travel, {entered, left}, blockers);
                clear = inside.isEmpty() ? clear : std::min(clear, inside.begin);
            }
        }
        if (clear < 1.0) {
            return clear;
        }
        // One axis at a time, so that a ray cannot slip between two walls that meet at a corner.
        if (alongX.next < alongZ.next) {
            alongX.advance(cell.column);
        } else {
            alongZ.advance(cell.row);
        }
        entered = left;
    }
    return 1.0;
}

} // namespace

Terrain::Terrain(std::vector<Storey> storeys, double cellSize, std::vector<PlacedMesh> meshes)
    : m_storeys(std::move(storeys)), m_meshes(std::move(meshes)), m_cellSize(cellSize) {}

Terrain::Terrain(CellGrid cells, double cellSize, const std::vector<Record>& materials)
    : Terrain({Storey({}, {}, 0.0, std::move(cells), materials)}, cellSize) {}

Cell Terrain::cellAt(const Vec2& point) const {
    const Vec2 cell = glm::floor(glm::clamp(point, -maxCoordinate, maxCoordinate) / m_cellSize);
    return {static_cast<int>(cell.x), static_cast<int>(cell.y)};
}

Box Terrain::footprint() const {
    Box box{Vec3(0.0), atHeight(size(), 0.0)};
    for (const PlacedMesh& mesh : meshes()) {
        box.include(mesh.bounds);
    }
    return box;
}

double Terrain::clearFraction(const Vec3& from, const Vec3& to, Blockers blockers) const {
    double clear = clearOfCells(*this, from, to, blockers);
    for (const PlacedMesh& mesh : meshes()) {
        if (blockers == Blockers::Movement || mesh.material.blocks(blockers)) {
            clear = std::min(clear, mesh.clearFraction(from, to));
        }
    }
    return clear;
}

const Storey& Terrain::storeyUnder(const Vec3& point) const {
    // Feet on a ramp or a stair can be a little under the painted floor.
    constexpr double slack = 0.5;
    const Cell cell = cellAt(onGround(point));
    return *std::ranges::max_element(storeys(), {}, [&](const Storey& storey) {
        const CellShape& shape = storey.shapeAt(cell);
        if (shape.material.exists && shape.lowestFloor() <= point.y + slack) {
            return std::pair(2, shape.lowestFloor());
        }
        return storey.elevation() <= point.y + slack ? std::pair(1, storey.elevation())
                                                     : std::pair(0, 0.0);
    });
}

std::optional<double> Terrain::floorBelow(const Vec3& point) const {
    std::optional<double> highest;
    const auto consider = [&](double height) {
        if (height <= point.y + 1e-9) {
            highest = std::max(height, highest.value_or(height));
        }
    };
    const Cell cell = cellAt(onGround(point));
    for (const Storey& storey : storeys()) {
        if (const CellShape& shape = storey.shapeAt(cell); shape.material.exists) {
            consider(shape.floorAt((onGround(point) - cornerOf(cell)) / m_cellSize));
        }
    }
    for (const PlacedMesh& mesh : meshes()) {
        const Vec3 top = atHeight(onGround(point), std::min(point.y, mesh.bounds.max.y) + 1e-3);
        const Vec3 bottom = atHeight(onGround(point), std::min(top.y, mesh.bounds.min.y) - 1.0);
        if (const double clear = mesh.clearFraction(top, bottom); clear < 1.0) {
            consider(std::min(std::lerp(top.y, bottom.y, clear), point.y));
        }
    }
    return highest;
}

} // namespace sandtable
