#include "project/compile/Resolve.h"

#include "agents/WorldEvents.h"
#include "project/ComponentTypes.h"
#include "project/GraphWalk.h"
#include "project/Inheritance.h"
#include "project/KeyTypes.h"
#include "project/NodeTypes.h"
#include "project/painting/Layers.h"

namespace sandtable {
namespace {

/// With each literal in its field's real type, and fields that are not in use at their defaults.
Fields resolveSection(const Project& project, const ObjectRef& object, const Section& section) {
    Fields fields = section.resolved();
    for (const FieldDescriptor& field : section.type().fields) {
        Value& value = fields[field.id];
        const std::optional<FieldDescriptor> concrete =
            concreteField(project, object, section, field);
        if (!concrete) {
            value = field.defaultValue;
        } else if (field.type == FieldType::KeyValue) {
            value = convertTo(concrete->valueType(), value).value_or(value);
        }
    }
    return fields;
}

Fields resolveFields(const Project& project, const ObjectRef& object) {
    return resolveSection(project, object, sectionsOf(project, object).front());
}

/// What is not in use is not checked either, so it may name something that is gone.
Fields withUnusedReferencesCleared(Fields fields) {
    for (const FieldDescriptor& field : fields.type().fields) {
        if (field.type == FieldType::Reference && !field.isUsedIn(fields)) {
            fields[field.id] = field.defaultValue;
        }
    }
    return fields;
}

NamedValues valuesByLabel(const Section& section) {
    NamedValues values;
    for (const FieldDescriptor& field : section.type().fields) {
        values[field.label] = section[field.id];
    }
    return values;
}

NamedValues resolveProperties(const Project& project, const ObjectRef& marker) {
    const Section last = sectionsOf(project, marker).back();
    return last.type().id == propertiesSection ? valuesByLabel(last) : NamedValues();
}

NodeDefinition resolveNode(const Project& project, const ObjectRef& object, const NodeType& type) {
    const GraphNode& source = project.graphs.at(object.document)->nodes.at(object.id);
    NodeDefinition node{.id = object.id,
                        .name = findName(project, object).value_or(""),
                        .type = &type,
                        .fields = Fields(type.descriptor)};
    if (type.isCustom()) {
        node.fields["node"] = customNodeIn(source.type);
    }
    for (const Section& section : sectionsOf(project, object)) {
        if (section.type().id == keptSection) {
            continue;
        }
        if (section.type().id != portsSection) {
            node.fields = resolveSection(project, object, section);
            continue;
        }
        for (const FieldDescriptor& port : section.type().fields) {
            const Value& value = section[port.id];
            node.ports[port.id] =
                port.bindable ? convertTo(port.valueType(), value).value_or(value) : value;
        }
    }
    std::erase_if(node.ports, [](const auto& port) { return port.second == Value(Binding()); });
    return node;
}

/// Where a child's place is its meaning, an absent one gives way to a leaf that fails.
void holdPlacesOpen(const Graph& source, GraphDefinition& definition) {
    const NodeType& condition = *standardNodes().find("condition");
    for (std::size_t index = 0, count = definition.nodes.size(); index < count; ++index) {
        const GraphNode& node = source.nodes.at(definition.nodes[index].id);
        if (!hasFixedPlaces(node)) {
            continue;
        }
        const std::vector<std::uint32_t> present =
            std::exchange(definition.nodes[index].children, {});
        auto next = present.begin();
        for (const Id& child : node.children) {
            const GraphNode* below = findIn(source.nodes, child);
            if (next != present.end() && definition.nodes[*next].id == child) {
                definition.nodes[index].children.push_back(*next++);
            } else if (next != present.end() && below != nullptr && below->type != "only_if") {
                definition.nodes[index].children.push_back(
                    static_cast<std::uint32_t>(definition.nodes.size()));
                definition.nodes.push_back(
                    {child, "Disabled", &condition, Fields(condition.descriptor)});
                definition.nodes.back().fields["value"] = false;
            }
        }
    }
}

GraphDefinition resolveGraph(const Project& project, const Id& graph) {
    const Graph& source = *project.graphs.at(graph);
    GraphDefinition definition{
        graph, source.name, resolveTable(project, ObjectKind::LocalKey, graph), {}};
    for (const NodeVisit& visit : walkRunning(project, source)) {
        const NodeType* type = findNodeType(project, source.nodes.at(visit.id).type);
        if (type == nullptr) {
            definition.nodes.clear();
            break;
        }
        if (visit.parent) {
            definition.nodes[*visit.parent].children.push_back(
                static_cast<std::uint32_t>(definition.nodes.size()));
        }
        definition.nodes.push_back(
            resolveNode(project, {ObjectKind::Node, visit.id, graph}, *type));
    }
    holdPlacesOpen(source, definition);
    return definition;
}

std::vector<Clip> resolveClips(const Project& project) {
    std::vector<Clip> clips;
    clips.reserve(project.clips.size());
    for (const auto& [id, clip] : project.clips) {
        clips.push_back({id, clip->name, withDefaults(clipDescriptor(), clip->properties),
                         clip->keys.shared()});
    }
    return clips;
}

} // namespace

ActorDefinition resolveActor(const Project& project, const ObjectRef& object) {
    ActorDefinition actor{.id = object.id, .name = findName(project, object).value_or("")};
    for (const Section& section : sectionsOf(project, object, Wanted::Stored)) {
        Fields fields = section.resolved();
        if (&section.type() == &placementDescriptor()) {
            actor.archetype = project.levels.at(object.document)->actors->at(object.id).archetype;
            actor.position = fields.get<Vec3>("position");
            actor.facing = fields.get<double>("facing");
            actor.pitch = fields.get<double>("pitch");
            actor.roll = fields.get<double>("roll");
            actor.parent = fields.get<Id>("parent");
        } else if (section.type().id == keysSection) {
            for (const FieldDescriptor& key : section.type().fields) {
                if (fields[key.id] != key.defaultValue) {
                    actor.keys[key.label] = fields[key.id];
                }
            }
        } else if (isDeclaredSection(section.type().id)) {
            actor.declared.push_back(
                {declaredComponentIn(section.type().id), valuesByLabel(section)});
        } else if (&section.type() != &archetypeDescriptor()) {
            actor.components.push_back(withUnusedReferencesCleared(std::move(fields)));
        }
    }
    return actor;
}

std::vector<Record> resolveTable(const Project& project, ObjectKind kind, const Id& document) {
    std::vector<Record> records;
    for (const ObjectRef& object : listObjects(project, kind, document)) {
        records.push_back(
            {object.id, findName(project, object).value_or(""), resolveFields(project, object)});
    }
    return records;
}

AiDefinition resolveAi(const Project& project) {
    AiDefinition ai{{.enums = resolveTable(project, ObjectKind::Enum),
                     .keys = resolveTable(project, ObjectKind::Key),
                     .events = builtInEvents(),
                     .dataLayers = resolveTable(project, ObjectKind::DataLayer),
                     .componentTypes = resolveTable(project, ObjectKind::ComponentType),
                     .componentFields = resolveTable(project, ObjectKind::ComponentField)},
                    resolveTable(project, ObjectKind::Team),
                    resolveTable(project, ObjectKind::Flock),
                    resolveTable(project, ObjectKind::Tag),
                    resolveTable(project, ObjectKind::Weapon)};
    std::ranges::move(resolveTable(project, ObjectKind::Event), std::back_inserter(ai.events));
    std::ranges::stable_sort(ai.componentTypes, {}, &Record::name);
    for (Record& node : resolveTable(project, ObjectKind::CustomNode)) {
        // A game knows ports by their places, which must not depend on random ids.
        std::vector<Record> ports = resolveTable(project, ObjectKind::Port, node.id);
        std::ranges::stable_sort(ports, {}, &Record::name);
        ai.customNodes.push_back({node.id, node.name, std::move(node.fields), std::move(ports)});
    }
    for (const Clip& clip : resolveClips(project)) {
        ai.clips.push_back({clip.id, clip.name, clip.seconds()});
    }
    for (const auto& [id, graph] : project.graphs) {
        ai.graphs.push_back(resolveGraph(project, id));
    }
    return ai;
}

std::vector<AgentType> resolveAgentTypes(const Project& project) {
    std::vector<AgentType> types;
    for (Record& record : resolveTable(project, ObjectKind::AgentType)) {
        const Fields costs =
            sectionsOf(project, {ObjectKind::AgentType, record.id}).back().resolved();
        AgentType& type = types.emplace_back(AgentType{std::move(record)});
        for (const auto& [id, material] : project.settings->materials) {
            type.costs[id] =
                costs.type().field(id.text()) != nullptr ? costs.get<double>(id.text()) : 0.0;
        }
    }
    return types;
}

PhysicsTables resolvePhysics(const Project& project) {
    return {resolveTable(project, ObjectKind::PhysicsMaterial),
            resolveTable(project, ObjectKind::Density),
            resolveTable(project, ObjectKind::CollisionGroup)};
}

std::shared_ptr<const AnimationLibrary> resolveAnimation(const Project& project) {
    std::vector<Skeleton> skeletons;
    skeletons.reserve(project.skeletons.size());
    for (const auto& [id, skeleton] : project.skeletons) {
        skeletons.push_back(
            Skeleton::of(id, skeleton->name, skeleton->bones.shared(),
                         sectionsOf(project, {ObjectKind::Skeleton, id}).front().resolved()));
    }
    return std::make_shared<AnimationLibrary>(std::move(skeletons), resolveClips(project));
}

std::vector<MeshAsset> resolveMeshes(const Project& project) {
    std::vector<MeshAsset> meshes;
    meshes.reserve(project.meshes.size());
    for (const auto& [id, mesh] : project.meshes) {
        meshes.push_back(mesh->asAsset(id));
    }
    return meshes;
}

Terrain resolveTerrain(const Project& project, const Id& level) {
    const Level& source = *project.levels.at(level);
    const std::vector<Record> materials = resolveTable(project, ObjectKind::Material);
    std::vector<Storey> storeys{Storey({}, "Ground", 0.0, source.cells, materials)};
    for (const Record& storey : resolveTable(project, ObjectKind::Storey, level)) {
        storeys.emplace_back(storey.id, storey.name, storey.fields.get<double>("elevation"),
                             source.storeys.at(storey.id).cells, materials);
    }
    return {std::move(storeys),
            resolveFields(project, {ObjectKind::Level, level}).get<double>("cell_size"),
            placeMeshes(resolveTable(project, ObjectKind::PlacedMesh, level),
                        resolveMeshes(project), materials)};
}

void resolveCells(const Project& project, LevelDefinition& definition) {
    const Level& source = *project.levels.at(definition.id);
    definition.terrain = resolveTerrain(project, definition.id);
    definition.data.clear();
    definition.art.clear();
    for (const Storey& storey : definition.terrain.storeys()) {
        for (const auto& [layer, cells] : source.dataOf(storey.id())) {
            if (const std::optional<ValueType> type = typeOfDataLayer(project, layer)) {
                definition.data.emplace_back(layer, storey.id(), *type, cells);
            }
        }
        for (const Id& id : artLayersUpwards(source, storey.id())) {
            const ArtLayer& layer = source.artLayers.at(id);
            Fields fields = withDefaults(artLayerDescriptor(), layer.properties);
            fields["storey"] = storey.id();
            definition.art.push_back({id, layer.name, storey.id(), std::move(fields), layer.cells});
        }
    }
}

LevelDefinition
resolveLevel(const Project& project, const Id& level,
             const std::function<std::optional<ActorDefinition>(const Id&)>& known) {
    const Level& source = *project.levels.at(level);
    LevelDefinition definition{.id = level,
                               .name = source.name,
                               .settings = resolveFields(project, {ObjectKind::Level, level})};
    resolveCells(project, definition);
    for (const LevelTableKind& kind : levelTableKinds()) {
        if (kind.list.records != nullptr) {
            definition.*kind.list.records = resolveTable(project, kind.kind, level);
        }
    }
    for (const Record& marker : definition.markers) {
        definition.markerProperties[marker.id] =
            resolveProperties(project, {ObjectKind::Marker, marker.id, level});
    }
    for (const auto& [id, graph] : *source.waypointGraphs) {
        definition.waypointGraphs.push_back({id, graph.name, graph.waypoints});
    }
    for (const auto& [id, route] : *source.routes) {
        definition.routes.push_back({id, route.name,
                                     resolveFields(project, {ObjectKind::Route, id, level}),
                                     route.points, route.stops});
    }
    for (const auto& [id, actor] : *source.actors) {
        std::optional<ActorDefinition> resolved = known ? known(id) : std::nullopt;
        definition.actors.push_back(resolved
                                        ? std::move(*resolved)
                                        : resolveActor(project, {ObjectKind::Actor, id, level}));
        if (std::optional<Record> door = doorOf(definition.actors.back())) {
            definition.doors.push_back(std::move(*door));
        }
    }
    std::ranges::stable_sort(definition.doors, {}, &Record::id);
    definition.paved = pave(definition, resolveTable(project, ObjectKind::Material));
    return definition;
}

Id startLevel(const Project& project) {
    Id chosen = resolveFields(project, {}).get<Id>("start_level");
    if (project.levels.contains(chosen)) {
        return chosen;
    }
    return project.levels.empty() ? Id() : project.levels.begin()->first;
}

bool isWithoutLevels(const Project& project) {
    const Value* start = findIn(project.settings->properties.values, "start_level");
    return project.levels.empty() && (start == nullptr || *start == Value(Id()));
}

} // namespace sandtable
