#include "nav/grid/NavGrid.h"

namespace sandtable {
namespace {

bool isOneLevelFloor(const Terrain& terrain) {
    std::optional<double> height;
    return terrain.storeys().size() == 1 && terrain.meshes().empty() &&
           std::ranges::all_of(terrain.storeys().front().shapes(), [&](const CellShape& shape) {
               return shape.material.blocksMovement ||
                      (!shape.isRamp() &&
                       std::exchange(height, shape.floor).value_or(shape.floor) == shape.floor);
           });
}

/// Whether a triangle cuts the upright sheet that reaches from `low` to `high` above a line.
bool cutsSheet(Triangle triangle, const Vec3& from, const Vec3& to, double low, double high) {
    const Vec2 way = onGround(to - from);
    // To a space in which x runs along the line from 0 to 1, y is above it, and z is beside it.
    for (Vec3& corner : triangle) {
        const Vec2 offset = onGround(corner - from);
        const double along = glm::dot(offset, way) / glm::dot(way, way);
        corner = {along, corner.y - std::lerp(from.y, to.y, along), cross(way, offset)};
    }
    const Box sheet{{0.0, low, -1.0}, {1.0, high, 1.0}};
    std::optional<Vec3> first;
    for (std::size_t edge = 0; edge < 3; ++edge) {
        const Vec3& one = triangle[edge];
        const Vec3& other = triangle[(edge + 1) % 3];
        if (one.z * other.z <= 0 && one.z != other.z) {
            const Vec3 cut = glm::mix(one, other, one.z / (one.z - other.z));
            first = first.value_or(cut);
            if (sheet.isCrossedBy(*first, cut)) {
                return true;
            }
        }
    }
    return false;
}

/// Obstacles and closed doors.
std::vector<Block> barriersOf(const NavInput& input) {
    std::vector<Block> barriers = input.obstacles;
    for (const Door& door : input.doors) {
        if (!door.isOpen) {
            barriers.push_back(door.block);
        }
    }
    return barriers;
}

} // namespace

NavGrid::NavGrid(NavInput input, const GridRules& rules)
    : m_input(std::move(input)), m_rules(rules), m_width(m_input.terrain.cells().width()),
      m_height(m_input.terrain.cells().height()),
      m_halfLengths{cellSize() / 2, cellSize() * std::numbers::sqrt2 / 2},
      m_costs(m_input.terrain.storeys().size() * m_width * m_height), m_steps(m_costs.size()),
      m_isFlat(isOneLevelFloor(m_input.terrain)) {
    std::ranges::transform(gridSteps, m_offsets.begin(), [this](Cell step) {
        return static_cast<NodeIndex>((step.row * m_width) + step.column);
    });
    findFloors();
    for (NodeIndex node = 0; node < size(); ++node) {
        if (isOpen(node)) {
            addSideSteps(node, cellOf(node));
        }
    }
    for (NodeIndex node = 0; node < size() && rules.hasDiagonals; ++node) {
        if (isOpen(node)) {
            addDiagonals(node, cellOf(node));
        }
    }
    for (const Block& barrier : barriersOf(m_input)) {
        // A little smaller, since whether a step may graze a corner is for the rules to say.
        cutDiagonalsThrough(m_input.floorBlockedBy(barrier, -1e-3));
    }
    for (const NavLink& link : m_input.links) {
        const auto from = linkEndAt(link.from);
        const auto to = linkEndAt(link.to);
        if (from && to && link.isOpen) {
            addHop(*from, *to, link.costBetween(positionOf(*from), positionOf(*to)), &link);
        }
    }
    std::ranges::stable_sort(m_hops, {}, &Hop::from);
    findIslands();
}

template <class Visit>
void NavGrid::forEachNodeNear(const Block& block, const Visit& visit) const {
    const Terrain& terrain = m_input.terrain;
    const Box box = block.bounds();
    const auto [first, last] = terrain.cells().clipped(
        {terrain.cellAt(onGround(box.min)), terrain.cellAt(onGround(box.max))});
    for (std::size_t storey = 0; storey < terrain.storeys().size(); ++storey) {
        for (Cell cell = first; cell.row <= last.row; ++cell.row) {
            for (cell.column = first.column; cell.column <= last.column; ++cell.column) {
                visit(nodeAt(cell, storey));
            }
        }
    }
}

void NavGrid::findFloors() {
    const BakeSettings& settings = m_input.settings;
    NodeIndex node = 0;
    for (const Storey& storey : m_input.terrain.storeys()) {
        std::vector<float> costs(storey.shapes().size());
        std::ranges::transform(storey.shapes(), costs.begin(), [&](const CellShape& shape) {
            const bool walkable = !shape.material.blocksMovement &&
                                  settings.canWalkUp(glm::length(shape.climb) / cellSize());
            return walkable ? static_cast<float>(settings.costOf(shape.materialId)) : 0.0F;
        });
        for (Cell cell; cell.row < m_height; ++cell.row) {
            for (cell.column = 0; cell.column < m_width; ++cell.column, ++node) {
                const float cost = costs[storey.cells().paintAt(cell)];
                m_costs[node] =
                    cost > 0 && (m_isFlat || hasHeadroom(cell, storey.shapeAt(cell))) ? cost : 0;
            }
        }
    }
    // What blocks takes every cell that it overlaps, or a thin one would lie between their middles.
    const double overlapping = (cellSize() / 2) - 1e-3;
    for (const AreaVolume& area : m_input.areas) {
        const double cost = settings.costOf(area.material);
        setCostsIn(m_input.floorCoveredBy(area.block).grown(cost == 0 ? overlapping : 0.0, 0, 0),
                   static_cast<float>(cost));
    }
    for (const Block& barrier : barriersOf(m_input)) {
        setCostsIn(m_input.floorBlockedBy(barrier, overlapping), covered);
    }
}

bool NavGrid::hasHeadroom(Cell cell, const CellShape& shape) const {
    const double floor = shape.floorAt(Vec2(0.5));
    const double head = shape.highestFloor() + m_input.settings.height;
    const Vec2 centre = m_input.terrain.centreOf(cell);
    return std::ranges::none_of(m_input.terrain.storeys(),
                                [&](const Storey& storey) {
                                    const CellShape& other = storey.shapeAt(cell);
                                    return other.material.exists && other.bottom < head - 1e-9 &&
                                           other.floorAt(Vec2(0.5)) + other.wall() > floor + 1e-9;
                                }) &&
           isClearOfMeshes(atHeight(centre, floor + m_input.settings.climb),
                           atHeight(centre, head));
}

bool NavGrid::isClearOfMeshes(const Vec3& from, const Vec3& to) const {
    return std::ranges::all_of(m_input.terrain.meshes(), [&](const PlacedMesh& mesh) {
        return !mesh.bounds.grown(1e-6).isCrossedBy(from, to) ||
               mesh.clearFraction(from, to) >= 1.0;
    });
}

bool NavGrid::passesMeshes(NodeIndex from, NodeIndex to) const {
    if (m_input.terrain.meshes().empty()) {
        return true;
    }
    const Vec3 start = positionOf(from);
    const Vec3 end = positionOf(to);
    const double low = m_input.settings.climb + 1e-3;
    const double high = std::max(low, m_input.settings.height - 1e-6);
    const Box swept{glm::min(start, end) + Vec3(0.0, low, 0.0),
                    glm::max(start, end) + Vec3(0.0, high, 0.0)};
    bool passes = true;
    const std::function<void(const Triangle&)> test = [&](const Triangle& triangle) {
        passes = passes && !cutsSheet(triangle, start, end, low, high);
    };
    for (const PlacedMesh& mesh : m_input.terrain.meshes()) {
        mesh.forEachNear(swept, test);
    }
    return passes;
}

void NavGrid::setCostsIn(const Block& block, float cost) {
    forEachNodeNear(block, [&](NodeIndex node) {
        m_costs[node] = isOpen(node) && block.contains(positionOf(node)) ? cost : m_costs[node];
    });
}

// A turned block can lie across a diagonal, and yet cover the cell at neither end.
void NavGrid::cutDiagonalsThrough(const Block& block) {
    forEachNodeNear(block, [&](NodeIndex node) {
        for (const int direction : {1, 3, 5, 7}) {
            const NodeIndex other = stepFrom(node, direction);
            if (canStep(node, direction) &&
                block.isCrossedBy(positionOf(node), positionOf(other))) {
                m_steps[node] &= ~(1U << direction);
                m_steps[other] &= ~(1U << ((direction + 4) % 8));
                m_hasCutDiagonals = true;
            }
        }
    });
}

bool NavGrid::joins(NodeIndex from, NodeIndex to, int direction) const {
    if (!isOpen(to) || m_isFlat) {
        return isOpen(to);
    }
    const Vec2 half = Vec2(gridSteps[direction].column, gridSteps[direction].row) / 2.0;
    return std::abs(shapeOf(from).floorAt(0.5 + half) - shapeOf(to).floorAt(0.5 - half)) <=
               m_input.settings.climb + 1e-9 &&
           passesMeshes(from, to);
}

// Eastwards and southwards, and back from there.
void NavGrid::addSideSteps(NodeIndex node, Cell cell) {
    for (const int direction : {0, 2}) {
        const Cell next = cell + gridSteps[direction];
        if (!m_input.terrain.cells().contains(next)) {
            continue;
        }
        for (std::size_t storey = 0; storey < m_input.terrain.storeys().size(); ++storey) {
            const NodeIndex other = nodeAt(next, storey);
            if (!joins(node, other, direction)) {
                continue;
            }
            if (other == stepFrom(node, direction)) {
                m_steps[node] |= 1U << direction;
                m_steps[other] |= 1U << (direction + 4);
            } else {
                addHop(node, other, m_halfLengths[0] * (double{m_costs[node]} + m_costs[other]),
                       nullptr);
            }
        }
    }
}

void NavGrid::addDiagonals(NodeIndex node, Cell cell) {
    for (const int direction : {1, 3}) {
        const NodeIndex other = stepFrom(node, direction);
        if (!m_input.terrain.cells().contains(cell + gridSteps[direction]) || !isOpen(other)) {
            continue;
        }
        const auto leadsRound = [&](int first, int second) {
            return canStep(node, first) && canStep(stepFrom(node, first), second);
        };
        const int ways = (leadsRound(direction - 1, direction + 1) ? 1 : 0) +
                         (leadsRound(direction + 1, direction - 1) ? 1 : 0);
        const int needed = m_rules.corners == CornerRule::Never ? 2 : 1;
        if ((ways >= needed && passesMeshes(node, other)) ||
            (m_rules.corners == CornerRule::Always && joins(node, other, direction))) {
            m_steps[node] |= 1U << direction;
            m_steps[other] |= 1U << (direction + 4);
        }
    }
}

void NavGrid::addHop(NodeIndex from, NodeIndex to, double cost, const NavLink* link) {
    m_hops.push_back({from, to, cost, link, true});
    m_hops.push_back({to, from, cost, link, link == nullptr || link->isTwoWay});
}

void NavGrid::findIslands() {
    m_islands = Islands(size());
    float least = std::numeric_limits<float>::max();
    float most = 0;
    for (NodeIndex node = 0; node < size(); ++node) {
        for (int direction = 0; direction < 4 && isOpen(node); ++direction) {
            least = std::min(least, m_costs[node]);
            most = std::max(most, m_costs[node]);
            if (canStep(node, direction)) {
                m_islands.join(node, stepFrom(node, direction));
            }
        }
    }
    for (const Hop& hop : m_hops) {
        if (hop.link == nullptr || hop.link->isTwoWay) {
            m_islands.join(hop.from, hop.to);
        } else if (hop.isAllowed) {
            m_islands.joinOneWay(hop.from, hop.to);
        }
    }
    m_islands.finish();
    m_cheapest = std::min(least, most);
    m_isPlain =
        m_isFlat && least == most && m_hops.empty() && !m_hasCutDiagonals && m_rules == GridRules();
}

Vec3 NavGrid::positionOf(NodeIndex node) const {
    return atHeight(m_input.terrain.centreOf(cellOf(node)), shapeOf(node).floorAt(Vec2(0.5)));
}

std::span<const NavGrid::Hop> NavGrid::hopsFrom(NodeIndex node) const {
    return m_hops.empty() ? std::span<const Hop>()
                          : std::ranges::equal_range(m_hops, node, {}, &Hop::from);
}

// An end on a wall's face is in the cell before it. One under a closed door is shut, though there
// is floor beside that.
std::optional<NodeIndex> NavGrid::linkEndAt(const Vec3& point) const {
    for (const Vec2& nudge :
         {Vec2(0, 0), Vec2(-1, 0), Vec2(0, -1), Vec2(-1, -1), Vec2(1, 0), Vec2(0, 1)}) {
        const Vec3 near = point + atHeight(nudge * cellSize() / 5.0, 0.0);
        if (const std::optional<NodeIndex> node = locate(near)) {
            return cellOf(*node) == m_input.terrain.cellAt(onGround(near)) ? node : std::nullopt;
        }
    }
    return std::nullopt;
}

std::optional<NodeIndex> NavGrid::locate(const Vec3& point) const {
    const Cell cell = m_input.terrain.cellAt(onGround(point));
    std::optional<NodeIndex> found;
    double best = std::numeric_limits<double>::infinity();
    const auto consider = [&](Cell near, std::size_t storey) {
        const NodeIndex node = nodeAt(near, storey);
        if (m_input.terrain.cells().contains(near) && isOpen(node) &&
            std::abs(positionOf(node).y - point.y) < m_input.settings.height &&
            glm::distance(positionOf(node), point) < best) {
            best = glm::distance(positionOf(node), point);
            found = node;
        }
    };
    for (std::size_t storey = 0;
         storey < m_input.terrain.storeys().size() && m_input.terrain.cells().contains(cell);
         ++storey) {
        consider(cell, storey);
        for (int direction = 0; direction < 8 && m_costs[nodeAt(cell, storey)] == covered;
             ++direction) {
            consider(cell + gridSteps[direction], storey);
        }
    }
    return found;
}

} // namespace sandtable
