#include "project/compile/NavSurvey.h"

#include "bake/Bake.h"
#include "nav/waypoints/WaypointSearch.h"
#include "sim/StartingObstacles.h"

namespace sandtable {

NavSurvey surveyNavMesh(const LevelDefinition& level, const Id& agentType, const WorkContext& work,
                        const NavSurvey* previous) {
    const NavMeshPointer& baked = level.navMeshes.at(agentType);
    NavSurvey survey{baked, findClosedDoorways(
                                *baked, work, previous != nullptr ? &previous->doorways : nullptr)};
    NavInput input = baked->input();
    input.obstacles = startingObstacles(level);
    if (!input.obstacles.empty()) {
        // Carving bakes every tile under an obstacle again. With nothing pruned, an earlier survey
        // has the very same ones.
        const NavMesh* earlier = previous != nullptr && previous->atStart->baked().unpruned
                                     ? previous->atStart.get()
                                     : baked.get();
        survey.atStart = baked->settings().prunesIslands
                             ? carve(baked, *baked, input.obstacles, work.jobs)
                             : bakeNavMesh(input, work, earlier).value_or(baked);
    }
    const NavMeshPointer open = level.waypointGraphs.empty() ? baked : withOpenDoors(baked);
    for (const WaypointGraph& graph : level.waypointGraphs) {
        survey.blockedEdges[graph.id] = WaypointSearch(open, graph.waypoints).blockedEdges();
    }
    return survey;
}

} // namespace sandtable
