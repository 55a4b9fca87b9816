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

Section costsOf(const Project& project, const Entry& agentType) {
    TypeDescriptor costs{.id = std::string(costsSection),
                         .label = "Path costs",
                         .help = "What a metre of each material counts as for this type."};
    for (const auto& [id, material] : project.settings->materials) {
        const Fields fields = withDefaults(materialDescriptor(), material.properties);
        if (!fields.get<bool>("blocks_movement")) {
            FieldDescriptor& field =
                costs.fields.emplace_back(*materialDescriptor().field("path_cost"));
            field.id = id.text();
            field.label = material.name;
            field.help = "What a metre of it counts as for this type, which never enters it at 0.";
            field.defaultValue = fields["path_cost"];
            field.usedIf = {};
        }
    }
    return {Fields(std::make_shared<const TypeDescriptor>(std::move(costs))), agentType.costs};
}

std::vector<Section> sectionsInLevel(const Project& project, const ObjectRef& object) {
    const Level& level = *project.levels.at(object.document);
    if (const LevelTableKind* table = findLevelTableKind(object.kind)) {
        return {overDefaults(table->list.descriptor(),
                             (level.*table->table)->at(object.id).properties)};
    }
    if (object.kind == ObjectKind::Actor) {
        return actorSections(project, level.actors->at(object.id));
    }
    if (object.kind == ObjectKind::Route) {
        return {overDefaults(routeDescriptor(), level.routes->at(object.id).properties)};
    }
    if (object.kind == ObjectKind::Storey) {
        return {overDefaults(storeyDescriptor(), level.storeys.at(object.id).properties)};
    }
    return {
        overDefaults(waypointGraphDescriptor(), level.waypointGraphs->at(object.id).properties)};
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
        .fields = {
            positionField("position", "Position",
                          "Of the feet: x is to the right, y is up, and z is down the screen."),
            facingField()}};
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
    if (liesInLevel(object.kind)) {
        return sectionsInLevel(project, object);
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
    case ObjectKind::AgentType: {
        const Entry& type = project.settings->agentTypes.at(object.id);
        return {overDefaults(agentTypeDescriptor(), type.properties), costsOf(project, type)};
    }
    case ObjectKind::Graph:
    case ObjectKind::Mesh:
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
