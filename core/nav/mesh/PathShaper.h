#pragma once

#include "nav/mesh/Corridor.h"

namespace sandtable {

/// Turns the portals and links that a search found into a path. The way is pulled tight wherever
/// the cost stays the same, and bends where it changes, as light does on entering water.
class PathShaper {
public:
    PathShaper(const NavMesh& mesh, const MeshPoint& start)
        : m_mesh(mesh), m_parts{{{mesh, start}}} {}

    PolygonIndex polygon() const { return m_parts.back().corridor.lastPolygon(); }
    /// `near` is about where the search crossed it.
    void cross(const Portal& portal, const Vec2& near);
    void takeLink(const NavMesh::Link& link, bool backwards);
    bool changesCost() const {
        return std::ranges::any_of(m_parts,
                                   [](const Part& part) { return part.portal != nullptr; });
    }
    Path finish(const Vec2& end);

private:
    struct Part {
        Corridor corridor;
        // One of these leads into it, unless it is the first.
        const Portal* portal = nullptr;
        const NavMesh::Link* link = nullptr;
        Vec3 linkExit{};
    };

    void slideCrossing(Part& before, Part& after);

    const NavMesh& m_mesh;
    std::vector<Part> m_parts;
};

} // namespace sandtable
