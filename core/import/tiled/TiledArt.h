#pragma once

#include "import/tiled/TiledMap.h"
#include "terrain/ArtLayer.h"

#include <unordered_map>

namespace sandtable {

/// The part of a picture that is one tile.
struct TiledLook {
    Id picture; ///< Empty if it is missing.
    Cell corner;
    Cell pixels;
};

/// Brings in the pictures and tilesets of the tiles that a map uses.
class TiledArt {
public:
    TiledArt(Draft& draft, const TiledMap& map) : m_draft(draft), m_map(map) {}

    TiledLook lookOf(const TiledTile& tile);
    /// As an art layer holds it. Empty, after a warning, if it is in no tileset.
    const CellContent& cellOf(std::uint32_t gid, const SourcePlace& place);
    /// Whether the tile is drawn just over its cell.
    bool fitsCell(const TiledTile& tile);
    /// With all its tiles on offer for painting.
    Id addSheet(const TiledTileset& tileset);

private:
    const std::optional<ImportedPicture>& pictureOf(const TiledTileset& tileset,
                                                    const std::string& image);
    Cell placeInSheet(const TiledTile& tile);
    Tile collectionTile(const TiledTile& tile);

    Draft& m_draft;
    const TiledMap& m_map;
    std::map<std::pair<FilePath, std::string>, std::optional<ImportedPicture>> m_pictures;
    std::map<const TiledTileset*, Id> m_sheets;
    std::unordered_map<std::uint32_t, CellContent> m_cells;
};

} // namespace sandtable
