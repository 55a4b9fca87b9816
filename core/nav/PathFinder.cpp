#include "nav/PathFinder.h"

#include "nav/Scatter.h"

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <set>
#include <span>
#include <stdexcept>

namespace sandtable {
namespace {

void requireDetour(bool succeeded) {
    // Sizes are checked when a mesh is baked or read, so only a lack of memory gets here.
    if (!succeeded) {
        throw std::runtime_error("Detour could not allocate the navmesh.");
    }
}

/// An edge's neighbour as Recast writes it, which names the side of the tile that a border is on.
unsigned short recastNeighbour(const NavTile& tile, const NavPolygon& polygon, int edge, int side) {
    constexpr unsigned short none = 0xffff;
    if (polygon.neighbours[edge] >= 0) {
        return polygon.neighbours[edge];
    }
    const NavTile::Vertex& one = tile.vertices[polygon.vertices[edge]];
    const NavTile::Vertex& other = tile.vertices[polygon.vertices[(edge + 1) % polygon.corners]];
    const std::array<std::pair<int, int>, 4> borders{{{0, 0}, {2, side}, {0, side}, {2, 0}}};
    for (unsigned short border = 0; border < 4; ++border) {
        const auto [axis, at] = borders[border];
        if (polygon.neighbours[edge] == NavPolygon::tileBorder && one[axis] == at &&
            other[axis] == at) {
            return 0x8000U | border;
        }
    }
    return none;
}

void addTile(dtNavMesh& mesh, const NavTile& tile, const BakeSettings& settings) {
    constexpr std::size_t stride = 2 * std::size_t{NavPolygon::maxCorners};
    std::vector<unsigned short> vertices;
    int top = 0;
    for (const NavTile::Vertex& vertex : tile.vertices) {
        vertices.insert(vertices.end(), vertex.begin(), vertex.end());
        top = std::max<int>(top, vertex[1]);
    }
    std::vector<unsigned short> polygons(tile.polygons.size() * stride, 0xffff);
    for (std::size_t index = 0; index < tile.polygons.size(); ++index) {
        const NavPolygon& polygon = tile.polygons[index];
        for (int edge = 0; edge < polygon.corners; ++edge) {
            polygons[(index * stride) + edge] = polygon.vertices[edge];
            polygons[(index * stride) + NavPolygon::maxCorners + edge] =
                recastNeighbour(tile, polygon, edge, settings.tileVoxels);
        }
    }
    const std::vector<unsigned short> flags(tile.polygons.size(), 1);
    const std::vector<unsigned char> areas(tile.polygons.size(), 0);

    dtNavMeshCreateParams params{};
    params.verts = vertices.data();
    params.vertCount = static_cast<int>(tile.vertices.size());
    params.polys = polygons.data();
    params.polyFlags = flags.data();
    params.polyAreas = areas.data();
    params.polyCount = static_cast<int>(tile.polygons.size());
    params.nvp = NavPolygon::maxCorners;
    params.tileX = tile.column;
    params.tileY = tile.row;
    const double size = settings.tileSize();
    const Vec3 low(tile.column * size, BakeSettings::baseHeight, tile.row * size);
    const Vec3 high = low + Vec3(size, (top + 1) * BakeSettings::voxelHeight, size);
    for (int axis = 0; axis < 3; ++axis) {
        params.bmin[axis] = static_cast<float>(low[axis]);
        params.bmax[axis] = static_cast<float>(high[axis]);
    }
    params.walkableHeight = BakeSettings::agentHeight;
    params.walkableRadius = static_cast<float>(settings.radius);
    params.walkableClimb = BakeSettings::agentClimb;
    params.cs = static_cast<float>(settings.voxelSize);
    params.ch = BakeSettings::voxelHeight;

    unsigned char* data = nullptr;
    int dataSize = 0;
    requireDetour(dtCreateNavMeshData(&params, &data, &dataSize));
    const bool added = dtStatusSucceed(mesh.addTile(data, dataSize, DT_TILE_FREE_DATA, 0, nullptr));
    if (!added) {
        dtFree(data);
    }
    requireDetour(added);
}

} // namespace

struct PathFinder::Detour {
    struct Place {
        dtPolyRef polygon = 0;
        glm::vec3 point{};
    };

    std::optional<Place> locate(const Vec3& point) const {
        if (glm::clamp(point, -maxCoordinate, maxCoordinate) != point) {
            return std::nullopt;
        }
        const glm::vec3 centre(point);
        const glm::vec3 extent(reach, BakeSettings::agentHeight, reach);
        Place place;
        query.findNearestPoly(glm::value_ptr(centre), glm::value_ptr(extent), &filter,
                              &place.polygon, glm::value_ptr(place.point));
        // Detour compares bounding boxes only, so its answer can be much further than `extent`.
        const bool near = glm::distance(onGround(place.point), onGround(point)) <= reach;
        return place.polygon != 0 && near ? std::optional(place) : std::nullopt;
    }

    /// Detour's search passes through edge midpoints, which can bend a path over open floor.
    bool isStraightShot(const Place& start, const Place& end) const {
        dtRaycastHit hit{};
        const dtStatus status = query.raycast(start.polygon, glm::value_ptr(start.point),
                                              glm::value_ptr(end.point), &filter, 0, &hit);
        return dtStatusSucceed(status) && hit.t > 1.0F;
    }

    std::vector<Vec3> cornersAlong(const Place& start, const Place& end, int polygons) const {
        // Detour moves `end` into the last polygon when the corridor stops short of it.
        std::vector<glm::vec3> corners(static_cast<std::size_t>(polygons) + 2);
        int count = 0;
        query.findStraightPath(glm::value_ptr(start.point), glm::value_ptr(end.point),
                               corridor.data(), polygons, glm::value_ptr(corners.front()), nullptr,
                               nullptr, &count, static_cast<int>(corners.size()));
        return {corners.begin(), corners.begin() + count};
    }

    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtQueryFilter filter;
    double reach = 0.0;
    std::vector<dtPolyRef> corridor;
};

const char* nameOf(PathStatus status) {
    constexpr std::array names{"complete", "partial", "unreachable", "off_mesh", "out_of_budget"};
    return names[static_cast<std::size_t>(status)];
}

double Path::length() const {
    double total = 0.0;
    for (std::size_t index = 1; index < points.size(); ++index) {
        total += glm::distance(points[index - 1], points[index]);
    }
    return total;
}

PathFinder::PathFinder(const NavMeshData& mesh, int searchNodes)
    : m_detour(std::make_unique<Detour>()) {
    dtNavMeshParams params{};
    params.tileWidth = params.tileHeight = static_cast<float>(mesh.settings.tileSize());
    params.maxTiles = static_cast<int>(std::max<std::size_t>(mesh.tiles.size(), 1));
    params.maxPolys = static_cast<int>(std::max<std::size_t>(mesh.mostPolygonsInATile(), 1));
    requireDetour(dtStatusSucceed(m_detour->mesh.init(&params)));
    for (const auto& tile : mesh.tiles) {
        addTile(m_detour->mesh, *tile, mesh.settings);
    }
    requireDetour(dtStatusSucceed(m_detour->query.init(&m_detour->mesh, searchNodes)));
    m_detour->corridor.resize(searchNodes);
    // Enough to reach the mesh from a room's corner, across the diagonal of the eroded margin.
    m_detour->reach = ((1.5 * mesh.settings.radiusVoxels()) + 0.5) * mesh.settings.voxelSize;
}

PathFinder::PathFinder(PathFinder&& other) noexcept = default;
PathFinder& PathFinder::operator=(PathFinder&& other) noexcept = default;
PathFinder::~PathFinder() = default;

std::optional<Vec3> PathFinder::nearestPoint(const Vec3& point) const {
    const auto place = m_detour->locate(point);
    return place ? std::optional<Vec3>(place->point) : std::nullopt;
}

// Detour's own needs its shared node pool and a global random function, and overshoots the radius.
std::optional<Vec3> PathFinder::randomPointNear(const Vec3& from, double radius,
                                                std::uint64_t seed) const {
    const auto start = m_detour->locate(from);
    if (!start) {
        return std::nullopt;
    }
    Scatter scatter(from, radius);
    std::vector<dtPolyRef> queue{start->polygon};
    std::set<dtPolyRef> seen{start->polygon};
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const dtMeshTile* tile = nullptr;
        const dtPoly* polygon = nullptr;
        m_detour->mesh.getTileAndPolyByRefUnsafe(queue[next], &tile, &polygon);
        std::vector<Vec3> corners;
        for (const std::size_t vertex : std::span(polygon->verts, polygon->vertCount)) {
            corners.emplace_back(glm::make_vec3(tile->verts + (vertex * 3)));
        }
        if (!scatter.add(std::move(corners))) {
            continue;
        }
        for (unsigned link = polygon->firstLink; link != DT_NULL_LINK;
             link = tile->links[link].next) {
            if (seen.insert(tile->links[link].ref).second) {
                queue.push_back(tile->links[link].ref);
            }
        }
    }
    return scatter.draw(seed).value_or(start->point);
}

Path PathFinder::findPath(const Vec3& from, const Vec3& to, PathOptions options) {
    const auto start = m_detour->locate(from);
    const auto end = m_detour->locate(to);
    if (!start || !end) {
        return {PathStatus::OffMesh};
    }
    if (m_detour->isStraightShot(*start, *end)) {
        return {PathStatus::Complete, {start->point, end->point}};
    }
    int polygons = 0;
    const dtStatus status = m_detour->query.findPath(
        start->polygon, end->polygon, glm::value_ptr(start->point), glm::value_ptr(end->point),
        &m_detour->filter, m_detour->corridor.data(), &polygons,
        static_cast<int>(m_detour->corridor.size()));
    // A search that fell short still "succeeds": only its last polygon tells.
    if (polygons > 0 && m_detour->corridor[polygons - 1] == end->polygon) {
        return {PathStatus::Complete, m_detour->cornersAlong(*start, *end, polygons)};
    }
    if (dtStatusDetail(status, DT_OUT_OF_NODES)) {
        return {PathStatus::OutOfBudget};
    }
    if (options.allowPartial && polygons > 0) {
        return {PathStatus::Partial, m_detour->cornersAlong(*start, *end, polygons)};
    }
    return {PathStatus::Unreachable};
}

} // namespace sandtable
