#pragma once

#include "project/Templates.h"
#include "tests/support/Rooms.h"

namespace sandtable {

inline Project roomsProject(int side) {
    const Terrain rooms = makeRooms(side);
    const std::vector<Record> materials = roomsMaterials();
    Project project = projectFromTemplate(emptyTemplate);
    project.levels.at(Id("main")).edit().cells = rooms.cells().mapped([&](const CellContent& cell) {
        const bool isWall = findById(materials, cell.material)->fields.get<bool>("blocks_movement");
        return CellContent{Id(isWall ? "wall" : "floor")};
    });
    return project;
}

} // namespace sandtable
