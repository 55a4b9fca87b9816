#pragma once

#include "brain/blackboard/Texts.h"
#include "motion/LiveNavigation.h"
#include "motion/Obstacle.h"
#include "motion/crowd/Crowd.h"
#include "sim/systems/Transforms.h"
#include "stage/Events.h"
#include "stage/Passages.h"

#include <mutex>

namespace sandtable {

/// The actors that navigate, and the obstacles that are in their way.
class Walkers {
public:
    /// All three must outlive this.
    Walkers(const LevelDefinition& level, Transforms& transforms, const Passages& passages,
            double stepSeconds, std::size_t pathBudget);

    // Each gives the actor what its components now call for, afresh, or takes it away.
    void fitWalker(ActorIndex actor, const ActorDefinition& makeUp);
    void fitObstacle(ActorIndex actor, const ActorDefinition& makeUp, bool isAtRest);
    /// For one whose team, and so whose keys, may have changed. It walks on.
    void fitTeam(ActorIndex actor, const ActorDefinition& makeUp);
    void remove(ActorIndex actor);
    void clear();

    /// Once the placed actors are fitted.
    void start();
    /// Once a saved state has been read.
    void restored();
    /// For a walker whose path an edit may have spoilt.
    void replan(ActorIndex actor);
    /// On every checkpoint tick.
    void reset();

    /// Follows the doors and obstacles, and plans again where they cross a path.
    void updateMeshes(const Jobs& jobs);
    /// It raises Link entered and Link left, whose names it numbers in `texts`.
    void move(const Jobs& jobs, Texts& texts, EventQueue& events);

    /// Null for an actor that does not navigate.
    const Walker* find(ActorIndex actor) const { return m_crowd.find(actor); }
    const Crowd& crowd() const { return m_crowd; }
    // These do nothing for such an actor.
    void request(ActorIndex actor, const MoveRequest& request);
    void stop(ActorIndex actor);
    void steer(ActorIndex actor, const Vec3& velocity, const Vec3& forward);
    void shove(ActorIndex actor, const Vec3& velocity);
    /// False for such an actor.
    bool face(ActorIndex actor, const Vec3& direction, double turnRate);
    std::optional<steering::WallHit> feelWall(ActorIndex actor, const Vec3& to) const;
    /// For one that has been put elsewhere.
    void displaced(ActorIndex actor);
    std::optional<Vec3> randomReachablePoint(ActorIndex actor, double radius,
                                             std::uint32_t seed) const;

    /// The nearest point of its navmesh, if it walks and is not on that.
    std::optional<Vec3> floorForStray(ActorIndex actor) const;

    // As the Host's. An actor that does not walk can be anywhere, and goes straight.
    std::optional<Vec3> floorAt(ActorIndex actor, const Vec3& point) const;
    std::optional<double> pathCost(ActorIndex actor, const Vec3& from, const Vec3& to) const;
    bool canReach(ActorIndex actor, const Vec3& goal) const;
    /// Whether it is in the door, or close by and heading through.
    bool isComingThrough(ActorIndex actor, const Block& door) const;

    const LiveNavigation& navigation() const { return m_navigation; }

    void archive(StateArchive& archive) {
        ARCHIVE_FIELDS(archive, m_crowd, m_obstacles, m_navigation);
    }

private:
    /// Null for an actor that flies, or does not navigate.
    const Walker* onFoot(ActorIndex actor) const;
    /// Null for an actor that does not navigate.
    std::shared_ptr<const Gait> gaitFor(const ActorDefinition& makeUp);
    void followChanges(const LiveNavigation::Changes& changes);
    void raiseLinkEvents(Texts& texts, EventQueue& events);

    const LevelDefinition& m_level;
    Transforms& m_transforms;
    const Passages& m_passages;
    double m_stepSeconds;
    LiveNavigation m_navigation;
    std::vector<std::shared_ptr<const Gait>> m_gaits; ///< The latest few.
    Crowd m_crowd;
    ActorStore<Obstacle> m_obstacles;
    // Memory for `pathCost`, which no answer depends on.
    mutable std::mutex m_spareMutex;
    mutable std::vector<Search> m_spareSearches;
};

} // namespace sandtable
