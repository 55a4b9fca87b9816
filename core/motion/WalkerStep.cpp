#include "motion/Walker.h"

#include "motion/WayOut.h"
#include "nav/mesh/MeshRay.h"
#include "nav/mesh/Slide.h"

namespace sandtable {

namespace {

/// In m/s, for moves that nobody asked for.
constexpr double strollSpeed = 1.2;

} // namespace

bool Walker::keepsToPath() const {
    return m_way.isOnLink() || (m_status == MoveStatus::Moving &&
                                (!m_footing || m_gait->search.space == PathSpace::Grid ||
                                 (!m_way.isEmpty() && m_way.leg() != Way::Leg::Walk)));
}

Pedestrian Walker::beginStep(double seconds) {
    using Role = Pedestrian::Role;
    const Gait& gait = *m_gait;
    Pedestrian own{.radius = gait.radius,
                   .height = gait.height,
                   .role = Role::Resting,
                   .mesh = gait.flies ? nullptr : &gait.mesh(),
                   .seconds = seconds,
                   .change = gait.acceleration * seconds,
                   .goal = onGround(m_move.goal),
                   .jamSeconds = m_jamSeconds,
                   .queueSeconds = stuckSeconds};
    m_teleported = false;
    m_linkSteps.clear();
    ++m_steps;
    turn(seconds);
    if (m_status == MoveStatus::Moving && !keepsToPath()) {
        own.wanted = aimAtCorner(own.seconds, seconds);
    }
    if (keepsToPath()) {
        stepAlongPath(own.seconds);
        own.role = Role::Fixed;
    } else if (!m_footing && !gait.flies) {
        stepOntoMesh(seconds);
        own.role = Role::Fixed;
    } else if (m_status == MoveStatus::Moving) {
        own.role = Role::Walking;
        own.rank = rank();
    } else if (m_isSteered) {
        own.role = Role::Steering;
        own.wanted = m_steered;
        own.rank = std::numeric_limits<float>::max();
    } else if (gait.manner == Gait::Manner::StandsFirm && m_velocity == Vec2(0.0)) {
        own.role = Role::Fixed;
    } else {
        const bool isSettled = m_status == MoveStatus::Arrived || m_status == MoveStatus::Partial;
        own.role = isSettled ? Role::Settled : Role::Resting;
        own.wanted = wayHome();
        // It resists being swept along, but not for good: it may be plugging a corridor.
        constexpr double longestResistance = 12.0;
        if (m_home && m_isPassed && m_jamSeconds < longestResistance &&
            glm::distance(*m_home, onGround(m_pose.position)) > 3 * gait.radius) {
            own.role = Role::Returning;
            m_jamSeconds += seconds;
        }
    }
    own.velocity = m_velocity;
    own.wanted = own.role == Role::Fixed ? m_velocity : own.wanted;
    own.place = m_footing.at(m_pose.position);
    if (gait.manner == Gait::Manner::PassesThrough || m_way.isOnLink()) {
        if (own.role != Role::Fixed) {
            stride(own, own.wanted);
        }
        own.role = Role::Absent;
    }
    return own;
}

Vec2 Walker::wayHome() const {
    const Vec2 offset = m_home.value_or(onGround(m_pose.position)) - onGround(m_pose.position);
    const double distance = glm::length(offset);
    const double pace = std::min(
        {strollSpeed, m_gait->topSpeed, 3 * distance, std::sqrt(m_gait->acceleration * distance)});
    return distance > 0 ? offset * (pace / distance) : Vec2(0.0);
}

void Walker::turn(double seconds) {
    if (std::exchange(m_isAimed, false)) {
        return;
    }
    const Vec2 offset = m_way.isEmpty() ? m_restFacing : onGround(m_way.next() - m_pose.position);
    m_pose.forward = turnedTowards(m_pose.forward, atHeight(offset, 0), m_gait->turnRate * seconds);
}

void Walker::stepAlongPath(double seconds) {
    const bool isMoving = m_status == MoveStatus::Moving;
    const double left = m_way.isEmpty() ? 0.0 : m_way.lengthFrom(m_pose.position);
    const double change = m_gait->acceleration * seconds;
    double pace = speed();
    if (isMoving) {
        // Its velocity is level, and on a ladder it only keeps the speed.
        const double before = glm::length(m_velocity);
        pace = before + std::clamp(std::min(pace, m_gait->brakingSpeed(left, seconds)) - before,
                                   -change, change);
    }
    const std::size_t corners = m_way.cornersAhead().size();
    m_teleported =
        m_way.advance(m_pose.position, pace, seconds, pace * seconds >= left - 1e-9, m_linkSteps);
    const bool arrives = m_way.isEmpty();
    const Vec2 ahead = m_way.isEmpty() ? Vec2(0.0) : onGround(m_way.next() - m_pose.position);
    m_velocity =
        arrives
            ? Vec2(0.0)
            : (glm::length(ahead) > 1e-9 ? glm::normalize(ahead) : onGround(m_pose.forward)) * pace;
    m_footing.lose();
    if (arrives || m_gait->search.space != PathSpace::Grid) {
        if (corners != m_way.cornersAhead().size() || arrives) {
            reset();
        }
    }
    if (arrives && isMoving && !m_wantsPath) {
        arrive();
    }
}

// One that was put beside a wall, or that a crate came to rest beside or on.
void Walker::stepOntoMesh(double seconds) {
    m_velocity = {};
    const auto beside = m_isSteered ? m_gait->mesh().locate(m_pose.position) : std::nullopt;
    if (const std::optional<Vec3> goal =
            beside ? beside->point : wayOutOfObstacle(m_gait->mesh(), m_pose.position)) {
        const Vec3 offset = *goal - m_pose.position;
        const double step = std::min(strollSpeed, m_gait->topSpeed) * seconds;
        m_pose.position += offset * (step / std::max(glm::length(offset), step));
        reset();
    }
}

Walker::Speeds Walker::speedsFor(double gap, double seconds) const {
    // Off its line it needs some of its acceleration for turning, or it would circle its goal.
    const double left = (gap + m_way.lengthBeyondNext()) * (m_isDeflected ? 0.4 : 1.0);
    const double wanted = std::min(speed(), m_gait->brakingSpeed(left, seconds));
    const double pace = glm::length(m_velocity);
    const double change = m_gait->acceleration * seconds;
    return {wanted, std::max(std::clamp(wanted, pace - change, pace + change),
                             m_isDeflected ? std::min(change, speed()) : 0.0)};
}

bool Walker::stepOntoCorner() {
    const Vec3 corner = m_way.next();
    const MeshPoint there = slide(m_gait->mesh(), m_footing.at(m_pose.position), onGround(corner));
    if (glm::distance(onGround(there.point), onGround(corner)) > 1e-3 ||
        std::abs(there.point.y - corner.y) > m_gait->height / 2) {
        return false;
    }
    m_footing.moveTo(there.polygon);
    m_pose.position = onGround(there.point) == onGround(corner) ? corner : there.point;
    m_isDeflected = false;
    m_way.passCorner();
    return true;
}

Vec2 Walker::aimAtCorner(double& secondsLeft, double seconds) {
    for (bool isFirst = true; !m_way.isEmpty() && m_way.leg() == Way::Leg::Walk; isFirst = false) {
        if (isFirst && (m_isDeflected || m_isBetweenWalls)) {
            const double gap = glm::distance(onGround(m_way.next()), onGround(m_pose.position));
            feelForWalls(gap);
            mendWay(gap);
            if (m_way.leg() != Way::Leg::Walk) {
                break;
            }
        }
        const Vec2 offset = onGround(m_way.next() - m_pose.position);
        const double gap = glm::length(offset);
        const auto [wanted, possible] = speedsFor(gap, seconds);
        const double reach = possible * secondsLeft;
        if (gap > reach + 1e-9) {
            m_velocity = isFirst ? m_velocity : offset * (glm::length(m_velocity) / gap);
            m_isDeflected = m_isDeflected || std::abs(cross(m_velocity, offset)) > 1e-6 * gap;
            return offset * (wanted / gap);
        }
        if (!stepOntoCorner()) {
            m_wantsPath = true;
            return {};
        }
        secondsLeft *= reach > 0 ? 1 - std::min(gap / reach, 0.999) : 1.0;
    }
    if (m_way.isEmpty() && !m_wantsPath) {
        m_velocity = m_isCrowded || secondsLeft == seconds ? m_velocity : Vec2(0.0);
        arrive();
    }
    return {};
}

bool Walker::canWalkTo(const Vec3& point, bool avoidsDearFloor) const {
    // Whatever lies further on is seen to when it gets there.
    constexpr double farEnough = 6.0;
    const Vec2 offset = noLongerThan(onGround(point - m_pose.position), farEnough);
    const MeshPoint from = m_footing.at(m_pose.position);
    const MeshRay ray = castRay(m_gait->mesh(), from, onGround(m_pose.position) + offset);
    const double cost = m_gait->mesh().polygon(from.polygon).cost;
    return ray.isClear && (!avoidsDearFloor || ray.cost <= 1.01 * cost * glm::length(offset));
}

// Rays are dear, so it casts them only every few steps, and only once it has been deflected.
void Walker::mendWay(double gap) {
    const Gait& gait = *m_gait;
    const std::optional<Way::Leg> after = m_way.legAfter();
    const bool isTouching = gap < 2 * gait.radius;
    const double near = std::max(glm::dot(m_velocity, m_velocity) / gait.acceleration,
                                 (m_isCrowded ? 6.0 : 2.0) * gait.radius);
    const bool canPass = after == Way::Leg::Walk
                             ? gap < near && m_steps % (isTouching ? 2 : 4) == 0 &&
                                   canWalkTo(m_way.cornersAhead()[1], !isTouching)
                             : after && m_isCrowded && isTouching;
    if (canPass) {
        m_way.passCorner();
    } else if ((m_metWall || isHeldUp()) && m_steps % 8 == 1 && !canWalkTo(m_way.next(), false)) {
        // Not twice running: the way on from there may be what is blocked.
        const std::optional<Vec3> last = m_way.last();
        m_hasTurnedBack = !m_hasTurnedBack && last && canWalkTo(*last, false);
        if (m_hasTurnedBack) {
            m_way.backToLast();
        } else {
            m_wantsPath = true;
        }
    }
}

bool Walker::isHeldUp() const {
    return m_isCrowded && 16 * glm::dot(m_velocity, m_velocity) < speed() * speed();
}

void Walker::feelForWalls(double gap) {
    if (m_steps % 8 != 3 || gap <= 0 || !(m_isBetweenWalls || isHeldUp())) {
        return;
    }
    const Vec3 aside =
        atHeight(rightOf(onGround(m_way.next() - m_pose.position)) * (4 * m_gait->radius / gap), 0);
    m_isBetweenWalls =
        !canWalkTo(m_pose.position + aside, false) && !canWalkTo(m_pose.position - aside, false);
}

/// Narrow places are at corners, so the nearer to one goes first: out of a door, and then into it.
float Walker::rank() const {
    if (m_way.isEmpty()) {
        return std::numeric_limits<float>::max();
    }
    // A path that goes straight through a door has no corner there. Those inside come first, and
    // the order among them holds as they push, so that one side wins.
    if (m_isBetweenWalls) {
        const double left = m_way.lengthFrom(m_pose.position);
        return static_cast<float>(0.05 * left / (left + 50));
    }
    double distance = glm::distance(m_way.next(), m_pose.position);
    if (const std::optional<Vec3> last = m_way.last()) {
        // Between close corners whoever gains ground must gain rank, or two wedge in a door's
        // mouth.
        const bool areClose = glm::distance(*last, m_way.next()) < 2 * m_gait->radius;
        distance = areClose ? distance / 10
                            : std::min(distance, glm::distance(*last, m_pose.position) / 10);
    }
    return static_cast<float>(distance);
}

void Walker::endStep(const Pedestrian& moved, double seconds) {
    if (!std::exchange(m_isSteered, false) && m_status != MoveStatus::Moving) {
        noteNudges(moved, seconds);
    }
    m_pose.position = moved.place.point;
    m_velocity = moved.velocity;
    m_footing.moveTo(moved.place.polygon);
    m_isCrowded = moved.isCrowded;
    m_isPassed = moved.isPassed;
    m_metWall = moved.metWall;
    m_isHemmedIn = moved.isHemmedIn;
    m_isDeflected = m_isDeflected || m_isCrowded || m_metWall;
    if (m_status == MoveStatus::Moving && !m_way.isEmpty()) {
        noteProgress(moved, seconds);
    }
}

void Walker::noteNudges(const Pedestrian& moved, double seconds) {
    constexpr double patience = 1.0;
    constexpr double nearEnough = 0.01;
    if (!m_home) {
        if (moved.isCrowded && moved.isPassed && !m_isHemmedIn) {
            m_home = onGround(m_pose.position);
            m_heldSeconds = m_jamSeconds = 0.0;
        }
        return;
    }
    const double distance = glm::distance(*m_home, onGround(moved.place.point));
    // It waits for those who pass. If another has taken its place, it stays where it is.
    if (moved.isPassed || distance < m_leastLeft - nearEnough) {
        m_leastLeft = distance;
        m_heldSeconds = 0.0;
    }
    m_heldSeconds += seconds;
    if (moved.isHemmedIn || m_heldSeconds > patience ||
        (distance < nearEnough && !moved.isCrowded)) {
        m_home.reset();
    }
}

void Walker::noteProgress(const Pedestrian& moved, double seconds) {
    constexpr double settlingSeconds = 0.4;
    constexpr double mostSetbacks = 20.0;
    const double left = m_way.lengthFrom(m_pose.position);
    // Further out than the settled need, it presses on, or they would grow a tail.
    const double nearEnough =
        m_gait->radius * (m_isHemmedIn ? 2 + (1.2 * std::sqrt(moved.settledAtGoal)) : 1.5);
    const bool isAsNearAsItGets =
        (m_isHemmedIn || m_isCrowded) && left < nearEnough && !m_way.legAfter();
    const bool isHeldBack = m_isHemmedIn && m_jamSeconds >= stuckSeconds / 2;
    m_heldSeconds =
        isAsNearAsItGets ? m_heldSeconds + seconds : std::max(m_heldSeconds - (seconds / 4), 0.0);
    if ((m_heldSeconds >= settlingSeconds || isHeldBack) && !m_wantsPath) {
        arrive();
        m_isHemmedIn = moved.isHemmedIn;
        return;
    }
    if (left < m_leastLeft - std::min(0.1, speed() / 10)) {
        m_setbacks = std::max(m_setbacks - ((m_leastLeft - left) / 4), 0.0);
        m_leastLeft = left;
        m_jamSeconds = 0.0;
    } else if (m_isCrowded || m_metWall) {
        // Regaining lost ground is progress too, but not for two who shove each other to and fro.
        const double lost =
            m_setbacks < mostSetbacks ? std::max(left - m_leastLeft - 0.5, 0.0) : 0.0;
        m_leastLeft += lost;
        m_setbacks += lost;
        m_jamSeconds = lost > 0 ? 0.0 : std::min(m_jamSeconds, moved.queueSeconds) + seconds;
    }
    if (m_jamSeconds >= stuckSeconds) {
        halt(MoveStatus::Stuck);
    }
}

} // namespace sandtable
