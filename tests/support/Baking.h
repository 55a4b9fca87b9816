#pragma once

#include "bake/Bake.h"
#include "tests/support/Drawing.h"

namespace sandtable {

/// Tiles of 4.5 m, so that their borders fall inside cells. Mud costs 5, and road 0.5.
inline NavInput inputOf(const Terrain& terrain) {
    NavInput input{terrain, BakeSettings::standard()};
    input.settings.tileVoxels = 36;
    input.settings.costs = {{Id("m"), 5.0}, {Id("r"), 0.5}, {Id("#"), 0.0}};
    return input;
}

inline NavInput inputOf(const Rows& rows) {
    return inputOf(drawTerrain(rows));
}

inline NavMeshPointer bake(const NavInput& input, const NavMeshPointer& previous = nullptr) {
    return bakeNavMesh(input, {Jobs()}, previous.get()).value();
}

inline Rows openFloor(int width, int height) {
    Rows rows(height, std::string(width, '.'));
    return rows;
}

inline Block blockAt(const Vec3& position, const Vec3& size, double facing = 0) {
    return {{position, directionOf(facing)}, size};
}

inline Vec3 middleOf(Cell cell) {
    return {cell.column + 0.5, 0, cell.row + 0.5};
}

/// For a property: anywhere on the ground of a square level.
inline Vec3 randomPoint(int side) {
    return {pick(0, side * 100) / 100.0, 0, pick(0, side * 100) / 100.0};
}

/// For a property: two storeys with walls, mud, road, raised floor and ramps, and a mesh, an area,
/// a door and a link.
inline NavInput randomLevel(int side) {
    const auto randomRect = [&](int longest) {
        const Cell first{pick(0, side), pick(0, side)};
        return CellRect{first, {first.column + pick(0, longest), first.row + pick(0, longest)}};
    };
    CellGrid ground = drawCells(randomRows(side, pick(0, 20)));
    ground.fill(randomRect(6), Id("m"));
    ground.fill(randomRect(6), Id("r"));
    ground.fill(randomRect(4), CellContent{Id("."), pick(-5, 10) / 10.0});
    const Cell foot{pick(0, side - 7), pick(0, side - 1)};
    paintRamp(ground, {foot, {foot.column + 5, foot.row + 1}}, 0.5);
    CellGrid upper(side, side);
    upper.fill(
        {{foot.column + 6, foot.row - pick(0, 4)}, {foot.column + 6 + pick(0, 6), foot.row + 1}},
        Id("."));
    NavInput input = inputOf(Terrain(
        {Storey({}, "Ground", 0, ground, drawingMaterials()),
         Storey(Id("upper"), "Upper", 3, upper, drawingMaterials())},
        1.0,
        {placeMesh(meshOfBoxes({{Vec3(0.0), Vec3(pick(5, 30), pick(1, 20), pick(5, 30)) / 10.0}}),
                   randomPoint(side), pick(0, 360))}));
    input.areas = {{blockAt(randomPoint(side), {pick(1, 6), 2, pick(1, 6)}, pick(0, 360)),
                    Id(pick(0, 3) == 0 ? "#" : "m")}};
    input.doors = {{Id("door"), blockAt(randomPoint(side), {pick(1, 8), 2, 0.2}, pick(0, 360)),
                    pick(0, 2) == 0}};
    input.links = {{Id("link"), randomPoint(side), randomPoint(side),
                    static_cast<LinkKind>(pick(0, 3)), pick(0, 2) == 0, 1.0}};
    return input;
}

} // namespace sandtable
