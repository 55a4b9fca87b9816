#include "agents/Components.h"
#include "base/Limits.h"
#include "bundle/Descriptors.h"
#include "project/Sections.h"
#include "project/files/DocumentJson.h"
#include "project/files/PropertiesJson.h"
#include "project/files/RowsJson.h"
#include "terrain/CellsJson.h"

namespace sandtable {
namespace {

PlacedActor readPlacedActor(const Json& json, const Id& id) {
    const Json* archetype = json.find("archetype");
    return {
        json.stringAt("name", id.text()), archetype != nullptr ? archetype->asId() : Id(),
        readProperties(json, &placementDescriptor(), {"name", "archetype", "components", "keys"}),
        readComponents(json), readDeclared(json, "keys")};
}

Json writePlacedActor(const PlacedActor& actor) {
    Json json = Json::object({{"name", actor.name}});
    json.addUnlessEmpty("archetype", actor.archetype);
    json.addAll(writeProperties(actor.placement, &placementDescriptor()));
    json.addUnlessEmpty("components", writeComponents(actor.overrides, Defaults::Keep));
    json.addUnlessEmpty("keys", writeDeclared(actor.keys));
    return json;
}

PlacedRoute readPlacedRoute(const Json& json, const Id& id) {
    return {json.stringAt("name", id.text()),
            readProperties(json, &routeDescriptor(), {"name", "points", "stops"}),
            json.at("points").asList(&Json::asPosition),
            readStops(json, json.at("points").asArray().size())};
}

Json writeStop(const RouteStop& stop) {
    Json json = Json::object();
    json.addUnlessEmpty("wait", stop.wait != 0 ? Json(stop.wait) : Json());
    json.addUnlessEmpty("facing", stop.facing ? Json(*stop.facing) : Json());
    json.addAll(stop.unknown);
    return std::move(json).onOneLine();
}

Json writePlacedRoute(const PlacedRoute& route) {
    Json json = Json::object({{"name", route.name}});
    json.addAll(writeProperties(route.properties, &routeDescriptor()));
    json.add("points", Json::arrayOf(route.points, std::identity()));
    if (route.stops != std::vector<RouteStop>(route.stops.size())) {
        json.add("stops", Json::arrayOf(route.stops, writeStop));
    }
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
    json.addUnlessEmpty("data", writeSheets(storey.data));
    return json;
}

Json writeArtLayer(const ArtLayer& layer) {
    Json json = Json::object({{"name", layer.name}});
    json.addAll(writeProperties(layer.properties, &artLayerDescriptor()));
    json.add("rows", writeRows(layer.cells));
    return json;
}

std::size_t countLayersIn(const Json& level) {
    std::size_t count = level.membersAt("data").size() + level.membersAt("art_layers").size();
    for (const auto& [id, storey] : level.membersAt("storeys")) {
        count += storey.membersAt("data").size();
    }
    return count;
}

int readShift(const Json& level, std::string_view key) {
    constexpr int furthest = 100'000'000;
    const Json* cells = level.find(key);
    return cells != nullptr ? cells->asInt(-furthest, furthest) : 0;
}

std::set<Id> readLayerKeys(const Json& level, std::string_view key) {
    const Json* list = level.find(key);
    const std::vector<Id> keys = list != nullptr ? list->asList(&Json::asId) : std::vector<Id>();
    return {keys.begin(), keys.end()};
}

} // namespace

Level readLevel(const Json& json, const Id& id) {
    limitMembersAt(json, "actors", limits::actors, "limit.actors");
    const CellGrid empty = readGridSize(json, json.find("storeys"));
    requireRoomForLayers(json, empty, countLayersIn(json));
    Level level{.name = json.stringAt("name", id.text()),
                .properties = readProperties(json, &levelDescriptor(),
                                             {"format",
                                              "name",
                                              "width",
                                              "height",
                                              "rows",
                                              "storeys",
                                              "actors",
                                              "routes",
                                              "meshes",
                                              "areas",
                                              "doors",
                                              "links",
                                              "waypoint_graphs",
                                              "triggers",
                                              "spawners",
                                              "timers",
                                              "markers",
                                              "reference_images",
                                              "data",
                                              "art_layers",
                                              "hidden_layers",
                                              "locked_layers",
                                              "shift_x",
                                              "shift_z"}),
                .cells = readRows(json, empty),
                .actors = Cow(readById(json, "actors", readPlacedActor)),
                .routes = Cow(readById(json, "routes", readPlacedRoute)),
                .waypointGraphs = Cow(readById(json, "waypoint_graphs", readPlacedWaypoints)),
                .data = readSheets(json, "data", empty),
                .shift = {readShift(json, "shift_x"), readShift(json, "shift_z")},
                .hiddenLayers = readLayerKeys(json, "hidden_layers"),
                .lockedLayers = readLayerKeys(json, "locked_layers")};
    level.artLayers = readById(json, "art_layers", [&](const Json& layer, const Id& key) {
        return ArtLayer{layer.stringAt("name", key.text()),
                        readProperties(layer, &artLayerDescriptor(), {"name", "rows"}),
                        readRows(layer, empty)};
    });
    level.storeys = readById(json, "storeys", [&](const Json& storey, const Id& key) {
        return LevelStorey{storey.stringAt("name", key.text()),
                           readProperties(storey, &storeyDescriptor(), {"name", "rows", "data"}),
                           readRows(storey, empty), readSheets(storey, "data", empty)};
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
    file.addUnlessEmpty("shift_x", level.shift.column != 0 ? Json(level.shift.column) : Json());
    file.addUnlessEmpty("shift_z", level.shift.row != 0 ? Json(level.shift.row) : Json());
    file.add("rows", writeRows(level.cells));
    file.addUnlessEmpty("data", writeSheets(level.data));
    file.addUnlessEmpty("storeys", writeById(level.storeys, writeLevelStorey));
    file.addUnlessEmpty("art_layers", writeById(level.artLayers, writeArtLayer));
    file.addUnlessEmpty("actors", writeById(*level.actors, writePlacedActor));
    file.addUnlessEmpty("routes", writeById(*level.routes, writePlacedRoute));
    for (const LevelTableKind& kind : levelTableKinds()) {
        file.addUnlessEmpty(std::string(kind.list.jsonKey),
                            writeTable(*(level.*kind.table), kind.list.descriptor()));
    }
    file.addUnlessEmpty("waypoint_graphs", writeById(*level.waypointGraphs, writePlacedWaypoints));
    file.addUnlessEmpty("hidden_layers", Json::arrayOf(level.hiddenLayers, std::identity()));
    file.addUnlessEmpty("locked_layers", Json::arrayOf(level.lockedLayers, std::identity()));
}

} // namespace sandtable
