#pragma once

#include "base/Random.h"
#include "terrain/Terrain.h"
#include "tests/support/Testing.h"

namespace sandtable {

using Rows = std::vector<std::string>;

/// "." floor, "#" wall, "g" glass, "l" a low wall, "m" mud and "r" road.
inline std::vector<Record> drawingMaterials() {
    const auto material = [](const char* id, double height, bool blocksSight) {
        Record record{Id(id), id, Fields(materialDescriptor())};
        record.fields["height"] = height;
        record.fields["blocks_movement"] = height > 0;
        record.fields["blocks_sight"] = blocksSight;
        return record;
    };
    return {material(".", 0, false), material("#", 3, true),  material("g", 3, false),
            material("l", 1, true),  material("m", 0, false), material("r", 0, false)};
}

/// A letter is one of `drawingMaterials`, and a space is nothing.
inline CellGrid drawCells(const Rows& rows) {
    CellGrid cells(static_cast<int>(rows[0].size()), static_cast<int>(rows.size()));
    for (int row = 0; row < cells.height(); ++row) {
        for (int column = 0; column < cells.width(); ++column) {
            if (rows[row][column] != ' ') {
                cells.fill({{column, row}, {column, row}}, Id(rows[row].substr(column, 1)));
            }
        }
    }
    return cells;
}

/// Of 1 m cells.
inline Terrain drawTerrain(const Rows& rows) {
    return {drawCells(rows), 1.0, drawingMaterials()};
}

/// A ramp of cells that starts at height 0 and climbs eastwards by `rise` in each.
inline void paintRamp(CellGrid& cells, const CellRect& rect, double rise) {
    for (int column = rect.first.column; column <= rect.last.column; ++column) {
        cells.fill({{column, rect.first.row}, {column, rect.last.row}},
                   CellContent{Id("."), (column - rect.first.column) * rise, rise, Side::East});
    }
}

/// Open floor of 24 x 12 m. In rows 5 and 6, a ramp climbs from x = 2 to x = 8, where a bridge 3 m
/// up runs on to x = 20.
inline Terrain bridgeTerrain() {
    CellGrid ground = drawCells(Rows(12, std::string(24, '.')));
    paintRamp(ground, {{2, 5}, {7, 6}}, 0.5);
    CellGrid upper(24, 12);
    upper.fill({{8, 5}, {19, 6}}, Id("."));
    return {{Storey({}, "Ground", 0, ground, drawingMaterials()),
             Storey(Id("upper"), "Upper", 3, upper, drawingMaterials())},
            1.0};
}

/// The twelve triangles of each box, facing outwards.
inline MeshPointer meshOfBoxes(const std::vector<Box>& boxes) {
    constexpr std::array<std::array<std::uint32_t, 4>, 6> sides{
        {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}}};
    std::vector<Vec3> vertices;
    std::vector<TriangleMesh::Face> faces;
    for (const Box& box : boxes) {
        const auto first = static_cast<std::uint32_t>(vertices.size());
        for (unsigned corner = 0; corner < 8; ++corner) {
            vertices.push_back(
                glm::mix(box.min, box.max, Vec3(corner % 2, corner / 2 % 2, corner / 4 % 2)));
        }
        for (const auto& [a, b, c, d] : sides) {
            faces.insert(faces.end(),
                         {{first + a, first + b, first + c}, {first + a, first + c, first + d}});
        }
    }
    return std::make_shared<TriangleMesh>(vertices, faces);
}

inline PlacedMesh placeMesh(const MeshPointer& mesh, const Vec3& position = {}, double facing = 0,
                            double scale = 1) {
    Record placed{Id("placed"), "Placed", Fields(placedMeshDescriptor())};
    placed.fields["mesh"] = Id("mesh");
    placed.fields["position"] = position;
    placed.fields["facing"] = facing;
    placed.fields["scale"] = scale;
    return PlacedMesh::from(placed, {{Id("mesh"), "Mesh", mesh}}, {}).value_or(PlacedMesh());
}

inline Terrain withMeshes(const Terrain& terrain, std::vector<PlacedMesh> meshes) {
    return {terrain.storeys(), terrain.cellSize(), std::move(meshes)};
}

/// For a property: floor with about `wallPercent` of walls.
inline Rows randomRows(int side, int wallPercent) {
    SplitMix64 random(pick(0, INT32_MAX));
    Rows rows(side, std::string(side, '.'));
    for (std::string& row : rows) {
        for (char& cell : row) {
            cell = static_cast<int>(random.next() % 100) < wallPercent ? '#' : '.';
        }
    }
    return rows;
}

} // namespace sandtable
