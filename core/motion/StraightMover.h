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

    /// For the next step alone, unless a move is under way.
    void steer(const Vec3& velocity) { m_steered = velocity; }
    /// Its node's speed is all that holds it back.
    Legs legs() const { return {100.0, 10.0, 720.0, m_velocity}; }
    /// The velocity for the next step. It gives up after a second without getting any nearer.
    Vec3 step(const Vec3& position, double seconds);

    void archive(StateArchive& archive) {
        ARCHIVE_FIELDS(archive, m_status, m_move, m_nearest, m_stalledSeconds, m_velocity);
    }

private:
    Vec3 approach(const Vec3& position, double seconds);

    bool m_keepsToGround;
    Vec3 m_velocity{};
    Vec3 m_steered{};
    MoveStatus m_status = MoveStatus::Idle;
    MoveRequest m_move;
    double m_nearest = 0.0;
    double m_stalledSeconds = 0.0;
};

} // namespace sandtable
