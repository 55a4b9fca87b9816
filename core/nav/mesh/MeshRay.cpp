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

/// By its place and not by the edge: a ray through a corner leaves by whichever edge is open. One
/// that ran along a portal to get there may have to go on from its other side.
const Portal* portalAt(const NavMesh& mesh, PolygonIndex polygon, PolygonIndex previous,
                       const Vec2& point, const Vec2& to) {
    const Portal* alongside = nullptr;
    for (const Portal& portal : mesh.portalsOf(polygon)) {
        if (isClearlyPast(portal.right, portal.left, to) || !mesh.canCross(portal) ||
            distanceToLine(portal.left, portal.right, point) >= 4 * rayTolerance) {
            continue;
        }
        if (isClearlyPast(portal.left, portal.right, to)) {
            return &portal;
        }
        alongside = portal.to != previous ? &portal : alongside;
    }
    return alongside;
}

} // namespace

MeshRay castRay(const NavMesh& mesh, const MeshPoint& from, const Vec2& to,
                std::vector<const Portal*>* crossed) {
    const Vec2 start = onGround(from.point);
    const double length = glm::distance(start, to);
    MeshRay ray{.end = from};
    double reached = 0.0;
    PolygonIndex previous = from.polygon;
    constexpr int mostAtOnePoint = 64; // Polygons round a vertex. More would be a damaged mesh.
    for (int atThisPoint = 0; atThisPoint < mostAtOnePoint; ++atThisPoint) {
        const NavMesh::Polygon& polygon = mesh.polygon(ray.end.polygon);
        const RayExit exit = exitFrom(polygon, start, to);
        const double fraction = std::max(exit.fraction, reached);
        atThisPoint = fraction > reached ? 0 : atThisPoint;
        ray.cost += (fraction - std::exchange(reached, fraction)) * length * polygon.cost;
        if (exit.edge < 0) {
            ray.isClear = true;
            ray.end.point = polygon.lift(to);
            break;
        }
        const Vec2 point = glm::mix(start, to, fraction);
        const Portal* portal = portalAt(mesh, ray.end.polygon, previous, point, to);
        if (portal == nullptr) {
            const auto [left, right] = polygon.edge(exit.edge);
            ray.normal = glm::normalize(Vec2(right.y - left.y, left.x - right.x));
            ray.end.point = polygon.lift(point);
            break;
        }
        previous = std::exchange(ray.end.polygon, portal->to);
        if (crossed != nullptr) {
            crossed->push_back(portal);
        }
    }
    return ray;
}

std::optional<double> straightCost(const NavMesh& mesh, const MeshPoint& from, const MeshPoint& to,
                                   std::vector<const Portal*>* crossed) {
    const MeshRay ray = castRay(mesh, from, onGround(to.point), crossed);
    const bool arrives =
        ray.isClear && std::abs(ray.end.point.y - to.point.y) < mesh.settings().height / 2;
    return arrives ? std::optional(ray.cost) : std::nullopt;
}

} // namespace sandtable
