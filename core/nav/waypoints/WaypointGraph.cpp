#include "nav/waypoints/WaypointGraph.h"

#include "base/Limits.h"

#include <fmt/format.h>

namespace sandtable {

const TypeDescriptor& waypointGraphDescriptor() {
    static const TypeDescriptor descriptor{
        .id = "waypoint_graph",
        .label = "Waypoint graph",
        .help = "Points joined by straight ways, for actors that navigate on waypoints. An actor "
                "takes only the ways that it can walk."};
    return descriptor;
}

Waypoints readWaypoints(const Json& object) {
    if (object.at("points").asArray().size() > limits::waypoints) {
        object.at("points").fail(fmt::format("has more than the limit of {}", limits::waypoints),
                                 "limit.waypoints");
    }
    Waypoints waypoints{object.at("points").asList(&Json::asPosition)};
    const auto readEdge = [last = static_cast<int>(waypoints.points.size()) - 1](const Json& json) {
        if (json.asArray().size() != 2) {
            json.fail("should be two indices into \"points\"");
        }
        return Waypoints::Edge{static_cast<std::uint32_t>(json.asArray()[0].asInt(0, last)),
                               static_cast<std::uint32_t>(json.asArray()[1].asInt(0, last))};
    };
    for (const auto& [key, list] :
         {std::pair{"edges", &waypoints.edges}, {"one_way", &waypoints.oneWay}}) {
        if (const Json* edges = object.find(key)) {
            *list = edges->asList(readEdge);
        }
    }
    return waypoints;
}

Json::Object writeWaypoints(const Waypoints& waypoints) {
    const auto writeEdge = [](const Waypoints::Edge& edge) {
        return Json::arrayOf(edge, std::identity());
    };
    return {{"points", Json::arrayOf(waypoints.points, std::identity())},
            {"edges", Json::arrayOf(waypoints.edges, writeEdge)},
            {"one_way", Json::arrayOf(waypoints.oneWay, writeEdge)}};
}

} // namespace sandtable
