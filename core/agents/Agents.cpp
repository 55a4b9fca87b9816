#include "agents/Agents.h"

#include "agents/ChannelAction.h"
#include "agents/Components.h"
#include "agents/queries/Query.h"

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
               std::uint64_t seed, GameNodes gameNodes, std::span<const std::string> inheritedTexts)
    : m_faculties(ai, tickRate),
      m_brains(ai, standardNodes(),
               {tickRate, seed, ai.teams.size() + 1, std::move(gameNodes), inheritedTexts}),
      m_steering(ai.flocks, m_faculties.senses, tickRate) {
    for (const Route& route : routes) {
        addRoute(route);
    }
    for (const Record& team : ai.teams) {
        m_teams.emplace(team.id, static_cast<std::uint32_t>(m_teams.size() + 1));
    }
}

void Agents::addRoute(const Route& route) {
    m_routes.emplace(route.id, &route);
    m_steering.addRoute(route);
}

ActorIndex Agents::add(const ActorDefinition& actor, const Id& id) {
    const Fields* brain = actor.component(brainComponent());
    const ActorIndex index =
        m_brains.add({.actor = id, .graph = brain != nullptr ? brain->get<Id>("graph") : Id()});
    m_faculties.agents.add(index, {});
    refit(index, actor);
    return index;
}

void Agents::refit(ActorIndex actor, const ActorDefinition& definition) {
    Agent& agent = m_faculties.agents[actor];
    const auto* route = follow(m_routes, definition.component(patrolComponent()), "route");
    const Route* walked = route != nullptr ? *route : nullptr;
    agent.routeStep = std::exchange(agent.route, walked) == walked ? agent.routeStep : 0;
    const auto* named = follow(m_teams, definition.component(teamComponent()), "team");
    const std::uint32_t team = named != nullptr ? *named : noTeam;
    m_faculties.senses.fit(actor, definition, team);
    m_faculties.slots.fit(actor, definition);
    m_faculties.arsenal.fit(actor, definition);
    m_faculties.gazetteer.fit(actor, definition);
    const Fields* brain = definition.component(brainComponent());
    m_brains.refit(actor, team, brain != nullptr ? brain->get<std::int32_t>("think_every") : 1);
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
    m_faculties.agents.clear();
    m_faculties.senses.clear();
    m_faculties.slots.clear();
    m_faculties.arsenal.clear();
    m_faculties.gazetteer.clearActors();
    m_brains.clear();
}

std::uint32_t Agents::numberOfTeam(const Id& team) const {
    const auto found = m_teams.find(team);
    return found == m_teams.end() ? noTeam : found->second;
}

void Agents::sense(Host& host, std::int64_t now, const Jobs& jobs) {
    senses().run(host, now, jobs, [&](const Happening& happening) { raise(host, happening); });
}

void Agents::raise(Host& host, const Happening& happening) {
    m_brains.post({{static_cast<std::uint32_t>(happening.event), operandFor(happening.other).x,
                    happening.place},
                   Outbox::Audience::Actor,
                   happening.actor});
    host.carryOut(happening.actor, happening);
}

void Agents::think(Host& host, std::int64_t now, const Jobs& jobs) {
    AgentsOwner owner(host, m_faculties);
    m_requests.clear(); // Any from between thinks is of a node that has been stopped.
    m_brains.think(owner, now, jobs);
    m_faculties.agents.forEach(
        [&](ActorIndex actor, Agent& agent) { takeOrders(host, actor, agent); });
    carryOutOrders(host, now);
    settleClaims(host, now);
}

void Agents::act(Host& host, std::int64_t now, const Jobs& jobs) {
    arsenal().finishReloads(host, now);
    m_faculties.agents.forEach([&](ActorIndex actor, Agent& agent) {
        if (agent.aim) {
            aim(host, now, actor, *agent.aim);
        }
    });
    m_steering.run(host, m_faculties.agents, jobs);
}

void Agents::aim(Host& host, std::int64_t now, ActorIndex actor, Aim& aim) {
    const std::optional<Belief> belief = aim.target && m_faculties.agents.has(*aim.target)
                                             ? senses().belief(host, actor, *aim.target)
                                             : std::nullopt;
    aim.point = belief ? belief->position : aim.point;
    const Pose pose = host.pose(actor);
    host.face(actor, aim.point - pose.position, aim.turnRate);
    constexpr double tolerance = 10.0;
    if (aim.shotsLeft != 0 && aim.target && belief && belief->isCurrent &&
        faces(pose, aim.point, tolerance) &&
        fire(host, now, actor, host.middleOf(*aim.target), belief->velocity)) {
        aim.shotsLeft -= aim.shotsLeft > 0 ? 1 : 0;
    }
}

std::optional<Survey> Agents::preview(const Host& host, std::int64_t now, ActorIndex actor,
                                      const Id& graph, const Id& node, const Vec3& probe) {
    const CompiledGraph* brain = m_brains.mind(actor).graph;
    std::optional<Survey> survey;
    for (std::size_t index = 0; brain != nullptr && index < brain->nodeCount() && !survey;
         ++index) {
        const auto* query = dynamic_cast<const Query*>(&brain->node(index));
        if (query != nullptr && brain->origin(index).graph->id == graph &&
            brain->origin(index).node->id == node) {
            inspect(host, now, actor, [&](Tick& tick) { survey = query->survey({tick, probe}); });
        }
    }
    return survey;
}

void Agents::inspect(const Host& host, std::int64_t now, ActorIndex actor,
                     const std::function<void(Tick&)>& visit) {
    AgentsOwner owner(host, m_faculties);
    m_brains.inspect(owner, now, actor, visit);
}

void Agents::swapBrain(Host& host, std::int64_t now, ActorIndex actor, const Id& graph) {
    if (Agent* agent = m_faculties.agents.find(actor)) {
        AgentsOwner owner(host, m_faculties);
        m_brains.swap(owner, now, actor, graph);
        takeOrders(host, actor, *agent);
        carryOutOrders(host, now);
    }
}

void Agents::remove(Host& host, std::int64_t now, ActorIndex actor) {
    if (Agent* agent = m_faculties.agents.find(actor)) {
        AgentsOwner owner(host, m_faculties);
        m_brains.remove(owner, now, actor);
        takeOrders(host, actor, *agent);
        forget(actor);
        carryOutOrders(host, now);
    }
}

void Agents::forget(ActorIndex actor) {
    m_faculties.agents.remove(actor);
    m_faculties.senses.remove(actor);
    m_faculties.slots.remove(actor);
    m_faculties.arsenal.remove(actor);
    m_faculties.gazetteer.remove(actor);
}

void Agents::archive(StateArchive& archive) {
    ARCHIVE_FIELDS(archive, m_brains);
    m_faculties.agents.forEach([this](ActorIndex actor, const Agent& /*agent*/) {
        if (m_brains.findMind(actor) == nullptr) {
            forget(actor);
        }
    });
    ARCHIVE_FIELDS(archive, m_faculties.agents, m_faculties.senses, m_faculties.slots,
                   m_faculties.arsenal);
}

void Agents::takeOrders(Host& host, ActorIndex actor, Agent& agent) {
    const MoveOrder::Kind kind = std::exchange(agent.order.kind, MoveOrder::Kind::Unchanged);
    if (kind == MoveOrder::Kind::Move) {
        host.requestMove(actor, agent.order.request);
    } else if (kind == MoveOrder::Kind::Stop) {
        host.stopMoving(actor);
    }
    if (agent.questionsAsked() > 0) {
        agent.answers.clear();
    }
    for (const Errand& errand : agent.errands) {
        m_faculties.errands.emplace_back(actor, errand);
    }
    agent.errands.clear();
}

// An order may stop a brain, whose last orders then join the end of the queue.
void Agents::carryOutOrders(Host& host, std::int64_t now) {
    if (std::exchange(m_isCarryingOut, true)) {
        return;
    }
    for (std::size_t next = 0; next < m_faculties.errands.size();) {
        const auto [actor, errand] = m_faculties.errands[next++];
        const Operand answer = carryOut(host, now, actor, errand);
        if (Agent::isQuestion(errand) && m_faculties.agents.has(actor)) {
            m_faculties.agents[actor].answers.push_back(answer);
        }
    }
    m_faculties.errands.clear();
    m_isCarryingOut = false;
}

Operand Agents::carryOut(Host& host, std::int64_t now, ActorIndex actor, const Errand& errand) {
    const auto* order = std::get_if<Order>(&errand);
    if (const auto* happening = std::get_if<Happening>(order)) {
        raise(host, *happening);
    } else if (order != nullptr) {
        return operandFor(host.carryOut(actor, *order));
    } else if (const auto* transfer = std::get_if<Transfer>(&errand)) {
        return scalar(transfer->commit(host, m_brains, actor));
    } else if (const auto* noise = std::get_if<Noise>(&errand)) {
        senses().makeNoise(*noise);
    } else if (const auto* release = std::get_if<SlotRelease>(&errand)) {
        m_faculties.slots.release(*release, now);
    } else {
        m_requests.push_back(std::get<SlotRequest>(errand));
    }
    return {};
}

// After every release, and those who have waited come first.
void Agents::settleClaims(const Host& host, std::int64_t now) {
    Slots& all = m_faculties.slots;
    all.serveQueues(now);
    for (const SlotRequest& request : m_requests) {
        Agent* agent = m_faculties.agents.find(request.ticket.actor);
        Claim* claim = agent != nullptr ? agent->claimOf(request.ticket.node) : nullptr;
        if (claim == nullptr || std::exchange(claim->isAnswered, true)) {
            continue;
        }
        if (const std::optional<Berth> berth = all.choose(host, request, now)) {
            all.take(*berth, request.ticket);
            claim->object = berth->object;
        }
    }
}

} // namespace sandtable
