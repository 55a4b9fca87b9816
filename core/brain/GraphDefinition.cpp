#include "brain/GraphDefinition.h"

#include "base/FieldsJson.h"
#include "base/Limits.h"
#include "brain/CompiledGraph.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

/// The parsed form of each of a node's expressions, by field.
Json writeExpressions(const NodeDefinition& node) {
    Json json = Json::object();
    for (const FieldDescriptor& field : node.type->descriptor.fields) {
        const auto* binding = std::get_if<Binding>(&node.fields[field.id]);
        if (binding != nullptr && field.bindable) {
            json.add(field.id,
                     parseExpression(binding->text).map(writeTerm).value_or(Json()).onOneLine());
        }
    }
    return json;
}

// We run the text and a game may run the parsed form, so the two must not be allowed to differ.
void requireMatchingExpressions(const NodeDefinition& node, const Json& json) {
    const Json expected = writeExpressions(node);
    for (const auto& [field, term] : expected.asObject()) {
        if (const Json& given = json.at("expressions").at(field); given != term) {
            given.fail("is not the parsed form of its field's expression");
        }
    }
}

NodeDefinition readNodeDefinition(const Json& json, const NodeCatalog& catalog) {
    const NodeType* type = catalog.find(json.at("type").asString());
    if (type == nullptr) {
        json.at("type").fail(
            fmt::format("is \"{}\", which is not a known node type", json.at("type").asString()));
    }
    return {json.at("id").asId(), json.at("name").asString(), type,
            readFields(json.at("fields"), type->descriptor),
            json.at("children").asList([](const Json& child) {
                return static_cast<std::uint32_t>(child.asInt(0));
            })};
}

void requireTree(const GraphDefinition& graph, const Json::Array& nodes) {
    std::vector<std::size_t> depths(nodes.size());
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        if (index > 0 && depths[index] == 0) {
            nodes[index].fail("is not the child of an earlier node");
        }
        if (depths[index] >= limits::graphDepth) {
            nodes[index].fail(fmt::format("nests deeper than the limit of {}", limits::graphDepth),
                              "limit.graph_depth");
        }
        for (const std::uint32_t child : graph.nodes[index].children) {
            if (child <= index || child >= nodes.size() || depths[child] != 0) {
                nodes[index]
                    .at("children")
                    .fail(
                        fmt::format("lists {}, which is not a later node without a parent", child));
            }
            depths[child] = depths[index] + 1;
        }
    }
}

} // namespace

void requireGraphKind(const Json& kind) {
    if (kind.asString() != behaviourTreeKind) {
        kind.fail(
            fmt::format(R"(should be "{}", but is "{}")", behaviourTreeKind, kind.asString()));
    }
}

GraphDefinition readGraphDefinition(const Json& json, const NodeCatalog& catalog,
                                    const KeyTable& keys) {
    requireGraphKind(json.at("kind"));
    const Json& nodes = json.at("nodes");
    if (nodes.asArray().size() > limits::graphNodes) {
        nodes.fail(fmt::format("has more than the limit of {} nodes", limits::graphNodes),
                   "limit.graph_nodes");
    }
    requireDistinctIds(nodes);
    GraphDefinition graph{
        json.at("id").asId(), json.at("name").asString(),
        nodes.asList([&](const Json& node) { return readNodeDefinition(node, catalog); })};
    requireTree(graph, nodes.asArray());
    const CompiledGraph compiled(graph, keys);
    for (const NodeFault& fault : compiled.faults()) {
        nodes.asArray()[fault.node].fail(fault.cause, fault.code);
    }
    for (std::size_t index = 0; index < graph.nodes.size(); ++index) {
        requireMatchingExpressions(graph.nodes[index], nodes.asArray()[index]);
    }
    return graph;
}

Json writeGraphDefinition(const GraphDefinition& graph) {
    const auto writeNode = [](const NodeDefinition& node) {
        return Json::object({{"id", node.id},
                             {"name", node.name},
                             {"type", node.type->descriptor.id},
                             {"fields", writeFields(node.fields)},
                             {"expressions", writeExpressions(node)},
                             {"children", Json::arrayOf(node.children, std::identity())}});
    };
    return Json::object({{"id", graph.id},
                         {"name", graph.name},
                         {"kind", std::string(behaviourTreeKind)},
                         {"nodes", Json::arrayOf(graph.nodes, writeNode)}});
}

} // namespace sandtable
