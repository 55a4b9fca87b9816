#include "physics/Pieces.h"

#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <BulletCollision/NarrowPhaseCollision/btContinuousConvexCollision.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpa2.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpaPenetrationDepthSolver.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkPairDetector.h>
#include <BulletCollision/NarrowPhaseCollision/btPointCollector.h>
#include <btBulletCollisionCommon.h>

namespace sandtable::physics {
namespace {

/// In metres. What is nearer than this has met.
constexpr double hairsBreadth = sizeof(btScalar) == sizeof(double) ? 1e-8 : 1e-5;

struct TriangleVisit : btTriangleCallback {
    TriangleVisit(const btTransform& meshPlace, const PieceVisitor& visitor)
        : place(meshPlace), visit(visitor) {}

    void processTriangle(btVector3* corners, int, int) override {
        btTriangleShape triangle(corners[0], corners[1], corners[2]);
        triangle.setMargin(0);
        visit({&triangle, place});
    }

    const btTransform& place;
    const PieceVisitor& visit;
};

} // namespace

Box Piece::bounds() const {
    btVector3 least;
    btVector3 most;
    shape->getAabb(place, least, most);
    return {fromBullet(least), fromBullet(most)};
}

Piece Piece::movedBy(const Vec3& travel) const {
    return {shape, btTransform(place.getBasis(), place.getOrigin() + toBullet(travel))};
}

Vec3 Piece::farthest(const Vec3& direction) const {
    const btVector3 own = toBullet(direction) * place.getBasis();
    return fromBullet(place(shape->localGetSupportVertexNonVirtual(own)));
}

void forEachPiece(const btCollisionShape& shape, const btTransform& place, const Box& box,
                  const PieceVisitor& visit) {
    if (shape.isConvex()) {
        visit({static_cast<const btConvexShape*>(&shape), place});
        return;
    }
    const Box own = boundsIn(place.inverse(), box).grown(hairsBreadth);
    if (shape.isCompound()) {
        const auto& compound = static_cast<const btCompoundShape&>(shape);
        forEachLeaf(*compound.getDynamicAabbTree(), own, [&](const btDbvtNode& leaf) {
            forEachPiece(*compound.getChildShape(leaf.dataAsInt),
                         place * compound.getChildTransform(leaf.dataAsInt), box, visit);
        });
    } else {
        TriangleVisit triangles(place, visit);
        static_cast<const btConcaveShape&>(shape).processAllTriangles(&triangles, toBullet(own.min),
                                                                      toBullet(own.max));
    }
}

Gap gapBetween(const Piece& first, const Piece& second) {
    btVoronoiSimplexSolver simplex;
    btGjkEpaPenetrationDepthSolver depths;
    btGjkPairDetector::ClosestPointInput input;
    input.m_transformA = first.place;
    input.m_transformB = second.place;
    btPointCollector found;
    btGjkPairDetector(first.shape, second.shape, &simplex, &depths)
        .getClosestPoints(input, found, nullptr);
    if (!found.m_hasResult) {
        return {.point = fromBullet(first.place.getOrigin())};
    }
    return {found.m_distance, fromBullet(found.m_normalOnBInWorld),
            fromBullet(found.m_pointInWorld)};
}

bool touch(const Piece& first, const Piece& second) {
    btGjkEpaSolver2::sResults cores;
    return !btGjkEpaSolver2::Distance(first.shape, first.place, second.shape, second.place,
                                      {1, 0, 0}, cores) ||
           cores.distance <= first.shape->getMargin() + second.shape->getMargin() + hairsBreadth;
}

std::optional<Approach> approach(const Piece& moving, const Piece& standing, const Vec3& travel,
                                 double clearance) {
    btVoronoiSimplexSolver simplex;
    btGjkEpaPenetrationDepthSolver depths;
    btConvexCast::CastResult cast;
    cast.m_allowedPenetration = -clearance;
    if (!btContinuousConvexCollision(moving.shape, standing.shape, &simplex, &depths)
             .calcTimeOfImpact(moving.place, moving.movedBy(travel).place, standing.place,
                               standing.place, cast)) {
        return std::nullopt;
    }
    // Bullet stops up to 1 mm short, and counts what passes that near as hit. Every seam would be.
    Approach met{cast.m_fraction};
    for (int round = 0; round < 16; ++round) {
        met.gap = gapBetween(moving.movedBy(travel * met.fraction), standing);
        const double closing = -glm::dot(travel, met.gap.normal);
        const double left = met.gap.distance - clearance;
        if (closing <= hairsBreadth || left > (closing * (1 - met.fraction)) + hairsBreadth) {
            return std::nullopt;
        }
        if (left <= hairsBreadth) {
            break;
        }
        met.fraction = std::min(met.fraction + (left / closing), 1.0);
    }
    return met;
}

} // namespace sandtable::physics
