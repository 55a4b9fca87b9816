#pragma once

#include "base/Json.h"
#include "brain/NodeType.h"

namespace sandtable {

struct NodeDefinition {
    Id id;
    std::string name;
    const NodeType* type = nullptr;
    Fields fields;
    std::vector<std::uint32_t> children; ///< Indices, each greater than this node's own.
};

/// A graph as a bundle holds it. The first node is the root; a graph with none does nothing.
struct GraphDefinition {
    Id id;
    std::string name;
    std::vector<NodeDefinition> nodes;
};

inline constexpr std::string_view behaviourTreeKind = "behaviour_tree";

/// Fails at `kind` unless it names a kind of graph that this build runs.
void requireGraphKind(const Json& kind);

/// Reads a graph and fails unless it compiles against `keys`.
GraphDefinition readGraphDefinition(const Json& json, const NodeCatalog& catalog,
                                    const KeyTable& keys);
Json writeGraphDefinition(const GraphDefinition& graph);

} // namespace sandtable
