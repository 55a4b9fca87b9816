#include "nav/mesh/NavMesh.h"

#include <set>

namespace sandtable {

NavMesh::NavMesh(BakedTiles baked) : m_baked(std::move(baked)), m_firstPolygon{0} {
    for (const TilePointer& tile : tiles()) {
        m_firstPolygon.push_back(m_firstPolygon.back() +
                                 static_cast<PolygonIndex>(tile->polygons.size()));
    }
    m_polygons.reserve(m_firstPolygon.back());
    m_portals.reserve(std::size_t{m_firstPolygon.back()} * 5 / 2);
    std::set<Id> closedDoors;
    for (const Door& door : input().doors) {
        if (!door.isOpen) {
            closedDoors.insert(door.id);
        }
    }
    std::vector<bool> closedAreas;
    for (std::size_t index = 0; index < tiles().size(); ++index) {
        closedAreas.clear();
        for (const NavArea& area : tiles()[index]->areas) {
            m_cheapest = std::min(m_cheapest, area.cost);
            closedAreas.push_back(std::ranges::any_of(
                area.doors, [&](const Id& door) { return closedDoors.contains(door); }));
        }
        addTile(index, closedAreas);
    }
    for (const NavLink& link : input().links) {
        const auto from = locate(link.from);
        const auto to = locate(link.to);
        if (from && to) {
            m_links.push_back({&link, {*from, *to}, link.costBetween(from->point, to->point)});
        }
    }
    findIslands();
}

void NavMesh::addTile(std::size_t index, const std::vector<bool>& closedAreas) {
    constexpr std::array<TilePlace, 4> steps{{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}};
    const NavTile& tile = *tiles()[index];
    std::array<std::optional<std::size_t>, 4> beyond;
    for (std::size_t side = 0; side < 4; ++side) {
        const TilePlace place{tile.place.row + steps[side].row,
                              tile.place.column + steps[side].column};
        const auto found = tile.borders[side].empty() ? tiles().end() : tileFrom(tiles(), place);
        if (found != tiles().end() && (*found)->place == place) {
            beyond[side] = found - tiles().begin();
        }
    }
    for (const NavPolygon& shape : tile.polygons) {
        const auto from = static_cast<PolygonIndex>(m_polygons.size());
        m_polygons.push_back({&tile, &shape, tile.areas[shape.area].cost,
                              tile.vertices[shape.vertices[0]].y, shape.triangles == 0,
                              closedAreas[shape.area],
                              static_cast<std::uint32_t>(m_portals.size())});
        for (int edge = 0; edge < shape.corners; ++edge) {
            if (shape.neighbours[edge] == NavPolygon::wall) {
                continue;
            }
            const auto [left, right] = tile.edgeOf(shape, edge);
            if (shape.neighbours[edge] >= 0) {
                m_portals.push_back(
                    {left, right, from, m_firstPolygon[index] + shape.neighbours[edge]});
            } else if (const auto& other = beyond[static_cast<std::size_t>(sideOf(left, right))]) {
                addBorderPortals(from, left, right, *other);
            }
        }
    }
}

void NavMesh::addBorderPortals(PolygonIndex from, const Vec2& left, const Vec2& right,
                               std::size_t beyond) {
    // A margin keeps the mesh off every cliff, so edges that meet are one floor or well apart.
    const double highestStep = std::max(settings().climb + (1.5 * settings().voxelHeight),
                                        settings().radius > 0 ? settings().height / 2 : 0.0);
    const NavTile& other = *tiles()[beyond];
    const int along = left.x == right.x ? 1 : 0;
    const std::size_t facing = (static_cast<std::size_t>(sideOf(left, right)) + 2) % 4;
    for (const NavTile::BorderEdge& edge : other.borders[facing]) {
        Portal portal{left, right, from, m_firstPolygon[beyond] + edge.polygon};
        portal.left[along] = std::clamp(left[along], edge.low, edge.high);
        portal.right[along] = std::clamp(right[along], edge.low, edge.high);
        if (portal.left != portal.right &&
            std::abs(polygon(from).lift(portal.middle()).y -
                     other.heightAt(other.polygons[edge.polygon], portal.middle())) <=
                highestStep) {
            m_portals.push_back(portal);
        }
    }
}

void NavMesh::findIslands() {
    m_islands = Islands(m_polygons.size());
    for (const Portal& portal : m_portals) {
        if (polygon(portal.from).isClosed != polygon(portal.to).isClosed) {
            if (canCross(portal)) {
                m_islands.joinOneWay(portal.from, portal.to);
            }
        } else if (portal.from < portal.to) {
            m_islands.join(portal.from, portal.to);
        }
    }
    for (const Link& link : m_links) {
        if (isOpen(link) && link.source->isTwoWay) {
            m_islands.join(link.ends[0].polygon, link.ends[1].polygon);
        } else if (isOpen(link)) {
            m_islands.joinOneWay(link.ends[0].polygon, link.ends[1].polygon);
        }
    }
    m_islands.finish();
}

std::optional<PolygonIndex> NavMesh::indexOf(const Polygon& other) const {
    const auto tile = tileFrom(tiles(), other.tile->place);
    if (tile == tiles().end() || tile->get() != other.tile) {
        return std::nullopt;
    }
    return m_firstPolygon[tile - tiles().begin()] + (other.shape - other.tile->polygons.data());
}

std::vector<std::pair<Vec2, Vec2>> NavMesh::wallsOf(PolygonIndex index) const {
    std::vector<std::pair<Vec2, Vec2>> walls;
    const NavPolygon& shape = *polygon(index).shape;
    for (int edge = 0; edge < shape.corners; ++edge) {
        if (shape.neighbours[edge] >= 0) {
            continue;
        }
        const auto [from, to] = polygon(index).edge(edge);
        std::vector<std::pair<double, const Portal*>> gaps;
        for (const Portal& portal : portalsOf(index)) {
            if (shape.neighbours[edge] == NavPolygon::tileBorder &&
                distanceToLine(from, to, portal.middle()) < 1e-9) {
                gaps.emplace_back(glm::distance(from, portal.left), &portal);
            }
        }
        std::ranges::sort(gaps);
        Vec2 reached = from;
        for (const auto& [distance, portal] : gaps) {
            walls.emplace_back(std::exchange(reached, portal->right), portal->left);
        }
        walls.emplace_back(reached, to);
    }
    std::erase_if(walls, [](const auto& wall) { return wall.first == wall.second; });
    return walls;
}

NavMeshPointer withDoors(const NavMeshPointer& mesh, const std::function<bool(std::size_t)>& isOpen,
                         const std::function<bool(const NavLink&)>& isLinkOpen) {
    std::vector<Door> doors = mesh->input().doors;
    for (std::size_t door = 0; door < doors.size(); ++door) {
        doors[door].isOpen = isOpen(door);
    }
    std::vector<NavLink> links = mesh->input().links;
    for (NavLink& link : links) {
        link.isOpen = isLinkOpen ? isLinkOpen(link) : link.isOpen;
    }
    if (doors == mesh->input().doors && links == mesh->input().links) {
        return mesh;
    }
    BakedTiles baked = mesh->baked();
    baked.input.doors = std::move(doors);
    baked.input.links = std::move(links);
    return std::make_shared<NavMesh>(std::move(baked));
}

NavMeshPointer withOpenDoors(const NavMeshPointer& mesh) {
    return withDoors(mesh, [](std::size_t) { return true; }, [](const NavLink&) { return true; });
}

} // namespace sandtable
