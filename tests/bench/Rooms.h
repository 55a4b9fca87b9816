#pragma once

#include "nav/Markup.h"

namespace sandtable {

/// A level of `side` x `side` cells of 1 m: a room with a pillar in each block of 16, joined by
/// corridors. It is the same on every run.
Terrain makeRooms(int side);

std::vector<Record> roomsMaterials();
/// The agent and the voxels that both sides of every benchmark bake with.
BakeSettings roomsSettings();

inline bool isOpen(const Terrain& terrain, Cell cell) {
    return !terrain.materialAt(cell).blocksMovement;
}

using Queries = std::vector<std::pair<Vec3, Vec3>>;

/// Pairs of open cells' centres, at least half the level apart.
Queries longQueries(const Terrain& terrain, std::size_t count);

} // namespace sandtable
