#include "agents/Agents.h"

#include "agents/Components.h"

#include <utility>

namespace sandtable {
namespace {

/// Actors without a team share its keys, and are nobody's enemy.
constexpr std::uint32_t noTeam = 0;

/// What a component's reference field leads to in `table`, if anything.
template <class Table>
const typename Table::mapped_type* follow(const Table& table, const Fields* component,
                                          std::string_view field) {
    const auto found = component == nullptr ? table.end() : table.find(component->get<Id>(field));
    return found == table.end() ? nullptr : &found->second;
}

} // namespace

Agents::Agents(const AiDefinition& ai, const std::vector<Route>& routes, int tickRate,
               std::uint64_t seed, GameNodes gameNodes)
    : m_ai(ai),
      m_brains(ai, standardNodes(), {tickRate, seed, ai.teams.size() + 1, std::move(gameNodes)}),
      m_steering(ai.flocks, routes, tickRate) {
    for (const Route& route : routes) {
        m_routes.emplace(route.id, &route);
    }
    for (const Record& team : ai.teams) {
        m_teams.emplace(team.id, static_cast<std::uint32_t>(m_teams.size() + 1));
    }
}

ActorIndex Agents::add(const ActorDefinition& actor, const Id& id) {
    const Fields* brain = actor.component(brainComponent());
    const ActorIndex index =
        m_brains.add({.actor = id, .graph = brain != nullptr ? brain->get<Id>("graph") : Id()});
    m_agents.add(index, {});
    refit(index, actor);
    m_nearby.resize(std::max(m_nearby.size(), batchCount(m_agents.size())));
    return index;
}

void Agents::refit(ActorIndex actor, const ActorDefinition& definition) {
    Agent& agent = m_agents[actor];
    const auto* route = follow(m_routes, definition.component(patrolComponent()), "route");
    const Route* walked = route != nullptr ? *route : nullptr;
    agent.routeStep = std::exchange(agent.route, walked) == walked ? agent.routeStep : 0;
    const Fields* sight = definition.component(sightComponent());
    agent.sight = sight != nullptr ? std::optional(Sight(*sight)) : std::nullopt;
    const auto* team = follow(m_teams, definition.component(teamComponent()), "team");
    agent.perception.seesEnemy = agent.perception.seesEnemy && agent.sight && team != nullptr;
    const Fields* brain = definition.component(brainComponent());
    m_brains.refit(actor, team != nullptr ? *team : noTeam,
                   brain != nullptr ? brain->get<std::int32_t>("think_every") : 1);
}

void Agents::setStartingKeys(ActorIndex actor, const NamedValues& keys,
                             const std::map<Id, ActorIndex>& placed) {
    for (const auto& [name, value] : keys) {
        if (const Id* other = std::get_if<Id>(&value); other == nullptr) {
            m_brains.setKey(actor, name, value);
        } else if (placed.contains(*other)) {
            m_brains.setKeyToActor(actor, name, placed.at(*other));
        }
    }
}

void Agents::clear() {
    m_agents.clear();
    m_brains.clear();
}

std::uint32_t Agents::numberOfTeam(const Id& team) const {
    const auto found = m_teams.find(team);
    return found == m_teams.end() ? noTeam : found->second;
}

void Agents::sense(const Host& host, const Jobs& jobs) {
    m_agents.tidy();
    parallelFor(jobs, m_agents.size(), [&](const Batch& batch) {
        for (std::size_t place = batch.begin; place < batch.end; ++place) {
            const ActorIndex actor = m_agents.actors()[place];
            const Agent& agent = m_agents.values()[place];
            if (agent.sight && m_brains.mind(actor).team != noTeam) {
                look(host, actor, *agent.sight, m_nearby[batch.number]);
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
    const std::uint32_t team = m_brains.mind(actor).team;
    for (const ActorIndex other : nearby) {
        if (const Mind* mind = m_brains.findMind(other);
            mind == nullptr || mind->team == team || mind->team == noTeam) {
            continue;
        }
        const Vec3 position = host.pose(other).position;
        const std::pair rank{glm::distance(pose.position, position), other};
        if (rank < nearest && sight.sees(host, pose, position)) {
            nearest = rank;
            agent.perception = {
                .seesEnemy = true, .remembersEnemy = true, .enemy = other, .lastSeenAt = position};
        }
    }
}

void Agents::think(Host& host, std::int64_t now, const Jobs& jobs) {
    AgentsOwner owner(host, m_ai, m_agents, m_orders);
    m_brains.think(owner, now, jobs);
    m_agents.forEach([&](ActorIndex actor, Agent& agent) { takeOrders(host, actor, agent); });
    carryOutOrders(host);
}

void Agents::swapBrain(Host& host, std::int64_t now, ActorIndex actor, const Id& graph) {
    if (Agent* agent = m_agents.find(actor)) {
        AgentsOwner owner(host, m_ai, m_agents, m_orders);
        m_brains.swap(owner, now, actor, graph);
        takeOrders(host, actor, *agent);
        carryOutOrders(host);
    }
}

void Agents::remove(Host& host, std::int64_t now, ActorIndex actor) {
    if (Agent* agent = m_agents.find(actor)) {
        AgentsOwner owner(host, m_ai, m_agents, m_orders);
        m_brains.remove(owner, now, actor);
        takeOrders(host, actor, *agent);
        m_agents.remove(actor);
        carryOutOrders(host);
    }
}

void Agents::archive(StateArchive& archive) {
    archive(m_brains);
    m_agents.forEach([this](ActorIndex actor, const Agent& /*agent*/) {
        if (m_brains.findMind(actor) == nullptr) {
            m_agents.remove(actor);
        }
    });
    archive(m_agents, m_steering);
}

void Agents::takeOrders(Host& host, ActorIndex actor, Agent& agent) {
    const MoveOrder::Kind kind = std::exchange(agent.order.kind, MoveOrder::Kind::Unchanged);
    if (kind == MoveOrder::Kind::Move) {
        host.requestMove(actor, agent.order.request);
    } else if (kind == MoveOrder::Kind::Stop) {
        host.stopMoving(actor);
    }
    if (agent.spawnsOrdered() > 0) {
        agent.spawned.clear();
    }
    for (const Order& order : agent.orders) {
        m_orders.emplace_back(actor, order);
    }
    agent.orders.clear();
}

// An order may stop a brain, whose last orders then join the end of the queue.
void Agents::carryOutOrders(Host& host) {
    if (std::exchange(m_isCarryingOut, true)) {
        return;
    }
    for (std::size_t next = 0; next < m_orders.size();) {
        const auto [actor, order] = m_orders[next++];
        const std::optional<ActorIndex> spawned = host.carryOut(actor, order);
        if (std::holds_alternative<SpawnOrder>(order) && m_agents.has(actor)) {
            m_agents[actor].spawned.push_back(spawned);
        }
    }
    m_orders.clear();
    m_isCarryingOut = false;
}

} // namespace sandtable
