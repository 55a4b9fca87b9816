#include "motion/Walker.h"

#include <algorithm>

namespace sandtable {

const TypeDescriptor& navigationComponent() {
    static const TypeDescriptor descriptor{
        .id = "navigation",
        .label = "Navigation",
        .help = "Walks paths on the navmesh.",
        .fields = {{.id = "agent_type",
                    .label = "Agent type",
                    .help = "Whose navmesh the actor walks on.",
                    .type = FieldType::Reference,
                    .defaultValue = Id(),
                    .refersTo = "agent_type",
                    .required = true},
                   {.id = "top_speed",
                    .label = "Top speed",
                    .help = "No node makes the actor go faster than this.",
                    .defaultValue = 5.0,
                    .unit = "m/s",
                    .min = 0.01,
                    .max = 100},
                   {.id = "acceleration",
                    .label = "Acceleration",
                    .help = "How quickly it speeds up and slows down.",
                    .defaultValue = 10.0,
                    .unit = "m/s²",
                    .min = 0.01,
                    .max = 1000},
                   {.id = "turn_rate",
                    .label = "Turn rate",
                    .help = "How quickly it turns to face the way it is going.",
                    .defaultValue = 360.0,
                    .unit = "°/s",
                    .min = 0,
                    .max = 36'000}}};
    return descriptor;
}

Walker::Walker(const Fields& navigation)
    : m_topSpeed(navigation.get<double>("top_speed")),
      m_acceleration(navigation.get<double>("acceleration")),
      m_turnRate(navigation.get<double>("turn_rate")) {}

void Walker::request(const MoveRequest& move, const Vec3& position, PathFinder& paths) {
    Path path = paths.findPath(position, move.goal);
    if (path.status != PathStatus::Complete || path.points.empty()) {
        stop();
        m_status = MoveStatus::Failed;
        return;
    }
    m_status = MoveStatus::Moving;
    m_distanceLeft = glm::distance(position, path.points.front()) + path.length();
    m_distanceLeft = std::max(0.0, m_distanceLeft - move.stopDistance);
    m_corners = std::move(path.points);
    // Detour works in floats, so the start is seldom exactly where the actor stands.
    constexpr double standingOnIt = 1e-3;
    const bool onMesh = glm::distance(position, m_corners.front()) < standingOnIt;
    m_nextCorner = onMesh && m_corners.size() > 1 ? 1 : 0;
    m_wantedSpeed = std::min(move.speed, m_topSpeed);
}

void Walker::stop() {
    m_status = MoveStatus::Idle;
    m_corners.clear();
    m_nextCorner = 0;
    m_distanceLeft = m_wantedSpeed = m_speed = 0.0;
}

void Walker::step(Pose& pose, double seconds) {
    // Also after arriving short of the goal, so that a chaser keeps facing whom it caught.
    if (m_nextCorner < m_corners.size()) {
        turnTowards(pose.forward, m_corners[m_nextCorner] - pose.position, seconds);
    }
    if (m_status != MoveStatus::Moving) {
        return;
    }
    const double change = m_acceleration * seconds;
    // The fastest from which it can stop in time, slowing by `change` on each whole tick.
    const double brakingSpeed =
        std::sqrt((2 * m_acceleration * m_distanceLeft) + (change * change / 4)) - (change / 2);
    m_speed += std::clamp(std::min(m_wantedSpeed, brakingSpeed) - m_speed, -change, change);
    const double distance = std::min(m_speed * seconds, m_distanceLeft);
    advance(pose.position, distance);
    m_distanceLeft -= distance;
    if (m_distanceLeft <= 0.0) {
        m_status = MoveStatus::Arrived;
        m_speed = 0.0;
    }
}

void Walker::advance(Vec3& position, double distance) {
    for (; m_nextCorner < m_corners.size(); ++m_nextCorner) {
        const Vec3 offset = m_corners[m_nextCorner] - position;
        const double gap = glm::length(offset);
        if (gap > distance) {
            position += offset * (distance / gap);
            return;
        }
        position = m_corners[m_nextCorner];
        distance -= gap;
    }
}

void Walker::turnTowards(Vec3& forward, const Vec3& offset, double seconds) const {
    constexpr double tooCloseToFace = 0.01;
    if (glm::length(onGround(offset)) > tooCloseToFace) {
        const double facing = facingOf(forward);
        const double wanted = std::remainder(facingOf(offset) - facing, 360.0);
        forward =
            directionOf(facing + std::clamp(wanted, -m_turnRate * seconds, m_turnRate * seconds));
    }
}

std::span<const Vec3> Walker::cornersAhead() const {
    const bool going = m_status == MoveStatus::Moving && m_nextCorner < m_corners.size();
    return going ? std::span(m_corners).subspan(m_nextCorner) : std::span<const Vec3>();
}

void Walker::archive(StateArchive& archive) {
    archive(m_status, m_nextCorner, m_distanceLeft, m_wantedSpeed, m_speed);
    archive.list(m_corners);
}

} // namespace sandtable
