#pragma once

#include "project/Project.h"

namespace sandtable {

struct NodeVisit {
    Id id;
    std::optional<std::size_t> parent; ///< A position in the same list.
    std::size_t depth = 0;
};

/// The nodes that run: the root and all below it, parents first, children in order. Each comes
/// once, whatever is wrong with the draft.
std::vector<NodeVisit> walkFromRoot(const Graph& graph);
/// The same, followed by each loose tree.
std::vector<NodeVisit> walkAll(const Graph& graph);

/// Empty for a node without a parent.
Id parentOf(const Graph& graph, const Id& node);

} // namespace sandtable
