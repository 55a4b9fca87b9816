#include "tests/support/brains/RandomBrains.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

std::string outlineOf(const Value& value) {
    if (const auto* binding = std::get_if<Binding>(&value)) {
        return "{" + binding->text + "}";
    }
    const auto* id = std::get_if<Id>(&value);
    return id != nullptr ? std::string(id->text()) : displayText({}, value);
}

std::string outlineOf(const Fields& fields) {
    std::string text;
    for (const FieldDescriptor& field : fields.type().fields) {
        if (fields[field.id] != field.defaultValue) {
            text += fmt::format(" {}={}", field.id, outlineOf(fields[field.id]));
        }
    }
    return text;
}

std::string outlineOf(const GraphDefinition& graph, std::uint32_t index, std::size_t indent) {
    const NodeDefinition& node = graph.nodes[index];
    std::string text = std::string(indent, ' ') + node.name + outlineOf(node.fields);
    for (const auto& [port, value] : node.ports) {
        text += fmt::format(" {}:{}", port, outlineOf(value));
    }
    text += '\n';
    for (const std::uint32_t child : node.children) {
        text += outlineOf(graph, child, indent + 2);
    }
    return text;
}

} // namespace

std::string outlineOf(const BrainLibrary& library) {
    std::string text;
    for (const CustomNodeDefinition& custom : library.customNodes) {
        text += custom.name + outlineOf(custom.fields) + '\n';
    }
    for (const GraphDefinition& graph : library.graphs) {
        text += graph.name + ":\n" + (graph.nodes.empty() ? "" : outlineOf(graph, 0, 2));
    }
    return text;
}

} // namespace sandtable
