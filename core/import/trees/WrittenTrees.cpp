#include "import/trees/WrittenTrees.h"

#include "project/NodeTypes.h"
#include "project/Uses.h"

#include <ranges>

namespace sandtable {

WrittenTrees::WrittenTrees(const Project& project, const Id& main) : m_project(project) {
    for (const auto& [id, graph] : std::views::reverse(project.graphs)) {
        if (main.empty() || id == main) {
            add(id);
        }
    }
    std::ranges::reverse(m_graphs);
    for (const Id& graph : m_graphs) {
        Facts& facts = m_facts.at(graph);
        facts.isAutoremapped = facts.needsWiderKeys && !facts.calls.empty() && canAutoremap(graph);
    }
}

void WrittenTrees::add(const Id& graph) {
    if (!m_facts.try_emplace(graph).second) {
        return;
    }
    Facts& facts = m_facts.at(graph);
    const Graph& source = *m_project.graphs.at(graph);
    for (const NodeVisit& visit : walkRunning(m_project, source)) {
        const GraphNode& node = source.nodes.at(visit.id);
        facts.nodes.insert(visit.id);
        // What was kept as text names keys with no "@".
        facts.needsWiderKeys |=
            !node.kept.values.empty() ||
            std::ranges::any_of(usesBy(m_project, {ObjectKind::Node, visit.id, graph}),
                                [](const Use& use) { return use.used.kind == ObjectKind::Key; });
        if (const Id callee = calledGraph(node); m_project.graphs.contains(callee)) {
            add(callee);
            m_facts.at(callee).calls.push_back({graph, &node});
            facts.needsWiderKeys |= m_facts.at(callee).needsWiderKeys;
        }
    }
    m_graphs.push_back(graph);
}

bool WrittenTrees::hasOwnKey(const Id& graph, const std::string& key) const {
    return std::ranges::count(m_project.graphs.at(graph)->keys, key,
                              [](const auto& own) { return own.second.name; }) > 0;
}

/// Not if that would share one of its own keys, or give it one of a caller's for the actor's.
bool WrittenTrees::canAutoremap(const Id& graph) const {
    return std::ranges::all_of(m_facts.at(graph).calls, [&](const Call& call) {
        const Facts& caller = m_facts.at(call.caller);
        const auto staysApart = [&](const auto& own) {
            return own.second.name.starts_with('_') ||
                   call.node->ports.values.contains(own.second.name) ||
                   call.node->kept.values.contains(own.second.name);
        };
        const auto isHidden = [&](const auto& wider) {
            return hasOwnKey(call.caller, wider.second.name) &&
                   !hasOwnKey(graph, wider.second.name);
        };
        return (caller.calls.empty() || caller.isAutoremapped) &&
               std::ranges::all_of(m_project.graphs.at(graph)->keys, staysApart) &&
               std::ranges::none_of(m_project.settings->keys, isHidden);
    });
}

std::string WrittenTrees::keyName(const Id& graph, const std::string& key) const {
    const Facts& facts = m_facts.at(graph);
    const bool isAtHand = facts.calls.empty() || hasOwnKey(graph, key) ||
                          (facts.isAutoremapped && !key.starts_with('_'));
    return isAtHand ? key : '@' + key;
}

} // namespace sandtable
