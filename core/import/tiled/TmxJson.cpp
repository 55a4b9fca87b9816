#include "import/tiled/TmxJson.h"

#include "import/sources/Words.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

Json placed(Json json, pugi::xml_node node) {
    json.setOffset(startOfElement(node));
    return json;
}

Json attributesOf(pugi::xml_node node) {
    Json json = Json::object();
    for (const pugi::xml_attribute attribute : node.attributes()) {
        json.add(attribute.name(), placed(attribute.value(), node));
    }
    return placed(std::move(json), node);
}

/// All of it, though a comment may part it.
std::string textIn(pugi::xml_node node) {
    std::string text;
    for (const pugi::xml_node child : node.children()) {
        text += child.type() == pugi::node_element ? "" : child.value();
    }
    return text;
}

Json pointsOf(pugi::xml_node node) {
    Json::Array points;
    for (std::string_view rest = trimmed(node.attribute("points").value()); !rest.empty();) {
        const std::string_view point = rest.substr(0, rest.find_first_of(" \t\r\n"));
        const std::size_t comma = std::min(point.find(','), point.size());
        points.push_back(Json::object(
            {{"x", placed(std::string(point.substr(0, comma)), node)},
             {"y", placed(std::string(point.substr(std::min(comma + 1, point.size()))), node)}}));
        rest = trimmed(rest.substr(point.size()));
    }
    return points;
}

Json cellsOf(pugi::xml_node data) {
    if (data.child("tile").empty()) {
        return placed(textIn(data), data);
    }
    Json::Array gids;
    for (const pugi::xml_node tile : data.children("tile")) {
        gids.push_back(placed(tile.attribute("gid").as_string("0"), tile));
    }
    return placed(std::move(gids), data);
}

Json propertiesOf(pugi::xml_node list) {
    return Json::arrayOf(elementsOf(list), [](pugi::xml_node property) {
        Json json = attributesOf(property);
        if (const pugi::xml_node members = property.child("properties")) {
            json.add("properties", propertiesOf(members));
        } else if (!property.child("item").empty()) {
            json.add("value", propertiesOf(property));
        } else if (json.find("value") == nullptr) {
            json.add("value", placed(textIn(property), property));
        }
        return json;
    });
}

void addData(pugi::xml_node data, Json& layer) {
    layer.addAll(attributesOf(data).asObject());
    Json::Array chunks;
    for (const pugi::xml_node chunk : data.children("chunk")) {
        chunks.emplace_back(attributesOf(chunk)).add("data", cellsOf(chunk));
    }
    if (chunks.empty()) {
        layer.add("data", cellsOf(data));
    } else {
        layer.add("chunks", std::move(chunks));
    }
}

class TmxConverter {
public:
    TmxConverter(Draft& draft, const XmlFile& xml) : m_draft(draft), m_xml(xml) {}

    Json convert(pugi::xml_node node) {
        const std::string_view parent = node.name();
        Json json = attributesOf(node);
        std::map<std::string, Json::Array> lists;
        for (const pugi::xml_node child : elementsOf(node)) {
            const std::string name = child.name();
            const bool isLayer =
                name == "layer" || name == "objectgroup" || name == "imagelayer" || name == "group";
            if (isLayer && parent != "tile") {
                lists["layers"]
                    .emplace_back(convert(child))
                    .add("type", name == "layer" ? "tilelayer" : name);
            } else if (parent != "template" &&
                       (name == "tileset" || name == "object" || name == "tile")) {
                lists[name + 's'].push_back(convert(child));
            } else if (name == "tileset" || name == "object" || name == "objectgroup" ||
                       name == "tileoffset") {
                json.add(name, convert(child));
            } else {
                addDetail(child, json);
            }
        }
        for (auto& [key, items] : lists) {
            json.add(key, std::move(items));
        }
        return json;
    }

private:
    void addDetail(pugi::xml_node child, Json& json) {
        const std::string name = child.name();
        if (name == "properties") {
            json.add(name, propertiesOf(child));
        } else if (name == "data") {
            addData(child, json);
        } else if (name == "image") {
            addImage(child, json);
        } else if (name == "polygon" || name == "polyline") {
            json.add(name, pointsOf(child));
        } else if (name == "ellipse" || name == "point" || name == "capsule" ||
                   name == "animation" || name == "wangsets" || name == "terraintypes") {
            json.add(name, true);
        } else if (name == "text") {
            json.add(name, Json::object({{"text", textIn(child)}}));
        } else if (name != "editorsettings" && name != "grid" && name != "transformations") {
            m_draft.warn(m_xml.unknown(child));
        }
    }

    void addImage(pugi::xml_node image, Json& json) {
        for (const auto& [attribute, key] : {std::pair{"source", "image"},
                                             {"width", "imagewidth"},
                                             {"height", "imageheight"},
                                             {"trans", "transparentcolor"}}) {
            if (const pugi::xml_attribute value = image.attribute(attribute)) {
                json.add(key, placed(value.value(), image));
            }
        }
        if (!image.child("data").empty()) {
            m_draft.warn(m_xml.placeOf(image), "import.missing_image",
                         "A picture that is embedded in the file is left out.");
        }
    }

    Draft& m_draft;
    const XmlFile& m_xml;
};

} // namespace

void visitTiledFile(Draft& draft, const SourceText& source, const TiledVisitor& read) {
    if (source.firstCharacter() == '<') {
        visitTiledXml(draft, XmlFile(source), read);
    } else {
        source.readJson([&](const Json& json) { read(LooseReader(source), json); });
    }
}

void visitTiledXml(Draft& draft, const XmlFile& xml, const TiledVisitor& read) {
    const LooseReader reader(xml.source());
    const Json json = TmxConverter(draft, xml).convert(xml.root());
    try {
        read(reader, json);
    } catch (const JsonError& error) {
        reader.placeOf(*error.value)
            .refuse(error.code, fmt::format("A value here {}.", error.what()));
    }
}

} // namespace sandtable
