#include "agents/Definitions.h"
#include "base/FieldsJson.h"
#include "base/Limits.h"
#include "brain/Declarations.h"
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
                   .unknown = json.membersExcept({"type", "name", "fields", "ports", "children"})};
    for (const auto& [port, value] : json.membersAt("ports")) {
        node.ports.values.emplace(port, readValue(value, untypedField()));
    }
    if (const Json* fields = json.find("fields")) {
        node.fields = readProperties(*fields, descriptorOfNode(node.type));
    }
    if (const Json* children = json.find("children")) {
        node.children = children->asList([](const Json& child) { return Id(child.asString()); });
    }
    return node;
}

Json writeGraphNode(const GraphNode& node) {
    Json json = Json::object({{"type", node.type}});
    json.addUnlessEmpty("name", node.name);
    json.addUnlessEmpty("fields", writeProperties(node.fields, descriptorOfNode(node.type)));
    Json ports = Json::object();
    for (const auto& [port, value] : node.ports.values) {
        ports.add(port, writeValue(value, untypedField()));
    }
    json.addUnlessEmpty("ports", std::move(ports));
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

} // namespace

Graph readGraph(const Json& json, const Id& id) {
    if (json.membersAt("nodes").size() > limits::graphNodes) {
        json.at("nodes").fail(fmt::format("has more than the limit of {}", limits::graphNodes),
                              "limit.graph_nodes");
    }
    const Json* root = json.find("root");
    Graph graph{json.stringAt("name", id.text()),
                readTable(json, "keys", localKeyDescriptor()),
                root != nullptr ? root->asId() : Id(),
                readById(json, "nodes", readGraphNode),
                readById(json, "layout", readCanvasPoint),
                json.membersExcept({"format", "name", "keys", "root", "nodes", "layout"})};
    std::erase_if(graph.layout,
                  [&](const auto& entry) { return !graph.nodes.contains(entry.first); });
    return graph;
}

void writeDocument(const Graph& graph, Json& file) {
    file.add("name", graph.name);
    file.addUnlessEmpty("keys", writeTable(graph.keys, localKeyDescriptor()));
    file.addUnlessEmpty("root", graph.root);
    file.addUnlessEmpty("nodes", writeById(graph.nodes, writeGraphNode));
    file.addUnlessEmpty("layout", writeById(graph.layout, [](const Vec2& point) {
                            return Json::Array{point.x, point.y};
                        }));
    file.addAll(graph.unknown);
}

} // namespace sandtable
