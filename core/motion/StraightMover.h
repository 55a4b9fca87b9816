#pragma once

#include "agents/Host.h"
#include "base/StateArchive.h"

namespace sandtable {

/// Serves the move requests of an actor that finds no paths: a platform, or a character.
class StraightMover {
public:
    /// A character keeps to the ground, so the goal's height means nothing to it.
    explicit StraightMover(bool keepsToGround) : m_keepsToGround(keepsToGround) {}

    void request(const MoveRequest& move);
    void stop() { m_status = MoveStatus::Idle; }
    MoveStatus status() const { return m_status; }
    const MoveRequest& move() const { return m_move; }

    /// The velocity for the next step. It gives up after a second without getting any nearer.
    Vec3 steer(const Vec3& position, double seconds);

    void archive(StateArchive& archive) { archive(m_status, m_move, m_nearest, m_stalledSeconds); }

private:
    bool m_keepsToGround;
    MoveStatus m_status = MoveStatus::Idle;
    MoveRequest m_move;
    double m_nearest = 0.0;
    double m_stalledSeconds = 0.0;
};

} // namespace sandtable
