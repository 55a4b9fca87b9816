#include "terrain/Solids.h"

#include <map>

namespace sandtable {
namespace {

using Heights = std::pair<double, double>;

/// Adds a box over each cell's `heightsOf`, unless that is empty. Equal runs of one material in
/// neighbouring rows join, so that a body meets few boxes.
template <class HeightsOf>
void addMergedBoxes(const Storey& storey, double size, const HeightsOf& heightsOf, Solids& solids) {
    std::vector<Box>& boxes = solids.boxes;
    const int width = storey.cells().width();
    std::map<std::tuple<int, int, Heights, Id>, std::size_t> above;
    for (int row = 0; row < storey.cells().height(); ++row) {
        decltype(above) current;
        for (int begin = 0, end = 0; begin < width; begin = end) {
            const CellShape& first = storey.shapeAt({begin, row});
            const Heights heights = heightsOf(first);
            const auto isAlike = [&](const CellShape& shape) {
                return &shape == &first ||
                       (heightsOf(shape) == heights && shape.materialId == first.materialId);
            };
            while (end < width && isAlike(storey.shapeAt({end, row}))) {
                ++end;
            }
            if (heights.second <= heights.first) {
                continue;
            }
            const auto [entry, isNew] =
                above.try_emplace({begin, end, heights, first.materialId}, boxes.size());
            if (isNew) {
                boxes.push_back({.min = {begin * size, heights.first, row * size}});
                solids.boxMaterials.push_back(first.materialId);
            }
            boxes[entry->second].max = {end * size, heights.second, (row + 1) * size};
            current.insert(*entry);
        }
        above = std::move(current);
    }
}

/// The wedge on top of the cell's box: its slope, and the walls round it.
void addRamp(const Terrain& terrain, Cell cell, const CellShape& shape,
             std::vector<Triangle>& triangles) {
    constexpr std::array<Vec2, 4> corners{{{0, 0}, {0, 1}, {1, 1}, {1, 0}}};
    std::array<Vec3, 4> top{};
    for (std::size_t corner = 0; corner < 4; ++corner) {
        top[corner] = atHeight(terrain.cornerOf(cell) + (corners[corner] * terrain.cellSize()),
                               shape.floorAt(corners[corner]) + shape.wall());
    }
    triangles.insert(triangles.end(), {{top[0], top[1], top[2]}, {top[0], top[2], top[3]}});
    const double base = shape.lowestFloor() + shape.wall();
    const auto under = [&](const Vec3& point) { return atHeight(onGround(point), base); };
    for (std::size_t corner = 0; corner < 4; ++corner) {
        const Vec3& from = top[corner];
        const Vec3& to = top[(corner + 1) % 4];
        if (from.y > base + 1e-9) {
            triangles.push_back({from, under(from), under(to)});
        }
        if (to.y > base + 1e-9) {
            triangles.push_back({from, under(to), to});
        }
    }
}

} // namespace

Solids solidsOf(const Terrain& terrain) {
    Solids solids;
    const Storey& lowest = *std::ranges::min_element(terrain.storeys(), {}, &Storey::elevation);
    for (const Storey& storey : terrain.storeys()) {
        // Nothing is under the lowest floor, and a thick one lets no fast body through.
        const double depth = &storey == &lowest ? 1.0 - Storey::slabThickness : 0.0;
        const auto floor = [&](const CellShape& shape) {
            return shape.material.exists ? Heights(shape.bottom - depth, shape.lowestFloor())
                                         : Heights();
        };
        const auto wall = [](const CellShape& shape) {
            return Heights(shape.lowestFloor(), shape.lowestFloor() + shape.wall());
        };
        addMergedBoxes(storey, terrain.cellSize(), floor, solids);
        addMergedBoxes(storey, terrain.cellSize(), wall, solids);
        const bool hasRamps = std::ranges::any_of(storey.shapes(), &CellShape::isRamp);
        for (int row = 0; hasRamps && row < storey.cells().height(); ++row) {
            for (int column = 0; column < storey.cells().width(); ++column) {
                if (const CellShape& shape = storey.shapeAt({column, row}); shape.isRamp()) {
                    addRamp(terrain, {column, row}, shape, solids.triangles);
                    solids.triangleMaterials.resize(solids.triangles.size(), shape.materialId);
                }
            }
        }
    }
    for (const PlacedMesh& mesh : terrain.meshes()) {
        mesh.forEachNear(mesh.bounds.grown(1.0),
                         [&](const Triangle& triangle) { solids.triangles.push_back(triangle); });
        solids.triangleMaterials.resize(solids.triangles.size(), mesh.materialId);
    }
    return solids;
}

} // namespace sandtable
