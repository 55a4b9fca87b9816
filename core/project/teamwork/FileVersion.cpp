#include "project/teamwork/FileVersion.h"

#include "base/JsonText.h"
#include "base/Text.h"
#include "bundle/Descriptors.h"
#include "project/ComponentTypes.h"
#include "project/NodeTypes.h"
#include "project/files/ProjectText.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

std::string keyAsWords(std::string key) {
    std::ranges::replace(key, '_', ' ');
    return key;
}

std::string keyAsLabel(const std::string& key) {
    std::string label = keyAsWords(key);
    if (!label.empty() && label[0] >= 'a' && label[0] <= 'z') {
        label[0] += 'A' - 'a';
    }
    return label;
}

/// What a table with this key holds one of.
std::string nounOfTable(const std::string& key) {
    std::string noun = keyAsWords(key);
    if (noun.ends_with("ies")) {
        noun.replace(noun.size() - 3, 3, "y");
    } else if (noun.ends_with('s')) {
        noun.resize(noun.size() - (noun.ends_with("shes") ? 2 : 1));
    }
    return noun;
}

std::string componentLabel(const Project& project, const std::string& id) {
    const ComponentDescriptor type = findComponentType(project, id);
    return type != nullptr ? type->label : keyAsLabel(id);
}

std::string inQuotes(const std::string& text) {
    return '"' + text + '"';
}

std::string plainValueText(const Json& value) {
    constexpr std::size_t longest = 60;
    if (value.is<bool>()) {
        return value.asBool() ? "yes" : "no";
    }
    const Json* bound = value.is<Json::Object>() ? value.find("bind") : nullptr;
    const std::string text = toOneLine(bound != nullptr ? *bound : value);
    return text.size() > longest ? toValidUtf8(text.substr(0, longest)) + "…" : text;
}

} // namespace

FileVersion::FileVersion(const Project& project, const std::string& file)
    : m_project(project), m_document(documentAt(file)) {
    if (const std::optional<std::string> text = writeProjectFile(project, file)) {
        m_json = readJson(*text, file, [](Json& json) { return std::move(json); }).value();
    }
    for (const ObjectRef& object : listAllObjects(withOnlyFile(project, file))) {
        if (object.kind != m_document.kind) {
            m_objects.emplace(object.id, object);
        }
    }
}

std::optional<ObjectRef> FileVersion::ownerOf(const Spot& spot) const {
    if (spot.ownerDepth == 0) {
        return m_document;
    }
    // A team and a material may have one id, and so may the ports of two custom nodes.
    const std::string noun = nounOfTable(spot.path[spot.ownerDepth - 2]);
    const auto [first, last] = m_objects.equal_range(spot.owner());
    const auto found = std::find_if(first, last, [&](const auto& entry) {
        const ObjectRef& object = entry.second;
        return nameOf(object.kind).ends_with(noun) &&
               (object.kind != ObjectKind::Port || object.document.text() == spot.path[1]);
    });
    if (found != last) {
        return found->second;
    }
    return first != last ? std::optional(first->second) : std::nullopt;
}

std::string FileVersion::quotedName(const ObjectRef& object) const {
    return inQuotes(nameInSentences(m_project, object));
}

std::string FileVersion::subject(const Spot& spot) const {
    if (const std::optional<ObjectRef> owner = ownerOf(spot)) {
        return fmt::format("{} {}", nameOf(owner->kind), quotedName(*owner));
    }
    return nounOfTable(spot.path[spot.ownerDepth - 2]) + ' ' + inQuotes(spot.ownerName);
}

std::string FileVersion::nodeName(const std::string& id) const {
    return quotedName({ObjectKind::Node, Id(id), m_document.id});
}

std::string FileVersion::layerOf(const Spot& spot) const {
    const JsonPath& path = spot.path;
    return path.size() > 2 && path[path.size() - 3] == "data"
               ? " of " + quotedName({ObjectKind::DataLayer, Id(path[path.size() - 2])})
               : "";
}

std::optional<Section> FileVersion::sectionAt(const Spot& spot) const {
    const std::optional<ObjectRef> owner = ownerOf(spot);
    if (!owner || spot.isObject()) {
        return std::nullopt;
    }
    const bool isNested = spot.path.size() > spot.ownerDepth + 1;
    const std::string group = isNested ? spot.path[spot.path.size() - 2] : "fields";
    for (Section& section : sectionsOf(m_project, *owner)) {
        const std::string& id = section.type().id;
        const bool hasOwnGroup = id == portsSection || id == keptSection || id == costsSection ||
                                 isDeclaredSection(id) || findComponentType(id) == &section.type();
        if (group == (hasOwnGroup ? id : "fields") &&
            section.type().field(spot.path.back()) != nullptr) {
            return std::move(section);
        }
    }
    return std::nullopt;
}

std::string FileVersion::label(const Spot& spot) const {
    const JsonPath& path = spot.path;
    if (spot.isComponent()) {
        return componentLabel(m_project, path.back());
    }
    const std::optional<Section> section = sectionAt(spot);
    std::string label =
        section ? section->type().field(path.back())->label : keyAsLabel(path.back());
    if (path.size() <= spot.ownerDepth + 1 || path[path.size() - 2] == "fields") {
        return label;
    }
    return fmt::format("{} ({})", label,
                       section ? section->type().label
                               : componentLabel(m_project, path[path.size() - 2]));
}

std::string FileVersion::fieldText(const FieldDescriptor& field, const Value& value) const {
    if (const auto* list = std::get_if<ValueList>(&value)) {
        std::vector<std::string> items(list->items.size());
        std::ranges::transform(list->items, items.begin(),
                               [&](const Value& item) { return fieldText(field, item); });
        return fmt::format("[{}]", fmt::join(items, ", "));
    }
    if (const auto* id = std::get_if<Id>(&value);
        id != nullptr && field.type == FieldType::Reference) {
        return id->empty() ? "none" : quotedName({referredKind(field), *id, m_document.id});
    }
    const bool isText =
        std::holds_alternative<std::string>(value) || std::holds_alternative<Binding>(value);
    return isText ? inQuotes(displayText(field, value)) : displayText(field, value);
}

std::string FileVersion::valueText(const Spot& spot, const Json* value) const {
    const std::string& key = spot.path.back();
    const std::optional<ObjectRef> owner = ownerOf(spot);
    if (value == nullptr && owner && owner->kind == ObjectKind::Actor &&
        spot.path.size() > spot.ownerDepth + 2 && m_project.archetypes.empty()) {
        return "that of its archetype";
    }
    if (const std::optional<Section> section = sectionAt(spot)) {
        return fieldText(*section->type().field(key), (*section)[key]);
    }
    if (value == nullptr) {
        return key == "disabled" ? "no" : "none";
    }
    if (value->is<std::string>() && key == "root") {
        return nodeName(value->asString());
    }
    if (value->is<std::string>() && key == "archetype") {
        return quotedName({ObjectKind::Archetype, value->asId()});
    }
    if (value->is<std::string>() && key == "type") {
        return inQuotes(offerFor(m_project, value->asString()).label);
    }
    if (value->is<Json::Array>() && key == "children" && owner && owner->kind == ObjectKind::Node) {
        const std::vector<std::string> names = value->asList([&](const Json& child) {
            return child.is<std::string>() ? nodeName(child.asString()) : "an empty place";
        });
        return fmt::format("[{}]", fmt::join(names, ", "));
    }
    return plainValueText(*value);
}

ObjectRef documentAt(const std::string& file) {
    const std::size_t slash = file.find('/');
    for (const ObjectKind kind : documentKinds) {
        if (file.substr(0, slash) == folderOf(kind)) {
            return {kind, Id(file.substr(slash + 1, file.rfind('.') - slash - 1))};
        }
    }
    return {};
}

Project withOnlyFile(const Project& project, const std::string& file) {
    Project alone{.fileName = project.fileName};
    takeProjectFile(alone, project, file);
    return alone;
}

} // namespace sandtable
