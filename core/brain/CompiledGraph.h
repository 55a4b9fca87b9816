#pragma once

#include "brain/NodeSetup.h"
#include "brain/Tick.h"

#include <deque>

namespace sandtable {

/// A graph ready to run, with its subgraphs expanded: immutable, and shared by all its actors. Each
/// of them owns only a copy of `initialState()`.
class CompiledGraph {
public:
    /// Where a node was defined.
    struct Origin {
        const GraphDefinition* graph;
        const NodeDefinition* node;
    };

    /// How a node lies in the graph, and in an actor's state.
    struct Anatomy {
        std::optional<std::uint32_t> parent;
        std::vector<std::uint32_t> children;
        std::vector<std::uint32_t> attachments;
        std::vector<StatePiece> pieces;
        std::vector<Key> ports; ///< And local keys, of the graph or custom node that it runs.
        const KeyTable* keys = nullptr; ///< What its expressions can name.
    };

    /// `definition` is one of the library's.
    CompiledGraph(const GraphDefinition& definition, Symbols& symbols);
    CompiledGraph(const CompiledGraph&) = delete;
    CompiledGraph& operator=(const CompiledGraph&) = delete;

    const GraphDefinition& definition() const { return m_definition; }
    /// It must not be ticked if it has errors, or if a graph or a stand-in that it runs has.
    const Findings& findings() const { return m_findings; }
    const std::vector<std::byte>& initialState() const { return m_initialState; }
    /// Its own local keys, then the wider scopes.
    const KeyTable& keys() const { return m_keys; }

    /// Null if it has no nodes.
    const Node* root() const { return m_root; }
    std::size_t nodeCount() const { return m_nodes.size(); }
    const Node& node(std::size_t index) const { return *m_nodes[index]; }
    const Origin& origin(std::size_t node) const { return m_origins[node]; }
    const Anatomy& anatomy(std::size_t node) const { return m_anatomies[node]; }
    /// Whether it is that graph, or has it as a subgraph.
    bool holds(const Id& graph) const;
    bool isRunning(std::size_t node, const std::byte* state) const;

private:
    struct Build;
    struct Place;

    NodeSetup& build(Build& work, const Place& place);
    void buildCallee(Build& work, const Place& place, NodeSetup& setup);
    void create(NodeSetup& setup);

    const GraphDefinition& m_definition;
    const Node* m_root = nullptr;
    std::vector<std::unique_ptr<Node>> m_nodes;
    std::vector<Origin> m_origins;
    std::vector<Anatomy> m_anatomies;
    std::deque<KeyTable> m_calleeKeys;
    std::vector<std::byte> m_initialState;
    KeyTable m_keys;
    Findings m_findings;
};

} // namespace sandtable
