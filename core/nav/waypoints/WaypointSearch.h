#pragma once

#include "nav/Path.h"
#include "nav/mesh/NavMesh.h"
#include "nav/search/Landmarks.h"
#include "nav/waypoints/WaypointGraph.h"

namespace sandtable {

/// Paths on a waypoint graph, for the agents of one navmesh. An edge is open if they can walk it in
/// a straight line, and costs what that floor costs. A path's ends, and links, join the nearest
/// waypoints that are in such a line. An answer never depends on earlier queries.
class WaypointSearch {
public:
    WaypointSearch(NavMeshPointer mesh, const Waypoints& waypoints);

    /// The edges that cannot be walked, in the order of `edges` and then `oneWay`.
    const std::vector<Waypoints::Edge>& blockedEdges() const { return m_blocked; }
    Path findPath(const Vec3& from, const Vec3& to, const PathOptions& options = {});

    // For Landmarks.
    std::size_t size() const { return m_places.size(); }
    Vec3 positionOf(NodeIndex node) const { return m_places[node].value_or(MeshPoint()).point; }
    template <class Visit>
    void forEachEdge(NodeIndex node, const Visit& visit) const {
        for (const Arc& arc : m_arcs[node]) {
            visit(arc.to, arc.cost);
        }
    }

private:
    class Query;
    /// Each is listed from both of its ends.
    struct Arc {
        NodeIndex to;
        double cost;
        const NavLink* link = nullptr;
        bool isAllowed = true; ///< Not if it is one-way, backwards.
    };

    void addEdge(const Waypoints::Edge& edge, bool isTwoWay);
    void addArcs(NodeIndex from, Arc arc, bool isTwoWay);
    void addLink(const NavMesh::Link& link);
    /// To the nearest few of the first `among` nodes that are in a straight line from `place`.
    std::vector<Arc> arcsFrom(const MeshPoint& place, std::size_t among, bool leaves) const;
    Path pathAlong(const Query& query, const std::vector<NodeIndex>& way) const;

    NavMeshPointer m_mesh;
    std::size_t m_waypointCount;
    /// The waypoints, of which some may be off the mesh, and then the ends of links.
    std::vector<std::optional<MeshPoint>> m_places;
    std::vector<std::vector<Arc>> m_arcs;
    std::vector<Waypoints::Edge> m_blocked;
    Islands m_islands;
    Landmarks<8> m_landmarks;
    Search m_search;
};

} // namespace sandtable
