#include "project/NodeTypes.h"

#include "agents/Definitions.h"
#include "brain/CustomNodes.h"
#include "brain/Declarations.h"
#include "project/Sections.h"

namespace sandtable {
namespace {

constexpr std::string_view customPrefix = "custom:";

Id referenceIn(const GraphNode& node, std::string_view type, std::string_view field) {
    const Value* value = node.type == type ? findIn(node.fields.values, field) : nullptr;
    return value != nullptr ? std::get<Id>(*value) : Id();
}

} // namespace

std::string typeOfCustomNode(const Id& declaration) {
    return std::string(customPrefix) + declaration.text();
}

Id customNodeIn(std::string_view type) {
    return type.starts_with(customPrefix) ? Id(std::string(type.substr(customPrefix.size())))
                                          : Id();
}

const NodeType* findNodeType(const Project& project, std::string_view type) {
    if (const CustomNode* custom = findIn(project.settings->customNodes, customNodeIn(type))) {
        return standardNodes().find(
            customTypeFor(withDefaults(customNodeDescriptor(), custom->properties)));
    }
    const NodeType* standard = standardNodes().find(type);
    return standard != nullptr && !standard->isCustom() ? standard : nullptr;
}

NodeOffer offerFor(const Project& project, const std::string& type) {
    const NodeType* found = findNodeType(project, type);
    if (const CustomNode* custom = findIn(project.settings->customNodes, customNodeIn(type))) {
        return {type, found, custom->name, "Game",
                withDefaults(customNodeDescriptor(), custom->properties).get<std::string>("help")};
    }
    if (found == nullptr) {
        return {.id = type, .label = type};
    }
    return {type, found, found->descriptor.label, found->descriptor.category,
            found->descriptor.help};
}

std::vector<NodeOffer> nodeOffers(const Project& project) {
    std::vector<NodeOffer> offers;
    for (const NodeType& type : standardNodes().types()) {
        if (!type.isCustom()) {
            offers.push_back(offerFor(project, type.descriptor.id));
        }
    }
    for (const auto& [id, custom] : project.settings->customNodes) {
        offers.push_back(offerFor(project, typeOfCustomNode(id)));
    }
    return offers;
}

const Table* portsOf(const Project& project, const GraphNode& node) {
    if (const Graph* graph = findDocument(project.graphs, calledGraph(node))) {
        return &graph->keys;
    }
    const CustomNode* custom = findIn(project.settings->customNodes, customNodeIn(node.type));
    return custom != nullptr ? &custom->ports : nullptr;
}

Id calledGraph(const GraphNode& node) {
    return referenceIn(node, node.type == planType ? planType : subgraphType, "graph");
}

Id targetState(const GraphNode& node) {
    return referenceIn(node, "transition", "to");
}

GraphKind kindOf(const Project& project, const Graph& graph) {
    const GraphNode* root = findIn(graph.nodes, graph.root);
    const NodeType* type = root != nullptr ? findNodeType(project, root->type) : nullptr;
    return type != nullptr ? type->rootOf : GraphKind::BehaviourTree;
}

} // namespace sandtable
