/// Steering behaviours, as pure functions on the ground plane. This header needs no library.
///
/// Each behaviour gives a force: the acceleration that it would like. `blend` makes one of several,
/// and `advance` applies it within the limits. Units are metres, seconds and degrees.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <optional>
#include <span>

namespace sandtable::steering {

struct Vector {
    double x = 0.0;
    double z = 0.0;

    Vector operator+(const Vector& other) const { return {x + other.x, z + other.z}; }
    Vector operator-(const Vector& other) const { return {x - other.x, z - other.z}; }
    Vector operator*(double factor) const { return {x * factor, z * factor}; }
    bool operator==(const Vector&) const = default;

    double dot(const Vector& other) const { return (x * other.x) + (z * other.z); }
    double length() const { return std::sqrt(dot(*this)); }
    /// A quarter turn clockwise, seen from above.
    Vector right() const { return {-z, x}; }
    /// Of length 1, or else `fallback`.
    Vector direction(const Vector& fallback) const {
        const double size = length();
        return size > 1e-12 ? *this * (1 / size) : fallback;
    }
    Vector noLongerThan(double most) const {
        return dot(*this) > most * most ? *this * (most / length()) : *this;
    }
};

struct Mover {
    Vector position;
    Vector velocity;
    Vector heading{1.0, 0.0}; ///< Of length 1.
    double radius = 0.0;
};

struct Limits {
    double topSpeed = 5.0;
    double acceleration = 10.0;
    double turnRate = 360.0;
    double leastSpeed = 0.0;
};

/// A force asks for its velocity within this time. A longer step than this would overshoot.
inline constexpr double responseSeconds = 0.1;

inline Vector matchVelocity(const Mover& mover, Vector wanted, const Limits& limits) {
    // One that cannot stop turns round instead of braking.
    if (limits.leastSpeed > 0 && wanted.dot(mover.heading) < 0) {
        const Vector right = mover.heading.right();
        wanted = right * (wanted.dot(right) < 0 ? -limits.topSpeed : limits.topSpeed);
    }
    return (wanted.noLongerThan(limits.topSpeed) - mover.velocity) * (1 / responseSeconds);
}

/// At top speed, so it runs past.
inline Vector seek(const Mover& mover, const Vector& target, const Limits& limits) {
    return matchVelocity(mover, (target - mover.position).direction({}) * limits.topSpeed, limits);
}

inline Vector flee(const Mover& mover, const Vector& threat, const Limits& limits) {
    return matchVelocity(
        mover, (mover.position - threat).direction(mover.heading) * limits.topSpeed, limits);
}

/// The fastest at which to close `offset` and still stop at its end.
inline Vector closingVelocity(const Vector& offset, const Limits& limits) {
    // Steady braking, which eases into a critically damped end.
    const double braking = 0.9 * limits.acceleration;
    const double easing = braking * 4 * responseSeconds;
    return offset.direction({}) *
           (std::sqrt((2 * braking * offset.length()) + (easing * easing)) - easing);
}

inline Vector arrive(const Mover& mover, const Vector& target, const Limits& limits) {
    return matchVelocity(mover, closingVelocity(target - mover.position, limits), limits);
}

/// Seeks where the two can meet, if the quarry holds its course.
inline Vector pursue(const Mover& mover, const Mover& quarry, const Limits& limits) {
    const Vector offset = quarry.position - mover.position;
    const double away = offset.dot(quarry.velocity);
    const double lead = (limits.topSpeed * limits.topSpeed) - quarry.velocity.dot(quarry.velocity);
    const double root = (away * away) + (lead * offset.dot(offset));
    const double closing = root > 0 ? std::sqrt(root) - away : 0.0;
    // No further ahead than this, where it cannot be caught or only after a long chase.
    const double longest = 3 * offset.length() / limits.topSpeed;
    const double seconds = closing > 0 ? std::min(offset.dot(offset) / closing, longest) : longest;
    return seek(mover, quarry.position + (quarry.velocity * seconds), limits);
}

/// Flees from where the threat is about to be.
inline Vector evade(const Mover& mover, const Mover& threat, const Limits& limits) {
    const double seconds =
        (threat.position - mover.position).length() / (limits.topSpeed + threat.velocity.length());
    return flee(mover, threat.position + (threat.velocity * seconds), limits);
}

/// A wanderer's next rudder, from -1 to 1. `random` is drawn evenly from 0 to 1.
inline double drift(double rudder, double random, double seconds) {
    const double kept = 1 / (1 + seconds);
    return std::clamp((rudder * kept) + (((2 * random) - 1) * 1.3 * std::sqrt(seconds)), -1.0, 1.0);
}

/// Goes on ahead, turning to the right at about `degreesPerSecond`.
inline Vector wander(const Mover& mover, double degreesPerSecond, const Limits& limits) {
    const double aside = degreesPerSecond * std::numbers::pi / 180 * responseSeconds;
    return matchVelocity(
        mover, (mover.heading + (mover.heading.right() * aside)).direction({}) * limits.topSpeed,
        limits);
}

/// Nothing within `radius` of `centre`, and outside it seeks, the harder the further out.
inline Vector stayNear(const Mover& mover, const Vector& centre, double radius,
                       const Limits& limits) {
    const double beyond = (mover.position - centre).length() - radius;
    return seek(mover, centre, limits).noLongerThan(limits.acceleration) *
           std::clamp(beyond / limits.topSpeed, 0.0, 1.0);
}

/// A line through one point or more. Leg i ends at point i.
struct Path {
    std::span<const Vector> points;
    bool loops = false;

    Vector startOf(std::size_t leg) const {
        return points[leg > 0 || loops ? (leg + points.size() - 1) % points.size() : 0];
    }
    Vector nearestOn(std::size_t leg, const Vector& point) const {
        const Vector along = points[leg] - startOf(leg);
        const double part = (point - startOf(leg)).dot(along) / std::max(along.dot(along), 1e-12);
        return startOf(leg) + (along * std::clamp(part, 0.0, 1.0));
    }
    std::size_t nearestLeg(const Vector& point) const {
        std::size_t nearest = 0;
        for (std::size_t leg = 1; leg < points.size(); ++leg) {
            if ((nearestOn(leg, point) - point).length() <
                (nearestOn(nearest, point) - point).length()) {
                nearest = leg;
            }
        }
        return nearest;
    }
};

/// Seeks the point of the path that is `lookAhead` away, which rounds corners by up to that much,
/// and arrives at the end. `leg` is where it has got to; start it at `nearestLeg`.
inline Vector followPath(const Mover& mover, const Path& path, std::size_t& leg, double lookAhead,
                         const Limits& limits) {
    const std::size_t count = path.points.size();
    const auto isEndNear = [&] {
        return (path.points[leg] - mover.position).length() <= lookAhead;
    };
    for (std::size_t passed = 0; passed < count && (path.loops || leg + 1 < count) && isEndNear();
         ++passed) {
        leg = (leg + 1) % count;
    }
    const Vector end = path.points[leg];
    const Vector nearest = path.nearestOn(leg, mover.position);
    const Vector aside = nearest - mover.position;
    const double ahead = std::sqrt(std::max((lookAhead * lookAhead) - aside.dot(aside), 0.0));
    const Vector aim = nearest + (end - nearest).noLongerThan(ahead);
    const double speed = path.loops || leg + 1 < count
                             ? limits.topSpeed
                             : closingVelocity(end - mover.position, limits).length();
    return matchVelocity(mover, (aim - mover.position).direction({}) * speed, limits);
}

struct WallHit {
    double fraction = 0.0; ///< Of the way.
    Vector normal;         ///< Of length 1, facing the mover.
};

/// Turns along walls that are less than `seconds` ahead. It feels for them three times:
/// `feel(point)` gives the first wall between the mover and there, as an optional WallHit.
/// `turnsLeft` is the way that it last turned; start it as you like.
template <class Feel>
Vector avoidWalls(const Mover& mover, bool& turnsLeft, double seconds, const Limits& limits,
                  const Feel& feel) {
    const Vector ahead = mover.heading * std::max(mover.velocity.length() * seconds, 0.5);
    Vector away;
    double urgency = 0.0;
    for (const Vector& feeler :
         {ahead, (ahead + ahead.right()) * 0.4, (ahead - ahead.right()) * 0.4}) {
        if (const std::optional<WallHit> hit = feel(mover.position + feeler)) {
            away = away + (hit->normal * (1 - hit->fraction));
            urgency = std::max(urgency, 1 - hit->fraction);
        }
    }
    const Vector normal = away.direction({});
    urgency = std::min(urgency, away.length()); // The walls of a corridor cancel.
    // While it faces a wall it keeps to one way, or a corner's walls would turn it to and fro.
    if (urgency > 0 && normal.dot(mover.heading) > -0.6) {
        turnsLeft = normal.dot(mover.heading.right()) < 0;
    }
    // Sideways too, or one that comes straight at a wall would only stop.
    const Vector side = mover.heading.right() * (turnsLeft ? -1 : 1);
    return (normal + side).direction({}) * (limits.acceleration * std::min(2 * urgency, 1.0));
}

/// Swerves round the first of `obstacles` that it would touch within `seconds`. They may be moving.
inline Vector avoidObstacles(const Mover& mover, std::span<const Mover> obstacles, double seconds,
                             const Limits& limits) {
    constexpr double margin = 0.4;
    double soonest = seconds;
    Vector force;
    for (const Mover& obstacle : obstacles) {
        const Vector offset = obstacle.position - mover.position;
        const Vector closing = mover.velocity - obstacle.velocity;
        const Vector course = closing.direction({});
        const double ahead = offset.dot(course);
        const double aside = offset.dot(course.right());
        const double room = mover.radius + obstacle.radius + margin;
        if (ahead <= 0 || std::abs(aside) >= room) {
            continue;
        }
        const double time = (ahead - std::sqrt((room * room) - (aside * aside))) / closing.length();
        if (time < soonest) {
            soonest = time;
            // It fades towards each edge of the danger, or the mover would shiver along that edge.
            const double urgency = std::min(3 * (1 - (time / seconds)), 1.0) *
                                   std::min(2 * (room - std::abs(aside)) / margin, 1.0) *
                                   std::min(2 * ahead / room, 1.0);
            force = course.right() * (urgency * limits.acceleration * (aside > 0 ? -1 : 1));
        }
    }
    return force;
}

/// Keeps about `distance` behind a leader, and steps out of its way.
inline Vector followLeader(const Mover& mover, const Mover& leader, double distance,
                           const Limits& limits) {
    const Vector fromLeader = mover.position - leader.position;
    // Anywhere near will do, so that several followers need not fight for one spot.
    const Vector offset = (leader.heading * -distance) - fromLeader;
    Vector wanted =
        leader.velocity + closingVelocity(offset - offset.noLongerThan(distance / 2), limits);
    const double ahead = fromLeader.dot(leader.heading);
    const double aside = fromLeader.dot(leader.heading.right());
    const double room = mover.radius + leader.radius + 0.5;
    if (ahead > 0 && ahead < 2 * distance && std::abs(aside) < room) {
        const double urgency = std::min(2 * (1 - (std::abs(aside) / room)), 1.0);
        wanted = (wanted.noLongerThan(limits.topSpeed) * (1 - urgency)) +
                 (leader.heading.right() * (urgency * limits.topSpeed * (aside < 0 ? -1 : 1)));
    }
    return matchVelocity(mover, wanted, limits);
}

enum class Formation : std::uint8_t { Line, Column, Wedge, Ring, Block };

/// The place of one of `count` followers. Its x is ahead of the leader, and its z to the right.
inline Vector formationSlot(Formation formation, std::size_t index, std::size_t count,
                            double spacing) {
    const std::size_t pair = (index / 2) + 1;
    const double out = static_cast<double>(pair) * spacing;
    const double side = index % 2 == 0 ? out : -out;
    const auto number = static_cast<double>(index);
    const auto total = static_cast<double>(count);
    switch (formation) {
    case Formation::Line:
        return {0.0, side};
    case Formation::Column:
        return {-(number + 1) * spacing, 0.0};
    case Formation::Wedge:
        return {-out, side};
    case Formation::Ring: {
        const double angle = 2 * std::numbers::pi * number / total;
        const double radius =
            spacing / std::min(2 * std::sin(std::numbers::pi / std::max(total, 2.0)), 1.0);
        return Vector{-std::cos(angle), std::sin(angle)} * radius;
    }
    case Formation::Block:
        break;
    }
    const double width = std::ceil(std::sqrt(total));
    return Vector{-std::floor(number / width) - 1, std::fmod(number, width) - ((width - 1) / 2)} *
           spacing;
}

/// Holds a place beside a leader, as `formationSlot` gives it.
inline Vector keepSlot(const Mover& mover, const Mover& leader, const Vector& slot,
                       const Limits& limits) {
    const Vector place =
        leader.position + (leader.heading * slot.x) + (leader.heading.right() * slot.z);
    return matchVelocity(mover, leader.velocity + closingVelocity(place - mover.position, limits),
                         limits);
}

struct Urge {
    Vector force;
    double weight = 1.0;
    int priority = 0;
};

/// Urges of one priority are summed by weight. A lower priority gets only the acceleration that
/// the higher ones leave.
inline Vector blend(std::span<const Urge> urges, const Limits& limits) {
    Vector total;
    double left = limits.acceleration;
    for (std::optional<int> served; left > 0;) {
        std::optional<int> priority;
        for (const Urge& urge : urges) {
            if (!served || urge.priority < *served) {
                priority = std::max(urge.priority, priority.value_or(urge.priority));
            }
        }
        if (!priority) {
            break;
        }
        Vector sum;
        for (const Urge& urge : urges) {
            sum = sum + (urge.force * (urge.priority == *priority ? urge.weight : 0.0));
        }
        total = total + sum.noLongerThan(left);
        left -= sum.length();
        served = priority;
    }
    return total;
}

/// `heading` after turning at most this far towards `wanted`. Both are of length 1.
inline Vector turned(const Vector& heading, const Vector& wanted, double degrees) {
    const double most = degrees * std::numbers::pi / 180;
    const double along = heading.dot(wanted);
    const double aside = heading.right().dot(wanted);
    // The first test settles most cases with no trigonometry.
    if (std::abs(aside) < most * along || most >= std::numbers::pi || along >= std::cos(most)) {
        return wanted;
    }
    return ((heading * std::cos(most)) + (heading.right() * std::sin(aside > 0 ? most : -most)))
        .direction(heading);
}

/// One step under a force. It goes the way that it heads, so from rest it first turns on the spot.
inline Mover advance(Mover mover, const Vector& force, const Limits& limits, double seconds) {
    Vector wanted = mover.velocity + (force.noLongerThan(limits.acceleration) * seconds);
    const Vector course = wanted.direction(mover.heading);
    wanted = course * std::min(std::max(wanted.length(), limits.leastSpeed), limits.topSpeed);
    double degrees = limits.turnRate * seconds;
    // At a crawl the least force swings the course right round, so the heading follows it loosely.
    if (const double crawl = std::min(limits.topSpeed, 0.5); wanted.length() < crawl) {
        const double angle = std::acos(std::clamp(course.dot(mover.heading), -1.0, 1.0));
        degrees = std::min(degrees, angle * 180 / std::numbers::pi * wanted.length() / crawl);
    }
    mover.heading = turned(mover.heading, course, degrees);
    wanted = mover.heading * std::max(wanted.dot(mover.heading), 0.0);
    mover.velocity =
        mover.velocity + (wanted - mover.velocity).noLongerThan(limits.acceleration * seconds);
    mover.position = mover.position + (mover.velocity * seconds);
    return mover;
}

} // namespace sandtable::steering
