#pragma once

#include "physics/BulletMath.h"

#include <BulletCollision/CollisionShapes/btConvexShape.h>

#include <functional>
#include <optional>

namespace sandtable::physics {

/// A convex shape, or one box or triangle of a greater one, where it stands in the level.
struct Piece {
    const btConvexShape* shape = nullptr;
    btTransform place;

    bool isTriangle() const { return shape->getShapeType() == TRIANGLE_SHAPE_PROXYTYPE; }
    Box bounds() const;
    Piece movedBy(const Vec3& travel) const;
    /// Its farthest point along a direction of length 1.
    Vec3 farthest(const Vec3& direction) const;
};

using PieceVisitor = std::function<void(const Piece&)>;

/// At least those that touch `box`, always in the same order. A triangle lasts for its visit.
void forEachPiece(const btCollisionShape& shape, const btTransform& place, const Box& box,
                  const PieceVisitor& visit);

struct Gap {
    double distance = 0.0; ///< Below zero if they overlap.
    Vec3 normal = upwards; ///< From the second towards the first.
    Vec3 point{};          ///< On the second.
};

Gap gapBetween(const Piece& first, const Piece& second);
bool touch(const Piece& first, const Piece& second);

struct Approach {
    double fraction = 0.0;
    Gap gap;
};

/// Where, if at all, one that does not turn comes within `clearance` of another while closing.
std::optional<Approach> approach(const Piece& moving, const Piece& standing, const Vec3& travel,
                                 double clearance);

} // namespace sandtable::physics
