#include "physics/Polyhedra.h"

#include "base/Random.h"
#include "physics/BulletMath.h"

#include <LinearMath/btConvexHullComputer.h>

#include <numbers>

namespace sandtable::physics {
namespace {

std::uint64_t hashOfCorner(const Vec3& corner) {
    std::uint64_t hash = 0;
    for (int axis = 0; axis < 3; ++axis) {
        hash = SplitMix64(hash ^ std::bit_cast<std::uint64_t>(corner[axis] + 0.0)).next();
    }
    return hash;
}

std::vector<Triangle> trianglesOfHull(const btConvexPolyhedron& hull) {
    std::vector<Triangle> triangles;
    for (int face = 0; face < hull.m_faces.size(); ++face) {
        const btAlignedObjectArray<int>& corners = hull.m_faces[face].m_indices;
        const auto at = [&](int corner) { return fromBullet(hull.m_vertices[corners[corner]]); };
        for (int corner = 2; corner < corners.size(); ++corner) {
            triangles.push_back({at(0), at(corner - 1), at(corner)});
        }
    }
    return triangles;
}

MassLayout layoutOfBox(const Vec3& size) {
    const Vec3 squares = size * size / 12.0;
    return {.volume = size.x * size.y * size.z,
            .inertia = squares.x + squares.y + squares.z - squares};
}

MassLayout layoutOfCapsule(double radius, double height) {
    const double length = height - (2 * radius);
    const double squared = radius * radius;
    const double tube = length / (length + (4 * radius / 3));
    const double ends = 1 - tube;
    const double tumbling =
        (tube * ((length * length / 12) + (squared / 4))) +
        (ends * ((0.4 * squared) + (length * length / 4) + (3 * length * radius / 8)));
    return {.volume = std::numbers::pi * squared * (length + (4 * radius / 3)),
            .inertia = {tumbling, squared * ((tube / 2) + (0.4 * ends)), tumbling}};
}

/// Sums the tetrahedra between the origin and each triangle.
MassLayout layoutOfSolid(const std::vector<Triangle>& triangles, const Vec3& size) {
    double volume = 0;
    Vec3 moment(0.0);
    glm::dmat3 spread(0.0);
    for (const auto& [a, b, c] : triangles) {
        const double part = glm::dot(a, glm::cross(b, c)) / 6;
        const Vec3 sum = a + b + c;
        volume += part;
        moment += sum * (part / 4);
        spread += (glm::outerProduct(a, a) + glm::outerProduct(b, b) + glm::outerProduct(c, c) +
                   glm::outerProduct(sum, sum)) *
                  (part / 20);
    }
    if (std::abs(volume) <= 1e-9 * size.x * size.y * size.z) {
        return {.inertia = layoutOfBox(size).inertia};
    }
    const Vec3 centre = glm::clamp(moment / volume, -size / 2.0, size / 2.0);
    spread = (spread / volume) - glm::outerProduct(centre, centre);
    // Bullet takes entries below its epsilon for zero, so a small shape's are scaled up.
    const double scale = glm::dot(size, size);
    const glm::mat<3, 3, btScalar> scaled(spread / scale);
    btMatrix3x3 principal(scaled[0][0], scaled[1][0], scaled[2][0], scaled[0][1], scaled[1][1],
                          scaled[2][1], scaled[0][2], scaled[1][2], scaled[2][2]);
    btMatrix3x3 axes;
    principal.diagonalize(axes, SIMD_EPSILON, 32);
    const Vec3 squares = Vec3(principal[0][0], principal[1][1], principal[2][2]) * scale;
    return {std::abs(volume),
            {centre, fromBullet(btTransform(axes)).rotation},
            glm::max(squares.x + squares.y + squares.z - squares, 1e-6 * scale)};
}

} // namespace

ShapeKind kindOf(const Shape& shape) {
    const bool needsMesh = shape.kind == ShapeKind::Hull || shape.kind == ShapeKind::Mesh;
    return needsMesh && (!shape.mesh || shape.mesh->faces().empty()) ? ShapeKind::Box : shape.kind;
}

std::vector<Triangle> trianglesOf(const Shape& shape) {
    std::vector<Vec3> corners = shape.mesh->vertices();
    for (Vec3& corner : corners) {
        corner = shape.fitted(corner);
    }
    std::vector<Triangle> triangles;
    triangles.reserve(shape.mesh->faces().size());
    for (const auto& [a, b, c] : shape.mesh->faces()) {
        triangles.push_back({corners[a], corners[b], corners[c]});
    }
    return triangles;
}

bool isClosed(const std::vector<Triangle>& triangles) {
    // An edge's term cancels its reverse's, so nothing need be sorted or stored.
    std::uint64_t sum = 0;
    for (const Triangle& triangle : triangles) {
        std::uint64_t from = hashOfCorner(triangle[2]);
        for (const Vec3& corner : triangle) {
            const std::uint64_t to = hashOfCorner(corner);
            sum += SplitMix64((3 * from) + to).next() - SplitMix64((3 * to) + from).next();
            from = to;
        }
    }
    return sum == 0;
}

int crossingOf(const Triangle& triangle, const Vec3& point) {
    const Vec3 a = triangle[0] - point;
    const Vec3 b = triangle[1] - point;
    const Vec3 c = triangle[2] - point;
    const bool isFromBehind = glm::dot(a, glm::cross(b, c)) > 0;
    for (const Vec3& side : {glm::cross(a, b), glm::cross(b, c), glm::cross(c, a)}) {
        const double turn = glm::dot(side, wayOut);
        if (isFromBehind ? turn <= 0 : turn >= 0) {
            return 0;
        }
    }
    return isFromBehind ? 1 : -1;
}

void addFace(btConvexPolyhedron& outline, std::span<const int> corners) {
    btFace face;
    btVector3 normal(0, 0, 0);
    const btVector3 first = outline.m_vertices[corners.front()];
    btVector3 last = first;
    for (const int corner : corners) {
        face.m_indices.push_back(corner);
        normal += (last - first).cross(outline.m_vertices[corner] - first);
        last = outline.m_vertices[corner];
    }
    if (normal.length() > 1e-14) {
        normal.normalize();
        std::copy_n(normal.m_floats, 3, face.m_plane);
        face.m_plane[3] = -normal.dot(first);
        outline.m_faces.push_back(face);
    }
}

btConvexPolyhedron hullOf(const std::vector<Triangle>& triangles) {
    std::vector<Vec3> points;
    for (const Triangle& triangle : triangles) {
        points.insert(points.end(), triangle.begin(), triangle.end());
    }
    btConvexHullComputer computer;
    computer.compute(&points.front().x, sizeof(Vec3), static_cast<int>(points.size()), 0, 0);
    btConvexPolyhedron hull{};
    // The computer's own vertices are rounded to a ten-thousandth of the size.
    for (int vertex = 0; vertex < computer.vertices.size(); ++vertex) {
        hull.m_vertices.push_back(toBullet(points[computer.original_vertex_index[vertex]]));
    }
    for (int face = 0; face < computer.faces.size(); ++face) {
        const btConvexHullComputer::Edge* first = &computer.edges[computer.faces[face]];
        std::vector<int> corners{first->getSourceVertex()};
        for (const auto* edge = first->getNextEdgeOfFace(); edge != first;
             edge = edge->getNextEdgeOfFace()) {
            corners.push_back(edge->getSourceVertex());
        }
        addFace(hull, corners);
    }
    return hull;
}

MassLayout massLayoutOf(const Shape& shape) {
    const Vec3 size = shape.extent();
    const ShapeKind kind = kindOf(shape);
    if (kind == ShapeKind::Box) {
        return layoutOfBox(size);
    }
    if (kind == ShapeKind::Sphere || kind == ShapeKind::Capsule) {
        return layoutOfCapsule(size.x / 2, size.y);
    }
    const std::vector<Triangle> triangles = trianglesOf(shape);
    return layoutOfSolid(kind == ShapeKind::Mesh && isClosed(triangles)
                             ? triangles
                             : trianglesOfHull(hullOf(triangles)),
                         size);
}

} // namespace sandtable::physics
