#include "agents/Definitions.h"
#include "base/FieldsJson.h"
#include "base/Limits.h"
#include "brain/Declarations.h"
#include "project/Sections.h"
#include "project/files/DocumentJson.h"
#include "project/files/PropertiesJson.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

const TypeDescriptor* descriptorOfNode(const std::string& type) {
    const NodeType* found = standardNodes().find(type);
    return found != nullptr ? &found->descriptor : nullptr;
}

GraphNode readGraphNode(const Json& json, const Id& /*id*/) {
    GraphNode node{.type = json.at("type").asString(),
                   .name = json.stringAt("name"),
                   .disabled = json.find("disabled") != nullptr && json.at("disabled").asBool(),
                   .unknown = json.membersExcept(
                       {"type", "name", "disabled", "fields", "ports", "kept", "children"})};
    for (const auto& [attribute, text] : json.membersAt("kept")) {
        node.kept.values.emplace(attribute, text.asString());
    }
    for (const auto& [port, value] : json.membersAt("ports")) {
        node.ports.values.emplace(port, readValue(value, untypedField()));
    }
    if (const Json* fields = json.find("fields")) {
        node.fields = readProperties(*fields, descriptorOfNode(node.type));
    }
    if (const Json* children = json.find("children")) {
        node.children = children->asList(&Json::asId);
    }
    return node;
}

Json writeGraphNode(const GraphNode& node) {
    Json json = Json::object({{"type", node.type}});
    json.addUnlessEmpty("name", node.name);
    json.addUnlessEmpty("disabled", node.disabled ? Json(true) : Json());
    json.addUnlessEmpty("fields", writeProperties(node.fields, descriptorOfNode(node.type)));
    Json ports = Json::object();
    for (const auto& [port, value] : node.ports.values) {
        ports.add(port, writeValue(value, untypedField()));
    }
    json.addUnlessEmpty("ports", std::move(ports));
    json.addUnlessEmpty("kept", writeDeclared(node.kept));
    json.addUnlessEmpty("children", Json::arrayOf(node.children, std::identity()));
    json.addAll(node.unknown);
    return json;
}

Vec2 readCanvasPoint(const Json& json, const Id& /*id*/) {
    constexpr double canvasExtent = 1e8;
    const std::vector<double> parts = json.asList(&Json::asNumber);
    if (parts.size() != 2 || std::max(std::abs(parts[0]), std::abs(parts[1])) > canvasExtent) {
        json.fail(fmt::format("should be a list of two numbers within {} of zero", canvasExtent));
    }
    return {parts[0], parts[1]};
}

Json writeCanvasPoint(const Vec2& point) {
    return Json::Array{point.x, point.y};
}

Comment readComment(const Json& json, const Id& id) {
    return {json.stringAt("name"),
            readProperties(json, &commentDescriptor(), {"name", "position", "size"}),
            readCanvasPoint(json.at("position"), id), readCanvasPoint(json.at("size"), id)};
}

Json writeComment(const Comment& comment) {
    Json json = Json::object({{"name", comment.name},
                              {"position", writeCanvasPoint(comment.position)},
                              {"size", writeCanvasPoint(comment.size)}});
    json.addAll(writeProperties(comment.properties, &commentDescriptor()));
    return json;
}

} // namespace

Graph readGraph(const Json& json, const Id& id) {
    limitMembersAt(json, "nodes", limits::graphNodes, "limit.graph_nodes");
    const Json* root = json.find("root");
    Graph graph{.name = json.stringAt("name", id.text()),
                .keys = readTable(json, "keys", localKeyDescriptor()),
                .root = root != nullptr ? root->asId() : Id(),
                .nodes = readById(json, "nodes", readGraphNode),
                .layout = readById(json, "layout", readCanvasPoint),
                .comments = readById(json, "comments", readComment),
                .unknown = json.membersExcept(
                    {"format", "name", "keys", "root", "nodes", "layout", "folded", "comments"})};
    if (const Json* folded = json.find("folded")) {
        std::ranges::copy_if(folded->asList(&Json::asId),
                             std::inserter(graph.folded, graph.folded.end()),
                             [&](const Id& node) { return graph.nodes.contains(node); });
    }
    std::erase_if(graph.layout,
                  [&](const auto& entry) { return !graph.nodes.contains(entry.first); });
    return graph;
}

void writeDocument(const Graph& graph, Json& file) {
    file.add("name", graph.name);
    file.addUnlessEmpty("keys", writeTable(graph.keys, localKeyDescriptor()));
    file.addUnlessEmpty("root", graph.root);
    file.addUnlessEmpty("nodes", writeById(graph.nodes, writeGraphNode));
    file.addUnlessEmpty("layout", writeById(graph.layout, writeCanvasPoint));
    file.addUnlessEmpty("folded", Json::arrayOf(graph.folded, std::identity()));
    file.addUnlessEmpty("comments", writeById(graph.comments, writeComment));
    file.addAll(graph.unknown);
}

} // namespace sandtable
