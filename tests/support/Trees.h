#pragma once

#include "brain/Declarations.h"
#include "brain/Library.h"

#include <map>

namespace sandtable {

using FieldValues = std::map<std::string, Value>;

/// A graph of any kind, as tests write one.
struct TreeSpec {
    std::string type;
    FieldValues fields;
    std::vector<TreeSpec> children;
    std::string name; ///< Also its id, for transitions to name.
    PortValues ports;
};

inline Fields makeFields(const TypeDescriptor& type, const FieldValues& values) {
    Fields fields(type);
    for (const auto& [field, value] : values) {
        fields[field] = value;
    }
    return fields;
}

inline std::uint32_t appendTree(GraphDefinition& graph, const TreeSpec& spec,
                                const NodeCatalog& catalog) {
    const auto index = static_cast<std::uint32_t>(graph.nodes.size());
    const NodeType* type = catalog.find(spec.type);
    graph.nodes.push_back({.id = Id(spec.name.empty() ? std::to_string(index) : spec.name),
                           .name = spec.name.empty() ? spec.type : spec.name,
                           .type = type,
                           .fields = makeFields(type->descriptor, spec.fields),
                           .ports = spec.ports});
    for (const TreeSpec& child : spec.children) {
        const std::uint32_t childIndex = appendTree(graph, child, catalog);
        graph.nodes[index].children.push_back(childIndex);
    }
    return index;
}

/// Its id is its name.
inline GraphDefinition makeTree(const TreeSpec& spec, const NodeCatalog& catalog,
                                const std::string& name = "tree", std::vector<Record> keys = {}) {
    GraphDefinition graph{Id(name), name, std::move(keys), {}};
    appendTree(graph, spec, catalog);
    return graph;
}

/// A key, a port, an enum or an event. Its id is its name.
inline Record declare(const TypeDescriptor& type, const std::string& name,
                      const FieldValues& values = {}) {
    return {Id(name), name, makeFields(type, values)};
}

inline Record makeKey(const std::string& name, const std::string& type, const std::string& scope,
                      const Value& initial = 0.0) {
    return declare(keyDescriptor(), name, {{"type", type}, {"scope", scope}, {"initial", initial}});
}

} // namespace sandtable
