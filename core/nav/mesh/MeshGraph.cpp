#include "nav/mesh/MeshGraph.h"

namespace sandtable {
namespace {

/// With one node to a portal, a way across wide polygons seems much longer than it is, and the
/// search takes the wrong side of things. That costs a few metres however long the way is, so it
/// matters most on a small mesh, which can also best afford more nodes; and where the cost changes.
int nodesAlong(const NavMesh& mesh, const Portal& portal, bool changesCost) {
    constexpr double most = 8;
    const bool isSmall = mesh.portals().size() < 1000;
    const double spacing =
        std::max(changesCost || isSmall ? 2.0 : 9.0, 8 * mesh.settings().voxelSize);
    return static_cast<int>(
        std::clamp(std::ceil(glm::distance(portal.left, portal.right) / spacing), 1.0, most));
}

} // namespace

MeshGraph::MeshGraph(const NavMesh& mesh) : m_polygons(mesh.polygons().size() + 1) {
    for (PolygonIndex polygon = 0; polygon < mesh.polygons().size(); ++polygon) {
        m_polygons[polygon].cost = static_cast<float>(mesh.polygon(polygon).cost);
    }
    m_nodes.reserve(mesh.portals().size());
    for (std::uint32_t index = 0; index < mesh.portals().size(); ++index) {
        const Portal& portal = mesh.portals()[index];
        if (portal.from > portal.to) {
            continue;
        }
        const int count =
            nodesAlong(mesh, portal, costOfMetre(portal.from) != costOfMetre(portal.to));
        for (int place = 0; place < count; ++place) {
            const Vec2 point = glm::mix(portal.left, portal.right, (place + 0.5) / count);
            m_nodes.push_back(
                {mesh.polygon(portal.from).lift(point), {portal.from, portal.to}, index});
        }
    }
    for (const NavMesh::Link& link : mesh.links()) {
        auto passage = static_cast<std::uint32_t>(2 * m_linkCosts.size());
        for (const MeshPoint& end : link.ends) {
            m_nodes.push_back({end.point, {end.polygon, end.polygon}, passage++});
        }
        m_linkCosts.push_back(link.cost);
    }
    listMembers();
}

void MeshGraph::listMembers() {
    for (const Node& node : m_nodes) {
        ++m_polygons[node.polygons[0]].first;
        m_polygons[node.polygons[1]].first += node.isOnPortal() ? 1 : 0;
    }
    std::uint32_t total = 0;
    for (PolygonEntry& polygon : m_polygons) {
        polygon.first = total += polygon.first;
    }
    m_members.resize(total);
    for (auto index = static_cast<NodeIndex>(m_nodes.size()); index-- > 0;) {
        const Node& node = m_nodes[index];
        m_members[--m_polygons[node.polygons[0]].first] = {node.at, index};
        if (node.isOnPortal()) {
            m_members[--m_polygons[node.polygons[1]].first] = {node.at, index};
        }
    }
}

} // namespace sandtable
