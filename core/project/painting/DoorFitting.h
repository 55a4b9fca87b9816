#pragma once

#include "project/Objects.h"
#include "project/painting/Painting.h"
#include "terrain/Storey.h"

namespace sandtable {

/// The cells that a door spans.
struct DoorSpan {
    CellRect cells;
    bool runsAcross = true;     ///< Along x.
    std::optional<Cell> beside; ///< If they are wall, the floor that is to go on through them.
};

/// On floor, the narrower gap between walls there, if it is of at most four cells. On a wall of up
/// to two cells between floors, an opening of at least 1.5 m where there is room for that.
std::optional<DoorSpan> planDoor(const Storey& storey, double cellSize, Cell cell);

/// Makes a door or a door actor span those cells, and opens them if they are wall.
void fitDoor(Project& project, const ObjectRef& door, const Storey& storey, double cellSize,
             const DoorSpan& span);

} // namespace sandtable
