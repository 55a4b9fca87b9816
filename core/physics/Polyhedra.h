#pragma once

#include "physics/Shape.h"

#include <BulletCollision/CollisionShapes/btConvexPolyhedron.h>

#include <span>

namespace sandtable::physics {

/// What it really is: a hull or a mesh without triangles is a box.
ShapeKind kindOf(const Shape& shape);
/// Of a hull's or a mesh's mesh, in the shape's own space.
std::vector<Triangle> trianglesOf(const Shape& shape);

/// Whether every edge is run along as often one way as the other. Corners match by position.
bool isClosed(const std::vector<Triangle>& triangles);

/// From a point to beyond any shape. It is askew, so that it runs along no likely edge.
inline constexpr Vec3 wayOut{141'421.356, 271'828.183, 314'159.265};
/// 1 or -1 by the side from which `wayOut` from `point` crosses it, or else 0. The sum over a
/// closed mesh is 0 for a point outside.
int crossingOf(const Triangle& triangle, const Vec3& point);

/// Adds a face by its corners, anticlockwise from outside, unless it has no area.
void addFace(btConvexPolyhedron& outline, std::span<const int> corners);
/// The corners and faces of their hull.
btConvexPolyhedron hullOf(const std::vector<Triangle>& triangles);

/// How an evenly dense solid's mass lies.
struct MassLayout {
    double volume = 0.0;
    Transform frame;   ///< The centre of mass and the principal axes, in the shape's own space.
    Vec3 inertia{1.0}; ///< About those axes, for each kilogram. Above zero.
};

/// Bullet takes a capsule's or a hull's inertia to be that of the box round it.
MassLayout massLayoutOf(const Shape& shape);

} // namespace sandtable::physics
