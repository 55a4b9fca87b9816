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
    : m_brains(ai, standardNodes(), {tickRate, seed, ai.teams.size() + 1, std::move(gameNodes)}) {
    for (const Route& route : routes) {
        m_routes.emplace(route.id, &route);
    }
    for (const Record& team : ai.teams) {
        m_teams.emplace(team.id, static_cast<std::uint32_t>(m_teams.size() + 1));
    }
}

ActorIndex Agents::add(const ActorDefinition& actor) {
    Agent& agent = m_agents.emplace_back();
    MindSetup mind{.actor = actor.id, .team = noTeam};
    if (const Fields* brain = actor.component(brainComponent())) {
        mind.graph = brain->get<Id>("graph");
        mind.interval = brain->get<std::int32_t>("think_every");
    }
    if (const auto* route = follow(m_routes, actor.component(patrolComponent()), "route")) {
        agent.route = *route;
    }
    if (const auto* team = follow(m_teams, actor.component(teamComponent()), "team")) {
        mind.team = *team;
    }
    if (const Fields* sight = actor.component(sightComponent())) {
        agent.sight.emplace(*sight);
    }
    m_nearby.resize(batchCount(m_agents.size()));
    return m_brains.add(mind);
}

void Agents::setStartingKeys(std::span<const ActorDefinition> actors) {
    const std::map<Id, ActorIndex> indices = indicesById(actors);
    for (ActorIndex actor = 0; actor < actors.size(); ++actor) {
        for (const auto& [name, value] : actors[actor].keys) {
            if (const Id* other = std::get_if<Id>(&value); other == nullptr) {
                m_brains.setKey(actor, name, value);
            } else if (indices.contains(*other)) {
                m_brains.setKeyToActor(actor, name, indices.at(*other));
            }
        }
    }
}

void Agents::sense(const Host& host, const Jobs& jobs) {
    parallelFor(jobs, m_agents.size(), [&](const Batch& batch) {
        for (auto actor = static_cast<ActorIndex>(batch.begin); actor < batch.end; ++actor) {
            const Agent& agent = m_agents[actor];
            if (agent.sight && teamOf(actor) != noTeam) {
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
    for (const ActorIndex other : nearby) {
        if (teamOf(other) == teamOf(actor) || teamOf(other) == noTeam) {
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
    AgentsOwner owner(host, m_agents);
    m_brains.think(owner, now, jobs);
    for (ActorIndex actor = 0; actor < m_agents.size(); ++actor) {
        commitOrder(host, actor);
    }
}

void Agents::swapBrain(Host& host, std::int64_t now, ActorIndex actor, const Id& graph) {
    AgentsOwner owner(host, m_agents);
    m_brains.swap(owner, now, actor, graph);
    commitOrder(host, actor);
}

void Agents::remove(Host& host, std::int64_t now, ActorIndex actor) {
    AgentsOwner owner(host, m_agents);
    m_brains.remove(owner, now, actor);
    commitOrder(host, actor);
    m_agents[actor].perception = {};
}

void Agents::commitOrder(Host& host, ActorIndex actor) {
    for (const DoorOrder& door : m_agents[actor].doorOrders) {
        host.setDoorOpen(door.door, door.opens);
    }
    m_agents[actor].doorOrders.clear();
    MoveOrder& order = m_agents[actor].order;
    const MoveOrder::Kind kind = std::exchange(order.kind, MoveOrder::Kind::Unchanged);
    if (kind == MoveOrder::Kind::Move) {
        host.requestMove(actor, order.request);
    } else if (kind == MoveOrder::Kind::Stop) {
        host.stopMoving(actor);
    }
}

std::uint32_t Agents::teamOf(ActorIndex actor) const {
    const Mind& mind = m_brains.mind(actor);
    return mind.alive ? mind.team : noTeam;
}

} // namespace sandtable
