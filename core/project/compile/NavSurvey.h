#pragma once

#include "bake/explain/Doorways.h"
#include "bundle/Bundle.h"
#include "project/Objects.h"

namespace sandtable {

/// What a designer is shown of one agent type's navmesh in one level.
struct NavSurvey {
    NavMeshPointer atStart; ///< With the obstacles where they are placed.
    DoorwaySurvey doorways;
    /// By waypoint graph.
    std::map<Id, std::vector<Waypoints::Edge>> blockedEdges;
    bool isStale = false; ///< Whether it is an earlier one, kept because a bake failed.
};

/// By level, and then agent type.
using NavSurveys = std::map<std::pair<Id, Id>, NavSurvey>;

/// `level` has the type's navmesh. `previous` only saves work.
NavSurvey surveyNavMesh(const LevelDefinition& level, const Id& agentType, const WorkContext& work,
                        const NavSurvey* previous);

/// Reports closed doorways, links with an end off the mesh or an arc that is blocked, and edges
/// that cannot be walked.
void checkNavMesh(const Project& project, const LevelDefinition& level, const AgentType& type,
                  const NavSurvey& survey, Problems& problems);
/// Warns of actors that are off the mesh, or cut off from their route, a goal or all slots.
void checkReach(const Project& project, const Bundle& bundle, const LevelDefinition& level,
                const Id& agentType, const NavSurvey& survey, Problems& problems);

/// The rest of a sentence about a doorway: "is 1 m wide, and …".
std::string explain(const ClosedDoorway& doorway, const AgentType& type);
/// A sentence that says what would open it.
std::string fixFor(const ClosedDoorway& doorway, const AgentType& type);

} // namespace sandtable
