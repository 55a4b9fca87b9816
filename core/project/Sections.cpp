#include "project/Sections.h"

#include "agents/Components.h"
#include "animation/Skeleton.h"
#include "base/CommonFields.h"
#include "base/Limits.h"
#include "brain/Declarations.h"
#include "brain/expression/ExpressionCompiler.h"
#include "bundle/DeclaredFields.h"
#include "bundle/Descriptors.h"
#include "bundle/Placeables.h"
#include "project/ComponentTypes.h"
#include "project/Inheritance.h"
#include "project/KeyTypes.h"
#include "project/NodeTypes.h"
#include "project/export/ExportSettings.h"
#include "project/scenarios/Descriptors.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

Section overDefaults(const TypeDescriptor& type, Properties own) {
    return {Fields(type), std::move(own)};
}

/// A file does not know the types that the project declares, and those may have changed since.
Properties fitted(const TypeDescriptor& type, const Properties& stored) {
    Properties fitting;
    for (const auto& [id, value] : stored.values) {
        const FieldDescriptor* field = type.field(id);
        if (field == nullptr ||
            std::holds_alternative<Id>(value) != (field->type == FieldType::Reference)) {
            continue;
        }
        if (auto held = field->type == FieldType::Reference
                            ? value
                            : convertTo(field->valueType(), value)) {
            fitting.values[id] = std::move(*held);
        }
    }
    return fitting;
}

Section declaredSection(const ComponentDescriptor& type, const Properties& inherited,
                        const Properties& own) {
    Section section{Section{Fields(type), fitted(*type, inherited)}.resolved(), fitted(*type, own)};
    for (const auto& [id, value] : own.values) {
        if (type->field(id) != nullptr && !section.own.values.contains(id)) {
            section.unfitting.push_back(id);
        }
    }
    return section;
}

void addDeclaredSection(TypeDescriptor declared, const Properties& inherited, const Properties& own,
                        std::vector<Section>& sections) {
    if (!declared.fields.empty()) {
        sections.push_back(declaredSection(
            std::make_shared<const TypeDescriptor>(std::move(declared)), inherited, own));
    }
}

void addComponentSections(const Project& project, const Components& inherited,
                          const Components& own, std::vector<Section>& sections) {
    const auto valuesIn = [](const Components& components, const std::string& type) {
        return components.contains(type) ? components.at(type) : Properties();
    };
    for (const TypeDescriptor* type : componentTypes()) {
        if (inherited.contains(type->id) || own.contains(type->id)) {
            sections.push_back(
                {withDefaults(*type, valuesIn(inherited, type->id)), valuesIn(own, type->id)});
        }
    }
    for (const ObjectRef& declared : declaredComponents(project)) {
        if (const std::string type = typeOfDeclaredComponent(declared.id);
            inherited.contains(type) || own.contains(type)) {
            sections.push_back(declaredSection(findComponentType(project, type),
                                               valuesIn(inherited, type), valuesIn(own, type)));
        }
    }
}

void addKeysSection(const Project& project, const Properties& inherited, const Properties& own,
                    Wanted wanted, std::vector<Section>& sections) {
    const bool thinks = std::ranges::any_of(
        sections, [](const Section& section) { return &section.type() == &brainComponent(); });
    if (!inherited.values.empty() || !own.values.empty() || (thinks && wanted == Wanted::All)) {
        addDeclaredSection(
            {.id = std::string(keysSection),
             .label = "Starting keys",
             .help = "What its own blackboard keys hold when play begins.",
             .fields = startingKeyFields(recordsOf(project.settings->keys, keyDescriptor()),
                                         recordsOf(project.settings->enums, enumDescriptor()))},
            inherited, own, sections);
    }
}

std::vector<Section> actorSections(const Project& project, const PlacedActor& actor,
                                   Wanted wanted) {
    const Cow<Archetype> archetype = wholeArchetype(project, actor.archetype);
    std::vector sections{overDefaults(placementDescriptor(), actor.placement)};
    addComponentSections(project, archetype->components, actor.overrides, sections);
    addKeysSection(project, archetype->keys, actor.keys, wanted, sections);
    return sections;
}

std::vector<Section> markerSections(const Project& project, const Entry& marker) {
    std::vector sections{overDefaults(markerDescriptor(), marker.properties)};
    addDeclaredSection(
        {.id = std::string(propertiesSection),
         .label = "Properties",
         .help = "Those that the project declares for markers of this type.",
         .fields = markerPropertyFields(
             std::get<Id>(sections.front()["type"]),
             recordsOf(project.settings->markerProperties, markerPropertyDescriptor()),
             recordsOf(project.settings->enums, enumDescriptor()))},
        {}, marker.declared, sections);
    return sections;
}

Section pointSection(const Level& level, const PointRef& point) {
    if (point.owner.kind == ObjectKind::WaypointGraph) {
        Fields fields(waypointDescriptor());
        fields["position"] = level.waypointGraphs->at(point.owner.id).waypoints.points[point.index];
        return {fields, {}};
    }
    const PlacedRoute& route = level.routes->at(point.owner.id);
    const RouteStop& stop = route.stops.at(point.index);
    Fields fields(routePointDescriptor());
    fields["position"] = route.points[point.index];
    fields["wait"] = stop.wait;
    fields["turns"] = stop.facing.has_value();
    fields["facing"] = stop.facing.value_or(0.0);
    return {fields, {}};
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

Section sectionOfKept(const Properties& kept) {
    TypeDescriptor type{.id = std::string(keptSection),
                        .label = "Not translated",
                        .help = "The imported file had these. They do nothing here, and are "
                                "written back with the tree."};
    for (const auto& [name, text] : kept.values) {
        type.fields.push_back({.id = name,
                               .label = name,
                               .help = "Build what it does from nodes, and then clear it.",
                               .type = FieldType::Text,
                               .defaultValue = ""});
    }
    return {Fields(std::make_shared<const TypeDescriptor>(std::move(type))), kept};
}

std::vector<Section> nodeSections(const Project& project, const GraphNode& node) {
    const NodeType* type = findNodeType(project, node.type);
    std::vector<Section> sections;
    if (type != nullptr && !type->isCustom()) {
        sections.push_back(overDefaults(type->descriptor, node.fields));
    }
    if (type != nullptr && !node.kept.values.empty()) {
        sections.push_back(sectionOfKept(node.kept));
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
    return {Fields(std::make_shared<const TypeDescriptor>(std::move(costs))), agentType.declared};
}

std::vector<Section> meshSections(const MeshDocument& mesh) {
    if (!mesh.finish || mesh.finish->parts.empty()) {
        return {};
    }
    TypeDescriptor parts{
        .id = "parts", .label = "Render materials", .help = "One for each of its parts."};
    for (const MeshFinish::Part& part : mesh.finish->parts) {
        parts.fields.push_back(optionalReference(
            part.name, part.name, "The render material of this part.", "render_material", "Plain"));
    }
    return {{Fields(std::make_shared<const TypeDescriptor>(std::move(parts))), mesh.properties}};
}

std::vector<Section> sectionsInLevel(const Project& project, const ObjectRef& object,
                                     Wanted wanted) {
    const Level& level = *project.levels.at(object.document);
    if (const std::optional<PointRef> point = PointRef::of(object)) {
        return {pointSection(level, *point)};
    }
    if (object.kind == ObjectKind::Marker) {
        return markerSections(project, level.markers->at(object.id));
    }
    if (object.kind == ObjectKind::ArtLayer) {
        return {overDefaults(artLayerDescriptor(), level.artLayers.at(object.id).properties)};
    }
    if (const LevelTableKind* table = findLevelTableKind(object.kind)) {
        return {overDefaults(table->list.descriptor(),
                             (level.*table->table)->at(object.id).properties)};
    }
    if (object.kind == ObjectKind::Actor) {
        return actorSections(project, level.actors->at(object.id), wanted);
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

} // namespace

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

std::vector<Section> sectionsOf(const Project& project, const ObjectRef& object, Wanted wanted) {
    if (!findName(project, object) || isBuiltIn(object)) {
        return {};
    }
    if (liesInLevel(object.kind)) {
        return sectionsInLevel(project, object, wanted);
    }
    if (const ScenarioTableKind* part = findScenarioTableKind(object.kind)) {
        const Table& table = (*project.scenarios.at(object.document)).*part->table;
        return {overDefaults(part->descriptor(), table.at(object.id).properties)};
    }
    switch (object.kind) {
    case ObjectKind::Scenario:
        return {overDefaults(scenarioDescriptor(), project.scenarios.at(object.id)->properties)};
    case ObjectKind::Project:
        return {overDefaults(projectDescriptor(), project.settings->properties),
                overDefaults(exportDescriptor(), project.settings->exporting)};
    case ObjectKind::Archetype: {
        const Archetype& archetype = *project.archetypes.at(object.id);
        const Cow<Archetype> base = inheritedBy(project, object);
        std::vector sections{overDefaults(archetypeDescriptor(), archetype.properties)};
        addComponentSections(project, base->components, archetype.components, sections);
        addKeysSection(project, base->keys, archetype.keys, wanted, sections);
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
    case ObjectKind::Skeleton: {
        const SkeletonDocument& skeleton = *project.skeletons.at(object.id);
        return {
            {Fields(std::make_shared<const TypeDescriptor>(skeletonDescriptorFor(*skeleton.bones))),
             skeleton.properties}};
    }
    case ObjectKind::Clip:
        return {overDefaults(clipDescriptor(), project.clips.at(object.id)->properties)};
    case ObjectKind::Mesh:
        return meshSections(*project.meshes.at(object.id));
    case ObjectKind::Graph:
    case ObjectKind::Stamp:
    case ObjectKind::Picture:
    case ObjectKind::Sound:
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

bool isDeclaredSection(std::string_view id) {
    return id == keysSection || id == propertiesSection || !declaredComponentIn(id).empty();
}

std::vector<Record> recordsOf(const Table& table, const TypeDescriptor& type) {
    std::vector<Record> records;
    records.reserve(table.size());
    for (const auto& [id, entry] : table) {
        records.push_back({id, entry.name, withDefaults(type, entry.properties)});
    }
    return records;
}

Fields withDefaults(const TypeDescriptor& type, const Properties& own) {
    return overDefaults(type, own).resolved();
}

} // namespace sandtable
