#include "project/KeyTypes.h"

#include "agents/Definitions.h"
#include "agents/WorldEvents.h"
#include "brain/Declarations.h"
#include "brain/expression/ExpressionCompiler.h"
#include "project/EntryNamed.h"
#include "project/GraphWalk.h"
#include "project/compile/Resolve.h"

#include <fmt/format.h>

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
        const Table& keys = own ? ownKeysAt(project, user) : project.settings->keys;
        if (const auto id = entryNamed(keys, name)) {
            return keyFor(project, own ? ownKeyDescriptorAt(user) : keyDescriptor(), keys.at(*id))
                .type;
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

/// Of an event's payload, or of a component field.
std::optional<ValueType> typeDeclaredBy(const Project& project, const ObjectRef& object) {
    if (isBuiltIn(object)) {
        return declaredType(findById(builtInEvents(), object.id)->fields, {});
    }
    const std::vector<Section> sections = sectionsOf(project, object);
    return sections.empty() ? std::nullopt : typeOfEntry(project, sections.front().resolved());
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
    keys.declareLayers({.enums = resolveTable(project, ObjectKind::Enum),
                        .dataLayers = resolveTable(project, ObjectKind::DataLayer),
                        .componentTypes = resolveTable(project, ObjectKind::ComponentType),
                        .componentFields = resolveTable(project, ObjectKind::ComponentField)});
    for (const auto& [id, entry] : project.settings->keys) {
        keys.declare(entry.name, keyFor(project, keyDescriptor(), entry));
    }
    for (const auto& [id, entry] : ownKeysAt(project, object)) {
        keys.declare(entry.name, keyFor(project, ownKeyDescriptorAt(object), entry));
    }
    const std::vector<Section> sections =
        object.kind == ObjectKind::Node ? sectionsOf(project, object) : std::vector<Section>();
    const FieldDescriptor* keeper = sections.empty() || !holdsOwnFields(sections.front().type().id)
                                        ? nullptr
                                        : sections.front().type().field("payload_key");
    if (keeper != nullptr && keeper->isUsedIn(sections.front())) {
        keys.declare("sender", {.type = {FieldType::Actor}, .isInput = true});
        if (const auto payload = typeDeclaredBy(
                project, {ObjectKind::Event, std::get<Id>(sections.front()["event"])})) {
            keys.declare("payload", {.type = *payload, .isInput = true});
        }
    }
    return keys;
}

std::vector<std::string> expressionWords(const KeyTable& keys, const FieldDescriptor& field) {
    std::vector<std::string> words = keys.names();
    std::set<std::string> others{"true", "false", "and", "or", "not"};
    std::vector<std::string> options = field.choices;
    for (const std::string& name : words) {
        std::ranges::copy(keys.find(name)->type.options, std::back_inserter(options));
    }
    for (const std::string& layer : keys.layerNames()) {
        words.push_back(layer + '(');
        std::ranges::copy(keys.findLayer(layer)->type.options, std::back_inserter(options));
    }
    for (const std::string& option : options) {
        others.insert('"' + option + '"');
    }
    for (const std::string& function : functionNames()) {
        others.insert(function + '(');
    }
    std::ranges::copy(others, std::back_inserter(words));
    return words;
}

std::optional<std::string> whyInvalidExpression(const KeyTable& keys, const FieldDescriptor& field,
                                                const std::string& text) {
    try {
        const auto parsed = parseExpression(text);
        Term term = parsed ? *parsed : throw ExpressionFault(parsed.error());
        Texts texts;
        ExpressionCompiler compiler(keys, texts);
        std::optional<ValueType> wanted =
            field.type != FieldType::Formula ? std::optional(field.valueType()) : std::nullopt;
        if (field.type == FieldType::Formula && field.isList) {
            if (!isEffect(term)) {
                return "it should change a key, as in ammo -= 1";
            }
            wanted = compiler.compile(term.arguments[0]).type;
            wanted->isList = wanted->isList && term.name == "=";
            term = Term(term.arguments[1]);
        }
        const ValueType type = compiler.compile(term, wanted.value_or(ValueType())).type;
        if (wanted && !fits(type, *wanted)) {
            return fmt::format("it is of type {}, where {} is needed", nameOf(type),
                               nameOf(*wanted));
        }
        return std::nullopt;
    } catch (const ExpressionFault& fault) {
        return fmt::format("at column {}, {}", fault.column, fault.cause);
    }
}

std::optional<FieldDescriptor> concreteField(const Project& project, const ObjectRef& object,
                                             const Section& section, const FieldDescriptor& field) {
    for (const FieldDescriptor* link = &field; link != nullptr;
         link = section.type().field(link->usedIf.field)) {
        if (!link->isUsedIn(section)) {
            return std::nullopt;
        }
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
        type = typeDeclaredBy(project, {referredKind(*section.type().field(field.typedBy)), *id});
        if (!type) {
            return std::nullopt;
        }
    } else {
        type = typeOfEntry(project, section.resolved());
    }
    if (type && type->element == FieldType::Choice && type->options.empty()) {
        return std::nullopt; // Its enum is what has to be mended.
    }
    FieldDescriptor concrete = field.holding(type.value_or(typeToShow(section[field.id])));
    concrete.isList = concrete.isList && !field.isItem;
    return concrete;
}

} // namespace sandtable
