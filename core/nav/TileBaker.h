#pragma once

#include "nav/NavMeshData.h"
#include "terrain/Terrain.h"

namespace sandtable {

/// Turns the cells under one tile into polygons, with Recast.
class TileBaker {
public:
    TileBaker(const Terrain& terrain, const BakeSettings& settings, int column, int row);

    bool hasFloor() const { return m_hasFloor; }
    std::uint64_t inputHash() const { return m_inputHash; }
    /// Nothing if Recast gives up.
    std::optional<NavTile> bake() const;

private:
    /// A tile also reads this far into its neighbours, so that their edges meet.
    int borderVoxels() const { return m_settings.radiusVoxels() + 3; }
    int sideVoxels() const { return m_settings.tileVoxels + (2 * borderVoxels()); }
    /// The level's cell under the centre of a voxel, along one axis.
    int cellUnder(int tileIndex, int voxel) const;

    const Terrain& m_terrain;
    BakeSettings m_settings;
    int m_column;
    int m_row;
    bool m_hasFloor = false;
    std::uint64_t m_inputHash = 0;
};

} // namespace sandtable
