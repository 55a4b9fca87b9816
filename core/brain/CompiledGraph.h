#pragma once

#include "brain/NodeSetup.h"
#include "brain/Tick.h"

namespace sandtable {

/// A graph ready to run: immutable, and shared by all its actors. Each of them owns only a block of
/// `stateSize()` bytes, which starts as zeros.
class CompiledGraph {
public:
    CompiledGraph(const GraphDefinition& definition, const KeyTable& keys);

    /// A graph with faults must not be ticked.
    const std::vector<NodeFault>& faults() const { return m_faults; }
    std::size_t stateSize() const { return m_stateSize; }
    std::size_t nodeCount() const { return m_nodes.size(); }

    /// A graph that ended starts again on its next tick. An empty one fails.
    Status tick(const BrainContext& context) const;
    bool isRunning(std::size_t node, const std::byte* state) const;

private:
    std::vector<std::unique_ptr<Node>> m_nodes;
    std::uint32_t m_stateSize = 0;
    std::vector<NodeFault> m_faults;
};

} // namespace sandtable
