#include "physics/FastBodies.h"

#include "physics/Queries.h"

namespace sandtable::physics {
namespace {

/// In metres a step. A body that is not continuous is swept up to this, so that no ordinary fall
/// takes it through a ramp.
constexpr double ordinaryTravel = 0.5;

Vec3 travelOf(const LiveBody& body, double seconds) {
    return body.isDynamic() ? body.next.toLevel(body.layout.frame.position) - body.centre()
                            : body.unhindered().linear * seconds;
}

/// How deep it may go into something and be sure to be pushed back the way it came.
double safeDepthOf(const LiveBody& body) {
    const Vec3 half = body.geometry->bounds().max;
    return std::max(std::min({half.x, half.y, half.z}) / 4, edgeRadius);
}

double clearFractionOf(const Piece& own, const Piece& piece, const Vec3& travel, double depth) {
    const double distance = gapBetween(own, piece).distance;
    // Never so deep that its middle is past a face, or it would be pushed on through.
    const double clearance = std::max(std::min(distance, 0.0) - depth, -3 * depth);
    const std::optional<Approach> deep = approach(own, piece, travel, clearance);
    if (!deep) {
        return 1.0;
    }
    return distance > touchingGap ? approach(own, piece, travel, 0).value_or(*deep).fraction
                                  : deep->fraction;
}

/// How much of `travel` past `other` is clear. It goes as it will be turned at the end.
double clearFractionOf(const LiveBody& body, const LiveBody& other, const Vec3& travel) {
    const btTransform start =
        toBullet(Transform{body.next.position - travelOf(body, 0), body.next.rotation});
    double fraction = 1.0;
    forEachPiece(
        body.geometry->solid(), start, sweptBox(other.bounds(), -travel), [&](const Piece& own) {
            forEachPieceAlong(other, own.bounds(), travel, [&](const Piece& piece) {
                fraction =
                    std::min(fraction, clearFractionOf(own, piece, travel, safeDepthOf(body)));
            });
        });
    return fraction;
}

/// To what moves, or to what does not. `range` is as far as any of those goes in this step.
void stopAtFirst(Scene& scene, LiveBody& body, bool ofMovers, double range, double seconds) {
    const Vec3 travel = travelOf(body, seconds);
    Box swept = sweptBox(body.bounds(), travel);
    swept.include(boundsIn(toBullet(body.next), body.geometry->bounds()));
    double fraction = 1.0;
    LiveBody* first = nullptr;
    for (LiveBody* other : scene.obstaclesOf(body, swept.grown(range))) {
        const Vec3 carried = travelOf(*other, seconds);
        if ((carried != Vec3(0.0)) != ofMovers ||
            glm::distance(travel, carried) <= safeDepthOf(body)) {
            continue;
        }
        if (const double own = clearFractionOf(body, *other, travel - carried); own < fraction) {
            fraction = own;
            first = other;
        }
    }
    if (first == nullptr) {
        return;
    }
    Vec3 carried = travelOf(*first, seconds);
    if (first->isAwake() && first->definition.isContinuous) {
        first->next.position -= std::exchange(carried, Vec3(0.0)) * (1 - fraction);
    }
    body.next.position -= (travel - carried) * (1 - fraction);
    // It would otherwise land with the speed of a longer fall.
    if (const double gravity = scene.gravity * body.definition.gravityScale;
        body.twist.linear.y * gravity < -gravity * gravity * seconds) {
        body.twist.linear.y += gravity * seconds * (1 - fraction);
    }
}

} // namespace

void stopFastBodies(Scene& scene, double seconds) {
    double farthest = 0;
    for (const LiveBody* body : scene.led) {
        farthest = std::max(farthest, glm::length(travelOf(*body, seconds)));
    }
    for (const auto& [id, body] : scene.dynamics) {
        farthest = std::max(farthest, glm::length(travelOf(*body, seconds)));
    }
    for (const auto& [id, body] : scene.dynamics) {
        if (body->isAwake() && body->definition.isContinuous) {
            stopAtFirst(scene, *body, true, farthest, seconds);
        }
    }
    // These come last, so that nothing carries a body through a wall.
    for (const auto& [id, body] : scene.dynamics) {
        const double distance = glm::length(travelOf(*body, seconds));
        if (distance > safeDepthOf(*body) &&
            (body->definition.isContinuous || distance <= ordinaryTravel)) {
            stopAtFirst(scene, *body, false, 0, seconds);
        }
    }
}

} // namespace sandtable::physics
