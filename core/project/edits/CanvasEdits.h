#pragma once

#include "project/GraphLayout.h"

namespace sandtable {

// None of these changes what a graph does, or its export.

/// Stores a place for each node that has none, which would otherwise jump as the graph changes.
void pinLayout(Graph& graph);
void moveNode(Graph& graph, const Id& node, const Vec2& position);
void moveNodes(Graph& graph, const std::vector<Id>& nodes, const Vec2& by);
/// Moves the other nodes left and right of `divide`, as far as it takes to clear `nodes`. Those in
/// `unmoved` stay.
void pushAside(Graph& graph, const std::vector<Id>& nodes, double divide,
               const std::vector<Id>& unmoved = {});
/// Comments go with the nodes that they were around.
void tidyGraph(Graph& graph, const NodeSizes& sizes = {});

/// Unfolding makes room for what it shows.
void setFolded(Graph& graph, const Id& node, bool folded);

/// Around `nodes`, or at `position` if there are none.
void addComment(Graph& graph, const Id& id, const std::vector<Id>& nodes, const Vec2& position,
                const NodeSizes& sizes = {});
/// Those whose centres it holds.
std::vector<Id> nodesWithin(const Graph& graph, const Comment& comment);

} // namespace sandtable
