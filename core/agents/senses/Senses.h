#pragma once

#include "agents/senses/Memory.h"
#include "agents/senses/Sight.h"
#include "base/Jobs.h"
#include "base/SpatialGrid.h"

namespace sandtable {

struct Noise {
    enum class Audience : std::uint8_t { Others, Team, Everyone };

    Vec3 position{};    ///< On the floor.
    double range = 0.0; ///< A call to the team that has none reaches all of it, as by radio.
    Audience audience = Audience::Others;
    std::uint32_t team = noTeam; ///< Of whoever made it.
    Stimulus stimulus;

    void archive(StateArchive& archive) {
        ARCHIVE_FIELDS(archive, position, range, audience, team, stimulus);
        archive.renumber("teams", team);
    }
};

/// Sight, hearing, touch and memory, for all actors. The same on any number of threads.
class Senses {
public:
    /// `library` must outlive this.
    Senses(const BrainLibrary& library, int tickRate) : m_library(library), m_tickRate(tickRate) {}

    /// Follows the actor's components, and keeps what it knows.
    void fit(ActorIndex actor, const ActorDefinition& definition, std::uint32_t team);
    void remove(ActorIndex actor);
    void clear();

    // These are sensed in the next run.
    void makeNoise(const Noise& noise) { m_noises.push_back(noise); }
    void feelBlow(ActorIndex victim, ActorIndex attacker, const Vec3& from, std::int64_t now);

    /// Calls `raise` for each event, in actor order.
    void run(const Host& host, std::int64_t now, const Jobs& jobs,
             const std::function<void(const Happening&)>& raise);
    /// Those of the latest run, to draw.
    const std::vector<Noise>& sounded() const { return m_sounded; }

    std::uint32_t teamOf(ActorIndex actor) const { return m_teams.teamOf(actor); }
    bool areEnemies(ActorIndex one, ActorIndex other) const {
        return m_teams.areEnemies(one, other);
    }
    template <class Visit>
    void forEachEnemyOf(std::uint32_t team, const Visit& visit) {
        m_present.forEach([&](ActorIndex actor, const Presence& presence) {
            if (Allegiances::areHostile(team, presence.team)) {
                visit(actor);
            }
        });
    }
    /// Null for an actor without senses.
    Memory* memoryOf(ActorIndex actor) {
        return const_cast<Memory*>(std::as_const(*this).memoryOf(actor));
    }
    const Memory* memoryOf(ActorIndex actor) const {
        const Sensor* sensor = m_sensors.find(actor);
        return sensor != nullptr ? &sensor->memory : nullptr;
    }
    const Perception& perception(ActorIndex actor) const;
    /// Null for an actor without it.
    const Sight* sightOf(ActorIndex actor) const;
    /// The truth about an actor that is alive, unless `asker` has senses and it is an enemy.
    std::optional<Belief> belief(const Host& host, ActorIndex asker, ActorIndex actor) const;

    void archive(StateArchive& archive);

private:
    struct Footsteps {
        double range;
        double stride;
        PaintedLayer floor;
    };
    /// Of an actor that can sense, or be sensed.
    struct Presence {
        std::uint32_t team = noTeam;
        double keenness = 0.0;
        std::optional<Footsteps> footsteps;
        double walked = 0.0; ///< Since its last step.

        void archive(StateArchive& archive) { ARCHIVE_FIELDS(archive, walked); }
    };
    struct Sensor {
        std::uint32_t team = noTeam;
        bool feelsBlows = false;
        double reach = 0.0;
        std::optional<Sight> sight;
        Memory memory;

        void archive(StateArchive& archive) { ARCHIVE_FIELDS(archive, memory); }
    };
    /// A copy of what a search of the neighbourhood reads, packed together.
    struct Figure {
        Vec3 position;
        ActorIndex actor;
        std::uint32_t team;
    };
    /// And of what is read only of those that it finds.
    struct Portrait {
        Vec3 forward;
        Vec3 velocity;
        double health;
        double keenness;
        Sensor* sensor;
    };
    struct Hearing {
        ActorIndex listener;
        std::size_t noise;
        double margin; ///< By how much the noise reaches it.
    };
    struct Scratch {
        std::vector<std::uint32_t> slots;
        std::vector<Glimpse> glimpses;
        std::vector<Happening> happenings;
        std::vector<Hearing> hearings;
    };

    void takeStock(const Host& host, std::int64_t now);
    void spreadNoises(const Host& host, std::int64_t now, const Jobs& jobs);
    void findListeners(const Host& host, std::size_t index, std::vector<Hearing>& hearings) const;
    void perceive(const Host& host, std::int64_t now, std::size_t slot, Scratch& scratch);
    /// What the slots after this one will read lies anywhere.
    void prefetchFor(std::size_t slot) const;
    /// The slots of those that it might see or touch, among a few others.
    std::span<const std::uint32_t> findEnemiesNear(const Sensor& sensor, const Pose& pose,
                                                   std::vector<std::uint32_t>& slots) const;
    void listGlimpses(const Sensor& sensor, const Pose& pose, Scratch& scratch) const;
    static void keepUnblocked(const Host& host, ActorIndex actor, const Sensor& sensor,
                              const Vec3& position, std::vector<Glimpse>& glimpses);

    const BrainLibrary& m_library;
    int m_tickRate;
    Allegiances m_teams;
    ActorStore<Presence> m_present;
    ActorStore<Sensor> m_sensors;
    std::vector<Noise> m_noises;

    // These last for a tick.
    std::vector<Noise> m_sounded;
    SpatialGrid m_grid;
    std::vector<std::pair<Figure, Portrait>> m_unsorted;
    std::vector<Figure> m_figures;     ///< By the grid's slot.
    std::vector<Portrait> m_portraits; ///< By the grid's slot.
    std::vector<Happening> m_happenings;
    double m_keenest = 0.0;
    std::vector<Scratch> m_scratch; ///< By batch.
    std::vector<Hearing> m_hearings;
};

} // namespace sandtable
