#include "project/Sections.h"

#include "agents/Components.h"
#include "base/Limits.h"
#include "brain/Declarations.h"
#include "brain/expression/ExpressionCompiler.h"
#include "project/KeyTypes.h"
#include "project/NodeTypes.h"
#include "sim/Descriptors.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

Section overDefaults(const TypeDescriptor& type, Properties own) {
    return {Fields(type), std::move(own)};
}

void addComponentSections(const Components& inherited, const Components& own,
                          std::vector<Section>& sections) {
    for (const TypeDescriptor* type : componentTypes()) {
        const Properties* base = findIn(inherited, type->id);
        const Properties* top = findIn(own, type->id);
        if (base != nullptr || top != nullptr) {
            sections.push_back(
                {base != nullptr ? overDefaults(*type, *base).resolved() : Fields(*type),
                 top != nullptr ? *top : Properties()});
        }
    }
}

std::vector<Section> actorSections(const Project& project, const PlacedActor& actor) {
    static const Archetype none;
    const Archetype* archetype = findDocument(project.archetypes, actor.archetype);
    std::vector sections{overDefaults(placementDescriptor(), actor.placement)};
    addComponentSections((archetype != nullptr ? *archetype : none).components, actor.overrides,
                         sections);
    return sections;
}

std::optional<FieldDescriptor> fieldForPort(const Project& project, const Record& port) {
    const PortDirection direction = directionOf(port);
    const ValueType type = typeOfEntry(project, port.fields).value_or(ValueType());
    FieldDescriptor field{.id = port.name, .label = port.name};
    if (direction == PortDirection::In) {
        field.help = fmt::format("An input of type {}.", nameOf(type));
        field.defaultValue = convertTo(type, port.fields["initial"]).value_or(blankValue(type));
        field.bindable = true;
        return field.holding(type);
    }
    field.help = fmt::format("An output: the key of type {} that it stands for.", nameOf(type));
    field.type = FieldType::Key;
    field.defaultValue = Binding();
    field.optional = true;
    return direction == PortDirection::None ? std::nullopt : std::optional(field);
}

std::vector<Section> nodeSections(const Project& project, const GraphNode& node) {
    const NodeType* type = findNodeType(project, node.type);
    std::vector<Section> sections;
    if (type != nullptr && !type->isCustom()) {
        sections.push_back(overDefaults(type->descriptor, node.fields));
    }
    const Table* declared = portsOf(project, node);
    if (type == nullptr || declared == nullptr) {
        return sections;
    }
    TypeDescriptor ports{.id = std::string(portsSection),
                         .label = "Ports",
                         .help = "What this node passes in, and where results go."};
    for (const auto& [id, entry] : *declared) {
        const Record port{id, entry.name,
                          withDefaults(type->isCustom() ? portDescriptor() : localKeyDescriptor(),
                                       entry.properties)};
        if (auto field = fieldForPort(project, port); field && ports.field(field->id) == nullptr) {
            ports.fields.push_back(std::move(*field));
        }
    }
    std::ranges::sort(ports.fields, {}, [](const FieldDescriptor& field) {
        return std::tie(field.optional, field.id);
    });
    if (!ports.fields.empty()) {
        sections.push_back(
            {Fields(std::make_shared<const TypeDescriptor>(std::move(ports))), node.ports});
    }
    return sections;
}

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

} // namespace

const TypeDescriptor& placementDescriptor() {
    static const TypeDescriptor descriptor{
        .id = "placement",
        .label = "Placement",
        .help = "Where the actor starts.",
        .fields = {{.id = "position",
                    .label = "Position",
                    .help = "Of the feet: x is to the right, y is up, and z is down the screen.",
                    .type = FieldType::Vector,
                    .defaultValue = Vec3(0.0),
                    .unit = "m",
                    .min = -maxCoordinate,
                    .max = maxCoordinate},
                   {.id = "facing",
                    .label = "Facing",
                    .help = "0 faces right, and 90 faces up the screen.",
                    .defaultValue = 0.0,
                    .unit = "°",
                    .min = -360,
                    .max = 360}}};
    return descriptor;
}

const TypeDescriptor& levelSizeDescriptor() {
    static const TypeDescriptor descriptor{
        .id = "size",
        .label = "Size",
        .help = "A level grows and shrinks at its right and bottom edges.",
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

const Value& Section::operator[](std::string_view field) const {
    const Value* value = findIn(own.values, field);
    return value != nullptr ? *value : inherited[field];
}

Fields Section::resolved() const {
    Fields fields = inherited;
    for (const auto& [id, value] : own.values) {
        if (const FieldDescriptor* field = type().field(id);
            field != nullptr && !whyInvalid(*field, value)) {
            fields[id] = value;
        }
    }
    return fields;
}

std::vector<Section> sectionsOf(const Project& project, const ObjectRef& object) {
    if (!findName(project, object)) {
        return {};
    }
    switch (object.kind) {
    case ObjectKind::Project:
        return {overDefaults(projectDescriptor(), project.settings->properties)};
    case ObjectKind::Archetype: {
        std::vector<Section> sections;
        addComponentSections({}, project.archetypes.at(object.id)->components, sections);
        return sections;
    }
    case ObjectKind::Level: {
        const Level& level = *project.levels.at(object.id);
        Fields size(levelSizeDescriptor());
        size["width"] = level.cells.width();
        size["height"] = level.cells.height();
        return {overDefaults(levelDescriptor(), level.properties), {size, {}}};
    }
    case ObjectKind::Actor:
        return actorSections(project, project.levels.at(object.document)->actors->at(object.id));
    case ObjectKind::Route:
        return {overDefaults(routeDescriptor(),
                             project.levels.at(object.document)->routes->at(object.id).properties)};
    case ObjectKind::Graph:
        return {};
    case ObjectKind::Node:
        return nodeSections(project, project.graphs.at(object.document)->nodes.at(object.id));
    case ObjectKind::LocalKey:
        return {overDefaults(localKeyDescriptor(),
                             project.graphs.at(object.document)->keys.at(object.id).properties)};
    case ObjectKind::Comment:
        return {
            overDefaults(commentDescriptor(),
                         project.graphs.at(object.document)->comments.at(object.id).properties)};
    case ObjectKind::CustomNode:
        return {overDefaults(customNodeDescriptor(),
                             project.settings->customNodes.at(object.id).properties)};
    case ObjectKind::Port:
        return {overDefaults(
            portDescriptor(),
            project.settings->customNodes.at(object.document).ports.at(object.id).properties)};
    default:
        const TableKind& table = *findTableKind(object.kind);
        return {overDefaults(table.descriptor(),
                             ((*project.settings).*table.table).at(object.id).properties)};
    }
}

Fields withDefaults(const TypeDescriptor& type, const Properties& own) {
    return overDefaults(type, own).resolved();
}

} // namespace sandtable
