#include "project/files/PropertiesJson.h"

#include "base/FieldsJson.h"
#include "sim/Descriptors.h"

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

Table readTable(const Json& object, std::string_view key, const TypeDescriptor& type) {
    return readById(object, key, [&](const Json& entry, const Id& id) {
        if (&type != &agentTypeDescriptor()) {
            return Entry{entry.stringAt("name", id.text()), readProperties(entry, &type, {"name"})};
        }
        Entry read{entry.stringAt("name", id.text()),
                   readProperties(entry, &type, {"name", "costs"})};
        for (const auto& [material, cost] : entry.membersAt("costs")) {
            read.costs.values.emplace(material, cost.asNumber());
        }
        return read;
    });
}

Json writeTable(const Table& table, const TypeDescriptor& type) {
    return writeById(table, [&](const Entry& entry) {
        Json json = Json::object({{"name", entry.name}});
        json.addAll(writeProperties(entry.properties, &type));
        Json costs = Json::object();
        for (const auto& [material, cost] : entry.costs.values) {
            costs.add(material, std::get<double>(cost));
        }
        json.addUnlessEmpty("costs", std::move(costs));
        return json;
    });
}

Components readComponents(const Json& object) {
    Components components;
    for (const auto& [id, json] : object.membersAt("components")) {
        components.emplace(id, readProperties(json, findComponentType(id)));
    }
    return components;
}

Json writeComponents(const Components& components, Defaults defaults) {
    Json json = Json::object();
    for (const auto& [id, properties] : components) {
        json.add(id, writeProperties(properties, findComponentType(id), defaults));
    }
    return json;
}

} // namespace sandtable
