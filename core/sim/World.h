#pragma once

#include "agents/Agents.h"
#include "base/SpatialGrid.h"
#include "motion/LiveNavigation.h"
#include "motion/Obstacle.h"
#include "motion/Walker.h"
#include "physics/PhysicsWorld.h"
#include "sim/Bundle.h"

namespace sandtable {

/// One level of a bundle, running. The same bundle and seed give the same state hash on every tick,
/// on any number of threads. Worlds share nothing that changes.
class World final : public Host {
public:
    /// `level` is an index into the bundle's levels.
    World(std::shared_ptr<const Bundle> bundle, std::size_t level, std::uint64_t seed);

    /// One tick: sense, think, update the navmeshes, move, physics.
    void step(const Jobs& jobs);

    /// How many ticks have run.
    std::int64_t tick() const { return m_tick; }
    int tickRate() const { return m_tickRate; }
    std::uint64_t stateHash() const;

    /// Whether the state is complete now. In between, Bullet holds some that cannot be saved.
    bool isAtCheckpoint() const { return m_tick % m_resetInterval == 0; }
    std::string saveState() const;
    /// Takes what `saveState` gave at a checkpoint. After a failure the world must be discarded.
    bool restoreState(std::string_view state);

    const Bundle& bundle() const { return *m_bundle; }
    const LevelDefinition& level() const { return m_level; }
    const Agents& agents() const { return m_agents; }
    void watch(std::optional<ActorIndex> actor) { m_agents.brains().watch(actor); }
    bool navigates(ActorIndex actor) const { return m_walkerOf[actor].has_value(); }
    std::span<const Vec3> pathAhead(ActorIndex actor) const;
    const LiveNavigation& navigation() const { return m_navigation; }

    Pose pose(ActorIndex actor) const override { return m_poses[actor]; }
    void actorsNear(const Vec3& centre, double radius,
                    std::vector<ActorIndex>& found) const override;
    bool hasLineOfSight(const Vec3& from, const Vec3& to) const override;
    MoveStatus moveStatus(ActorIndex actor) const override;
    std::optional<Vec3> randomReachablePoint(ActorIndex actor, double radius,
                                             std::uint32_t seed) const override;
    std::optional<double> paintedValue(std::size_t layer, const Vec3& place) const override;
    bool hasDoor(std::string_view name) const override { return m_doorsByName.contains(name); }
    void setDoorOpen(std::string_view name, bool isOpen) override;
    void requestMove(ActorIndex actor, const MoveRequest& request) override;
    void stopMoving(ActorIndex actor) override;

private:
    struct WalkingActor {
        ActorIndex actor;
        PathFinder* paths;
        Walker walker;
        std::optional<BodyIndex> body;
        Vec3 previousPosition{};

        void archive(StateArchive& archive) { archive(walker); }
    };
    struct LooseActor {
        ActorIndex actor;
        BodyIndex body;
    };

    /// A child that has no way of moving itself.
    struct CarriedActor {
        ActorIndex actor;
        ActorIndex parent;
        Placement offset; ///< In its parent's space.
    };

    struct ObstacleActor {
        ActorIndex actor;
        Obstacle obstacle;

        void archive(StateArchive& archive) { archive(obstacle); }
    };

    void updateNavigation(const Jobs& jobs);
    void addActor(const ActorDefinition& definition);
    void moveWalkers(const Jobs& jobs);
    void stepPhysics();
    void findCarriedActors();
    void carryChildren();
    void indexPositions();
    void archive(StateArchive& archive);

    std::shared_ptr<const Bundle> m_bundle;
    const LevelDefinition& m_level;
    int m_tickRate;
    int m_resetInterval;
    std::int64_t m_tick = 0;

    std::vector<Pose> m_poses;
    std::vector<std::optional<std::uint32_t>> m_walkerOf; ///< By actor: a place in `m_walkers`.
    std::vector<WalkingActor> m_walkers;
    std::vector<LooseActor> m_looseActors;
    std::vector<CarriedActor> m_carried; ///< Each after its parent.
    std::vector<std::vector<const DataSheet*>> m_sheetsByLayer;
    std::vector<ObstacleActor> m_obstacles; ///< Numbered as `m_navigation` numbers them.
    std::multimap<std::string_view, std::size_t> m_doorsByName;
    LiveNavigation m_navigation;
    Agents m_agents;
    PhysicsWorld m_physics;
    SpatialGrid m_positions;
};

} // namespace sandtable
