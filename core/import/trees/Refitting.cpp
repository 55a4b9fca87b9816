#include "brain/Declarations.h"
#include "brain/expression/ExpressionCompiler.h"
#include "import/trees/TreeModels.h"
#include "project/KeyTypes.h"
#include "project/NodeTypes.h"
#include "project/Uses.h"
#include "project/edits/ObjectEdits.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

/// What a node of another import passes to a port whose type or direction has changed.
struct Passing {
    ObjectRef node;
    std::string port;
    ValueType type;
    bool isInput;

    const Value& valueIn(const Project& project) const {
        return project.graphs.at(node.document)->nodes.at(node.id).ports.values.at(port);
    }
};

std::string attributeText(const Value& value) {
    const bool* flag = std::get_if<bool>(&value);
    return flag != nullptr ? fmt::format("{}", *flag) : optionText(value);
}

void addPassings(const Project& before, const Project& after, const ObjectRef& object,
                 std::vector<Passing>& passings) {
    const GraphNode& node = after.graphs.at(object.document)->nodes.at(object.id);
    const CustomNode* old = findIn(before.settings->customNodes, customNodeIn(node.type));
    for (const auto& [id, port] : old != nullptr ? *portsOf(after, node) : Table()) {
        if (node.ports.values.contains(port.name) && old->ports.contains(id) &&
            old->ports.at(id) != port) {
            const Fields fields = withDefaults(portDescriptor(), port.properties);
            passings.push_back({object, port.name, typeOfEntry(after, fields).value_or(ValueType()),
                                fields["port"] == Value("in")});
        }
    }
}

std::vector<Passing> passingsToChangedPorts(const Draft& draft, const Project& project) {
    std::vector<Passing> passings;
    for (const auto& [id, graph] : project.graphs) {
        for (const ObjectRef& node : draft.made().graphs.contains(id)
                                         ? std::vector<ObjectRef>()
                                         : listObjects(project, ObjectKind::Node, id)) {
            addPassings(draft.project(), project, node, passings);
        }
    }
    return passings;
}

std::optional<ObjectRef> keyPassedBy(const Project& project, const Passing& passing) {
    const auto* binding = std::get_if<Binding>(&passing.valueIn(project));
    for (const Use& use : binding != nullptr ? usesBy(project, passing.node) : std::vector<Use>()) {
        if (use.used.kind != ObjectKind::Port && isKeyKind(use.used.kind) &&
            findName(project, use.used) == binding->text) {
            return use.used;
        }
    }
    return std::nullopt;
}

ValueType typeOfKey(const Project& project, const ObjectRef& key) {
    return typeOfEntry(project, sectionsOf(project, key).front().resolved()).value_or(ValueType());
}

/// A string is what an import makes of a key of which it knows nothing.
void retypeGuessedKey(Project& project, const Passing& passing) {
    const std::optional<ObjectRef> key = keyPassedBy(project, passing);
    if (!key || typeOfKey(project, *key) != ValueType{FieldType::Text} ||
        passing.type.element == FieldType::Text) {
        return;
    }
    const auto isByCustomNode = [&](const Use& use) {
        return use.user.kind == ObjectKind::Node &&
               !customNodeIn(project.graphs.at(use.user.document)->nodes.at(use.user.id).type)
                    .empty();
    };
    if (std::ranges::all_of(usesOf(project, *key), isByCustomNode)) {
        setField(project, *key,
                 key->kind == ObjectKind::Key ? keyDescriptor() : localKeyDescriptor(), "type",
                 typeFieldOf(passing.type));
    }
}

/// An expression is left for the usual checks to judge.
bool takes(const Project& project, const Passing& passing) {
    const std::optional<ObjectRef> key = keyPassedBy(project, passing);
    return !key || (passing.isInput ? fits(typeOfKey(project, *key), passing.type)
                                    : typeOfKey(project, *key) == passing.type);
}

} // namespace

void refitPorts(Draft& draft, Project& project) {
    const std::vector<Passing> passings = passingsToChangedPorts(draft, project);
    for (const Passing& passing : passings) {
        retypeGuessedKey(project, passing);
    }
    for (const Passing& passing : passings) {
        const Value& value = passing.valueIn(project);
        const auto* binding = std::get_if<Binding>(&value);
        if (binding != nullptr && takes(project, passing)) {
            continue;
        }
        const std::string text =
            binding != nullptr ? '{' + binding->text + '}' : attributeText(value);
        GraphNode& node = project.graphs.at(passing.node.document).edit().nodes.at(passing.node.id);
        if (const std::optional<Value> converted = binding == nullptr && passing.isInput
                                                       ? valueFromText(text, passing.type)
                                                       : std::nullopt) {
            node.ports.values[passing.port] =
                convertTo({FieldType::Float}, *converted).value_or(*converted);
            continue;
        }
        node.ports.values.erase(passing.port);
        node.kept.values[passing.port] = text;
        draft.warn(
            {fileOf(project, passing.node)}, "import.port",
            fmt::format(
                "The port \"{}\" has changed, and no longer takes {}. That is kept on its node.",
                passing.port, text));
    }
}

} // namespace sandtable
