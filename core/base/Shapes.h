#pragma once

#include "base/Math.h"

#include <algorithm>
#include <array>
#include <limits>

namespace sandtable {

/// The part of a line, in fractions of its length, that meets some conditions.
struct Stretch {
    double begin = 0.0;
    double end = 1.0;

    bool isEmpty() const { return begin > end; }
    /// Keeps the part in which `atStart + change * fraction` is not above zero.
    void keepBelow(double atStart, double change) {
        if (change > 0) {
            end = std::min(end, -atStart / change);
        } else if (change < 0) {
            begin = std::max(begin, -atStart / change);
        } else if (atStart > 0) {
            end = -1.0;
        }
    }
};

/// Along the axes. The default holds nothing.
struct Box {
    Vec3 min{std::numeric_limits<double>::infinity()};
    Vec3 max{-std::numeric_limits<double>::infinity()};

    bool isEmpty() const { return min.x > max.x; }
    void include(const Vec3& point) { *this = {glm::min(min, point), glm::max(max, point)}; }
    void include(const Box& box) { *this = {glm::min(min, box.min), glm::max(max, box.max)}; }
    Box grown(double margin) const { return {min - margin, max + margin}; }
    bool touches(const Box& other) const {
        return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y &&
               other.min.y <= max.y && min.z <= other.max.z && other.min.z <= max.z;
    }
    /// Whether any of the line from `from` to `to` is inside.
    bool isCrossedBy(const Vec3& from, const Vec3& to) const { return !partOf(from, to).isEmpty(); }
    Stretch partOf(const Vec3& from, const Vec3& to) const;
};

/// A place and a turn about +Y: what takes a shape from its own space into the level.
struct Placement {
    Vec3 position{};
    Vec3 forward{1.0, 0.0, 0.0}; ///< Where its +X points. Level, and of length 1.

    Vec3 toLevel(const Vec3& own) const {
        return position + Vec3((own.x * forward.x) - (own.z * forward.z), own.y,
                               (own.x * forward.z) + (own.z * forward.x));
    }
    Vec3 toOwn(const Vec3& point) const {
        const Vec3 offset = point - position;
        return {(offset.x * forward.x) + (offset.z * forward.z), offset.y,
                (offset.z * forward.x) - (offset.x * forward.z)};
    }
    bool operator==(const Placement&) const = default;
};

/// An upright box that may be turned. It is placed by the middle of its underside.
struct Block {
    Placement place;
    Vec3 size{}; ///< Along its facing, up, and across.

    Box ownBox() const { return {Vec3(-size.x / 2, 0.0, -size.z / 2), size * Vec3(0.5, 1.0, 0.5)}; }
    std::array<Vec3, 4> footprint() const;
    Box bounds() const;
    /// Wider by `sideways` all round, deeper by `down` and taller by `up`.
    Block grown(double sideways, double down, double up) const {
        return {{place.position - Vec3(0.0, down, 0.0), place.forward},
                size + Vec3(2 * sideways, down + up, 2 * sideways)};
    }
    bool contains(const Vec3& point) const {
        const Vec3 own = place.toOwn(point);
        return std::abs(own.x) <= size.x / 2 && std::abs(own.z) <= size.z / 2 && own.y >= 0 &&
               own.y <= size.y;
    }
    bool isCrossedBy(const Vec3& from, const Vec3& to) const {
        return ownBox().isCrossedBy(place.toOwn(from), place.toOwn(to));
    }
    bool operator==(const Block&) const = default;
};

/// Counter-clockwise, seen from its front.
using Triangle = std::array<Vec3, 3>;

/// How far along the line from `from` to `to` the nearest point to `point` is, from 0 to 1.
inline double nearestAlong(const Vec2& from, const Vec2& to, const Vec2& point) {
    const double squared = glm::dot(to - from, to - from);
    return squared > 0 ? glm::clamp(glm::dot(point - from, to - from) / squared, 0.0, 1.0) : 0.0;
}

inline double distanceToLine(const Vec2& from, const Vec2& to, const Vec2& point) {
    return glm::distance(point, glm::mix(from, to, nearestAlong(from, to, point)));
}

/// The signed area that two directions on the ground span.
inline double cross(const Vec2& first, const Vec2& second) {
    return (first.x * second.y) - (first.y * second.x);
}

} // namespace sandtable
