#include "project/Sections.h"

#include "agents/Components.h"
#include "agents/Definitions.h"
#include "base/Limits.h"
#include "sim/Descriptors.h"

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

const Value& Section::operator[](std::string_view field) const {
    const Value* value = findIn(own.values, field);
    return value != nullptr ? *value : inherited[field];
}

Fields Section::resolved() const {
    Fields fields = inherited;
    for (const auto& [id, value] : own.values) {
        if (!whyInvalid(*type().field(id), value)) {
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
    case ObjectKind::Node: {
        const GraphNode& node = project.graphs.at(object.document)->nodes.at(object.id);
        const NodeType* type = standardNodes().find(node.type);
        return type != nullptr ? std::vector{overDefaults(type->descriptor, node.fields)}
                               : std::vector<Section>();
    }
    default:
        const TableKind& table = *findTableKind(object.kind);
        return {overDefaults(table.descriptor(),
                             ((*project.settings).*table.table).at(object.id).properties)};
    }
}

FieldType concreteType(const Project& project, const Section& section,
                       const FieldDescriptor& field) {
    if (field.type != FieldType::KeyValue) {
        return field.type;
    }
    const Value& decider = section[field.typedBy];
    if (const auto* key = std::get_if<Binding>(&decider)) {
        return keyType(project, key->text).value_or(FieldType::Float);
    }
    return keyTypeNamed(std::get<std::string>(decider));
}

std::optional<FieldType> keyType(const Project& project, std::string_view name) {
    for (const auto& [id, key] : project.settings->keys) {
        if (key.name == name) {
            const Section section = overDefaults(keyDescriptor(), key.properties);
            return keyTypeNamed(std::get<std::string>(section["type"]));
        }
    }
    return std::nullopt;
}

} // namespace sandtable
