#include "project/GraphWalk.h"

#include "project/NodeTypes.h"

#include <ranges>

namespace sandtable {
namespace {

// With a stack of its own: a draft can nest far deeper than the limit.
void walkFrom(const Graph& graph, const Id& top, std::set<Id>& seen,
              std::vector<NodeVisit>& visits) {
    std::vector<NodeVisit> pending{{top, std::nullopt, 0}};
    while (!pending.empty()) {
        const NodeVisit visit = std::move(pending.back());
        pending.pop_back();
        const GraphNode* node = findIn(graph.nodes, visit.id);
        if (node == nullptr || !seen.insert(visit.id).second) {
            continue;
        }
        for (std::size_t index = node->children.size(); index-- > 0;) {
            pending.push_back({node->children[index], visits.size(), visit.depth + 1});
        }
        visits.push_back(visit);
    }
}

std::set<Id> absentNodes(const Project& project, const Graph& graph) {
    std::set<Id> absent;
    if (std::ranges::none_of(graph.nodes,
                             [](const auto& entry) { return entry.second.disabled; })) {
        return absent;
    }
    const std::vector<NodeVisit> visits = walkFromRoot(graph);
    for (const NodeVisit& visit : std::views::reverse(visits)) {
        const GraphNode& node = graph.nodes.at(visit.id);
        const NodeType* type = findNodeType(project, node.type);
        std::vector<Id> children = node.children;
        std::erase_if(children, [&](const Id& child) {
            return type == nullptr || !graph.nodes.contains(child) ||
                   std::ranges::count(type->attachments, graph.nodes.at(child).type) > 0;
        });
        const bool isEmptied =
            !children.empty() && type->kind != NodeKind::State &&
            std::ranges::all_of(children, [&](const Id& child) { return absent.contains(child); });
        if (node.disabled || isEmptied) {
            absent.insert(visit.id);
        }
    }
    std::ranges::copy(branchOf(graph, {absent.begin(), absent.end()}),
                      std::inserter(absent, absent.end()));
    for (const NodeVisit& visit : visits) {
        if (absent.contains(targetState(graph.nodes.at(visit.id)))) {
            absent.insert(visit.id);
        }
    }
    return absent;
}

} // namespace

std::vector<NodeVisit> walkRunning(const Project& project, const Graph& graph) {
    std::set<Id> seen = absentNodes(project, graph);
    std::vector<NodeVisit> visits;
    walkFrom(graph, graph.root, seen, visits);
    return visits;
}

std::vector<NodeVisit> walkFromRoot(const Graph& graph) {
    std::set<Id> seen;
    std::vector<NodeVisit> visits;
    walkFrom(graph, graph.root, seen, visits);
    return visits;
}

std::vector<NodeVisit> walkAll(const Graph& graph) {
    std::set<Id> children;
    for (const auto& [id, node] : graph.nodes) {
        children.insert(node.children.begin(), node.children.end());
    }
    std::set<Id> seen;
    std::vector<NodeVisit> visits;
    walkFrom(graph, graph.root, seen, visits);
    // What the first pass leaves is part of a cycle.
    for (const bool topsOnly : {true, false}) {
        for (const auto& [id, node] : graph.nodes) {
            if (!topsOnly || !children.contains(id)) {
                walkFrom(graph, id, seen, visits);
            }
        }
    }
    return visits;
}

std::vector<Id> branchOf(const Graph& graph, const std::vector<Id>& tops) {
    std::set<Id> seen;
    std::vector<NodeVisit> visits;
    for (const Id& top : tops) {
        walkFrom(graph, top, seen, visits);
    }
    std::vector<Id> nodes(visits.size());
    std::ranges::transform(visits, nodes.begin(), &NodeVisit::id);
    return nodes;
}

std::vector<Id> topsOf(const Graph& graph, const std::vector<Id>& nodes) {
    const std::set<Id> wanted(nodes.begin(), nodes.end());
    const std::vector<NodeVisit> visits = walkAll(graph);
    std::vector<bool> isCovered(visits.size());
    std::vector<Id> tops;
    for (std::size_t index = 0; index < visits.size(); ++index) {
        const std::optional<std::size_t> parent = visits[index].parent;
        isCovered[index] = parent && isCovered[*parent];
        if (!isCovered[index] && wanted.contains(visits[index].id)) {
            isCovered[index] = true;
            tops.push_back(visits[index].id);
        }
    }
    return tops;
}

std::vector<Id> lineageOf(const Graph& graph, const Id& node) {
    std::vector<Id> lineage;
    for (Id next = node; !next.empty() && std::ranges::count(lineage, next) == 0;
         next = parentOf(graph, next)) {
        lineage.push_back(next);
    }
    return lineage;
}

std::set<Id> foldedAway(const Graph& graph, const std::set<Id>& open) {
    std::vector<Id> tops;
    for (const Id& folded : graph.folded) {
        std::ranges::copy_if(
            graph.nodes.at(folded).children, std::back_inserter(tops), [&](const Id& child) {
                const GraphNode* node = findIn(graph.nodes, child);
                return node != nullptr && node->type != "transition" && !open.contains(folded);
            });
    }
    const std::vector<Id> hidden = branchOf(graph, tops);
    return {hidden.begin(), hidden.end()};
}

std::vector<Id> withFoldedAway(const Graph& graph, const std::vector<Id>& nodes) {
    std::set<Id> others = graph.folded;
    for (const Id& node : nodes) {
        others.erase(node);
    }
    std::set<Id> all = foldedAway(graph, others);
    all.insert(nodes.begin(), nodes.end());
    return {all.begin(), all.end()};
}

Id parentOf(const Graph& graph, const Id& node) {
    for (const auto& [id, candidate] : graph.nodes) {
        if (std::ranges::count(candidate.children, node) > 0) {
            return id;
        }
    }
    return {};
}

} // namespace sandtable
