#pragma once

#include "agents/Definitions.h"
#include "stage/Events.h"

namespace sandtable {

/// The actors' Health components.
class Vitals {
public:
    struct Health {
        double left = 0.0;
        double most = 0.0;
        bool isMortal = false;
        double safeSpeed = 0.0;
        double damagePerSpeed = 0.0;

        void archive(StateArchive& archive) { ARCHIVE_FIELDS(archive, left); }
    };

    /// Gives the actor full health if it has the component, or else takes it away.
    void fit(ActorIndex actor, const ActorDefinition& makeUp);
    void clear() { m_healths.clear(); }

    /// Raises Damaged if it lost any. Tells whether it is now to be destroyed.
    bool damage(ActorIndex actor, double amount, std::optional<ActorIndex> by, EventQueue& events);
    /// What meeting something at this speed costs it.
    double impactDamage(ActorIndex actor, double speed) const;

    const Health* find(ActorIndex actor) const { return m_healths.find(actor); }

    void archive(StateArchive& archive) { ARCHIVE_FIELDS(archive, m_healths); }

private:
    ActorStore<Health> m_healths;
};

} // namespace sandtable
