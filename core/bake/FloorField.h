#pragma once

#include "base/Problem.h"
#include "nav/mesh/NavTile.h"

namespace sandtable {

/// The voxels of a tile and its border, and the part of the level that they cover.
struct TileFrame {
    TileFrame(const BakeSettings& settings, const TilePlace& place)
        : side(settings.tileVoxels + (2 * settings.borderVoxels())),
          firstX((std::int64_t{place.column} * settings.tileVoxels) - settings.borderVoxels()),
          firstZ((std::int64_t{place.row} * settings.tileVoxels) - settings.borderVoxels()),
          voxelSize(settings.voxelSize) {}

    Vec2 pointAt(double x, double z) const {
        return Vec2(static_cast<double>(firstX) + x, static_cast<double>(firstZ) + z) * voxelSize;
    }
    /// At every height.
    Box bounds() const {
        return {atHeight(pointAt(0, 0), -maxCoordinate),
                atHeight(pointAt(side, side), maxCoordinate)};
    }

    int side;
    std::int64_t firstX;
    std::int64_t firstZ;
    double voxelSize;
};

/// Numbers the kinds of floor in one tile, from 1, as Recast's areas. 0 is not walkable.
class AreaTable {
public:
    /// `slope` keeps a ramp's polygons apart from level ones, so that both are flat.
    std::uint8_t numberOf(const NavArea& area, int slope);
    const NavArea& area(std::uint8_t number) const { return m_entries[number - 1].first; }
    int slope(std::uint8_t number) const { return m_entries[number - 1].second; }
    bool hasOverflowed() const { return m_overflowed; }

private:
    std::vector<std::pair<NavArea, int>> m_entries;
    bool m_overflowed = false;
};

/// A place to stand in one column of voxels. Heights count voxels up from y = 0.
struct VoxelFloor {
    int height;
    std::uint8_t room; ///< Above it, or 255 for that or more.
    std::uint8_t area;
    std::uint8_t step; ///< The most that a neighbour may differ in height.
};

/// Where an agent could stand in a tile, before its radius counts.
struct FloorField {
    std::vector<VoxelFloor> floors; ///< Column by column and row by row, each from the bottom up.
    std::vector<std::uint32_t> starts; ///< Each column's first floor, and then the count.
    AreaTable areas;
};

/// Cells become floors directly, which is much faster than rasterising them, and exact.
Result<FloorField> findFloors(const NavInput& input, const TileFrame& frame);

/// Of the floor of a material that can be walked on.
NavArea areaOf(const BakeSettings& settings, const Id& material);

} // namespace sandtable
