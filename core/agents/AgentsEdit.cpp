#include "agents/Agents.h"

namespace sandtable {

void Agents::stopLost(Host& host, std::int64_t now, const GraphMatches& matches) {
    AgentsOwner owner(host, m_faculties);
    m_faculties.agents.forEach([&](ActorIndex actor, Agent& agent) {
        m_brains.stopLost(owner, now, actor, matches);
        takeOrders(host, actor, agent);
    });
    carryOutOrders(host, now);
}

void Agents::carryFrom(Host& host, const Agents& old, const Renumbering& renumbering) {
    const GraphMatches matches = old.brains().matchWith(m_brains);
    m_brains.carryFrom(old.brains(), matches, renumbering);
    const auto matchOf = [&](ActorIndex actor) -> const GraphMatch* {
        const Mind* mind = old.brains().findMind(actor);
        const auto found = mind != nullptr ? matches.find(mind->graph) : matches.end();
        return found != matches.end() ? &found->second : nullptr;
    };
    m_faculties.agents.forEach([&](ActorIndex actor, Agent& agent) {
        if (const GraphMatch* match = matchOf(actor)) {
            renumberNodes(host, actor, agent, *match);
        }
    });
    m_faculties.slots.forEachTicket([&](Ticket& ticket) {
        if (const GraphMatch* match = matchOf(ticket.actor)) {
            ticket.node = (*match)[ticket.node].value_or(0);
        }
    });
}

void Agents::renumberNodes(Host& host, ActorIndex actor, Agent& agent, const GraphMatch& match) {
    for (const Channel channel : {Channel::Legs, Channel::Aim}) {
        std::optional<std::uint32_t>& node = agent.channels[static_cast<std::size_t>(channel)];
        // Without its channel, a node asks again on its next think, and so with its new values.
        const bool asksAgain = node && match.isRetuned(*node);
        node = node && !asksAgain ? match[*node] : std::nullopt;
        if (asksAgain && channel == Channel::Legs) {
            host.stopMoving(actor);
        } else if (asksAgain) {
            agent.aim.reset();
        }
    }
    for (Claim& claim : agent.claims) {
        claim.node = match[claim.node].value_or(0);
    }
    for (Behaviour& behaviour : agent.behaviours) {
        behaviour.node = match[behaviour.node].value_or(0);
    }
    std::ranges::sort(agent.behaviours, {}, &Behaviour::node);
}

} // namespace sandtable
