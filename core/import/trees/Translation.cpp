#include "import/trees/Translation.h"

#include "import/sources/Words.h"
#include "import/trees/BuiltIns.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

using Attributes = std::map<std::string, std::string>;

/// Takes out of `attributes` those that fit.
void passPorts(TreeScope& scope, const PortShapes& ports, Attributes& attributes, GraphNode& node) {
    for (const auto& [name, port] : ports) {
        const std::string* text = findIn(attributes, name);
        if (std::optional<Value> value =
                text != nullptr ? scope.passed(*text, port) : std::nullopt) {
            node.ports.values[keyNameFor(name)] = std::move(*value);
            attributes.erase(name);
        }
    }
}

Branch translateCall(const Translation& translation, const XmlNode& source,
                     Attributes& attributes) {
    const Callee& callee = translation.callees.at(source.callee);
    Branch call = branchOf("subgraph", {{"graph", callee.graph}});
    if (translation.scope.isSurvey() && !callee.isOurs) {
        translation.keys.noteCall(translation.scope.tree(), source);
        return call;
    }
    for (const auto& [name, port] : source.autoremaps ? callee.ports : PortShapes()) {
        if (!name.starts_with('_')) {
            attributes.try_emplace(name, '{' + name + '}');
        }
    }
    passPorts(translation.scope, callee.ports, attributes, call.node);
    return call;
}

void keepRest(const Translation& translation, const XmlNode& source, const Attributes& attributes,
              GraphNode& node) {
    for (const auto& [name, text] : attributes) {
        node.kept.values[name] = text;
        if (!translation.scope.isSurvey() && name != descriptionAttribute) {
            const bool skips = name == "_skipIf" || name == "_while";
            translation.draft.warn(
                source.place, "import.kept",
                fmt::format(
                    "{} could not be translated{}. It is kept on its node, and does nothing.",
                    isReservedAttribute(name)
                        ? name
                        : fmt::format("The {} of {}", name,
                                      source.callee.empty() ? source.type : source.callee),
                    skips ? ", since no node here is ever skipped" : ""),
                skips && !translation.approximatesSkips
                    ? "The option approximate_skips comes close."
                    : "");
        }
    }
}

} // namespace

Branch translateNode(const Translation& translation, const XmlNode& source,
                     std::string_view parentType, bool isUnguarded) {
    std::optional<std::vector<Wrapper>> wrappers =
        translateConditions(translation, source, parentType);
    if (isUnguarded) {
        wrappers.reset();
    }
    std::vector<Branch> children;
    children.reserve(source.children.size());
    for (const XmlNode& child : source.children) {
        children.push_back(translateNode(translation, child, source.type, !wrappers));
    }
    Attributes attributes = source.attributes;
    std::optional<Branch> branch;
    if (!source.callee.empty()) {
        branch = translateCall(translation, source, attributes);
    } else if (isTranslatedNode(source.type)) {
        branch = translateBuiltIn(translation, source, attributes, children);
    }
    if (!branch) {
        attributes = source.attributes;
        branch = branchOf(translation.models.typeFor(source), {}, std::move(children));
        passPorts(translation.scope, translation.models.portsOf(source.type), attributes,
                  branch->node);
    }
    branch->node.name = source.name;
    if (wrappers) {
        std::erase_if(attributes, [](const auto& entry) {
            return isReservedAttribute(entry.first) && entry.first != descriptionAttribute;
        });
    }
    keepRest(translation, source, attributes, branch->node);
    for (const Wrapper& wrap : wrappers.value_or(std::vector<Wrapper>())) {
        branch = wrap(std::move(*branch));
    }
    return std::move(*branch);
}

Branch inSequence(const std::vector<GraphNode>& nodes) {
    Branch sequence = branchOf("sequence");
    for (const GraphNode& node : nodes) {
        sequence.children.push_back({node});
    }
    return nodes.size() == 1 ? sequence.children.front() : sequence;
}

} // namespace sandtable
