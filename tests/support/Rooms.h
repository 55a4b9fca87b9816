#pragma once

#include "base/Random.h"
#include "nav/Markup.h"

#include <set>

namespace sandtable {

inline std::vector<Record> roomsMaterials() {
    Record solid{Id("wall"), "Wall", Fields(materialDescriptor())};
    solid.fields["height"] = 3.0;
    solid.fields["blocks_movement"] = true;
    solid.fields["blocks_sight"] = true;
    return {{Id("floor"), "Floor", Fields(materialDescriptor())}, solid};
}

/// The agent and the voxels that both sides of every benchmark bake with.
inline BakeSettings roomsSettings() {
    return {.radius = 0.4,
            .height = 2,
            .climb = 0.4,
            .slope = 45,
            .voxelSize = 0.25,
            .voxelHeight = 0.2,
            .tileVoxels = 64};
}

/// A level of `side` x `side` cells of 1 m: a room with a pillar in each block of 16, joined by
/// corridors. It is the same on every run.
inline Terrain makeRooms(int side) {
    constexpr int block = 16;
    SplitMix64 random(1);
    const auto below = [&](int limit) { return static_cast<int>(random.next() % limit); };
    const Id floor("floor");
    const Id wall("wall");
    CellGrid cells(side, side);
    cells.fill({{0, 0}, {side - 1, side - 1}}, wall);

    const int blocks = side / block;
    std::vector<Cell> centres;
    for (int index = 0; index < blocks * blocks; ++index) {
        const int width = 8 + below(7);
        const int height = 8 + below(7);
        const Cell corner{(index % blocks * block) + 1 + below(15 - width),
                          (index / blocks * block) + 1 + below(15 - height)};
        const Cell pillar{corner.column + 2 + below(width - 4), corner.row + 2 + below(height - 4)};
        cells.fill({corner, {corner.column + width - 1, corner.row + height - 1}}, floor);
        cells.fill({pillar, pillar}, wall);
        centres.push_back({corner.column + (width / 2), corner.row + (height / 2)});
    }
    const auto join = [&](Cell from, Cell to) {
        const Cell bend{to.column, from.row};
        for (CellRect leg : {CellRect::spanning(from, bend), CellRect::spanning(bend, to)}) {
            leg.last = {leg.last.column + 1, leg.last.row + 1};
            cells.fill(leg, floor);
        }
    };
    for (int index = 0; index < blocks * blocks; ++index) {
        const bool southwards = below(2) == 1 || index % blocks == 0;
        if ((index % blocks) + 1 < blocks) {
            join(centres[index], centres[index + 1]);
        }
        if (southwards && (index / blocks) + 1 < blocks) {
            join(centres[index], centres[index + blocks]);
        }
    }

    return {cells, 1.0, roomsMaterials()};
}

inline bool isOpen(const Terrain& terrain, Cell cell) {
    return !terrain.materialAt(cell).blocksMovement;
}

using Queries = std::vector<std::pair<Vec3, Vec3>>;

inline Vec3 randomOpenPoint(const Terrain& terrain, SplitMix64& random) {
    const int side = terrain.cells().width();
    Cell cell{-1, -1};
    while (!isOpen(terrain, cell)) {
        cell = {static_cast<int>(random.next() % side), static_cast<int>(random.next() % side)};
    }
    return {cell.column + 0.5, 0, cell.row + 0.5};
}

/// Pairs of open cells' centres, 64 to 128 m apart. No two start in the same cell.
inline Queries walkerTrips(const Terrain& terrain, std::size_t count) {
    SplitMix64 random(4);
    std::set<std::pair<double, double>> starts;
    Queries trips;
    while (trips.size() < count) {
        const Vec3 from = randomOpenPoint(terrain, random);
        Vec3 to = from;
        while (glm::distance(from, to) < 64 || glm::distance(from, to) > 128) {
            to = randomOpenPoint(terrain, random);
        }
        if (starts.emplace(from.x, from.z).second) {
            trips.emplace_back(from, to);
        }
    }
    return trips;
}

/// Pairs of open cells' centres, at least half the level apart.
inline Queries longQueries(const Terrain& terrain, std::size_t count) {
    SplitMix64 random(2);
    Queries queries;
    while (queries.size() < count) {
        const std::pair query{randomOpenPoint(terrain, random), randomOpenPoint(terrain, random)};
        if (glm::distance(query.first, query.second) >= terrain.cells().width() / 2.0) {
            queries.push_back(query);
        }
    }
    return queries;
}

} // namespace sandtable
