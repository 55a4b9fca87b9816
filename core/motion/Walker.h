#pragma once

#include "agents/Host.h"
#include "base/StateArchive.h"
#include "nav/PathFinder.h"

#include <span>

namespace sandtable {

const TypeDescriptor& navigationComponent();

/// Carries one actor along navmesh paths. It keeps corners rather than Detour's references, so its
/// state is plain data.
class Walker {
public:
    explicit Walker(const Fields& navigation);

    /// Plans from `position`. The speed carries over, so that a new goal does not cause a halt.
    void request(const MoveRequest& move, const Vec3& position, PathFinder& paths);
    void stop();
    void step(Pose& pose, double seconds);

    MoveStatus status() const { return m_status; }
    /// Where it is yet to go, while it is moving.
    std::span<const Vec3> cornersAhead() const;

    void archive(StateArchive& archive);

private:
    void advance(Vec3& position, double distance);
    void turnTowards(Vec3& forward, const Vec3& offset, double seconds) const;

    double m_topSpeed;
    double m_acceleration;
    double m_turnRate;

    MoveStatus m_status = MoveStatus::Idle;
    std::vector<Vec3> m_corners;
    std::uint32_t m_nextCorner = 0;
    double m_distanceLeft = 0.0;
    double m_wantedSpeed = 0.0;
    double m_speed = 0.0;
};

} // namespace sandtable
