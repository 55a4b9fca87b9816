#pragma once

#include "motion/LiveNavigation.h"
#include "motion/Obstacle.h"
#include "motion/crowd/Crowd.h"
#include "sim/LevelDefinition.h"
#include "sim/systems/Transforms.h"

namespace sandtable {

/// The actors that navigate, and the doors and obstacles that are in their way.
class Walkers {
public:
    /// Both must outlive this.
    Walkers(const LevelDefinition& level, Transforms& transforms, double stepSeconds,
            std::size_t pathBudget);

    // Each gives the actor what its components now call for, afresh, or takes it away.
    void fitWalker(ActorIndex actor, const ActorDefinition& makeUp);
    void fitObstacle(ActorIndex actor, const ActorDefinition& makeUp, bool isAtRest);
    void remove(ActorIndex actor);
    void clear();

    /// Once the placed actors are fitted.
    void start();
    /// Once a saved state has been read.
    void restored();
    /// On every checkpoint tick.
    void reset();

    /// Follows the doors and obstacles, and plans again where they cross a path.
    void updateMeshes(const Jobs& jobs);
    void move(const Jobs& jobs);

    /// Null for an actor that does not navigate.
    const Walker* find(ActorIndex actor) const { return m_crowd.find(actor); }
    const Crowd& crowd() const { return m_crowd; }
    // These do nothing for such an actor.
    void request(ActorIndex actor, const MoveRequest& request);
    void stop(ActorIndex actor);
    void steer(ActorIndex actor, const Vec3& velocity, const Vec3& forward);
    std::optional<steering::WallHit> feelWall(ActorIndex actor, const Vec3& to) const;
    /// For one that has been put elsewhere.
    void displaced(ActorIndex actor);
    std::optional<Vec3> randomReachablePoint(ActorIndex actor, double radius,
                                             std::uint32_t seed) const;

    /// The nearest point of its navmesh, if it walks and is not on that.
    std::optional<Vec3> floorForStray(ActorIndex actor) const;

    bool hasDoor(std::string_view name) const { return m_doorsByName.contains(name); }
    /// For every door of that name.
    void setDoorOpen(std::string_view name, bool isOpen);
    /// For the one of this id, if there is one.
    void openDoor(const Id& door);
    const LiveNavigation& navigation() const { return m_navigation; }

    void archive(StateArchive& archive) { archive(m_crowd, m_obstacles, m_navigation); }

private:
    std::shared_ptr<const Gait> gaitFor(const Fields& navigation, PathFinder& paths);
    /// Calls `change`, after which the meshes may have other tiles.
    void changeMeshes(const std::function<void()>& change);

    const LevelDefinition& m_level;
    Transforms& m_transforms;
    double m_stepSeconds;
    std::multimap<std::string_view, std::size_t> m_doorsByName;
    LiveNavigation m_navigation;
    std::vector<std::shared_ptr<const Gait>> m_gaits; ///< The latest few.
    Crowd m_crowd;
    ActorStore<Obstacle> m_obstacles;
};

} // namespace sandtable
