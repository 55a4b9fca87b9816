#pragma once

#include "base/ActorStore.h"

namespace sandtable {

/// Actors without a team share its keys, and are nobody's enemy.
inline constexpr std::uint32_t noTeam = 0;

/// Who is on which team. It is kept apart, and small, because it is asked about actors at random.
class Allegiances {
public:
    static bool areHostile(std::uint32_t one, std::uint32_t other) {
        return one != other && std::min(one, other) != noTeam;
    }

    void set(ActorIndex actor, std::uint32_t team) {
        m_haveChanged = true;
        if (team == noTeam) {
            m_teams.remove(actor);
        } else {
            m_teams.add(actor, team);
        }
    }
    std::uint32_t teamOf(ActorIndex actor) const {
        const std::uint32_t* team = m_teams.find(actor);
        return team != nullptr ? *team : noTeam;
    }
    bool areEnemies(ActorIndex one, ActorIndex other) const {
        return areHostile(teamOf(one), teamOf(other));
    }

    /// Since the latest `settle`.
    bool haveChanged() const { return m_haveChanged; }
    void settle() { m_haveChanged = false; }

private:
    bool m_haveChanged = true;
    ActorStore<std::uint32_t> m_teams;
};

} // namespace sandtable
