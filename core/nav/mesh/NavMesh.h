#pragma once

#include "nav/mesh/NavTile.h"
#include "nav/search/Islands.h"

namespace sandtable {

/// Counts through all of one mesh's tiles. Nothing that is saved or hashed holds one.
using PolygonIndex = std::uint32_t;

struct MeshPoint {
    PolygonIndex polygon = 0;
    Vec3 point{};
};

/// Where a polygon opens into another, as seen on leaving it.
struct Portal {
    Vec2 left{};
    Vec2 right{};
    PolygonIndex from = 0;
    PolygonIndex to = 0;

    Vec2 middle() const { return (left + right) / 2.0; }
};

/// What a bake gives.
struct BakedTiles {
    NavInput input;
    NavTiles tiles;
    /// With the islands that were pruned, for the next bake to start from. A bundle has none.
    std::shared_ptr<const NavTiles> unpruned;

    const NavTiles& beforePruning() const { return unpruned ? *unpruned : tiles; }
};

/// Baked tiles joined into one mesh, with its links and doors. It is immutable, and follows from
/// the tiles and their input alone, whatever was baked or asked before.
class NavMesh {
public:
    struct Polygon {
        const NavTile* tile;
        const NavPolygon* shape;
        // Copied from those two, so that following a path need not look at either.
        double cost;   ///< Of a metre.
        double height; ///< Of its first corner.
        bool isLevel;
        bool isClosed; ///< By a door. An actor in it can walk out, and none can walk in.
        std::uint32_t firstPortal;

        const NavArea& area() const { return tile->areas[shape->area]; }
        std::pair<Vec2, Vec2> edge(int index) const { return tile->edgeOf(*shape, index); }
        Vec3 corner(int index) const { return tile->vertices[shape->vertices[index]]; }
        Vec3 lift(const Vec2& point) const {
            return atHeight(point, isLevel ? height : tile->heightAt(*shape, point));
        }
        Vec3 centre() const;
        double groundArea() const;
        /// Whether it is inside, by more than `margin` unless that is 0.
        bool holds(const Vec2& point, double margin = 0.0) const {
            bool isOutside = false;
            Vec2 from = onGround(corner(shape->corners - 1));
            for (int index = 0; index < shape->corners; ++index) {
                const Vec2 to = onGround(corner(index));
                const Vec2 size = glm::abs(to - from);
                isOutside |= cross(to - from, point - from) > -margin * (size.x + size.y);
                from = to;
            }
            return !isOutside;
        }
        /// The point itself, if it is inside.
        Vec2 nearestTo(const Vec2& point) const;
    };
    /// A link with both ends on the mesh.
    struct Link {
        const NavLink* source;
        std::array<MeshPoint, 2> ends;
        double cost;
    };

    explicit NavMesh(BakedTiles baked);
    NavMesh(const NavMesh&) = delete;
    NavMesh& operator=(const NavMesh&) = delete;

    const BakedTiles& baked() const { return m_baked; }
    const NavInput& input() const { return m_baked.input; }
    const BakeSettings& settings() const { return m_baked.input.settings; }
    const NavTiles& tiles() const { return m_baked.tiles; }

    const std::vector<Polygon>& polygons() const { return m_polygons; }
    const Polygon& polygon(PolygonIndex index) const { return m_polygons[index]; }
    /// Of a polygon of another mesh, if this one has the same tile.
    std::optional<PolygonIndex> indexOf(const Polygon& other) const;
    /// Those of each polygon in turn.
    const std::vector<Portal>& portals() const { return m_portals; }
    std::span<const Portal> portalsOf(PolygonIndex index) const {
        const std::size_t end =
            index + 1 < m_polygons.size() ? m_polygons[index + 1].firstPortal : m_portals.size();
        return std::span(m_portals).first(end).subspan(m_polygons[index].firstPortal);
    }
    /// The parts of a polygon's outline that are not portals.
    std::vector<std::pair<Vec2, Vec2>> wallsOf(PolygonIndex index) const;
    const std::vector<Link>& links() const { return m_links; }
    bool isOpen(const Link& link) const {
        return link.source->isOpen && !polygon(link.ends[0].polygon).isClosed &&
               !polygon(link.ends[1].polygon).isClosed;
    }
    bool canCross(const Portal& portal) const {
        return !polygon(portal.to).isClosed || polygon(portal.from).isClosed;
    }
    /// Of its polygons.
    const Islands& islands() const { return m_islands; }
    /// The least that a metre costs.
    double cheapest() const { return m_cheapest; }

    /// The mesh keeps clear of walls, so a point on the floor beside one counts as on the mesh. A
    /// floor that is the agent's height or more above or below does not count.
    std::optional<MeshPoint> locate(const Vec3& point) const {
        return locate(point, settings().reach());
    }
    std::optional<MeshPoint> locate(const Vec3& point, double reach) const;
    /// However far away.
    std::optional<MeshPoint> nearestPoint(const Vec3& point) const;
    MeshPoint nearestReachablePoint(const MeshPoint& from, const Vec3& point) const;
    /// Visits the polygons of every tile that touches a rectangle on the ground.
    template <class Visit>
    void forEachPolygonNear(const Vec2& low, const Vec2& high, const Visit& visit) const;

private:
    /// `Polygon`s point into the tiles, and `Link`s into the input.
    const BakedTiles m_baked;

    void addTile(std::size_t index, const std::vector<bool>& closedAreas);
    void addBorderPortals(PolygonIndex from, const Vec2& left, const Vec2& right,
                          std::size_t beyond);
    void findIslands();
    std::optional<MeshPoint> nearestAmong(const Vec3& point,
                                          const std::vector<bool>& islands) const;

    std::vector<PolygonIndex> m_firstPolygon; ///< By tile, and then the count.
    std::vector<Polygon> m_polygons;
    std::vector<Portal> m_portals;
    std::vector<Link> m_links;
    Islands m_islands;
    double m_cheapest = std::numeric_limits<double>::infinity();
};

/// The same mesh, with each door as `isOpen` says of its index, and each link as `isLinkOpen` says
/// if that is given. Its polygons and portals keep their indices.
NavMeshPointer withDoors(const NavMeshPointer& mesh, const std::function<bool(std::size_t)>& isOpen,
                         const std::function<bool(const NavLink&)>& isLinkOpen = {});
/// Links too.
NavMeshPointer withOpenDoors(const NavMeshPointer& mesh);

template <class Visit>
void NavMesh::forEachPolygonNear(const Vec2& low, const Vec2& high, const Visit& visit) const {
    const auto placeOf = [this](const Vec2& point) {
        const Vec2 place = glm::floor(glm::clamp(point, -2 * maxCoordinate, 2 * maxCoordinate) /
                                      settings().tileSize());
        return TilePlace{static_cast<int>(place.y), static_cast<int>(place.x)};
    };
    const TilePlace first = placeOf(low - 1e-6);
    const TilePlace last = placeOf(high + 1e-6);
    for (auto tile = tileFrom(tiles(), first); tile != tiles().end() && (*tile)->place <= last;) {
        const auto [row, column] = (*tile)->place;
        if (column < first.column || column > last.column) {
            tile = tileFrom(tiles(), {column < first.column ? row : row + 1, first.column});
            continue;
        }
        const auto index = static_cast<std::size_t>(tile++ - tiles().begin());
        for (PolygonIndex polygon = m_firstPolygon[index]; polygon < m_firstPolygon[index + 1];
             ++polygon) {
            visit(polygon);
        }
    }
}

} // namespace sandtable
