#include "base/Limits.h"
#include "nav/mesh/MeshRay.h"
#include "nav/waypoints/WaypointGraph.h"

#include <set>

namespace sandtable {
namespace {

class WaypointGenerator {
public:
    WaypointGenerator(const NavMesh& mesh, double spacing)
        : m_mesh(mesh), m_spacing(spacing), m_keepers(mesh.polygons().size()) {}

    Waypoints run() {
        const auto polygons = static_cast<PolygonIndex>(m_keepers.size());
        for (PolygonIndex polygon = 0; polygon < polygons; ++polygon) {
            addLatticeIn(polygon);
        }
        joinLattice();
        for (std::uint32_t point = 0; point < m_places.size(); ++point) {
            keepWhatIsInSight(point);
        }
        for (PolygonIndex polygon = 0; polygon < polygons; ++polygon) {
            if (m_keepers[polygon].empty()) {
                m_keepers[polygon].push_back(
                    add(polygon, onGround(m_mesh.polygon(polygon).centre())));
                keepWhatIsInSight(m_keepers[polygon].front());
            }
        }
        joinKeepers();
        Waypoints waypoints{.points = std::vector<Vec3>(m_places.size()),
                            .edges = {m_edges.begin(), m_edges.end()}};
        std::ranges::transform(m_places, waypoints.points.begin(), &MeshPoint::point);
        return waypoints;
    }

private:
    /// Rounded, so that it prints short, unless that takes it out of its polygon.
    std::uint32_t add(PolygonIndex index, const Vec2& point) {
        const NavMesh::Polygon& polygon = m_mesh.polygon(index);
        const Vec2 rounded(roundTo(point.x, 1e4), roundTo(point.y, 1e4));
        Vec3 place = polygon.lift(polygon.nearestTo(rounded) == rounded ? rounded : point);
        place.y = roundTo(place.y, 1000);
        // On an edge, it starts its ways from the polygon in which a search will find it.
        m_places.push_back({m_mesh.locate(place).value_or(MeshPoint{index}).polygon, place});
        return static_cast<std::uint32_t>(m_places.size() - 1);
    }

    const std::vector<Id>& doorsOf(PolygonIndex polygon) const {
        return m_mesh.polygon(polygon).area().doors;
    }

    /// Whether the straight way is clear for as long as the doors of two polygons are open.
    bool needsNoOtherDoor(std::uint32_t one, std::uint32_t other, PolygonIndex first,
                          PolygonIndex second) const {
        std::vector<const Portal*> crossed;
        return m_mesh.input().doors.empty() ||
               (straightCost(m_mesh, m_places[one], m_places[other], &crossed) &&
                straightCost(m_mesh, m_places[other], m_places[one], &crossed) &&
                std::ranges::all_of(crossed, [&](const Portal* portal) {
                    const std::vector<Id>& doors = doorsOf(portal->to);
                    return doors.empty() || doors == doorsOf(first) || doors == doorsOf(second);
                }));
    }

    bool join(std::uint32_t one, std::uint32_t other) {
        const Waypoints::Edge edge{std::min(one, other), std::max(one, other)};
        if (one != other && !m_edges.contains(edge) &&
            straightCost(m_mesh, m_places[one], m_places[other]) &&
            straightCost(m_mesh, m_places[other], m_places[one])) {
            m_edges.insert(edge);
        }
        return one == other || m_edges.contains(edge);
    }

    /// The ways from such a point graze the door, so closing it could shut those that lead round.
    bool isOnDoorOutline(PolygonIndex index, const Vec2& point) const {
        if (m_mesh.input().doors.empty()) {
            return false;
        }
        constexpr double margin = 1e-3;
        const double height = m_mesh.polygon(index).lift(point).y;
        bool touches = false;
        m_mesh.forEachPolygonNear(point - margin, point + margin, [&](PolygonIndex beside) {
            if (!touches && doorsOf(beside) != doorsOf(index)) {
                const NavMesh::Polygon& other = m_mesh.polygon(beside);
                const Vec2 nearest = other.nearestTo(point);
                touches = glm::distance(nearest, point) < margin &&
                          std::abs(other.lift(nearest).y - height) < m_mesh.settings().height / 2;
            }
        });
        return touches;
    }

    void addLatticeIn(PolygonIndex index) {
        const NavMesh::Polygon& polygon = m_mesh.polygon(index);
        Box box;
        for (int corner = 0; corner < polygon.shape->corners; ++corner) {
            box.include(polygon.corner(corner));
        }
        const glm::ivec2 first(glm::ceil((onGround(box.min) / m_spacing) - 0.5));
        const glm::ivec2 last(glm::floor((onGround(box.max) / m_spacing) - 0.5));
        for (int row = first.y; row <= last.y; ++row) {
            for (int column = first.x; column <= last.x; ++column) {
                const Vec2 point = (Vec2(column, row) + 0.5) * m_spacing;
                if (polygon.nearestTo(point) != point || isOnDoorOutline(index, point)) {
                    continue;
                }
                // A point on an edge is in two polygons.
                std::vector<std::uint32_t>& stack = m_lattice[{row, column}];
                const auto same = std::ranges::find_if(stack, [&](std::uint32_t other) {
                    return std::abs(m_places[other].point.y - polygon.lift(point).y) <
                           m_mesh.settings().height / 2;
                });
                m_keepers[index].push_back(
                    same != stack.end() ? *same : stack.emplace_back(add(index, point)));
            }
        }
    }

    void joinLattice() {
        for (const auto& [place, stack] : m_lattice) {
            for (const auto& [down, across] : {std::pair{0, 1}, {1, -1}, {1, 0}, {1, 1}}) {
                const auto beside = m_lattice.find({place.first + down, place.second + across});
                for (std::size_t pair = 0;
                     beside != m_lattice.end() && pair < stack.size() * beside->second.size();
                     ++pair) {
                    join(stack[pair % stack.size()], beside->second[pair / stack.size()]);
                }
            }
        }
    }

    void keepWhatIsInSight(std::uint32_t point) {
        for (const Portal& portal : m_mesh.portalsOf(m_places[point].polygon)) {
            lookThrough(point, portal, portal.left, portal.right);
        }
    }

    /// Makes the point the keeper of the polygons near it that have none and that it sees whole.
    /// It looks neither into a door nor out of one, since that may be closed.
    void lookThrough(std::uint32_t point, const Portal& portal, Vec2 left, Vec2 right) {
        const Vec2 eye = onGround(m_places[point].point);
        left = cross(left - eye, portal.left - eye) < 0 ? portal.left : left;
        right = cross(right - eye, portal.right - eye) > 0 ? portal.right : right;
        if (cross(portal.left - eye, portal.right - eye) > -1e-9 ||
            cross(left - eye, right - eye) > -1e-9 ||
            distanceToLine(portal.left, portal.right, eye) > m_spacing ||
            doorsOf(portal.from) != doorsOf(portal.to)) {
            return;
        }
        const NavMesh::Polygon& polygon = m_mesh.polygon(portal.to);
        bool seesAll = m_keepers[portal.to].empty();
        for (int corner = 0; corner < polygon.shape->corners; ++corner) {
            const Vec2 offset = onGround(polygon.corner(corner)) - eye;
            seesAll = seesAll && cross(left - eye, offset) <= 0 && cross(right - eye, offset) >= 0;
        }
        if (seesAll) {
            m_keepers[portal.to].push_back(point);
        }
        for (const Portal& next : m_mesh.portalsOf(portal.to)) {
            lookThrough(point, next, left, right);
        }
    }

    std::uint32_t keeperNearest(PolygonIndex polygon, const Vec2& place) const {
        return std::ranges::min(m_keepers[polygon], {}, [&](std::uint32_t point) {
            return glm::distance(onGround(m_places[point].point), place);
        });
    }

    /// `point` is in the polygon. A way that runs along its edge only grazes the polygon, and
    /// may be shut where one through its middle is not.
    void joinAcross(PolygonIndex polygon, std::uint32_t keeper, std::uint32_t point) {
        if (!needsNoOtherDoor(keeper, point, polygon, polygon) || !join(keeper, point)) {
            const std::uint32_t middle = add(polygon, onGround(m_mesh.polygon(polygon).centre()));
            join(keeper, middle);
            join(middle, point);
        }
    }

    void joinKeepers() {
        // A thin polygon can hold points of the lattice that are not neighbours.
        Islands islands(m_places.size());
        for (const auto& [one, other] : m_edges) {
            const PolygonIndex polygon = m_places[one].polygon;
            if (doorsOf(polygon).empty() && needsNoOtherDoor(one, other, polygon, polygon)) {
                islands.join(one, other);
            }
        }
        islands.finish();
        for (PolygonIndex polygon = 0; polygon < m_keepers.size(); ++polygon) {
            const std::vector<std::uint32_t>& keepers = m_keepers[polygon];
            for (std::size_t index = 1; index < keepers.size(); ++index) {
                if (islands.of(keepers[index - 1]) != islands.of(keepers[index])) {
                    joinAcross(polygon, keepers[index - 1], keepers[index]);
                }
            }
        }
        for (const Portal& portal : m_mesh.portals()) {
            if (portal.from >= portal.to) {
                continue;
            }
            const std::uint32_t one = keeperNearest(portal.from, portal.middle());
            const std::uint32_t other = keeperNearest(portal.to, portal.middle());
            if (!needsNoOtherDoor(one, other, portal.from, portal.to) || !join(one, other)) {
                const std::uint32_t between = add(portal.from, portal.middle());
                joinAcross(portal.from, one, between);
                joinAcross(portal.to, other, between);
            }
        }
    }

    const NavMesh& m_mesh;
    double m_spacing;
    std::vector<MeshPoint> m_places;
    std::set<Waypoints::Edge> m_edges;
    /// Floors can share a place.
    std::map<std::pair<int, int>, std::vector<std::uint32_t>> m_lattice;
    std::vector<std::vector<std::uint32_t>> m_keepers; ///< By polygon: points that see all of it.
};

double floorArea(const NavMesh& mesh) {
    double area = 0.0;
    for (const NavMesh::Polygon& polygon : mesh.polygons()) {
        area += polygon.groundArea();
    }
    return area;
}

} // namespace

Waypoints generateWaypoints(const NavMeshPointer& mesh, double spacing) {
    const NavMeshPointer open = withOpenDoors(mesh);
    return WaypointGenerator(*open,
                             std::max(spacing, std::sqrt(2 * floorArea(*open) / limits::waypoints)))
        .run();
}

} // namespace sandtable
