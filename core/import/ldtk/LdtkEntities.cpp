#include "import/ldtk/LdtkEntities.h"

#include "base/JsonText.h"
#include "base/Text.h"

#include <fmt/format.h>

#include <span>

namespace sandtable {
namespace {

/// "Array<Int>" is a list of "Int".
std::string_view itemTypeOf(std::string_view type) {
    constexpr std::string_view list = "Array<";
    return type.starts_with(list) && type.ends_with('>')
               ? type.substr(list.size(), type.size() - list.size() - 1)
               : type;
}

} // namespace

LdtkEntities::LdtkEntities(Draft& draft, const LooseReader& reader, const Json& definitions,
                           const std::map<int, LdtkTileset>& tilesets)
    : m_draft(draft), m_tilesets(tilesets) {
    for (const Json& type : LooseReader::list(definitions, "entities")) {
        m_types[reader.whole(type, "uid")] = {
            {reader.number(type, "width", 16), reader.number(type, "height", 16)},
            {reader.number(type, "pivotX"), reader.number(type, "pivotY")},
            lowerCase(LooseReader::text(type, "color")),
            LooseReader::text(type, "renderMode"),
            LooseReader::text(type, "tileRenderMode") == "Stretch"};
    }
    for (const char* key : {"enums", "externalEnums"}) {
        for (const Json& declared : LooseReader::list(definitions, key)) {
            // The blank value stands for null.
            std::vector<std::string> options{"none"};
            for (const Json& value : LooseReader::list(declared, "values")) {
                if (const std::string option = LooseReader::text(value, "id");
                    std::ranges::count(options, option) == 0) {
                    options.push_back(option);
                }
            }
            const std::string name = LooseReader::text(declared, "identifier");
            m_enums[name] = {useEnum(draft, name, options), options};
        }
    }
}

Thing LdtkEntities::readEntity(const LooseReader& reader, const Json& json, const LdtkLayer& layer,
                               const std::string& number) const {
    const Type* known = findIn(m_types, reader.whole(json, "defUid"));
    const Type type = known != nullptr ? *known : Type();
    const Vec2 size(reader.number(json, "width", type.size.x),
                    reader.number(json, "height", type.size.y));
    const Vec2 pivot = reader.pair(json, "__pivot", type.pivot);
    Thing thing{.key = LooseReader::text(json, "iid", number),
                .kind = LooseReader::text(json, "__identifier", "Entity"),
                .colour = type.colour,
                .position =
                    atHeight(reader.pair(json, "px") + layer.offset + ((0.5 - pivot) * size), 0),
                .traits = readFields(reader, json, layer),
                .place = reader.placeOf(json)};
    if (type.renderMode != "Cross") {
        thing.look = {{"shape", type.renderMode == "Ellipse" ? "ellipse" : "box"},
                      {"size", atHeight(size, 0)}};
    }
    if (const Json* tile = LooseReader::find(json, "__tile");
        tile != nullptr && !thing.look.empty()) {
        addPicture(reader, *tile, type, thing);
    }
    return thing;
}

void LdtkEntities::addPicture(const LooseReader& reader, const Json& tile, const Type& type,
                              Thing& thing) const {
    std::array<int, 4> crop{reader.whole(tile, "x"), reader.whole(tile, "y"),
                            reader.whole(tile, "w"), reader.whole(tile, "h")};
    // Before LDtk 1.0 it was a list.
    const Json::Array& old = LooseReader::list(tile, "srcRect");
    for (std::size_t index = 0; index < std::min(old.size(), crop.size()); ++index) {
        crop[index] = old[index].asInt();
    }
    const LdtkTileset* tileset = findIn(m_tilesets, reader.whole(tile, "tilesetUid"));
    const std::optional<ImportedPicture> picture =
        tileset != nullptr ? tileset->picture : std::nullopt;
    const Vec3& size = std::get<Vec3>(thing.look.at("size"));
    if (!picture || (!type.stretchesTile && size.x * crop[3] != size.z * crop[2])) {
        m_draft.warn(thing.place, "import.look",
                     fmt::format("An entity \"{}\" comes without its picture, which {}.",
                                 thing.kind,
                                 picture ? "is repeated or cropped to fit"
                                         : "is missing or is one of LDtk's own"));
        return;
    }
    thing.look["shape"] = "picture";
    thing.look.insert({{"image", picture->id},
                       {"crop_x", crop[0]},
                       {"crop_y", crop[1]},
                       {"crop_width", crop[2]},
                       {"crop_height", crop[3]}});
}

std::optional<Value> LdtkEntities::readValue(const LooseReader& reader, const Json& json,
                                             std::string_view type, const LdtkLayer& layer) const {
    if (json.is<std::nullptr_t>()) {
        return type == "EntityRef" ? std::optional<Value>(Id()) : std::nullopt;
    }
    if (json.is<bool>()) {
        return json.asBool();
    }
    if (json.isNumber()) {
        return convertTo({type == "Int" ? FieldType::Int : FieldType::Float}, json.asNumber())
            .value_or(json.asNumber());
    }
    if (type == "Point") {
        const Vec2 cell(reader.number(json, "cx"), reader.number(json, "cy"));
        return atHeight(((cell + 0.5) * static_cast<double>(layer.gridPixels)) + layer.offset, 0);
    }
    if (type == "EntityRef") {
        return Id(json.is<std::string>() ? json.asString() : LooseReader::text(json, "entityIid"));
    }
    return json.is<std::string>() ? json.asString() : toOneLine(json);
}

std::vector<Trait> LdtkEntities::readFields(const LooseReader& reader, const Json& owner,
                                            const LdtkLayer& layer) const {
    std::vector<Trait> traits;
    for (const Json& field : LooseReader::list(owner, "fieldInstances")) {
        const std::string declared = LooseReader::text(field, "__type");
        const std::string_view type = itemTypeOf(declared);
        const Json& json = field.at("__value");
        ValueList items;
        for (const Json& item :
             json.is<Json::Array>() ? std::span(json.asArray()) : std::span(&json, 1)) {
            if (std::optional<Value> value = readValue(reader, item, type, layer)) {
                items.items.push_back(std::move(*value));
            } else if (json.is<Json::Array>()) {
                m_draft.warn(reader.placeOf(item), "import.property",
                             "An empty item of a list is left out.");
            }
        }
        if (items.items.empty()) {
            continue;
        }
        const Enum* options = type.find("Enum.") != std::string_view::npos
                                  ? findIn(m_enums, type.substr(type.find('.') + 1))
                                  : nullptr;
        const bool fitsEnum =
            options != nullptr && std::ranges::all_of(items.items, [&](const Value& item) {
                return convertTo({FieldType::Choice, false, options->options}, item).has_value();
            });
        traits.push_back({LooseReader::text(field, "__identifier"),
                          json.is<Json::Array>() ? Value(items) : items.items.front(),
                          fitsEnum ? options->id : Id()});
    }
    return traits;
}

} // namespace sandtable
