#include "project/KeyTypes.h"

#include "agents/Definitions.h"
#include "brain/Declarations.h"
#include "brain/expression/ExpressionCompiler.h"
#include "project/GraphWalk.h"

namespace sandtable {
namespace {

Key keyFor(const Project& project, const TypeDescriptor& descriptor, const Entry& entry) {
    const Record record{.fields = withDefaults(descriptor, entry.properties)};
    return {.type = typeOfEntry(project, record.fields).value_or(ValueType()),
            .isInput = directionOf(record) == PortDirection::In};
}

const TypeDescriptor& ownKeyDescriptorAt(const ObjectRef& object) {
    return object.kind == ObjectKind::CustomNode ? portDescriptor() : localKeyDescriptor();
}

std::optional<ValueType> typeOfKeyNamed(const Project& project, const ObjectRef& user,
                                        const std::string& name) {
    for (const bool own : {true, false}) {
        for (const auto& [id, entry] : own ? ownKeysAt(project, user) : project.settings->keys) {
            if (entry.name == name) {
                return keyFor(project, own ? ownKeyDescriptorAt(user) : keyDescriptor(), entry)
                    .type;
            }
        }
    }
    return std::nullopt;
}

std::optional<ValueType> typeOfParentValue(const Project& project, const ObjectRef& node) {
    const Graph& graph = *project.graphs.at(node.document);
    const GraphNode* parent = findIn(graph.nodes, parentOf(graph, node.id));
    const Value* value = parent != nullptr ? findIn(parent->fields.values, "value") : nullptr;
    const auto* formula = std::get_if<Binding>(value);
    const auto term = parseExpression(formula != nullptr ? formula->text : "");
    try {
        Texts texts;
        return term ? std::optional(
                          ExpressionCompiler(keysInView(project, node), texts).compile(*term).type)
                    : std::nullopt;
    } catch (const ExpressionFault&) {
        return std::nullopt; // It is reported for the parent.
    }
}

/// For a field whose type cannot be told yet: whatever shows the value that it holds.
ValueType typeToShow(const Value& value) {
    if (std::holds_alternative<std::string>(value)) {
        return {FieldType::Text};
    }
    if (std::holds_alternative<bool>(value)) {
        return {FieldType::Bool};
    }
    return {std::holds_alternative<Vec3>(value) ? FieldType::Vector : FieldType::Float};
}

} // namespace

std::optional<ValueType> typeOfEntry(const Project& project, const Fields& declaration) {
    std::vector<Record> enums;
    if (const Entry* entry = findIn(project.settings->enums, declaration.get<Id>("enum"))) {
        enums.push_back({declaration.get<Id>("enum"), entry->name,
                         withDefaults(enumDescriptor(), entry->properties)});
    }
    return declaredType(declaration, enums);
}

const Table& ownKeysAt(const Project& project, const ObjectRef& object) {
    static const Table none;
    if (object.kind == ObjectKind::CustomNode) {
        return project.settings->customNodes.at(object.id).ports;
    }
    return object.kind == ObjectKind::Node ? project.graphs.at(object.document)->keys : none;
}

KeyTable keysInView(const Project& project, const ObjectRef& object) {
    KeyTable keys;
    for (const Fact& fact : standardNodes().facts()) {
        keys.declare(fact.name, {.type = {fact.type}, .fact = &fact});
    }
    for (const auto& [id, entry] : project.settings->keys) {
        keys.declare(entry.name, keyFor(project, keyDescriptor(), entry));
    }
    for (const auto& [id, entry] : ownKeysAt(project, object)) {
        keys.declare(entry.name, keyFor(project, ownKeyDescriptorAt(object), entry));
    }
    return keys;
}

std::optional<FieldDescriptor> concreteField(const Project& project, const ObjectRef& object,
                                             const Section& section, const FieldDescriptor& field) {
    if (!field.isUsedIn(section)) {
        return std::nullopt;
    }
    if (field.type != FieldType::KeyValue) {
        return field;
    }
    std::optional<ValueType> type;
    if (field.typedBy.empty()) {
        type = typeOfParentValue(project, object);
    } else if (const auto* key = std::get_if<Binding>(&section[field.typedBy])) {
        type = typeOfKeyNamed(project, object, key->text);
    } else if (const auto* id = std::get_if<Id>(&section[field.typedBy])) {
        const Entry* event = findIn(project.settings->events, *id);
        type = event != nullptr
                   ? typeOfEntry(project, withDefaults(eventDescriptor(), event->properties))
                   : std::nullopt;
        if (!type) {
            return std::nullopt;
        }
    } else {
        type = typeOfEntry(project, section.resolved());
    }
    FieldDescriptor concrete = field.holding(type.value_or(typeToShow(section[field.id])));
    concrete.isList = concrete.isList && !field.isItem;
    return concrete;
}

} // namespace sandtable
