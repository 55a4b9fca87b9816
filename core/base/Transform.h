#pragma once

#include "base/Math.h"

#include <glm/gtc/quaternion.hpp>

namespace sandtable {

using Quat = glm::dquat;

inline constexpr Quat noRotation{1.0, 0.0, 0.0, 0.0};

/// The turn about +Y that takes +X to `forward`, which is level and of length 1.
inline Quat turnTowards(const Vec3& forward) {
    // Both are the half angle. Each loses its precision where the other does not.
    return glm::normalize(forward.x >= 0 ? Quat(1 + forward.x, 0, -forward.z, 0)
                                         : Quat(-forward.z, 0, 1 - forward.x, 0));
}

/// A place and any rotation: what takes a point from something's own space into the level.
struct Transform {
    Vec3 position{};
    Quat rotation = noRotation;

    Vec3 toLevel(const Vec3& own) const { return position + (rotation * own); }
    Vec3 toOwn(const Vec3& point) const { return glm::conjugate(rotation) * (point - position); }
    Transform toLevel(const Transform& own) const {
        return {toLevel(own.position), rotation * own.rotation};
    }
    Transform toOwn(const Transform& other) const {
        return {toOwn(other.position), glm::conjugate(rotation) * other.rotation};
    }

    bool operator==(const Transform&) const = default;
};

} // namespace sandtable
