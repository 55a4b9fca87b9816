#pragma once

#include "nav/mesh/NavMesh.h"

namespace sandtable {

/// The polygon under an actor. It is not saved: it follows from the actor's position at every
/// checkpoint.
class Footing {
public:
    explicit operator bool() const { return m_polygon != none; }
    MeshPoint at(const Vec3& position) const { return {m_polygon, position}; }
    void moveTo(PolygonIndex polygon) { m_polygon = polygon; }
    void lose() { m_polygon = none; }

    void find(const NavMesh& mesh, const Vec3& position) {
        const std::optional<MeshPoint> place = mesh.locate(position, tolerance);
        m_polygon = place ? place->polygon : none;
    }

    /// The same, but quicker. Only on an edge could `find` choose another polygon.
    void refind(const NavMesh& mesh, const Vec3& position) {
        if (!*this || !mesh.polygon(m_polygon).holds(onGround(position), tolerance)) {
            find(mesh, position);
        }
    }

    void changeMesh(const NavMesh& before, const NavMesh& after, const Vec3& position) {
        const std::optional<PolygonIndex> same =
            *this ? after.indexOf(before.polygon(m_polygon)) : std::nullopt;
        if (same) {
            m_polygon = *same;
        } else {
            find(after, position);
        }
    }

private:
    static constexpr PolygonIndex none = UINT32_MAX;
    static constexpr double tolerance = 1e-4;

    PolygonIndex m_polygon = none;
};

} // namespace sandtable
