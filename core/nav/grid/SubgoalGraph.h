#pragma once

#include "nav/grid/NavGrid.h"
#include "nav/search/Landmarks.h"

namespace sandtable {

/// Uras, Koenig and Hernández's subgoal graph of a plain grid. A shortest path bends only at the
/// cells beside obstacles' corners, so it is enough to search those, each joined to the next ones
/// that it reaches in a straight run. It stays optimal.
class SubgoalGraph {
public:
    /// `grid` must be plain, and outlive this.
    SubgoalGraph(const NavGrid& grid, const Jobs& jobs);

    /// Gives the cells at which the path starts, turns and ends. `to` must be reachable.
    Search::End findWay(NodeIndex from, NodeIndex to, const SearchRules& rules, Search& search,
                        std::vector<Cell>& way, SearchTrace* trace);

    std::size_t size() const { return m_subgoals.size(); }
    Vec3 positionOf(NodeIndex subgoal) const {
        return m_grid.positionOf(m_grid.nodeAt(m_subgoals[subgoal]));
    }
    /// Costs count in cells.
    template <class Visit>
    void forEachEdge(NodeIndex subgoal, const Visit& visit) const {
        for (std::uint32_t edge = m_firstEdge[subgoal]; edge < m_firstEdge[subgoal + 1]; ++edge) {
            visit(m_edges[edge], stepsBetween(m_subgoals[subgoal], m_subgoals[m_edges[edge]]));
        }
    }

    /// With nothing in the way, and a diagonal step as √2.
    static double stepsBetween(Cell one, Cell other) {
        const int across = std::abs(one.column - other.column);
        const int down = std::abs(one.row - other.row);
        return std::max(across, down) + ((std::numbers::sqrt2 - 1) * std::min(across, down));
    }

private:
    class Query;
    /// How far one can go from a cell towards one side, up to and including a subgoal.
    struct Run {
        std::uint16_t steps : 15 = 0;
        std::uint16_t endsAtSubgoal : 1 = 0;
    };

    void findSubgoals();
    void measureRuns(const Jobs& jobs);
    void joinSubgoals(const Jobs& jobs);
    /// Appends the subgoals that a cell reaches, diagonally and then straight, past no other.
    void listSubgoalsFrom(NodeIndex cell, std::vector<NodeIndex>& found) const;
    bool isClearRun(Cell from, Cell to) const;

    const NavGrid& m_grid;
    std::vector<Cell> m_subgoals;
    std::vector<NodeIndex> m_subgoalOf;     ///< By cell, or `noNode`.
    std::vector<std::array<Run, 4>> m_runs; ///< By cell and Side.
    std::vector<std::uint32_t> m_firstEdge;
    std::vector<NodeIndex> m_edges;
    Landmarks<16> m_landmarks;

    // One query's.
    std::vector<NodeIndex> m_nearStart;
    std::vector<NodeIndex> m_nearGoal;
    std::vector<std::uint8_t> m_isNearGoal;
};

} // namespace sandtable
