#pragma once

#include "bake/explain/Doorways.h"
#include "nav/mesh/MeshSearch.h"

namespace sandtable {

/// Where the navmesh is met on both sides of a choke, and the floor that was crossed to get there.
struct Passage {
    std::array<Vec3, 2> sides{};
    double length = 0.0;
    Box extent;
    bool isMarkCentred = false;
};

/// Below this width a bake may close a passage.
inline double doubtfulWidth(const BakeSettings& settings) {
    return ((2 * settings.radiusVoxels()) + 2) * settings.voxelSize;
}

/// Whether the mesh joins its two sides without much of a detour.
bool hasShortWay(MeshSearch& search, const Passage& passage);

/// Gives the doorways of one cause the coarsest voxels that open them all, or else the most.
void findRemedies(const NavInput& input, ClosedDoorway::Cause cause,
                  std::span<std::pair<ClosedDoorway, Passage>> found, const WorkContext& work);

} // namespace sandtable
