#include "tests/bench/Rooms.h"

#include "base/Random.h"

namespace sandtable {

Terrain makeRooms(int side) {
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
        if (index % blocks + 1 < blocks) {
            join(centres[index], centres[index + 1]);
        }
        if (southwards && index / blocks + 1 < blocks) {
            join(centres[index], centres[index + blocks]);
        }
    }

    return {cells, 1.0, roomsMaterials()};
}

std::vector<Record> roomsMaterials() {
    Record solid{Id("wall"), "Wall", Fields(materialDescriptor())};
    solid.fields["height"] = 3.0;
    solid.fields["blocks_movement"] = true;
    solid.fields["blocks_sight"] = true;
    return {{Id("floor"), "Floor", Fields(materialDescriptor())}, solid};
}

BakeSettings roomsSettings() {
    return {.radius = 0.4,
            .height = 2,
            .climb = 0.4,
            .slope = 45,
            .voxelSize = 0.25,
            .voxelHeight = 0.2,
            .tileVoxels = 64};
}

Queries longQueries(const Terrain& terrain, std::size_t count) {
    SplitMix64 random(2);
    const int side = terrain.cells().width();
    const auto openPoint = [&] {
        Cell cell{-1, -1};
        while (!isOpen(terrain, cell)) {
            cell = {static_cast<int>(random.next() % side), static_cast<int>(random.next() % side)};
        }
        return Vec3(cell.column + 0.5, 0, cell.row + 0.5);
    };
    Queries queries;
    while (queries.size() < count) {
        const std::pair query{openPoint(), openPoint()};
        if (glm::distance(query.first, query.second) >= side / 2.0) {
            queries.push_back(query);
        }
    }
    return queries;
}

} // namespace sandtable
