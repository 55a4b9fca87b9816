#include "import/ldtk/LdtkProject.h"

#include "import/ldtk/LdtkEntities.h"
#include "import/sources/SourcePaths.h"
#include "import/sources/Words.h"

#include <fmt/format.h>

#include <ranges>

namespace sandtable {
namespace {

constexpr int mostTilePixels = 32'767;

LdtkTileset readLdtkTileset(Draft& draft, const LooseReader& reader, const Json& json) {
    // LDtk's own icons have no file.
    const std::string path = LooseReader::text(json, "relPath");
    LdtkTileset tileset{
        LooseReader::text(json, "identifier", "Tiles"),
        path.empty() ? std::nullopt : draft.addPicture(path, reader.folder(), reader.placeOf(json)),
        reader.whole(json, "tileGridSize", 16, 1, mostTilePixels),
        reader.whole(json, "spacing", 0, 0, mostTilePixels),
        reader.whole(json, "padding", 0, 0, mostTilePixels)};
    const bool hasTags =
        std::ranges::any_of(LooseReader::list(json, "enumTags"), [](const Json& tag) {
            return !LooseReader::list(tag, "tileIds").empty();
        });
    if (hasTags || !LooseReader::list(json, "customData").empty()) {
        draft.warn(reader.placeOf(json), "import.tileset",
                   fmt::format("The tileset \"{}\" comes without its tiles' tags and custom data.",
                               tileset.name));
    }
    return tileset;
}

LdtkLayerType readLayerType(Draft& draft, const LooseReader& reader, const Json& json) {
    LdtkLayerType type{reader.whole(json, "uid"),
                       LooseReader::text(json, "identifier", "Layer"),
                       reader.whole(json, "gridSize", 16, 1, mostTilePixels),
                       {reader.number(json, "tilePivotX"), reader.number(json, "tilePivotY")},
                       LooseReader::text(json, "__type") == "IntGrid"};
    for (const Json& value : LooseReader::list(json, "intGridValues")) {
        // Before LDtk 0.8 they went by their order.
        const int number = reader.whole(value, "value", static_cast<int>(type.values.size()) + 1);
        type.values[number] = {LooseReader::text(value, "identifier"),
                               lowerCase(LooseReader::text(value, "color", "#6b7280"))};
    }
    if (!LooseReader::list(json, "autoRuleGroups").empty()) {
        draft.warn(reader.placeOf(json), "import.look",
                   "An auto-layer comes as the tiles that its rules gave, without the rules.");
    }
    if (reader.number(json, "parallaxFactorX") != 0 ||
        reader.number(json, "parallaxFactorY") != 0) {
        draft.warn(reader.placeOf(json), "import.look",
                   fmt::format("The layer \"{}\" comes without its parallax.", type.name));
    }
    return type;
}

class LevelReader {
public:
    LevelReader(Draft& draft, FilePath folder, const LdtkProject& project, LdtkEntities entities)
        : m_draft(draft), m_folder(std::move(folder)), m_project(project),
          m_entities(std::move(entities)) {}

    LdtkLevel read(const LooseReader& reader, const Json& json) {
        m_draft.stopIfCancelled();
        const std::string path = LooseReader::text(json, "externalRelPath");
        if (path.empty() || LooseReader::find(json, "layerInstances") != nullptr) {
            return readWhole(reader, json);
        }
        const std::optional<FilePath> file = findSourceFile(path, m_folder);
        if (!file) {
            reader.placeOf(json).refuse("file.missing",
                                        fmt::format("The level's file \"{}\" is missing.", path));
        }
        const SourceText source = SourceText::read(*file);
        LdtkLevel level;
        source.readJson([&](const Json& own) { level = readWhole(LooseReader(source), own); });
        return level;
    }

private:
    LdtkLevel readWhole(const LooseReader& reader, const Json& json) {
        LdtkLevel level{
            .key = "level " + LooseReader::text(json, "uid"),
            .name = LooseReader::text(json, "identifier", "Level"),
            .position = {reader.whole(json, "worldX"), reader.whole(json, "worldY")},
            .size = {reader.required(json, "pxWid", 1), reader.required(json, "pxHei", 1)},
            .depth = reader.whole(json, "worldDepth"),
            .traits = m_entities.readFields(reader, json, {.gridPixels = m_project.gridPixels}),
            .place = reader.placeOf(json)};
        if (!m_keys.insert(level.key).second) {
            level.key += fmt::format(" copy {}", m_keys.size());
            m_keys.insert(level.key);
        }
        for (const Json& layer : LooseReader::list(json, "layerInstances")) {
            const int uid = reader.required(layer, "layerDefUid", 0);
            const auto type = std::ranges::find(m_project.layerTypes, uid, &LdtkLayerType::uid);
            if (type == m_project.layerTypes.end()) {
                layer.at("layerDefUid").fail("is not one of the project's layers");
            }
            level.layers[uid] = readLayer(reader, layer, *type, level.key);
        }
        level.backdrop = readBackdrop(reader, json);
        return level;
    }

    std::optional<LdtkBackdrop> readBackdrop(const LooseReader& reader, const Json& level) {
        const std::string path = LooseReader::text(level, "bgRelPath");
        const auto picture =
            path.empty() ? std::nullopt : m_draft.addPicture(path, m_folder, reader.placeOf(level));
        if (!picture) {
            return std::nullopt;
        }
        LdtkBackdrop backdrop{.picture = picture->id,
                              .repeats = LooseReader::text(level, "bgPos") == "Repeat"};
        if (const Json* place = LooseReader::find(level, "__bgPos")) {
            const Json::Array& crop = LooseReader::list(*place, "cropRect");
            backdrop.scale = glm::max(reader.pair(*place, "scale", Vec2(1.0)), 1e-3);
            backdrop.corner =
                reader.pair(*place, "topLeftPx") -
                (crop.size() < 2 ? Vec2()
                                 : Vec2(crop[0].asNumber(), crop[1].asNumber()) * backdrop.scale);
        }
        return backdrop;
    }

    LdtkLayer readLayer(const LooseReader& reader, const Json& json, const LdtkLayerType& type,
                        const std::string& levelKey) {
        LdtkLayer layer{
            .offset = {reader.number(json, "__pxTotalOffsetX", reader.number(json, "pxOffsetX")),
                       reader.number(json, "__pxTotalOffsetY", reader.number(json, "pxOffsetY"))},
            .opacity = reader.number(json, "__opacity", 1),
            .isVisible = reader.flag(json, "visible", true),
            .gridPixels = reader.whole(json, "__gridSize", type.gridPixels, 1, mostTilePixels),
            .size = {reader.required(json, "__cWid", 1), reader.required(json, "__cHei", 1)},
            .place = reader.placeOf(json)};
        if (type.isIntGrid) {
            readValues(reader, json, layer);
        }
        for (const char* key : {"autoLayerTiles", "gridTiles"}) {
            for (const Json& tile : LooseReader::list(json, key)) {
                layer.tiles.push_back(readLdtkTile(reader, tile, json, type, layer));
            }
        }
        for (const Json& entity : LooseReader::list(json, "entityInstances")) {
            layer.entities.push_back(m_entities.readEntity(
                reader, entity, layer,
                fmt::format("{} layer {} entity {}", levelKey, type.uid, layer.entities.size())));
        }
        return layer;
    }

    static void readValues(const LooseReader& reader, const Json& json, LdtkLayer& layer) {
        if (const auto cause = whyTooManyCells(layer.size.column, layer.size.row, 1)) {
            layer.place.refuse("limit.level_size", fmt::format("The layer {}.", *cause));
        }
        const int count = layer.size.column * layer.size.row;
        if (const Json* list = LooseReader::find(json, "intGridCsv")) {
            layer.values = list->asList([](const Json& value) { return value.asInt(0); });
            if (std::ssize(layer.values) != count) {
                list->fail(fmt::format("has {} cells, where the layer's size calls for {}",
                                       layer.values.size(), count),
                           "import.layer_data");
            }
            return;
        }
        // Before LDtk 0.8 it was sparse, and counted from 0.
        for (const Json& cell : LooseReader::list(json, "intGrid")) {
            layer.values.resize(count);
            layer.values[reader.required(cell, "coordId", 0, count - 1)] =
                reader.required(cell, "v", -1) + 1;
        }
    }

    LdtkTile readLdtkTile(const LooseReader& reader, const Json& tile, const Json& owner,
                          const LdtkLayerType& type, const LdtkLayer& layer) const {
        const int uid = reader.required(owner, "__tilesetDefUid", 0);
        const LdtkTileset* tileset = findIn(m_project.tilesets, uid);
        if (tileset == nullptr) {
            owner.at("__tilesetDefUid").fail("is not one of the project's tilesets");
        }
        const Vec2 place =
            glm::clamp((reader.pair(tile, "src") - static_cast<double>(tileset->padding)) /
                           static_cast<double>(tileset->tilePixels + tileset->spacing),
                       0.0, 1.0 * mostTilePixels);
        const int flips = reader.whole(tile, "f", 0, 0, 3);
        return {reader.pair(tile, "px") + layer.offset +
                    (type.tilePivot * static_cast<double>(layer.gridPixels - tileset->tilePixels)),
                uid,
                {static_cast<int>(place.x), static_cast<int>(place.y)},
                {false, flips % 2 == 1, flips >= 2},
                reader.number(tile, "a", 1)};
    }

    Draft& m_draft;
    FilePath m_folder; ///< Paths are from the project's, also in an external level.
    const LdtkProject& m_project;
    LdtkEntities m_entities;
    std::set<std::string> m_keys;
};

} // namespace

LdtkProject readLdtkProject(Draft& draft, const LooseReader& reader, const Json& json) {
    LdtkProject project{.gridPixels = reader.whole(json, "defaultGridSize", 16, 1, mostTilePixels)};
    const Json& definitions = json.at("defs");
    const std::string version = LooseReader::text(json, "jsonVersion");
    if (version.starts_with("0.") && decimalIn(version.substr(2, version.find('.', 2) - 2)) < 5.0) {
        reader.placeOf(json.at("jsonVersion"))
            .refuse(
                "format.older",
                fmt::format("The project is from LDtk {}, and the oldest that can be read is 0.5.",
                            quotedWord(version)),
                "Open it in LDtk, and save it.");
    }
    for (const Json& tileset : LooseReader::list(definitions, "tilesets")) {
        project.tilesets[reader.whole(tileset, "uid")] = readLdtkTileset(draft, reader, tileset);
    }
    for (const Json& layer : std::views::reverse(LooseReader::list(definitions, "layers"))) {
        project.layerTypes.push_back(readLayerType(draft, reader, layer));
    }
    LevelReader levels(draft, reader.folder(), project,
                       LdtkEntities(draft, reader, definitions, project.tilesets));
    const auto addWorld = [&](const Json& world) {
        const std::string layout = LooseReader::text(world, "worldLayout");
        LdtkWorld read{LooseReader::text(world, "iid"),
                       LooseReader::text(world, "identifier", titleOf(draft.file())),
                       layout == "Free" || layout == "GridVania"};
        for (const Json& level : LooseReader::list(world, "levels")) {
            read.levels.push_back(levels.read(reader, level));
        }
        if (!read.levels.empty()) {
            project.worlds.push_back(std::move(read));
        }
    };
    addWorld(json);
    std::ranges::for_each(LooseReader::list(json, "worlds"), addWorld);
    if (project.worlds.empty()) {
        reader.placeOf(json).refuse("import.empty", "The project has no level.");
    }
    return project;
}

} // namespace sandtable
