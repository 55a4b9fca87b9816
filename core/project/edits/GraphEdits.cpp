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

/// Empty for a node that is not in one.
Id machineOf(const Graph& graph, const Id& node) {
    const std::vector<Id> lineage = lineageOf(graph, node);
    const auto machine = std::ranges::find_if(
        lineage, [&](const Id& id) { return graph.nodes.at(id).type == "state_machine"; });
    return machine == lineage.end() ? Id() : *machine;
}

bool isCrowded(const Graph& graph, const Vec2& point) {
    return std::ranges::any_of(graph.layout, [&](const auto& entry) {
        const Vec2 gap = glm::abs(entry.second - point);
        return gap.x < nodeWidth + 8 && gap.y < nodeHeight;
    });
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
    std::vector<Id> transitions;
    for (const auto& [id, other] : graph.nodes) {
        if (other.type == "transition" && id != node &&
            (targetState(other) == node ||
             std::ranges::count(graph.nodes.at(node).children, id) > 0)) {
            transitions.push_back(id);
        }
    }
    for (const Id& transition : transitions) {
        disconnectNode(graph, transition);
        graph.nodes.erase(transition);
        graph.layout.erase(transition);
    }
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

std::optional<std::string> whyNotConnect(const Project& project, const Graph& graph,
                                         const Id& parent, const Id& child) {
    const GraphNode& node = graph.nodes.at(parent);
    const NodeType* type = findNodeType(project, node.type);
    if (type == nullptr) {
        return "A node of an unknown type cannot be wired.";
    }
    if (std::ranges::count(lineageOf(graph, parent), child) > 0) {
        return "A node cannot go below itself.";
    }
    const auto isAttached = [&](const Id& id) {
        const GraphNode* below = findIn(graph.nodes, id);
        return below != nullptr && std::ranges::count(type->attachments, below->type) > 0;
    };
    const NodeType* childType = findNodeType(project, graph.nodes.at(child).type);
    if (const auto cause =
            childType != nullptr ? standardNodes().whyMisplaced(*childType, type) : std::nullopt) {
        return fmt::format("{} {}.", childType->descriptor.label, *cause);
    }
    const auto others = std::ranges::count_if(
        node.children, [&](const Id& id) { return id != child && !isAttached(id); });
    if (!isAttached(child) && std::cmp_greater_equal(others, type->maxChildren())) {
        return fmt::format("{} takes {}.", offerFor(project, node.type).label, type->childLimit());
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
    // A machine is not laid out in order, and wiring a state in must not change where it starts.
    const bool goesLast =
        isState(graph.nodes.at(child)) || graph.nodes.at(child).type == "transition";
    children.insert(goesLast ? children.end() : std::ranges::find_if(children, liesRight), child);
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
    GraphNode* parent = findIn(graph.nodes, parentOf(graph, node));
    disconnectNode(graph, node);
    if (parent != nullptr && isState(graph.nodes.at(node))) {
        parent->children.insert(parent->children.begin(), node);
    } else {
        graph.root = node;
    }
}

bool canTransit(const Graph& graph, const Id& from, const Id& to) {
    const std::string& source = graph.nodes.at(from).type;
    return (source == "state" || source == "any_state") && isState(graph.nodes.at(to)) &&
           !machineOf(graph, from).empty() && machineOf(graph, from) == machineOf(graph, to);
}

void addTransition(Graph& graph, const Id& id, const Id& from, const Id& to) {
    pinLayout(graph);
    // Each goes to its own side of the line, so that a way there and a way back do not meet.
    const Vec2 way = graph.layout.at(to) - graph.layout.at(from);
    const Vec2 aside = way == Vec2(0.0) ? Vec2(1, 0) : glm::normalize(Vec2(-way.y, way.x));
    Vec2 place = graph.layout.at(from) + (way / 2.0) + (aside * 28.0);
    while (isCrowded(graph, place)) {
        place += aside * 8.0;
    }
    addNode(graph, id, "transition", place);
    graph.nodes.at(id).fields.values["to"] = to;
    graph.nodes.at(from).children.push_back(id);
}

void startGraph(Graph& graph, GraphKind kind) {
    constexpr std::array<std::array<std::string_view, 2>, 4> starts{
        {{}, {"state_machine", "state"}, {"decide"}, {"priority", "task"}}};
    Vec2 place(0.0);
    for (const std::string_view type : starts[static_cast<std::size_t>(kind)]) {
        if (type.empty()) {
            break;
        }
        const Id id = Id::random();
        addNode(graph, id, std::string(type), place);
        if (id != graph.root) {
            connectNodes(graph, graph.root, id);
        }
        place.y += 2 * nodeHeight;
    }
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
    const bool inMachine =
        isState(graph.nodes.at(node)) || graph.nodes.at(node).type == "transition";
    if (const Id& other = siblings[from + by]; graph.nodes.contains(other) && !inMachine) {
        const double gap = graph.layout.at(other).x - graph.layout.at(node).x;
        shiftSubtree(graph, node, gap);
        shiftSubtree(graph, other, -gap);
    }
    std::swap(siblings[from], siblings[from + by]);
}

} // namespace sandtable
