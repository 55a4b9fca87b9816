#pragma once

#include "agents/Agents.h"
#include "stage/Events.h"
#include "stage/Roster.h"

namespace sandtable {

/// When the level's spawners and timers act.
class Schedule {
public:
    /// It brings in one of that spawner's actors, and tells whether there was room.
    using Spawn = std::function<bool(std::size_t spawner, const Pose& pose)>;

    /// `roster` must outlive this.
    Schedule(const Bundle& bundle, const LevelDefinition& level, const Roster& roster,
             Agents& agents, std::uint64_t seed);

    /// Does what brains are to know of when they think on `tick`: spawners, then timers, by id.
    void runFor(std::int64_t tick, const Spawn& spawn, EventQueue& events);
    /// Starts the spawners that wait for it. Brains hear it on `tick`.
    void hear(const WorldEvent& event, std::int64_t tick);

    void archive(StateArchive& archive);

private:
    struct Rhythm {
        std::int64_t delay = 0;
        std::int64_t interval = 0;
        std::int32_t count = 0; ///< 0 for no end.
    };

    struct Spawner {
        Rhythm rhythm;
        Pose pose;
        double scatter = 0.0;
        std::size_t mostAlive = 0; ///< 0 for no limit.
        std::optional<std::size_t> startsOn;

        std::optional<std::int64_t> nextTick; ///< Nothing while it waits, or is done.
        std::int32_t spawned = 0;             ///< Since it was started.
        RandomStream random;

        Pose nextPose();
        /// For one whose rhythm an edit may have changed.
        void takeUpRhythm();
        void archive(StateArchive& archive) {
            ARCHIVE_FIELDS(archive, nextTick, spawned, random.state);
        }
    };

    struct Timer {
        Rhythm rhythm;
        WorldEvent event;
    };

    void runSpawner(std::size_t index, std::int64_t tick, const Spawn& spawn);

    const Roster& m_roster;
    const std::vector<Record>& m_records; ///< Of the spawners.
    std::vector<Spawner> m_spawners;
    std::vector<Timer> m_timers;
};

} // namespace sandtable
