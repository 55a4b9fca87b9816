#include "nav/mesh/MeshRay.h"

namespace sandtable {
namespace {

/// Vertices are rounded to the micrometre, so a ray along a wall may be about that far in it.
constexpr double rayTolerance = 2e-6;

/// How far `point` is beyond an edge, in a measure that is the same for all points.
double pastEdge(const Vec2& left, const Vec2& right, const Vec2& point) {
    return cross(right - left, point - left);
}

bool isClearlyPast(const Vec2& left, const Vec2& right, const Vec2& point) {
    const Vec2 edge = glm::abs(right - left);
    return pastEdge(left, right, point) > rayTolerance * (edge.x + edge.y);
}

struct RayExit {
    double fraction = 1.0;
    int edge = -1; ///< None if the ray ends inside.
};

RayExit exitFrom(const NavMesh::Polygon& polygon, const Vec2& from, const Vec2& to) {
    RayExit exit;
    for (int edge = 0; edge < polygon.shape->corners; ++edge) {
        const auto [left, right] = polygon.edge(edge);
        if (isClearlyPast(left, right, to)) {
            const double before = std::min(pastEdge(left, right, from), 0.0);
            const double fraction = before / (before - pastEdge(left, right, to));
            exit = fraction < exit.fraction ? RayExit{fraction, edge} : exit;
        }
    }
    return exit;
}

bool passesThrough(const NavMesh& mesh, const Portal& portal, const Vec2& point) {
    return distanceToLine(portal.left, portal.right, point) < 4 * rayTolerance &&
           mesh.canCross(portal);
}

/// The portals round a vertex that lead to a polygon in which a ray through it goes on, if any do.
std::vector<const Portal*> wayRoundVertex(const NavMesh& mesh, PolygonIndex start,
                                          const Vec2& vertex, const Vec2& to) {
    constexpr std::size_t none = SIZE_MAX;
    std::vector<std::pair<const Portal*, std::size_t>> fan; // Each with the entry that led to it.
    const auto spreadFrom = [&](PolygonIndex polygon, std::size_t entry) {
        for (const Portal& portal : mesh.portalsOf(polygon)) {
            if (portal.to != start && passesThrough(mesh, portal, vertex) &&
                std::ranges::none_of(
                    fan, [&](const auto& seen) { return seen.first->to == portal.to; })) {
                fan.emplace_back(&portal, entry);
            }
        }
    };
    spreadFrom(start, none);
    std::vector<const Portal*> way;
    for (std::size_t entry = 0; entry < fan.size() && way.empty(); ++entry) {
        const PolygonIndex polygon = fan[entry].first->to;
        const RayExit exit = exitFrom(mesh.polygon(polygon), vertex, to);
        if (exit.edge >= 0 && exit.fraction * glm::distance(vertex, to) < 8 * rayTolerance) {
            spreadFrom(polygon, entry);
            continue;
        }
        for (std::size_t step = entry; step != none; step = fan[step].second) {
            way.insert(way.begin(), fan[step].first);
        }
    }
    return way;
}

/// By its place and not by the edge: on a tile's border, an edge can have several portals.
const Portal* portalAt(const NavMesh& mesh, PolygonIndex polygon, const Vec2& point,
                       const Vec2& to) {
    for (const Portal& portal : mesh.portalsOf(polygon)) {
        if (isClearlyPast(portal.left, portal.right, to) && passesThrough(mesh, portal, point)) {
            return &portal;
        }
    }
    return nullptr;
}

} // namespace

MeshRay castRay(const NavMesh& mesh, const MeshPoint& from, const Vec2& to,
                std::vector<const Portal*>* crossed) {
    const Vec2 start = onGround(from.point);
    const double length = glm::distance(start, to);
    MeshRay ray{.end = from};
    const auto goThrough = [&](const Portal* portal) {
        ray.end.polygon = portal->to;
        if (crossed != nullptr) {
            crossed->push_back(portal);
        }
    };
    double reached = 0.0;
    constexpr int mostAtOnePoint = 64; // Polygons round a vertex. More would be a damaged mesh.
    for (int atThisPoint = 0; atThisPoint < mostAtOnePoint; ++atThisPoint) {
        const NavMesh::Polygon& polygon = mesh.polygon(ray.end.polygon);
        const RayExit exit = exitFrom(polygon, start, to);
        const double fraction = std::max(exit.fraction, reached);
        atThisPoint = fraction > reached ? 0 : atThisPoint;
        ray.cost += (fraction - std::exchange(reached, fraction)) * length * polygon.cost;
        const Vec2 point = exit.edge < 0 ? to : glm::mix(start, to, fraction);
        ray.end.point = polygon.lift(point);
        if (exit.edge < 0) {
            ray.isClear = true;
            break;
        }
        if (const Portal* portal = portalAt(mesh, ray.end.polygon, point, to)) {
            goThrough(portal);
            continue;
        }
        const std::vector<const Portal*> way = wayRoundVertex(mesh, ray.end.polygon, point, to);
        if (way.empty()) {
            const auto [left, right] = polygon.edge(exit.edge);
            ray.normal = glm::normalize(Vec2(right.y - left.y, left.x - right.x));
            break;
        }
        std::ranges::for_each(way, goThrough);
    }
    return ray;
}

std::optional<steering::WallHit> wallAhead(const NavMesh& mesh, const MeshPoint& from,
                                           const Vec2& to) {
    const MeshRay ray = castRay(mesh, from, to);
    if (ray.isClear) {
        return std::nullopt;
    }
    return steering::WallHit{glm::length(onGround(ray.end.point - from.point)) /
                                 glm::length(to - onGround(from.point)),
                             {ray.normal.x, ray.normal.y}};
}

std::optional<double> straightCost(const NavMesh& mesh, const MeshPoint& from, const MeshPoint& to,
                                   std::vector<const Portal*>* crossed) {
    const MeshRay ray = castRay(mesh, from, onGround(to.point), crossed);
    const bool arrives =
        ray.isClear && std::abs(ray.end.point.y - to.point.y) < mesh.settings().height / 2;
    return arrives ? std::optional(ray.cost) : std::nullopt;
}

} // namespace sandtable
