#pragma once

#include "base/Descriptor.h"
#include "base/Json.h"
#include "terrain/Orientation.h"

namespace sandtable {

const TypeDescriptor& tilesetDescriptor();
const TypeDescriptor& artLayerDescriptor();

/// A tile is known by its column and row, so a tileset's picture can grow without moving any.
struct Tile {
    Id tileset;
    Cell place;
    Orientation turn;

    bool operator==(const Tile&) const = default;
};

/// As a cell of an art layer holds it: "dungeon:3,1", and after another colon d if its axes are
/// swapped, and h and v for its flips.
CellContent tileCell(const Tile& tile);
std::optional<Tile> tileIn(const CellContent& cell);

/// An art layer in a bundle.
struct ArtSheet {
    Id id;
    std::string name;
    Id storey; ///< Empty for the ground.
    Fields fields;
    CellGrid cells;
};

ArtSheet readArtSheet(const Json& json, const std::vector<Record>& tilesets, const CellGrid& empty);
/// A cell that is not a tile of one of `tilesets` is left empty.
Json writeArtSheet(const ArtSheet& sheet, const std::vector<Record>& tilesets);

} // namespace sandtable
