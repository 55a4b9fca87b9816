#pragma once

#include "agents/Definitions.h"
#include "base/StateArchive.h"

namespace sandtable {

class World;

/// The actors' Pickup components.
class Pickups {
public:
    /// `world` must outlive this.
    explicit Pickups(World& world) : m_world(world) {}

    void fit(ActorIndex actor, const ActorDefinition& makeUp);
    void clear() { m_pickups.clear(); }
    /// Once all has moved. In actor order, each goes to the nearest that can take it.
    void update();
    /// Once a saved state has been read.
    void restored();

    /// Whether it has been taken, and is yet to return.
    bool isAway(ActorIndex actor) const {
        return m_pickups.has(actor) && m_pickups[actor].returnsOn;
    }
    void archive(StateArchive& archive) { ARCHIVE_FIELDS(archive, m_pickups); }

private:
    struct Pickup {
        Fields fields;
        std::optional<std::int64_t> returnsOn;

        void archive(StateArchive& archive) { ARCHIVE_FIELDS(archive, returnsOn); }
    };

    std::optional<ActorIndex> offer(ActorIndex pickup, const Fields& fields);
    /// False if the taker has no use for it.
    bool give(ActorIndex pickup, const Fields& fields, ActorIndex taker);

    World& m_world;
    ActorStore<Pickup> m_pickups;
    std::vector<ActorIndex> m_nearby;
};

} // namespace sandtable
