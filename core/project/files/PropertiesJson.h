#pragma once

#include "project/Project.h"

namespace sandtable {

/// Reads the members of `object`, except the `reserved` ones, as fields of `type`. With no type
/// they are all unknown.
Properties readProperties(const Json& object, const TypeDescriptor* type,
                          std::initializer_list<std::string_view> reserved = {});

enum class Defaults : std::uint8_t {
    LeaveOut,
    Keep ///< For an override, which may restore the default of a field that its archetype changed.
};

/// Fields in the descriptor's order, then what is unknown.
Json::Object writeProperties(const Properties& properties, const TypeDescriptor* type,
                             Defaults defaults = Defaults::LeaveOut);

/// Reads the object under `key` as fields that the project declares. A reference is {"id": …}.
Properties readDeclared(const Json& object, std::string_view key);
Json writeDeclared(const Properties& declared);

/// Reads the "components" of `object`.
Components readComponents(const Json& object);
Json writeComponents(const Components& components, Defaults defaults);

/// Reads the object under `key` as entries of `type`.
Table readTable(const Json& object, std::string_view key, const TypeDescriptor& type);
Json writeTable(const Table& table, const TypeDescriptor& type);

/// Fails with `code`, before any is read, if the object under `key` has more members than `limit`.
void limitMembersAt(const Json& object, std::string_view key, std::size_t limit, std::string code);

/// Reads the object under `key`, whose members are keyed by id.
template <class Read>
auto readById(const Json& object, std::string_view key, const Read& read) {
    std::map<Id, std::invoke_result_t<Read, const Json&, const Id&>> items;
    for (const auto& [id, json] : object.membersAt(key)) {
        if (id.empty()) {
            json.fail("has an empty id");
        }
        items.emplace(Id(id), read(json, Id(id)));
    }
    return items;
}

template <class Item, class Write>
Json writeById(const std::map<Id, Item>& items, const Write& write) {
    Json json = Json::object();
    for (const auto& [id, item] : items) {
        json.add(id.text(), write(item));
    }
    return json;
}

} // namespace sandtable
