// What there is to know of each kind of object, whatever the project.
#include "project/Objects.h"

#include "agents/Components.h"
#include "agents/combat/Weapon.h"
#include "agents/steering/FlockSettings.h"
#include "base/Text.h"
#include "brain/Declarations.h"
#include "brain/DeclaredComponents.h"
#include "bundle/Descriptors.h"
#include "bundle/GameplayDescriptors.h"
#include "bundle/Placeables.h"
#include "bundle/looks/RenderMaterial.h"
#include "nav/AgentType.h"
#include "physics/Components.h"
#include "project/Sections.h"
#include "project/scenarios/Descriptors.h"
#include "terrain/Material.h"

namespace sandtable {
namespace {

constexpr std::array<std::string_view, 55> kindNames{"project",
                                                     "material",
                                                     "team",
                                                     "agent type",
                                                     "key",
                                                     "archetype",
                                                     "level",
                                                     "actor",
                                                     "route",
                                                     "graph",
                                                     "node",
                                                     "enum",
                                                     "event",
                                                     "custom node",
                                                     "port",
                                                     "local key",
                                                     "comment",
                                                     "mesh",
                                                     "storey",
                                                     "placed mesh",
                                                     "area",
                                                     "door",
                                                     "link",
                                                     "waypoint graph",
                                                     "trigger",
                                                     "spawner",
                                                     "marker",
                                                     "reference image",
                                                     "art layer",
                                                     "data layer",
                                                     "tileset",
                                                     "marker type",
                                                     "marker property",
                                                     "stamp",
                                                     "timer",
                                                     "physics material",
                                                     "density",
                                                     "collision group",
                                                     "component type",
                                                     "component field",
                                                     "flock",
                                                     "tag",
                                                     "weapon",
                                                     "control",
                                                     "scenario",
                                                     "assertion",
                                                     "measure",
                                                     "sweep",
                                                     "render material",
                                                     "skeleton",
                                                     "clip",
                                                     "picture",
                                                     "sound",
                                                     "route point",
                                                     "waypoint"};

} // namespace

std::span<const TableKind> tableKinds() {
    static constexpr std::array<TableKind, 20> kinds{
        {{ObjectKind::Material, "materials", &Settings::materials, materialDescriptor},
         {ObjectKind::Team, "teams", &Settings::teams, teamDescriptor},
         {ObjectKind::Flock, "flocks", &Settings::flocks, flockDescriptor},
         {ObjectKind::Tag, "tags", &Settings::tags, tagDescriptor},
         {ObjectKind::Weapon, "weapons", &Settings::weapons, weaponDescriptor},
         {ObjectKind::Control, "controls", &Settings::controls, controlDescriptor},
         {ObjectKind::AgentType, "agent_types", &Settings::agentTypes, agentTypeDescriptor},
         {ObjectKind::Enum, "enums", &Settings::enums, enumDescriptor},
         {ObjectKind::Key, "keys", &Settings::keys, keyDescriptor},
         {ObjectKind::Event, "events", &Settings::events, eventDescriptor},
         {ObjectKind::DataLayer, "data_layers", &Settings::dataLayers, dataLayerDescriptor},
         {ObjectKind::Tileset, "tilesets", &Settings::tilesets, tilesetDescriptor},
         {ObjectKind::MarkerType, "marker_types", &Settings::markerTypes, markerTypeDescriptor},
         {ObjectKind::MarkerProperty, "marker_properties", &Settings::markerProperties,
          markerPropertyDescriptor},
         {ObjectKind::RenderMaterial, "render_materials", &Settings::renderMaterials,
          renderMaterialDescriptor},
         {ObjectKind::PhysicsMaterial, "physics_materials", &Settings::physicsMaterials,
          physicsMaterialDescriptor},
         {ObjectKind::Density, "densities", &Settings::densities, densityDescriptor},
         {ObjectKind::CollisionGroup, "collision_groups", &Settings::collisionGroups,
          collisionGroupDescriptor},
         {ObjectKind::ComponentType, "component_types", &Settings::componentTypes,
          componentTypeDescriptor},
         {ObjectKind::ComponentField, "component_fields", &Settings::componentFields,
          componentFieldDescriptor}}};
    return kinds;
}

const TableKind* findTableKind(ObjectKind kind) {
    const auto found = std::ranges::find(tableKinds(), kind, &TableKind::kind);
    return found == tableKinds().end() ? nullptr : &*found;
}

std::span<const LevelTableKind> levelTableKinds() {
    static constexpr LevelList references{"reference_images", nullptr, referenceImageDescriptor};
    static const std::array<LevelTableKind, 9> kinds{
        {{ObjectKind::PlacedMesh, &Level::meshes, levelLists()[0]},
         {ObjectKind::Area, &Level::areas, levelLists()[1]},
         {ObjectKind::Door, &Level::doors, levelLists()[2]},
         {ObjectKind::Link, &Level::links, levelLists()[3]},
         {ObjectKind::Trigger, &Level::triggers, levelLists()[4]},
         {ObjectKind::Spawner, &Level::spawners, levelLists()[5]},
         {ObjectKind::Marker, &Level::markers, levelLists()[6]},
         {ObjectKind::Timer, &Level::timers, levelLists()[7]},
         {ObjectKind::ReferenceImage, &Level::references, references}}};
    return kinds;
}

const LevelTableKind* findLevelTableKind(ObjectKind kind) {
    const auto found = std::ranges::find(levelTableKinds(), kind, &LevelTableKind::kind);
    return found == levelTableKinds().end() ? nullptr : &*found;
}

std::span<const ScenarioTableKind> scenarioTableKinds() {
    static constexpr std::array<ScenarioTableKind, 3> kinds{
        {{ObjectKind::Assertion, "assertions", &Scenario::assertions, assertionDescriptor},
         {ObjectKind::Measure, "measures", &Scenario::measures, measureDescriptor},
         {ObjectKind::Sweep, "sweeps", &Scenario::sweeps, sweepDescriptor}}};
    return kinds;
}

const ScenarioTableKind* findScenarioTableKind(ObjectKind kind) {
    const auto found = std::ranges::find(scenarioTableKinds(), kind, &ScenarioTableKind::kind);
    return found == scenarioTableKinds().end() ? nullptr : &*found;
}

bool isOfScenario(ObjectKind kind) {
    return kind == ObjectKind::Scenario || findScenarioTableKind(kind) != nullptr;
}

std::string_view nameOf(ObjectKind kind) {
    return kindNames[static_cast<std::size_t>(kind)];
}

ObjectKind referredKind(const FieldDescriptor& field) {
    std::string name = field.refersTo;
    std::ranges::replace(name, '_', ' ');
    return static_cast<ObjectKind>(std::ranges::find(kindNames, name) - kindNames.begin());
}

bool isDocument(ObjectKind kind) {
    return std::ranges::count(documentKinds, kind) > 0;
}

bool isAsset(ObjectKind kind) {
    return kind == ObjectKind::Picture || kind == ObjectKind::Sound;
}

std::span<const std::string_view> extensionsOf(ObjectKind asset) {
    static constexpr std::array<std::string_view, 6> pictures{"png", "jpg", "jpeg",
                                                              "bmp", "gif", "webp"};
    static constexpr std::array<std::string_view, 4> sounds{"wav", "ogg", "mp3", "flac"};
    if (asset == ObjectKind::Picture) {
        return pictures;
    }
    return sounds;
}

std::optional<ObjectKind> kindOfAsset(std::string_view path) {
    const std::string extension = lowerCase(path.substr(path.rfind('.') + 1));
    for (const ObjectKind kind : {ObjectKind::Picture, ObjectKind::Sound}) {
        if (std::ranges::count(extensionsOf(kind), extension) > 0) {
            return kind;
        }
    }
    return std::nullopt;
}

bool isKeyKind(ObjectKind kind) {
    return kind == ObjectKind::Key || kind == ObjectKind::LocalKey || kind == ObjectKind::Port;
}

bool liesInGraph(ObjectKind kind) {
    return kind == ObjectKind::Node || kind == ObjectKind::LocalKey || kind == ObjectKind::Comment;
}

bool liesInLevel(ObjectKind kind) {
    return std::ranges::count(kindsInLevels, kind) > 0 || kind == ObjectKind::RoutePoint ||
           kind == ObjectKind::Waypoint;
}

bool isPlaced(ObjectKind kind) {
    return liesInLevel(kind) && kind != ObjectKind::Storey && kind != ObjectKind::ArtLayer;
}

std::string_view folderOf(ObjectKind kind) {
    if (isOfScenario(kind)) {
        return "scenarios";
    }
    if (kind == ObjectKind::Skeleton || kind == ObjectKind::Clip) {
        return kind == ObjectKind::Clip ? "clips" : "skeletons";
    }
    if (kind == ObjectKind::Archetype || kind == ObjectKind::Mesh) {
        return kind == ObjectKind::Mesh ? "meshes" : "actors";
    }
    return kind == ObjectKind::Graph || liesInGraph(kind) ? "graphs" : "levels";
}

} // namespace sandtable
