#include "import/tiled/TiledArt.h"

#include "import/levels/Ground.h"
#include "import/sources/SourcePaths.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

Values cutOf(const TiledTileset& tileset, const Id& picture, Cell pixels) {
    Values values{{"image", picture},
                  {"tile_width", pixels.column},
                  {"tile_height", pixels.row},
                  {"offset_x", tileset.offset.column},
                  {"offset_y", tileset.offset.row},
                  {"keyed", !tileset.keyColour.empty()}};
    if (!tileset.keyColour.empty()) {
        values["key_colour"] = tileset.keyColour;
    }
    return values;
}

bool isBeyond(const TiledLook& look, const std::optional<ImportedPicture>& picture) {
    return picture && (look.corner.column > picture->pixels.column - look.pixels.column ||
                       look.corner.row > picture->pixels.row - look.pixels.row);
}

} // namespace

const std::optional<ImportedPicture>& TiledArt::pictureOf(const TiledTileset& tileset,
                                                          const std::string& image) {
    const auto [entry, isNew] = m_pictures.try_emplace({tileset.folder, image});
    if (isNew && !image.empty()) {
        entry->second = m_draft.addPicture(image, tileset.folder, tileset.place);
    }
    return entry->second;
}

Cell TiledArt::placeInSheet(const TiledTile& tile) {
    const TiledTileset& tileset = *tile.tileset;
    // Ids count by the columns that there were when the map was saved.
    int columns = tileset.columns;
    if (columns == 0) {
        const int width =
            tileset.imageWidth > 0
                ? tileset.imageWidth
                : pictureOf(tileset, tileset.image).value_or(ImportedPicture()).pixels.column;
        columns = (width - tileset.margin + tileset.spacing) /
                  (tileset.tilePixels.column + tileset.spacing);
    }
    constexpr int columnsIfUnknown = 16'384;
    columns = columns > 0 ? columns : columnsIfUnknown;
    return {tile.id % columns, tile.id / columns};
}

TiledLook TiledArt::lookOf(const TiledTile& tile) {
    const TiledTileset& tileset = *tile.tileset;
    const TiledTileFacts& facts = tileset.factsOf(tile.id);
    if (facts.isAnimated) {
        m_draft.warn(tileset.place, "import.look",
                     fmt::format("The animated tiles of \"{}\" stand still.", tileset.name));
    }
    const ImportedPicture picture =
        pictureOf(tileset, tileset.isCollection ? facts.image : tileset.image)
            .value_or(ImportedPicture{{}, tileset.tilePixels});
    if (tileset.isCollection) {
        return {picture.id, facts.corner,
                facts.pixels.column > 0 && facts.pixels.row > 0 ? facts.pixels : picture.pixels};
    }
    const Cell place = placeInSheet(tile);
    const auto start = [&](int index, int pixels) {
        return static_cast<int>(std::min<std::int64_t>(
            tileset.margin + (std::int64_t{index} * (pixels + tileset.spacing)), INT32_MAX));
    };
    return {
        picture.id,
        {start(place.column, tileset.tilePixels.column), start(place.row, tileset.tilePixels.row)},
        tileset.tilePixels};
}

bool TiledArt::fitsCell(const TiledTile& tile) {
    const Cell pixels = lookOf(tile).pixels;
    return tile.tileset->offset == Cell() &&
           (tile.tileset->fillsCells || Vec2(pixels.column, pixels.row) == m_map.tilePixels);
}

Id TiledArt::addSheet(const TiledTileset& tileset) {
    const auto [entry, isNew] = m_sheets.try_emplace(&tileset);
    if (isNew) {
        Values values =
            cutOf(tileset, pictureOf(tileset, tileset.image).value_or(ImportedPicture()).id,
                  tileset.tilePixels);
        values["margin"] = tileset.margin;
        values["spacing"] = tileset.spacing;
        entry->second = useTileset(m_draft, tileset.name, values);
    }
    return entry->second;
}

/// Each picture of a collection is a tileset here.
Tile TiledArt::collectionTile(const TiledTile& tile) {
    const TiledLook look = lookOf(tile);
    const std::string& image = tile.tileset->factsOf(tile.id).image;
    const std::string name = fmt::format("{} {}", tile.tileset->name, titleOf(pathFromUtf8(image)));
    if (look.corner.column % look.pixels.column != 0 || look.corner.row % look.pixels.row != 0) {
        m_draft.warn(
            tile.tileset->place, "import.look",
            fmt::format("A tile that is cut from \"{}\" at an odd place shows a nearby part of it.",
                        image));
    }
    return {useTileset(m_draft, name, cutOf(*tile.tileset, look.picture, look.pixels)),
            {look.corner.column / look.pixels.column, look.corner.row / look.pixels.row}};
}

const CellContent& TiledArt::cellOf(std::uint32_t gid, const SourcePlace& place) {
    const auto [entry, isNew] = m_cells.try_emplace(gid);
    if (!isNew) {
        return entry->second;
    }
    const TiledTile tile = tileOf(m_map.tilesets, gid);
    if (tile.tileset != nullptr) {
        Tile art = tile.tileset->isCollection ? collectionTile(tile)
                                              : Tile{addSheet(*tile.tileset), placeInSheet(tile)};
        art.turn = tile.turn;
        if (m_map.orientation == "hexagonal" && (tile.turn.swapsAxes || tile.isHexTurned)) {
            m_draft.warn(place, "import.look",
                         "Tiles that were turned by 60 degrees or 120 are not turned here.");
            art.turn.swapsAxes = false;
        }
        if (const TiledLook look = lookOf(tile);
            isBeyond(look, pictureOf(*tile.tileset, tile.tileset->image))) {
            m_draft.warn(
                place, "import.tile",
                fmt::format("Some tiles lie beyond the picture of \"{}\".", tile.tileset->name));
        }
        entry->second = tileIn(tileCell(art)) ? tileCell(art) : CellContent();
    }
    if (entry->second.isEmpty() && (gid & tiledIdBits) != 0) {
        m_draft.warn(
            place, "import.tile",
            fmt::format("The tile {} is in no tileset, and is left out.", gid & tiledIdBits));
    }
    return entry->second;
}

} // namespace sandtable
