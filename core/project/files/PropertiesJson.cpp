#include "project/files/PropertiesJson.h"

#include "base/FieldsJson.h"
#include "bundle/Descriptors.h"
#include "bundle/Placeables.h"
#include "project/ComponentTypes.h"

#include <fmt/format.h>

namespace sandtable {

Properties readProperties(const Json& object, const TypeDescriptor* type,
                          std::initializer_list<std::string_view> reserved) {
    Properties properties;
    for (const auto& [key, json] : object.asObject()) {
        if (const FieldDescriptor* field = type != nullptr ? type->field(key) : nullptr) {
            properties.values.emplace(key, readValue(json, *field));
        } else if (std::ranges::find(reserved, key) == reserved.end()) {
            properties.unknown.emplace_back(key, json);
        }
    }
    return properties;
}

Json::Object writeProperties(const Properties& properties, const TypeDescriptor* type,
                             Defaults defaults) {
    Json::Object members;
    if (type != nullptr) {
        for (const FieldDescriptor& field : type->fields) {
            const Value* value = findIn(properties.values, field.id);
            if (value != nullptr && (defaults == Defaults::Keep || *value != field.defaultValue)) {
                members.emplace_back(field.id, writeValue(*value, field));
            }
        }
    }
    members.insert(members.end(), properties.unknown.begin(), properties.unknown.end());
    return members;
}

Properties readDeclared(const Json& object, std::string_view key) {
    static const FieldDescriptor literal{.type = FieldType::KeyValue};
    Properties declared;
    for (const auto& [id, json] : object.membersAt(key)) {
        declared.values.emplace(id, json.is<Json::Object>() ? Value(json.at("id").asId())
                                                            : readValue(json, literal));
    }
    return declared;
}

Json writeDeclared(const Properties& declared) {
    Json json = Json::object();
    for (const auto& [id, value] : declared.values) {
        const Id* reference = std::get_if<Id>(&value);
        json.add(id, reference != nullptr ? Json::object({{"id", *reference}}).onOneLine()
                                          : writeValue(value, untypedField()));
    }
    return json;
}

Table readTable(const Json& object, std::string_view key, const TypeDescriptor& type) {
    return readById(object, key, [&](const Json& entry, const Id& id) {
        if (&type == &markerDescriptor()) {
            return Entry{entry.stringAt("name", id.text()),
                         readProperties(entry, &type, {"name", "properties"}),
                         readDeclared(entry, "properties")};
        }
        if (&type != &agentTypeDescriptor()) {
            return Entry{entry.stringAt("name", id.text()), readProperties(entry, &type, {"name"})};
        }
        Entry read{entry.stringAt("name", id.text()),
                   readProperties(entry, &type, {"name", "costs"})};
        for (const auto& [material, cost] : entry.membersAt("costs")) {
            read.declared.values.emplace(material, cost.asNumber());
        }
        return read;
    });
}

Json writeTable(const Table& table, const TypeDescriptor& type) {
    return writeById(table, [&](const Entry& entry) {
        Json json = Json::object({{"name", entry.name}});
        json.addAll(writeProperties(entry.properties, &type));
        json.addUnlessEmpty(&type == &agentTypeDescriptor() ? "costs" : "properties",
                            writeDeclared(entry.declared));
        return json;
    });
}

void limitMembersAt(const Json& object, std::string_view key, std::size_t limit, std::string code) {
    if (object.membersAt(key).size() > limit) {
        object.at(key).fail(fmt::format("has more than the limit of {}", limit), std::move(code));
    }
}

Components readComponents(const Json& object) {
    Components components;
    for (const auto& [id, json] : object.membersAt("components")) {
        components.emplace(id, declaredComponentIn(id).empty()
                                   ? readProperties(json, findComponentType(id))
                                   : readDeclared(object.at("components"), id));
    }
    return components;
}

Json writeComponents(const Components& components, Defaults defaults) {
    Json json = Json::object();
    for (const auto& [id, properties] : components) {
        json.add(id, declaredComponentIn(id).empty()
                         ? writeProperties(properties, findComponentType(id), defaults)
                         : writeDeclared(properties));
    }
    return json;
}

} // namespace sandtable
