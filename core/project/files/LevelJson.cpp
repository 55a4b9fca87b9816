#include "agents/Components.h"
#include "base/Limits.h"
#include "project/Sections.h"
#include "project/files/DocumentJson.h"
#include "project/files/PropertiesJson.h"
#include "project/files/RowsJson.h"
#include "sim/Descriptors.h"
#include "terrain/CellsJson.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

PlacedActor readPlacedActor(const Json& json, const Id& id) {
    const Json* archetype = json.find("archetype");
    return {json.stringAt("name", id.text()), archetype != nullptr ? archetype->asId() : Id(),
            readProperties(json, &placementDescriptor(), {"name", "archetype", "components"}),
            readComponents(json)};
}

Json writePlacedActor(const PlacedActor& actor) {
    Json json = Json::object({{"name", actor.name}});
    json.addUnlessEmpty("archetype", actor.archetype);
    json.addAll(writeProperties(actor.placement, &placementDescriptor()));
    json.addUnlessEmpty("components", writeComponents(actor.overrides, Defaults::Keep));
    return json;
}

PlacedRoute readPlacedRoute(const Json& json, const Id& id) {
    return {json.stringAt("name", id.text()),
            readProperties(json, &routeDescriptor(), {"name", "points"}),
            json.at("points").asList(&Json::asPosition)};
}

Json writePlacedRoute(const PlacedRoute& route) {
    Json json = Json::object({{"name", route.name}});
    json.addAll(writeProperties(route.properties, &routeDescriptor()));
    json.add("points", Json::arrayOf(route.points, std::identity()));
    return json;
}

PlacedWaypoints readPlacedWaypoints(const Json& json, const Id& id) {
    return {
        json.stringAt("name", id.text()),
        readProperties(json, &waypointGraphDescriptor(), {"name", "points", "edges", "one_way"}),
        readWaypoints(json)};
}

Json writePlacedWaypoints(const PlacedWaypoints& graph) {
    Json json = Json::object({{"name", graph.name}});
    json.addAll(writeProperties(graph.properties, &waypointGraphDescriptor()));
    for (auto& [key, list] : writeWaypoints(graph.waypoints)) {
        if (key == "points" || !list.asArray().empty()) {
            json.add(key, std::move(list));
        }
    }
    return json;
}

Json writeLevelStorey(const LevelStorey& storey) {
    Json json = Json::object({{"name", storey.name}});
    json.addAll(writeProperties(storey.properties, &storeyDescriptor()));
    json.add("rows", writeRows(storey.cells));
    return json;
}

} // namespace

Level readLevel(const Json& json, const Id& id) {
    if (json.membersAt("actors").size() > limits::actors) {
        json.at("actors").fail(fmt::format("has more than the limit of {}", limits::actors),
                               "limit.actors");
    }
    const CellGrid empty = readGridSize(json, json.find("storeys"));
    Level level{.name = json.stringAt("name", id.text()),
                .properties = readProperties(json, &levelDescriptor(),
                                             {"format", "name", "width", "height", "rows",
                                              "storeys", "actors", "routes", "meshes", "areas",
                                              "doors", "links", "waypoint_graphs"}),
                .cells = readRows(json, empty),
                .actors = Cow(readById(json, "actors", readPlacedActor)),
                .routes = Cow(readById(json, "routes", readPlacedRoute)),
                .waypointGraphs = Cow(readById(json, "waypoint_graphs", readPlacedWaypoints))};
    level.storeys = readById(json, "storeys", [&](const Json& storey, const Id& key) {
        return LevelStorey{storey.stringAt("name", key.text()),
                           readProperties(storey, &storeyDescriptor(), {"name", "rows"}),
                           readRows(storey, empty)};
    });
    for (const LevelTableKind& kind : levelTableKinds()) {
        level.*kind.table = Cow(readTable(json, kind.list.jsonKey, kind.list.descriptor()));
    }
    return level;
}

void writeDocument(const Level& level, Json& file) {
    file.add("name", level.name);
    file.addAll(writeProperties(level.properties, &levelDescriptor()));
    file.add("width", level.cells.width());
    file.add("height", level.cells.height());
    file.add("rows", writeRows(level.cells));
    file.addUnlessEmpty("storeys", writeById(level.storeys, writeLevelStorey));
    file.addUnlessEmpty("actors", writeById(*level.actors, writePlacedActor));
    file.addUnlessEmpty("routes", writeById(*level.routes, writePlacedRoute));
    for (const LevelTableKind& kind : levelTableKinds()) {
        file.addUnlessEmpty(std::string(kind.list.jsonKey),
                            writeTable(*(level.*kind.table), kind.list.descriptor()));
    }
    file.addUnlessEmpty("waypoint_graphs", writeById(*level.waypointGraphs, writePlacedWaypoints));
}

} // namespace sandtable
