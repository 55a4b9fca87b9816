#include "agents/Components.h"
#include "base/Format.h"
#include "base/Limits.h"
#include "brain/Declarations.h"
#include "bundle/Descriptors.h"
#include "project/Inheritance.h"
#include "project/Sections.h"
#include "project/export/ExportSettings.h"
#include "project/scenarios/Descriptors.h"
#include "project/schemas/SchemaWords.h"

namespace sandtable::schema {
namespace {

Json fileWith(const std::string& title, Json::Object members,
              std::vector<std::string> needed = {}) {
    members.insert(members.begin(),
                   {{"format", whole(1, currentFormat())}, {"name", typed("string")}});
    needed.emplace_back("format");
    return document(Dialect::Project, title, object(Dialect::Project, std::move(members), needed));
}

Json tableOf(const TypeDescriptor& type, Json::Object others = {}) {
    others.emplace_back("name", typed("string"));
    Json table =
        mapOf(object(Dialect::Project, fieldsOf(Dialect::Project, type, std::move(others))));
    table.add("description", type.help);
    return table;
}

Json declaredValue() {
    return either({named("literal"), object(Dialect::Project, {{"id", named("id")}}, {"id"})});
}

Json ownRows() {
    return listOf(typed("string"), 0, limits::levelSide);
}

Json ownSheets() {
    return mapOf(object(Dialect::Project, {{"rows", ownRows()}}, {"rows"}));
}

Json::Object ownMakeUp() {
    return {{"components", object(Dialect::Project, componentsIn(Dialect::Project))},
            {"keys", mapOf(declaredValue())}};
}

Json::Object settingsMembers() {
    const Json side = whole(1, limits::levelSide);
    const Json stamp = object(Dialect::Project, {{"name", typed("string")},
                                                 {"width", side},
                                                 {"height", side},
                                                 {"rows", ownRows()},
                                                 {"data", ownSheets()},
                                                 {"art", ownSheets()}});
    Json::Object members = fieldsOf(
        Dialect::Project, projectDescriptor(),
        {{"export", object(Dialect::Project, fieldsOf(Dialect::Project, exportDescriptor()))},
         {"custom_nodes", tableOf(customNodeDescriptor(), {{"ports", tableOf(portDescriptor())}})},
         {"stamps", mapOf(stamp)}});
    for (const TableKind& table : tableKinds()) {
        members.emplace_back(table.jsonKey,
                             table.kind == ObjectKind::AgentType
                                 ? tableOf(table.descriptor(), {{"costs", mapOf(typed("number"))}})
                                 : tableOf(table.descriptor()));
    }
    return members;
}

Json::Object levelMembers() {
    const Json pairs = listOf(listOf(whole(0), 2, 2));
    const Json stop =
        object(Dialect::Project,
               {{"wait", typed("number")}, {"facing", either({typed("number"), typed("null")})}});
    Json::Object actor = ownMakeUp();
    actor.emplace_back("archetype", named("id"));
    Json::Object members = fieldsOf(
        Dialect::Project, levelDescriptor(),
        {{"width", whole(1, limits::levelSide)},
         {"height", whole(1, limits::levelSide)},
         {"shift_x", typed("integer")},
         {"shift_z", typed("integer")},
         {"rows", ownRows()},
         {"data", ownSheets()},
         {"storeys", tableOf(storeyDescriptor(), {{"rows", ownRows()}, {"data", ownSheets()}})},
         {"art_layers", tableOf(artLayerDescriptor(), {{"rows", ownRows()}})},
         {"actors", tableOf(placementDescriptor(), std::move(actor))},
         {"routes", tableOf(routeDescriptor(),
                            {{"points", listOf(named("point"))}, {"stops", listOf(stop)}})},
         {"waypoint_graphs",
          tableOf(waypointGraphDescriptor(),
                  {{"points", listOf(named("point"))}, {"edges", pairs}, {"one_way", pairs}})},
         {"hidden_layers", listOf(typed("string"))},
         {"locked_layers", listOf(typed("string"))}});
    for (const LevelTableKind& table : levelTableKinds()) {
        members.emplace_back(
            table.list.jsonKey,
            table.kind == ObjectKind::Marker
                ? tableOf(table.list.descriptor(), {{"properties", mapOf(declaredValue())}})
                : tableOf(table.list.descriptor()));
    }
    return members;
}

Json::Object scenarioMembers() {
    const Json input =
        object(Dialect::Project,
               {{"tick", whole(0)},
                {"do", among({"key", "take_over", "noise", "spawn", "move", "set_key"})},
                {"name", typed("string")},
                {"actor", typed("string")},
                {"at", named("point")},
                {"value", declaredValue()},
                {"units", listOf(typed("string"))}},
               {"tick", "do"});
    Json::Object members =
        fieldsOf(Dialect::Project, scenarioDescriptor(), {{"inputs", listOf(input)}});
    for (const ScenarioTableKind& table : scenarioTableKinds()) {
        members.emplace_back(table.jsonKey, tableOf(table.descriptor()));
    }
    return members;
}

} // namespace

std::map<std::string, Json> projectSchemas() {
    const Json canvasPoint = listOf(typed("number"), 2, 2);
    const Json graphNode =
        node(Dialect::Project, {{"name", typed("string")},
                                {"disabled", typed("boolean")},
                                {"ports", mapOf(either({named("literal"), named("expression")}))},
                                {"kept", mapOf(typed("string"))},
                                {"children", listOf(named("id"))}});
    return {
        {"project", fileWith("A Sandtable project's settings", settingsMembers())},
        {"level", fileWith("A Sandtable level", levelMembers(), {"width", "height", "rows"})},
        {"archetype", fileWith("A Sandtable archetype",
                               fieldsOf(Dialect::Project, archetypeDescriptor(), ownMakeUp()))},
        {"graph", fileWith("A Sandtable graph",
                           {{"keys", tableOf(localKeyDescriptor())},
                            {"root", named("id")},
                            {"nodes", mapOf(graphNode)},
                            {"layout", mapOf(canvasPoint)},
                            {"folded", listOf(typed("string"))},
                            {"comments", tableOf(commentDescriptor(), {{"position", canvasPoint},
                                                                       {"size", canvasPoint}})}})},
        {"mesh",
         fileWith("A Sandtable mesh", meshMembers(Dialect::Project), {"vertices", "triangles"})},
        {"skeleton",
         fileWith("A Sandtable skeleton", skeletonMembers(Dialect::Project), {"joints"})},
        {"clip", fileWith("A Sandtable clip", clipMembers(Dialect::Project),
                          {"frame_rate", "frames", "tracks"})},
        {"scenario", fileWith("A Sandtable scenario", scenarioMembers())}};
}

} // namespace sandtable::schema
