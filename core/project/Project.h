#pragma once

#include "agents/Definitions.h"
#include "animation/Clip.h"
#include "base/Descriptor.h"
#include "base/Json.h"
#include "base/Problem.h"
#include "nav/waypoints/WaypointGraph.h"
#include "sim/replay/RunInput.h"
#include "terrain/CellGrid.h"
#include "terrain/MeshFinish.h"

#include <map>
#include <set>

namespace sandtable {

/// The fields of one descriptor that a designer has set. The rest are inherited or default.
struct Properties {
    std::map<std::string, Value, std::less<>> values;
    Json::Object unknown; ///< What this build does not know, kept so that a save loses nothing.
    bool operator==(const Properties&) const = default;
};

/// By the id of the component's type.
using Components = std::map<std::string, Properties>;

/// An object that is no more than a name and fields: a material, a key, an area or a marker.
struct Entry {
    std::string name;
    Properties properties;
    /// Fields that the project declares, by their declarations' ids: an agent type's cost for each
    /// material, or a marker's properties.
    Properties declared;
    bool operator==(const Entry&) const = default;
};
using Table = std::map<Id, Entry>;

/// A node that the game supplies.
struct CustomNode {
    std::string name;
    Properties properties;
    Table ports;
    bool operator==(const CustomNode&) const = default;
};

/// By the id of a data layer or an art layer.
using Sheets = std::map<Id, CellGrid>;

/// Cells to paint with. Its sheets all have one size, and an empty cell paints nothing.
struct Stamp {
    CellGrid terrain;
    Sheets data;
    Sheets art;

    Cell size() const { return {terrain.width(), terrain.height()}; }
    bool operator==(const Stamp&) const = default;
};

struct SavedStamp {
    std::string name;
    Stamp stamp;
    Json::Object unknown;

    bool operator==(const SavedStamp&) const = default;
};

struct Settings {
    std::string name;
    Properties properties;
    Table materials;
    Table teams;
    Table flocks;
    Table tags;
    Table weapons;
    Table controls;
    Table agentTypes;
    Table enums;
    Table keys;
    Table events;
    std::map<Id, CustomNode> customNodes;
    Table dataLayers;
    Table tilesets;
    Table markerTypes;
    Table markerProperties;
    Table renderMaterials;
    Table physicsMaterials;
    Table densities;
    Table collisionGroups;
    Table componentTypes;
    Table componentFields;
    std::map<Id, SavedStamp> stamps;
    Properties exporting;
    bool operator==(const Settings&) const = default;
};

struct Archetype {
    std::string name;
    Components components;
    Properties properties;
    Properties keys; ///< What actor keys start as, by their ids.
    bool operator==(const Archetype&) const = default;
};

struct PlacedActor {
    std::string name;
    Id archetype;
    Properties placement;
    Components overrides;
    Properties keys; ///< Over its archetype's.
    bool operator==(const PlacedActor&) const = default;
};

struct PlacedRoute {
    std::string name;
    Properties properties;
    std::vector<Vec3> points;
    std::vector<RouteStop> stops; ///< One for each point.
    bool operator==(const PlacedRoute&) const = default;
};

/// One besides the ground.
struct LevelStorey {
    std::string name;
    Properties properties;
    CellGrid cells;
    Sheets data;

    bool operator==(const LevelStorey&) const = default;
};

struct ArtLayer {
    std::string name;
    Properties properties;
    CellGrid cells;

    bool operator==(const ArtLayer&) const = default;
};

struct PlacedWaypoints {
    std::string name;
    Properties properties;
    Waypoints waypoints;
    bool operator==(const PlacedWaypoints&) const = default;
};

/// Triangles for levels to place.
struct MeshDocument {
    std::string name;
    MeshPointer geometry;
    std::shared_ptr<const MeshFinish> finish; ///< Null if it is only a shape.
    Properties properties; ///< The render materials of the finish's parts, by their names.
    Json::Object unknown;

    MeshAsset asAsset(const Id& id) const;
    bool operator==(const MeshDocument& other) const {
        return name == other.name && unknown == other.unknown && properties == other.properties &&
               (geometry == other.geometry || *geometry == *other.geometry) &&
               (finish == other.finish || (finish && other.finish && *finish == *other.finish));
    }
};

struct SkeletonDocument {
    std::string name;
    Properties properties; ///< Those of its joints' parts that are not left to be guessed.
    Cow<Bones> bones{Bones(1)};
    bool operator==(const SkeletonDocument&) const = default;
};

struct ClipDocument {
    std::string name;
    Properties properties;
    Cow<Keyframes> keys;
    bool operator==(const ClipDocument&) const = default;
};

struct Level {
    std::string name;
    Properties properties;
    CellGrid cells; ///< Of the ground.
    Cow<std::map<Id, PlacedActor>> actors;
    Cow<std::map<Id, PlacedRoute>> routes;
    std::map<Id, LevelStorey> storeys;
    Cow<Table> meshes;
    Cow<Table> areas;
    Cow<Table> doors;
    Cow<Table> links;
    Cow<std::map<Id, PlacedWaypoints>> waypointGraphs;
    Cow<Table> triggers;
    Cow<Table> spawners;
    Cow<Table> timers;
    Cow<Table> markers;
    Cow<Table> references; ///< Pictures to trace.
    Sheets data;           ///< Of the ground.
    std::map<Id, ArtLayer> artLayers;
    /// How far resizing has moved its cells in all, so that a merge can line two versions up.
    Cell shift;
    // By `Layer::key`. They matter to the editor alone.
    std::set<Id> hiddenLayers;
    std::set<Id> lockedLayers;

    /// The ground's for an empty id.
    CellGrid& cellsOf(const Id& storey) {
        return storey.empty() ? cells : storeys.at(storey).cells;
    }
    Sheets& dataOf(const Id& storey) { return storey.empty() ? data : storeys.at(storey).data; }
    const Sheets& dataOf(const Id& storey) const {
        return storey.empty() ? data : storeys.at(storey).data;
    }
    bool operator==(const Level&) const = default;
};

/// The attribute of a BehaviorTree.CPP node that is only a note. It is kept with no warning.
inline constexpr std::string_view descriptionAttribute = "_description";

struct GraphNode {
    std::string type;
    std::string name; ///< Empty for the type's label.
    Properties fields;
    Properties ports; ///< What it passes to the graph or custom node that it runs, by port name.
    std::vector<Id> children;
    bool disabled = false; ///< It and all below it are left out of the preview and the export.
    Json::Object unknown;
    /// Attributes of an imported node that could not be translated, as text. They do nothing here.
    Properties kept;
    bool operator==(const GraphNode&) const = default;
};

/// A titled frame on a graph's canvas.
struct Comment {
    std::string name;
    Properties properties;
    Vec2 position{}; ///< Of its top left corner.
    Vec2 size{};
    bool operator==(const Comment&) const = default;
};

/// A draft may have loose nodes, and after a bad merge even missing children or cycles.
struct Graph {
    std::string name;
    Table keys; ///< Its local keys and ports.
    Id root;
    std::map<Id, GraphNode> nodes;
    std::map<Id, Vec2> layout; ///< The centre of each node on the canvas.
    std::set<Id> folded;       ///< The nodes whose branches the canvas hides.
    std::map<Id, Comment> comments;
    Json::Object unknown;
    bool operator==(const Graph&) const = default;
};

/// A run that is kept as a test.
struct Scenario {
    std::string name;
    Properties properties;
    Table assertions;
    Table measures;
    Table sweeps;
    std::vector<RunInput> inputs; ///< With no edit among them.
    bool operator==(const Scenario&) const = default;
};

/// What a file from another tool last gave, so that importing it again can tell its changes from
/// those made here.
struct ImportRecord {
    std::string source; ///< From the project's folder, if it had one.
    Json options = Json::object();
    Json ids = Json::object();   ///< By the source's own names for things.
    Json files = Json::object(); ///< Each document as it was made, by its path.
    Json::Object unknown;
    bool operator==(const ImportRecord&) const = default;
};

/// By file name, without the folder and ".json".
template <class Document>
using Documents = std::map<Id, Cow<Document>>;

/// Everything that a designer edits. A copy shares all storage with its original, so an edit is
/// "change a copy and swap it in", and any thread may keep a snapshot.
struct Project {
    std::string fileName; ///< Of the settings, within the project's folder.
    Cow<Settings> settings;
    Documents<Archetype> archetypes;
    Documents<Level> levels;
    Documents<Graph> graphs;
    Documents<MeshDocument> meshes;
    Documents<SkeletonDocument> skeletons;
    Documents<ClipDocument> clips;
    Documents<Scenario> scenarios;
    Documents<ImportRecord> imports;
    /// The bytes of each picture and sound, by its path below assets/: "dungeon.png".
    std::map<Id, Cow<std::string>> assets;
    /// One for each document that is on disk but could not be read. Those files are left alone.
    Problems unreadable;

    bool isUnreadable(const std::string& file) const {
        return std::ranges::count(unreadable, file, &Problem::file) > 0;
    }
    bool operator==(const Project&) const = default;
};

/// The item with this key, or null.
template <class Map, class Key>
auto findIn(Map& map, const Key& key) -> decltype(&map.begin()->second) {
    const auto found = map.find(key);
    return found == map.end() ? nullptr : &found->second;
}

template <class Document>
const Document* findDocument(const Documents<Document>& documents, const Id& id) {
    const Cow<Document>* found = findIn(documents, id);
    return found == nullptr ? nullptr : &**found;
}

} // namespace sandtable
