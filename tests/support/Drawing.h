#pragma once

#include "base/Random.h"
#include "terrain/Terrain.h"
#include "tests/support/Testing.h"

namespace sandtable {

/// A terrain of 1 m cells from rows of letters: "." floor, "#" wall, "g" glass, "l" a low wall.
inline Terrain drawTerrain(const std::vector<std::string>& rows) {
    const auto material = [](const char* id, double height, bool blocksSight) {
        Record record{Id(id), id, Fields(materialDescriptor())};
        record.fields["height"] = height;
        record.fields["blocks_movement"] = height > 0;
        record.fields["blocks_sight"] = blocksSight;
        return record;
    };
    CellGrid cells(static_cast<int>(rows[0].size()), static_cast<int>(rows.size()));
    for (int row = 0; row < cells.height(); ++row) {
        for (int column = 0; column < cells.width(); ++column) {
            cells.fill({{column, row}, {column, row}}, Id(rows[row].substr(column, 1)));
        }
    }
    return {cells,
            1.0,
            {material(".", 0, false), material("#", 3, true), material("g", 3, false),
             material("l", 1, true)}};
}

/// For a property: floor with about `wallPercent` of walls.
inline std::vector<std::string> randomRows(int side, int wallPercent) {
    SplitMix64 random(pick(0, INT32_MAX));
    std::vector<std::string> rows(side, std::string(side, '.'));
    for (std::string& row : rows) {
        for (char& cell : row) {
            cell = static_cast<int>(random.next() % 100) < wallPercent ? '#' : '.';
        }
    }
    return rows;
}

} // namespace sandtable
