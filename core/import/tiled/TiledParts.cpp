#include "import/tiled/TiledParts.h"

#include "base/JsonText.h"
#include "import/sources/ColourText.h"
#include "import/sources/SourcePaths.h"
#include "import/sources/Words.h"
#include "import/tiled/TmxJson.h"

#include <fmt/format.h>

#include <charconv>

namespace sandtable {
namespace {

constexpr int mostPixels = 32'767;

/// Tiled 1.9 alone called it "class".
std::string kindOf(const Json& json, const std::string& fallback) {
    const std::string type = LooseReader::text(json, "type");
    const std::string kind = type.empty() ? LooseReader::text(json, "class") : type;
    return kind.empty() ? fallback : kind;
}

Value wholeOrFloat(double number) {
    return convertTo({FieldType::Int}, number).value_or(number);
}

/// The members of a class have no types in JSON, nor had any property before Tiled 1.2.
void addUntyped(const Json& object, const std::string& prefix, std::vector<Trait>& traits) {
    for (const auto& [name, value] : object.asObject()) {
        if (value.is<Json::Object>()) {
            addUntyped(value, prefix + name + '.', traits);
        } else if (value.is<bool>()) {
            traits.push_back({prefix + name, value.asBool()});
        } else if (value.isNumber()) {
            traits.push_back({prefix + name, wholeOrFloat(value.asNumber())});
        } else {
            traits.push_back(
                {prefix + name, value.is<std::string>() ? value.asString() : toOneLine(value)});
        }
    }
}

void addProperties(const LooseReader& reader, const Json& owner, const std::string& prefix,
                   std::vector<Trait>& traits);

void addProperty(const LooseReader& reader, const Json& property, const std::string& name,
                 std::vector<Trait>& traits) {
    const std::string type = LooseReader::text(property, "type");
    const Json* value = LooseReader::find(property, "value");
    if (value != nullptr && value->is<Json::Array>()) {
        for (std::size_t index = 0; index < value->asArray().size(); ++index) {
            addProperty(reader, value->asArray()[index], fmt::format("{}_{}", name, index + 1),
                        traits);
        }
    } else if (value != nullptr && value->is<Json::Object>()) {
        addUntyped(*value, name + '.', traits);
    } else if (type == "class" || type == "list") {
        addProperties(reader, property, name + '.', traits);
    } else if (type == "bool" || (value != nullptr && value->is<bool>())) {
        traits.push_back({name, reader.flag(property, "value")});
    } else if (type == "int" || type == "float") {
        const double number = value != nullptr ? reader.asNumber(*value, "property " + name) : 0.0;
        traits.push_back({name, type == "int" ? wholeOrFloat(number) : number});
    } else if (type == "object") {
        const int id = reader.whole(property, "value");
        traits.push_back({name, id == 0 ? Id() : Id(fmt::format("object {}", id))});
    } else {
        traits.push_back({name, LooseReader::text(property, "value")});
    }
}

void addProperties(const LooseReader& reader, const Json& owner, const std::string& prefix,
                   std::vector<Trait>& traits) {
    if (const Json* old = owner.find("properties"); old != nullptr && old->is<Json::Object>()) {
        addUntyped(*old, prefix, traits);
        return;
    }
    for (const Json& property : LooseReader::list(owner, "properties")) {
        addProperty(reader, property, prefix + LooseReader::text(property, "name"), traits);
    }
}

void readShape(const LooseReader& reader, const Json& json, TiledObject& object) {
    using Shape = TiledObject::Shape;
    if (reader.flag(json, "ellipse") || reader.flag(json, "capsule")) {
        object.shape = Shape::Ellipse;
    } else if (reader.flag(json, "point")) {
        object.shape = Shape::Point;
    }
    for (const auto& [key, shape] :
         {std::pair{"polygon", Shape::Polygon}, {"polyline", Shape::Polyline}}) {
        if (const Json* points = LooseReader::find(json, key)) {
            object.points = points->asList([&](const Json& point) {
                return Vec2(reader.number(point, "x"), reader.number(point, "y"));
            });
            object.shape = object.points.empty() ? Shape::Point : shape;
        }
    }
}

} // namespace

std::pair<Vec3, double> tiledColour(const LooseReader& reader, const Json& object,
                                    std::string_view key) {
    const std::string text = LooseReader::text(object, key, "ffffff");
    const std::string digits = text.substr(text.starts_with('#') ? 1 : 0);
    std::uint32_t bits = 0;
    const char* end = digits.data() + digits.size();
    if ((digits.size() != 6 && digits.size() != 8) ||
        std::from_chars(digits.data(), end, bits, 16).ptr != end) {
        reader.placeOf(object).refuse(
            "import.colour", fmt::format("The {} should be a colour such as #80c0ff, but is {}.",
                                         key, quotedWord(text)));
    }
    const auto part = [&](unsigned shift) { return ((bits >> shift) & 0xffU) / 255.0; };
    return {{part(16), part(8), part(0)}, digits.size() == 8 ? part(24) : 1.0};
}

void overrideTraits(std::vector<Trait>& traits, const std::vector<Trait>& over) {
    std::set<std::string_view> names;
    for (const Trait& trait : over) {
        names.insert(trait.name);
    }
    std::erase_if(traits, [&](const Trait& trait) { return names.contains(trait.name); });
    traits.insert(traits.end(), over.begin(), over.end());
}

std::vector<Trait> TiledParts::readTraits(const LooseReader& reader, const Json& owner) {
    std::vector<Trait> traits;
    addProperties(reader, owner, "", traits);
    return traits;
}

void TiledParts::addTileset(const LooseReader& reader, const Json& entry, TiledTilesets& tilesets) {
    auto& tileset = tilesets[static_cast<std::uint32_t>(reader.required(entry, "firstgid", 1))];
    const std::string source = LooseReader::text(entry, "source");
    if (source.empty()) {
        tileset = std::make_shared<TiledTileset>(readTileset(reader, entry));
        return;
    }
    const std::optional<FilePath> file = findSourceFile(source, reader.folder());
    if (!file) {
        m_draft.goWithout(
            reader.placeOf(entry),
            fmt::format(
                "The tileset \"{}\" is missing, so its tiles have no picture or properties.",
                source));
        tileset = std::make_shared<TiledTileset>(
            TiledTileset{.name = titleOf(pathFromUtf8(source)), .place = reader.placeOf(entry)});
        return;
    }
    if (!m_tilesets.contains(*file)) {
        visitTiledFile(
            m_draft, SourceText::read(*file), [&](const LooseReader& own, const Json& json) {
                m_tilesets[*file] = std::make_shared<TiledTileset>(readTileset(own, json));
            });
    }
    tileset = m_tilesets.at(*file);
}

TiledTileset TiledParts::readTileset(const LooseReader& reader, const Json& json) {
    TiledTileset tileset{
        .name = LooseReader::text(json, "name", "Tiles"),
        .folder = reader.folder(),
        .place = reader.placeOf(json),
        .image = LooseReader::text(json, "image"),
        .tilePixels = {std::max(reader.required(json, "tilewidth", 0, mostPixels), 1),
                       std::max(reader.required(json, "tileheight", 0, mostPixels), 1)},
        .imageWidth = reader.whole(json, "imagewidth", 0, 0),
        .columns = reader.whole(json, "columns", 0, 0),
        .margin = reader.whole(json, "margin", 0, 0, mostPixels),
        .spacing = reader.whole(json, "spacing", 0, 0, mostPixels),
        .alignment = LooseReader::text(json, "objectalignment"),
        .fillsCells = LooseReader::text(json, "tilerendersize") == "grid"};
    if (json.find("transparentcolor") != nullptr) {
        tileset.keyColour = colourTextOf(tiledColour(reader, json, "transparentcolor").first);
    }
    if (const Json* offset = json.find("tileoffset")) {
        tileset.offset = {reader.whole(*offset, "x", 0, -mostPixels, mostPixels),
                          reader.whole(*offset, "y", 0, -mostPixels, mostPixels)};
    }
    // Before Tiled 1.2, JSON had objects keyed by the tiles' ids.
    if (const Json* tiles = json.find("tiles"); tiles != nullptr && tiles->is<Json::Object>()) {
        for (const auto& [id, tile] : tiles->asObject()) {
            tileset.tiles[numberIn<int>(id).value_or(-1)] = readTile(reader, tile);
        }
    } else {
        for (const Json& tile : LooseReader::list(json, "tiles")) {
            tileset.tiles[reader.required(tile, "id", 0)] = readTile(reader, tile);
        }
    }
    for (const auto& [id, properties] : json.membersAt("tileproperties")) {
        tileset.tiles[numberIn<int>(id).value_or(-1)].traits =
            readTraits(reader, Json::object({{"properties", properties}}));
    }
    tileset.isCollection =
        tileset.image.empty() && std::ranges::any_of(tileset.tiles, [](const auto& tile) {
            return !tile.second.image.empty();
        });
    const auto warnOf = [&](bool has, std::string_view what) {
        if (has) {
            m_draft.warn(
                tileset.place, "import.tileset",
                fmt::format("The tileset \"{}\" comes without its {}.", tileset.name, what));
        }
    };
    warnOf(!readTraits(reader, json).empty(), "own properties");
    warnOf(json.find("wangsets") != nullptr || json.find("terraintypes") != nullptr ||
               json.find("terrains") != nullptr,
           "terrain brushes");
    warnOf(LooseReader::text(json, "fillmode", "stretch") != "stretch",
           "fill mode, so tiles are stretched");
    return tileset;
}

TiledTileFacts TiledParts::readTile(const LooseReader& reader, const Json& json) {
    TiledTileFacts tile{.kind = kindOf(json, {}),
                        .traits = readTraits(reader, json),
                        .isAnimated = json.find("animation") != nullptr,
                        .image = LooseReader::text(json, "image"),
                        .corner = {reader.whole(json, "x", 0, 0, mostPixels),
                                   reader.whole(json, "y", 0, 0, mostPixels)},
                        .pixels = {reader.whole(json, "width", 0, 0, mostPixels),
                                   reader.whole(json, "height", 0, 0, mostPixels)}};
    if (const Json* group = json.find("objectgroup")) {
        for (const Json& shape : LooseReader::list(*group, "objects")) {
            // Not through a template, which could lead back to this tileset.
            tile.collision.push_back(readOver({}, reader, shape, {}));
        }
    }
    return tile;
}

TiledObject TiledParts::readObject(const LooseReader& reader, const Json& json,
                                   const TiledTilesets& tilesets) {
    return readOver(json.find("template") != nullptr ? readTemplate(reader, json) : TiledObject(),
                    reader, json, tilesets);
}

TiledObject TiledParts::readTemplate(const LooseReader& reader, const Json& instance) {
    const std::string name = LooseReader::text(instance, "template");
    const auto [entry, isNew] = m_templates.try_emplace(name);
    TiledObject& object = entry->second;
    if (!isNew) {
        return object;
    }
    const std::optional<FilePath> file = findSourceFile(name, reader.folder());
    if (!file) {
        m_draft.goWithout(
            reader.placeOf(instance),
            fmt::format(
                "The template \"{}\" is missing, so its objects have only their own values.",
                name));
        return object;
    }
    visitTiledFile(m_draft, SourceText::read(*file), [&](const LooseReader& own, const Json& json) {
        TiledTilesets tilesets;
        if (const Json* tileset = json.find("tileset")) {
            addTileset(own, *tileset, tilesets);
            m_templateTilesets.push_back(tilesets.begin()->second);
        }
        object = readOver({}, own, json.at("object"), tilesets);
    });
    return object;
}

TiledObject TiledParts::readOver(TiledObject object, const LooseReader& reader, const Json& json,
                                 const TiledTilesets& tilesets) {
    object.id = reader.whole(json, "id");
    object.name = LooseReader::text(json, "name", object.name);
    object.kind = kindOf(json, object.kind);
    object.position = {reader.number(json, "x"), reader.number(json, "y")};
    object.size = {reader.number(json, "width", object.size.x),
                   reader.number(json, "height", object.size.y)};
    object.rotation = reader.number(json, "rotation", object.rotation);
    object.isVisible = reader.flag(json, "visible", object.isVisible);
    object.place = reader.placeOf(json);
    if (const Json* gid = LooseReader::find(json, "gid")) {
        object.tile = tileOf(
            tilesets, static_cast<std::uint32_t>(reader.asWhole(*gid, "gid", 0, UINT32_MAX)));
    }
    readShape(reader, json, object);
    overrideTraits(object.traits, readTraits(reader, json));
    if (const Json* text = json.find("text")) {
        overrideTraits(object.traits, {{"text", LooseReader::text(*text, "text")}});
        m_draft.warn(
            object.place, "import.look",
            "A text object becomes a marker, with its words in the property \"text\" and no font.");
    }
    if (reader.flag(json, "capsule")) {
        m_draft.warn(object.place, "import.look", "A capsule becomes an ellipse.");
    }
    if (reader.number(json, "opacity", 1) != 1) {
        m_draft.warn(object.place, "import.look", "An object's own opacity is left out.");
    }
    return object;
}

} // namespace sandtable
