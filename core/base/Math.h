#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <cmath>
#include <cstdint>
#include <utility>

namespace sandtable {

/// Space is in metres, right-handed, with Y up. A Vec2 on the ground is (x, z).
using Vec2 = glm::dvec2;
using Vec3 = glm::dvec3;

/// No stored position lies further than this from the origin along an axis, in metres.
inline constexpr double maxCoordinate = 100'000.0;

inline Vec2 onGround(const Vec3& point) {
    return {point.x, point.z};
}

inline Vec3 atHeight(const Vec2& point, double height) {
    return {point.x, height, point.y};
}

/// A quarter turn clockwise, seen from above.
inline Vec2 rightOf(const Vec2& direction) {
    return {-direction.y, direction.x};
}

inline Vec2 noLongerThan(const Vec2& vector, double length) {
    const double squared = glm::dot(vector, vector);
    return squared > length * length ? vector * (length / std::sqrt(squared)) : vector;
}

/// A facing is in degrees about +Y: 0 looks along +X and 90 along -Z.
inline Vec3 directionOf(double facing) {
    return {std::cos(glm::radians(facing)), 0.0, -std::sin(glm::radians(facing))};
}

/// A way out of a pile for each number. The golden angle never gives the same one twice.
inline Vec2 spreadDirection(std::size_t number) {
    return onGround(directionOf(137.50776 * static_cast<double>(number)));
}

inline double facingOf(const Vec3& direction) {
    return glm::degrees(std::atan2(-direction.z, direction.x));
}

/// `forward` after turning at most this many degrees towards `offset`, unless that is very short.
Vec3 turnedTowards(const Vec3& forward, const Vec3& offset, double mostDegrees);

/// The velocity, of `speed`, that takes something which falls at `gravity` over `offset`, by the
/// lower arc. If that is out of reach, the one that goes furthest that way.
Vec3 launchVelocity(const Vec3& offset, double speed, double gravity);

/// A duration in whole ticks. The margin keeps rounding from adding one.
inline std::int64_t ticksIn(double seconds, int tickRate) {
    return static_cast<std::int64_t>(std::ceil((seconds * tickRate) - 1e-9));
}

/// The nearest multiple of 1 / `parts`, which prints short, and never as a negative zero.
inline double roundTo(double value, double parts) {
    return (std::round(value * parts) / parts) + 0.0;
}

} // namespace sandtable
