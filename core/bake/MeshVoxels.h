#pragma once

#include "bake/FloorField.h"

struct rcHeightfield;

namespace sandtable {

/// A solid stretch of one column, in voxels up from y = 0.
struct VoxelSolid {
    int bottom = 0;
    int top = 0;
    std::uint8_t area = 0; ///< Of its top.
    bool isSteep = false;  ///< Not walkable for its slope alone.
    int step = 0;          ///< On a ramp, how much higher the next column can be.
};

/// The placed meshes in one tile, rasterised by Recast.
class MeshVoxels {
public:
    MeshVoxels();
    MeshVoxels(const MeshVoxels&) = delete;
    MeshVoxels& operator=(const MeshVoxels&) = delete;
    ~MeshVoxels();

    Result<void> rasterise(const NavInput& input, const TileFrame& frame, AreaTable& areas);
    bool isEmpty() const { return !m_field; }
    void addSolids(int x, int z, std::vector<VoxelSolid>& solids) const;

private:
    std::unique_ptr<rcHeightfield> m_field;
    int m_base = 0;
    /// By Recast's own area, which has too few bits for ours.
    std::vector<std::uint8_t> m_areas;
};

} // namespace sandtable
