#pragma once

#include "agents/Definitions.h"
#include "nav/waypoints/WaypointGraph.h"
#include "terrain/ArtLayer.h"
#include "terrain/DataSheet.h"

#include <map>

namespace sandtable {

/// One level of a bundle. Each list is in order of id.
struct LevelDefinition {
    Id id;
    std::string name;
    Fields settings;
    Terrain terrain;
    std::optional<Terrain> paved; ///< What is baked in its place, if any bridge has a deck.
    std::vector<Record> meshes;   ///< Placed ones. The terrain has their triangles.
    std::vector<Record> areas;
    std::vector<Record> doors; ///< With one for each actor that is a door, under its id.
    std::vector<Record> links;
    std::vector<Record> triggers;
    std::vector<Record> spawners;
    std::vector<Record> timers;
    std::vector<Record> markers;
    std::map<Id, NamedValues> markerProperties; ///< By marker.
    std::vector<DataSheet> data;
    std::vector<ArtSheet> art; ///< From the bottom up.
    std::vector<WaypointGraph> waypointGraphs;
    std::vector<Route> routes;
    std::vector<ActorDefinition> actors;
    std::map<Id, NavMeshPointer> navMeshes; ///< By agent type, with no obstacle cut out.
};

/// One of a level's lists of objects that are no more than a name and fields.
struct LevelList {
    std::string_view jsonKey;
    std::vector<Record> LevelDefinition::* records;
    const TypeDescriptor& (*descriptor)();
};
std::span<const LevelList> levelLists();

/// Passes over those whose mesh is missing.
std::vector<PlacedMesh> placeMeshes(const std::vector<Record>& placed,
                                    const std::vector<MeshAsset>& assets,
                                    const std::vector<Record>& materials);

/// The level's terrain with its bridges' decks laid over it, if there are any.
std::optional<Terrain> pave(const LevelDefinition& level, const std::vector<Record>& materials);

/// The door that an actor with a Door component is.
std::optional<Record> doorOf(const ActorDefinition& actor);

/// The indices of the actors that have a parent, each after its parent's, with that parent. It
/// leaves out those whose parents lead round in a circle, or to an actor that is not there.
std::vector<std::pair<ActorIndex, ActorIndex>>
childrenInOrder(std::span<const ActorDefinition> actors);

/// The actor's Navigation, if it is of this agent type.
const Fields* navigationAs(const ActorDefinition& actor, const Id& agentType);
bool isForAgentType(const Record& link, const Id& agentType);

/// With no obstacles.
NavInput navInputOf(const LevelDefinition& level, const AgentType& type);

} // namespace sandtable
