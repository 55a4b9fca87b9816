#pragma once

#include "base/Json.h"
#include "brain/Library.h"

namespace sandtable {

/// The part of a bundle that a game with its own engine runs.
struct AiDefinition : BrainLibrary {
    std::vector<Record> teams;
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
/// What an actor's senses tell its expressions.
std::vector<Fact> agentFacts();

/// Reads the "teams" of a bundle, and its library.
AiDefinition readAiDefinition(const Json& bundle, const NodeCatalog& catalog);
Json::Object writeAiDefinition(const AiDefinition& ai);

Route readRoute(const Json& json);
Json writeRoute(const Route& route);

} // namespace sandtable
