#include "nav/Scatter.h"

#include "base/Random.h"

#include <algorithm>

namespace sandtable {
namespace {

/// The part of a convex polygon in which `sign` times the coordinate is at most `limit`.
std::vector<Vec3> cutOff(const std::vector<Vec3>& polygon, int axis, double sign, double limit) {
    std::vector<Vec3> kept;
    for (std::size_t index = 0; index < polygon.size(); ++index) {
        const Vec3& from = polygon[index];
        const Vec3& to = polygon[(index + 1) % polygon.size()];
        const double fromBeyond = (sign * from[axis]) - limit;
        const double toBeyond = (sign * to[axis]) - limit;
        if (fromBeyond <= 0) {
            kept.push_back(from);
        }
        if ((fromBeyond <= 0) != (toBeyond <= 0)) {
            kept.push_back(glm::mix(from, to, fromBeyond / (fromBeyond - toBeyond)));
        }
    }
    return kept;
}

} // namespace

bool Scatter::add(std::vector<Vec3> polygon) {
    for (const int axis : {0, 2}) {
        for (const double sign : {-1.0, 1.0}) {
            polygon = cutOff(polygon, axis, sign, (sign * m_centre[axis]) + m_radius);
        }
    }
    for (std::size_t index = 2; index < polygon.size(); ++index) {
        const Vec3 first = polygon[index - 1] - polygon[0];
        const Vec3 second = polygon[index] - polygon[0];
        const double before = m_triangles.empty() ? 0.0 : m_triangles.back().areaSoFar;
        m_triangles.push_back(
            {polygon[0], first, second, before + std::abs(glm::cross(first, second).y)});
    }
    return !polygon.empty();
}

std::optional<Vec3> Scatter::draw(std::uint64_t seed) const {
    constexpr int tries = 32;
    SplitMix64 random(seed);
    const auto fraction = [&] {
        return std::ldexp(static_cast<double>(random.next() >> 11U), -53);
    };
    for (int attempt = 0; attempt < tries && !m_triangles.empty(); ++attempt) {
        const Triangle& triangle = *std::ranges::lower_bound(
            m_triangles, fraction() * m_triangles.back().areaSoFar, {}, &Triangle::areaSoFar);
        Vec2 along{fraction(), fraction()};
        along = along.x + along.y > 1 ? 1.0 - along : along;
        const Vec3 point =
            triangle.corner + (triangle.firstEdge * along.x) + (triangle.secondEdge * along.y);
        if (glm::distance(onGround(point), onGround(m_centre)) <= m_radius) {
            return point;
        }
    }
    return std::nullopt;
}

} // namespace sandtable
