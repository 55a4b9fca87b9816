#include "base/FieldsJson.h"
#include "base/Format.h"
#include "base/JsonText.h"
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

Json writeLevelDefinition(const LevelDefinition& level, const Bundle& bundle) {
    Json json = Json::object({{"id", level.id}, {"name", level.name}});
    json.addAll(writeFields(level.settings));
    json.add("cells", writeCells(level.terrain.cells(), bundle.materials));
    json.add("routes", Json::arrayOf(level.routes, writeRoute));
    json.add("actors", Json::arrayOf(level.actors, writeActorDefinition));
    Json navMeshes = Json::object();
    for (const auto& [agentType, mesh] : level.navMeshes) {
        navMeshes.add(agentType.text(), Json::object({{"tiles", writeNavTiles(mesh)}}));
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
    json.add("agent_types", writeRecords(bundle.agentTypes));
    json.addAll(writeAiDefinition(bundle.ai));
    json.add("levels", Json::arrayOf(bundle.levels, [&](const LevelDefinition& level) {
                 return writeLevelDefinition(level, bundle);
             }));
    return toText(json);
}

} // namespace sandtable
