#include "terrain/Terrain.h"

#include <map>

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

/// Adds a box from `bottom` up to each cell's `topOf`, skipping cells where that is not higher.
/// Equal runs of neighbouring rows join, so that a body slides over few seams.
template <class TopOf>
void addMergedBoxes(const Terrain& terrain, double bottom, const TopOf& topOf,
                    std::vector<Box>& boxes) {
    const double size = terrain.cellSize();
    const int width = terrain.cells().width();
    std::map<std::tuple<int, int, double>, std::size_t> above;
    for (int row = 0; row < terrain.cells().height(); ++row) {
        decltype(above) current;
        for (int begin = 0, end = 0; begin < width; begin = end) {
            const double top = topOf(terrain.materialAt({begin, row}));
            while (end < width && topOf(terrain.materialAt({end, row})) == top) {
                ++end;
            }
            if (top <= bottom) {
                continue;
            }
            const auto [entry, isNew] = above.try_emplace({begin, end, top}, boxes.size());
            if (isNew) {
                boxes.push_back({.min = {begin * size, bottom, row * size}});
            }
            boxes[entry->second].max = {end * size, top, (row + 1) * size};
            current.insert(*entry);
        }
        above = std::move(current);
    }
}

} // namespace

Terrain::Terrain(CellGrid cells, double cellSize, const std::vector<Record>& materials)
    : m_cells(std::move(cells)), m_cellSize(cellSize), m_materials(m_cells.palette().size()) {
    for (std::size_t paint = 1; paint < m_materials.size(); ++paint) {
        if (const auto index = indexOfId(materials, m_cells.palette()[paint])) {
            m_materials[paint] = Material::from(materials[*index].fields);
        }
    }
}

Cell Terrain::cellAt(const Vec2& point) const {
    const Vec2 cell = glm::floor(glm::clamp(point, -maxCoordinate, maxCoordinate) / m_cellSize);
    return {static_cast<int>(cell.x), static_cast<int>(cell.y)};
}

double Terrain::clearFraction(const Vec3& from, const Vec3& to) const {
    Cell cell = cellAt(onGround(from));
    AxisWalk alongX(from.x / m_cellSize, (to.x - from.x) / m_cellSize, cell.column);
    AxisWalk alongZ(from.z / m_cellSize, (to.z - from.z) / m_cellSize, cell.row);
    for (double entered = 0.0; entered < 1.0;) {
        const double left = std::min({alongX.next, alongZ.next, 1.0});
        const Material& material = materialAt(cell);
        if (material.blocksSight && std::min(std::lerp(from.y, to.y, entered),
                                             std::lerp(from.y, to.y, left)) < material.height) {
            return entered;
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

std::vector<Box> Terrain::solidBoxes() const {
    static constexpr double underside = -1.0;
    const auto floorTop = [](const Material& material) {
        return material.exists ? 0.0 : underside;
    };
    const auto wallTop = [](const Material& material) {
        return material.isSolid() ? material.height : 0.0;
    };
    std::vector<Box> boxes;
    addMergedBoxes(*this, underside, floorTop, boxes);
    addMergedBoxes(*this, 0.0, wallTop, boxes);
    return boxes;
}

} // namespace sandtable
