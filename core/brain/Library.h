#pragma once

#include "base/Json.h"
#include "brain/NodeType.h"

#include <map>

namespace sandtable {

/// What a node passes to the ports of the graph or custom node that it runs, by their names: a
/// literal or an expression for an input, and a Binding that names a key for an output.
using PortValues = std::map<std::string, Value, std::less<>>;

struct NodeDefinition {
    Id id;
    std::string name;
    const NodeType* type = nullptr;
    Fields fields;
    PortValues ports;
    std::vector<std::uint32_t> children; ///< Indices, each greater than this node's own.
};

/// Every kind of graph is a tree of nodes: states and transitions are nodes too. The first node is
/// the root; a graph with none fails.
struct GraphDefinition {
    Id id;
    std::string name;
    std::vector<Record> keys; ///< Its local keys and ports.
    std::vector<NodeDefinition> nodes;

    GraphKind kind() const {
        return nodes.empty() ? GraphKind::BehaviourTree : nodes[0].type->rootOf;
    }
};

struct CustomNodeDefinition {
    Id id;
    std::string name;
    Fields fields;
    std::vector<Record> ports;
};

/// The graphs of a bundle, and all that they refer to.
struct BrainLibrary {
    std::vector<Record> enums;
    std::vector<Record> keys;
    std::vector<Record> events;
    std::vector<Record> dataLayers;
    std::vector<Record> componentTypes; ///< The project's own: data components and scripts.
    std::vector<Record> componentFields;
    std::vector<CustomNodeDefinition> customNodes;
    std::vector<GraphDefinition> graphs;

    /// Whether one of `componentFields` is a data component's, which expressions can read.
    bool isDataField(const Record& field) const;
    /// The keys among which the node's ports are; null if it runs no graph or custom node.
    const std::vector<Record>* portsOf(const NodeDefinition& node) const;
};

/// Reads a bundle's declarations and graphs, and fails unless they all compile.
BrainLibrary readBrainLibrary(const Json& bundle, const NodeCatalog& catalog);
Json::Object writeBrainLibrary(const BrainLibrary& library);

} // namespace sandtable
