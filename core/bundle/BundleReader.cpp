#include "agents/Components.h"
#include "agents/combat/Weapon.h"
#include "animation/AnimationJson.h"
#include "base/FieldsJson.h"
#include "base/Format.h"
#include "base/JsonText.h"
#include "base/Limits.h"
#include "brain/Declarations.h"
#include "bundle/Bundle.h"
#include "bundle/DeclaredFields.h"
#include "bundle/Descriptors.h"
#include "bundle/GameplayDescriptors.h"
#include "bundle/MakeUp.h"
#include "bundle/Placeables.h"
#include "bundle/looks/RenderMaterial.h"
#include "nav/mesh/NavMesh.h"
#include "nav/tiling/BakeLimits.h"
#include "terrain/CellsJson.h"
#include "terrain/MeshFinish.h"

#include <fmt/format.h>

#include <set>

namespace sandtable {
namespace {

void requireAtMost(const Json& list, std::size_t limit, const std::string& what) {
    if (list.asArray().size() > limit) {
        list.fail(fmt::format("has more than the limit of {} {}", limit, what), "limit." + what);
    }
}

void readLayers(const Json& json, const Bundle& bundle, KnownIds& known, LevelDefinition& level) {
    const CellGrid empty(level.terrain.cells().width(), level.terrain.cells().height());
    const Json& data = json.at("data");
    const Json& art = json.at("art_layers");
    if (const auto cause = whyTooManyLayers(empty.width(), empty.height(),
                                            data.asArray().size() + art.asArray().size())) {
        json.fail(*cause, "limit.layers");
    }
    std::set<Id> storeys;
    for (const Storey& storey : level.terrain.storeys()) {
        storeys.insert(storey.id());
    }
    known.declareIds("storey", std::move(storeys));
    level.data = data.asList([&](const Json& sheet) {
        const Record* layer = findById(bundle.ai.dataLayers, sheet.at("layer").asId());
        if (layer == nullptr) {
            sheet.at("layer").fail("is not in the bundle");
        }
        known.require("storey", sheet.at("storey"));
        return readDataSheet(
            sheet, declaredType(layer->fields, bundle.ai.enums).value_or(ValueType()), empty);
    });
    requireDistinctIds(art);
    level.art = art.asList([&](const Json& sheet) {
        known.require("storey", sheet.at("storey"));
        return readArtSheet(sheet, bundle.tilesets, empty);
    });
}

/// What an actor and an archetype both have.
ActorDefinition readMakeUp(const Json& json, const AiDefinition& ai,
                           const std::vector<FieldDescriptor>& keys, const KnownIds& known) {
    ActorDefinition actor{.id = json.at("id").asId(),
                          .name = json.at("name").asString(),
                          .keys = readNamedValues(json.at("keys"), keys, &known)};
    readComponentsInto(actor, json, ai, &known);
    return actor;
}

double readAngle(const Json& json) {
    if (std::abs(json.asNumber()) > 360.0) {
        json.fail("should be from -360 to 360");
    }
    return json.asNumber();
}

ActorDefinition readActorDefinition(const Json& json, const AiDefinition& ai,
                                    const std::vector<FieldDescriptor>& keys,
                                    const KnownIds& known) {
    ActorDefinition actor = readMakeUp(json, ai, keys, known);
    actor.archetype = known.require("archetype", json.at("archetype"));
    actor.position = json.at("position").asPosition();
    actor.facing = readAngle(json.at("facing"));
    actor.pitch = readAngle(json.at("pitch"));
    actor.roll = readAngle(json.at("roll"));
    actor.parent = known.require("actor", json.at("parent"));
    return actor;
}

std::vector<ActorDefinition> readActors(const Json& list, const Bundle& bundle,
                                        const KnownIds& known) {
    const std::vector<FieldDescriptor> keys = startingKeyFields(bundle.ai.keys, bundle.ai.enums);
    std::vector<ActorDefinition> actors = list.asList(
        [&](const Json& actor) { return readActorDefinition(actor, bundle.ai, keys, known); });
    if (childrenInOrder(actors).size() +
            std::ranges::count(actors, Id(), &ActorDefinition::parent) !=
        actors.size()) {
        list.fail("has an actor that is its own ancestor", "actor.parent_cycle");
    }
    return actors;
}

LevelDefinition readLevelDefinition(const Json& json, const Bundle& bundle, KnownIds& known) {
    LevelDefinition level{.id = json.at("id").asId(),
                          .name = json.at("name").asString(),
                          .settings = readFields(json, levelDescriptor())};
    requireAtMost(json.at("actors"), limits::actors, "actors");
    for (const std::string kind : {"actor", "route", "marker", "waypoint_graph", "art_layer"}) {
        known.declareIdsIn(kind, json.at(kind + 's'));
    }
    for (const LevelList& list : levelLists()) {
        level.*list.records = readRecords(json.at(list.jsonKey), list.descriptor());
        for (const Json& entry : json.at(list.jsonKey).asArray()) {
            known.requireReferences(entry, list.descriptor());
        }
    }
    level.terrain = Terrain(readStoreys(json.at("cells"), bundle.materials),
                            level.settings.get<double>("cell_size"),
                            placeMeshes(level.meshes, bundle.meshes, bundle.materials));
    level.paved = pave(level, bundle.materials);
    readLayers(json, bundle, known, level);
    for (const Json& marker : json.at("markers").asArray()) {
        level.markerProperties[marker.at("id").asId()] =
            readNamedValues(marker.at("properties"),
                            markerPropertyFields(marker.at("type").asId(), bundle.markerProperties,
                                                 bundle.ai.enums),
                            &known);
    }
    level.waypointGraphs = json.at("waypoint_graphs").asList([](const Json& graph) {
        return WaypointGraph{graph.at("id").asId(), graph.at("name").asString(),
                             readWaypoints(graph)};
    });
    level.routes = json.at("routes").asList(readRoute);
    level.actors = readActors(json.at("actors"), bundle, known);
    for (const AgentType& type : bundle.agentTypes) {
        const Json& mesh = json.at("navmeshes").at(type.id.text());
        NavInput input = navInputOf(level, type);
        // Obstacles bake tiles again, with these settings.
        if (const std::optional<Problem> problem = whyNotBake(input)) {
            mesh.fail("cannot have been baked. " +
                          problem->message.substr(0, problem->message.size() - 1),
                      problem->code);
        }
        NavTiles tiles = readNavTiles(mesh.at("tiles"), input);
        level.navMeshes[type.id] =
            std::make_shared<NavMesh>(BakedTiles{std::move(input), std::move(tiles)});
    }
    return level;
}

/// Compiling a graph checks only what brains know of.
void requireWorldReferences(const Json& graphs, const AiDefinition& ai, KnownIds& known) {
    std::set<Id> components;
    for (const TypeDescriptor* type : componentTypes()) {
        components.emplace(type->id);
    }
    for (const Record& type : ai.componentTypes) {
        components.insert(type.id);
    }
    known.declareIds("component_type", std::move(components));
    for (const Json& graph : graphs.asArray()) {
        for (const Json& node : graph.at("nodes").asArray()) {
            if (const NodeType& type = *standardNodes().find(node.at("type").asString());
                needsWorld(type)) {
                known.requireReferences(node.at("fields"), type.descriptor);
            }
        }
    }
}

std::shared_ptr<const AnimationLibrary> readAnimation(const Json& json) {
    requireDistinctIds(json.at("skeletons"));
    requireDistinctIds(json.at("clips"));
    const std::vector<Skeleton> skeletons = json.at("skeletons").asList(readSkeleton);
    return std::make_shared<AnimationLibrary>(
        skeletons,
        json.at("clips").asList([&](const Json& clip) { return readClip(clip, skeletons); }));
}

Fields readBundleSettings(const Json& json) {
    if (!json.at("levels").asArray().empty()) {
        return readFields(json, projectDescriptor());
    }
    // An export of the AI alone has no level to start with.
    static const TypeDescriptor levelless = [] {
        TypeDescriptor descriptor = projectDescriptor();
        descriptor.fields.front().required = false;
        return descriptor;
    }();
    return readFields(json, levelless);
}

} // namespace

Bundle bundleFrom(Json& json) {
    if (json.find("kind") == nullptr) {
        json.fail(R"(is not an exported bundle: its "kind" should be "bundle")", "bundle.kind");
    }
    if (json.at("kind") != Json("bundle")) {
        json.at("kind").fail(R"(should be "bundle": this is not an exported bundle)",
                             "bundle.kind");
    }
    migrate(json, "bundle");
    requireAtMost(json.at("materials"), limits::materials, "materials");
    requireAtMost(json.at("collision_groups"), limits::collisionGroups, "collision_groups");
    Bundle bundle{
        .name = json.at("name").asString(),
        .settings = readBundleSettings(json),
        .materials = readRecords(json.at("materials"), materialDescriptor()),
        .renderMaterials = readRenderMaterials(json.at("render_materials")),
        .tilesets = readRecords(json.at("tilesets"), tilesetDescriptor()),
        .markerTypes = readRecords(json.at("marker_types"), markerTypeDescriptor()),
        .markerProperties = readRecords(json.at("marker_properties"), markerPropertyDescriptor()),
        .controls = readRecords(json.at("controls"), controlDescriptor()),
        .physics = {readRecords(json.at("physics_materials"), physicsMaterialDescriptor()),
                    readRecords(json.at("densities"), densityDescriptor()),
                    readRecords(json.at("collision_groups"), collisionGroupDescriptor())},
        .ai = readAiDefinition(json, standardNodes()),
        .space = readGameSpace(json)};
    bundle.agentTypes = readAgentTypes(json.at("agent_types"), bundle.materials);
    requireDistinctIds(json.at("meshes"));
    KnownIds known;
    known.declare("render_material", bundle.renderMaterials);
    bundle.meshes = json.at("meshes").asList([&](const Json& mesh) {
        for (const Json& part : mesh.at("parts").asArray()) {
            known.require("render_material", part.at("material"));
        }
        return readMeshAsset(mesh, mesh.at("id").asId(), mesh.at("name").asString());
    });
    bundle.animation = readAnimation(json);
    known.declare("skeleton", bundle.animation->skeletons());
    known.declare("clip", bundle.animation->clips());
    known.declare("material", bundle.materials);
    known.declare("mesh", bundle.meshes);
    known.declare("agent_type", bundle.agentTypes);
    known.declare("team", bundle.ai.teams);
    known.declare("flock", bundle.ai.flocks);
    known.declare("tag", bundle.ai.tags);
    known.declare("weapon", bundle.ai.weapons);
    known.declare("data_layer", bundle.ai.dataLayers);
    known.declare("component_field", bundle.ai.componentFields);
    known.declare("graph", bundle.ai.graphs);
    known.declare("event", bundle.ai.events);
    known.declare("enum", bundle.ai.enums);
    known.declare("marker_type", bundle.markerTypes);
    known.declare("physics_material", bundle.physics.materials);
    known.declare("density", bundle.physics.densities);
    known.declare("collision_group", bundle.physics.groups);
    known.declareIdsIn("archetype", json.at("archetypes"));
    for (const auto& [key, type] : {std::pair{"marker_properties", &markerPropertyDescriptor()},
                                    {"materials", &materialDescriptor()},
                                    {"weapons", &weaponDescriptor()},
                                    {"controls", &controlDescriptor()},
                                    {"collision_groups", &collisionGroupDescriptor()}}) {
        for (const Json& entry : json.at(key).asArray()) {
            known.requireReferences(entry, *type);
        }
    }
    requireWorldReferences(json.at("graphs"), bundle.ai, known);
    const std::vector<FieldDescriptor> keys = startingKeyFields(bundle.ai.keys, bundle.ai.enums);
    bundle.archetypes = json.at("archetypes").asList([&](const Json& archetype) {
        return readMakeUp(archetype, bundle.ai, keys, known);
    });
    requireDistinctIds(json.at("levels"));
    bundle.levels = json.at("levels").asList(
        [&](const Json& level) { return readLevelDefinition(level, bundle, known); });
    known.declare("level", bundle.levels);
    known.requireReferences(json, projectDescriptor());
    return bundle;
}

Result<Bundle> readBundle(std::string_view bytes, const std::string& file) {
    return readJson(bytes, file, bundleFrom);
}

} // namespace sandtable
