#include "nav/mesh/Slide.h"

namespace sandtable {
namespace {

/// Through the polygons that reach into the circle across the move. Unlike a ray, that needs no
/// care at vertices, which is where paths run.
MeshPoint slideOnce(const NavMesh& mesh, const MeshPoint& from, const Vec2& to) {
    const Vec2 middle = (onGround(from.point) + to) / 2.0;
    const double radius = glm::distance(middle, to) + 1e-4;
    std::array<PolygonIndex, 32> reached{from.polygon};
    std::size_t count = 1;
    std::pair nearest{from.polygon, onGround(from.point)};
    double least = std::numeric_limits<double>::infinity();
    for (std::size_t next = 0; next < count; ++next) {
        const Vec2 point = mesh.polygon(reached[next]).nearestTo(to);
        if (const double squared = glm::dot(point - to, point - to); squared < least) {
            least = squared;
            nearest = {reached[next], point};
        }
        if (point == to) {
            break;
        }
        for (const Portal& portal : mesh.portalsOf(reached[next])) {
            if (count < reached.size() &&
                distanceToLine(portal.left, portal.right, middle) <= radius &&
                mesh.canCross(portal) &&
                std::count(reached.begin(), reached.begin() + count, portal.to) == 0) {
                reached[count++] = portal.to;
            }
        }
    }
    return {nearest.first, mesh.polygon(nearest.first).lift(nearest.second)};
}

} // namespace

MeshPoint slide(const NavMesh& mesh, MeshPoint from, const Vec2& to) {
    if (const NavMesh::Polygon& own = mesh.polygon(from.polygon); own.holds(to)) {
        return {from.polygon, own.lift(to)};
    }
    // In a larger circle it could get round the end of a wall.
    constexpr double longestPart = 0.5;
    constexpr double mostParts = 64;
    const Vec2 start = onGround(from.point);
    const int parts =
        static_cast<int>(std::min(glm::distance(start, to) / longestPart, mostParts)) + 1;
    for (int part = 1; part < parts; ++part) {
        from = slideOnce(mesh, from,
                         onGround(from.point) + ((to - start) / static_cast<double>(parts)));
    }
    const Vec2 rest = to - onGround(from.point);
    const double length = glm::length(rest);
    return slideOnce(
        mesh, from,
        length <= 1.01 * longestPart ? to : onGround(from.point) + (rest * (longestPart / length)));
}

} // namespace sandtable
