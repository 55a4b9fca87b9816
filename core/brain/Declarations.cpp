#include "brain/Declarations.h"

#include "base/Limits.h"
#include "brain/NodeType.h"
#include "brain/expression/ExpressionCompiler.h"
#include "brain/expression/Tokens.h"

#include <fmt/format.h>

#include <set>

namespace sandtable {
namespace {

/// In the order of FieldType.
constexpr std::array<std::string_view, 7> keyTypeNames{"bool",   "int",  "float", "vector",
                                                       "string", "enum", "actor"};

FieldDescriptor enumField() {
    return {.id = "enum",
            .label = "Enum",
            .help = "The enum whose options it can hold.",
            .type = FieldType::Reference,
            .defaultValue = Id(),
            .refersTo = "enum",
            .required = true,
            .usedIf = {"type", {"enum"}}};
}

/// The fields of every kind of key, with the one that tells the kinds apart.
std::vector<FieldDescriptor> keyFields(FieldDescriptor reach, std::string initialHelp) {
    return {
        choiceField("type", "Type", "What it holds.", {keyTypeNames.begin(), keyTypeNames.end()}),
        enumField(),
        {.id = "list",
         .label = "List",
         .help = "Hold several such values, in order.",
         .type = FieldType::Bool,
         .defaultValue = false},
        {.id = "capacity",
         .label = "Room for",
         .help = "The most items that the list can hold.",
         .type = FieldType::Int,
         .defaultValue = 8,
         .min = 1,
         .max = limits::listItems,
         .usedIf = {"list", {true}}},
        std::move(reach),
        {.id = "initial",
         .label = "Starts as",
         .help = std::move(initialHelp),
         .type = FieldType::KeyValue,
         .defaultValue = 0.0,
         .typedBy = "type"}};
}

} // namespace

std::vector<FieldDescriptor> typeFields(std::string help, std::vector<std::string> types) {
    return {choiceField("type", "Type", std::move(help), std::move(types)), enumField()};
}

const TypeDescriptor& enumDescriptor() {
    static const TypeDescriptor descriptor{
        .id = "enum",
        .label = "Enum",
        .help = "A set of named options, for keys, ports and events to hold.",
        .fields = {{.id = "options",
                    .label = "Options",
                    .help = "Expressions write them in quotes. The first is the blank value.",
                    .type = FieldType::Text,
                    .defaultValue = ValueList(),
                    .isList = true}}};
    return descriptor;
}

const TypeDescriptor& keyDescriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields = keyFields(
            choiceField("scope", "Shared by",
                        "Whether each actor has its own value, each team, or the whole world.",
                        {"actor", "team", "world"}),
            "The value when play begins.");
        fields.push_back({.id = "external",
                          .label = "Game uses it",
                          .help = "The game reads or sets it, so do not warn if no graph does.",
                          .type = FieldType::Bool,
                          .defaultValue = false});
        return TypeDescriptor{.id = "key",
                              .label = "Key",
                              .help =
                                  "A named value on the blackboard, which nodes read and write.",
                              .fields = std::move(fields)};
    }();
    return descriptor;
}

const TypeDescriptor& localKeyDescriptor() {
    static const TypeDescriptor descriptor{
        .id = "local_key",
        .label = "Local key",
        .help = "A key that only this graph sees. Each Subgraph node that runs the graph has its "
                "own, and can wire it up if it is a port.",
        .fields = keyFields(choiceField("port", "Port",
                                        "An input takes a value from the Subgraph node. An output "
                                        "stands for a key that the Subgraph node names.",
                                        {"none", "in", "out", "in_out"}),
                            "The value at first, and an input's default.")};
    return descriptor;
}

const TypeDescriptor& portDescriptor() {
    static const TypeDescriptor descriptor{
        .id = "port",
        .label = "Port",
        .help = "A value that a custom node takes or gives.",
        .fields = keyFields(choiceField("port", "Direction",
                                        "An input takes a value. An output stands for a key.",
                                        {"in", "out", "in_out"}),
                            "An input's default.")};
    return descriptor;
}

const TypeDescriptor& eventDescriptor() {
    static const TypeDescriptor descriptor = [] {
        std::vector<std::string> types{"none"};
        types.insert(types.end(), keyTypeNames.begin(), keyTypeNames.end());
        return TypeDescriptor{
            .id = "event",
            .label = "Event",
            .help = "A message that brains send, wait for and change state on.",
            .fields = {
                choiceField("type", "Payload", "The type of the value that it carries.", types),
                enumField()}};
    }();
    return descriptor;
}

const TypeDescriptor& dataLayerDescriptor() {
    static const TypeDescriptor descriptor = [] {
        const FieldCondition isNumber{"type", {"float", "int"}};
        auto fields = typeFields("What each cell holds.", {"float", "int", "bool", "enum"});
        fields.insert(fields.end(),
                      {{.id = "unpainted",
                        .label = "Unpainted",
                        .help = "The value wherever nothing is painted.",
                        .type = FieldType::KeyValue,
                        .defaultValue = 0.0,
                        .typedBy = "type"},
                       {.id = "least",
                        .label = "Least",
                        .help = "The least that the brush offers.",
                        .defaultValue = 0.0,
                        .min = INT32_MIN,
                        .max = INT32_MAX,
                        .usedIf = isNumber},
                       {.id = "most",
                        .label = "Most",
                        .help = "The most that the brush offers.",
                        .defaultValue = 1.0,
                        .min = INT32_MIN,
                        .max = INT32_MAX,
                        .usedIf = isNumber},
                       {.id = "colour",
                        .label = "Colour",
                        .help = "The tint of painted cells. It is stronger the further a number "
                                "is from the unpainted one.",
                        .type = FieldType::Colour,
                        .defaultValue = "#f472b6"}});
        return TypeDescriptor{.id = "data_layer",
                              .label = "Data layer",
                              .help = "A value painted on cells. An expression reads it by name, "
                                      "at an actor or a position: light(self).",
                              .fields = std::move(fields)};
    }();
    return descriptor;
}

const TypeDescriptor& customNodeDescriptor() {
    static const TypeDescriptor descriptor = [] {
        const FieldCondition isAction{"kind", {"action"}};
        FieldDescriptor duration =
            durationField("duration", "Duration", "How long the stand-in runs.", 1);
        duration.usedIf = isAction;
        FieldDescriptor runsAs = choiceField(
            "runs_as", "Runs as", "The node that stands in for it.",
            {"sequence", "selector", "reactive_sequence", "reactive_selector", "random_selector"});
        runsAs.usedIf = {"kind", {"composite"}};
        return TypeDescriptor{
            .id = "custom_node",
            .label = "Custom node",
            .help =
                "A node that the game supplies under this name. Here, a stand-in plays its part.",
            .fields = {choiceField("kind", "Kind", "Its place in a graph.",
                                   {"action", "condition", "decorator", "composite"}),
                       {.id = "help",
                        .label = "Help",
                        .help = "What it does, for designers and programmers.",
                        .type = FieldType::Text,
                        .defaultValue = ""},
                       duration,
                       {.id = "endless",
                        .label = "Never ends",
                        .help = "The stand-in runs until it is stopped.",
                        .type = FieldType::Bool,
                        .defaultValue = false,
                        .usedIf = isAction},
                       {.id = "succeeds",
                        .label = "Succeeds",
                        .help = "The stand-in's outcome. A decorator's runs its child if this "
                                "holds as it starts.",
                        .type = FieldType::Bool,
                        .defaultValue = true,
                        .bindable = true,
                        .usedIf = {"kind", {"action", "condition", "decorator"}}},
                       onlyIf(isAction, effectsField("effects", "Effects",
                                                     "What the stand-in changes as it succeeds, "
                                                     "such as ammo -= 1 or hit = true.")),
                       runsAs}};
    }();
    return descriptor;
}

std::string_view nameOfKeyType(FieldType type) {
    return keyTypeNames.at(static_cast<std::size_t>(type));
}

std::optional<ValueType> declaredType(const Fields& declaration, const std::vector<Record>& enums) {
    const auto* name = std::ranges::find(keyTypeNames, declaration.get<std::string>("type"));
    if (name == keyTypeNames.end()) {
        return std::nullopt;
    }
    ValueType type{static_cast<FieldType>(name - keyTypeNames.begin()),
                   declaration.type().field("list") != nullptr && declaration.get<bool>("list")};
    const Record* options = findById(enums, declaration.get<Id>("enum"));
    if (type.element == FieldType::Choice && options != nullptr) {
        for (const Value& option : options->fields.get<ValueList>("options").items) {
            type.options.push_back(std::get<std::string>(option));
        }
    }
    return type;
}

PortDirection directionOf(const Record& key) {
    constexpr std::array<std::string_view, 4> names{"none", "in", "out", "in_out"};
    if (key.fields.type().field("port") == nullptr) {
        return PortDirection::None;
    }
    return valueNamed<PortDirection>(names, key.fields.get<std::string>("port"));
}

std::optional<std::string> whyInvalidEnum(const Record& declaration) {
    std::set<std::string> seen;
    for (const Value& item : declaration.fields.get<ValueList>("options").items) {
        const auto& option = std::get<std::string>(item);
        if (option.empty() || !seen.insert(option).second) {
            return option.empty() ? "has an option without a name"
                                  : fmt::format("has the option \"{}\" twice", option);
        }
    }
    return seen.empty() ? std::optional("has no options") : std::nullopt;
}

std::optional<std::string> whyInvalidDataLayer(const Record& layer,
                                               const std::vector<Record>& enums) {
    if (!isLayerName(layer.name)) {
        return nameRule;
    }
    const ValueType type = declaredType(layer.fields, enums).value_or(ValueType());
    if (!convertTo(type, layer.fields["unpainted"])) {
        return fmt::format("is of type {}, so an unpainted cell cannot hold {}", nameOf(type),
                           quotedText(layer.fields["unpainted"]));
    }
    return std::nullopt;
}

std::optional<std::string> whyInvalidKey(const Record& key, const std::vector<Record>& enums) {
    if (!isKeyName(key.name)) {
        return nameRule;
    }
    const ValueType type = declaredType(key.fields, enums).value_or(ValueType());
    const auto initial = convertTo(type, key.fields["initial"]);
    if (!initial) {
        return fmt::format("is of type {}, so it cannot start as {}", nameOf(type),
                           quotedText(key.fields["initial"]));
    }
    const auto* list = std::get_if<ValueList>(&*initial);
    if (const int room = key.fields.get<std::int32_t>("capacity");
        list != nullptr && std::ssize(list->items) > room) {
        return fmt::format("starts with {} items, but has room for {}", list->items.size(), room);
    }
    return std::nullopt;
}

} // namespace sandtable
