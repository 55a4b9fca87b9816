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
           std::uint64_t seed, GameNodes gameNodes = {},
           std::span<const std::string> inheritedTexts = {});

    /// For actors that are added or refitted later. It must outlive this.
    void addRoute(const Route& route);
    const Route* findRoute(const Id& id) const {
        return m_routes.contains(id) ? m_routes.at(id) : nullptr;
    }

    /// The host must know the actor by the index returned. `id` seeds its random stream.
    ActorIndex add(const ActorDefinition& actor, const Id& id);
    ActorIndex add(const ActorDefinition& actor) { return add(actor, actor.id); }
    /// Once the actors that its keys may name have been added. `placed` has their indices.
    void setStartingKeys(ActorIndex actor, const NamedValues& keys,
                         const std::map<Id, ActorIndex>& placed);

    /// The events that it raises are there for the think that follows.
    void sense(Host& host, std::int64_t now, const Jobs& jobs);
    /// Ticks the brains. Then it commits what they did, their moves, their other orders and their
    /// claims, each in actor order.
    void think(Host& host, std::int64_t now, const Jobs& jobs);
    /// On every tick, after thinking: actors aim and fire, and the host is told how those that
    /// steer are to move.
    void act(Host& host, std::int64_t now, const Jobs& jobs);

    // Between thinks, also from within an order.

    /// Stops whatever the actor is doing.
    void swapBrain(Host& host, std::int64_t now, ActorIndex actor, const Id& graph);
    /// Follows a change of its components. It goes on with the graph that it is running.
    void refit(ActorIndex actor, const ActorDefinition& definition);
    /// Stops whatever it is doing. It no longer senses, thinks or is seen.
    void remove(Host& host, std::int64_t now, ActorIndex actor);

    /// Forgets all actors and stops nothing, so that a saved state's actors can be added.
    void clear();

    /// Gives the brain the event, and tells the host.
    void raise(Host& host, const Happening& happening);
    /// As `Arsenal::fire`, with the actor's own random stream.
    bool fire(Host& host, std::int64_t now, ActorIndex actor, const Vec3& target,
              const Vec3& velocity = {}) {
        return arsenal().fire(host, actor, target, velocity, now, m_brains.random(actor));
    }
    /// What one of the queries in the actor's graph would find now. `probe` stands for any place
    /// that is not known yet. Nothing if there is no such query.
    std::optional<Survey> preview(const Host& host, std::int64_t now, ActorIndex actor,
                                  const Id& graph, const Id& node, const Vec3& probe);

    /// As `Brains::inspect`.
    void inspect(const Host& host, std::int64_t now, ActorIndex actor,
                 const std::function<void(Tick&)>& visit);

    const Agent& agent(ActorIndex actor) const { return m_faculties.agents[actor]; }
    const Perception& perception(ActorIndex actor) const { return senses().perception(actor); }
    Senses& senses() { return m_faculties.senses; }
    const Senses& senses() const { return m_faculties.senses; }
    Arsenal& arsenal() { return m_faculties.arsenal; }
    const Arsenal& arsenal() const { return m_faculties.arsenal; }
    const Slots& slots() const { return m_faculties.slots; }
    Gazetteer& gazetteer() { return m_faculties.gazetteer; }
    /// What `Outbox::Audience::Team` knows a team by. Actors without one share 0.
    std::uint32_t numberOfTeam(const Id& team) const;
    const Steering& steering() const { return m_steering; }
    Brains& brains() { return m_brains; }
    const Brains& brains() const { return m_brains; }

    /// Restoring drops the actors that had been removed by then.
    void archive(StateArchive& archive);

    // To follow an edit, as Brains do. The rest of the state goes through `archive` first.

    void stopLost(Host& host, std::int64_t now, const GraphMatches& matches);
    void carryFrom(Host& host, const Agents& old, const Renumbering& renumbering);

private:
    void forget(ActorIndex actor);
    static void renumberNodes(Host& host, ActorIndex actor, Agent& agent, const GraphMatch& match);
    void takeOrders(Host& host, ActorIndex actor, Agent& agent);
    void carryOutOrders(Host& host, std::int64_t now);
    Operand carryOut(Host& host, std::int64_t now, ActorIndex actor, const Errand& errand);
    void settleClaims(const Host& host, std::int64_t now);
    void aim(Host& host, std::int64_t now, ActorIndex actor, Aim& aim);

    Faculties m_faculties;
    std::map<Id, const Route*> m_routes;
    std::map<Id, std::uint32_t> m_teams;
    Brains m_brains;
    Steering m_steering;
    std::vector<SlotRequest> m_requests; ///< Of the think under way.
    bool m_isCarryingOut = false;
};

} // namespace sandtable
