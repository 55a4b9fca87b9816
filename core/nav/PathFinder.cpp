#include "nav/PathFinder.h"

namespace sandtable {
namespace {

bool joinsAlike(const NavMesh::Link& one, const NavMesh::Link& other) {
    return one.cost == other.cost &&
           std::ranges::equal(one.ends, other.ends, {}, &MeshPoint::point, &MeshPoint::point);
}

} // namespace

void PathFinder::setMesh(const NavMeshPointer& mesh) {
    if (mesh == m_meshSearch.mesh()) {
        return;
    }
    m_gridSearch.reset();
    m_waypointSearches.clear();
    const NavMesh& last = *m_meshSearch.mesh();
    if (mesh->tiles() == last.tiles() &&
        std::ranges::equal(mesh->links(), last.links(), joinsAlike)) {
        m_meshSearch.changeDoors(mesh);
    } else {
        m_meshSearch = MeshSearch(mesh);
    }
}

GridSearch& PathFinder::gridSearch() {
    if (!m_gridSearch) {
        m_gridSearch = std::make_unique<GridSearch>(mesh()->input(), m_rules);
    }
    return *m_gridSearch;
}

const Waypoints& PathFinder::waypoints(const Id& graph) {
    if (!m_graphs.empty()) {
        return m_graphs[indexOfId(m_graphs, graph).value_or(0)].waypoints;
    }
    if (!m_generated) {
        m_generated = std::make_unique<Waypoints>(generateWaypoints(m_baked));
    }
    return *m_generated;
}

Path PathFinder::findPath(const PathRequest& request) {
    if (request.space == PathSpace::NavMesh) {
        return m_meshSearch.findPath(request.from, request.to, request.options);
    }
    if (request.space == PathSpace::Grid) {
        return gridSearch().findPath(request.from, request.to, request.options);
    }
    const Waypoints& graph = waypoints(request.waypoints);
    return m_waypointSearches.try_emplace(&graph, mesh(), graph)
        .first->second.findPath(request.from, request.to, request.options);
}

} // namespace sandtable
