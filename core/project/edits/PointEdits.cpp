#include "project/edits/PointEdits.h"

#include "base/Limits.h"
#include "project/edits/ObjectEdits.h"

namespace sandtable {
namespace {

PlacedRoute& editRoute(Project& project, const ObjectRef& route) {
    return project.levels.at(route.document).edit().routes.edit().at(route.id);
}

Waypoints& editWaypoints(Project& project, const ObjectRef& graph) {
    return project.levels.at(graph.document).edit().waypointGraphs.edit().at(graph.id).waypoints;
}

void removeWaypoint(Waypoints& graph, std::uint32_t index) {
    graph.points.erase(graph.points.begin() + index);
    for (std::vector<Waypoints::Edge>* edges : {&graph.edges, &graph.oneWay}) {
        std::erase_if(*edges,
                      [&](const auto& edge) { return std::ranges::count(edge, index) > 0; });
        for (Waypoints::Edge& edge : *edges) {
            edge = {edge[0] - (edge[0] > index ? 1 : 0), edge[1] - (edge[1] > index ? 1 : 0)};
        }
    }
}

} // namespace

void insertRoutePoint(Project& project, const PointRef& point, const Vec3& position) {
    PlacedRoute& route = editRoute(project, point.owner);
    const auto index = static_cast<std::ptrdiff_t>(point.index);
    route.points.insert(route.points.begin() + index, position);
    route.stops.emplace(route.stops.begin() + index);
}

void removePoint(Project& project, const PointRef& point) {
    if (findPoints(project, point.owner)->size() == 1) {
        eraseObject(project, point.owner);
    } else if (point.owner.kind == ObjectKind::Route) {
        PlacedRoute& route = editRoute(project, point.owner);
        const auto index = static_cast<std::ptrdiff_t>(point.index);
        route.points.erase(route.points.begin() + index);
        route.stops.erase(route.stops.begin() + index);
    } else {
        removeWaypoint(editWaypoints(project, point.owner),
                       static_cast<std::uint32_t>(point.index));
    }
}

std::optional<PointRef> addWaypoint(Project& project, ObjectRef graph, const Vec3& position) {
    if (!findName(project, graph)) {
        graph = addObject(project, ObjectKind::WaypointGraph, "Waypoints", graph.document);
    }
    const std::size_t index = findPoints(project, graph)->size();
    if (index >= limits::waypoints) {
        return std::nullopt;
    }
    editWaypoints(project, graph).points.push_back(position);
    return PointRef{graph, index};
}

void toggleEdge(Project& project, const PointRef& from, std::size_t to, bool isOneWay) {
    const Waypoints::Edge edge{static_cast<std::uint32_t>(from.index),
                               static_cast<std::uint32_t>(to)};
    if (from.index == to) {
        return;
    }
    Waypoints& graph = editWaypoints(project, from.owner);
    const auto joins = [&](const Waypoints::Edge& other) {
        return other == edge || other == Waypoints::Edge{edge[1], edge[0]};
    };
    const bool wasThatWay = isOneWay ? std::ranges::count(graph.oneWay, edge) > 0
                                     : std::ranges::any_of(graph.edges, joins);
    std::erase_if(graph.edges, joins);
    std::erase_if(graph.oneWay, joins);
    if (!wasThatWay) {
        (isOneWay ? graph.oneWay : graph.edges).push_back(edge);
    }
}

} // namespace sandtable
