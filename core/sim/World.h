#pragma once

#include "physics/Components.h"
#include "sim/SystemTimes.h"
#include "sim/systems/Animators.h"
#include "sim/systems/Barriers.h"
#include "sim/systems/Bodies.h"
#include "sim/systems/Controls.h"
#include "sim/systems/Pickups.h"
#include "sim/systems/Respawns.h"
#include "sim/systems/Scripts.h"
#include "sim/systems/Shots.h"
#include "sim/systems/Sounds.h"
#include "sim/systems/Triggers.h"
#include "sim/systems/Vitals.h"
#include "sim/systems/Walkers.h"
#include "stage/Stage.h"

namespace sandtable {

/// One level of a bundle, running. The same bundle, seed and plugins give the same state hash on
/// every tick, on any number of threads. Worlds share nothing that changes.
///
/// It puts the systems in order, and each of those keeps its own components.
class World final : public Stage {
public:
    /// `level` is an index into the bundle's levels. With a lineage it starts empty, for a state to
    /// be restored into.
    World(std::shared_ptr<const Bundle> bundle, std::size_t level, std::uint64_t seed,
          const Plugins& plugins = {}, std::shared_ptr<const Lineage> lineage = nullptr);
    /// The plugins' nodes are for the setup's binder to give.
    World(StageSetup setup, Plugins plugins);

    /// One tick: inputs, sense, think, script updates, move, physics, late updates, events.
    void step(const Jobs& jobs) override;
    /// The senses' part of a step, for a debugger that then discards the world.
    void sense(const Jobs& jobs);
    /// Whether the state is complete now. In between, Bullet holds some that cannot be saved.
    bool isAtCheckpoint() const { return m_tick % m_resetInterval == 0; }
    void settle() override;
    /// Takes what `saveState` gave at a checkpoint. After a failure the world must be discarded.
    bool restoreState(std::string_view state) { return restoreSettled(state) && isAtCheckpoint(); }

    /// Between ticks: the same run, going on under another bundle. `whyNotEdit` must have no
    /// objection. This world must be discarded.
    std::unique_ptr<World> edited(std::shared_ptr<const Bundle> bundle);

    // Between ticks, and from scripts. Each does nothing for an actor that is gone.

    /// It is taken at the start of the next step.
    void give(PlayerInput input) { m_controls.queue(std::move(input)); }
    void teleport(ActorIndex actor, const Pose& pose);
    /// At `point`, or else at the centre of mass.
    void push(const PushOrder& order, const std::optional<Vec3>& point = {});
    void damage(const DamageOrder& order, std::optional<ActorIndex> by = {}) override;
    bool setField(const FieldOrder& order) override;
    /// Moves all of a stock, as far as the receiver has room.
    void handOver(ActorIndex from, ActorIndex to, std::size_t field);
    /// Makes this actor the only player, or with nothing, none. The others get their brains back.
    void takeOver(std::optional<ActorIndex> actor);

    // During a step, these wait for the end of the phase.

    void changeComponent(const ComponentOrder& order) override;
    /// It stays where it is. Nothing happens if that would make it its own ancestor.
    void setParent(ActorIndex child, std::optional<ActorIndex> parent);

    const Plugins& plugins() const { return m_plugins; }
    const Transforms& transforms() const { return m_transforms; }
    const LiveNavigation& navigation() const { return m_walkers.navigation(); }
    const Shots& shots() const { return m_shots; }
    const Pickups& pickups() const { return m_pickups; }
    const std::vector<Flash>& flashes() const { return m_flashes.all(); }
    const Crowd& crowd() const { return m_walkers.crowd(); }
    const Bodies& bodies() const { return m_bodies; }
    const Triggers& triggers() const { return m_triggers; }
    const Vitals& vitals() const { return m_vitals; }
    const Animators& animators() const { return m_animators; }
    const Sounds& sounds() const { return m_sounds; }
    const Scripts& scripts() const { return m_scripts; }
    const Barriers& barriers() const { return m_barriers; }
    /// Of the latest step.
    const SystemTimes::Seconds& systemSeconds() const { return m_times.seconds(); }

    void watch(std::optional<ActorIndex> actor) { m_agents.brains().watch(actor); }
    /// Whether it can be asked to move, along paths or straight.
    bool takesMoves(ActorIndex actor) const;
    std::span<const Vec3> pathAhead(ActorIndex actor) const;
    double mass(ActorIndex actor) const { return m_bodies.mass(actor); }

    Pose pose(ActorIndex actor) const override { return m_transforms[actor].pose; }
    void actorsNear(const Vec3& centre, double radius,
                    std::vector<ActorIndex>& found) const override;
    bool hasLineOfSight(const SightLine& line) const override {
        return m_barriers.hasLineOfSight(line);
    }
    std::optional<double> soundDistance(const Vec3& from, const Vec3& to,
                                        double most) const override {
        return m_barriers.soundDistance(from, to, most);
    }
    bool canReach(ActorIndex actor, const Vec3& goal) const override {
        return m_walkers.canReach(actor, goal);
    }
    std::optional<double> pathCost(ActorIndex actor, const Vec3& from,
                                   const Vec3& to) const override {
        return m_walkers.pathCost(actor, from, to);
    }
    std::optional<Vec3> floorAt(ActorIndex actor, const Vec3& point) const override {
        return m_walkers.floorAt(actor, point);
    }
    Vec3 middleOf(ActorIndex actor) const override;
    MoveStatus moveStatus(ActorIndex actor) const override;
    std::optional<Vec3> randomReachablePoint(ActorIndex actor, double radius,
                                             std::uint32_t seed) const override;
    Vec3 velocity(ActorIndex actor) const override;
    double health(ActorIndex actor) const override;
    std::optional<RayHit> castRay(const Ray& ray) const override { return m_bodies.castRay(ray); }
    bool overlaps(ActorIndex one, ActorIndex other) const override;
    std::optional<Legs> legs(ActorIndex actor) const override;
    double radius(ActorIndex actor) const override;
    std::optional<steering::WallHit> feelWall(ActorIndex actor, const Vec3& to) const override;
    void steer(ActorIndex actor, const Vec3& velocity, const Vec3& forward) override;
    void face(ActorIndex actor, const Vec3& direction, double turnRate) override;
    std::optional<ActorIndex> carryOut(ActorIndex actor, const Order& order) override;
    void requestMove(ActorIndex actor, const MoveRequest& request) override;
    void stopMoving(ActorIndex actor) override;

private:
    // World.cpp: the tick.
    void runScripts(std::int32_t moment);
    void workDoors();
    void fitDoorBodies();
    void stepPhysics();
    void feelImpact(ActorIndex actor, std::optional<ActorIndex> other, double speed);
    void runSchedule(std::int64_t tick) override;
    void deliverEvents(std::int64_t heardOn) override;
    void hear(const WorldEvent& event, std::int64_t heardOn) override;

    // WorldState.cpp: saving and restoring.
    void archiveSystems(StateArchive& archive) override;
    void clearSystems() override;
    void resume() override;

    // WorldEdit.cpp: going on under another bundle.
    void retireParts(ActorIndex actor, const ActorDefinition& was,
                     const ActorDefinition& now) override;
    void succeed(const Stage& old) override {
        m_scripts.takeWarningsFrom(static_cast<const World&>(old).m_scripts);
    }
    void followEdit(const Stage& old) override;
    void followBodyChanges(ActorIndex actor, const ActorDefinition& was);

    // WorldActors.cpp: actors and components coming and going.
    void place(ActorIndex actor, const std::optional<Pose>& pose) override;
    void equip(std::span<const ActorIndex> actors, bool areAtRest) override;
    void welcome(ActorIndex actor, const Vec3& velocity) override {
        m_bodies.addVelocity(actor, velocity);
    }
    void fitMotion(ActorIndex actor, bool isAtRest);
    /// With an empty make-up, it takes them away. With a type, it fits only that.
    void fitGameplay(ActorIndex actor, const ActorDefinition& makeUp,
                     const TypeDescriptor* type = nullptr);
    void leaveRemains(ActorIndex actor);
    std::vector<ActorIndex> doomedWith(ActorIndex actor) override;
    void destroyNow(ActorIndex actor, std::optional<ActorIndex> by) override;
    void reparent(ActorIndex child, std::optional<ActorIndex> parent);
    void refit(ActorIndex actor, const Id& type) override;

    Plugins m_plugins;
    int m_resetInterval;
    SystemTimes m_times;

    Transforms m_transforms;
    Barriers m_barriers;
    Walkers m_walkers;
    Bodies m_bodies;
    Triggers m_triggers;
    Vitals m_vitals;
    Sounds m_sounds;
    Animators m_animators;
    Flashes m_flashes;
    Shots m_shots;
    Pickups m_pickups;
    Respawns m_respawns;
    Controls m_controls;
    Scripts m_scripts;
};

} // namespace sandtable
