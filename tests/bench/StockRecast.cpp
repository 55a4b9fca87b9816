#include "tests/bench/StockRecast.h"

#include <DetourNavMeshBuilder.h>
#include <Recast.h>
#include <glm/gtc/type_ptr.hpp>

namespace sandtable {
namespace {

constexpr float voxel = 0.25F;
constexpr float voxelHeight = 0.2F;
constexpr int tileVoxels = 64;
constexpr int radius = 2;
constexpr int headroom = 10;
constexpr int climb = 2;
constexpr int border = radius + 3;
constexpr float tileMetres = tileVoxels * voxel;

bool touchesFloor(const Terrain& terrain, Cell cell) {
    for (int neighbour = 0; neighbour < 9; ++neighbour) {
        if (isOpen(terrain, {cell.column + (neighbour % 3) - 1, cell.row + (neighbour / 3) - 1})) {
            return true;
        }
    }
    return false;
}

} // namespace

StockRecast::StockRecast(const Terrain& terrain)
    : m_tilesPerSide(static_cast<int>(std::ceil(terrain.size().x / tileMetres))),
      m_trianglesOfTile(static_cast<std::size_t>(m_tilesPerSide) * m_tilesPerSide) {
    const Vec3 x(1, 0, 0);
    const Vec3 up(0, 3, 0);
    const Vec3 z(0, 0, 1);
    for (int row = 0; row < terrain.cells().height(); ++row) {
        for (int column = 0; column < terrain.cells().width(); ++column) {
            const Vec3 corner(column, 0, row);
            if (isOpen(terrain, {column, row})) {
                addQuad(corner, z, x);
            } else if (touchesFloor(terrain, {column, row})) {
                addQuad(corner + up, z, x);
                addQuad(corner, up, x);
                addQuad(corner, z, up);
                addQuad(corner + z, x, up);
                addQuad(corner + x, up, z);
            }
        }
    }
}

void StockRecast::addQuad(const Vec3& corner, const Vec3& first, const Vec3& second) {
    const int base = static_cast<int>(m_vertices.size() / 3);
    const Vec3 far = corner + first + second;
    for (const glm::vec3 point : {corner, corner + first, far, corner + second}) {
        m_vertices.insert(m_vertices.end(), {point.x, point.y, point.z});
    }
    const auto tileAt = [this](double metres) {
        return std::clamp(static_cast<int>(metres / tileMetres), 0, m_tilesPerSide - 1);
    };
    constexpr double margin = border * voxel;
    for (int row = tileAt(corner.z - margin); row <= tileAt(far.z + margin); ++row) {
        for (int column = tileAt(corner.x - margin); column <= tileAt(far.x + margin); ++column) {
            std::vector<int>& triangles = m_trianglesOfTile[(row * m_tilesPerSide) + column];
            triangles.insert(triangles.end(), {base, base + 1, base + 2, base, base + 2, base + 3});
        }
    }
}

std::unique_ptr<dtNavMesh> StockRecast::bake() const {
    const dtNavMeshParams params{
        {0, 0, 0}, tileMetres, tileMetres, m_tilesPerSide * m_tilesPerSide, 1024};
    auto mesh = std::make_unique<dtNavMesh>();
    mesh->init(&params);
    for (int tile = 0; tile < params.maxTiles; ++tile) {
        addTile(*mesh, tile % m_tilesPerSide, tile / m_tilesPerSide);
    }
    return mesh;
}

void StockRecast::addTile(dtNavMesh& mesh, int column, int row) const {
    constexpr int side = tileVoxels + (2 * border);
    const glm::vec3 low =
        glm::vec3((column * tileVoxels) - border, 0, (row * tileVoxels) - border) * voxel;
    const glm::vec3 high = low + glm::vec3(side * voxel, 4, side * voxel);
    const std::vector<int>& triangles = m_trianglesOfTile[(row * m_tilesPerSide) + column];
    const int triangleCount = static_cast<int>(triangles.size() / 3);
    const int vertexCount = static_cast<int>(m_vertices.size() / 3);
    std::vector<unsigned char> areas(triangleCount);

    rcContext context(false);
    rcHeightfield field;
    rcCreateHeightfield(&context, field, side, side, glm::value_ptr(low), glm::value_ptr(high),
                        voxel, voxelHeight);
    rcMarkWalkableTriangles(&context, 45, m_vertices.data(), vertexCount, triangles.data(),
                            triangleCount, areas.data());
    rcRasterizeTriangles(&context, m_vertices.data(), vertexCount, triangles.data(), areas.data(),
                         triangleCount, field, climb);
    rcFilterLowHangingWalkableObstacles(&context, climb, field);
    rcFilterLedgeSpans(&context, headroom, climb, field);
    rcFilterWalkableLowHeightSpans(&context, headroom, field);
    rcCompactHeightfield compact;
    rcBuildCompactHeightfield(&context, headroom, climb, field, compact);
    rcErodeWalkableArea(&context, radius, compact);
    rcBuildDistanceField(&context, compact);
    rcBuildRegions(&context, compact, border, 64, 400);
    rcContourSet contours;
    rcBuildContours(&context, compact, 1.3F, 0, contours);
    rcPolyMesh polygons;
    rcBuildPolyMesh(&context, contours, DT_VERTS_PER_POLYGON, polygons);
    const std::unique_ptr<rcPolyMeshDetail, decltype(&rcFreePolyMeshDetail)> detail(
        rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    rcBuildPolyMeshDetail(&context, polygons, compact, 1.5F, 0.2F, *detail);
    std::fill_n(polygons.flags, polygons.npolys, 1);

    dtNavMeshCreateParams params{.verts = polygons.verts,
                                 .vertCount = polygons.nverts,
                                 .polys = polygons.polys,
                                 .polyFlags = polygons.flags,
                                 .polyAreas = polygons.areas,
                                 .polyCount = polygons.npolys,
                                 .nvp = polygons.nvp,
                                 .detailMeshes = detail->meshes,
                                 .detailVerts = detail->verts,
                                 .detailVertsCount = detail->nverts,
                                 .detailTris = detail->tris,
                                 .detailTriCount = detail->ntris,
                                 .tileX = column,
                                 .tileY = row,
                                 .walkableHeight = 2,
                                 .walkableRadius = 0.4F,
                                 .walkableClimb = 0.4F,
                                 .cs = voxel,
                                 .ch = voxelHeight,
                                 .buildBvTree = true};
    rcVcopy(params.bmin, polygons.bmin);
    rcVcopy(params.bmax, polygons.bmax);
    unsigned char* data = nullptr;
    int size = 0;
    if (dtCreateNavMeshData(&params, &data, &size)) {
        mesh.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr);
    }
}

NavTiles tilesOf(const dtNavMesh& mesh) {
    NavTiles tiles;
    for (int index = 0; index < mesh.getMaxTiles(); ++index) {
        const dtMeshTile& theirs = *mesh.getTile(index);
        if (theirs.header == nullptr) {
            continue;
        }
        NavTile tile{.place = {theirs.header->y, theirs.header->x}, .areas = {NavArea()}};
        for (std::ptrdiff_t vertex = 0; vertex < theirs.header->vertCount; ++vertex) {
            tile.vertices.emplace_back(glm::make_vec3(theirs.verts + (vertex * 3)));
        }
        for (const dtPoly& polygon : std::span(theirs.polys, theirs.header->polyCount)) {
            NavPolygon& ours = tile.polygons.emplace_back(NavPolygon{polygon.vertCount});
            std::ranges::copy(polygon.verts, ours.vertices.begin());
            // Detour counts neighbours from 1, so that 0 is a wall.
            std::ranges::transform(polygon.neis, ours.neighbours.begin(), [](int neighbour) {
                return static_cast<std::int16_t>(neighbour >= DT_EXT_LINK ? NavPolygon::tileBorder
                                                                          : neighbour - 1);
            });
        }
        tile.listBorders();
        tiles.push_back(std::make_shared<NavTile>(std::move(tile)));
    }
    return tiles;
}

StockPaths::StockPaths(std::unique_ptr<dtNavMesh> mesh)
    : m_mesh(std::move(mesh)), m_corridor(longest), m_corners(longest) {
    m_query.init(m_mesh.get(), 65'535);
}

double StockPaths::totalLength(const Queries& queries) {
    double total = 0;
    for (const auto& [from, to] : queries) {
        total += lengthOf(from, to);
    }
    return total;
}

double StockPaths::lengthOf(const Vec3& from, const Vec3& to) {
    const dtQueryFilter filter;
    const glm::vec3 extent(1);
    std::array<dtPolyRef, 2> polygons{};
    std::array<glm::vec3, 2> ends{from, to};
    for (std::size_t end = 0; end < 2; ++end) {
        const glm::vec3 wanted = ends[end];
        m_query.findNearestPoly(glm::value_ptr(wanted), glm::value_ptr(extent), &filter,
                                &polygons[end], glm::value_ptr(ends[end]));
    }
    int count = 0;
    m_query.findPath(polygons[0], polygons[1], glm::value_ptr(ends[0]), glm::value_ptr(ends[1]),
                     &filter, m_corridor.data(), &count, longest);
    if (count == 0 || m_corridor[count - 1] != polygons[1]) {
        throw std::runtime_error("The baseline found no path.");
    }
    m_query.findStraightPath(glm::value_ptr(ends[0]), glm::value_ptr(ends[1]), m_corridor.data(),
                             count, glm::value_ptr(m_corners[0]), nullptr, nullptr, &count,
                             longest);
    double length = 0;
    for (int corner = 1; corner < count; ++corner) {
        length += glm::distance(m_corners[corner - 1], m_corners[corner]);
    }
    return length;
}

} // namespace sandtable
