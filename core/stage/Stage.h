#pragma once

#include "agents/Agents.h"
#include "stage/DataFields.h"
#include "stage/Passages.h"
#include "stage/Schedule.h"

#include <deque>

namespace sandtable {

/// What a script logged, or something that went wrong outside a brain.
struct Notice {
    std::optional<ActorIndex> actor;
    std::string code; ///< A problem's; empty for a script's own line.
    std::string text;
};

/// Gives the game's code for the custom nodes of whichever bundle is running.
using NodeBinder = std::function<GameNodes(const BrainLibrary&)>;

struct StageSetup {
    std::shared_ptr<const Bundle> bundle;
    std::optional<std::size_t> level; ///< Among the bundle's. With none, the level is empty.
    std::uint64_t seed = 0;
    NodeBinder binder;
    /// With one it starts empty, for a state to be restored into.
    std::shared_ptr<const Lineage> lineage;
};

/// All of a run that does not depend on who moves the actors: who exists, their brains and data,
/// the doors, the timers and the events. A World adds our own movement and physics, and a hosted
/// run the game's, so both follow one set of rules.
class Stage : public Host {
public:
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;

    virtual void step(const Jobs& jobs) = 0;

    /// How many ticks have run.
    std::int64_t tick() const { return m_tick; }
    int tickRate() const { return m_tickRate; }
    // Of the latest step, oldest first.
    const std::vector<WorldEvent>& events() const { return m_heard; }
    const std::vector<Notice>& notices() const { return m_notices; }

    std::uint64_t stateHash() const;
    /// Makes the state complete, so that it can be saved now. That may nudge the run.
    virtual void settle() {}
    std::string saveState() const;
    /// Takes a complete state. After a failure this must be discarded.
    bool restoreSettled(std::string_view state);
    /// The first field that differs from what `saveState` gave, at any tick, if there is one.
    std::optional<std::string> differenceFrom(std::string_view state) const;

    /// Between ticks, and the first half of an edit: ends what does not outlive it, and gives what
    /// its successor is to be made from. `whyNotEdit` must have no objection.
    StageSetup retireFor(std::shared_ptr<const Bundle> bundle);
    /// The second half. `old` must then be discarded.
    void inherit(Stage& old);
    /// What it was made from. Its lineage is null unless it follows an edit.
    const StageSetup& setup() const { return m_setup; }
    const std::shared_ptr<const Lineage>& lineage() const { return m_setup.lineage; }

    // Between ticks, and from scripts. Each does nothing for an actor that is gone.

    /// Nothing if there is no such archetype, or no room.
    std::optional<ActorIndex> spawn(const SpawnOrder& order, std::optional<ActorIndex> by = {});
    /// Nothing if there is no room. The order's archetype is passed over. `prepare` is called
    /// before the host is told of it.
    std::optional<ActorIndex> spawnAs(const Roster::Member& member, const SpawnOrder& order,
                                      std::optional<ActorIndex> by = {},
                                      const std::function<void(ActorIndex)>& prepare = {});
    virtual void damage(const DamageOrder& order, std::optional<ActorIndex> by) = 0;
    /// False if the actor lacks the field.
    virtual bool setField(const FieldOrder& order) { return m_data.set(order); }
    /// It is heard at the end of this step, or else of the next.
    void raise(const WorldEvent& event) { m_queue.push_back(event); }
    void note(Notice notice);
    /// Its id must be new.
    void addRoute(Route route);
    const std::deque<Route>& addedRoutes() const { return m_addedRoutes; }
    /// For what may stop a graph, whose last orders must not take effect in the middle of it.
    void betweenTicks(std::function<void()> change) { defer(std::move(change)); }
    /// Between ticks. With no source, it is removed.
    void replaceComponent(ActorIndex actor, const Id& type, const ActorDefinition* source);

    // During a step, these wait for the end of the phase.

    /// With those that it carries.
    void destroy(ActorIndex actor, std::optional<ActorIndex> by = {});
    virtual void changeComponent(const ComponentOrder& order);

    const Bundle& bundle() const { return *m_bundle; }
    const std::shared_ptr<const Bundle>& sharedBundle() const { return m_bundle; }
    const LevelDefinition& level() const { return m_level; }
    const Roster& roster() const { return m_roster; }
    const Agents& agents() const { return m_agents; }
    Agents& agents() { return m_agents; }
    Brains& brains() { return m_agents.brains(); }
    const Passages& passages() const { return m_passages; }
    Passages& passages() { return m_passages; }
    bool isAlive(ActorIndex actor) const { return m_roster.has(actor); }
    /// Empty for none, and for an actor that is gone.
    Id teamOf(ActorIndex actor) const {
        return isAlive(actor) ? teamIdOf(*m_roster[actor].makeUp) : Id();
    }

    std::optional<double> paintedValue(std::size_t layer, const Vec3& place) const override;
    std::optional<DoorState> door(std::string_view name, ActorIndex asker) const final {
        return m_passages.stateOf(name, teamOf(asker));
    }
    std::optional<Operand> fieldValue(ActorIndex actor, std::size_t field) const final {
        return m_data.value(actor, field);
    }
    /// All but shots and pushes.
    std::optional<ActorIndex> carryOut(ActorIndex actor, const Order& order) override;

protected:
    explicit Stage(StageSetup setup);

    // Stage.cpp: the tick.
    void beginTick();
    void endTick();
    virtual void runSchedule(std::int64_t tick);
    virtual void deliverEvents(std::int64_t heardOn);
    /// Before brains are given it.
    virtual void hear(const WorldEvent& /*event*/, std::int64_t /*heardOn*/) {}

    // StageActors.cpp: actors and components coming and going.
    /// The level's own actors, who are yet to be equipped.
    void enlistPlaced();
    /// With no pose, it is where its make-up says.
    virtual void place(ActorIndex actor, const std::optional<Pose>& pose) = 0;
    /// Once all of a group are enlisted, since they may refer to one another.
    virtual void equip(std::span<const ActorIndex> actors, bool areAtRest);
    /// For one that has just been spawned and equipped.
    virtual void welcome(ActorIndex actor, const Vec3& velocity) = 0;
    /// The actor, and then all that go with it.
    virtual std::vector<ActorIndex> doomedWith(ActorIndex actor) { return {actor}; }
    /// It must begin with `m_agents.remove`, and end with `dismiss`.
    virtual void destroyNow(ActorIndex actor, std::optional<ActorIndex> by) = 0;
    void dismiss(ActorIndex actor, std::optional<ActorIndex> by);
    /// After one of its components has been replaced.
    virtual void refit(ActorIndex actor, const Id& type) = 0;
    void defer(std::function<void()> change);
    void applyChanges();

    // StageState.cpp: saving, restoring and comparing.
    virtual void archiveSystems(StateArchive& archive) = 0;
    virtual void clearSystems() = 0;
    /// Once a state has been restored or carried.
    virtual void resume() = 0;

    // StageEdit.cpp: going on under another bundle.
    virtual void retireParts(ActorIndex /*actor*/, const ActorDefinition& /*was*/,
                             const ActorDefinition& /*now*/) {}
    /// Before any actor is equipped.
    virtual void succeed(const Stage& /*old*/) {}
    /// Once brains, keys and data have followed it.
    virtual void followEdit(const Stage& old) = 0;

    const StageSetup m_setup;
    const std::shared_ptr<const Bundle>& m_bundle = m_setup.bundle;
    const LevelDefinition& m_level;
    const int m_tickRate;
    std::int64_t m_tick = 0;
    EventQueue m_queue;
    Roster m_roster;
    Agents m_agents;
    Passages m_passages;
    Schedule m_schedule;
    DataFields m_data;

private:
    ActorIndex enlist(const Roster::Member& member, const std::optional<Pose>& pose);
    void archiveAll(StateArchive& archive) const;
    /// Gives all in the roster their components afresh, for a state to be read over them.
    void equipRoster();
    void retire(const Bundle& bundle, const LevelDefinition& level);
    void inheritRoster(const Stage& old, const Renumbering& renumbering);
    void followChanges(ActorIndex actor, const ActorDefinition& was);

    std::deque<Route> m_addedRoutes;
    std::vector<std::vector<const DataSheet*>> m_sheetsByLayer;
    std::vector<WorldEvent> m_heard;
    std::vector<Notice> m_notices;
    std::size_t m_noticesShown = 0; ///< Those from between ticks count for the next step.
    std::vector<std::function<void()>> m_changes;
    bool m_isBusy = false; ///< Changes wait while it is.
};

/// The bundle's level at that place, or an empty one for a run that has none.
const LevelDefinition& levelAt(const Bundle& bundle, std::optional<std::size_t> level);

/// Why a run of this level of `before` cannot go on under `after`, as a sentence.
std::optional<std::string> whyNotEdit(const Bundle& before, const Id& level, const Bundle& after);

} // namespace sandtable
