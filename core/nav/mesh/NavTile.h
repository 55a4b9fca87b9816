#pragma once

#include "base/Json.h"
#include "nav/Markup.h"

#include <array>
#include <memory>
#include <span>

namespace sandtable {

/// Convex. Edge i runs from vertex i to the next, and `cross(edge, point - vertex)` is negative for
/// a point inside.
struct NavPolygon {
    static constexpr int maxCorners = 6;
    static constexpr int wall = -1;
    static constexpr int tileBorder = -2;

    std::uint8_t corners = 0;
    std::uint8_t area = 0; ///< One of its tile's.
    std::array<std::uint16_t, maxCorners> vertices{};
    /// For each edge, a polygon of the same tile, `wall` or `tileBorder`.
    std::array<std::int16_t, maxCorners> neighbours{};
    /// Its part of the tile's `surface`. None if it is level.
    std::uint32_t firstTriangle = 0;
    std::uint32_t triangles = 0;

    int after(int corner) const { return corner + 1 == corners ? 0 : corner + 1; }
    bool operator==(const NavPolygon&) const = default;
};

/// What sets some polygons apart from plain floor.
struct NavArea {
    Id material; ///< Empty where a metre costs 1.
    double cost = 1.0;
    std::vector<Id> doors; ///< It can be entered only while all of these are open.
    bool isLow = false;    ///< See `BakeSettings::lowHeadroom`.
    bool operator==(const NavArea&) const = default;
};

/// Sorts row by row.
struct TilePlace {
    int row = 0;
    int column = 0;
    auto operator<=>(const TilePlace&) const = default;
};

struct NavTile {
    /// An edge on the tile's border, and the stretch of that side which it covers.
    struct BorderEdge {
        std::uint32_t polygon;
        double low;
        double high;
        bool operator==(const BorderEdge&) const = default;
    };

    TilePlace place;
    std::vector<Vec3> vertices; ///< In metres, in the level.
    std::vector<NavPolygon> polygons;
    std::vector<NavArea> areas;
    std::vector<Triangle> surface; ///< The heights of the polygons that are not level.
    std::array<std::vector<BorderEdge>, 4> borders; ///< By Side. See `listBorders`.

    void listBorders();
    /// On the ground.
    std::pair<Vec2, Vec2> edgeOf(const NavPolygon& polygon, int edge) const {
        return {onGround(vertices[polygon.vertices[edge]]),
                onGround(vertices[polygon.vertices[polygon.after(edge)]])};
    }
    std::span<const Triangle> surfaceOf(const NavPolygon& polygon) const {
        return std::span(surface).subspan(polygon.firstTriangle, polygon.triangles);
    }
    /// Of a point in the polygon.
    double heightAt(const NavPolygon& polygon, const Vec2& point) const;
    bool isConvex(const NavPolygon& polygon) const;
    /// Without the polygons that `keeps`, which is by polygon, turns down.
    NavTile keeping(const std::vector<bool>& keeps) const;
    bool operator==(const NavTile&) const = default;
};

/// The side of its tile that a border edge is on.
inline Side sideOf(const Vec2& from, const Vec2& to) {
    if (from.x == to.x) {
        return to.y > from.y ? Side::West : Side::East;
    }
    return to.x > from.x ? Side::South : Side::North;
}

using TilePointer = std::shared_ptr<const NavTile>;
/// Row by row. None is empty.
using NavTiles = std::vector<TilePointer>;

/// The first tile that is not before `place`.
inline NavTiles::const_iterator tileFrom(const NavTiles& tiles, const TilePlace& place) {
    return std::ranges::lower_bound(tiles, place, {}, [](const auto& tile) { return tile->place; });
}
TilePointer findTile(const NavTiles& tiles, const TilePlace& place);

/// The coordinate of a grid line of voxels, to the micrometre, so that it prints short.
inline double metresAt(std::int64_t voxel, double size) {
    return roundTo(static_cast<double>(voxel) * size, 1e6);
}

/// Whether Detour's 32-bit references can number this many, so that a game can load the mesh with
/// it. Detour itself accepts some sizes that they cannot.
bool fitsDetour(std::size_t tiles, std::size_t polygonsInATile);
bool fitsDetour(const NavTiles& tiles);

NavTiles readNavTiles(const Json& tiles, const NavInput& input);
Json writeNavTiles(const NavTiles& tiles);

} // namespace sandtable
