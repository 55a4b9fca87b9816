#pragma once

#include "nav/Path.h"
#include "nav/grid/SubgoalGraph.h"

namespace sandtable {

/// Paths from the middle of one cell to the middle of another. An answer never depends on earlier
/// queries.
class GridSearch {
public:
    GridSearch(NavInput input, const GridRules& rules) : m_grid(std::move(input), rules) {}

    const NavGrid& grid() const { return m_grid; }
    /// Does the work behind `Algorithm::Preprocessed` now, rather than on one thread at its first
    /// use: a subgoal graph for a plain grid, and landmarks for any other.
    void preprocess(const Jobs& jobs);

    Path findPath(const Vec3& from, const Vec3& to, const PathOptions& options = {});

private:
    NodeIndex nearestReachable(NodeIndex from, const Vec3& point) const;
    Path searchCells(NodeIndex from, NodeIndex to, const PathOptions& options);
    Path searchSubgoals(SubgoalGraph& subgoals, NodeIndex from, NodeIndex to,
                        const PathOptions& options);

    NavGrid m_grid;
    std::optional<SubgoalGraph> m_subgoals;
    Landmarks<8> m_landmarks;
    Search m_search;
    std::vector<Cell> m_way;
};

} // namespace sandtable
