#include "project/teamwork/Spot.h"

#include <algorithm>
#include <set>

namespace sandtable {

Spot Spot::below(const std::string& key, const Json* value) const {
    Spot inner = *this;
    inner.path.push_back(key);
    if (value == nullptr || !value->is<Json::Object>() || inner.isComponent() ||
        inner.isDataSheet()) {
        return inner;
    }
    // Tables and their objects take turns, but a node's ports are also two steps below it.
    const Json* name = value->find("name");
    const bool isNamed = name != nullptr && name->is<std::string>();
    if (inner.path.size() == 2 || (isNamed && inner.path.size() == ownerDepth + 2)) {
        inner.ownerDepth = inner.path.size();
        inner.ownerName = isNamed ? name->asString() : key;
    }
    return inner;
}

Members::Members(const Json* object) {
    if (object != nullptr) {
        for (const auto& [key, value] : object->asObject()) {
            m_values.emplace(key, &value);
        }
    }
}

const Json* Members::operator[](std::string_view key) const {
    const auto found = m_values.find(key);
    return found == m_values.end() ? nullptr : found->second;
}

std::vector<std::string> keysOf(std::initializer_list<const Json*> objects) {
    std::vector<std::string> keys;
    std::set<std::string_view> met;
    for (const Json* object : objects) {
        if (object == nullptr) {
            continue;
        }
        for (const auto& [key, value] : object->asObject()) {
            if (met.insert(key).second) {
                keys.push_back(key);
            }
        }
    }
    return keys;
}

bool isSameValue(const Json* one, const Json* other) {
    return one == nullptr || other == nullptr ? one == other : *one == *other;
}

bool isGroupOrAbsent(const Json* value) {
    return value == nullptr || (value->is<Json::Object>() && value->find("bind") == nullptr &&
                                (value->asObject().size() != 1 || value->find("id") == nullptr));
}

const Json* findAt(const Json& json, std::span<const std::string> path) {
    const Json* found = &json;
    for (const std::string& key : path) {
        found = found != nullptr && found->is<Json::Object>() ? found->find(key) : nullptr;
    }
    return found;
}

Json& placeAt(Json& json, std::span<const std::string> path) {
    Json* place = &json;
    for (const std::string& key : path) {
        auto& members = std::get<Json::Object>(place->storage());
        const auto found = std::ranges::find(members, key, &Json::Member::first);
        place = found != members.end() ? &found->second
                                       : &members.emplace_back(key, Json::object()).second;
    }
    return *place;
}

} // namespace sandtable
