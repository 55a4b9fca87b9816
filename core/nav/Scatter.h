#pragma once

#include "base/Math.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace sandtable {

/// Convex polygons, cut down to the square around a circle on the ground, to draw points from.
class Scatter {
public:
    Scatter(const Vec3& centre, double radius) : m_centre(centre), m_radius(radius) {}

    /// False if none of it is in the square.
    bool add(std::vector<Vec3> polygon);
    /// Evenly over all that is inside the circle. Nothing if that is too little to hit.
    std::optional<Vec3> draw(std::uint64_t seed) const;

private:
    struct Triangle {
        Vec3 corner;
        Vec3 firstEdge;
        Vec3 secondEdge;
        double areaSoFar;
    };

    Vec3 m_centre;
    double m_radius;
    std::vector<Triangle> m_triangles;
};

} // namespace sandtable
