#include "nav/TileBaker.h"

#include "base/StateArchive.h"

#include <Recast.h>

namespace sandtable {
namespace {

// Under one voxel. At Recast's usual 1.3, a strip one voxel wide is simplified to nothing, and a
// tile's border can split a narrow corridor into two of those.
constexpr float maxEdgeErrorVoxels = 0.9F;
constexpr int mergeRegionVoxels = 400;

NavPolygon polygonFrom(const unsigned short* indices) {
    constexpr unsigned short borderFlag = 0x8000;
    NavPolygon polygon;
    for (int corner = 0; corner < NavPolygon::maxCorners && indices[corner] != RC_MESH_NULL_IDX;
         ++corner) {
        const unsigned short neighbour = indices[NavPolygon::maxCorners + corner];
        polygon.vertices[corner] = indices[corner];
        if (neighbour == RC_MESH_NULL_IDX) {
            polygon.neighbours[corner] = NavPolygon::wall;
        } else if (neighbour >= borderFlag) {
            polygon.neighbours[corner] = NavPolygon::tileBorder;
        } else {
            polygon.neighbours[corner] = static_cast<std::int16_t>(neighbour);
        }
        ++polygon.corners;
    }
    return polygon;
}

} // namespace

TileBaker::TileBaker(const Terrain& terrain, const BakeSettings& settings, int column, int row)
    : m_terrain(terrain), m_settings(settings), m_column(column), m_row(row) {
    StateHasher hasher;
    double cellSize = terrain.cellSize();
    hasher(cellSize, m_settings.radius, m_settings.voxelSize, m_settings.tileVoxels);
    const Cell first{cellUnder(column, 0), cellUnder(row, 0)};
    const Cell last{cellUnder(column, sideVoxels() - 1), cellUnder(row, sideVoxels() - 1)};
    for (int z = first.row; z <= last.row; ++z) {
        for (int x = first.column; x <= last.column; ++x) {
            bool walkable = !terrain.materialAt({x, z}).blocksMovement;
            m_hasFloor = m_hasFloor || walkable;
            hasher(walkable);
        }
    }
    m_inputHash = hasher.value();
}

int TileBaker::cellUnder(int tileIndex, int voxel) const {
    const double centre = (tileIndex * m_settings.tileVoxels) + voxel - borderVoxels() + 0.5;
    return static_cast<int>(std::floor(centre * m_settings.voxelSize / m_terrain.cellSize()));
}

std::optional<NavTile> TileBaker::bake() const {
    const int side = sideVoxels();
    const auto voxelSize = static_cast<float>(m_settings.voxelSize);
    const float extent = static_cast<float>(side) * voxelSize;
    const auto headroom = static_cast<int>(BakeSettings::agentHeight / BakeSettings::voxelHeight);
    const auto climb = static_cast<int>(BakeSettings::agentClimb / BakeSettings::voxelHeight);
    // Every tile is baked at the origin: Recast loses precision at large coordinates.
    const std::array<float, 3> low{};
    const std::array<float, 3> high{extent, BakeSettings::agentHeight, extent};
    rcContext context(false);
    rcHeightfield field;
    if (!rcCreateHeightfield(&context, field, side, side, low.data(), high.data(), voxelSize,
                             BakeSettings::voxelHeight)) {
        return std::nullopt;
    }

    // Cells go in as spans. Rasterising them as triangles is slower, and wrong at tile borders.
    std::vector<int> columns(side);
    for (int x = 0; x < side; ++x) {
        columns[x] = cellUnder(m_column, x);
    }
    for (int z = 0; z < side; ++z) {
        const int row = cellUnder(m_row, z);
        for (int x = 0; x < side; ++x) {
            if (!m_terrain.materialAt({columns[x], row}).blocksMovement &&
                !rcAddSpan(&context, field, x, z, 0, 1, RC_WALKABLE_AREA, climb)) {
                return std::nullopt;
            }
        }
    }

    rcCompactHeightfield compact;
    rcContourSet contours;
    rcPolyMesh mesh;
    if (!rcBuildCompactHeightfield(&context, headroom, climb, field, compact) ||
        !rcErodeWalkableArea(&context, m_settings.radiusVoxels(), compact) ||
        !rcBuildDistanceField(&context, compact) ||
        !rcBuildRegions(&context, compact, borderVoxels(), 0, mergeRegionVoxels) ||
        !rcBuildContours(&context, compact, maxEdgeErrorVoxels, 0, contours) ||
        !rcBuildPolyMesh(&context, contours, NavPolygon::maxCorners, mesh) ||
        mesh.npolys >= INT16_MAX) {
        return std::nullopt;
    }

    NavTile tile{.column = m_column, .row = m_row, .inputHash = m_inputHash};
    for (std::ptrdiff_t index = 0; index < mesh.nverts; ++index) {
        const unsigned short* vertex = mesh.verts + (index * 3);
        tile.vertices.push_back({vertex[0], vertex[1], vertex[2]});
    }
    for (std::ptrdiff_t index = 0; index < mesh.npolys; ++index) {
        tile.polygons.push_back(polygonFrom(mesh.polys + (index * 2 * NavPolygon::maxCorners)));
    }
    return tile;
}

} // namespace sandtable
