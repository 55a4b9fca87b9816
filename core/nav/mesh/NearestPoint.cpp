#include "nav/mesh/NavMesh.h"

namespace sandtable {
namespace {

bool comesWithin(const NavMesh::Polygon& polygon, const Vec2& point, double reach) {
    Vec2 low = onGround(polygon.corner(0));
    Vec2 high = low;
    for (int corner = 1; corner < polygon.shape->corners; ++corner) {
        low = glm::min(low, onGround(polygon.corner(corner)));
        high = glm::max(high, onGround(polygon.corner(corner)));
    }
    const Vec2 gap = glm::max(low - point, point - high);
    return std::max(gap.x, gap.y) <= reach;
}

} // namespace

Vec3 NavMesh::Polygon::centre() const {
    Vec2 sum(0.0);
    for (int index = 0; index < shape->corners; ++index) {
        sum += onGround(corner(index));
    }
    return lift(sum / static_cast<double>(shape->corners));
}

double NavMesh::Polygon::groundArea() const {
    double twice = 0.0;
    for (int index = 1; index + 1 < shape->corners; ++index) {
        const auto [from, to] = edge(index);
        twice -= cross(to - from, onGround(corner(0)) - from);
    }
    return twice / 2;
}

Vec2 NavMesh::Polygon::nearestTo(const Vec2& point) const {
    Vec2 nearest = point;
    double least = std::numeric_limits<double>::infinity();
    for (int index = 0; index < shape->corners; ++index) {
        const auto [from, to] = edge(index);
        if (cross(to - from, point - from) >= 0) {
            const Vec2 onEdge = from + ((to - from) * nearestAlong(from, to, point));
            if (const double squared = glm::dot(onEdge - point, onEdge - point); squared < least) {
                least = squared;
                nearest = onEdge;
            }
        }
    }
    return least < 1e-20 ? point : nearest;
}

std::optional<MeshPoint> NavMesh::locate(const Vec3& point, double reach) const {
    const Vec2 ground = onGround(point);
    std::optional<MeshPoint> found;
    double best = std::numeric_limits<double>::infinity();
    forEachPolygonNear(ground - reach, ground + reach, [&](PolygonIndex index) {
        const Polygon& candidate = polygon(index);
        if (!comesWithin(candidate, ground, std::min(reach, best))) {
            return;
        }
        const Vec3 nearest = candidate.lift(candidate.nearestTo(ground));
        const double aside = glm::distance(onGround(nearest), ground);
        const double apart = std::abs(nearest.y - point.y);
        // Within a step, height hardly counts, so that a point over a slope does not slide along
        // it. On the edge of a door's polygons a point is outside, whether or not the door is
        // closed, and though the two floors there may differ a little.
        const double doorBias = candidate.area().doors.empty() ? 0.0 : 1.0;
        const double beyondStep = apart > settings().climb ? apart - settings().climb +
                                                                 (doorBias * settings().voxelHeight)
                                                           : 0.0;
        const double score =
            glm::length(Vec2(aside, beyondStep)) + (1e-6 * apart) + (1e-5 * doorBias);
        if (aside <= reach && apart < settings().height && score < best) {
            best = score;
            found = {index, nearest};
        }
    });
    return found;
}

std::optional<MeshPoint> NavMesh::nearestAmong(const Vec3& point,
                                               const std::vector<bool>& islands) const {
    const Vec3 target = glm::clamp(point, -maxCoordinate, maxCoordinate);
    const Vec2 ground = onGround(target);
    std::optional<MeshPoint> found;
    double best = std::numeric_limits<double>::infinity();
    double reach = settings().tileSize() / 4;
    // Done once the square that was looked through holds all that could be nearer.
    while (best > reach / 2 && reach < 16 * maxCoordinate) {
        forEachPolygonNear(ground - reach, ground + reach, [&](PolygonIndex index) {
            const Polygon& candidate = polygon(index);
            if (islands[m_islands.of(index)] &&
                comesWithin(candidate, ground, std::min(reach, best))) {
                const Vec3 nearest = candidate.lift(candidate.nearestTo(ground));
                if (const double distance = glm::distance(nearest, target); distance < best) {
                    best = distance;
                    found = {index, nearest};
                }
            }
        });
        reach *= 2;
    }
    return found;
}

std::optional<MeshPoint> NavMesh::nearestPoint(const Vec3& point) const {
    return nearestAmong(point, std::vector<bool>(m_islands.count(), true));
}

MeshPoint NavMesh::nearestReachablePoint(const MeshPoint& from, const Vec3& point) const {
    return nearestAmong(point, m_islands.reachedFrom({&from.polygon, 1})).value_or(from);
}

} // namespace sandtable
