#include "sim/Placeables.h"

#include "base/Limits.h"
#include "brain/Declarations.h"
#include "brain/NodeType.h"
#include "nav/Markup.h"

namespace sandtable {
namespace {

FieldDescriptor optionalReference(std::string id, std::string label, std::string help,
                                  std::string kind) {
    FieldDescriptor field =
        referenceField(std::move(id), std::move(label), std::move(help), std::move(kind));
    field.required = false;
    field.optional = true;
    return field;
}

FieldDescriptor secondsField(std::string id, std::string label, std::string help, double seconds) {
    FieldDescriptor field =
        durationField(std::move(id), std::move(label), std::move(help), seconds);
    field.bindable = false;
    return field;
}

FieldDescriptor declaredField(const Record& declaration, const std::vector<Record>& enums,
                              const std::string& help) {
    const std::optional<ValueType> type = declaredType(declaration.fields, enums);
    if (!type || type->element == FieldType::Actor) {
        return optionalReference(declaration.id.text(), declaration.name, help,
                                 declaration.fields.get<std::string>("type"));
    }
    return FieldDescriptor{
        .id = declaration.id.text(),
        .label = declaration.name,
        .help = help,
        .defaultValue = convertTo(*type, declaration.fields["initial"]).value_or(blankValue(*type))}
        .holding(*type);
}

/// One with an enum that has no options can hold nothing, and its declaration is what is reported.
std::vector<FieldDescriptor> usableInOrder(std::vector<FieldDescriptor> fields) {
    std::erase_if(fields, [](const FieldDescriptor& field) {
        return field.type == FieldType::Choice && field.choices.empty();
    });
    std::ranges::stable_sort(fields, {}, &FieldDescriptor::label);
    return fields;
}

} // namespace

const TypeDescriptor& triggerDescriptor() {
    static const TypeDescriptor descriptor = [] {
        std::vector fields{
            optionalReference("on_enter", "On entering", "The event to send.", "event"),
            optionalReference("on_leave", "On leaving", "The event to send.", "event"),
            optionalReference("receiver", "Send to",
                              "Who gets the events. With none, whoever came or went.", "actor"),
            optionalReference("team", "Only for",
                              "The one team that sets it off. With none, all do.", "team")};
        std::ranges::move(blockFields({4, 2, 4}), std::back_inserter(fields));
        return TypeDescriptor{.id = "trigger",
                              .label = "Trigger",
                              .help = "A box that tells the game of actors entering and leaving. "
                                      "It is exported, but does nothing in the preview.",
                              .fields = std::move(fields)};
    }();
    return descriptor;
}

const TypeDescriptor& spawnerDescriptor() {
    static const TypeDescriptor descriptor{
        .id = "spawner",
        .label = "Spawner",
        .help = "A place at which the game brings actors in. It is exported, but does nothing in "
                "the preview.",
        .fields = {
            referenceField("archetype", "Spawns", "The archetype of the new actors.", "archetype"),
            {.id = "count",
             .label = "Count",
             .help = "How many in all.",
             .type = FieldType::Int,
             .defaultValue = 1,
             .min = 1,
             .max = limits::actors},
            secondsField("delay", "First after", "From the start of the level.", 0),
            secondsField("interval", "Then every", "Between one and the next.", 1),
            optionalReference("route", "Route", "For the new actors to patrol.", "route"),
            positionField("position", "Position", "Where their feet start."),
            facingField()}};
    return descriptor;
}

const TypeDescriptor& markerDescriptor() {
    static const TypeDescriptor descriptor{
        .id = "marker",
        .label = "Marker",
        .help = "A named place with properties, for the game to read.",
        .fields = {optionalReference("type", "Type", "Gives it its colour and its properties.",
                                     "marker_type"),
                   positionField("position", "Position", "Where it is."), facingField()}};
    return descriptor;
}

const TypeDescriptor& markerTypeDescriptor() {
    static const TypeDescriptor descriptor{
        .id = "marker_type",
        .label = "Marker type",
        .help = "A kind of marker, such as a pickup or an exit, with its own properties.",
        .fields = {{.id = "colour",
                    .label = "Colour",
                    .help = "How its markers look in the level.",
                    .type = FieldType::Colour,
                    .defaultValue = "#fbbf24"}}};
    return descriptor;
}

const TypeDescriptor& markerPropertyDescriptor() {
    static const TypeDescriptor descriptor = [] {
        std::vector fields = typeFields(
            "What it holds. The last three are picked in the level.",
            {"float", "int", "bool", "string", "vector", "enum", "actor", "marker", "route"});
        fields.push_back(
            {.id = "initial",
             .label = "Default",
             .help = "What a marker has unless it is given another value.",
             .type = FieldType::KeyValue,
             .defaultValue = 0.0,
             .typedBy = "type",
             .usedIf = {"type", {"float", "int", "bool", "string", "vector", "enum"}}});
        fields.push_back(optionalReference("marker_type", "Of",
                                           "The type of marker that has it. With none, all do.",
                                           "marker_type"));
        return TypeDescriptor{.id = "marker_property",
                              .label = "Marker property",
                              .help = "A typed value that markers carry into the export.",
                              .fields = std::move(fields)};
    }();
    return descriptor;
}

std::vector<FieldDescriptor> markerPropertyFields(const Id& markerType,
                                                  const std::vector<Record>& properties,
                                                  const std::vector<Record>& enums) {
    std::vector<FieldDescriptor> fields;
    for (const Record& property : properties) {
        if (const Id& owner = property.fields.get<Id>("marker_type");
            owner.empty() || owner == markerType) {
            fields.push_back(declaredField(property, enums, "A property for the game to read."));
        }
    }
    return usableInOrder(std::move(fields));
}

std::vector<FieldDescriptor> startingKeyFields(const std::vector<Record>& keys,
                                               const std::vector<Record>& enums) {
    std::vector<FieldDescriptor> fields;
    for (const Record& key : keys) {
        if (key.fields["scope"] == Value("actor") && !key.fields.get<bool>("list")) {
            fields.push_back(declaredField(key, enums, "What this key holds when play begins."));
        }
    }
    return usableInOrder(std::move(fields));
}

} // namespace sandtable
