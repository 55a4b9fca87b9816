#pragma once

#include "agents/Host.h"
#include "motion/Footing.h"
#include "motion/Gait.h"
#include "motion/Way.h"
#include "motion/crowd/Pedestrian.h"

namespace sandtable {

/// One actor's legs. On the navmesh it heads for its path's next corner, and the crowd may deflect
/// it. On a link, on the grid, in flight or off the mesh it keeps exactly to its path. Once on a
/// link it goes on to the far end, whatever it is told.
class Walker {
public:
    /// A move is stuck when nobody in the actor's queue has got anywhere for this long.
    static constexpr double stuckSeconds = 2.0;

    Walker(std::shared_ptr<const Gait> gait, const Pose& pose);

    /// It keeps to its old path until it is given a new one.
    void request(const MoveRequest& move);
    void stop() { halt(MoveStatus::Idle); }
    /// For the next step alone.
    void steer(const Vec3& velocity, const Vec3& forward);
    /// Turns it for the next step, however it goes, at most this fast in °/s.
    void face(const Vec3& direction, double turnRate, double seconds);
    /// Adds to its velocity, which it then has to brake. One that keeps to its path is not moved.
    void shove(const Vec2& velocity);
    /// Even from the middle of a link.
    void put(const Pose& pose);

    bool wantsPath() const { return m_wantsPath; }
    PathRequest pathRequest() const;
    /// The answer to `pathRequest`.
    void follow(Path path);

    /// For the same agent type, with other doors open to it.
    void changeGait(std::shared_ptr<const Gait> gait);
    /// `before` had other tiles than its mesh has now.
    void changeMesh(const NavMesh& before);
    /// It wants a new path if what changed in `place` may matter to the rest of the way.
    void noteChange(const Box& place);
    /// Forgets what a checkpoint does not hold.
    void reset();

    // The two halves of a step. In between, the crowd moves the pedestrian, unless it is fixed.
    Pedestrian beginStep(double seconds);
    void endStep(const Pedestrian& moved, double seconds);

    const Gait& gait() const { return *m_gait; }
    const Pose& pose() const { return m_pose; }
    const Vec2& velocity() const { return m_velocity; }
    MoveStatus status() const { return m_status; }
    std::span<const Vec3> cornersAhead() const { return m_way.cornersAhead(); }
    /// Nothing while it is not on the mesh.
    std::optional<MeshPoint> place() const {
        return m_footing && !m_gait->flies ? std::optional(m_footing.at(m_pose.position))
                                           : std::nullopt;
    }
    /// Whether its last step went through a teleport.
    bool hasJustTeleported() const { return m_teleported; }
    /// Those of its last step.
    std::span<const LinkStep> linkSteps() const { return m_linkSteps; }

    void archive(StateArchive& archive);

    bool isQueued = false; ///< For a path. The queue's own, and saved with the walker.

private:
    struct Speeds {
        double wanted;
        double possible; ///< In this step.
    };

    bool keepsToPath() const;
    void stepAlongPath(double seconds);
    void stepOntoMesh(double seconds);
    /// Gives the velocity that it wants. It may use up some of the step on getting to a corner.
    Vec2 aimAtCorner(double& secondsLeft, double seconds);
    /// At `gap` from its next corner.
    Speeds speedsFor(double gap, double seconds) const;
    /// False if the floor does not lead there.
    bool stepOntoCorner();
    bool canWalkTo(const Vec3& point, bool avoidsDearFloor) const;
    void mendWay(double gap);
    bool isHeldUp() const;
    void feelForWalls(double gap);
    float rank() const;
    void turn(double seconds);
    /// For one at rest, which goes back to where it stood after giving way.
    Vec2 wayHome() const;
    void noteNudges(const Pedestrian& moved, double seconds);
    void noteProgress(const Pedestrian& moved, double seconds);
    double speed() const { return std::min(m_move.speed, m_gait->topSpeed); }
    void arrive();
    void halt(MoveStatus status);

    Pose m_pose;
    Vec2 m_velocity{};
    Footing m_footing;
    MoveStatus m_status = MoveStatus::Idle;
    bool m_wantsPath = false;
    bool m_isNewErrand = false; ///< The path that it wants is no mere repair.
    bool m_isPartial = false;
    bool m_teleported = false;
    bool m_isSteered = false;
    bool m_isAimed = false;
    bool m_isDeflected = false; ///< From the line to its next corner.
    bool m_hasTurnedBack = false;
    bool m_isCrowded = false;
    bool m_isPassed = false;
    bool m_metWall = false;
    bool m_isHemmedIn = false;
    bool m_isBetweenWalls = false; ///< Found out only once it is held up.
    std::uint8_t m_steps = 0;      ///< Times what it does only now and then.
    std::shared_ptr<const Gait> m_gait;
    Way m_way;
    double m_leastLeft = 0.0; ///< Of the way, when it last got anywhere.
    double m_setbacks = 0.0;
    double m_heldSeconds = 0.0;
    double m_jamSeconds = 0.0;
    MoveRequest m_move;
    Vec2 m_steered{};
    std::optional<Vec2> m_home;
    Vec2 m_restFacing{}; ///< Zero for none.
    std::vector<LinkStep> m_linkSteps;
};

} // namespace sandtable
