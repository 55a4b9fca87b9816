#include "nav/mesh/NavTile.h"

#include <bit>

namespace sandtable {

void NavTile::listBorders() {
    borders = {};
    for (std::uint32_t index = 0; index < polygons.size(); ++index) {
        for (int edge = 0; edge < polygons[index].corners; ++edge) {
            if (polygons[index].neighbours[edge] == NavPolygon::tileBorder) {
                const auto [from, to] = edgeOf(polygons[index], edge);
                const int along = from.x == to.x ? 1 : 0;
                borders[static_cast<std::size_t>(sideOf(from, to))].push_back(
                    {index, std::min(from[along], to[along]), std::max(from[along], to[along])});
            }
        }
    }
}

double NavTile::heightAt(const NavPolygon& polygon, const Vec2& point) const {
    double height = vertices[polygon.vertices[0]].y;
    // Rounding can leave a point just outside every triangle, so the least outside one counts.
    double deepest = -std::numeric_limits<double>::infinity();
    for (const auto& [a, b, c] : surfaceOf(polygon)) {
        const Vec3 weights(cross(onGround(b) - point, onGround(c) - point),
                           cross(onGround(c) - point, onGround(a) - point),
                           cross(onGround(a) - point, onGround(b) - point));
        const double whole = weights.x + weights.y + weights.z;
        if (std::abs(whole) < 1e-9) {
            continue;
        }
        const Vec3 shares = weights / whole;
        if (const double depth = std::min({shares.x, shares.y, shares.z}); depth > deepest) {
            deepest = depth;
            height = std::clamp(glm::dot(shares, Vec3(a.y, b.y, c.y)), std::min({a.y, b.y, c.y}),
                                std::max({a.y, b.y, c.y}));
        }
    }
    return height;
}

bool NavTile::isConvex(const NavPolygon& polygon) const {
    for (int edge = 0; edge < polygon.corners; ++edge) {
        const auto [from, to] = edgeOf(polygon, edge);
        for (const std::uint16_t vertex : std::span(polygon.vertices).first(polygon.corners)) {
            if (cross(to - from, onGround(vertices[vertex]) - from) >
                1e-5 * glm::distance(from, to)) {
                return false;
            }
        }
    }
    return true;
}

NavTile NavTile::keeping(const std::vector<bool>& keeps) const {
    NavTile kept{.place = place, .areas = areas};
    std::vector<std::int16_t> newPolygon(polygons.size(), NavPolygon::wall);
    std::int16_t count = 0;
    for (std::size_t index = 0; index < polygons.size(); ++index) {
        newPolygon[index] = keeps[index] ? count++ : newPolygon[index];
    }
    std::vector<int> newVertex(vertices.size(), -1);
    for (std::size_t index = 0; index < polygons.size(); ++index) {
        if (!keeps[index]) {
            continue;
        }
        NavPolygon& polygon = kept.polygons.emplace_back(polygons[index]);
        for (int corner = 0; corner < polygon.corners; ++corner) {
            int& vertex = newVertex[polygon.vertices[corner]];
            if (vertex < 0) {
                vertex = static_cast<int>(kept.vertices.size());
                kept.vertices.push_back(vertices[polygon.vertices[corner]]);
            }
            polygon.vertices[corner] = static_cast<std::uint16_t>(vertex);
            std::int16_t& neighbour = polygon.neighbours[corner];
            neighbour = neighbour >= 0 ? newPolygon[neighbour] : neighbour;
        }
        polygon.firstTriangle = static_cast<std::uint32_t>(kept.surface.size());
        std::ranges::copy(surfaceOf(polygons[index]), std::back_inserter(kept.surface));
    }
    kept.listBorders();
    return kept;
}

TilePointer findTile(const NavTiles& tiles, const TilePlace& place) {
    const auto found = tileFrom(tiles, place);
    return found != tiles.end() && (*found)->place == place ? *found : nullptr;
}

bool fitsDetour(std::size_t tiles, std::size_t polygonsInATile) {
    constexpr std::size_t most = std::size_t{1} << 22U;
    return tiles <= most && std::bit_ceil(tiles) * std::bit_ceil(polygonsInATile) <= most;
}

bool fitsDetour(const NavTiles& tiles) {
    std::size_t fullest = 0;
    for (const TilePointer& tile : tiles) {
        fullest = std::max(fullest, tile->polygons.size());
    }
    return fitsDetour(tiles.size(), fullest);
}

} // namespace sandtable
