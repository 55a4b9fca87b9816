#include "import/tiled/TiledImport.h"

#include "import/levels/Ground.h"
#include "import/sources/ColourText.h"
#include "import/sources/SourcePaths.h"
#include "import/tiled/TiledData.h"
#include "import/tiled/TiledGround.h"
#include "import/tiled/TiledObjects.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

class LevelMaker {
public:
    LevelMaker(Draft& draft, const LooseReader& reader, const TiledMap& map, Level& level)
        : m_draft(draft), m_reader(reader), m_map(map), m_level(level), m_art(draft, map),
          m_ground(draft, map, m_art), m_data(draft, map, level),
          m_cellSize(askCellSize(draft, level)) {}

    /// Paints the level, and gives what is to be placed in it.
    std::vector<Thing> make() {
        for (const auto& [first, tileset] : m_map.tilesets) {
            if (!tileset->image.empty()) {
                m_art.addSheet(*tileset);
            }
        }
        for (const TiledLayer& layer : m_map.layers) {
            m_draft.stopIfCancelled();
            if (layer.kind == TiledLayer::Kind::Tiles) {
                addTiles(layer);
            } else if (layer.kind == TiledLayer::Kind::Objects) {
                addObjects(layer);
            } else if (layer.kind == TiledLayer::Kind::Image) {
                addImage(layer);
            }
        }
        m_ground.paint(m_level);
        offerHolder(m_draft,
                    {.key = "map",
                     .name = m_level.name,
                     .kind = "Map",
                     .traits = m_map.traits,
                     .place = m_map.place},
                    m_things);
        for (const TiledLayer& layer : m_map.layers) {
            offerHolder(m_draft,
                        {.key = layer.key,
                         .name = layer.name,
                         .kind = "Layer",
                         .traits = layer.traits,
                         .place = layer.place},
                        m_things);
        }
        return std::move(m_things);
    }

private:
    ArtLayer& addLayer(const TiledLayer& layer, Values values) {
        values.insert(
            {{"opacity", roundTo(layer.opacity, 1e6)}, {"tint", colourTextOf(layer.tint)}});
        return addArt(m_draft, m_level, stableId(layer.key),
                      layer.name.empty() ? "Layer" : layer.name, std::move(values), layer.isVisible,
                      layer.place);
    }

    Values pixelsOfCell() const {
        return {{"cell_width", m_map.tilePixels.x}, {"cell_height", m_map.tilePixels.y}};
    }

    void addTiles(const TiledLayer& layer) {
        const std::vector<std::uint32_t> gids = decodeLayer(m_map, layer, m_reader);
        std::set<std::uint32_t> used;
        std::ranges::unique_copy(gids, std::inserter(used, used.end()));
        Values values = needsOwnSizes(layer, used) ? pixelsOfCell() : Values();
        const Vec2 offset = layer.offset / m_map.tilePixels;
        values.insert({{"offset_x", offset.x}, {"offset_z", offset.y}});
        fillCells(
            addLayer(layer, std::move(values)).cells, m_level.cells.bounds(),
            [&](Cell cell) { return gids[m_map.indexOf(cell)]; },
            [&](std::uint32_t gid) -> const CellContent& { return m_art.cellOf(gid, layer.place); },
            layer.place);
        m_ground.addTiles(layer, gids, used);
        m_data.addTiles(layer, gids, used);
    }

    /// Whether its tiles cannot just be stretched over their cells.
    bool needsOwnSizes(const TiledLayer& layer, const std::set<std::uint32_t>& used) {
        bool hasMisfits = false;
        bool hasFillers = false;
        for (const std::uint32_t gid : used) {
            if (const TiledTile tile = tileOf(m_map.tilesets, gid); tile.tileset != nullptr) {
                hasMisfits |= !m_art.fitsCell(tile);
                hasFillers |= tile.tileset->fillsCells;
            }
        }
        if (hasMisfits && m_map.isOrthogonal() && (hasFillers || !m_map.drawsRightDown)) {
            m_draft.warn(layer.place, "import.look",
                         fmt::format("The tiles of the layer \"{}\" are all drawn at their own "
                                     "sizes, from the top left.",
                                     layer.name));
        }
        return hasMisfits && m_map.isOrthogonal();
    }

    void addObjects(const TiledLayer& layer) {
        if (std::ranges::any_of(layer.objects, [](const TiledObject& object) {
                return object.tile.tileset != nullptr;
            })) {
            addLayer(layer, {});
        }
        addThingsOf(layer, stableId(layer.key), m_map, m_cellSize, m_art, m_draft, m_things);
        m_ground.addObjects(layer);
    }

    void addImage(const TiledLayer& layer) {
        Values values = pixelsOfCell();
        if (const auto picture =
                layer.image.empty()
                    ? std::nullopt
                    : m_draft.addPicture(layer.image, m_reader.folder(), layer.place)) {
            constexpr std::array repeats{"never", "x", "z", "both"};
            const Vec2 corner = m_map.cellsAt(layer.offset);
            values.insert({{"image", picture->id},
                           {"image_x", corner.x},
                           {"image_z", corner.y},
                           {"image_repeats",
                            repeats[(layer.repeats[0] ? 1 : 0) + (layer.repeats[1] ? 2 : 0)]}});
        }
        addLayer(layer, std::move(values));
    }

    Draft& m_draft;
    const LooseReader& m_reader;
    const TiledMap& m_map;
    Level& m_level;
    TiledArt m_art;
    TiledGround m_ground;
    TiledData m_data;
    double m_cellSize;
    std::vector<Thing> m_things;
};

} // namespace

void importTiledMap(Draft& draft, const LooseReader& reader, const Json& json) {
    const TiledMap map = readTiledMap(draft, reader, json);
    const ObjectRef document =
        draft.addDocument(ObjectKind::Level, {draft.file()}, titleOf(draft.file()));
    Level& level = sizeLevel(draft, document, map.bounds.width(), map.bounds.height(), map.place);
    // So that importing again lines the two up, when an infinite map has grown to the left.
    level.shift = Cell() - map.bounds.first;
    const auto tileLayers = static_cast<std::size_t>(
        std::ranges::count(map.layers, TiledLayer::Kind::Tiles, &TiledLayer::kind));
    if (const auto cause = whyTooManyLayers(map.bounds.width(), map.bounds.height(), tileLayers)) {
        map.place.refuse("limit.layers", fmt::format("The map {}.", *cause));
    }
    placeThings(draft, {{document.id, LevelMaker(draft, reader, map, level).make()}});
}

} // namespace sandtable
