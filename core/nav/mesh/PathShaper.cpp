#include "nav/mesh/PathShaper.h"

namespace sandtable {

void PathShaper::cross(const Portal& portal, const Vec2& near) {
    Corridor& corridor = m_parts.back().corridor;
    const NavMesh::Polygon& beyond = m_mesh.polygon(portal.to);
    if (beyond.cost == corridor.costOfMetre()) {
        corridor.cross(portal);
        return;
    }
    const Vec2 point =
        glm::mix(portal.left, portal.right, nearestAlong(portal.left, portal.right, near));
    corridor.setEnd(point);
    m_parts.push_back({{m_mesh, {portal.to, beyond.lift(point)}}, &portal});
}

void PathShaper::takeLink(const NavMesh::Link& link, bool backwards) {
    const MeshPoint& exit = link.ends[backwards ? 0 : 1];
    m_parts.back().corridor.setEnd(onGround(link.ends[backwards ? 1 : 0].point));
    m_parts.push_back({{m_mesh, exit}, nullptr, &link, exit.point});
}

// The cost is convex along the portal, so its least is where its slope changes sign.
void PathShaper::slideCrossing(Part& before, Part& after) {
    const Portal& portal = *after.portal;
    const auto slopeFrom = [&](const Vec2& anchor, const Vec2& point) {
        const double distance = glm::distance(anchor, point);
        return distance > 0 ? glm::dot(point - anchor, portal.right - portal.left) / distance : 0.0;
    };
    double low = 0.0;
    double high = 1.0;
    for (int halving = 0; halving < 20; ++halving) {
        const double middle = (low + high) / 2;
        const Vec2 point = glm::mix(portal.left, portal.right, middle);
        const double slope =
            (slopeFrom(before.corridor.beforeEnd(), point) * before.corridor.costOfMetre()) +
            (slopeFrom(after.corridor.afterStart(), point) * after.corridor.costOfMetre());
        (slope > 0 ? high : low) = middle;
    }
    const Vec2 point = high == 1.0 ? portal.right : glm::mix(portal.left, portal.right, low);
    before.corridor.setEnd(point);
    after.corridor.setStart(point);
    before.corridor.pullTight();
    after.corridor.pullTight();
}

Path PathShaper::finish(const Vec2& end) {
    constexpr int slidingRounds = 4;
    m_parts.back().corridor.setEnd(end);
    for (Part& part : m_parts) {
        part.corridor.pullTight();
    }
    for (int round = 0; round < slidingRounds; ++round) {
        for (std::size_t index = 1; index < m_parts.size(); ++index) {
            if (m_parts[index].portal != nullptr) {
                slideCrossing(m_parts[index - 1], m_parts[index]);
            }
        }
    }
    Path path{PathStatus::Complete};
    for (const Part& part : m_parts) {
        if (part.link != nullptr) {
            path.takeLink(*part.link->source, part.linkExit);
            path.cost += part.link->cost;
        }
        path.cost += part.corridor.addTo(path) * part.corridor.costOfMetre();
    }
    return path;
}

} // namespace sandtable
