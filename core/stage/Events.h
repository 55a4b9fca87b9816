#pragma once

#include "agents/WorldEvents.h"
#include "brain/Mind.h"

namespace sandtable {

struct WorldEvent {
    std::uint32_t type = 0; ///< Its place among the bundle's events, the built-in ones first.
    std::optional<ActorIndex> actor; ///< Whom it befell, or the one that it was sent to.
    std::optional<ActorIndex> other; ///< The other party, or the sender.
    Operand payload{};
    Outbox::Audience audience = Outbox::Audience::Actor;
    std::uint32_t team = 0;
    bool isFromBrain = false; ///< Then other brains have it already.

    bool is(BuiltInEvent kind) const { return type == static_cast<std::uint32_t>(kind); }
    /// Whether the other party hears it too.
    bool isMutual() const {
        return type < static_cast<std::uint32_t>(BuiltInEvent::Seen) &&
               !is(BuiltInEvent::Damaged) && other && other != actor;
    }
    /// Whether it is meant for an actor of this team.
    bool reaches(ActorIndex hearer, std::uint32_t hearersTeam) const {
        if (audience == Outbox::Audience::Actor) {
            return hearer == actor || (hearer == other && isMutual());
        }
        return hearer != other && (audience == Outbox::Audience::Everyone || hearersTeam == team);
    }

    bool operator==(const WorldEvent&) const = default;
    void archive(StateArchive& archive) {
        ARCHIVE_FIELDS(archive, type, actor, other, payload, audience, team, isFromBrain);
        archive.renumber("events", type);
        archive.renumber("teams", team);
    }
};

/// The events that have been raised and are yet to be heard, oldest first.
using EventQueue = std::vector<WorldEvent>;

/// With no actor, it is for everyone.
inline WorldEvent builtIn(BuiltInEvent kind, std::optional<ActorIndex> actor = {},
                          std::optional<ActorIndex> other = {}, const Operand& payload = {}) {
    return {static_cast<std::uint32_t>(kind), actor, other, payload,
            actor ? Outbox::Audience::Actor : Outbox::Audience::Everyone};
}

} // namespace sandtable
