#include "bundle/Placeables.h"

#include "base/CommonFields.h"
#include "base/Limits.h"
#include "brain/Declarations.h"
#include "nav/Markup.h"
#include "terrain/ArtLayer.h"

namespace sandtable {
namespace {

FieldDescriptor secondsField(std::string id, std::string label, std::string help, double seconds) {
    return numberField(std::move(id), std::move(label), std::move(help), seconds, "s", 86'400);
}

FieldDescriptor countField() {
    return {.id = "count",
            .label = "Count",
            .help = "How many in all. 0 is no end.",
            .type = FieldType::Int,
            .defaultValue = 1,
            .min = 0,
            .max = limits::actors};
}

FieldDescriptor startingEventField() {
    FieldDescriptor field = optionalReference("starts_on", "Starts on",
                                              "An event, sent to anyone. Once done, it waits for "
                                              "the next. With none, it starts with the level.",
                                              "event", "The start");
    field.offersBuiltIns = true;
    return field;
}

std::vector<FieldDescriptor> markerPictureFields() {
    const auto pixels = [](std::string id, std::string label, std::string help) {
        FieldDescriptor field = *tilesetDescriptor().field("margin");
        std::tie(field.id, field.label, field.help) = std::tie(id, label, help);
        return field;
    };
    FieldDescriptor order = *artLayerDescriptor().field("order");
    order.help = "Among the pictures of its layer, one with a higher number is drawn on top.";
    return {*tilesetDescriptor().field("image"),
            pixels("crop_x", "Crop left", "Where the part that is shown begins."),
            pixels("crop_y", "Crop top", "Where the part that is shown begins."),
            pixels("crop_width", "Crop width", "With 0, the rest of the picture."),
            pixels("crop_height", "Crop height", "With 0, the rest of the picture."),
            optionalReference("art_layer", "Drawn with",
                              "It lies on this layer's tiles, and is hidden, faded and tinted with "
                              "them. With none, it lies on all art.",
                              "art_layer", "On top"),
            order};
}

} // namespace

const TypeDescriptor& triggerDescriptor() {
    static const TypeDescriptor descriptor = [] {
        std::vector fields{
            optionalReference("on_enter", "On entering", "The event to send.", "event"),
            optionalReference("on_leave", "On leaving", "The event to send.", "event"),
            optionalReference("receiver", "Send to",
                              "Who gets the events. With none, whoever came or went.", "actor",
                              "Whoever came or went"),
            optionalReference("team", "Only for",
                              "The one team that sets it off. With none, all do.", "team",
                              "Everyone")};
        std::ranges::move(blockFields({4, 2, 4}), std::back_inserter(fields));
        return TypeDescriptor{.id = "trigger",
                              .label = "Trigger",
                              .help = "A box that notices actors entering and leaving, by their "
                                      "bodies or else their feet.",
                              .fields = std::move(fields)};
    }();
    return descriptor;
}

const TypeDescriptor& spawnerDescriptor() {
    static const TypeDescriptor descriptor{
        .id = "spawner",
        .label = "Spawner",
        .help = "Brings actors in while the level runs.",
        .fields = {
            referenceField("archetype", "Spawns", "The archetype of the new actors.", "archetype"),
            countField(),
            secondsField("delay", "First after", "From when it starts.", 0),
            secondsField("interval", "Then every", "Between one and the next.", 1),
            {.id = "most_alive",
             .label = "Most alive",
             .help = "It waits while this many of its actors exist. 0 is no limit.",
             .type = FieldType::Int,
             .defaultValue = 0,
             .min = 0,
             .max = limits::actors},
            startingEventField(),
            {.id = "scatter",
             .label = "Scatter",
             .help = "Each starts at a random place within this distance.",
             .defaultValue = 0.0,
             .unit = "m",
             .min = 0,
             .max = 1000},
            optionalReference("route", "Route", "For the new actors to patrol.", "route"),
            positionField("position", "Position", "Where their feet start."),
            facingField()}};
    return descriptor;
}

const TypeDescriptor& timerDescriptor() {
    static const TypeDescriptor descriptor{
        .id = "timer",
        .label = "Timer",
        .help = "Sends an event at set times.",
        .fields = {referenceField("event", "Event", "The event to send.", "event"),
                   {.id = "payload",
                    .label = "Payload",
                    .help = "The value that it carries.",
                    .type = FieldType::KeyValue,
                    .defaultValue = 0.0,
                    .typedBy = "event"},
                   {.id = "to",
                    .label = "To",
                    .help = "Who gets it.",
                    .type = FieldType::Choice,
                    .defaultValue = "everyone",
                    .choices = {"everyone", "team", "actor"}},
                   onlyIf({"to", {"team"}},
                          referenceField("team", "Team", "The team that gets it.", "team")),
                   onlyIf({"to", {"actor"}},
                          referenceField("receiver", "Actor", "The one that gets it.", "actor")),
                   countField(),
                   secondsField("delay", "First after", "From the start of the level.", 1),
                   secondsField("interval", "Then every", "Between one and the next.", 1),
                   positionField("position", "Position", "Where the editor shows it.")}};
    return descriptor;
}

const TypeDescriptor& markerDescriptor() {
    static const TypeDescriptor descriptor = [] {
        std::vector fields{
            optionalReference("type", "Type", "Gives it its colour and its properties.",
                              "marker_type"),
            positionField("position", "Position",
                          "Where it is: the middle of its shape's underside."),
            facingField(),
            choiceField("shape", "Shape", "What it covers. It blocks nothing.",
                        {"point", "box", "ellipse", "polygon", "picture"}),
            onlyIf({"shape", {"box", "ellipse", "polygon", "picture"}},
                   blockFields({1, 1, 1}).back()),
            {.id = "corners",
             .label = "Corners",
             .help = "From its middle, as shares of its size: ahead, up, and to the right.",
             .type = FieldType::Vector,
             .defaultValue = ValueList(),
             .min = -0.5,
             .max = 0.5,
             .isList = true,
             .usedIf = {"shape", {"polygon"}}},
            onlyIf({"shape", {"polygon", "picture"}},
                   boolField("mirrored", "Mirrored", "Swaps its left side and its right.", false))};
        for (FieldDescriptor& field : markerPictureFields()) {
            fields.push_back(onlyIf({"shape", {"picture"}}, std::move(field)));
        }
        return TypeDescriptor{.id = "marker",
                              .label = "Marker",
                              .help =
                                  "A named place or shape with properties, for the game to read.",
                              .fields = std::move(fields)};
    }();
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
                                           "marker_type", "Every type"));
        return TypeDescriptor{.id = "marker_property",
                              .label = "Marker property",
                              .help = "A typed value that markers carry into the export.",
                              .fields = std::move(fields)};
    }();
    return descriptor;
}

} // namespace sandtable
