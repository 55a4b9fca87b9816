#pragma once

#include "base/Json.h"
#include "brain/Library.h"

namespace sandtable {

/// All that brains know of a clip.
struct ClipLength {
    Id id;
    std::string name;
    double seconds = 0.0;
};

/// The part of a bundle that a game with its own engine runs.
struct AiDefinition : BrainLibrary {
    std::vector<Record> teams;
    std::vector<Record> flocks;
    std::vector<Record> tags;
    std::vector<Record> weapons;
    std::vector<ClipLength> clips; ///< In the order of the bundle's, which writes them.
};

/// What an actor does at a point of its route.
struct RouteStop {
    double wait = 0.0; ///< In seconds.
    std::optional<double> facing;
    Json::Object unknown; ///< Kept, so that saving a project loses nothing.

    bool operator==(const RouteStop&) const = default;
};

using NamedValues = std::map<std::string, Value, std::less<>>;

struct Route {
    Id id;
    std::string name;
    Fields settings;
    std::vector<Vec3> points;
    std::vector<RouteStop> stops; ///< By point; any that is missing is the default.

    RouteStop stopAt(std::size_t point) const {
        return point < stops.size() ? stops[point] : RouteStop();
    }
};

/// An actor's values for one of the components that the project declares.
struct DeclaredComponent {
    Id type;
    NamedValues values; ///< Of all its fields. An actor is its id.
};

/// A placed actor, with its archetype and overrides folded in.
struct ActorDefinition {
    Id id;
    std::string name;
    Id archetype;
    Vec3 position{};
    double facing = 0.0;
    std::vector<Fields> components;
    Id parent;
    NamedValues keys; ///< The actor keys that start otherwise than declared. An actor is its id.

    std::vector<DeclaredComponent> declared; ///< In the order of the bundle's component types.
    double pitch = 0.0;                      ///< In degrees, with its front raised.
    double roll = 0.0;                       ///< In degrees, with its right side lowered.

    const Fields* component(const TypeDescriptor& type) const;
    const DeclaredComponent* component(const Id& type) const;
};

std::map<Id, ActorIndex> indicesById(std::span<const ActorDefinition> actors);

/// Every node type that comes with Sandtable.
const NodeCatalog& standardNodes();
/// The nodes that reach the world through a Host.
std::vector<NodeType> agentNodeTypes();
/// Whether it is one of those.
bool needsWorld(const NodeType& type);
/// What an actor's senses, claims and weapons tell its expressions.
std::vector<Fact> agentFacts();

/// Reads the "teams", "flocks", "tags" and "weapons" of a bundle, and its library.
AiDefinition readAiDefinition(const Json& bundle, const NodeCatalog& catalog);
Json::Object writeAiDefinition(const AiDefinition& ai);

/// Reads the "stops" of a route with that many points, in a project or a bundle.
std::vector<RouteStop> readStops(const Json& route, std::size_t points);
Route readRoute(const Json& json);
Json writeRoute(const Route& route);

} // namespace sandtable
