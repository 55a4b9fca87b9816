#include "nav/grid/GridSearch.h"

namespace sandtable {
namespace {

class GridQuery {
public:
    /// `landmarks` may be null.
    GridQuery(const NavGrid& grid, NodeIndex goal, const Landmarks<8>* landmarks)
        : m_grid(grid), m_goal(goal), m_goalCell(grid.cellOf(goal)), m_landmarks(landmarks),
          m_bound(onGround(grid.positionOf(goal)), grid.cheapest(), std::numbers::sqrt2) {
        for (const NavGrid::Hop& hop : grid.hops()) {
            if (hop.link != nullptr && hop.isAllowed) {
                m_bound.addLink(grid.positionOf(hop.from), grid.positionOf(hop.to), hop.cost,
                                false);
            }
        }
    }

    std::size_t size() const { return m_grid.size(); }

    double estimate(NodeIndex node) const {
        const Cell cell = m_grid.cellOf(node);
        const double steps =
            m_grid.rules().hasDiagonals
                ? SubgoalGraph::stepsBetween(cell, m_goalCell)
                : std::abs(cell.column - m_goalCell.column) + std::abs(cell.row - m_goalCell.row);
        const double straight = m_bound.from(
            (Vec2(cell.column, cell.row) + 0.5) * m_grid.cellSize(), steps * m_grid.cellSize());
        return m_landmarks == nullptr
                   ? straight
                   : std::max(straight, m_landmarks->estimate(node, m_landmarks->rowOf(m_goal)));
    }

    template <class Visit>
    void forEachNeighbour(NodeIndex node, NodeIndex /*parent*/, const Visit& visit) const {
        m_grid.forEachStep(node, visit);
        for (const NavGrid::Hop& hop : m_grid.hopsFrom(node)) {
            if (hop.isAllowed) {
                visit(hop.to, hop.cost);
            }
        }
    }

private:
    const NavGrid& m_grid;
    NodeIndex m_goal;
    Cell m_goalCell;
    const Landmarks<8>* m_landmarks;
    StraightLineBound m_bound;
};

/// Moves the last point on, if the path was already going that way.
void walkStraightOn(Path& path, const Vec3& point) {
    const std::size_t count = path.points.size();
    const bool afterLink = !path.links.empty() && path.links.back().end + 1 == count;
    if (count >= 2 && !afterLink) {
        const Vec3 before = path.points[count - 1] - path.points[count - 2];
        const Vec3 after = point - path.points[count - 1];
        if (glm::length(glm::cross(before, after)) < 1e-6 && glm::dot(before, after) >= 0) {
            path.points.pop_back();
        }
    }
    path.walkTo(point);
}

/// The cheapest way from one node of a path to the next: a hop, or null for a step.
const NavGrid::Hop* hopBetween(const NavGrid& grid, NodeIndex from, NodeIndex to, double& cost) {
    cost = std::numeric_limits<double>::infinity();
    grid.forEachStep(from, [&](NodeIndex next, double step) { cost = next == to ? step : cost; });
    const NavGrid::Hop* best = nullptr;
    for (const NavGrid::Hop& hop : grid.hopsFrom(from)) {
        if (hop.to == to && hop.isAllowed && hop.cost < cost) {
            cost = hop.cost;
            best = &hop;
        }
    }
    return best;
}

} // namespace

void GridSearch::preprocess(const Jobs& jobs) {
    if (!m_grid.isPlain()) {
        m_landmarks.measure(m_grid, decltype(m_landmarks)::count, jobs);
    } else if (!m_subgoals) {
        m_subgoals.emplace(m_grid, jobs);
    }
}

Path GridSearch::findPath(const Vec3& from, const Vec3& to, const PathOptions& options) {
    if (options.trace != nullptr) {
        *options.trace = {};
    }
    const auto start = m_grid.locate(from);
    const auto end = m_grid.locate(to);
    const bool reaches = start && end && m_grid.islands().reaches(*start, *end);
    if (!start || (!reaches && !options.allowPartial)) {
        return {start && end ? PathStatus::Unreachable : PathStatus::OffMesh};
    }
    const NodeIndex goal = end && reaches ? *end : nearestReachable(*start, to);
    const bool isPreprocessed = options.search.algorithm == Algorithm::Preprocessed;
    if (isPreprocessed) {
        preprocess(Jobs());
    }
    Path path = isPreprocessed && m_subgoals ? searchSubgoals(*m_subgoals, *start, goal, options)
                                             : searchCells(*start, goal, options);
    if (!reaches) {
        path.markPartial();
    }
    return path;
}

NodeIndex GridSearch::nearestReachable(NodeIndex from, const Vec3& point) const {
    const std::vector<bool> reached = m_grid.islands().reachedFrom({&from, 1});
    std::pair best(glm::distance(m_grid.positionOf(from), point), from);
    for (NodeIndex node = 0; node < m_grid.size(); ++node) {
        if (reached[m_grid.islands().of(node)]) {
            best = std::min(best, {glm::distance(m_grid.positionOf(node), point), node});
        }
    }
    return best.second;
}

Path GridSearch::searchCells(NodeIndex from, NodeIndex to, const PathOptions& options) {
    const GridQuery query(
        m_grid, to, options.search.algorithm == Algorithm::Preprocessed ? &m_landmarks : nullptr);
    Path path = Path::after(
        m_search.run(query, {&from, 1}, to, options.search, options.trace != nullptr), m_search);
    if (options.trace != nullptr) {
        *options.trace = m_search.trace([&](NodeIndex node) { return m_grid.positionOf(node); });
    }
    if (path.status != PathStatus::Complete) {
        return path;
    }
    path.walkTo(m_grid.positionOf(from));
    for (const NodeIndex node : std::span(m_search.wayTo(to)).subspan(1)) {
        double cost = 0.0;
        const NavGrid::Hop* hop = hopBetween(m_grid, std::exchange(from, node), node, cost);
        path.cost += cost;
        if (hop != nullptr && hop->link != nullptr) {
            path.takeLink(*hop->link, m_grid.positionOf(node));
        } else {
            walkStraightOn(path, m_grid.positionOf(node));
        }
    }
    return path;
}

Path GridSearch::searchSubgoals(SubgoalGraph& subgoals, NodeIndex from, NodeIndex to,
                                const PathOptions& options) {
    Path path = Path::after(
        subgoals.findWay(from, to, options.search, m_search, m_way, options.trace), m_search);
    if (path.status == PathStatus::Complete) {
        const double height = m_grid.positionOf(from).y;
        for (const Cell cell : m_way) {
            walkStraightOn(path, atHeight((Vec2(cell.column, cell.row) * m_grid.cellSize()) +
                                              (m_grid.cellSize() / 2),
                                          height));
        }
        path.cost = path.length() * m_grid.cheapest();
    }
    return path;
}

} // namespace sandtable
