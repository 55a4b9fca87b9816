#include "animation/AnimationJson.h"
#include "base/FieldsJson.h"
#include "base/Format.h"
#include "base/JsonText.h"
#include "bundle/Bundle.h"
#include "bundle/GameSupplies.h"
#include "bundle/MakeUp.h"
#include "nav/mesh/NavMesh.h"
#include "terrain/CellsJson.h"
#include "terrain/MeshFinish.h"

namespace sandtable {
namespace {

Json writeNamed(const Id& id, const std::string& name, const Json::Object& members) {
    Json json = Json::object({{"id", id}, {"name", name}});
    json.addAll(members);
    return json;
}

/// `placement` is empty for an archetype.
Json writeMakeUp(const ActorDefinition& actor, const AiDefinition& ai,
                 const Json::Object& placement) {
    Json json = writeNamed(actor.id, actor.name, placement);
    json.addAll(writeComponentsOf(actor, ai).asObject());
    json.add("keys", writeNamedValues(actor.keys));
    return json;
}

Json writeActorDefinition(const ActorDefinition& actor, const AiDefinition& ai) {
    return writeMakeUp(actor, ai,
                       {{"archetype", actor.archetype},
                        {"position", actor.position},
                        {"facing", actor.facing},
                        {"pitch", actor.pitch},
                        {"roll", actor.roll},
                        {"parent", actor.parent}});
}

Json writeLevelDefinition(const LevelDefinition& level, const Bundle& bundle) {
    Json json = writeNamed(level.id, level.name, writeFields(level.settings));
    json.add("cells", writeStoreys(level.terrain.storeys()));
    json.add("data", Json::arrayOf(level.data, writeDataSheet));
    json.add("art_layers", Json::arrayOf(level.art, [&](const ArtSheet& sheet) {
                 return writeArtSheet(sheet, bundle.tilesets);
             }));
    for (const LevelList& list : levelLists()) {
        Json records = writeRecords(level.*list.records);
        if (list.records == &LevelDefinition::markers) {
            for (Json& marker : std::get<Json::Array>(records.storage())) {
                marker.add("properties",
                           writeNamedValues(level.markerProperties.at(marker.at("id").asId())));
            }
        }
        json.add(std::string(list.jsonKey), std::move(records));
    }
    json.add("waypoint_graphs", Json::arrayOf(level.waypointGraphs, [](const WaypointGraph& graph) {
                 return writeNamed(graph.id, graph.name, writeWaypoints(graph.waypoints));
             }));
    json.add("routes", Json::arrayOf(level.routes, writeRoute));
    json.add("actors", Json::arrayOf(level.actors, [&](const ActorDefinition& actor) {
                 return writeActorDefinition(actor, bundle.ai);
             }));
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
    json.addAll(writeGameSpace(bundle.space));
    json.add("game_supplies", GameSupplies::of(bundle.ai).toJson());
    json.addAll(writeFields(bundle.settings));
    json.add("materials", writeRecords(bundle.materials));
    json.add("agent_types", writeAgentTypes(bundle.agentTypes));
    json.add("meshes", Json::arrayOf(bundle.meshes, [](const MeshAsset& mesh) {
                 return writeNamed(mesh.id, mesh.name, writeMeshAsset(mesh));
             }));
    json.add("skeletons", Json::arrayOf(bundle.animation->skeletons(), writeSkeleton));
    json.add("clips", Json::arrayOf(bundle.animation->clips(), writeClip));
    json.add("render_materials", writeRecords(bundle.renderMaterials));
    json.add("tilesets", writeRecords(bundle.tilesets));
    json.add("marker_types", writeRecords(bundle.markerTypes));
    json.add("marker_properties", writeRecords(bundle.markerProperties));
    json.add("controls", writeRecords(bundle.controls));
    json.add("physics_materials", writeRecords(bundle.physics.materials));
    json.add("densities", writeRecords(bundle.physics.densities));
    json.add("collision_groups", writeRecords(bundle.physics.groups));
    json.addAll(writeAiDefinition(bundle.ai));
    json.add("archetypes", Json::arrayOf(bundle.archetypes, [&](const ActorDefinition& archetype) {
                 return writeMakeUp(archetype, bundle.ai, {});
             }));
    json.add("levels", Json::arrayOf(bundle.levels, [&](const LevelDefinition& level) {
                 return writeLevelDefinition(level, bundle);
             }));
    return toText(json);
}

} // namespace sandtable
