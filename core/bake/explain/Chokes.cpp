#include "bake/explain/Chokes.h"

namespace sandtable {
namespace {

using Wall = std::pair<Vec2, Vec2>;

/// The walls of the polygons that join `start` within `reach` of a point.
std::vector<Wall> wallsNear(const NavMesh& mesh, const std::vector<std::vector<Wall>>& walls,
                            PolygonIndex start, const Vec2& point, double reach) {
    std::vector<Wall> near;
    std::vector<PolygonIndex> polygons{start};
    for (std::size_t next = 0; next < polygons.size(); ++next) {
        std::ranges::copy_if(walls[polygons[next]], std::back_inserter(near),
                             [&](const Wall& wall) {
                                 return distanceToLine(wall.first, wall.second, point) < reach;
                             });
        for (const Portal& portal : mesh.portalsOf(polygons[next])) {
            if (distanceToLine(portal.left, portal.right, point) < reach &&
                std::ranges::count(polygons, portal.to) == 0) {
                polygons.push_back(portal.to);
            }
        }
    }
    return near;
}

// A passage is narrowest at some wall's corner, where a circle fits between that and another wall.
void addChokesAt(const NavMesh& bare, const Vec3& corner, const std::vector<Wall>& walls,
                 std::vector<Choke>& chokes) {
    const Vec2 from = onGround(corner);
    for (const auto& [first, second] : walls) {
        const Vec2 to = glm::mix(first, second, nearestAlong(first, second, from));
        const Vec2 middle = (from + to) / 2.0;
        const double radius = glm::distance(from, middle);
        const bool fits =
            radius > 1e-3 && std::ranges::all_of(walls, [&](const Wall& wall) {
                return distanceToLine(wall.first, wall.second, middle) > radius * 0.98;
            });
        if (const auto place =
                fits ? bare.locate(atHeight(middle, corner.y), 1e-6) : std::nullopt) {
            chokes.push_back({*place, from, to});
        }
    }
}

} // namespace

std::vector<Choke> findChokes(const NavMesh& bare, double width) {
    const auto polygons = static_cast<PolygonIndex>(bare.polygons().size());
    std::vector<std::vector<Wall>> walls(polygons);
    for (PolygonIndex polygon = 0; polygon < polygons; ++polygon) {
        walls[polygon] = bare.wallsOf(polygon);
    }
    std::vector<Choke> chokes;
    for (PolygonIndex polygon = 0; polygon < polygons; ++polygon) {
        for (const auto& [corner, end] : walls[polygon]) {
            addChokesAt(bare, bare.polygon(polygon).lift(corner),
                        wallsNear(bare, walls, polygon, corner, width), chokes);
        }
    }
    for (const Portal& portal : bare.portals()) {
        if (!bare.polygon(portal.from).area().isLow && bare.polygon(portal.to).area().isLow) {
            chokes.push_back({{portal.from, bare.polygon(portal.from).lift(portal.middle())},
                              portal.left,
                              portal.right,
                              true});
        }
    }
    return chokes;
}

} // namespace sandtable
