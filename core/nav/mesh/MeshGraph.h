#pragma once

#include "nav/mesh/NavMesh.h"
#include "nav/search/Search.h"

namespace sandtable {

/// A navmesh as a graph to search. Nodes lie along its portals and at its links' ends, and those
/// of one polygon are all joined. It holds no pointer, and serves a mesh whatever its doors do.
class MeshGraph {
public:
    struct Node {
        glm::vec3 at;
        std::array<PolygonIndex, 2> polygons; ///< The same twice, unless it is on a portal.
        /// Its portal, as seen from the first polygon; or twice its link, plus one at the far end.
        std::uint32_t passage;

        bool isOnPortal() const { return polygons[0] != polygons[1]; }
        bool touches(PolygonIndex polygon) const {
            return polygons[0] == polygon || polygons[1] == polygon;
        }
    };
    /// With its own copy of the position, so that looking round a polygon is one read.
    struct Member {
        glm::vec3 at;
        NodeIndex node;
    };

    explicit MeshGraph(const NavMesh& mesh);

    std::size_t size() const { return m_nodes.size(); }
    const Node& node(NodeIndex index) const { return m_nodes[index]; }
    Vec3 positionOf(NodeIndex index) const { return m_nodes[index].at; }
    std::span<const Member> membersOf(PolygonIndex polygon) const {
        return {m_members.data() + m_polygons[polygon].first,
                m_members.data() + m_polygons[polygon + 1].first};
    }
    float costOfMetre(PolygonIndex polygon) const { return m_polygons[polygon].cost; }
    /// Of a link's end.
    NodeIndex otherEnd(NodeIndex index) const {
        return m_nodes[index].passage % 2 == 0 ? index + 1 : index - 1;
    }

    template <class Visit>
    void forEachIn(PolygonIndex polygon, const glm::vec3& from, const Visit& visit) const {
        forEachIn(polygon, from, costOfMetre(polygon), visit);
    }
    /// As if a metre of it cost `cost`.
    template <class Visit>
    void forEachIn(PolygonIndex polygon, const glm::vec3& from, float cost,
                   const Visit& visit) const {
        for (const Member& member : membersOf(polygon)) {
            visit(member.node, glm::distance(from, member.at) * cost);
        }
    }

    /// For Landmarks: as if every door were open and every link two-way.
    template <class Visit>
    void forEachEdge(NodeIndex index, const Visit& visit) const {
        const Node& from = m_nodes[index];
        forEachIn(from.polygons[0], from.at, visit);
        if (from.isOnPortal()) {
            forEachIn(from.polygons[1], from.at, visit);
        } else {
            visit(otherEnd(index), m_linkCosts[from.passage / 2]);
        }
    }

private:
    struct PolygonEntry {
        std::uint32_t first = 0;
        float cost = 1;
    };

    void listMembers();

    std::vector<Node> m_nodes;
    std::vector<PolygonEntry> m_polygons; ///< And one more, whose `first` is the count.
    std::vector<Member> m_members;
    std::vector<double> m_linkCosts;
};

} // namespace sandtable
