#pragma once

#include "project/Project.h"

namespace sandtable {

/// A graph without a root gets this node as its root.
void addNode(Graph& graph, const Id& id, std::string type, const Vec2& position);
/// Its children stay, as loose nodes.
void removeNode(Graph& graph, const Id& node);
/// Never changes the order of children, so never changes what the graph does.
void moveNode(Graph& graph, const Id& node, const Vec2& position);

/// A sentence for the designer, if `child` cannot go under `parent`.
std::optional<std::string> whyNotConnect(const Graph& graph, const Id& parent, const Id& child);
/// The child leaves its old parent, and joins its new siblings by where it lies from left to right.
/// Wiring a node above the root makes the top of that tree the root.
void connectNodes(Graph& graph, const Id& parent, const Id& child);
void disconnectNode(Graph& graph, const Id& child);
void makeRoot(Graph& graph, const Id& node);

/// Swaps a node with the sibling `by` places later, in order and on the canvas.
void reorderNode(Graph& graph, const Id& node, int by);

} // namespace sandtable
