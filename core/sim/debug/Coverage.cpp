#include "sim/debug/Coverage.h"

namespace sandtable {
namespace {

/// A query's steps and an Any State are only read.
bool isTicked(const NodeDefinition& node) {
    const NodeType* query = standardNodes().find("query");
    return node.type->descriptor.id != "any_state" && !query->attaches(*node.type) &&
           std::ranges::count(query->branches, node.type->descriptor.id) == 0;
}

} // namespace

void addCounts(NodeCounts& total, const NodeCounts& more) {
    for (const auto& [graph, nodes] : more) {
        for (const auto& [node, count] : nodes) {
            total[graph][node] += count;
        }
    }
}

void Coverage::note(const World& world) {
    if (m_bundle != world.sharedBundle()) {
        settle();
        m_bundle = world.sharedBundle();
    }
    world.agents().brains().forEachTrace([this](const NodeTrace& trace) {
        if (trace.kind != NodeTrace::Kind::Began) {
            return;
        }
        ++m_latest[trace.graph->origin(trace.node).node];
        if (trace.node == 0 && m_brains.insert(&trace.graph->definition()).second) {
            for (std::size_t node = 0; node < trace.graph->nodeCount(); ++node) {
                m_graphs.insert(trace.graph->origin(node).graph);
            }
        }
    });
}

void Coverage::settle() {
    m_earlier = counts();
    m_latest.clear();
    m_brains.clear();
    m_graphs.clear();
}

NodeCounts Coverage::counts() const {
    NodeCounts counts = m_earlier;
    if (!m_bundle) {
        return counts;
    }
    for (const GraphDefinition& graph : m_bundle->ai.graphs) {
        for (const NodeDefinition& node : graph.nodes) {
            if (const auto found = m_latest.find(&node); found != m_latest.end()) {
                counts[graph.id][node.id] += found->second;
            } else if (m_graphs.contains(&graph) && isTicked(node)) {
                counts[graph.id].try_emplace(node.id, 0);
            }
        }
    }
    return counts;
}

} // namespace sandtable
