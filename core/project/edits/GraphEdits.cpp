#include "project/edits/GraphEdits.h"

#include "agents/Definitions.h"
#include "project/GraphLayout.h"
#include "project/GraphWalk.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

/// The node, its parent, and so on up.
std::vector<Id> lineageOf(const Graph& graph, const Id& node) {
    std::vector<Id> lineage;
    for (Id next = node; !next.empty() && std::ranges::count(lineage, next) == 0;
         next = parentOf(graph, next)) {
        lineage.push_back(next);
    }
    return lineage;
}

void shiftSubtree(Graph& graph, const Id& top, double by) {
    Graph subtree = graph;
    subtree.root = top;
    for (const NodeVisit& visit : walkFromRoot(subtree)) {
        graph.layout.at(visit.id).x += by;
    }
}

/// Pins the nodes that have no stored place, which would otherwise jump as the graph changes.
void pinLayout(Graph& graph) {
    graph.layout = completeLayout(graph);
}

} // namespace

void addNode(Graph& graph, const Id& id, std::string type, const Vec2& position) {
    pinLayout(graph);
    if (!graph.nodes.contains(graph.root)) {
        graph.root = id;
    }
    graph.nodes[id] = {.type = std::move(type)};
    moveNode(graph, id, position);
}

void removeNode(Graph& graph, const Id& node) {
    disconnectNode(graph, node);
    if (graph.root == node) {
        const std::vector<Id>& children = graph.nodes.at(node).children;
        graph.root = children.size() == 1 ? children.front() : Id();
    }
    graph.nodes.erase(node);
    graph.layout.erase(node);
}

void moveNode(Graph& graph, const Id& node, const Vec2& position) {
    graph.layout[node] = {roundTo(position.x, 1), roundTo(position.y, 1)};
}

std::optional<std::string> whyNotConnect(const Graph& graph, const Id& parent, const Id& child) {
    const GraphNode& node = graph.nodes.at(parent);
    const NodeType* type = standardNodes().find(node.type);
    if (type == nullptr) {
        return "A node of an unknown type cannot be wired.";
    }
    if (std::ranges::count(lineageOf(graph, parent), child) > 0) {
        return "A node cannot go below itself.";
    }
    if (node.children.size() - std::ranges::count(node.children, child) >= type->maxChildren()) {
        return fmt::format("{} takes {}.", type->descriptor.label, type->childLimit());
    }
    return std::nullopt;
}

void connectNodes(Graph& graph, const Id& parent, const Id& child) {
    disconnectNode(graph, child);
    std::vector<Id>& children = graph.nodes.at(parent).children;
    const auto liesRight = [&](const Id& sibling) {
        const Vec2* place = findIn(graph.layout, sibling);
        return place != nullptr && place->x > graph.layout.at(child).x;
    };
    children.insert(std::ranges::find_if(children, liesRight), child);
    if (graph.root == child || !graph.nodes.contains(graph.root)) {
        graph.root = lineageOf(graph, parent).back();
    }
}

void disconnectNode(Graph& graph, const Id& child) {
    pinLayout(graph);
    for (auto& [id, node] : graph.nodes) {
        std::erase(node.children, child);
    }
}

void makeRoot(Graph& graph, const Id& node) {
    disconnectNode(graph, node);
    graph.root = node;
}

void reorderNode(Graph& graph, const Id& node, int by) {
    GraphNode* parent = findIn(graph.nodes, parentOf(graph, node));
    if (parent == nullptr) {
        return;
    }
    std::vector<Id>& siblings = parent->children;
    const std::ptrdiff_t from = std::ranges::find(siblings, node) - siblings.begin();
    if (from + by < 0 || from + by >= std::ssize(siblings)) {
        return;
    }
    pinLayout(graph);
    if (const Id& other = siblings[from + by]; graph.nodes.contains(other)) {
        const double gap = graph.layout.at(other).x - graph.layout.at(node).x;
        shiftSubtree(graph, node, gap);
        shiftSubtree(graph, other, -gap);
    }
    std::swap(siblings[from], siblings[from + by]);
}

} // namespace sandtable
