#include "physics/Queries.h"

namespace sandtable::physics {
namespace {

void keepNearer(std::optional<Hit>& best, const Hit& hit) {
    constexpr double tie = 1e-9;
    if (!best || hit.fraction < best->fraction - tie) {
        best = hit;
    }
}

/// Whether any piece of one that cuts no piece of a closed mesh is inside it. To Bullet a mesh is
/// only a surface.
bool isPartlyWithin(const Geometry& inner, const btTransform& innerPlace, const Geometry& outer,
                    const btTransform& outerPlace) {
    bool isWithin = false;
    if (outer.isClosedMesh()) {
        forEachPiece(inner.solid(), innerPlace, boundsIn(outerPlace, outer.bounds()),
                     [&](const Piece& piece) {
                         const btVector3 point = toBullet(piece.farthest(upwards));
                         isWithin =
                             isWithin || outer.encloses(fromBullet(outerPlace.invXform(point)));
                     });
    }
    return isWithin;
}

/// Bullet's rays miss what they start in or on.
std::optional<Hit> hitAtStartOfRay(const Vec3& from, const Vec3& to, const LiveBody& body) {
    // A mere point on a face would have no normal.
    const btSphereShape dot(edgeRadius);
    const Piece start{&dot, toBullet(Transform{from})};
    std::optional<Hit> hit;
    forEachPiece(body, {from, from}, [&](const Piece& piece) {
        if (!hit && !piece.isTriangle() && piece.bounds().grown(1e-8).touches({from, from})) {
            const Gap gap = gapBetween(start, piece);
            const double height = gap.distance + edgeRadius;
            if (height < (glm::dot(to - from, gap.normal) < -1e-8 ? 1e-8 : -1e-8)) {
                hit = {body.id, 0.0, from, gap.normal};
            }
        }
    });
    return hit;
}

} // namespace

void forEachPiece(const LiveBody& body, const Box& box, const PieceVisitor& visit) {
    forEachPiece(body.geometry->solid(), toBullet(body.solidPlace()), box, visit);
}

void forEachPieceAlong(const LiveBody& body, const Box& bounds, const Vec3& travel,
                       const PieceVisitor& visit) {
    forEachPiece(body, sweptBox(bounds, travel), [&](const Piece& piece) {
        const Box box = piece.bounds();
        if (Box{box.min - bounds.max, box.max - bounds.min}.isCrossedBy({}, travel)) {
            visit(piece);
        }
    });
}

std::vector<LiveBody*> bodiesAround(Scene& scene, const Box& box, const QueryFilter& filter) {
    std::vector<LiveBody*> bodies = scene.tree.within(box);
    std::erase_if(bodies, [&](const LiveBody* body) {
        return (body->definition.group & filter.mask) == 0 || body->id == filter.except ||
               (filter.passes && filter.passes(body->id));
    });
    if (filter.meetsLevel && filter.except != levelBody) {
        bodies.push_back(&scene.level);
    }
    return bodies;
}

std::optional<Hit> firstHit(const Sweep& sweep, std::span<LiveBody* const> bodies) {
    const Box start = sweep.piece.bounds().grown(std::max(sweep.clearance, 0.0) + 1e-6);
    std::optional<Hit> best;
    for (const LiveBody* body : bodies) {
        forEachPieceAlong(*body, start, sweep.travel, [&](const Piece& piece) {
            if (sweep.hitsAtStart && piece.bounds().touches(start)) {
                if (const Gap gap = gapBetween(sweep.piece, piece);
                    gap.distance < sweep.clearance) {
                    keepNearer(best, {body->id, 0.0, gap.point, gap.normal});
                    return;
                }
            }
            if (sweep.slack > 0 &&
                !approach(sweep.piece, piece, sweep.travel, sweep.clearance - sweep.slack)) {
                return;
            }
            if (const auto met = approach(sweep.piece, piece, sweep.travel, sweep.clearance)) {
                keepNearer(best, {body->id, met->fraction, met->gap.point, met->gap.normal});
            }
        });
    }
    return best;
}

std::optional<Hit> firstHitOfRay(const Vec3& from, const Vec3& to,
                                 std::span<LiveBody* const> bodies) {
    btCollisionObject anyObject;
    std::optional<Hit> best;
    for (const LiveBody* body : bodies) {
        if (!body->bounds().grown(edgeRadius).isCrossedBy(from, to)) {
            continue;
        }
        if (const std::optional<Hit> hit = hitAtStartOfRay(from, to, *body)) {
            keepNearer(best, *hit);
            continue;
        }
        btCollisionWorld::ClosestRayResultCallback ray(toBullet(from), toBullet(to));
        const btTransform place = toBullet(body->solidPlace());
        btCollisionWorld::rayTestSingle(toBullet(Transform{from}), toBullet(Transform{to}),
                                        &anyObject, &body->geometry->solid(), place, ray);
        if (ray.hasHit()) {
            keepNearer(best, {body->id, ray.m_closestHitFraction, fromBullet(ray.m_hitPointWorld),
                              fromBullet(ray.m_hitNormalWorld)});
        }
    }
    return best;
}

bool overlap(const Geometry& probe, const btTransform& place, const LiveBody& body) {
    bool cuts = false;
    forEachPiece(probe.solid(), place, body.bounds(), [&](const Piece& own) {
        if (!cuts) {
            forEachPiece(body, own.bounds(),
                         [&](const Piece& piece) { cuts = cuts || touch(own, piece); });
        }
    });
    const btTransform bodyPlace = toBullet(body.solidPlace());
    return cuts || isPartlyWithin(probe, place, *body.geometry, bodyPlace) ||
           isPartlyWithin(*body.geometry, bodyPlace, probe, place);
}

} // namespace sandtable::physics
