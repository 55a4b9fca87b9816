#include "motion/StraightMover.h"

#include <utility>

namespace sandtable {

void StraightMover::request(const MoveRequest& move) {
    m_status = MoveStatus::Moving;
    m_move = move;
    m_nearest = std::numeric_limits<double>::max();
    m_stalledSeconds = 0.0;
}

Vec3 StraightMover::step(const Vec3& position, double seconds) {
    const Vec3 steered = std::exchange(m_steered, {});
    m_velocity = m_status == MoveStatus::Moving ? approach(position, seconds) : steered;
    return m_velocity;
}

Vec3 StraightMover::approach(const Vec3& position, double seconds) {
    const Vec3 way = (m_move.goal - position) * Vec3(1, m_keepsToGround ? 0 : 1, 1);
    const double left = glm::length(way) - m_move.stopDistance;
    // What a character stands on may move.
    if (left <= (m_keepsToGround ? 0.02 : 1e-9)) {
        m_status = MoveStatus::Arrived;
        return Vec3(0.0);
    }
    if (left < m_nearest - (0.1 * m_move.speed * seconds)) {
        m_nearest = left;
        m_stalledSeconds = 0.0;
    } else if (m_stalledSeconds += seconds; m_stalledSeconds >= 1.0) {
        m_status = m_move.allowPartial ? MoveStatus::Partial : MoveStatus::Stuck;
        return Vec3(0.0);
    }
    return glm::normalize(way) * std::min(m_move.speed, left / seconds);
}

} // namespace sandtable
