#include "agents/Components.h"
#include "base/Format.h"
#include "base/Limits.h"
#include "brain/Declarations.h"
#include "bundle/Bundle.h"
#include "bundle/Descriptors.h"
#include "project/Objects.h"
#include "project/schemas/SchemaWords.h"

namespace sandtable::schema {
namespace {

Json closed(Json::Object members) {
    return object(Dialect::Bundle, std::move(members));
}

Json entries(Json::Object members) {
    members.insert(members.begin(), {{"id", typed("string")}, {"name", typed("string")}});
    return listOf(closed(std::move(members)));
}

Json records(const TypeDescriptor& type, Json::Object others = {}) {
    Json list = entries(fieldsOf(Dialect::Bundle, type, std::move(others)));
    list.add("description", type.help);
    return list;
}

Json::Object withMakeUp(Json::Object members) {
    const Json values = mapOf(named("literal"));
    members.insert(members.end(), {{"components", named("components")},
                                   {"data", mapOf(values)},
                                   {"scripts", mapOf(values)},
                                   {"keys", values}});
    return members;
}

Json exportedCells() {
    const Json kind = closed({{"material", named("id")},
                              {"floor", typed("number")},
                              {"rise", typed("number")},
                              {"uphill", among({"east", "south", "west", "north"})},
                              {"wall", typed("number")}});
    const Json storey = closed({{"id", named("id")},
                                {"name", typed("string")},
                                {"elevation", typed("number")},
                                {"kinds", listOf(kind, 0, limits::cellKinds)},
                                {"rows", named("rows")}});
    return closed({{"width", whole(1, limits::levelSide)},
                   {"height", whole(1, limits::levelSide)},
                   {"storeys", listOf(storey, 1, limits::storeys)}});
}

Json exportedNavMesh() {
    const Json area = closed(
        {{"material", named("id")}, {"cost", typed("number")}, {"doors", listOf(typed("string"))}});
    const Json polygon = closed({{"vertices", listOf(whole(0, UINT16_MAX), 3, 6)},
                                 {"neighbours", listOf(whole(-2, INT16_MAX), 3, 6)},
                                 {"area", whole(0, UINT8_MAX)},
                                 {"surface", listOf(listOf(named("point"), 3, 3))}});
    return closed({{"tiles", listOf(closed({{"column", typed("integer")},
                                            {"row", typed("integer")},
                                            {"areas", listOf(area, 1)},
                                            {"vertices", listOf(named("point"), 3)},
                                            {"polygons", listOf(polygon, 1)}}))}});
}

Json exportedLevels() {
    const Json angle = number(-360, 360);
    const Json pairs = listOf(listOf(whole(0), 2, 2));
    const Json tile = closed({{"tileset", typed("string")},
                              {"column", whole(0)},
                              {"row", whole(0)},
                              {"swap_axes", typed("boolean")},
                              {"flip_x", typed("boolean")},
                              {"flip_y", typed("boolean")}});
    const Json stop =
        closed({{"wait", typed("number")}, {"facing", either({angle, typed("null")})}});
    Json::Object members{
        {"cells", exportedCells()},
        {"data", listOf(closed({{"layer", typed("string")},
                                {"storey", named("id")},
                                {"values", listOf(named("literal"))},
                                {"rows", named("rows")}}))},
        {"art_layers",
         records(artLayerDescriptor(), {{"tiles", listOf(tile)}, {"rows", named("rows")}})},
        {"waypoint_graphs", entries({{"points", listOf(named("point"), 0, limits::waypoints)},
                                     {"edges", pairs},
                                     {"one_way", pairs}})},
        {"routes",
         records(routeDescriptor(), {{"points", listOf(named("point"))}, {"stops", listOf(stop)}})},
        {"actors", entries(withMakeUp({{"archetype", named("id")},
                                       {"position", named("point")},
                                       {"facing", angle},
                                       {"pitch", angle},
                                       {"roll", angle},
                                       {"parent", named("id")}}))},
        {"navmeshes", mapOf(exportedNavMesh())}};
    for (const LevelList& list : levelLists()) {
        members.emplace_back(list.jsonKey, list.records == &LevelDefinition::markers
                                               ? records(list.descriptor(),
                                                         {{"properties", mapOf(named("literal"))}})
                                               : records(list.descriptor()));
    }
    return records(levelDescriptor(), std::move(members));
}

} // namespace

Json bundleSchema() {
    const Json names = listOf(typed("string"));
    const Json axis = listOf(whole(-1, 1), 3, 3);
    Json::Object members = fieldsOf(
        Dialect::Bundle, projectDescriptor(),
        {{"format", constant(currentFormat())},
         {"kind", constant("bundle")},
         {"name", typed("string")},
         {"space", closed({{"unit", constant("metre")},
                           {"up", constant("y")},
                           {"handedness", constant("right")}})},
         {"game_space", closed({{"preset", typed("string")},
                                {"units_per_metre", number(1e-6, 1e6)},
                                {"x", axis},
                                {"y", axis},
                                {"z", axis}})},
         {"game_supplies",
          closed({{"custom_nodes", names}, {"world_nodes", names}, {"world_values", names}})},
         {"meshes", entries(meshMembers(Dialect::Bundle))},
         {"skeletons", entries(skeletonMembers(Dialect::Bundle))},
         {"clips", entries(clipMembers(Dialect::Bundle))},
         {"custom_nodes", records(customNodeDescriptor(), {{"ports", records(portDescriptor())}})},
         {"graphs", entries({{"kind", among({"behaviour_tree", "state_machine", "decision_tree",
                                             "priority_tasks", "planner"})},
                             {"keys", records(localKeyDescriptor())},
                             {"nodes", listOf(named("node"), 0, limits::graphNodes)}})},
         {"archetypes", entries(withMakeUp({}))},
         {"levels", exportedLevels()}});
    for (const TableKind& table : tableKinds()) {
        members.emplace_back(table.jsonKey,
                             table.kind == ObjectKind::AgentType
                                 ? records(table.descriptor(), {{"costs", mapOf(typed("number"))}})
                                 : records(table.descriptor()));
    }
    const Json port = closed(
        {{"name", typed("string")}, {"value", either({named("literal"), named("expression")})}});
    Json components = object(Dialect::Project, componentsIn(Dialect::Bundle));
    components.add("additionalProperties", false);
    return document(
        Dialect::Bundle, "A Sandtable export", closed(std::move(members)),
        {{"node", node(Dialect::Bundle, {{"id", typed("string")},
                                         {"name", typed("string")},
                                         {"ports", listOf(port)},
                                         {"children", listOf(whole(1, limits::graphNodes - 1))}})},
         {"components", components},
         {"rows", listOf(listOf(whole(-1, limits::cellKinds)), 0, limits::levelSide)}});
}

} // namespace sandtable::schema
