#pragma once

#include "terrain/Solids.h"
#include "tests/support/Testing.h"

namespace sandtable {

/// From `min` to `max`, and never a round number, so that no ray runs along an edge.
inline double anyBetween(double min, double max) {
    return std::lerp(min, max,
                     static_cast<double>(SplitMix64(pick(0, INT32_MAX)).next() >> 11U) * 0x1p-53);
}

inline Vec3 anyPointIn(const Box& box) {
    return {anyBetween(box.min.x, box.max.x), anyBetween(box.min.y, box.max.y),
            anyBetween(box.min.z, box.max.z)};
}

/// Through the triangle's plane, and then by the sides of its edges. 1 for a miss.
inline double fractionToTriangle(const Triangle& triangle, const Vec3& from, const Vec3& to) {
    const Vec3 normal = glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
    const double fraction = glm::dot(triangle[0] - from, normal) / glm::dot(to - from, normal);
    bool hits = fraction > 0 && fraction < 1;
    for (std::size_t corner = 0; corner < 3 && hits; ++corner) {
        const Vec3 edge = triangle[(corner + 1) % 3] - triangle[corner];
        hits = glm::dot(glm::cross(edge, glm::mix(from, to, fraction) - triangle[corner]),
                        normal) >= 0;
    }
    return hits ? fraction : 1.0;
}

inline double fractionToTriangles(const std::vector<Triangle>& triangles, const Vec3& from,
                                  const Vec3& to) {
    double clear = 1.0;
    for (const Triangle& triangle : triangles) {
        clear = std::min(clear, fractionToTriangle(triangle, from, to));
    }
    return clear;
}

} // namespace sandtable
