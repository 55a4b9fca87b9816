#pragma once

#include "agents/Definitions.h"
#include "base/Problem.h"
#include "nav/NavMeshData.h"
#include "terrain/Terrain.h"

#include <map>

namespace sandtable {

struct LevelDefinition {
    Id id;
    std::string name;
    Fields settings;
    Terrain terrain;
    std::vector<Route> routes;
    std::vector<ActorDefinition> actors; ///< In actor order.
    std::map<Id, NavMeshData> navMeshes; ///< By agent type.
};

/// A project with everything resolved, checked and baked. The preview runs it, and the export is
/// its text.
struct Bundle {
    std::string name;
    Fields settings;
    std::vector<Record> materials;
    std::vector<Record> agentTypes;
    AiDefinition ai;
    std::vector<LevelDefinition> levels;
};

/// Refuses a bundle that a World could not run, naming the place in it.
Result<Bundle> readBundle(std::string_view bytes, const std::string& file);
/// The same bundle always gives the same bytes.
std::string writeBundle(const Bundle& bundle);

} // namespace sandtable
