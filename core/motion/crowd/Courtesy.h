#pragma once

#include "motion/crowd/Avoidance.h"
#include "motion/crowd/Pedestrian.h"

// Who gives way to whom. These are inline because they run for every pair of neighbours.
namespace sandtable {

inline bool shareAGoal(const Pedestrian& one, const Pedestrian& other) {
    const Vec2 apart = one.goal - other.goal;
    return glm::dot(apart, apart) < one.radius * other.radius;
}

/// How much of the giving way falls to `own`. The other's share is the rest.
inline double shareOf(const Pedestrian& own, const Pedestrian& other) {
    // With even shares, two crowds that meet in a door stop for good.
    constexpr double least = 0.15;
    if (other.role == Pedestrian::Role::Fixed) {
        return 1.0;
    }
    if ((own.role == Pedestrian::Role::Returning) != (other.role == Pedestrian::Role::Returning)) {
        return own.role == Pedestrian::Role::Returning ? least : 1 - least;
    }
    if (own.isGoing() != other.isGoing()) {
        const auto& [going, resting] = own.isGoing() ? std::tie(own, other) : std::tie(other, own);
        const bool holdsItsPlace = resting.role == Pedestrian::Role::Settled &&
                                   going.role == Pedestrian::Role::Walking &&
                                   shareAGoal(going, resting);
        const double goers = holdsItsPlace ? 0.5 : 0.4;
        return own.isGoing() ? goers : 1 - goers;
    }
    if (own.rank == other.rank) {
        return 0.5;
    }
    return own.rank < other.rank ? least : 1 - least;
}

/// Whether `other`, which `own` touches, has taken the room between it and its goal.
inline bool hemsIn(const Pedestrian& own, const Pedestrian& other) {
    const Vec2 toGoal = own.goal - onGround(own.place.point);
    const double theirs = glm::distance(onGround(other.place.point), own.goal);
    const bool coversGoal = theirs < own.radius + other.radius;
    if (other.role == Pedestrian::Role::Fixed) {
        return coversGoal && other.velocity == Vec2(0.0);
    }
    if (!shareAGoal(own, other)) {
        return false;
    }
    if (own.role == Pedestrian::Role::Walking) {
        return other.role == Pedestrian::Role::Settled &&
               glm::dot(toGoal, onGround(other.place.point - own.place.point)) > 0;
    }
    return theirs < glm::length(toGoal) &&
           (other.role == Pedestrian::Role::Settled ||
            (other.role == Pedestrian::Role::Walking && coversGoal));
}

/// How one that has the right of way seems to move, to the one that must give it. Nobody in a
/// standstill would otherwise feel any need to.
inline Vec2 pressingVelocity(const Pedestrian& presser, const Pedestrian& pressed,
                             const Vec2& offset) {
    const double insistence =
        pressed.isGoing() && glm::dot(presser.wanted, pressed.wanted) > 0 ? 0.5 : 1.0;
    const double pressure = std::max(glm::dot(presser.wanted - presser.velocity, offset), 0.0);
    return presser.velocity + (offset * (insistence * pressure / glm::dot(offset, offset)));
}

/// Whether `other` is squarely ahead, and is not going the same way.
inline bool meetsHeadOn(const Pedestrian& own, const Pedestrian& other, const Vec2& offset) {
    const double aside = cross(own.wanted, offset);
    const double square = (own.radius + other.radius) / 4;
    return own.isGoing() && glm::dot(own.wanted, offset) > 0 &&
           glm::dot(own.wanted, other.wanted) <= 0 &&
           aside * aside < square * square * glm::dot(own.wanted, own.wanted);
}

/// Whether it is held up itself. One that strolls past is no reason to hope.
inline bool isQueueing(const Pedestrian& other) {
    return 4 * glm::dot(other.velocity, other.velocity) < glm::dot(other.wanted, other.wanted);
}

/// For one at rest, `offset` from a comer. Avoidance alone would drive it along in front.
inline Vec2 stepAside(const Pedestrian& comer, const Vec2& offset, double room) {
    const double speed = glm::length(comer.wanted);
    const double ahead = glm::dot(comer.wanted, offset);
    if (ahead <= 0 || ahead > speed * (room + (speed * Avoidance::horizon))) {
        return {};
    }
    const double aside = cross(comer.wanted, offset) / speed;
    return rightOf(comer.wanted) *
           (std::max(1 - (std::abs(aside) / room), 0.0) * (aside > 0 ? 2 : -2));
}

inline void noteNeighbour(Pedestrian& own, const Pedestrian& other, bool isTouching) {
    using enum Pedestrian::Role;
    own.isPassed = own.isPassed || other.isGoing();
    if (isTouching && (own.role == Settled || own.role == Walking)) {
        own.isHemmedIn = own.isHemmedIn || hemsIn(own, other);
    }
    if (other.role == Walking && (isTouching || isQueueing(other) || !isQueueing(own))) {
        own.queueSeconds = std::min(own.queueSeconds, other.jamSeconds);
    }
}

} // namespace sandtable
