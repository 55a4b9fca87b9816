#include "base/FieldsJson.h"

#include <set>

namespace sandtable {

Value readValue(const Json& json, const FieldDescriptor& field) {
    if (field.bindable && json.is<Json::Object>() && json.asObject().size() == 1) {
        return Binding{json.at("bind").asString()};
    }
    switch (field.type) {
    case FieldType::Bool:
        return json.asBool();
    case FieldType::Int:
        return json.asInt();
    case FieldType::Float:
        return json.asNumber();
    case FieldType::Vector:
        return json.asVector();
    case FieldType::Choice:
    case FieldType::Colour:
        return json.asString();
    case FieldType::Reference:
        return json.asId();
    case FieldType::Key:
        return Binding{json.asString()};
    case FieldType::KeyValue:
        break;
    }
    if (json.is<bool>()) {
        return json.asBool();
    }
    return json.is<Json::Array>() ? Value(json.asVector()) : Value(json.asNumber());
}

Json writeValue(const Value& value, const FieldDescriptor& field) {
    return std::visit(
        [&]<class T>(const T& held) -> Json {
            if constexpr (std::is_same_v<T, Binding>) {
                return field.type == FieldType::Key
                           ? Json(held.text)
                           : Json::object({{"bind", held.text}}).onOneLine();
            } else {
                return held;
            }
        },
        value);
}

Fields readFields(const Json& object, const TypeDescriptor& type) {
    Fields fields(type);
    for (const FieldDescriptor& field : type.fields) {
        const Json& member = object.at(field.id);
        fields[field.id] = readValue(member, field);
        if (const auto cause = whyInvalid(field, fields[field.id])) {
            member.fail(*cause);
        }
    }
    return fields;
}

Json::Object writeFields(const Fields& fields) {
    Json::Object members;
    for (const FieldDescriptor& field : fields.type().fields) {
        members.emplace_back(field.id, writeValue(fields[field.id], field));
    }
    return members;
}

void requireDistinctIds(const Json& list) {
    std::set<std::string_view> seen;
    for (const Json& entry : list.asArray()) {
        const Json& id = entry.at("id");
        if (id.asString().empty() || !seen.insert(id.asString()).second) {
            id.fail("is empty, or is the id of an earlier entry");
        }
    }
}

std::vector<Record> readRecords(const Json& list, const TypeDescriptor& type) {
    requireDistinctIds(list);
    return list.asList([&](const Json& json) {
        return Record{json.at("id").asId(), json.at("name").asString(), readFields(json, type)};
    });
}

Json writeRecords(const std::vector<Record>& records) {
    return Json::arrayOf(records, [](const Record& record) {
        Json json = Json::object({{"id", record.id}, {"name", record.name}});
        json.addAll(writeFields(record.fields));
        return json;
    });
}

} // namespace sandtable
