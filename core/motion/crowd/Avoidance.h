#pragma once

#include "base/Math.h"

#include <array>

namespace sandtable {

/// Optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha): each neighbour
/// rules out a half plane of velocities, and the actor takes the nearest to its wish that is left.
class Avoidance {
public:
    static constexpr std::size_t mostNeighbours = 6;
    /// How far ahead it looks, in seconds.
    static constexpr double horizon = 0.5;

    explicit Avoidance(const Vec2& velocity) : m_velocity(velocity) {}

    /// `offset` is to the neighbour, `closing` the own velocity less the neighbour's, and `room`
    /// their radii together. The actor takes on `share` of the change that the two need.
    void add(const Vec2& offset, const Vec2& closing, double room, double share);
    /// Where the neighbours leave nothing, it breaks each rule as little as it can.
    Vec2 nearestTo(const Vec2& wanted) const;

private:
    /// Allows `dot(velocity, normal) >= least`.
    struct HalfPlane {
        Vec2 normal;
        double least;
    };

    Vec2 m_velocity;
    std::array<HalfPlane, mostNeighbours> m_planes;
    std::size_t m_count = 0;
};

} // namespace sandtable
