#pragma once

#include "base/Jobs.h"
#include "brain/blackboard/Texts.h"
#include "sim/systems/Bodies.h"
#include "stage/Roster.h"

namespace sandtable {

/// Who is inside each of the level's triggers, and each trigger body. An actor counts by the exact
/// shape of its solid body, or else by the point just over its feet.
class Triggers {
public:
    /// All must outlive this.
    struct Sources {
        const Bundle& bundle;
        const LevelDefinition& level;
        const Roster& roster;
        const Transforms& transforms;
        const Bodies& bodies;
        Texts& texts;
        EventQueue& events;
    };

    explicit Triggers(const Sources& sources);

    /// Gives the actor the trigger that its body is, or takes it away. All inside an old one leave.
    void fit(ActorIndex actor, const ActorDefinition& makeUp);
    /// It leaves all that it is in, and all leave it.
    void remove(ActorIndex actor);
    void clear() { m_carried.clear(); }

    /// Raises what has changed: the level's triggers by id, then the bodies in actor order.
    void update(const Jobs& jobs);
    /// For one of the level's.
    bool isOccupied(std::size_t trigger) const { return !m_placed[trigger].inside.empty(); }

    void archive(StateArchive& archive);

private:
    struct Volume {
        std::string name;
        Shape shape;
        Transform place; ///< In its owner's space, if it has one.
        std::optional<ActorIndex> owner;
        std::optional<ActorIndex> receiver;
        GroupMask mask = allGroups;
        Id team;
        std::optional<std::size_t> onEnter; ///< Among the bundle's events.
        std::optional<std::size_t> onLeave;
        std::vector<ActorIndex> inside; ///< In actor order.

        void archive(StateArchive& archive) { archive.list("inside", inside); }
    };

    std::vector<ActorIndex> whoIsIn(const Volume& volume) const;
    void replaceInside(Volume& volume, std::vector<ActorIndex> inside);
    void raise(const Volume& volume, ActorIndex actor, bool entered);

    Sources m_sources;
    std::vector<Volume> m_placed;
    ActorStore<Volume> m_carried;
};

} // namespace sandtable
