#pragma once

#include "base/Json.h"
#include "nav/BakeSettings.h"

#include <array>
#include <memory>

namespace sandtable {

/// Convex. Edge i runs from vertex i to the next.
struct NavPolygon {
    static constexpr int maxCorners = 6;
    static constexpr int wall = -1;
    static constexpr int tileBorder = -2;

    int corners = 0;
    std::array<std::uint16_t, maxCorners> vertices{};
    /// For each edge, a polygon of the same tile, `wall` or `tileBorder`.
    std::array<std::int16_t, maxCorners> neighbours{};
    bool operator==(const NavPolygon&) const = default;
};

struct NavTile {
    /// In voxels from the tile's corner, so that the exported text reads back exactly.
    using Vertex = std::array<std::uint16_t, 3>;

    int column = 0;
    int row = 0;
    std::vector<Vertex> vertices;
    std::vector<NavPolygon> polygons;
    /// Of all that went into the tile. A bake keeps a tile whose input is unchanged.
    std::uint64_t inputHash = 0;
};

/// A baked navmesh as plain polygons: what the bundle holds, and what Detour's mesh is made from.
struct NavMeshData {
    BakeSettings settings;
    std::vector<std::shared_ptr<const NavTile>> tiles; ///< Row by row. None is empty.

    std::size_t polygonCount() const;
    std::size_t mostPolygonsInATile() const;
    Vec3 positionOf(const NavTile& tile, const NavTile::Vertex& vertex) const;
};

/// Whether Detour's 32-bit references can number this many. It accepts some sizes that they cannot.
bool fitsDetour(std::size_t tiles, std::size_t polygonsInATile);

NavMeshData readNavTiles(const Json& tiles, const BakeSettings& settings);
Json writeNavTiles(const NavMeshData& mesh);

} // namespace sandtable
