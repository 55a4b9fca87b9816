#include "project/schemas/SchemaWords.h"

#include "agents/Definitions.h"
#include "animation/Clip.h"
#include "animation/Skeleton.h"
#include "base/FieldsJson.h"
#include "base/Limits.h"
#include "bundle/Descriptors.h"

namespace sandtable::schema {
namespace {

Json ranged(const char* type, double least, double most) {
    Json json = typed(type);
    json.addUnlessEmpty("minimum", least > FieldDescriptor().min ? Json(least) : Json());
    json.addUnlessEmpty("maximum", most < FieldDescriptor().max ? Json(most) : Json());
    return json;
}

Json itemOf(const FieldDescriptor& field) {
    switch (field.type) {
    case FieldType::Bool:
        return typed("boolean");
    case FieldType::Int:
        return whole(field.min, field.max);
    case FieldType::Float:
        return number(field.min, field.max);
    case FieldType::Vector:
        return listOf(number(field.min, field.max), 3, 3);
    case FieldType::Point:
        return listOf(typed("number"), 2, 2);
    case FieldType::Text:
    case FieldType::Key:
        return typed("string");
    case FieldType::Choice:
        return among(field.choices);
    case FieldType::Colour:
        return Json::object({{"type", "string"}, {"pattern", "^#[0-9a-fA-F]{6}$"}});
    case FieldType::Actor:
    case FieldType::Reference:
        return named("id");
    case FieldType::Formula:
        return named("expression");
    case FieldType::KeyValue:
        break;
    }
    return named("literal");
}

} // namespace

Json typed(const char* type) {
    return Json::object({{"type", type}}).onOneLine();
}

Json whole(double least, double most) {
    return ranged("integer", std::max<double>(least, INT32_MIN), std::min<double>(most, INT32_MAX));
}

Json number(double least, double most) {
    return ranged("number", least, most);
}

Json constant(const Json& value) {
    return Json::object({{"const", value}}).onOneLine();
}

Json among(const std::vector<std::string>& names) {
    return Json::object({{"enum", Json::arrayOf(names, std::identity())}}).onOneLine();
}

Json either(Json::Array options) {
    return Json::object({{"anyOf", std::move(options)}}).onOneLine();
}

Json listOf(Json item, std::size_t least, std::optional<std::size_t> most) {
    const bool isShort = item.isOnOneLine();
    Json list = Json::object({{"type", "array"}, {"items", std::move(item)}});
    list.addUnlessEmpty("minItems", least > 0 ? Json(least) : Json());
    list.addUnlessEmpty("maxItems", most ? Json(*most) : Json());
    return isShort ? std::move(list).onOneLine() : list;
}

Json mapOf(Json value) {
    return Json::object({{"type", "object"}, {"additionalProperties", std::move(value)}});
}

Json named(const std::string& name) {
    return Json::object({{"$ref", "#/$defs/" + name}}).onOneLine();
}

Json object(Dialect dialect, Json::Object members, const std::vector<std::string>& needed) {
    Json required =
        dialect == Dialect::Bundle
            ? Json::arrayOf(members, [](const Json::Member& member) { return member.first; })
            : Json::arrayOf(needed, std::identity());
    Json json = Json::object({{"type", "object"}, {"properties", std::move(members)}});
    json.addUnlessEmpty("required", std::move(required).onOneLine());
    json.addUnlessEmpty("additionalProperties", dialect == Dialect::Bundle ? Json(false) : Json());
    return json;
}

Json::Object fieldsOf(Dialect dialect, const TypeDescriptor& type, Json::Object others) {
    Json::Object members;
    for (const FieldDescriptor& field : type.fields) {
        Json value = field.isList ? listOf(itemOf(field)) : itemOf(field);
        value = field.bindable ? either({value, named("expression")}) : value;
        value.add("description",
                  field.unit.empty() ? field.help : field.help + " In " + field.unit + '.');
        if (dialect == Dialect::Project) {
            value.add("default", writeValue(field.defaultValue, field));
        }
        members.emplace_back(field.id, std::move(value).onOneLine());
    }
    std::ranges::move(others, std::back_inserter(members));
    return members;
}

Json::Object meshMembers(Dialect dialect) {
    const Json part = object(dialect,
                             {{"name", typed("string")},
                              {"triangles", whole(0)},
                              {"material", either({named("id"), typed("null")})}},
                             {"name", "triangles"});
    return {{"vertices", listOf(named("point"))},
            {"triangles", listOf(listOf(whole(0), 3, 3), 0, limits::meshTriangles)},
            {"parts", listOf(part)},
            {"uvs", listOf(listOf(typed("number"), 6, 6), 0, limits::meshTriangles)},
            {"joints", listOf(typed("string"), 0, limits::joints)},
            {"weights", listOf(listOf(typed("number"), 2, 8))}};
}

Json::Object skeletonMembers(Dialect dialect) {
    const Json joint = object(dialect,
                              {{"name", typed("string")},
                               {"parent", whole(-1, limits::joints - 1)},
                               {"position", named("point")},
                               {"rotation", listOf(typed("number"), 4, 4)},
                               {"tip", named("point")}},
                              {"name", "parent", "position", "rotation", "tip"});
    return fieldsOf(dialect, skeletonDescriptor(), {{"joints", listOf(joint, 1, limits::joints)}});
}

Json::Object clipMembers(Dialect dialect) {
    const Json track = object(
        dialect,
        {{"positions", listOf(typed("number"), 3)}, {"rotations", listOf(typed("number"), 4)}},
        {"positions", "rotations"});
    Json::Object members = fieldsOf(dialect, clipDescriptor(),
                                    {{"frame_rate", typed("number")},
                                     {"frames", whole(1, limits::clipKeys)},
                                     {"tracks", listOf(track)}});
    if (dialect == Dialect::Bundle) {
        members.emplace_back("seconds", typed("number"));
    }
    return members;
}

Json::Object componentsIn(Dialect dialect) {
    Json::Object members;
    for (const TypeDescriptor* type : componentTypes()) {
        members.emplace_back(type->id, object(dialect, fieldsOf(dialect, *type)));
        members.back().second.add("description", type->help);
    }
    return members;
}

Json node(Dialect dialect, Json::Object members) {
    Json::Array rules;
    std::vector<std::string> ids;
    for (const NodeType& type : standardNodes().types()) {
        ids.push_back(type.descriptor.id);
        const Json test = object(Dialect::Project, {{"type", constant(ids.back())}}, {"type"});
        Json fields = object(dialect, fieldsOf(dialect, type.descriptor));
        fields.add("description", type.descriptor.help);
        rules.push_back(Json::object({{"if", Json(test).onOneLine()},
                                      {"then", object(Dialect::Project, {{"fields", fields}})}}));
    }
    members.insert(
        members.begin(),
        {{"type", dialect == Dialect::Bundle ? among(ids) : either({among(ids), typed("string")})},
         {"fields", typed("object")}});
    Json json = object(dialect, std::move(members), {"type"});
    json.add("allOf", std::move(rules));
    return json;
}

Json document(Dialect dialect, const std::string& title, const Json& root,
              Json::Object definitions) {
    Json::Object expression{{"bind", typed("string")}};
    if (dialect == Dialect::Bundle) {
        expression.emplace_back("parsed", either({named("term"), typed("null")}));
        definitions.emplace_back(
            "term",
            listOf(either({typed("string"), typed("number"), typed("boolean"), named("term")}), 1));
    }
    const Json single = either({typed("boolean"), typed("number"), typed("string"), typed("null"),
                                listOf(typed("number"), 3, 3)});
    definitions.insert(definitions.end(),
                       {{"id", either({typed("string"), typed("null")})},
                        {"point", listOf(number(-maxCoordinate, maxCoordinate), 3, 3)},
                        {"literal", either({single, listOf(single)})},
                        {"expression", object(dialect, expression, {"bind"})}});
    Json json = Json::object(
        {{"$schema", "https://json-schema.org/draft/2020-12/schema"}, {"title", title}});
    json.addAll(root.asObject());
    json.add("$defs", std::move(definitions));
    return json;
}

} // namespace sandtable::schema
