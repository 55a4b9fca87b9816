#pragma once

#include "nav/Path.h"
#include "nav/mesh/NavMesh.h"

namespace sandtable {

/// A way through a row of polygons, and the shortest line along it.
class Corridor {
public:
    Corridor(const NavMesh& mesh, const MeshPoint& start) : m_mesh(&mesh), m_start(start) {}
    /// For a straight line that is known to cross these portals.
    Corridor(const NavMesh& mesh, const MeshPoint& start, std::vector<const Portal*> portals,
             const Vec2& end)
        : m_mesh(&mesh), m_start(start), m_end(end), m_portals(std::move(portals)) {}

    PolygonIndex lastPolygon() const {
        return m_portals.empty() ? m_start.polygon : m_portals.back()->to;
    }
    /// Of a metre in its first polygon.
    double costOfMetre() const { return m_mesh->polygon(m_start.polygon).cost; }
    /// `portal` leads out of the last polygon.
    void cross(const Portal& portal);
    /// Both must lie in the polygon at that end.
    void setStart(const Vec2& point) {
        m_start.point = m_mesh->polygon(m_start.polygon).lift(point);
    }
    void setEnd(const Vec2& point) { m_end = point; }

    /// Finds the line. Where it would bend at a vertex in open floor, the corridor moves to the
    /// other side of that vertex, so in the end it bends only at walls and changes of cost.
    void pullTight();
    /// The line's points next to its start and its end.
    Vec2 afterStart() const { return m_corners.empty() ? m_end : m_corners.front().at; }
    Vec2 beforeEnd() const {
        return m_corners.empty() ? onGround(m_start.point) : m_corners.back().at;
    }

    /// Adds the line, with a point wherever the floor's slope changes. Returns its length on the
    /// ground.
    double addTo(Path& path) const;

private:
    struct Corner {
        Vec2 at;
        std::size_t portal; ///< One that ends there.
        bool isLeft;
    };

    void findCorners();
    void dropStraightCorners();
    bool goRoundOpenCorners();
    std::vector<const Portal*> otherWayRound(const Corner& corner, PolygonIndex from,
                                             PolygonIndex to) const;
    PolygonIndex polygonBefore(std::size_t portal) const {
        return portal == 0 ? m_start.polygon : m_portals[portal - 1]->to;
    }
    void addSlopeChanges(Path& path, const Vec3& to, std::size_t first, std::size_t last) const;

    const NavMesh* m_mesh;
    MeshPoint m_start;
    Vec2 m_end{};
    std::vector<const Portal*> m_portals;
    std::vector<Corner> m_corners;
};

} // namespace sandtable
