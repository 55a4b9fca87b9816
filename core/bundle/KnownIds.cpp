#include "bundle/KnownIds.h"

#include "base/FieldsJson.h"

#include <fmt/format.h>

namespace sandtable {

void KnownIds::declareIdsIn(const std::string& kind, const Json& list) {
    requireDistinctIds(list);
    std::set<Id>& ids = m_ids[kind] = {};
    for (const Json& item : list.asArray()) {
        ids.insert(item.at("id").asId());
    }
}

Id KnownIds::require(const std::string& kind, const Json& value) const {
    const auto ids = m_ids.find(kind);
    if (!value.asId().empty() && (ids == m_ids.end() || !ids->second.contains(value.asId()))) {
        value.fail(fmt::format("is \"{}\", which is not in the bundle", value.asString()));
    }
    return value.asId();
}

void KnownIds::requireReferences(const Json& object, const TypeDescriptor& type) const {
    for (const FieldDescriptor& field : type.fields) {
        // Pictures and sounds are named by their paths, and are not in a bundle.
        if (field.type != FieldType::Reference || field.refersTo == "picture" ||
            field.refersTo == "sound") {
            continue;
        }
        const Json& value = object.at(field.id);
        for (const Json& one : field.isList ? std::span(value.asArray()) : std::span(&value, 1)) {
            require(field.refersTo, one);
        }
    }
}

} // namespace sandtable
