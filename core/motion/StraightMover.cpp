#include "motion/StraightMover.h"

namespace sandtable {

void StraightMover::request(const MoveRequest& move) {
    m_status = MoveStatus::Moving;
    m_move = move;
    m_nearest = std::numeric_limits<double>::max();
    m_stalledSeconds = 0.0;
}

Vec3 StraightMover::steer(const Vec3& position, double seconds) {
    if (m_status != MoveStatus::Moving) {
        return Vec3(0.0);
    }
    const Vec3 way = (m_move.goal - position) * Vec3(1, m_keepsToGround ? 0 : 1, 1);
    const double left = glm::length(way) - m_move.stopDistance;
    // A character's place is held in floats, and what it stands on may move.
    if (left <= (m_keepsToGround ? 0.02 : 1e-9)) {
        m_status = MoveStatus::Arrived;
        return Vec3(0.0);
    }
    if (left < m_nearest - (0.1 * m_move.speed * seconds)) {
        m_nearest = left;
        m_stalledSeconds = 0.0;
    } else if (m_stalledSeconds += seconds; m_stalledSeconds >= 1.0) {
        m_status = m_move.allowPartial ? MoveStatus::Partial : MoveStatus::Unreachable;
        return Vec3(0.0);
    }
    return glm::normalize(way) * std::min(m_move.speed, left / seconds);
}

} // namespace sandtable
