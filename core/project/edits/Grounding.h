#pragma once

#include "project/Objects.h"

namespace sandtable {

// These keep what is placed in a level where it was among the cells, as those change. `before` is
// the level's terrain as it was.

/// What stood on a floor that is now higher or lower stands on it again.
void followFloors(Project& project, const Id& level, const Terrain& before);
/// What was on a storey goes up or down with its elevation.
void followElevations(Project& project, const Id& level, const Terrain& before);
/// Positions and boxes grow with the size of a cell.
void followCellSize(Project& project, const Id& level, const Terrain& before);

/// Those that lie wholly on a storey.
std::vector<ObjectRef> objectsOn(const Project& project, const ObjectRef& storey);

} // namespace sandtable
