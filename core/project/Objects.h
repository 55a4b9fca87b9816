#pragma once

#include "bundle/LevelDefinition.h"
#include "project/Project.h"

#include <span>

namespace sandtable {

enum class ObjectKind : std::uint8_t {
    Project,
    Material,
    Team,
    AgentType,
    Key,
    Archetype,
    Level,
    Actor,
    Route,
    Graph,
    Node,
    Enum,
    Event,
    CustomNode,
    Port,
    LocalKey,
    Comment,
    Mesh,
    Storey,
    PlacedMesh,
    Area,
    Door,
    Link,
    WaypointGraph,
    Trigger,
    Spawner,
    Marker,
    ReferenceImage,
    ArtLayer,
    DataLayer,
    Tileset,
    MarkerType,
    MarkerProperty,
    Stamp,
    Timer,
    PhysicsMaterial,
    Density,
    CollisionGroup,
    ComponentType,
    ComponentField,
    Flock,
    Tag,
    Weapon,
    Control,
    Scenario,
    Assertion,
    Measure,
    Sweep,
    RenderMaterial,
    Skeleton,
    Clip,
    // These are not among `listAllObjects`.
    Picture,
    Sound,
    RoutePoint,
    Waypoint
};

/// Anything that can be selected, inspected or named by a problem.
struct ObjectRef {
    ObjectKind kind = ObjectKind::Project;
    Id id;
    Id document; ///< The level of what is placed in one, the graph of a node, local key or comment,
                 ///< the custom node of a port, or the scenario of its part.
    auto operator<=>(const ObjectRef&) const = default;
};

/// One of the tables in a project's settings.
struct TableKind {
    ObjectKind kind;
    std::string_view jsonKey;
    Table Settings::* table;
    const TypeDescriptor& (*descriptor)();
};
std::span<const TableKind> tableKinds();
const TableKind* findTableKind(ObjectKind kind);

/// One of a level's tables, and the list that it becomes in a bundle.
struct LevelTableKind {
    ObjectKind kind;
    Cow<Table> Level::* table;
    const LevelList& list; ///< Its `records` are null if it is not exported.
};
std::span<const LevelTableKind> levelTableKinds();
const LevelTableKind* findLevelTableKind(ObjectKind kind);

/// One of a scenario's tables.
struct ScenarioTableKind {
    ObjectKind kind;
    std::string_view jsonKey;
    Table Scenario::* table;
    const TypeDescriptor& (*descriptor)();
};
std::span<const ScenarioTableKind> scenarioTableKinds();
const ScenarioTableKind* findScenarioTableKind(ObjectKind kind);
/// Whether it is a scenario, or lies in one.
bool isOfScenario(ObjectKind kind);

inline constexpr std::array documentKinds{
    ObjectKind::Archetype, ObjectKind::Level, ObjectKind::Graph,   ObjectKind::Mesh,
    ObjectKind::Skeleton,  ObjectKind::Clip,  ObjectKind::Scenario};
inline constexpr std::array kindsInLevels{
    ObjectKind::Actor,    ObjectKind::Route,   ObjectKind::Storey, ObjectKind::PlacedMesh,
    ObjectKind::Area,     ObjectKind::Door,    ObjectKind::Link,   ObjectKind::WaypointGraph,
    ObjectKind::Trigger,  ObjectKind::Spawner, ObjectKind::Marker, ObjectKind::ReferenceImage,
    ObjectKind::ArtLayer, ObjectKind::Timer};

/// A point of a route or of a waypoint graph.
struct PointRef {
    ObjectRef owner;
    std::size_t index = 0;

    /// As something to select. It goes by the index, so it is stale once a point before it goes.
    ObjectRef object() const;
    /// Nothing for an object that is not a point.
    static std::optional<PointRef> of(const ObjectRef& object);
};
/// Null unless `owner` is a route or a waypoint graph.
const std::vector<Vec3>* findPoints(const Project& project, const ObjectRef& owner);
/// Null unless `object` is an actor that exists.
const PlacedActor* findPlacedActor(const Project& project, const ObjectRef& object);

/// In lower case, for sentences: "agent type".
std::string_view nameOf(ObjectKind kind);
/// The kind of object that a reference field names.
ObjectKind referredKind(const FieldDescriptor& field);
bool isDocument(ObjectKind kind);
/// Whether it is a picture or a sound.
bool isAsset(ObjectKind kind);
/// Without the dot, in lower case: those of the files that are pictures, or sounds.
std::span<const std::string_view> extensionsOf(ObjectKind asset);
/// By the extension of a file's name; nothing if it is neither.
std::optional<ObjectKind> kindOfAsset(std::string_view path);
/// Whether expressions know objects of this kind by name.
bool isKeyKind(ObjectKind kind);
bool liesInGraph(ObjectKind kind);
bool liesInLevel(ObjectKind kind);
/// Whether objects of this kind have a place in their level, as storeys and layers do not.
bool isPlaced(ObjectKind kind);
/// For a document, or what lies in one: the folder of its file.
std::string_view folderOf(ObjectKind kind);

/// In order of id. `document` matters for the kinds that lie in another object.
std::vector<ObjectRef> listObjects(const Project& project, ObjectKind kind,
                                   const Id& document = {});
/// The project, its tables and documents, and all that is in them.
std::vector<ObjectRef> listAllObjects(const Project& project);

/// The events and components that come with Sandtable. They have names, and a reference may offer
/// them, but they are in no file and cannot be edited.
std::vector<ObjectRef> listBuiltIns(ObjectKind kind);
bool isBuiltIn(const ObjectRef& object);

/// What the designer calls it, or nothing if it does not exist.
std::optional<std::string> findName(const Project& project, const ObjectRef& object);
/// The same for a sentence: a transition with no name says where it leads, and what does not exist
/// goes by its id.
std::string nameInSentences(const Project& project, const ObjectRef& object);
/// The file that holds it, relative to the project's folder.
std::string fileOf(const Project& project, const ObjectRef& object);

/// A problem whose message is the object's kind and name followed by `cause`.
Problem problemWith(const Project& project, const ObjectRef& object, Severity severity,
                    std::string code, std::string_view cause, std::string fix = {});
/// The object that a problem is about.
std::optional<ObjectRef> locate(const Project& project, const Problem& problem);

} // namespace sandtable
