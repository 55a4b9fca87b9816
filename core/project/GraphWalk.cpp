#include "project/GraphWalk.h"

#include <set>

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

} // namespace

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

Id parentOf(const Graph& graph, const Id& node) {
    for (const auto& [id, candidate] : graph.nodes) {
        if (std::ranges::count(candidate.children, node) > 0) {
            return id;
        }
    }
    return {};
}

} // namespace sandtable
