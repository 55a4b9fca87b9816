#pragma once

#include "agents/Agents.h"
#include "sim/SystemTimes.h"
#include "sim/systems/Barriers.h"
#include "sim/systems/Bodies.h"
#include "sim/systems/Controls.h"
#include "sim/systems/DataFields.h"
#include "sim/systems/Pickups.h"
#include "sim/systems/Respawns.h"
#include "sim/systems/Schedule.h"
#include "sim/systems/Scripts.h"
#include "sim/systems/Shots.h"
#include "sim/systems/Sounds.h"
#include "sim/systems/Triggers.h"
#include "sim/systems/Vitals.h"
#include "sim/systems/Walkers.h"

namespace sandtable {

/// What a script logged, or something that went wrong outside a brain.
struct Notice {
    std::optional<ActorIndex> actor;
    std::string code; ///< A problem's; empty for a script's own line.
    std::string text;
};

/// One level of a bundle, running. The same bundle, seed and plugins give the same state hash on
/// every tick, on any number of threads. Worlds share nothing that changes.
///
/// It puts the systems in order, and each of those keeps its own components.
class World final : public Host {
public:
    /// `level` is an index into the bundle's levels. With a lineage it starts empty, for a state to
    /// be restored into.
    World(std::shared_ptr<const Bundle> bundle, std::size_t level, std::uint64_t seed,
          Plugins plugins = {}, std::shared_ptr<const Lineage> lineage = nullptr);
    World(const World&) = delete;
    World& operator=(const World&) = delete;

    /// One tick: inputs, sense, think, script updates, move, physics, late updates, events.
    void step(const Jobs& jobs);
    /// The senses' part of a step, for a debugger that then discards the world.
    void sense(const Jobs& jobs);
    /// How many ticks have run.
    std::int64_t tick() const { return m_tick; }
    int tickRate() const { return m_tickRate; }
    // Of the latest step, oldest first.
    const std::vector<WorldEvent>& events() const { return m_heard; }
    const std::vector<Notice>& notices() const { return m_notices; }

    std::uint64_t stateHash() const;
    /// Whether the state is complete now. In between, Bullet holds some that cannot be saved.
    bool isAtCheckpoint() const { return m_tick % m_resetInterval == 0; }
    std::string saveState() const;
    /// Takes what `saveState` gave at a checkpoint. After a failure the world must be discarded.
    bool restoreState(std::string_view state);
    /// The first field that differs from what `saveState` gave, at any tick, if there is one.
    std::optional<std::string> differenceFrom(std::string_view state) const;

    /// Between ticks: the same run, going on under another bundle. `whyNotEdit` must have no
    /// objection. This world must be discarded.
    std::unique_ptr<World> edited(std::shared_ptr<const Bundle> bundle);
    /// Null unless it follows an edit.
    const std::shared_ptr<const Lineage>& lineage() const { return m_lineage; }

    // Between ticks, and from scripts. Each does nothing for an actor that is gone.

    /// It is taken at the start of the next step.
    void give(PlayerInput input) { m_controls.queue(std::move(input)); }
    /// Nothing if there is no such archetype, or no room.
    std::optional<ActorIndex> spawn(const SpawnOrder& order, std::optional<ActorIndex> by = {});
    void teleport(ActorIndex actor, const Pose& pose);
    /// At `point`, or else at the centre of mass.
    void push(const PushOrder& order, const std::optional<Vec3>& point = {});
    void damage(const DamageOrder& order, std::optional<ActorIndex> by = {});
    /// False if the actor lacks the field.
    bool setField(const FieldOrder& order);
    /// Moves all of a stock, as far as the receiver has room.
    void handOver(ActorIndex from, ActorIndex to, std::size_t field);
    /// It is heard at the end of this step, or else of the next.
    void raise(const WorldEvent& event) { m_queue.push_back(event); }
    void note(Notice notice);
    /// Makes this actor the only player, or with nothing, none. The others get their brains back.
    void takeOver(std::optional<ActorIndex> actor);

    // During a step, these wait for the end of the phase.

    /// With the children that it carries. The others are set free.
    void destroy(ActorIndex actor, std::optional<ActorIndex> by = {});
    void changeComponent(const ComponentOrder& order);
    /// It stays where it is. Nothing happens if that would make it its own ancestor.
    void setParent(ActorIndex child, std::optional<ActorIndex> parent);

    const Bundle& bundle() const { return *m_bundle; }
    const std::shared_ptr<const Bundle>& sharedBundle() const { return m_bundle; }
    const LevelDefinition& level() const { return m_level; }
    const Plugins& plugins() const { return m_plugins; }
    const Roster& roster() const { return m_roster; }
    const Transforms& transforms() const { return m_transforms; }
    const Agents& agents() const { return m_agents; }
    Agents& agents() { return m_agents; }
    Brains& brains() { return m_agents.brains(); }
    const LiveNavigation& navigation() const { return m_walkers.navigation(); }
    const Passages& passages() const { return m_passages; }
    Passages& passages() { return m_passages; }
    const Shots& shots() const { return m_shots; }
    const Pickups& pickups() const { return m_pickups; }
    const std::vector<Flash>& flashes() const { return m_flashes.all(); }
    const Crowd& crowd() const { return m_walkers.crowd(); }
    const Bodies& bodies() const { return m_bodies; }
    const Triggers& triggers() const { return m_triggers; }
    const Vitals& vitals() const { return m_vitals; }
    const Sounds& sounds() const { return m_sounds; }
    const Scripts& scripts() const { return m_scripts; }
    const Barriers& barriers() const { return m_barriers; }
    /// Of the latest step.
    const SystemTimes::Seconds& systemSeconds() const { return m_times.seconds(); }

    void watch(std::optional<ActorIndex> actor) { m_agents.brains().watch(actor); }
    bool isAlive(ActorIndex actor) const { return m_roster.has(actor); }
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
    std::optional<double> paintedValue(std::size_t layer, const Vec3& place) const override;
    std::optional<DoorState> door(std::string_view name, ActorIndex asker) const override {
        return m_passages.stateOf(name, teamOf(asker));
    }
    Vec3 velocity(ActorIndex actor) const override;
    double health(ActorIndex actor) const override;
    std::optional<Operand> fieldValue(ActorIndex actor, std::size_t field) const override;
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
    void begin();
    void runScripts(std::int32_t moment);
    void workDoors();
    void fitDoorBodies();
    void stepPhysics();
    void feelImpact(ActorIndex actor, std::optional<ActorIndex> other, double speed);
    void runSchedule(std::int64_t tick);
    void deliverEvents(std::int64_t heardOn);

    // WorldState.cpp: saving, restoring and comparing.
    void archiveSystems(StateArchive& archive);
    void archiveAll(StateArchive& archive) const;
    /// Gives all in the roster their components afresh, for a state to be read over them.
    void equipRoster();
    void resume();

    // WorldEdit.cpp: going on under another bundle.
    void retire(const Bundle& bundle, const LevelDefinition& level);
    void retireParts(ActorIndex actor, const ActorDefinition& now);
    std::shared_ptr<const Lineage> lineageFor(const LevelDefinition& level) const;
    void inherit(World& old);
    void followChanges(ActorIndex actor, const ActorDefinition& was);
    void followValues(ActorIndex actor, const ActorDefinition& was);

    // WorldActors.cpp: actors and components coming and going.
    ActorIndex enlist(const Roster::Member& member, const Whereabouts& where);
    /// Once all of a group are enlisted, since they may refer to one another.
    void equip(std::span<const ActorIndex> actors, bool areAtRest);
    void fitMotion(ActorIndex actor, bool isAtRest);
    std::optional<ActorIndex> spawnFrom(const Origin& origin, const SpawnOrder& order,
                                        std::optional<ActorIndex> by);
    /// With an empty make-up, it takes them away. With a type, it fits only that.
    void fitGameplay(ActorIndex actor, const ActorDefinition& makeUp,
                     const TypeDescriptor* type = nullptr);
    void leaveRemains(ActorIndex actor);
    void destroyNow(ActorIndex actor, std::optional<ActorIndex> by);
    void reparent(ActorIndex child, std::optional<ActorIndex> parent);
    void replaceComponent(ActorIndex actor, const Id& type, const ActorDefinition* source);
    void defer(std::function<void()> change);
    void applyChanges();
    /// Empty for none, and for an actor that is gone.
    Id teamOf(ActorIndex actor) const {
        return isAlive(actor) ? teamIdOf(*m_roster[actor].makeUp) : Id();
    }

    std::shared_ptr<const Bundle> m_bundle;
    const LevelDefinition& m_level;
    Plugins m_plugins;
    std::uint64_t m_seed;
    std::shared_ptr<const Lineage> m_lineage;
    int m_tickRate;
    int m_resetInterval;
    std::vector<std::vector<const DataSheet*>> m_sheetsByLayer;

    std::int64_t m_tick = 0;
    EventQueue m_queue;
    std::vector<WorldEvent> m_heard;
    std::vector<Notice> m_notices;
    std::size_t m_noticesShown = 0; ///< Those from between ticks count for the next step.
    std::vector<std::function<void()>> m_changes;
    bool m_isBusy = false; ///< Changes wait while it is.
    SystemTimes m_times;

    Roster m_roster;
    Transforms m_transforms;
    Agents m_agents;
    Passages m_passages;
    Barriers m_barriers;
    Walkers m_walkers;
    Bodies m_bodies;
    Triggers m_triggers;
    Schedule m_schedule;
    Vitals m_vitals;
    Sounds m_sounds;
    DataFields m_data;
    Flashes m_flashes;
    Shots m_shots;
    Pickups m_pickups;
    Respawns m_respawns;
    Controls m_controls;
    Scripts m_scripts;
};

/// Why a run of this level of `before` cannot go on under `after`, as a sentence.
std::optional<std::string> whyNotEdit(const Bundle& before, const Id& level, const Bundle& after);

} // namespace sandtable
