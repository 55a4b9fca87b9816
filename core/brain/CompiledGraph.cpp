#include "brain/CompiledGraph.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

void checkChildCount(const NodeType& type, NodeSetup& setup) {
    const std::size_t count = setup.children().size();
    if (count > type.maxChildren()) {
        setup.reject("node.too_many_children",
                     fmt::format("takes {}, but has {}", type.childLimit(), count));
    } else if (count == 0 && type.maxChildren() > 0) {
        setup.reject("node.no_children", "has no child to run");
    }
}

} // namespace

CompiledGraph::CompiledGraph(const GraphDefinition& definition, const KeyTable& keys)
    : m_nodes(definition.nodes.size()) {
    // Backwards, so that children exist before their parent.
    for (auto index = static_cast<std::uint32_t>(m_nodes.size()); index-- > 0;) {
        const NodeDefinition& node = definition.nodes[index];
        std::vector<const Node*> children;
        children.reserve(node.children.size());
        for (const std::uint32_t child : node.children) {
            children.push_back(m_nodes[child].get());
        }
        NodeSetup setup(node, index, std::move(children), keys, m_stateSize, m_faults);
        checkChildCount(*node.type, setup);
        m_nodes[index] = node.type->create(setup);
        m_nodes[index]->m_stateEnd = setup.m_stateEnd;
        m_nodes[index]->m_hearsOfLeaving =
            setup.m_hearsOfLeaving ||
            std::ranges::any_of(setup.children(), &Node::m_hearsOfLeaving);
    }
}

Status CompiledGraph::tick(const BrainContext& context) const {
    return m_nodes.empty() ? Status::Failure : Tick(context).run(*m_nodes.front());
}

bool CompiledGraph::isRunning(std::size_t node, const std::byte* state) const {
    return state[m_nodes[node]->m_running.offset] != std::byte{0};
}

} // namespace sandtable
