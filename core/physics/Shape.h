#pragma once

#include "base/Transform.h"
#include "terrain/TriangleMesh.h"

namespace sandtable {

enum class ShapeKind : std::uint8_t { Box, Sphere, Capsule, Hull, Mesh };

/// A solid, whose own origin is the middle of the box round it.
struct Shape {
    ShapeKind kind = ShapeKind::Box;
    /// A sphere is as wide as x. So is a capsule, which stands upright and is at least that tall.
    Vec3 size{1.0};
    /// Of a hull or a mesh. It is stretched to fill `size`. Without one, the shape is a box.
    MeshPointer mesh;

    /// The size of the box round it.
    Vec3 extent() const;
    /// In m³. A mesh that is not closed counts as its hull.
    double volume() const;
    /// Whether a point of its own space is in it or on it. A mesh that is not closed holds none.
    bool contains(const Vec3& point) const;
    /// Where a vertex of `mesh` is in the shape's own space.
    Vec3 fitted(const Vec3& vertex) const;

    bool operator==(const Shape&) const = default;
};

} // namespace sandtable
