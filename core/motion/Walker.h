#pragma once

#include "agents/Host.h"
#include "base/StateArchive.h"
#include "motion/Components.h"
#include "nav/PathFinder.h"

#include <span>

namespace sandtable {

/// What an actor with this Navigation asks of a PathFinder, apart from the two ends.
PathRequest pathRequestOf(const Fields& navigation);

/// Carries one actor along paths. It keeps corners rather than polygons, so its state is plain
/// data. Once on a link it goes on to the far end, whatever it is told.
class Walker {
public:
    explicit Walker(const Fields& navigation);

    /// Plans from `position`. The speed carries over, so that a new goal does not cause a halt.
    void request(const MoveRequest& move, const Vec3& position, PathFinder& paths);
    /// Whether what changed in `place` may matter to the rest of the way.
    bool isAffectedBy(const Box& place, const Vec3& position) const;
    void replan(const Vec3& position, PathFinder& paths) {
        request(MoveRequest(m_move), position, paths);
    }
    /// For an actor that has been put elsewhere, even from the middle of a link.
    void displaced(const Vec3& position, PathFinder& paths);
    void stop() { halt(MoveStatus::Idle); }
    void step(Pose& pose, double seconds);

    MoveStatus status() const { return m_status; }
    /// Where it is yet to go.
    std::span<const Vec3> cornersAhead() const {
        return std::span(m_corners).subspan(std::min<std::size_t>(m_nextCorner, m_corners.size()));
    }
    /// Whether its last step went through a teleport.
    bool hasJustTeleported() const { return m_teleported; }

    void archive(StateArchive& archive);

private:
    /// How a corner is reached from the one before.
    enum class Leg : std::uint8_t { Walk, Link, Teleport };

    void halt(MoveStatus status);
    void follow(const Path& path, const Vec3& position);
    /// Takes `distance` off the end of the way, but never a part of a link.
    void shorten(double distance, const Vec3& position);
    double lengthTo(std::size_t corner, const Vec3& from) const;
    void advance(Vec3& position, double distance);

    double m_topSpeed;
    double m_acceleration;
    double m_turnRate;
    PathRequest m_search;

    MoveStatus m_status = MoveStatus::Idle;
    MoveRequest m_move;
    bool m_isPartial = false;
    bool m_isOnLink = false;
    bool m_teleported = false;
    std::vector<Vec3> m_corners;
    std::vector<Leg> m_legs;
    std::uint32_t m_nextCorner = 0;
    double m_distanceLeft = 0.0;
    double m_speed = 0.0;
};

} // namespace sandtable
