#include "motion/WayOut.h"

namespace sandtable {
namespace {

const Block* obstacleOver(const NavInput& input, const Vec3& feet, double margin) {
    const auto found = std::ranges::find_if(input.obstacles, [&](const Block& block) {
        return input.floorBlockedBy(block, margin).contains(feet);
    });
    return found != input.obstacles.end() ? &*found : nullptr;
}

} // namespace

std::optional<Vec3> wayOutOfObstacle(const NavMesh& mesh, const Vec3& feet) {
    const NavInput& input = mesh.input();
    const Block* obstacle = obstacleOver(input, feet, input.settings.reach());
    // One that only stands beside it can set off from there.
    if (obstacle == nullptr || (obstacleOver(input, feet, 0.0) == nullptr && mesh.locate(feet))) {
        return std::nullopt;
    }
    const Vec2 ground = onGround(feet);
    const Vec3 waist(0.0, input.settings.height / 2, 0.0);
    double least = glm::length(onGround(obstacle->size)) + (2 * input.settings.reach());
    std::optional<Vec3> found;
    mesh.forEachPolygonNear(ground - least, ground + least, [&](PolygonIndex index) {
        const NavMesh::Polygon& polygon = mesh.polygon(index);
        const Vec3 point = polygon.lift(polygon.nearestTo(ground));
        if (const double gap = glm::distance(point, feet);
            gap < least && !polygon.isClosed &&
            input.terrain.clearFraction(feet + waist, point + waist, Blockers::Movement) >= 1) {
            least = gap;
            found = point;
        }
    });
    return found;
}

} // namespace sandtable
