#pragma once

#include "agents/Agent.h"
#include "base/Jobs.h"

#include <map>

namespace sandtable {

/// The senses and brains of a world's actors. It reaches the world through a Host alone, and gives
/// the same results on any number of threads.
class Agents {
public:
    /// `ai` must have no faults. It and `routes` must outlive this.
    Agents(const AiDefinition& ai, const std::vector<Route>& routes, int tickRate,
           std::uint64_t seed);

    /// The host must know the actor by the index returned.
    ActorIndex add(const ActorDefinition& actor);

    void sense(const Host& host, const Jobs& jobs);
    /// Ticks every brain, then commits shared keys and move orders in actor order.
    void think(Host& host, std::int64_t now, const Jobs& jobs);

    const Perception& perception(ActorIndex actor) const { return m_agents[actor].perception; }
    /// A key's value as that actor would read it.
    std::optional<Value> keyValue(ActorIndex actor, std::string_view name) const;

    /// Records what this actor's nodes do from the next tick on. It changes no result.
    void watch(std::optional<ActorIndex> actor);
    /// By node index. Success and failure show only for the watched actor.
    std::vector<NodeActivity> activity(ActorIndex actor) const;

    void archive(StateArchive& archive) { archive(m_agents, m_memory, m_teamKeys, m_worldKeys); }

private:
    /// One batch's output, kept between ticks so that a steady tick allocates nothing.
    struct BatchScratch {
        std::vector<ActorIndex> nearby;
        std::vector<KeyWrite> writes;
        std::vector<std::uint32_t> writerTeams; ///< For each write.
    };

    void look(const Host& host, ActorIndex actor, const Sight& sight,
              std::vector<ActorIndex>& nearby);
    void tickBrain(const Host& host, ActorIndex actor, std::int64_t now, BatchScratch& scratch);
    void commit(Host& host);
    std::size_t stateOffset(const Agent& agent) const;

    int m_tickRate;
    std::uint64_t m_seed;
    KeyTable m_keys;
    std::map<Id, CompiledGraph> m_graphs;
    std::map<Id, const Route*> m_routes;
    std::map<Id, std::uint32_t> m_teams;

    std::vector<Agent> m_agents;
    std::vector<std::byte> m_memory;
    std::vector<std::vector<std::byte>> m_teamKeys; ///< Actors with no team share the first.
    std::vector<std::byte> m_worldKeys;

    std::vector<MoveOrder> m_orders;
    std::vector<BatchScratch> m_scratch;
    std::optional<ActorIndex> m_watched;
    std::vector<NodeActivity> m_trace;
};

} // namespace sandtable
