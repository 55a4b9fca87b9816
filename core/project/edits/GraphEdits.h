#pragma once

#include "project/NodeTypes.h"
#include "project/edits/CanvasEdits.h"

namespace sandtable {

/// Transitions name states, so each needs a name of its own. An empty one stands for "State".
std::string unusedStateName(const Graph& graph, const std::string& base);

/// A graph without a root gets this node as its root.
void addNode(Graph& graph, const Id& id, std::string type, const Vec2& position);
/// Their children stay, as loose nodes. The transitions from and to a state go with it.
void removeNodes(Graph& graph, const std::vector<Id>& nodes);

/// A sentence for the designer, if a new node of this type cannot go under `parent`. The child
/// `except` is not counted.
std::optional<std::string> whyNotAdopt(const Project& project, const Graph& graph, const Id& parent,
                                       const std::string& type, const Id& except = {});
/// The same, if `child` cannot go under `parent`.
std::optional<std::string> whyNotConnect(const Project& project, const Graph& graph,
                                         const Id& parent, const Id& child);
/// The child leaves its old parent, and joins its new siblings by where it lies from left to right.
/// Wiring a node above the root makes the top of that tree the root.
void connectNodes(Graph& graph, const Id& parent, const Id& child);
void disconnectNode(Graph& graph, const Id& child);
/// For a state, it makes that the first of those beside it instead.
void makeRoot(Graph& graph, const Id& node);

/// Whether a wire from one node to the other means a transition: both are states of one machine.
bool canTransit(const Graph& graph, const Id& from, const Id& to);
/// It is tried after the state's other transitions, and is placed clear of other nodes.
void addTransition(Graph& graph, const Id& id, const Id& from, const Id& to);

/// Gives an empty graph the nodes that one of this kind begins with.
void startGraph(Graph& graph, GraphKind kind);

/// Swaps a node with the sibling `by` places later, in order and, outside a machine, on the canvas.
void reorderNode(Graph& graph, const Id& node, int by);

} // namespace sandtable
