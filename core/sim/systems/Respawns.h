#pragma once

#include "agents/Host.h"
#include "stage/Roster.h"

namespace sandtable {

class World;

/// The actors' Respawn components, and the dead who wait to come back.
class Respawns {
public:
    /// It brings one in, if there is room.
    using Spawn = std::function<std::optional<ActorIndex>(const Origin&, const Pose&)>;

    /// `world` must outlive this.
    explicit Respawns(World& world) : m_world(world) {}

    /// Where it stands now is where it started.
    void fit(ActorIndex actor, const ActorDefinition& makeUp);
    void clear() { m_lives.clear(); }
    /// While all of the actor is still there.
    void noteDeath(ActorIndex actor);
    /// Brings in those that brains are to know of on `tick`, in the order in which they died.
    void runFor(std::int64_t tick, const Spawn& spawn);

    void archive(StateArchive& archive) {
        ARCHIVE_FIELDS(archive, m_lives);
        archive.list("waiting", m_waiting);
    }

private:
    struct Life {
        Pose start;
        std::int32_t returns = 0; ///< So far.

        void archive(StateArchive& archive) {
            ARCHIVE_FIELDS(archive, start.position, start.forward, returns);
        }
    };
    struct Waiting {
        std::int64_t dueOn = 0;
        Origin origin;
        Life life;

        void archive(StateArchive& archive) {
            ARCHIVE_FIELDS(archive, dueOn, origin.kind, origin.index, life);
            archive.renumber(origin.list(), origin.index);
        }
    };

    Pose placeFor(const Waiting& waiting) const;

    World& m_world;
    ActorStore<Life> m_lives;
    std::vector<Waiting> m_waiting;
};

} // namespace sandtable
