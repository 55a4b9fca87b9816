#pragma once

#include "base/StateArchive.h"
#include "bundle/Bundle.h"

namespace sandtable {

using MakeUp = std::shared_ptr<const ActorDefinition>;

/// Where an actor's components first came from.
struct Origin {
    /// A bare one is made by a game, with no components.
    enum class Kind : std::uint8_t { Placed, Archetype, Spawner, Bare };

    Kind kind = Kind::Placed;
    std::uint32_t index = 0; ///< In the level's or the bundle's list of that kind.

    /// As a Renumbering knows that list.
    std::string_view list() const {
        return std::array{"actors", "archetypes", "spawners",
                          "bare"}[static_cast<std::size_t>(kind)];
    }
};

/// What a world inherits from the one before an edit, so that the numbers in its state keep their
/// meaning.
struct Lineage {
    std::vector<std::string> texts;
    std::map<Id, ActorIndex> placed; ///< One that an edit places is numbered as if it were spawned.
    ActorIndex firstSpawned = 0;
    std::vector<Route> routes; ///< Those that the game has added.
};

/// Who exists, and what each is made of. The other systems follow from it, so a checkpoint is
/// restored by rebuilding it first.
class Roster {
public:
    struct Member {
        Origin origin;
        MakeUp makeUp; ///< Shared with all of its origin, until one of its components changes.
        std::optional<ActorIndex> parent;
    };

    struct Saved {
        ActorIndex actor = 0;
        Origin origin;
        std::optional<ActorIndex> parent;
        std::string components; ///< As JSON; empty if they are its origin's.

        void archive(StateArchive& archive) {
            ARCHIVE_FIELDS(archive, actor, origin.kind, origin.index, parent);
            archive.text("components", components);
        }
    };

    /// `lineage` is null for a world that follows no edit.
    Roster(std::shared_ptr<const Bundle> bundle, const LevelDefinition& level,
           const Lineage* lineage);

    /// Null if there is no such origin.
    MakeUp makeUpFrom(const Origin& origin) const;
    void add(ActorIndex actor, Member member);
    void remove(ActorIndex actor);
    /// Once a tick. The name of an actor that is gone is kept until its last events are heard.
    void forgetDeparted();

    bool has(ActorIndex actor) const { return m_members.has(actor); }
    const Member& operator[](ActorIndex actor) const { return m_members[actor]; }
    Member& operator[](ActorIndex actor) { return m_members[actor]; }
    void tidy() { m_members.tidy(); }
    std::size_t size() const { return m_members.size(); }
    /// In actor order, between ticks.
    std::span<const ActorIndex> actors() const { return m_members.actors(); }
    /// At any time.
    std::optional<ActorIndex> firstFrom(std::size_t actor) const {
        return m_members.firstFrom(actor);
    }
    std::size_t countFromSpawner(std::size_t spawner) const { return m_spawnerCounts[spawner]; }

    /// Of the placed actors, whether or not they are still there.
    const std::map<Id, ActorIndex>& placed() const { return m_placed; }
    /// A spawned actor's is "#1" for the first, and so on.
    Id idOf(ActorIndex actor) const;
    /// The other way round. It may be gone, or yet to come.
    std::optional<ActorIndex> actorWith(const Id& id) const;
    /// Of one that is alive. Empty if it has none.
    const Id& archetypeOf(ActorIndex actor) const {
        const ActorDefinition& makeUp = *m_members[actor].makeUp;
        return m_members[actor].origin.kind == Origin::Kind::Placed ? makeUp.archetype : makeUp.id;
    }
    bool wasPlaced(ActorIndex actor) const { return m_placements.has(actor); }
    ActorIndex firstSpawned() const { return m_firstSpawned; }
    /// A spawned actor's is its archetype's and its id.
    std::string nameOf(ActorIndex actor) const;

    std::vector<Saved> save() const;
    /// False for what `save` cannot have given.
    bool restore(const std::vector<Saved>& saved);

private:
    std::shared_ptr<const Bundle> m_bundle;
    const LevelDefinition& m_level;
    std::map<Id, ActorIndex> m_placed;
    ActorStore<const ActorDefinition*> m_placements;
    ActorIndex m_firstSpawned;
    std::vector<MakeUp> m_spawnerMakeUps;
    std::vector<std::size_t> m_spawnerCounts;
    ActorStore<Member> m_members;
    std::array<std::map<ActorIndex, MakeUp>, 2> m_departed; ///< On this tick, and on the last.
};

} // namespace sandtable
