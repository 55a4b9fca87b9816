#pragma once

#include "brain/GraphDefinition.h"

#include <map>

namespace sandtable {

/// A behaviour tree, as tests write one.
struct TreeSpec {
    std::string type;
    std::map<std::string, Value> fields;
    std::vector<TreeSpec> children;
};

inline std::uint32_t appendTree(GraphDefinition& graph, const TreeSpec& spec,
                                const NodeCatalog& catalog) {
    const auto index = static_cast<std::uint32_t>(graph.nodes.size());
    const NodeType* type = catalog.find(spec.type);
    graph.nodes.push_back(
        {Id(std::to_string(index)), spec.type, type, Fields(type->descriptor), {}});
    for (const auto& [field, value] : spec.fields) {
        graph.nodes[index].fields[field] = value;
    }
    for (const TreeSpec& child : spec.children) {
        const std::uint32_t childIndex = appendTree(graph, child, catalog);
        graph.nodes[index].children.push_back(childIndex);
    }
    return index;
}

inline GraphDefinition makeTree(const TreeSpec& spec, const NodeCatalog& catalog) {
    GraphDefinition graph{Id("tree"), "Tree", {}};
    appendTree(graph, spec, catalog);
    return graph;
}

inline Record makeKey(const std::string& name, const std::string& type, const std::string& scope,
                      const Value& initial = 0.0) {
    Record key{Id(name), name, Fields(keyDescriptor())};
    key.fields["type"] = type;
    key.fields["scope"] = scope;
    key.fields["initial"] = initial;
    return key;
}

} // namespace sandtable
