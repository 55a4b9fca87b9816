#include "base/Limits.h"
#include "project/Sections.h"

namespace sandtable {
namespace {

FieldDescriptor sideField(std::string id, std::string label, std::string help) {
    return {.id = std::move(id),
            .label = std::move(label),
            .help = std::move(help),
            .type = FieldType::Int,
            .defaultValue = 32,
            .unit = "cells",
            .min = 1,
            .max = limits::levelSide};
}

FieldDescriptor extentField(std::string id, std::string label, std::string help) {
    return {.id = std::move(id),
            .label = std::move(label),
            .help = std::move(help),
            .defaultValue = 10.0,
            .unit = "m",
            .min = 0.01,
            .max = maxCoordinate};
}

FieldDescriptor tiltField(std::string id, std::string label, std::string help) {
    return {.id = std::move(id),
            .label = std::move(label),
            .help = std::move(help),
            .defaultValue = 0.0,
            .unit = "°",
            .min = -180,
            .max = 180};
}

} // namespace

const TypeDescriptor& placementDescriptor() {
    static const TypeDescriptor descriptor{
        .id = "placement",
        .label = "Placement",
        .help = "Where the actor starts.",
        .fields = {
            positionField("position", "Position",
                          "Of the feet: x is to the right, y is up, and z is down the screen."),
            facingField(),
            tiltField("pitch", "Pitch", "Raises its front. An actor that navigates stays upright."),
            tiltField("roll", "Roll", "Lowers its right side."),
            {.id = "parent",
             .label = "Parent",
             .help = "The actor that it moves with in the editor. In play it is carried along too, "
                     "unless it navigates or its body moves by itself.",
             .type = FieldType::Reference,
             .defaultValue = Id(),
             .refersTo = "actor",
             .optional = true}}};
    return descriptor;
}

const TypeDescriptor& levelSizeDescriptor() {
    static const TypeDescriptor descriptor{
        .id = "size",
        .label = "Size",
        .help = "Here a level grows and shrinks at its right and bottom edges. Resize Level has "
                "the others.",
        .fields = {sideField("width", "Width", "How many columns of cells there are."),
                   sideField("height", "Height", "How many rows of cells there are.")}};
    return descriptor;
}

const TypeDescriptor& commentDescriptor() {
    static const TypeDescriptor descriptor{
        .id = "comment",
        .label = "Comment",
        .help = "A frame on the canvas. Dragging its title takes the nodes in it along.",
        .fields = {{.id = "note",
                    .label = "Note",
                    .help = "Shown under the title.",
                    .type = FieldType::Text,
                    .defaultValue = ""},
                   {.id = "colour",
                    .label = "Colour",
                    .help = "The frame's tint.",
                    .type = FieldType::Colour,
                    .defaultValue = "#5aa2ff"}}};
    return descriptor;
}

const TypeDescriptor& referenceImageDescriptor() {
    static const TypeDescriptor descriptor{
        .id = "reference_image",
        .label = "Reference image",
        .help = "A picture to trace. It is not exported. Unlock its layer to move it.",
        .fields = {*tilesetDescriptor().field("image"),
                   {.id = "opacity",
                    .label = "Opacity",
                    .help = "1 hides what is under it.",
                    .defaultValue = 0.5,
                    .min = 0,
                    .max = 1},
                   positionField("position", "Position", "Of its middle."),
                   facingField(),
                   extentField("width", "Width", "From its left edge to its right."),
                   extentField("length", "Length", "From its top edge to its bottom.")}};
    return descriptor;
}

const TypeDescriptor& waypointDescriptor() {
    static const TypeDescriptor descriptor{
        .id = "waypoint",
        .label = "Waypoint",
        .help = "Join it to others with the Draw Waypoints tool.",
        .fields = {positionField("position", "Position", "Where it is.")}};
    return descriptor;
}

} // namespace sandtable
