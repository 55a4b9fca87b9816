#pragma once

#include "project/Project.h"

namespace sandtable {

struct NodeVisit {
    Id id;
    std::optional<std::size_t> parent; ///< A position in the same list.
    std::size_t depth = 0;
};

/// The root and all below it, parents first, children in order. Each comes
/// once, whatever is wrong with the draft.
std::vector<NodeVisit> walkFromRoot(const Graph& graph);
/// As walkFromRoot, followed by each loose tree.
std::vector<NodeVisit> walkAll(const Graph& graph);

/// The nodes that run: as walkFromRoot, but for those that are absent. A node is absent if it is
/// disabled, if it needs children and all of them are absent, or if it is a transition to an absent
/// state.
std::vector<NodeVisit> walkRunning(const Project& project, const Graph& graph);

/// These nodes and all below them, each once.
std::vector<Id> branchOf(const Graph& graph, const std::vector<Id>& tops);
/// Those of these nodes that are not below another of them.
std::vector<Id> topsOf(const Graph& graph, const std::vector<Id>& nodes);
/// The node, its parent, and so on up.
std::vector<Id> lineageOf(const Graph& graph, const Id& node);
/// The nodes that folding hides, as if those in `open` were not folded. A folded state still shows
/// its own transitions.
std::set<Id> foldedAway(const Graph& graph, const std::set<Id>& open = {});
/// These nodes, and those that they hide by being folded.
std::vector<Id> withFoldedAway(const Graph& graph, const std::vector<Id>& nodes);

/// Empty for a node without a parent.
Id parentOf(const Graph& graph, const Id& node);

} // namespace sandtable
