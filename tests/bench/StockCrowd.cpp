#include "tests/bench/StockCrowd.h"

namespace sandtable {

StockCrowd::StockCrowd(dtNavMesh& mesh, const Queries& trips) {
    const BakeSettings settings = roomsSettings();
    const auto radius = static_cast<float>(settings.radius);
    m_crowd.init(static_cast<int>(trips.size()), radius, &mesh);
    dtObstacleAvoidanceParams medium = *m_crowd.getObstacleAvoidanceParams(0);
    medium.velBias = 0.5F;
    medium.adaptiveDivs = 5;
    medium.adaptiveRings = 2;
    medium.adaptiveDepth = 2;
    m_crowd.setObstacleAvoidanceParams(0, &medium);
    const dtCrowdAgentParams walker{.radius = radius,
                                    .height = static_cast<float>(settings.height),
                                    .maxAcceleration = acceleration,
                                    .maxSpeed = speed,
                                    .collisionQueryRange = radius * 12,
                                    .pathOptimizationRange = radius * 30,
                                    .updateFlags = DT_CROWD_ANTICIPATE_TURNS |
                                                   DT_CROWD_OBSTACLE_AVOIDANCE |
                                                   DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO};
    dtNavMeshQuery query;
    query.init(&mesh, 65'535);
    std::array<dtPolyRef, 255> corridor{}; // dtCrowd aborts on a longer one.
    for (const auto& [from, to] : trips) {
        const glm::vec3 start(from);
        dtCrowdAgent& agent = *m_crowd.getEditableAgent(m_crowd.addAgent(&start.x, &walker));
        const glm::vec3 goal(to);
        query.findNearestPoly(&goal.x, m_crowd.getQueryExtents(), m_crowd.getFilter(0),
                              &agent.targetRef, agent.targetPos);
        int length = 0;
        query.findPath(agent.corridor.getFirstPoly(), agent.targetRef, agent.npos, agent.targetPos,
                       m_crowd.getFilter(0), corridor.data(), &length, corridor.size());
        if (length == 0) {
            throw std::runtime_error("The baseline has no path for a walker.");
        }
        glm::vec3 end;
        query.closestPointOnPoly(corridor[length - 1], agent.targetPos, &end.x, nullptr);
        agent.corridor.setCorridor(&end.x, corridor.data(), length);
        agent.targetState = DT_CROWDAGENT_TARGET_VALID;
    }
}

std::size_t StockCrowd::countFasterThan(double least) {
    std::size_t count = 0;
    for (int index = 0; index < m_crowd.getAgentCount(); ++index) {
        const dtCrowdAgent& agent = *m_crowd.getAgent(index);
        count += std::hypot(agent.vel[0], agent.vel[2]) > least ? 1 : 0;
    }
    return count;
}

} // namespace sandtable
