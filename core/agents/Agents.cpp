#include "agents/Agents.h"

#include "agents/Components.h"

#include <utility>

namespace sandtable {
namespace {

/// What a component's reference field leads to in `table`, if anything.
template <class Table>
const typename Table::mapped_type* follow(const Table& table, const Fields* component,
                                          std::string_view field) {
    const auto found = component == nullptr ? table.end() : table.find(component->get<Id>(field));
    return found == table.end() ? nullptr : &found->second;
}

} // namespace

Agents::Agents(const AiDefinition& ai, const std::vector<Route>& routes, int tickRate,
               std::uint64_t seed)
    : m_tickRate(tickRate), m_seed(seed), m_keys(ai.keys),
      m_teamKeys(ai.teams.size() + 1, m_keys.initialBlock(Scope::Team)),
      m_worldKeys(m_keys.initialBlock(Scope::World)) {
    for (const GraphDefinition& graph : ai.graphs) {
        m_graphs.try_emplace(graph.id, graph, m_keys);
    }
    for (const Route& route : routes) {
        m_routes.emplace(route.id, &route);
    }
    for (const Record& team : ai.teams) {
        m_teams.emplace(team.id, static_cast<std::uint32_t>(m_teams.size() + 1));
    }
}

ActorIndex Agents::add(const ActorDefinition& actor) {
    Agent agent{.graph = follow(m_graphs, actor.component(brainComponent()), "graph"),
                .memoryOffset = m_memory.size(),
                .random = RandomStream::forActor(m_seed, actor.id)};
    if (const auto* route = follow(m_routes, actor.component(patrolComponent()), "route")) {
        agent.route = *route;
    }
    if (const auto* team = follow(m_teams, actor.component(teamComponent()), "team")) {
        agent.team = *team;
    }
    if (const Fields* sight = actor.component(sightComponent())) {
        agent.sight.emplace(*sight);
    }
    const std::vector<std::byte>& keys = m_keys.initialBlock(Scope::Actor);
    m_memory.insert(m_memory.end(), keys.begin(), keys.end());
    m_memory.resize(m_memory.size() + (agent.graph != nullptr ? agent.graph->stateSize() : 0));
    m_agents.push_back(agent);
    m_orders.emplace_back();
    m_scratch.resize(batchCount(m_agents.size()));
    return static_cast<ActorIndex>(m_agents.size() - 1);
}

void Agents::sense(const Host& host, const Jobs& jobs) {
    parallelFor(jobs, m_agents.size(), [&](const Batch& batch) {
        for (auto actor = static_cast<ActorIndex>(batch.begin); actor < batch.end; ++actor) {
            const Agent& agent = m_agents[actor];
            if (agent.sight && agent.team != Agent::noTeam) {
                look(host, actor, *agent.sight, m_scratch[batch.number].nearby);
            }
        }
    });
}

void Agents::look(const Host& host, ActorIndex actor, const Sight& sight,
                  std::vector<ActorIndex>& nearby) {
    Agent& agent = m_agents[actor];
    const Pose pose = host.pose(actor);
    host.actorsNear(pose.position, sight.range(), nearby);
    agent.perception.seesEnemy = false;
    // The index breaks ties, so the order in which the host lists actors does not matter.
    std::pair nearest{std::numeric_limits<double>::infinity(), ActorIndex{0}};
    for (const ActorIndex other : nearby) {
        if (m_agents[other].team == agent.team || m_agents[other].team == Agent::noTeam) {
            continue;
        }
        const Vec3 position = host.pose(other).position;
        const std::pair rank{glm::distance(pose.position, position), other};
        if (rank < nearest && sight.sees(host, pose, position)) {
            nearest = rank;
            agent.perception = {.seesEnemy = true, .remembersEnemy = true, .lastSeenAt = position};
        }
    }
}

void Agents::think(Host& host, std::int64_t now, const Jobs& jobs) {
    std::ranges::fill(m_trace, NodeActivity::Idle);
    parallelFor(jobs, m_agents.size(), [&](const Batch& batch) {
        for (auto actor = static_cast<ActorIndex>(batch.begin); actor < batch.end; ++actor) {
            tickBrain(host, actor, now, m_scratch[batch.number]);
        }
    });
    commit(host);
}

void Agents::tickBrain(const Host& host, ActorIndex actor, std::int64_t now,
                       BatchScratch& scratch) {
    Agent& agent = m_agents[actor];
    if (agent.graph == nullptr) {
        return;
    }
    AgentContext context(host, actor, agent, m_orders[actor]);
    agent.graph->tick({.now = now,
                       .tickRate = m_tickRate,
                       .state = m_memory.data() + stateOffset(agent),
                       .actorKeys = m_memory.data() + agent.memoryOffset,
                       .teamKeys = m_teamKeys[agent.team].data(),
                       .worldKeys = m_worldKeys.data(),
                       .sharedWrites = &scratch.writes,
                       .random = &agent.random,
                       .owner = &context,
                       .trace = m_watched == actor ? m_trace : std::span<NodeActivity>()});
    scratch.writerTeams.resize(scratch.writes.size(), agent.team);
}

void Agents::commit(Host& host) {
    for (BatchScratch& scratch : m_scratch) {
        for (std::size_t index = 0; index < scratch.writes.size(); ++index) {
            const KeyWrite& write = scratch.writes[index];
            write.applyTo(write.key.scope == Scope::Team
                              ? m_teamKeys[scratch.writerTeams[index]].data()
                              : m_worldKeys.data());
        }
        scratch.writes.clear();
        scratch.writerTeams.clear();
    }
    for (ActorIndex actor = 0; actor < m_orders.size(); ++actor) {
        const MoveOrder order = std::exchange(m_orders[actor], {});
        if (order.kind == MoveOrder::Kind::Move) {
            host.requestMove(actor, order.request);
        } else if (order.kind == MoveOrder::Kind::Stop) {
            host.stopMoving(actor);
        }
    }
}

std::optional<Value> Agents::keyValue(ActorIndex actor, std::string_view name) const {
    const KeyRef* key = m_keys.find(name);
    if (key == nullptr) {
        return std::nullopt;
    }
    const Agent& agent = m_agents[actor];
    if (key->scope == Scope::Actor) {
        return loadKey(m_memory.data() + agent.memoryOffset, *key);
    }
    return loadKey((key->scope == Scope::Team ? m_teamKeys[agent.team] : m_worldKeys).data(), *key);
}

void Agents::watch(std::optional<ActorIndex> actor) {
    if (actor != m_watched) {
        m_watched = actor;
        const CompiledGraph* graph = actor ? m_agents[*actor].graph : nullptr;
        m_trace.assign(graph != nullptr ? graph->nodeCount() : 0, NodeActivity::Idle);
    }
}

std::vector<NodeActivity> Agents::activity(ActorIndex actor) const {
    const Agent& agent = m_agents[actor];
    if (agent.graph == nullptr) {
        return {};
    }
    std::vector<NodeActivity> nodes = m_watched == actor ? m_trace : std::vector<NodeActivity>();
    nodes.resize(agent.graph->nodeCount());
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        if (agent.graph->isRunning(node, m_memory.data() + stateOffset(agent))) {
            nodes[node] = NodeActivity::Running;
        }
    }
    return nodes;
}

std::size_t Agents::stateOffset(const Agent& agent) const {
    return agent.memoryOffset + m_keys.initialBlock(Scope::Actor).size();
}

} // namespace sandtable
