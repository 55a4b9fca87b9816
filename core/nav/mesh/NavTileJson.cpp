#include "nav/mesh/NavTile.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

class TileReader {
public:
    TileReader(const Json& json, const NavInput& input) : m_json(json), m_input(input) {
        const BakeSettings& settings = input.settings;
        const int last = static_cast<int>(maxCoordinate / settings.tileSize()) + 1;
        m_tile.place = {json.at("row").asInt(-last, last), json.at("column").asInt(-last, last)};
        const auto corner = [&](int step) {
            return Vec2(metresAt(std::int64_t{m_tile.place.column + step} * settings.tileVoxels,
                                 settings.voxelSize),
                        metresAt(std::int64_t{m_tile.place.row + step} * settings.tileVoxels,
                                 settings.voxelSize));
        };
        m_low = corner(0);
        m_high = corner(1);
    }

    TilePointer read() {
        const Json::Array& polygons = m_json.at("polygons").asArray();
        if (m_json.at("vertices").asArray().size() >= UINT16_MAX || polygons.empty() ||
            polygons.size() >= INT16_MAX || m_json.at("areas").asArray().size() > UINT8_MAX) {
            m_json.fail(
                "has no polygons, or more vertices, polygons or areas than a tile can hold");
        }
        m_tile.vertices =
            m_json.at("vertices").asList([this](const Json& json) { return readVertex(json); });
        m_tile.areas =
            m_json.at("areas").asList([this](const Json& json) { return readArea(json); });
        m_tile.polygons = m_json.at("polygons").asList([&](const Json& json) {
            return readPolygon(json, static_cast<int>(polygons.size()));
        });
        for (std::size_t index = 0; index < polygons.size(); ++index) {
            requireSoundEdges(m_tile.polygons[index], polygons[index]);
        }
        m_tile.listBorders();
        return std::make_shared<NavTile>(std::move(m_tile));
    }

private:
    Vec3 readVertex(const Json& json) const {
        const Vec3 point = json.asVector();
        if (glm::clamp(onGround(point), m_low, m_high) != onGround(point) ||
            std::abs(point.y) > maxCoordinate) {
            json.fail("lies outside its tile");
        }
        return point;
    }

    NavArea readArea(const Json& json) const {
        NavArea area{json.at("material").asId(), json.at("cost").asNumber()};
        if (area.cost <= 0 || area.cost != m_input.settings.costOf(area.material)) {
            json.at("cost").fail("is 0, or is not what its material costs the agent type");
        }
        area.doors = json.at("doors").asList([&](const Json& door) {
            if (!indexOfId(m_input.doors, door.asId())) {
                door.fail("is not one of the level's doors");
            }
            return door.asId();
        });
        return area;
    }

    NavPolygon readPolygon(const Json& json, int polygonCount) {
        const Json::Array& vertices = json.at("vertices").asArray();
        const Json::Array& neighbours = json.at("neighbours").asArray();
        if (vertices.size() < 3 || vertices.size() > NavPolygon::maxCorners ||
            neighbours.size() != vertices.size()) {
            json.fail(fmt::format("should have 3 to {} vertices, and as many neighbours",
                                  NavPolygon::maxCorners));
        }
        NavPolygon polygon{.corners = static_cast<std::uint8_t>(vertices.size()),
                           .area = static_cast<std::uint8_t>(
                               json.at("area").asInt(0, static_cast<int>(m_tile.areas.size()) - 1)),
                           .firstTriangle = static_cast<std::uint32_t>(m_tile.surface.size())};
        for (int corner = 0; corner < polygon.corners; ++corner) {
            polygon.vertices[corner] = static_cast<std::uint16_t>(
                vertices[corner].asInt(0, static_cast<int>(m_tile.vertices.size()) - 1));
            polygon.neighbours[corner] = static_cast<std::int16_t>(
                neighbours[corner].asInt(NavPolygon::tileBorder, polygonCount - 1));
        }
        for (const Json& triangle : json.at("surface").asArray()) {
            const Json::Array& corners = triangle.asArray();
            if (corners.size() != 3) {
                triangle.fail("should be three points");
            }
            m_tile.surface.push_back(
                {readVertex(corners[0]), readVertex(corners[1]), readVertex(corners[2])});
            ++polygon.triangles;
        }
        return polygon;
    }

    /// Whether the neighbour across an edge has that same edge, running the other way.
    bool isShared(const NavPolygon& polygon, int edge) const {
        const NavPolygon& other = m_tile.polygons[polygon.neighbours[edge]];
        for (int corner = 0; corner < other.corners; ++corner) {
            if (polygon.vertices[edge] == other.vertices[other.after(corner)] &&
                polygon.vertices[polygon.after(edge)] == other.vertices[corner]) {
                return &other != &polygon &&
                       other.neighbours[corner] == &polygon - m_tile.polygons.data();
            }
        }
        return false;
    }

    bool isOnBorder(const NavPolygon& polygon, int edge) const {
        const auto [from, to] = m_tile.edgeOf(polygon, edge);
        const std::array lines{m_high.x, m_high.y, m_low.x, m_low.y};
        const auto side = static_cast<int>(sideOf(from, to));
        return from[side % 2] == lines[side] && to[side % 2] == lines[side];
    }

    // Paths and rays trust all of this.
    void requireSoundEdges(const NavPolygon& polygon, const Json& json) const {
        if (!m_tile.isConvex(polygon)) {
            json.fail("is not convex, or its vertices run the wrong way round");
        }
        for (int edge = 0; edge < polygon.corners; ++edge) {
            if (polygon.neighbours[edge] >= 0 && !isShared(polygon, edge)) {
                json.fail(fmt::format("does not share its edge {} with its neighbour {}", edge,
                                      polygon.neighbours[edge]));
            }
            if (polygon.neighbours[edge] == NavPolygon::tileBorder && !isOnBorder(polygon, edge)) {
                json.fail(fmt::format("does not have its edge {} on the tile's border", edge));
            }
        }
    }

    const Json& m_json;
    const NavInput& m_input;
    NavTile m_tile;
    Vec2 m_low{};
    Vec2 m_high{};
};

Json writePolygon(const NavTile& tile, const NavPolygon& polygon) {
    const auto listOf = [](const auto& items) { return Json::arrayOf(items, std::identity()); };
    return Json::object(
               {{"vertices", listOf(std::span(polygon.vertices).first(polygon.corners))},
                {"neighbours", listOf(std::span(polygon.neighbours).first(polygon.corners))},
                {"area", polygon.area},
                {"surface", Json::arrayOf(tile.surfaceOf(polygon), listOf)}})
        .onOneLine();
}

Json writeArea(const NavArea& area) {
    return Json::object({{"material", area.material},
                         {"cost", area.cost},
                         {"doors", Json::arrayOf(area.doors, std::identity())}})
        .onOneLine();
}

} // namespace

NavTiles readNavTiles(const Json& tiles, const NavInput& input) {
    std::optional<TilePlace> last;
    NavTiles read = tiles.asList([&](const Json& json) {
        TilePointer tile = TileReader(json, input).read();
        if (std::exchange(last, tile->place) >= tile->place) {
            json.fail("is not after the tile before it, row by row");
        }
        return tile;
    });
    if (!fitsDetour(read)) {
        tiles.fail("has more tiles and polygons than Detour can number", "limit.navmesh_size");
    }
    return read;
}

Json writeNavTiles(const NavTiles& tiles) {
    return Json::arrayOf(tiles, [](const TilePointer& tile) {
        const auto polygon = [&](const NavPolygon& shape) { return writePolygon(*tile, shape); };
        return Json::object({{"column", tile->place.column},
                             {"row", tile->place.row},
                             {"areas", Json::arrayOf(tile->areas, writeArea)},
                             {"vertices", Json::arrayOf(tile->vertices, std::identity())},
                             {"polygons", Json::arrayOf(tile->polygons, polygon)}});
    });
}

} // namespace sandtable
