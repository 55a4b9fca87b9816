#include "nav/grid/SubgoalGraph.h"

#include <numeric>

namespace sandtable {
namespace {

/// Where a run from `from` to `to` stops being diagonal.
Cell kneeBetween(Cell from, Cell to) {
    const glm::ivec2 offset(to.column - from.column, to.row - from.row);
    const glm::ivec2 diagonal =
        glm::sign(offset) * std::min(std::abs(offset.x), std::abs(offset.y));
    return {from.column + diagonal.x, from.row + diagonal.y};
}

} // namespace

/// The subgoals, with one query's start and goal as two more.
class SubgoalGraph::Query {
public:
    Query(const SubgoalGraph& graph, Cell from, Cell to)
        : m_graph(graph), m_from(from), m_to(to), m_goalRow(graph.m_landmarks.farRow()) {
        for (const NodeIndex subgoal : graph.m_nearGoal) {
            graph.m_landmarks.approach(m_goalRow, subgoal, stepsBetween(cellOf(subgoal), to));
        }
    }

    NodeIndex start() const { return static_cast<NodeIndex>(m_graph.size()); }
    NodeIndex goal() const { return start() + 1; }
    std::size_t size() const { return m_graph.size() + 2; }
    Cell cellOf(NodeIndex node) const {
        if (node < start()) {
            return m_graph.m_subgoals[node];
        }
        return node == start() ? m_from : m_to;
    }

    double estimate(NodeIndex node) const {
        const double straight = stepsBetween(cellOf(node), m_to);
        return node < start() ? std::max(straight, m_graph.m_landmarks.estimate(node, m_goalRow))
                              : straight;
    }

    template <class Visit>
    void forEachNeighbour(NodeIndex node, NodeIndex /*parent*/, const Visit& visit) const {
        if (node == start()) {
            for (const NodeIndex subgoal : m_graph.m_nearStart) {
                visit(subgoal, stepsBetween(m_from, cellOf(subgoal)));
            }
            return;
        }
        m_graph.forEachEdge(node, visit);
        if (m_graph.m_isNearGoal[node] != 0) {
            visit(goal(), stepsBetween(cellOf(node), m_to));
        }
    }

private:
    const SubgoalGraph& m_graph;
    Cell m_from;
    Cell m_to;
    decltype(SubgoalGraph::m_landmarks)::Row m_goalRow;
};

SubgoalGraph::SubgoalGraph(const NavGrid& grid, const Jobs& jobs)
    : m_grid(grid), m_subgoalOf(grid.size(), noNode), m_runs(grid.size()) {
    findSubgoals();
    measureRuns(jobs);
    joinSubgoals(jobs);
    m_landmarks.measure(*this, decltype(m_landmarks)::count, jobs);
    m_isNearGoal.resize(size());
}

void SubgoalGraph::findSubgoals() {
    for (NodeIndex cell = 0; cell < m_grid.size(); ++cell) {
        for (const int diagonal : {1, 3, 5, 7}) {
            if (!m_grid.canStep(cell, diagonal) && m_grid.canStep(cell, diagonal - 1) &&
                m_grid.canStep(cell, (diagonal + 1) % 8)) {
                m_subgoalOf[cell] = static_cast<NodeIndex>(m_subgoals.size());
                m_subgoals.push_back(m_grid.cellOf(cell));
                break;
            }
        }
    }
}

void SubgoalGraph::measureRuns(const Jobs& jobs) {
    const auto extend = [this](Cell place, int side) {
        const NodeIndex cell = m_grid.nodeAt(place);
        if (m_grid.canStep(cell, 2 * side)) {
            const NodeIndex next = m_grid.stepFrom(cell, 2 * side);
            Run& run = m_runs[cell][side] =
                m_subgoalOf[next] != noNode ? Run{0, 1} : m_runs[next][side];
            ++run.steps;
        }
    };
    const int width = m_grid.width();
    const int height = m_grid.height();
    parallelFor(jobs, height, [&](const Batch& rows) {
        for (auto row = static_cast<int>(rows.begin); row < static_cast<int>(rows.end); ++row) {
            for (int column = 0; column < width; ++column) {
                extend({width - 1 - column, row}, static_cast<int>(Side::East));
                extend({column, row}, static_cast<int>(Side::West));
            }
        }
    });
    parallelFor(jobs, width, [&](const Batch& columns) {
        for (int row = 0; row < height; ++row) {
            for (auto column = static_cast<int>(columns.begin);
                 column < static_cast<int>(columns.end); ++column) {
                extend({column, height - 1 - row}, static_cast<int>(Side::South));
                extend({column, row}, static_cast<int>(Side::North));
            }
        }
    });
}

void SubgoalGraph::joinSubgoals(const Jobs& jobs) {
    std::vector<std::vector<NodeIndex>> edgesOfBatch(batchCount(size()));
    m_firstEdge.resize(size() + 1);
    parallelFor(jobs, size(), [&](const Batch& batch) {
        std::vector<NodeIndex>& edges = edgesOfBatch[batch.number];
        for (std::size_t subgoal = batch.begin; subgoal < batch.end; ++subgoal) {
            const std::size_t before = edges.size();
            listSubgoalsFrom(m_grid.nodeAt(m_subgoals[subgoal]), edges);
            m_firstEdge[subgoal + 1] = static_cast<std::uint32_t>(edges.size() - before);
        }
    });
    std::partial_sum(m_firstEdge.begin(), m_firstEdge.end(), m_firstEdge.begin());
    for (const std::vector<NodeIndex>& edges : edgesOfBatch) {
        m_edges.insert(m_edges.end(), edges.begin(), edges.end());
    }
}

void SubgoalGraph::listSubgoalsFrom(NodeIndex cell, std::vector<NodeIndex>& found) const {
    // Adds the subgoal at the end of a run if that is within `limit`, and gives the new limit.
    const auto follow = [&](NodeIndex from, int side, int limit) {
        const Run run = m_runs[from][side];
        if (run.endsAtSubgoal != 0 && run.steps <= limit) {
            const NodeIndex step = m_grid.stepFrom(0, 2 * side);
            found.push_back(m_subgoalOf[from + (step * run.steps)]);
        }
        return std::min(limit, run.steps - run.endsAtSubgoal);
    };
    std::array<int, 4> limits{};
    for (int side = 0; side < 4; ++side) {
        limits[side] = follow(cell, side, INT16_MAX);
    }
    for (int side = 0; side < 4; ++side) {
        const int diagonal = (2 * side) + 1;
        const int nextSide = (side + 1) % 4;
        std::pair limit(limits[side], limits[nextSide]);
        for (NodeIndex reached = cell; m_grid.canStep(reached, diagonal);) {
            reached = m_grid.stepFrom(reached, diagonal);
            if (m_subgoalOf[reached] != noNode) {
                found.push_back(m_subgoalOf[reached]);
                break;
            }
            limit = {follow(reached, side, limit.first), follow(reached, nextSide, limit.second)};
        }
    }
}

bool SubgoalGraph::isClearRun(Cell from, Cell to) const {
    NodeIndex reached = m_grid.nodeAt(from);
    for (const Cell end : {kneeBetween(from, to), to}) {
        const Cell step{glm::sign(end.column - from.column), glm::sign(end.row - from.row)};
        const auto direction =
            static_cast<int>(std::ranges::find(gridSteps, step) - gridSteps.begin());
        for (; reached != m_grid.nodeAt(end); reached = m_grid.stepFrom(reached, direction)) {
            if (!m_grid.canStep(reached, direction)) {
                return false;
            }
        }
        from = end;
    }
    return true;
}

Search::End SubgoalGraph::findWay(NodeIndex from, NodeIndex to, const SearchRules& rules,
                                  Search& search, std::vector<Cell>& way, SearchTrace* trace) {
    const Cell first = m_grid.cellOf(from);
    const Cell last = m_grid.cellOf(to);
    if (isClearRun(first, last)) {
        search.skip();
        way = {first, kneeBetween(first, last), last};
        return Search::End::Found;
    }
    for (const NodeIndex subgoal : m_nearGoal) {
        m_isNearGoal[subgoal] = 0;
    }
    m_nearStart.clear();
    m_nearGoal.clear();
    listSubgoalsFrom(from, m_nearStart);
    if (m_subgoalOf[to] != noNode) {
        m_nearGoal.push_back(m_subgoalOf[to]);
    } else {
        listSubgoalsFrom(to, m_nearGoal);
    }
    for (const NodeIndex subgoal : m_nearGoal) {
        m_isNearGoal[subgoal] = 1;
    }

    const Query query(*this, first, last);
    const NodeIndex start = query.start();
    const Search::End end = search.run(query, {&start, 1}, query.goal(), rules, trace != nullptr);
    if (trace != nullptr) {
        *trace = search.trace(
            [&](NodeIndex node) { return m_grid.positionOf(m_grid.nodeAt(query.cellOf(node))); });
    }
    if (end == Search::End::Found) {
        way = {first};
        for (const NodeIndex node : std::span(search.wayTo(query.goal())).subspan(1)) {
            // The goal's runs were found from its own end.
            const Cell next = query.cellOf(node);
            way.insert(way.end(), {node == query.goal() ? kneeBetween(next, way.back())
                                                        : kneeBetween(way.back(), next),
                                   next});
        }
    }
    return end;
}

} // namespace sandtable
