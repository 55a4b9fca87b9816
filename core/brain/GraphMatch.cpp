#include "brain/GraphMatch.h"

#include "brain/machine/State.h"

namespace sandtable {
namespace {

bool haveOneLayout(const CompiledGraph::Anatomy& one, const CompiledGraph::Anatomy& other) {
    return std::ranges::equal(
        one.pieces, other.pieces, [](const StatePiece& first, const StatePiece& second) {
            return first.holds == second.holds &&
                   (first.size == second.size || first.holds == Holds::ByChild);
        });
}

/// Of one type, and for a node that runs a graph or a custom node, the same one.
bool areOfOneKind(const NodeDefinition& one, const NodeDefinition& other) {
    return one.type == other.type &&
           (!one.type->isCustom() || one.fields["node"] == other.fields["node"]) &&
           (!one.type->runsGraph() || one.fields["graph"] == other.fields["graph"]);
}

std::vector<std::uint32_t> statesIn(const CompiledGraph& graph, std::uint32_t node) {
    std::vector<std::uint32_t> states = graph.anatomy(node).attachments;
    std::erase_if(states, [&](std::uint32_t below) {
        return dynamic_cast<const State*>(&graph.node(below)) == nullptr;
    });
    return states;
}

std::vector<Key> topKeysOf(const CompiledGraph& graph) {
    std::vector<Key> keys;
    for (const Record& key : graph.definition().keys) {
        keys.push_back(*graph.keys().find(key.name));
    }
    return keys;
}

std::vector<Operand> itemsOf(const KeyRef& key, const std::byte* block) {
    std::vector<Operand> items(key.capacity > 0 ? key.count(block) : 1);
    for (std::size_t item = 0; item < items.size(); ++item) {
        items[item] = key.load(block, item);
    }
    return items;
}

} // namespace

void carryKeys(const KeyBlock& before, const std::byte* from, const KeyBlock& after,
               std::byte* to) {
    using enum KeyWrite::Operation;
    for (const Key& key : after.keys) {
        const auto old = std::ranges::find_if(before.keys, [&](const Key& other) {
            return other.declaration->id == key.declaration->id;
        });
        if (old == before.keys.end() || old->type.element != key.type.element ||
            old->type.isList != key.type.isList ||
            itemsOf(old->place, before.initial) != itemsOf(key.place, after.initial)) {
            continue;
        }
        KeyWrite{key.place, Clear}.applyTo(to);
        for (const Operand& item : itemsOf(old->place, from)) {
            KeyWrite{key.place, key.type.isList ? Add : Set, item}.applyTo(to);
        }
    }
}

GraphMatch::GraphMatch(const CompiledGraph& before, const CompiledGraph& after)
    : m_before(before), m_after(after), m_places(before.nodeCount()) {
    if (before.nodeCount() > 0 && after.nodeCount() > 0 &&
        before.origin(0).node->id == after.origin(0).node->id) {
        pair(0, 0);
    }
}

void GraphMatch::pair(std::uint32_t old, std::uint32_t now) {
    using Anatomy = CompiledGraph::Anatomy;
    if (!areOfOneKind(*m_before.origin(old).node, *m_after.origin(now).node) ||
        !haveOneLayout(m_before.anatomy(old), m_after.anatomy(now))) {
        return;
    }
    m_places[old] = now;
    for (const auto group : {&Anatomy::children, &Anatomy::attachments}) {
        std::map<Id, std::uint32_t> byId;
        for (const std::uint32_t below : m_after.anatomy(now).*group) {
            byId.emplace(m_after.origin(below).node->id, below);
        }
        for (const std::uint32_t below : m_before.anatomy(old).*group) {
            if (const auto found = byId.find(m_before.origin(below).node->id);
                found != byId.end()) {
                pair(below, found->second);
            }
        }
    }
}

bool GraphMatch::isRetuned(std::uint32_t node) const {
    const std::optional<std::uint32_t> now = (*this)[node];
    return now &&
           !m_before.origin(node).node->fields.hasValuesOf(m_after.origin(*now).node->fields);
}

std::vector<std::uint32_t> GraphMatch::lostBranches() const {
    std::vector<std::uint32_t> lost;
    for (std::uint32_t node = 0; node < m_places.size(); ++node) {
        if (const auto parent = m_before.anatomy(node).parent;
            !m_places[node] && (!parent || m_places[*parent])) {
            lost.push_back(node);
        }
    }
    return lost;
}

void GraphMatch::carry(const std::byte* from, std::byte* to) const {
    const std::byte* oldStart = m_before.initialState().data();
    const std::byte* newStart = m_after.initialState().data();
    carryKeys({topKeysOf(m_before), oldStart}, from, {topKeysOf(m_after), newStart}, to);
    for (std::uint32_t old = 0; old < m_places.size(); ++old) {
        const std::optional<std::uint32_t> now = m_places[old];
        if (!now) {
            continue;
        }
        const CompiledGraph::Anatomy& anatomy = m_before.anatomy(old);
        carryKeys({anatomy.ports, oldStart}, from, {m_after.anatomy(*now).ports, newStart}, to);
        for (std::size_t piece = 0; piece < anatomy.pieces.size(); ++piece) {
            carryPiece(old, *now, piece, from, to);
        }
    }
}

void GraphMatch::carryPiece(std::uint32_t old, std::uint32_t now, std::size_t piece,
                            const std::byte* from, std::byte* to) const {
    const StatePiece& source = m_before.anatomy(old).pieces[piece];
    const std::span held(from + source.offset, source.size);
    std::byte* target = to + m_after.anatomy(now).pieces[piece].offset;
    if (source.holds == Holds::Own) {
        std::ranges::copy(held, target);
        return;
    }
    const std::vector<std::optional<std::size_t>> places =
        source.holds == Holds::StatePlace
            ? placesAmong(statesIn(m_before, old), statesIn(m_after, now))
            : placesAmong(m_before.anatomy(old).children, m_after.anatomy(now).children);
    if (source.holds == Holds::ByChild) {
        for (std::size_t child = 0; child < places.size(); ++child) {
            if (const std::optional<std::size_t> place = places[child]) {
                target[*place] = held[child];
            }
        }
        return;
    }
    const std::size_t was = loadBytes<std::uint16_t>(held.data());
    std::size_t place = 0;
    if (source.holds == Holds::StatePlace) {
        const std::optional<std::size_t> state =
            was - 1 < places.size() ? places[was - 1] : std::nullopt;
        place = state ? *state + 1 : 0;
    } else if (was > 0 || m_before.isRunning(old, from)) {
        // A child that is gone leaves its turn to whatever now follows the one before it.
        for (std::size_t child = 0; child <= was && child < places.size(); ++child) {
            const std::optional<std::size_t> kept = places[child];
            place = kept ? *kept + static_cast<std::size_t>(child < was) : place;
        }
    }
    storeBytes(target, static_cast<std::uint16_t>(place));
}

std::vector<std::optional<std::size_t>>
GraphMatch::placesAmong(const std::vector<std::uint32_t>& olds,
                        const std::vector<std::uint32_t>& nows) const {
    std::vector<std::optional<std::size_t>> places(olds.size());
    std::ranges::transform(olds, places.begin(),
                           [&](std::uint32_t old) -> std::optional<std::size_t> {
                               const std::optional<std::uint32_t> now = m_places[old];
                               if (!now) {
                                   return std::nullopt;
                               }
                               return std::ranges::lower_bound(nows, *now) - nows.begin();
                           });
    return places;
}

} // namespace sandtable
