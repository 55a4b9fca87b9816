#include "base/FieldsJson.h"

#include <set>

namespace sandtable {

namespace {

Value readUntyped(const Json& json, bool mayBeList) {
    if (json.is<bool>()) {
        return json.asBool();
    }
    if (json.is<std::string>()) {
        return json.asString();
    }
    if (json.is<std::nullptr_t>()) {
        return Id();
    }
    if (!json.is<Json::Array>()) {
        return json.asNumber();
    }
    const Json::Array& items = json.asArray();
    if (!mayBeList || (items.size() == 3 && std::ranges::all_of(items, &Json::isNumber))) {
        return json.asVector();
    }
    return ValueList{json.asList([](const Json& item) { return readUntyped(item, false); })};
}

Value readItem(const Json& json, FieldType type) {
    switch (type) {
    case FieldType::Bool:
        return json.asBool();
    case FieldType::Int:
        return json.asInt();
    case FieldType::Float:
        return json.asNumber();
    case FieldType::Vector:
        return json.asVector();
    case FieldType::Text:
    case FieldType::Choice:
    case FieldType::Colour:
        return json.asString();
    case FieldType::Point:
        if (json.asArray().size() != 2) {
            json.fail("should be a list of two numbers");
        }
        return Vec3(json.asArray()[0].asNumber(), json.asArray()[1].asNumber(), 0.0);
    case FieldType::Actor:
    case FieldType::Reference:
        return json.asId();
    case FieldType::Key:
        return Binding{json.asString()};
    case FieldType::Formula:
        if (!json.is<Json::Object>()) {
            json.fail(R"(should be an expression, written as {"bind": "…"})", "json.type");
        }
        return Binding{json.at("bind").asString()};
    case FieldType::KeyValue:
        break;
    }
    return readUntyped(json, true);
}

} // namespace

Value readValue(const Json& json, const FieldDescriptor& field) {
    if (field.bindable && json.is<Json::Object>() &&
        json.membersExcept({"bind", "parsed"}).empty()) {
        return readItem(json, FieldType::Formula);
    }
    if (field.isList) {
        return ValueList{json.asList([&](const Json& item) { return readItem(item, field.type); })};
    }
    return readItem(json, field.type);
}

Json writeValue(const Value& value, const FieldDescriptor& field) {
    return std::visit(
        [&]<class T>(const T& held) -> Json {
            if constexpr (std::is_same_v<T, Binding>) {
                return field.type == FieldType::Key
                           ? Json(held.text)
                           : Json::object({{"bind", held.text}}).onOneLine();
            } else if constexpr (std::is_same_v<T, ValueList>) {
                return Json::arrayOf(held.items,
                                     [&](const Value& item) { return writeValue(item, field); });
            } else if constexpr (std::is_same_v<T, Vec3>) {
                return field.type == FieldType::Point ? Json::Array{held.x, held.y} : Json(held);
            } else {
                return held;
            }
        },
        value);
}

const FieldDescriptor& untypedField() {
    static const FieldDescriptor field{.type = FieldType::KeyValue, .bindable = true};
    return field;
}

Fields readFields(const Json& object, const TypeDescriptor& type) {
    Fields fields(type);
    for (const FieldDescriptor& field : type.fields) {
        const Json& member = object.at(field.id);
        fields[field.id] = readValue(member, field);
        if (const auto cause = whyInvalid(field, fields[field.id]);
            cause && field.isUsedIn(fields)) {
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
