#pragma once

#include "base/Descriptor.h"

namespace sandtable {

const TypeDescriptor& agentTypeDescriptor();

/// How the navmesh for one type of agent is baked. Recast's cells are called voxels here, to keep
/// them apart from a level's cells.
struct BakeSettings {
    static constexpr double voxelHeight = 0.2;
    /// Where voxel heights are counted from, which puts the top of the first at y = 0.
    static constexpr double baseHeight = -voxelHeight;
    static constexpr double agentHeight = 2.0;
    static constexpr double agentClimb = 0.4;

    double radius = 0.0;
    double voxelSize = 0.0;
    int tileVoxels = 0;

    static BakeSettings from(const Fields& agentType);

    /// Recast keeps whole voxels clear of walls, so the radius rounds up.
    int radiusVoxels() const { return static_cast<int>(std::ceil((radius / voxelSize) - 1e-9)); }
    double tileSize() const { return tileVoxels * voxelSize; }
    bool operator==(const BakeSettings&) const = default;
};

} // namespace sandtable
