#pragma once

#include "import/levels/Things.h"
#include "import/sources/LooseReader.h"

#include <memory>

namespace sandtable {

// A Tiled map as plain data, in its own pixels, whether it was XML or JSON.

struct TiledTileset;

/// A global tile id, with its tileset looked up.
struct TiledTile {
    const TiledTileset* tileset = nullptr; ///< Null for no tile.
    int id = 0;
    Orientation turn;
    bool isHexTurned = false;
};

struct TiledObject {
    enum class Shape : std::uint8_t { Rectangle, Ellipse, Point, Polygon, Polyline };

    int id = 0;
    std::string name;
    std::string kind;
    Shape shape = Shape::Rectangle;
    Vec2 position{};
    Vec2 size{};
    double rotation = 0.0;    ///< In degrees, clockwise about its position.
    std::vector<Vec2> points; ///< From its position.
    TiledTile tile;
    bool isVisible = true;
    std::vector<Trait> traits;
    SourcePlace place;
};

/// What a tileset says of one of its tiles.
struct TiledTileFacts {
    std::string kind;
    std::vector<Trait> traits;
    std::vector<TiledObject> collision;
    bool isAnimated = false;
    // In a collection of images.
    std::string image;
    Cell corner;
    Cell pixels;
};

struct TiledTileset {
    std::string name;
    FilePath folder;
    SourcePlace place;
    std::string image;
    std::string keyColour;
    Cell tilePixels{16, 16};
    int imageWidth = 0;
    int columns = 0;
    int margin = 0;
    int spacing = 0;
    Cell offset;
    std::string alignment;
    bool fillsCells = false;
    bool isCollection = false;
    std::map<int, TiledTileFacts> tiles;

    const TiledTileFacts& factsOf(int id) const {
        static const TiledTileFacts none;
        return tiles.contains(id) ? tiles.at(id) : none;
    }
};

/// The cells of a finite layer, or a chunk of an infinite one. They are decoded when they are
/// needed, after the map's size has been checked.
struct TiledChunk {
    CellRect area;
    const Json* data = nullptr;
};

/// With what its groups pass down folded in.
struct TiledLayer {
    enum class Kind : std::uint8_t { Tiles, Objects, Image, Group };

    Kind kind = Kind::Group;
    std::string key;
    std::string name; ///< After its groups': "group/layer".
    Vec2 offset{};
    double opacity = 1.0;
    Vec3 tint{1.0};
    bool isVisible = true;
    std::vector<Trait> traits;
    SourcePlace place;

    std::string encoding;
    std::string compression;
    std::vector<TiledChunk> chunks;
    std::vector<TiledObject> objects; ///< In the order in which they are drawn.
    std::string image;
    std::array<bool, 2> repeats{};
};

/// By first global id.
using TiledTilesets = std::map<std::uint32_t, std::shared_ptr<const TiledTileset>>;
/// The bits of a global id that are not its flips.
inline constexpr std::uint32_t tiledIdBits = 0x0fffffffU;

TiledTile tileOf(const TiledTilesets& tilesets, std::uint32_t gid);

/// It points into the JSON that it was read from.
struct TiledMap {
    std::string orientation;
    CellRect bounds;
    Vec2 tilePixels{};
    Vec2 objectPixels{}; ///< What a cell measures in the units of objects.
    bool drawsRightDown = true;
    TiledTilesets tilesets;
    /// Held only because the tiles of templates point to them.
    std::vector<std::shared_ptr<const TiledTileset>> templateTilesets;
    std::vector<TiledLayer> layers; ///< From the bottom up.
    std::vector<Trait> traits;
    SourcePlace place;

    bool isOrthogonal() const { return orientation == "orthogonal"; }
    Cell size() const { return {bounds.width(), bounds.height()}; }
    /// The place of one of the level's cells in a list of them all, row by row.
    std::size_t indexOf(Cell cell) const {
        return (static_cast<std::size_t>(cell.row) * bounds.width()) + cell.column;
    }
    /// From the level's corner.
    Vec2 cellsAt(const Vec2& pixels) const {
        return (pixels / objectPixels) - Vec2(bounds.first.column, bounds.first.row);
    }
};

/// Also reads its tilesets and templates.
TiledMap readTiledMap(Draft& draft, const LooseReader& reader, const Json& json);

/// The global ids of a layer's cells, row by row over the map's bounds.
std::vector<std::uint32_t> decodeLayer(const TiledMap& map, const TiledLayer& layer,
                                       const LooseReader& reader);

} // namespace sandtable
