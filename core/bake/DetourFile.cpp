#include "bake/DetourFile.h"

#include <DetourAlloc.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>

#include <glm/gtc/type_precision.hpp>

#include <bit>

namespace sandtable {
namespace {

template <class T>
void appendBytes(std::string& bytes, const T& value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof(T));
}

void appendPoint(std::vector<float>& floats, const Vec3& point) {
    const glm::vec3 single = point;
    floats.insert(floats.end(), {single.x, single.y, single.z});
}

/// One of our tiles, in the arrays that dtCreateNavMeshData takes.
class DetourTile {
public:
    DetourTile(const NavMesh& mesh, const NavTile& tile, const std::vector<Record>& materials,
               const std::vector<const NavMesh::Link*>& links)
        : m_mesh(mesh), m_tile(tile) {
        const BakeSettings& settings = mesh.settings();
        Box heights;
        std::ranges::for_each(tile.vertices, [&](const Vec3& vertex) { heights.include(vertex); });
        const Vec2 corner = Vec2(tile.place.column, tile.place.row) * settings.tileSize();
        m_bounds = {atHeight(corner, heights.min.y),
                    atHeight(corner + settings.tileSize(), heights.max.y + settings.climb)};
        // Our heights are exact, so they get the finest steps that 16 bits allow.
        m_step = std::max((m_bounds.max.y - m_bounds.min.y) / (UINT16_MAX - 1), 0.001);
        for (const Vec3& vertex : tile.vertices) {
            const glm::u16vec3 steps = glm::round(
                (vertex - m_bounds.min) / Vec3(settings.voxelSize, m_step, settings.voxelSize));
            m_vertices.insert(m_vertices.end(), {steps.x, steps.y, steps.z});
        }
        for (const NavPolygon& polygon : tile.polygons) {
            addPolygon(polygon, materials);
            addSurface(polygon);
        }
        std::ranges::for_each(links, [this](const NavMesh::Link* link) { addLink(*link); });
    }

    std::string data() const {
        const BakeSettings& settings = m_mesh.settings();
        const glm::vec3 low = m_bounds.min;
        const glm::vec3 high = m_bounds.max;
        const std::vector radii(m_linkFlags.size(), static_cast<float>(settings.reach()));
        const std::vector<unsigned char> plain(m_linkFlags.size());
        dtNavMeshCreateParams given{.verts = m_vertices.data(),
                                    .vertCount = static_cast<int>(m_tile.vertices.size()),
                                    .polys = m_polygons.data(),
                                    .polyFlags = m_flags.data(),
                                    .polyAreas = m_areas.data(),
                                    .polyCount = static_cast<int>(m_flags.size()),
                                    .nvp = NavPolygon::maxCorners,
                                    .detailMeshes = m_surfaces.data(),
                                    .detailVerts = m_points.data(),
                                    .detailVertsCount = static_cast<int>(m_points.size() / 3),
                                    .detailTris = m_triangles.data(),
                                    .detailTriCount = static_cast<int>(m_triangles.size() / 4),
                                    .offMeshConVerts = m_linkEnds.data(),
                                    .offMeshConRad = radii.data(),
                                    .offMeshConFlags = m_linkFlags.data(),
                                    .offMeshConAreas = plain.data(),
                                    .offMeshConDir = m_linkWays.data(),
                                    .offMeshConUserID = m_linkNumbers.data(),
                                    .offMeshConCount = static_cast<int>(m_linkFlags.size()),
                                    .tileX = m_tile.place.column,
                                    .tileY = m_tile.place.row,
                                    .bmin = {low.x, low.y, low.z},
                                    .bmax = {high.x, high.y, high.z},
                                    .walkableHeight = static_cast<float>(settings.height),
                                    .walkableRadius = static_cast<float>(settings.radius),
                                    .walkableClimb = static_cast<float>(settings.climb),
                                    .cs = static_cast<float>(settings.voxelSize),
                                    .ch = static_cast<float>(m_step)};
        unsigned char* bytes = nullptr;
        int size = 0;
        if (!dtCreateNavMeshData(&given, &bytes, &size)) {
            throw std::bad_alloc(); // A tile that we have baked is within all its other limits.
        }
        const std::unique_ptr<unsigned char, void (*)(void*)> owned(bytes, dtFree);
        return {reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(size)};
    }

private:
    void addPolygon(const NavPolygon& polygon, const std::vector<Record>& materials) {
        constexpr std::uint16_t external = 0x8000;
        constexpr std::array<std::uint16_t, 4> directionBySide{2, 1, 0, 3};
        const std::size_t first = m_polygons.size();
        m_polygons.resize(first + (std::size_t{2} * NavPolygon::maxCorners), UINT16_MAX);
        for (int corner = 0; corner < polygon.corners; ++corner) {
            m_polygons[first + corner] = polygon.vertices[corner];
            const auto [from, to] = m_tile.edgeOf(polygon, corner);
            m_polygons[first + NavPolygon::maxCorners + corner] =
                polygon.neighbours[corner] == NavPolygon::tileBorder
                    ? external | directionBySide[static_cast<std::size_t>(sideOf(from, to))]
                    : static_cast<std::uint16_t>(polygon.neighbours[corner]);
        }
        const NavArea& area = m_tile.areas[polygon.area];
        const bool isClosed = std::ranges::any_of(area.doors, [this](const Id& door) {
            return !findById(m_mesh.input().doors, door)->isOpen;
        });
        m_flags.push_back(detourWalkFlag | (area.doors.empty() ? 0 : detourDoorFlag) |
                          (isClosed ? detourClosedFlag : 0));
        const std::optional<std::size_t> material = indexOfId(materials, area.material);
        m_areas.push_back(material ? std::min<std::size_t>(*material + 1, DT_MAX_AREAS - 1) : 0);
    }

    /// Detour numbers a polygon's points and triangles in a byte. One with more becomes a fan.
    void addSurface(const NavPolygon& polygon) {
        std::vector<Vec3> points(polygon.corners);
        std::ranges::transform(std::span(polygon.vertices).first(polygon.corners), points.begin(),
                               [this](std::uint16_t vertex) { return m_tile.vertices[vertex]; });
        std::vector<std::size_t> corners;
        for (const Triangle& triangle : m_tile.surfaceOf(polygon)) {
            for (const Vec3& point : triangle) {
                corners.push_back(std::ranges::find(points, point) - points.begin());
                points.resize(std::max(points.size(), corners.back() + 1), point);
            }
        }
        if (corners.empty() || std::max(points.size(), corners.size() / 3) > UINT8_MAX) {
            points.resize(polygon.corners);
            corners.clear();
            for (std::size_t corner = 2; corner < points.size(); ++corner) {
                corners.insert(corners.end(), {0, corner - 1, corner});
            }
        }
        for (const std::size_t number :
             {m_points.size() / 3, points.size(), m_triangles.size() / 4, corners.size() / 3}) {
            m_surfaces.push_back(number);
        }
        std::ranges::for_each(points, [this](const Vec3& point) { appendPoint(m_points, point); });
        for (std::size_t first = 0; first < corners.size(); first += 3) {
            unsigned edges = 0;
            for (std::size_t edge = 0; edge < 3; ++edge) {
                m_triangles.push_back(corners[first + edge]);
                edges |= isOnOutline(polygon, points[corners[first + edge]],
                                     points[corners[first + ((edge + 1) % 3)]])
                             ? unsigned{DT_DETAIL_EDGE_BOUNDARY} << (2 * edge)
                             : 0;
            }
            m_triangles.push_back(edges);
        }
    }

    bool isOnOutline(const NavPolygon& polygon, const Vec3& one, const Vec3& other) const {
        constexpr double margin = 0.01;
        for (int edge = 0; edge < polygon.corners; ++edge) {
            const auto [from, to] = m_tile.edgeOf(polygon, edge);
            if (std::max(distanceToLine(from, to, onGround(one)),
                         distanceToLine(from, to, onGround(other))) < margin) {
                return true;
            }
        }
        return false;
    }

    void addLink(const NavMesh::Link& link) {
        // Detour gives a link to the tile that holds its start, so that must not lie on the border.
        constexpr Vec3 margin(0.001, 0.0, 0.001);
        appendPoint(m_linkEnds,
                    glm::clamp(link.ends[0].point, m_bounds.min + margin, m_bounds.max - margin));
        appendPoint(m_linkEnds, link.ends[1].point);
        m_linkFlags.push_back(detourLinkFlag | (link.source->isOpen ? 0 : detourClosedFlag));
        m_linkWays.push_back(link.source->isTwoWay ? DT_OFFMESH_CON_BIDIR : 0);
        m_linkNumbers.push_back(link.source - m_mesh.input().links.data());
    }

    const NavMesh& m_mesh;
    const NavTile& m_tile;
    Box m_bounds;
    double m_step = 0.0;
    std::vector<std::uint16_t> m_vertices;
    std::vector<std::uint16_t> m_polygons;
    std::vector<std::uint16_t> m_flags;
    std::vector<unsigned char> m_areas;
    std::vector<unsigned> m_surfaces;
    std::vector<float> m_points;
    std::vector<unsigned char> m_triangles;
    std::vector<float> m_linkEnds;
    std::vector<std::uint16_t> m_linkFlags;
    std::vector<unsigned char> m_linkWays;
    std::vector<unsigned> m_linkNumbers;
};

} // namespace

DetourFile writeDetourFile(const NavMesh& mesh, const std::vector<Record>& materials) {
    DetourFile file;
    const auto placeOf = [&](const Vec3& point) {
        return glm::floor(onGround(point) / mesh.settings().tileSize());
    };
    std::map<const NavTile*, std::vector<const NavMesh::Link*>> linksByTile;
    for (const NavMesh::Link& link : mesh.links()) {
        const Vec2 apart = glm::abs(placeOf(link.ends[0].point) - placeOf(link.ends[1].point));
        if (std::max(apart.x, apart.y) > 1) {
            file.lostLinks.push_back(link.source->id);
        } else {
            linksByTile[mesh.polygon(link.ends[0].polygon).tile].push_back(&link);
        }
    }
    std::size_t mostPolygons = 1;
    for (const TilePointer& tile : mesh.tiles()) {
        mostPolygons =
            std::max(mostPolygons, tile->polygons.size() + linksByTile[tile.get()].size());
    }
    const auto side = static_cast<float>(mesh.settings().tileSize());
    const dtNavMeshParams layout{{0, 0, 0},
                                 side,
                                 side,
                                 static_cast<int>(std::bit_ceil(mesh.tiles().size())),
                                 static_cast<int>(std::bit_ceil(mostPolygons))};
    constexpr std::int32_t magic = 'M' << 24 | 'S' << 16 | 'E' << 8 | 'T';
    appendBytes(file.bytes, std::array{magic, 1, static_cast<std::int32_t>(mesh.tiles().size())});
    appendBytes(file.bytes, layout);

    // A reference is a salt of 1, above the tile's number, above room for its polygons.
    const int polygonBits = std::countr_zero(static_cast<unsigned>(layout.maxPolys));
    std::uint32_t number = 0;
    for (const TilePointer& tile : mesh.tiles()) {
        const std::string data = DetourTile(mesh, *tile, materials, linksByTile[tile.get()]).data();
        appendBytes(file.bytes, std::array{(layout.maxTiles + number++) << polygonBits,
                                           static_cast<std::uint32_t>(data.size())});
        file.bytes += data;
    }
    return file;
}

} // namespace sandtable
