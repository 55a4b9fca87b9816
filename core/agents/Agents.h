#pragma once

#include "agents/Agent.h"
#include "brain/Brains.h"

#include <map>

namespace sandtable {

/// The senses and brains of a world's actors. It reaches the world through a Host alone, and gives
/// the same results on any number of threads.
class Agents {
public:
    /// `ai` must have no errors. It and `routes` must outlive this.
    Agents(const AiDefinition& ai, const std::vector<Route>& routes, int tickRate,
           std::uint64_t seed, GameNodes gameNodes = {});

    /// The host must know the actor by the index returned.
    ActorIndex add(const ActorDefinition& actor);
    /// Once `actors` have all been added, in that order, since their keys may name one another.
    void setStartingKeys(std::span<const ActorDefinition> actors);

    void sense(const Host& host, const Jobs& jobs);
    /// Ticks the brains, then commits what they did, and their move orders, in actor order.
    void think(Host& host, std::int64_t now, const Jobs& jobs);

    // Between ticks. Both stop whatever the actor is doing.
    void swapBrain(Host& host, std::int64_t now, ActorIndex actor, const Id& graph);
    /// It no longer senses, thinks or is seen. Its index is not used again.
    void remove(Host& host, std::int64_t now, ActorIndex actor);

    const Perception& perception(ActorIndex actor) const { return m_agents[actor].perception; }
    Brains& brains() { return m_brains; }
    const Brains& brains() const { return m_brains; }

    void archive(StateArchive& archive) { archive(m_agents, m_brains); }

private:
    void look(const Host& host, ActorIndex actor, const Sight& sight,
              std::vector<ActorIndex>& nearby);
    void commitOrder(Host& host, ActorIndex actor);
    /// `noTeam` for an actor that has been removed.
    std::uint32_t teamOf(ActorIndex actor) const;

    std::map<Id, const Route*> m_routes;
    std::map<Id, std::uint32_t> m_teams;
    Brains m_brains;
    std::vector<Agent> m_agents;
    /// One for each batch, kept between ticks so that a steady tick allocates nothing.
    std::vector<std::vector<ActorIndex>> m_nearby;
};

} // namespace sandtable
