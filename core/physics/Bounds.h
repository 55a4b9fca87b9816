#pragma once

#include "base/Transform.h"

namespace sandtable::physics {

// Whatever comes in is brought within these, so that no later sum can overflow.
inline constexpr double topSpeed = 1000.0; ///< In m/s.
inline constexpr double topSpin = 1000.0;  ///< In radians a second.
inline constexpr double topForce = 1e15;   ///< Also of an impulse or a torque.

/// What is not a number counts as zero.
inline double bounded(double value, double least, double most) {
    return glm::clamp(std::isnan(value) ? 0.0 : value, least, most);
}

inline Vec3 bounded(const Vec3& vector, double least, double most) {
    return {bounded(vector.x, least, most), bounded(vector.y, least, most),
            bounded(vector.z, least, most)};
}

inline Vec3 boundedPoint(const Vec3& point) {
    return bounded(point, -maxCoordinate, maxCoordinate);
}

// These two leave their own results alone, so that a restored state keeps every bit.

inline Vec3 noLongerThan(const Vec3& vector, double length) {
    if (glm::dot(vector, vector) <= length * length * (1 + 1e-12)) {
        return vector;
    }
    const Vec3 finite = bounded(vector, -1e100, 1e100);
    return finite * (length / std::max(glm::length(finite), length));
}

inline Transform boundedPlace(const Transform& place) {
    const double squared = glm::dot(place.rotation, place.rotation);
    if (std::abs(squared - 1) < 1e-12) {
        return {boundedPoint(place.position), place.rotation};
    }
    return {boundedPoint(place.position),
            std::isnormal(squared) ? glm::normalize(place.rotation) : noRotation};
}

} // namespace sandtable::physics
