#pragma once

#include "agents/Agent.h"
#include "agents/steering/Steering.h"
#include "base/Jobs.h"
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

    /// The host must know the actor by the index returned. `id` seeds its random stream.
    ActorIndex add(const ActorDefinition& actor, const Id& id);
    ActorIndex add(const ActorDefinition& actor) { return add(actor, actor.id); }
    /// Once the actors that its keys may name have been added. `placed` has their indices.
    void setStartingKeys(ActorIndex actor, const NamedValues& keys,
                         const std::map<Id, ActorIndex>& placed);

    void sense(const Host& host, const Jobs& jobs);
    /// Ticks the brains. Then it commits what they did, their moves and their other orders, each
    /// in actor order.
    void think(Host& host, std::int64_t now, const Jobs& jobs);

    /// On every tick, after thinking. It tells the host how each actor that steers is to move.
    void steer(Host& host, const Jobs& jobs) { m_steering.run(host, m_agents, jobs); }

    // Between thinks, also from within an order.

    /// Stops whatever the actor is doing.
    void swapBrain(Host& host, std::int64_t now, ActorIndex actor, const Id& graph);
    /// Follows a change of its components. It goes on with the graph that it is running.
    void refit(ActorIndex actor, const ActorDefinition& definition);
    /// Stops whatever it is doing. It no longer senses, thinks or is seen.
    void remove(Host& host, std::int64_t now, ActorIndex actor);

    /// Forgets all actors and stops nothing, so that a saved state's actors can be added.
    void clear();

    const Perception& perception(ActorIndex actor) const { return m_agents[actor].perception; }
    /// What `Outbox::Audience::Team` knows a team by. Actors without one share 0.
    std::uint32_t numberOfTeam(const Id& team) const;
    Steering& steering() { return m_steering; }
    const Steering& steering() const { return m_steering; }
    Brains& brains() { return m_brains; }
    const Brains& brains() const { return m_brains; }

    /// Restoring drops the actors that had been removed by then.
    void archive(StateArchive& archive);

private:
    void look(const Host& host, ActorIndex actor, const Sight& sight,
              std::vector<ActorIndex>& nearby);
    void takeOrders(Host& host, ActorIndex actor, Agent& agent);
    void carryOutOrders(Host& host);

    const AiDefinition& m_ai;
    std::map<Id, const Route*> m_routes;
    std::map<Id, std::uint32_t> m_teams;
    Brains m_brains;
    Steering m_steering;
    ActorStore<Agent> m_agents;
    std::vector<std::pair<ActorIndex, Order>> m_orders;
    bool m_isCarryingOut = false;
    /// One for each batch, kept between ticks so that a steady tick allocates nothing.
    std::vector<std::vector<ActorIndex>> m_nearby;
};

} // namespace sandtable
