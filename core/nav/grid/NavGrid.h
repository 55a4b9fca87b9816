#pragma once

#include "nav/Markup.h"
#include "nav/grid/GridRules.h"
#include "nav/search/Islands.h"
#include "nav/search/Search.h"

namespace sandtable {

/// The eight neighbours of a cell. Even ones share a side, in the order of Side.
inline constexpr std::array<Cell, 8> gridSteps{
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

/// A level's painted cells as a graph, for one agent type. It heeds costs, steps, slopes, headroom,
/// areas, doors, obstacles and links, but not the agent's radius: an agent takes up one cell. A
/// step costs its length on the ground times the mean cost of its two cells. Immutable.
class NavGrid {
public:
    /// A step to another storey, or a link. Each is listed from both of its ends.
    struct Hop {
        NodeIndex from;
        NodeIndex to;
        double cost;
        const NavLink* link;
        bool isAllowed; ///< Not if it is a one-way link, backwards.
    };

    NavGrid(NavInput input, const GridRules& rules);
    NavGrid(const NavGrid&) = delete;
    NavGrid& operator=(const NavGrid&) = delete;

    const GridRules& rules() const { return m_rules; }
    int width() const { return m_width; }
    int height() const { return m_height; }
    double cellSize() const { return m_input.terrain.cellSize(); }
    /// Storey by storey, and row by row.
    std::size_t size() const { return m_costs.size(); }
    NodeIndex nodeAt(Cell cell, std::size_t storey = 0) const {
        return static_cast<NodeIndex>((((storey * m_height) + cell.row) * m_width) + cell.column);
    }
    Cell cellOf(NodeIndex node) const {
        const auto width = static_cast<NodeIndex>(m_width);
        return {static_cast<int>(node % width),
                static_cast<int>(node / width % static_cast<NodeIndex>(m_height))};
    }
    NodeIndex stepFrom(NodeIndex node, int direction) const { return node + m_offsets[direction]; }
    /// The middle of its floor.
    Vec3 positionOf(NodeIndex node) const;
    bool isOpen(NodeIndex node) const { return m_costs[node] > 0; }
    bool canStep(NodeIndex node, int direction) const {
        return ((m_steps[node] >> direction) & 1U) != 0;
    }
    const std::vector<Hop>& hops() const { return m_hops; }
    std::span<const Hop> hopsFrom(NodeIndex node) const;
    const Islands& islands() const { return m_islands; }
    /// The least that a metre costs.
    double cheapest() const { return m_cheapest; }
    /// One level floor of one cost with no links, 8 neighbours, and no corner cut.
    bool isPlain() const { return m_isPlain; }

    /// The open cell at a point. Under a door or an obstacle, the nearest one next to that.
    std::optional<NodeIndex> locate(const Vec3& point) const;

    /// To its neighbours on its own storey.
    template <class Visit>
    void forEachStep(NodeIndex node, const Visit& visit) const {
        for (unsigned steps = m_steps[node]; steps != 0; steps &= steps - 1) {
            const int direction = std::countr_zero(steps);
            const NodeIndex next = stepFrom(node, direction);
            visit(next, m_halfLengths[direction % 2] * (double{m_costs[node]} + m_costs[next]));
        }
    }
    /// For Landmarks: as if every link were two-way.
    template <class Visit>
    void forEachEdge(NodeIndex node, const Visit& visit) const {
        forEachStep(node, visit);
        for (const Hop& hop : hopsFrom(node)) {
            visit(hop.to, hop.cost);
        }
    }

private:
    static constexpr float covered = -1; ///< In place of a cost: floor under a door or an obstacle.

    std::size_t storeyOf(NodeIndex node) const {
        return node / (static_cast<std::size_t>(m_width) * m_height);
    }
    const CellShape& shapeOf(NodeIndex node) const {
        return m_input.terrain.storeys()[storeyOf(node)].shapeAt(cellOf(node));
    }
    void findFloors();
    bool hasHeadroom(Cell cell, const CellShape& shape) const;
    bool isClearOfMeshes(const Vec3& from, const Vec3& to) const;
    /// Whether no triangle is in the way of a step, between the agent's climb and its height.
    bool passesMeshes(NodeIndex from, NodeIndex to) const;
    /// On every storey.
    template <class Visit>
    void forEachNodeNear(const Block& block, const Visit& visit) const;
    void setCostsIn(const Block& block, float cost);
    void cutDiagonalsThrough(const Block& block);
    bool joins(NodeIndex from, NodeIndex to, int direction) const;
    void addSideSteps(NodeIndex node, Cell cell);
    void addDiagonals(NodeIndex node, Cell cell);
    std::optional<NodeIndex> linkEndAt(const Vec3& point) const;
    void addHop(NodeIndex from, NodeIndex to, double cost, const NavLink* link);
    void findIslands();

    const NavInput m_input;
    GridRules m_rules;
    int m_width;
    int m_height;
    std::array<NodeIndex, 8> m_offsets{};
    std::array<double, 2> m_halfLengths;
    std::vector<float> m_costs;        ///< Of a metre. 0 where there is no floor to stand on.
    std::vector<std::uint8_t> m_steps; ///< A bit for each of `gridSteps`.
    std::vector<Hop> m_hops;           ///< In order of `from`.
    Islands m_islands;
    double m_cheapest = 1.0;
    /// Whether every two open cells that share a side are joined, and level.
    bool m_isFlat = false;
    bool m_hasCutDiagonals = false;
    bool m_isPlain = false;
};

} // namespace sandtable
