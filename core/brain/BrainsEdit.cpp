#include "brain/Brains.h"

namespace sandtable {

GraphMatches Brains::matchWith(const Brains& edited) const {
    GraphMatches matches;
    for (const CompiledGraph& graph : m_graphs) {
        if (const CompiledGraph* now = edited.graphAt(
                indexOfId(edited.m_symbols.library().graphs, graph.definition().id))) {
            matches.try_emplace(&graph, graph, *now);
        }
    }
    return matches;
}

void Brains::stopLost(BrainOwner& owner, std::int64_t now, ActorIndex actor,
                      const GraphMatches& matches) {
    if (const auto match = matches.find(m_minds[actor].graph); match != matches.end()) {
        stopNodes(owner, now, actor, match->second.lostBranches());
    } else {
        replaceGraph(owner, now, actor, nullptr);
    }
}

std::vector<Key> Brains::keysIn(Scope scope) const {
    std::vector<Key> keys;
    for (const Record& declared : m_symbols.library().keys) {
        if (const Key* key = m_symbols.keys().find(declared.name); key->place.scope == scope) {
            keys.push_back(*key);
        }
    }
    return keys;
}

void Brains::carryFrom(const Brains& old, const GraphMatches& matches,
                       const Renumbering& renumbering) {
    const auto carrierOf = [&](Scope scope) {
        return [&, scope, before = old.keysIn(scope), after = keysIn(scope)](const std::byte* from,
                                                                             std::byte* to) {
            carryKeys({before, old.m_symbols.initialBlock(scope).data()}, from,
                      {after, m_symbols.initialBlock(scope).data()}, to);
        };
    };
    carrierOf(Scope::World)(old.m_worldKeys.data(), m_worldKeys.data());
    for (std::uint32_t team = 0; team < old.m_teamKeys.size(); ++team) {
        // Those of a team that is gone would land on the keys that the teamless share.
        if (const std::uint32_t now = renumbering("teams", team); now != 0 || team == 0) {
            carrierOf(Scope::Team)(old.m_teamKeys[team].data(), m_teamKeys[now].data());
        }
    }
    const auto carryOwnKeys = carrierOf(Scope::Actor);
    m_minds.forEach([&](ActorIndex actor, Mind& mind) {
        const Mind* was = old.findMind(actor);
        if (was == nullptr) {
            return;
        }
        const auto match = matches.find(was->graph);
        const bool thinks = match != matches.end();
        install(actor,
                thinks ? graphAt(indexOfId(m_symbols.library().graphs, was->graph->definition().id))
                       : nullptr);
        const std::byte* from = old.m_memory.data() + was->memoryOffset;
        std::byte* to = m_memory.data() + mind.memoryOffset;
        carryOwnKeys(from, to);
        if (thinks) {
            match->second.carry(from + old.m_actorKeyBytes, to + m_actorKeyBytes);
        }
        mind.result = was->result;
        mind.random = was->random;
        mind.inbox = was->inbox;
        for (Event& event : mind.inbox.events) {
            event.type = renumbering("events", event.type);
        }
    });
    m_seed = old.m_seed;
    m_nextActor = std::max(m_nextActor, old.m_nextActor);
}

} // namespace sandtable
