#pragma once

#include "base/Json.h"
#include "brain/GraphDefinition.h"

namespace sandtable {

/// The part of a bundle that a game with its own engine runs.
struct AiDefinition {
    std::vector<Record> teams;
    std::vector<Record> keys;
    std::vector<GraphDefinition> graphs;
};

struct Route {
    Id id;
    std::string name;
    Fields settings;
    std::vector<Vec3> points;
};

/// A placed actor, with its archetype and overrides folded in.
struct ActorDefinition {
    Id id;
    std::string name;
    Id archetype;
    Vec3 position{};
    double facing = 0.0;
    std::vector<Fields> components;

    const Fields* component(const TypeDescriptor& type) const;
};

/// Every node type that comes with Sandtable.
const NodeCatalog& standardNodes();
/// The nodes that reach the world through a Host.
std::vector<NodeType> agentNodeTypes();

/// Reads the "teams", "keys" and "graphs" of a bundle.
AiDefinition readAiDefinition(const Json& bundle, const NodeCatalog& catalog);
Json::Object writeAiDefinition(const AiDefinition& ai);

Route readRoute(const Json& json);
Json writeRoute(const Route& route);

} // namespace sandtable
