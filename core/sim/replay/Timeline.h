#pragma once

#include "sim/replay/Recording.h"

namespace sandtable {

struct Checkpoint {
    std::int64_t tick = 0;
    SavedState state;
    std::shared_ptr<const Bundle> bundle;
    std::shared_ptr<const Lineage> lineage;
};

/// A run's past. A copy shares the states, so another thread can replay it cheaply.
struct History {
    Recording recording;
    Plugins plugins;
    std::vector<Checkpoint> checkpoints; ///< In order of tick.
};

/// Where a repeat stopped being the same as its recording.
struct Departure {
    std::int64_t agreedUntil = 0;
    std::int64_t tick = 0;
    /// The first field that differs, once a tick has come whose whole state was kept.
    std::string field;
    std::int64_t fieldTick = 0;

    std::string sentence() const;
};

struct TimelineOptions {
    static constexpr std::size_t usualBudget = std::size_t{256} << 20U;

    /// For checkpoints, in bytes.
    std::size_t budget = usualBudget;
    /// A world with more actors is hashed only at checkpoints.
    std::size_t mostActorsHashed = SIZE_MAX;

    /// For a replay that only looks on.
    static TimelineOptions keepingNothing() { return {0, 0}; }
};

/// A run that can go back to any earlier tick: by a checkpoint, and the inputs since. Whenever it
/// goes over a tick again, it checks that the tick is the same.
class Timeline {
public:
    explicit Timeline(History history, TimelineOptions options = {});

    /// Another one after an edit or a rewind.
    World& world() { return *m_world; }
    std::int64_t tick() const { return m_world->tick(); }
    /// The furthest tick that has been run or recorded.
    std::int64_t end() const { return m_history.recording.ticks; }
    const History& history() const { return m_history; }
    /// With a few of the checkpoints' states, for saving.
    Recording recording() const;
    const std::optional<Departure>& departure() const { return m_departure; }
    std::size_t checkpointBytes() const { return m_checkpointBytes; }

    /// Records it and applies it now. The ticks that followed are forgotten, but their inputs will
    /// come again: only a key takes the place of later keys, and an edit of later edits.
    void give(RunInput input);
    /// For a run that has not begun, or only looks on. Those already applied must be the same.
    void setInputs(std::vector<RunInput> all) { m_history.recording.inputs = std::move(all); }
    const std::vector<RunInput>& inputs() const { return m_history.recording.inputs; }
    std::span<const RunInput> appliedInputs() const {
        return std::span(inputs()).first(m_nextInput);
    }
    /// Those of this tick that are still to come. A step does it too.
    void applyDueInputs();
    void step(const Jobs& jobs);
    /// Gets to a tick before `target` from which stepping reaches it soonest, or to 0.
    void approach(std::int64_t target);
    /// Its last step is run, so that the events and traces are that tick's.
    void seek(std::int64_t target, const Jobs& jobs);
    /// Runs the last step again, for an actor that was not watched during it.
    void repeatLastStep(const Jobs& jobs);

    /// It lasts through rewinds and edits.
    void watch(Watch watch);
    void setBudget(std::size_t bytes);

private:
    void load(const Checkpoint* checkpoint);
    const Checkpoint* checkpointBefore(std::int64_t tick) const;
    void applyNext();
    void checkOrNoteHash();
    void nameDifference();
    void keepCheckpoint();
    void thinOut();

    History m_history;
    TimelineOptions m_options;
    std::unique_ptr<World> m_world;
    std::size_t m_nextInput = 0;
    std::size_t m_checkpointBytes = 0;
    Watch m_watch;
    std::optional<Departure> m_departure;
};

} // namespace sandtable
