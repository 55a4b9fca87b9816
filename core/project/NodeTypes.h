#pragma once

#include "brain/NodeType.h"
#include "project/Project.h"

namespace sandtable {

/// What a graph's file has as the type of a use of this custom node: "custom:fire".
std::string typeOfCustomNode(const Id& declaration);
/// The custom node that a type names; empty if it names none.
Id customNodeIn(std::string_view type);

/// A standard type, or the one that runs a custom node. Null if there is no such type.
const NodeType* findNodeType(const Project& project, std::string_view type);

/// A type of node that a designer can add.
struct NodeOffer {
    std::string id; ///< As a GraphNode holds it.
    const NodeType* type = nullptr;
    std::string label;
    std::string category;
    std::string help;
    bool operator==(const NodeOffer&) const = default;
};

/// For an unknown type, only the id and the label are set.
NodeOffer offerFor(const Project& project, const std::string& type);
/// The standard nodes, then the project's own.
std::vector<NodeOffer> nodeOffers(const Project& project);

/// The keys among which a node's ports are; null if it runs no graph or custom node.
const Table* portsOf(const Project& project, const GraphNode& node);
/// The graph that a Subgraph node runs, or the state that a transition leads to. Otherwise empty.
Id calledGraph(const GraphNode& node);
Id targetState(const GraphNode& node);

/// Whether a transition can lead to it.
inline bool isState(const GraphNode& node) {
    return node.type == "state" || node.type == "final_state";
}

/// Whether each child's place gives it its meaning: yes and no; or test, then and else. A child
/// that is taken away then leaves an empty id, so that the later ones keep theirs.
inline bool hasFixedPlaces(const GraphNode& node) {
    return node.type == "decide" || node.type == "if_else";
}

/// Whether nodes of this type name a door, a bridge or a link, in their field "door".
inline bool namesDoor(const TypeDescriptor& node) {
    return node.id == "set_door" || node.id == "door_is";
}

GraphKind kindOf(const Project& project, const Graph& graph);

} // namespace sandtable
