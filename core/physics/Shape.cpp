#include "physics/Shape.h"

#include "physics/Bounds.h"
#include "physics/Pieces.h"
#include "physics/Polyhedra.h"

#include <btBulletCollisionCommon.h>

namespace sandtable {

Vec3 Shape::extent() const {
    const Vec3 sides = physics::bounded(size, 0.001, maxCoordinate);
    if (kind == ShapeKind::Capsule) {
        return {sides.x, std::max(sides.x, sides.y), sides.x};
    }
    return kind == ShapeKind::Sphere ? Vec3(sides.x) : sides;
}

double Shape::volume() const {
    return physics::massLayoutOf(*this).volume;
}

bool Shape::contains(const Vec3& point) const {
    using namespace physics;
    const Vec3 half = extent() / 2.0;
    if (!Box{-half, half}.grown(1e-9).touches({point, point})) {
        return false;
    }
    const ShapeKind actual = kindOf(*this);
    if (actual == ShapeKind::Box) {
        return true;
    }
    if (actual == ShapeKind::Sphere || actual == ShapeKind::Capsule) {
        const double along = std::max(std::abs(point.y) - (half.y - half.x), 0.0);
        return glm::length(Vec3(point.x, along, point.z)) <= half.x + 1e-9;
    }
    const btSphereShape dot(0);
    const auto isOnHullOf = [&](std::span<const Triangle> triangles) {
        btConvexHullShape hull;
        hull.setMargin(0);
        for (const Triangle& triangle : triangles) {
            for (const Vec3& corner : triangle) {
                hull.addPoint(toBullet(corner), false);
            }
        }
        return touch({&dot, toBullet(Transform{point})}, {&hull, btTransform::getIdentity()});
    };
    const std::vector<Triangle> triangles = trianglesOf(*this);
    if (actual == ShapeKind::Hull) {
        return isOnHullOf(triangles);
    }
    int crossings = 0;
    bool isOnIt = false;
    for (const Triangle& triangle : triangles) {
        crossings += crossingOf(triangle, point);
        const auto& [a, b, c] = triangle;
        isOnIt = isOnIt || (std::abs(glm::dot(point - a, glm::cross(b - a, c - a))) < 1e-6 &&
                            isOnHullOf({&triangle, 1}));
    }
    return (isOnIt || crossings != 0) && isClosed(triangles);
}

Vec3 Shape::fitted(const Vec3& vertex) const {
    if (!mesh || mesh->faces().empty()) {
        return vertex;
    }
    const Box& bounds = mesh->bounds();
    const Vec3 span = bounds.max - bounds.min;
    const Vec3 offset = (vertex - ((bounds.min + bounds.max) / 2.0)) * extent();
    // A flat mesh stays flat, in the middle.
    const auto along = [&](int axis) {
        return span[axis] > 1e-9 ? offset[axis] / span[axis] : 0.0;
    };
    return {along(0), along(1), along(2)};
}

} // namespace sandtable
