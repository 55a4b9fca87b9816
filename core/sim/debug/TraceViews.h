#pragma once

#include "sim/Frame.h"
#include "sim/debug/Chronicle.h"
#include "sim/debug/GameTrace.h"

namespace sandtable {

/// A game's trace in the forms that the editor draws, with the names and looks of one bundle. What
/// the bundle lacks is passed over.
class TraceViews {
public:
    struct Focus {
        Id graph;
        std::optional<ActorIndex> picked;
        Id preferred; ///< A placed actor.
    };

    /// The bundle has one level.
    explicit TraceViews(std::shared_ptr<const Bundle> bundle);

    Frame frameAt(const GameTrace& trace, std::int64_t tick, const Focus& focus) const;
    Chronicle chronicleOf(const GameTrace& trace, ActorIndex actor) const;

private:
    ActorFrame actorFrom(ActorIndex actor, const GameTrace::Moment& moment) const;
    /// Whether one graph is the other, or has it as a subgraph.
    bool holds(const Id& outer, const Id& inner) const;
    std::optional<CompiledGraph::Origin> find(const std::pair<Id, Id>& node) const;
    ActorReport reportFrom(const ActorFrame& actor, const GameTrace::Standing& standing) const;

    std::shared_ptr<const Bundle> m_bundle;
    std::map<Id, ActorIndex> m_placed;
    std::map<std::pair<Id, Id>, CompiledGraph::Origin> m_nodes;
    std::multimap<Id, Id> m_subgraphs;
};

} // namespace sandtable
