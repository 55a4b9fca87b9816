#include "base/FieldsJson.h"
#include "base/Format.h"
#include "base/JsonText.h"
#include "nav/mesh/NavMesh.h"
#include "sim/Bundle.h"
#include "terrain/CellsJson.h"

namespace sandtable {
namespace {

Json writeActorDefinition(const ActorDefinition& actor) {
    Json components = Json::object();
    for (const Fields& component : actor.components) {
        components.add(component.type().id, Json(writeFields(component)).onOneLine());
    }
    return Json::object({{"id", actor.id},
                         {"name", actor.name},
                         {"archetype", actor.archetype},
                         {"position", actor.position},
                         {"facing", actor.facing},
                         {"components", components}});
}

Json writeNamed(const Id& id, const std::string& name, const Json::Object& members) {
    Json json = Json::object({{"id", id}, {"name", name}});
    json.addAll(members);
    return json;
}

Json writeLevelDefinition(const LevelDefinition& level) {
    Json json = writeNamed(level.id, level.name, writeFields(level.settings));
    json.add("cells", writeStoreys(level.terrain.storeys()));
    for (const LevelList& list : levelLists()) {
        json.add(std::string(list.jsonKey), writeRecords(level.*list.records));
    }
    json.add("waypoint_graphs", Json::arrayOf(level.waypointGraphs, [](const WaypointGraph& graph) {
                 return writeNamed(graph.id, graph.name, writeWaypoints(graph.waypoints));
             }));
    json.add("routes", Json::arrayOf(level.routes, writeRoute));
    json.add("actors", Json::arrayOf(level.actors, writeActorDefinition));
    Json navMeshes = Json::object();
    for (const auto& [agentType, mesh] : level.navMeshes) {
        navMeshes.add(agentType.text(), Json::object({{"tiles", writeNavTiles(mesh->tiles())}}));
    }
    json.add("navmeshes", std::move(navMeshes));
    return json;
}

} // namespace

std::string writeBundle(const Bundle& bundle) {
    Json json =
        Json::object({{"format", currentFormat()}, {"kind", "bundle"}, {"name", bundle.name}});
    json.addAll(writeFields(bundle.settings));
    json.add("materials", writeRecords(bundle.materials));
    json.add("agent_types", writeAgentTypes(bundle.agentTypes));
    json.add("meshes", Json::arrayOf(bundle.meshes, [](const MeshAsset& mesh) {
                 return writeNamed(mesh.id, mesh.name, writeTriangleMesh(*mesh.geometry));
             }));
    json.addAll(writeAiDefinition(bundle.ai));
    json.add("levels", Json::arrayOf(bundle.levels, writeLevelDefinition));
    return toText(json);
}

} // namespace sandtable
