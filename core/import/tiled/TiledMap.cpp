#include "import/tiled/TiledMap.h"

#include "base/Limits.h"
#include "import/sources/Words.h"
#include "import/tiled/TiledParts.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

class MapReader {
public:
    MapReader(Draft& draft, const LooseReader& reader)
        : m_draft(draft), m_reader(reader), m_parts(draft) {}

    TiledMap read(const Json& json) {
        m_map.place = m_reader.placeOf(json);
        m_map.traits = TiledParts::readTraits(m_reader, json);
        m_map.drawsRightDown = LooseReader::text(json, "renderorder", "right-down") == "right-down";
        m_isInfinite = m_reader.flag(json, "infinite");
        readGrid(json);
        for (const Json& tileset : LooseReader::list(json, "tilesets")) {
            m_parts.addTileset(m_reader, tileset, m_map.tilesets);
        }
        readLayers(json, {});
        if (json.find("backgroundcolor") != nullptr) {
            m_draft.warn(m_map.place, "import.look", "The map's background colour is left out.");
        }
        m_map.templateTilesets = m_parts.templateTilesets();
        return std::move(m_map);
    }

private:
    void readGrid(const Json& json) {
        const int least = m_isInfinite ? 0 : 1;
        m_map.bounds = {{},
                        {std::max(m_reader.required(json, "width", least), 1) - 1,
                         std::max(m_reader.required(json, "height", least), 1) - 1}};
        m_map.tilePixels = {m_reader.required(json, "tilewidth", 1),
                            m_reader.required(json, "tileheight", 1)};
        m_map.objectPixels = m_map.tilePixels;
        m_map.orientation = LooseReader::text(json, "orientation", "orthogonal");
        if (m_map.orientation == "isometric") {
            m_map.objectPixels.x = m_map.tilePixels.y;
        } else if (m_map.orientation == "staggered" || m_map.orientation == "hexagonal") {
            const int axis = LooseReader::text(json, "staggeraxis") == "x" ? 0 : 1;
            const int side =
                m_map.orientation == "hexagonal" ? m_reader.whole(json, "hexsidelength", 0, 0) : 0;
            m_map.objectPixels[axis] = (m_map.tilePixels[axis] + side) / 2;
        }
        if (!m_map.isOrthogonal()) {
            m_draft.warn(
                m_map.place, "import.orientation",
                fmt::format("The map is {}. It comes in as a square grid of its cells, so it looks "
                            "different, and distances and neighbours may differ too.",
                            firstCharacters(m_map.orientation, 24)));
        } else if (m_map.tilePixels.x != m_map.tilePixels.y) {
            m_draft.warn(m_map.place, "import.orientation",
                         fmt::format("The map's cells of {} x {} pixels are square here.",
                                     m_map.tilePixels.x, m_map.tilePixels.y));
        }
    }

    void readLayers(const Json& owner, const TiledLayer& group) {
        for (const Json& json : LooseReader::list(owner, "layers")) {
            m_draft.stopIfCancelled();
            TiledLayer layer = readLayerHead(json, group);
            const std::string type = LooseReader::text(json, "type");
            if (type == "tilelayer") {
                readChunks(json, layer);
            } else if (type == "objectgroup") {
                readObjects(json, layer);
            } else if (type == "imagelayer") {
                readImage(json, layer);
            } else if (type == "group") {
                readLayers(json, layer);
            } else {
                m_draft.warn(
                    layer.place, "import.unknown",
                    fmt::format("The layer \"{}\" is of the unknown type {}, and is left out.",
                                layer.name, quotedWord(type)));
            }
            m_map.layers.push_back(std::move(layer));
        }
    }

    TiledLayer readLayerHead(const Json& json, const TiledLayer& group) {
        const auto [tint, alpha] = tiledColour(m_reader, json, "tintcolor");
        const std::string name = LooseReader::text(json, "name");
        TiledLayer layer{.name = group.key.empty() ? name : fmt::format("{}/{}", group.name, name),
                         .offset = group.offset + Vec2(m_reader.number(json, "offsetx"),
                                                       m_reader.number(json, "offsety")),
                         .opacity = group.opacity * alpha * m_reader.number(json, "opacity", 1),
                         .tint = group.tint * tint,
                         .isVisible = group.isVisible && m_reader.flag(json, "visible", true),
                         .traits = TiledParts::readTraits(m_reader, json),
                         .place = m_reader.placeOf(json)};
        // Layers have had ids since Tiled 1.2.
        const int id = m_reader.whole(json, "id");
        layer.key = id != 0 ? fmt::format("layer {}", id) : "layer named " + layer.name;
        if (const int earlier = m_keys[layer.key]++; earlier > 0) {
            layer.key += fmt::format(" copy {}", earlier);
        }
        if (m_reader.number(json, "parallaxx", 1) != 1 ||
            m_reader.number(json, "parallaxy", 1) != 1) {
            m_draft.warn(layer.place, "import.look",
                         fmt::format("The layer \"{}\" comes without its parallax.", layer.name));
        }
        if (LooseReader::text(json, "mode", "normal") != "normal") {
            m_draft.warn(layer.place, "import.look",
                         fmt::format("The layer \"{}\" comes without its blend mode.", layer.name));
        }
        return layer;
    }

    void readChunks(const Json& json, TiledLayer& layer) {
        layer.kind = TiledLayer::Kind::Tiles;
        layer.encoding = LooseReader::text(json, "encoding");
        layer.compression = LooseReader::text(json, "compression");
        for (const Json& chunk : LooseReader::list(json, "chunks")) {
            addChunk(chunk,
                     {m_reader.required(chunk, "width", 1), m_reader.required(chunk, "height", 1)},
                     layer);
        }
        const Json* data = LooseReader::find(json, "data");
        const bool isBlank = data == nullptr || (m_isInfinite && data->is<std::string>() &&
                                                 trimmed(data->asString()).empty());
        if (!isBlank) {
            addChunk(json,
                     {m_reader.whole(json, "width", m_map.bounds.width(), 1),
                      m_reader.whole(json, "height", m_map.bounds.height(), 1)},
                     layer);
        }
    }

    /// The map's width and height do not bound an infinite one.
    void addChunk(const Json& json, Cell size, TiledLayer& layer) {
        const Cell corner{m_reader.whole(json, "x", 0, -furthestCell, furthestCell),
                          m_reader.whole(json, "y", 0, -furthestCell, furthestCell)};
        const CellRect area{corner, corner + size - Cell{1, 1}};
        const CellRect old = m_isInfinite && m_cells == 0 ? area : m_map.bounds;
        m_map.bounds = {CellRect::spanning(old.first, area.first).first,
                        CellRect::spanning(old.last, area.last).last};
        m_cells += static_cast<double>(size.column) * size.row;
        if (m_cells > limits::layerCells && std::max(size.column, size.row) <= limits::levelSide) {
            layer.place.refuse("limit.layers",
                               fmt::format("The map's layers have more cells than the limit of {}.",
                                           limits::layerCells));
        }
        layer.chunks.push_back({area, &json.at("data")});
    }

    void readObjects(const Json& json, TiledLayer& layer) {
        layer.kind = TiledLayer::Kind::Objects;
        for (const Json& object : LooseReader::list(json, "objects")) {
            layer.objects.push_back(m_parts.readObject(m_reader, object, m_map.tilesets));
        }
        if (LooseReader::text(json, "draworder") != "index") {
            std::ranges::stable_sort(layer.objects, {},
                                     [](const TiledObject& object) { return object.position.y; });
        }
    }

    void readImage(const Json& json, TiledLayer& layer) {
        layer.kind = TiledLayer::Kind::Image;
        layer.image = LooseReader::text(json, "image");
        layer.repeats = {m_reader.flag(json, "repeatx"), m_reader.flag(json, "repeaty")};
        // Before Tiled 0.15, these placed the picture.
        layer.offset += Vec2(m_reader.number(json, "x"), m_reader.number(json, "y"));
        if (json.find("transparentcolor") != nullptr) {
            m_draft.warn(
                layer.place, "import.look",
                fmt::format("The layer \"{}\" comes without its transparent colour.", layer.name));
        }
    }

    static constexpr int furthestCell = 100'000'000;

    Draft& m_draft;
    const LooseReader& m_reader;
    TiledParts m_parts;
    TiledMap m_map;
    bool m_isInfinite = false;
    double m_cells = 0;
    std::map<std::string, int> m_keys;
};

} // namespace

TiledMap readTiledMap(Draft& draft, const LooseReader& reader, const Json& json) {
    return MapReader(draft, reader).read(json);
}

} // namespace sandtable
