#include "project/edits/GraphEdits.h"

#include "agents/Definitions.h"
#include "project/GraphLayout.h"
#include "project/GraphWalk.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

/// Empty for a node that is not in one.
Id machineOf(const Graph& graph, const Id& node) {
    const std::vector<Id> lineage = lineageOf(graph, node);
    const auto machine = std::ranges::find_if(
        lineage, [&](const Id& id) { return graph.nodes.at(id).type == "state_machine"; });
    return machine == lineage.end() ? Id() : *machine;
}

bool isBranchOfChoice(const Graph& graph, const Id& child) {
    const GraphNode* node = findIn(graph.nodes, child);
    return node != nullptr && node->type != "only_if";
}

void takeFromParents(Graph& graph, const std::set<Id>& nodes) {
    for (auto& [id, parent] : graph.nodes) {
        bool keepsPlaces = false;
        for (auto index = std::ssize(parent.children); index-- > 0;) {
            Id& child = parent.children[index];
            if (!child.empty() && !nodes.contains(child)) {
                keepsPlaces =
                    keepsPlaces || (hasFixedPlaces(parent) && isBranchOfChoice(graph, child));
            } else if (keepsPlaces && (child.empty() || isBranchOfChoice(graph, child))) {
                child = {};
            } else {
                parent.children.erase(parent.children.begin() + index);
            }
        }
    }
}

bool isCrowded(const Graph& graph, const Vec2& point) {
    return std::ranges::any_of(graph.layout, [&](const auto& entry) {
        const Vec2 gap = glm::abs(entry.second - point);
        return gap.x < nodeWidth + 8 && gap.y < nodeHeight;
    });
}

} // namespace

std::string unusedStateName(const Graph& graph, const std::string& base) {
    std::string name = base;
    const auto isTaken = [&](const auto& entry) {
        return entry.second.type == "state" && entry.second.name == name;
    };
    for (int number = 2; std::ranges::any_of(graph.nodes, isTaken); ++number) {
        name = fmt::format("{} {}", base.empty() ? "State" : base, number);
    }
    return name;
}

void addNode(Graph& graph, const Id& id, std::string type, const Vec2& position) {
    pinLayout(graph);
    if (!graph.nodes.contains(graph.root)) {
        graph.root = id;
    }
    std::string name = type == "state" ? unusedStateName(graph, {}) : "";
    graph.nodes[id] = {.type = std::move(type), .name = std::move(name)};
    moveNode(graph, id, position);
}

void removeNodes(Graph& graph, const std::vector<Id>& nodes) {
    pinLayout(graph);
    std::set<Id> gone(nodes.begin(), nodes.end());
    for (const auto& [id, node] : graph.nodes) {
        for (const Id& child : node.children) {
            const GraphNode* below = findIn(graph.nodes, child);
            if (below != nullptr && below->type == "transition" &&
                (gone.contains(id) || gone.contains(targetState(*below)))) {
                gone.insert(child);
            }
        }
    }
    takeFromParents(graph, gone);
    if (gone.contains(graph.root)) {
        const std::vector<Id>& children = graph.nodes.at(graph.root).children;
        graph.root = children.size() == 1 ? children.front() : Id();
    }
    for (const Id& node : gone) {
        graph.nodes.erase(node);
        graph.layout.erase(node);
        graph.folded.erase(node);
    }
}

std::optional<std::string> whyNotAdopt(const Project& project, const Graph& graph, const Id& parent,
                                       const std::string& type, const Id& except) {
    const GraphNode& node = graph.nodes.at(parent);
    const NodeType* above = findNodeType(project, node.type);
    if (above == nullptr) {
        return "A node of an unknown type cannot be wired.";
    }
    const NodeType* below = findNodeType(project, type);
    if (const auto cause =
            below != nullptr ? standardNodes().whyMisplaced(*below, above) : std::nullopt) {
        return fmt::format("{} {}.", below->descriptor.label, *cause);
    }
    const auto attaches = [&](const std::string& id) {
        return std::ranges::count(above->attachments, id) > 0;
    };
    const auto others = std::ranges::count_if(node.children, [&](const Id& id) {
        return id != except && !id.empty() &&
               (!graph.nodes.contains(id) || !attaches(graph.nodes.at(id).type));
    });
    if (!attaches(type) && std::cmp_greater_equal(others, above->maxChildren())) {
        return fmt::format("{} takes {}.", offerFor(project, node.type).label, above->childLimit());
    }
    return std::nullopt;
}

std::optional<std::string> whyNotConnect(const Project& project, const Graph& graph,
                                         const Id& parent, const Id& child) {
    if (std::ranges::count(lineageOf(graph, parent), child) > 0) {
        return "A node cannot go below itself.";
    }
    return whyNotAdopt(project, graph, parent, graph.nodes.at(child).type, child);
}

void connectNodes(Graph& graph, const Id& parent, const Id& child) {
    disconnectNode(graph, child);
    graph.folded.erase(parent);
    std::vector<Id>& children = graph.nodes.at(parent).children;
    const auto liesRight = [&](const Id& sibling) {
        const Vec2* place = findIn(graph.layout, sibling);
        return place != nullptr && place->x > graph.layout.at(child).x;
    };
    // A machine is not laid out in order, and wiring a state in must not change where it starts.
    const bool goesLast =
        isState(graph.nodes.at(child)) || graph.nodes.at(child).type == "transition";
    if (const auto vacancy = std::ranges::find(children, Id());
        vacancy != children.end() && isBranchOfChoice(graph, child)) {
        *vacancy = child;
    } else {
        children.insert(goesLast ? children.end() : std::ranges::find_if(children, liesRight),
                        child);
    }
    if (graph.root == child || !graph.nodes.contains(graph.root)) {
        graph.root = lineageOf(graph, parent).back();
    }
}

void disconnectNode(Graph& graph, const Id& child) {
    pinLayout(graph);
    takeFromParents(graph, {child});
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
    constexpr std::array<std::array<std::string_view, 2>, 5> starts{{{},
                                                                     {"state_machine", "state"},
                                                                     {"decide"},
                                                                     {"priority", "task"},
                                                                     {"planner", "plan_action"}}};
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
        place.y += rowPitch;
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
        // Their outer edges change places, so branches of different widths do not overlap.
        const std::vector<Id> first = branchOf(graph, {by < 0 ? other : node});
        const std::vector<Id> second = branchOf(graph, {by < 0 ? node : other});
        const Area left = areaOf(graph, first);
        const Area right = areaOf(graph, second);
        moveNodes(graph, first, {right.max.x - left.max.x, 0});
        moveNodes(graph, second, {left.min.x - right.min.x, 0});
    }
    std::swap(siblings[from], siblings[from + by]);
    takeFromParents(graph, {}); // An empty place that is now last holds nothing open.
}

} // namespace sandtable
