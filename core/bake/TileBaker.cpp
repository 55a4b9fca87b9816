#include "bake/TileBaker.h"

#include "bake/CompactField.h"
#include "nav/tiling/BakeLimits.h"

namespace sandtable {
namespace {

// Under one voxel. At Recast's usual 1.3, a strip one voxel wide is simplified to nothing, and a
// tile's border can split a narrow corridor into two of those.
constexpr float maxEdgeErrorVoxels = 0.9F;
constexpr int mergeRegionVoxels = 400;
constexpr float surfaceSampleVoxels = 4;

class TileBaker {
public:
    TileBaker(const NavInput& input, const TilePlace& place, const TileFrame& frame,
              FloorField& floors)
        : m_settings(input.settings), m_frame(frame), m_floors(floors),
          m_field(input, frame, floors), m_tile{.place = place} {}

    Result<TilePointer> bake() {
        if (const Result<void> built = m_field.build(m_context); !built) {
            return failure(built.error());
        }
        rcContourSet contours;
        if (!findRegions() ||
            !rcBuildContours(&m_context, m_field.recast(), maxEdgeErrorVoxels, 0, contours) ||
            !rcBuildPolyMesh(&m_context, contours, NavPolygon::maxCorners, m_mesh) ||
            m_mesh.npolys >= INT16_MAX) {
            return failure(tooDetailedForRecast(m_settings));
        }
        copyVertices();
        for (std::ptrdiff_t index = 0; index < m_mesh.npolys; ++index) {
            m_tile.polygons.push_back(polygonAt(index));
        }
        if (!m_field.isLevel() && !addSurface()) {
            return failure(tooDetailedForRecast(m_settings));
        }
        // Where Recast fails to triangulate an outline, it goes on with what it has.
        std::vector<bool> isSound(m_tile.polygons.size());
        for (std::size_t index = 0; index < isSound.size(); ++index) {
            isSound[index] = m_tile.isConvex(m_tile.polygons[index]);
        }
        auto tile = std::make_shared<NavTile>(m_tile.keeping(isSound));
        return tile->polygons.empty() ? nullptr : tile;
    }

private:
    // Sweeping is several times faster than Recast's watershed, but it overruns a buffer if a row
    // has more stretches of floor than voxels, which takes floors above floors.
    bool findRegions() {
        rcCompactHeightfield& field = m_field.recast();
        const int border = m_settings.borderVoxels();
        const bool isOneFloor = std::ranges::adjacent_find(
                                    m_floors.starts, [](std::uint32_t start, std::uint32_t next) {
                                        return next - start > 1;
                                    }) == m_floors.starts.end();
        if (isOneFloor || m_field.mostRunsInARow() < m_frame.side / 2) {
            return rcBuildRegionsMonotone(&m_context, field, border, 0, mergeRegionVoxels);
        }
        return rcBuildDistanceField(&m_context, field) &&
               rcBuildRegions(&m_context, field, border, 0, mergeRegionVoxels);
    }

    /// From voxels counted from the tile's corner.
    Vec3 positionOf(std::int64_t x, std::int64_t y, std::int64_t z) const {
        const int border = m_settings.borderVoxels();
        return {metresAt(m_frame.firstX + border + x, m_settings.voxelSize),
                metresAt(m_field.base() + y, m_settings.voxelHeight),
                metresAt(m_frame.firstZ + border + z, m_settings.voxelSize)};
    }

    void copyVertices() {
        m_tile.vertices.reserve(m_mesh.nverts);
        for (std::ptrdiff_t index = 0; index < m_mesh.nverts; ++index) {
            const unsigned short* vertex = m_mesh.verts + (index * 3);
            m_tile.vertices.push_back(positionOf(vertex[0], vertex[1], vertex[2]));
        }
    }

    NavPolygon polygonAt(std::ptrdiff_t index) {
        constexpr unsigned short borderFlag = 0x8000;
        const NavArea& area = m_floors.areas.area(m_mesh.areas[index]);
        NavPolygon polygon{.area = static_cast<std::uint8_t>(std::ranges::find(m_tile.areas, area) -
                                                             m_tile.areas.begin())};
        if (polygon.area == m_tile.areas.size()) {
            m_tile.areas.push_back(area);
        }
        const unsigned short* indices = m_mesh.polys + (index * 2 * NavPolygon::maxCorners);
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

    bool addSurface() {
        const rcCompactHeightfield& field = m_field.recast();
        const std::unique_ptr<rcPolyMeshDetail, decltype(&rcFreePolyMeshDetail)> detail(
            rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
        if (!detail || !rcBuildPolyMeshDetail(&m_context, m_mesh, field,
                                              surfaceSampleVoxels * field.cs, field.ch, *detail)) {
            return false;
        }
        const Vec3 low = positionOf(0, 0, 0);
        const Vec3 high = positionOf(m_settings.tileVoxels, UINT16_MAX, m_settings.tileVoxels);
        const auto vertexAt = [&](std::size_t index) {
            const float* own = detail->verts + (index * 3);
            // Recast lifts the surface by a voxel.
            const Vec3 point = low + Vec3(own[0], own[1] - m_settings.voxelHeight, own[2]);
            return glm::clamp(
                Vec3(roundTo(point.x, 1000), roundTo(point.y, 1000), roundTo(point.z, 1000)), low,
                high);
        };
        for (std::size_t index = 0; index < m_tile.polygons.size(); ++index) {
            const unsigned* part = detail->meshes + (index * 4);
            NavPolygon& polygon = m_tile.polygons[index];
            const double height = m_tile.vertices[polygon.vertices[0]].y;
            bool isLevel = true;
            polygon.firstTriangle = static_cast<std::uint32_t>(m_tile.surface.size());
            for (std::size_t face = part[2]; face < part[2] + part[3]; ++face) {
                Triangle& triangle = m_tile.surface.emplace_back();
                for (std::size_t corner = 0; corner < 3; ++corner) {
                    triangle[corner] = vertexAt(part[0] + detail->tris[(face * 4) + corner]);
                    isLevel = isLevel &&
                              std::abs(triangle[corner].y - height) < m_settings.voxelHeight / 4;
                }
            }
            polygon.triangles = isLevel ? 0 : part[3];
        }
        return true;
    }

    const BakeSettings& m_settings;
    const TileFrame& m_frame;
    FloorField& m_floors;
    rcContext m_context{false};
    CompactField m_field;
    rcPolyMesh m_mesh;
    NavTile m_tile;
};

} // namespace

Result<TilePointer> bakeTile(const NavInput& input, const TilePlace& place) {
    const TileFrame frame(input.settings, place);
    return findFloors(input, frame).and_then([&](FloorField floors) {
        return floors.floors.empty() ? TilePointer()
                                     : TileBaker(input, place, frame, floors).bake();
    });
}

} // namespace sandtable
