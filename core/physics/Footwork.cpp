#include "physics/Footwork.h"

#include "physics/Queries.h"

namespace sandtable::physics {
namespace {

/// What it would pass less deeply than this, in metres, does not stop it. Otherwise it would catch
/// on each seam of whatever it slides along.
constexpr double grazingDepth = 1e-4;

} // namespace

Footwork::Footwork(Scene& scene, const LiveBody& body, double range)
    : capsule(static_cast<const btConvexShape*>(&body.geometry->solid())),
      stepHeight(body.definition.stepHeight),
      leastUp(std::cos(glm::radians(body.definition.steepestSlope)) - 1e-6),
      obstacles(scene.obstaclesOf(body, body.bounds().grown(range))) {}

void Footwork::forEachGapWithin(
    const Vec3& position, double distance,
    const std::function<void(const LiveBody&, const Gap&)>& visit) const {
    const Piece own = capsuleAt(position);
    for (const LiveBody* other : obstacles) {
        forEachPiece(*other, own.bounds().grown(distance), [&](const Piece& piece) {
            const Gap gap = gapBetween(own, piece);
            if (gap.distance <= distance) {
                visit(*other, gap);
            }
        });
    }
}

std::optional<Hit> Footwork::sweep(const Vec3& from, const Vec3& travel) const {
    return firstHit({capsuleAt(from), travel, characterSkin, false, grazingDepth}, obstacles);
}

Vec3 Footwork::reached(const Vec3& from, const Vec3& travel) const {
    const std::optional<Hit> hit = sweep(from, travel);
    return from + (travel * (hit ? hit->fraction : 1.0));
}

Vec3 Footwork::pushedOut(Vec3 position) const {
    for (int round = 0; round < 4; ++round) {
        Gap deepest;
        forEachGapWithin(position, characterSkin - (grazingDepth / 2),
                         [&](const LiveBody&, const Gap& gap) {
                             if (gap.distance - characterSkin < deepest.distance) {
                                 deepest = {gap.distance - characterSkin, gap.normal};
                             }
                         });
        if (deepest.distance == 0) {
            break;
        }
        Vec3 push = deepest.normal * -deepest.distance;
        if (const std::optional<Hit> hit = sweep(position, push)) {
            position += push * hit->fraction;
            push = (push - (hit->normal * glm::dot(push, hit->normal))) * (1 - hit->fraction);
            push = reached(position, push) - position;
        }
        position += push;
    }
    return position;
}

Vec3 Footwork::surfaceAt(const Hit& hit) const {
    constexpr double inset = 0.002;
    const Vec3 outwards = levelPart(hit.normal);
    if (glm::length(outwards) < 1e-4) {
        return hit.normal;
    }
    const double height = 2 * inset / leastUp;
    const Vec3 above = hit.position - (glm::normalize(outwards) * inset) + (upwards * height);
    const std::optional<Hit> top =
        firstHitOfRay(above, above - (upwards * (2 * height)), obstacles);
    return top && top->fraction > 0 ? top->normal : hit.normal;
}

bool Footwork::isFooting(const Hit& hit) const {
    if (hit.normal.y < 0.01) {
        return false;
    }
    const Vec3 surface = surfaceAt(hit);
    const bool isSlope = glm::dot(surface, hit.normal) > 0.9999;
    const bool isLowEnough = hit.position.y - floorHeight <= stepHeight + 1e-4;
    return isSlope ? hit.normal.y >= leastUp
                   : isLowEnough && std::max(surface.y, hit.normal.y) >= leastUp;
}

Footwork::Slide Footwork::slide(const Vec3& from, const Vec3& travel) const {
    Slide result{from};
    Vec3 rest = travel;
    Vec3 slope = upwards;
    Vec3 lastWall(0.0);
    for (int round = 0; round < 6 && glm::length(rest) > 1e-9; ++round) {
        const Vec3 way = rest + (upwards * std::max(-glm::dot(rest, slope) / slope.y, 0.0));
        const std::optional<Hit> hit = sweep(result.end, way);
        result.end += way * (hit ? hit->fraction : 1.0);
        if (!hit) {
            break;
        }
        rest *= 1 - hit->fraction;
        if (hit->normal.y >= leastUp && isFooting(*hit)) {
            slope = hit->normal;
            continue;
        }
        result.walls.push_back(*hit);
        const Vec3 wall =
            levelPart(hit->normal) / std::max(glm::length(levelPart(hit->normal)), 1e-12);
        rest -= wall * std::min(glm::dot(rest, wall), 0.0);
        if (glm::dot(rest, std::exchange(lastWall, wall)) < -1e-12 || glm::dot(rest, travel) <= 0) {
            break;
        }
    }
    return result;
}

std::optional<Footwork::Slide> Footwork::stepUp(const Vec3& from, const Vec3& travel) const {
    Slide over = slide(reached(from, upwards * (stepHeight + characterSkin)), travel);
    const Vec3 down = upwards * (from.y - over.end.y - characterSkin);
    if (const std::optional<Hit> landing = sweep(over.end, down)) {
        over.end += down * landing->fraction;
        if (!isFooting(*landing) || landing->position.y - floorHeight > stepHeight + 1e-4) {
            return std::nullopt;
        }
    } else {
        over.end += down;
    }
    return over;
}

} // namespace sandtable::physics
