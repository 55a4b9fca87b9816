#pragma once

#include "import/levels/Things.h"
#include "import/sources/LooseReader.h"

namespace sandtable {

// An LDtk project as plain data, in its own pixels, whatever version wrote it.

struct LdtkTileset {
    std::string name;
    std::optional<ImportedPicture> picture;
    int tilePixels = 16;
    int spacing = 0;
    int padding = 0;
};

struct LdtkValue {
    std::string name; ///< May be empty.
    std::string colour;
};

struct LdtkLayerType {
    int uid = 0;
    std::string name;
    int gridPixels = 16;
    Vec2 tilePivot{};
    bool isIntGrid = false;
    std::map<int, LdtkValue> values;
};

struct LdtkTile {
    Vec2 position{}; ///< Of its top left corner in the level.
    int tileset = 0;
    Cell place;
    Orientation turn;
    double alpha = 1.0;
};

struct LdtkLayer {
    Vec2 offset{};
    double opacity = 1.0;
    bool isVisible = true;
    int gridPixels = 16;
    Cell size;
    std::vector<int> values;     ///< Row by row, or none.
    std::vector<LdtkTile> tiles; ///< From the bottom up.
    std::vector<Thing> entities; ///< Their positions, sizes and points are in pixels.
    SourcePlace place;
};

struct LdtkBackdrop {
    Id picture;
    Vec2 corner{};
    Vec2 scale{1.0};
    bool repeats = false;
};

struct LdtkLevel {
    std::string key;
    std::string name;
    Vec2 position{}; ///< In its world.
    Vec2 size{};
    int depth = 0;
    std::map<int, LdtkLayer> layers; ///< By their types' uids.
    std::optional<LdtkBackdrop> backdrop;
    std::vector<Trait> traits;
    SourcePlace place;
};

struct LdtkWorld {
    std::string key;
    std::string name;
    bool hasPositions = false; ///< Its layout is not a row or a column.
    std::vector<LdtkLevel> levels;
};

struct LdtkProject {
    int gridPixels = 16;
    std::map<int, LdtkTileset> tilesets;
    std::vector<LdtkLayerType> layerTypes; ///< From the bottom up.
    std::vector<LdtkWorld> worlds;
};

/// Also reads its external levels, and brings in its pictures and enums.
LdtkProject readLdtkProject(Draft& draft, const LooseReader& reader, const Json& json);

} // namespace sandtable
