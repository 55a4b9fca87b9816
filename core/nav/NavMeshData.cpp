#include "nav/NavMeshData.h"

#include <fmt/format.h>

#include <bit>
#include <set>
#include <span>

namespace sandtable {
namespace {

NavTile::Vertex readVertex(const Json& json, const NavTile& tile, const BakeSettings& settings) {
    const Vec3 point = json.asVector();
    const Vec3 voxel =
        glm::round(Vec3((point.x / settings.voxelSize) - (1.0 * tile.column * settings.tileVoxels),
                        (point.y - BakeSettings::baseHeight) / BakeSettings::voxelHeight,
                        (point.z / settings.voxelSize) - (1.0 * tile.row * settings.tileVoxels)));
    const Vec3 highest(settings.tileVoxels, UINT16_MAX, settings.tileVoxels);
    if (voxel != glm::clamp(voxel, Vec3(0.0), highest)) {
        json.fail("lies outside its tile");
    }
    return {static_cast<std::uint16_t>(voxel.x), static_cast<std::uint16_t>(voxel.y),
            static_cast<std::uint16_t>(voxel.z)};
}

NavPolygon readPolygon(const Json& json, int vertexCount, int polygonCount) {
    const Json::Array& vertices = json.at("vertices").asArray();
    const Json::Array& neighbours = json.at("neighbours").asArray();
    if (vertices.size() < 3 || vertices.size() > NavPolygon::maxCorners ||
        neighbours.size() != vertices.size()) {
        json.fail(fmt::format("should have 3 to {} vertices, and as many neighbours",
                              NavPolygon::maxCorners));
    }
    NavPolygon polygon{.corners = static_cast<int>(vertices.size())};
    for (int corner = 0; corner < polygon.corners; ++corner) {
        polygon.vertices[corner] =
            static_cast<std::uint16_t>(vertices[corner].asInt(0, vertexCount - 1));
        polygon.neighbours[corner] = static_cast<std::int16_t>(
            neighbours[corner].asInt(NavPolygon::tileBorder, polygonCount - 1));
    }
    return polygon;
}

/// Whether the neighbour across an edge has that same edge, running the other way.
bool isSharedEdge(const NavTile& tile, const NavPolygon& polygon, int edge) {
    const NavPolygon& other = tile.polygons[polygon.neighbours[edge]];
    const std::pair ends(polygon.vertices[edge], polygon.vertices[(edge + 1) % polygon.corners]);
    for (int corner = 0; corner < other.corners; ++corner) {
        if (ends ==
            std::pair(other.vertices[(corner + 1) % other.corners], other.vertices[corner])) {
            return &other != &polygon;
        }
    }
    return false;
}

// Detour trusts the neighbours: a ray cast across a wrong one can go round for ever.
void requireSharedEdges(const NavTile& tile, const Json::Array& polygons) {
    for (std::size_t index = 0; index < polygons.size(); ++index) {
        const NavPolygon& polygon = tile.polygons[index];
        for (int edge = 0; edge < polygon.corners; ++edge) {
            if (polygon.neighbours[edge] >= 0 && !isSharedEdge(tile, polygon, edge)) {
                polygons[index].fail(fmt::format("does not share its edge {} with its neighbour {}",
                                                 edge, polygon.neighbours[edge]));
            }
        }
    }
}

std::shared_ptr<const NavTile> readTile(const Json& json, const BakeSettings& settings) {
    const int lastTile = static_cast<int>(maxCoordinate / settings.tileSize());
    NavTile tile{.column = json.at("column").asInt(0, lastTile),
                 .row = json.at("row").asInt(0, lastTile)};
    const auto vertexCount = std::ssize(json.at("vertices").asArray());
    const auto polygonCount = std::ssize(json.at("polygons").asArray());
    if (vertexCount >= UINT16_MAX || polygonCount == 0 || polygonCount >= INT16_MAX) {
        json.fail("has no polygons, or more vertices or polygons than a tile can hold");
    }
    tile.vertices = json.at("vertices").asList([&](const Json& vertex) {
        return readVertex(vertex, tile, settings);
    });
    tile.polygons = json.at("polygons").asList([&](const Json& polygon) {
        return readPolygon(polygon, static_cast<int>(vertexCount), static_cast<int>(polygonCount));
    });
    requireSharedEdges(tile, json.at("polygons").asArray());
    return std::make_shared<NavTile>(std::move(tile));
}

Json writePolygon(const NavPolygon& polygon) {
    const auto corners = static_cast<std::size_t>(polygon.corners);
    return Json::object({{"vertices", Json::arrayOf(std::span(polygon.vertices).first(corners),
                                                    std::identity())},
                         {"neighbours", Json::arrayOf(std::span(polygon.neighbours).first(corners),
                                                      std::identity())}})
        .onOneLine();
}

} // namespace

std::size_t NavMeshData::polygonCount() const {
    std::size_t count = 0;
    for (const auto& tile : tiles) {
        count += tile->polygons.size();
    }
    return count;
}

std::size_t NavMeshData::mostPolygonsInATile() const {
    std::size_t most = 0;
    for (const auto& tile : tiles) {
        most = std::max(most, tile->polygons.size());
    }
    return most;
}

Vec3 NavMeshData::positionOf(const NavTile& tile, const NavTile::Vertex& vertex) const {
    constexpr double micrometres = 1e6;
    const auto along = [&](int tileIndex, int voxel) {
        return roundTo(((tileIndex * settings.tileVoxels) + voxel) * settings.voxelSize,
                       micrometres);
    };
    return {
        along(tile.column, vertex[0]),
        roundTo(BakeSettings::baseHeight + (vertex[1] * BakeSettings::voxelHeight), micrometres),
        along(tile.row, vertex[2])};
}

bool fitsDetour(std::size_t tiles, std::size_t polygonsInATile) {
    return std::bit_ceil(tiles) * std::bit_ceil(polygonsInATile) <= std::size_t{1} << 22U;
}

NavMeshData readNavTiles(const Json& tiles, const BakeSettings& settings) {
    std::set<std::pair<int, int>> places;
    NavMeshData mesh{settings, tiles.asList([&](const Json& json) {
                         auto tile = readTile(json, settings);
                         if (!places.emplace(tile->column, tile->row).second) {
                             json.fail("is in the place of an earlier tile");
                         }
                         return tile;
                     })};
    if (!fitsDetour(mesh.tiles.size(), mesh.mostPolygonsInATile())) {
        tiles.fail("has more tiles and polygons than Detour can number", "limit.navmesh_size");
    }
    return mesh;
}

Json writeNavTiles(const NavMeshData& mesh) {
    return Json::arrayOf(mesh.tiles, [&](const auto& tile) {
        const auto position = [&](const auto& vertex) { return mesh.positionOf(*tile, vertex); };
        return Json::object({{"column", tile->column},
                             {"row", tile->row},
                             {"vertices", Json::arrayOf(tile->vertices, position)},
                             {"polygons", Json::arrayOf(tile->polygons, writePolygon)}});
    });
}

} // namespace sandtable
