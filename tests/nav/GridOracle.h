#pragma once

#include "nav/grid/GridSearch.h"
#include "tests/support/Baking.h"

#include <set>

namespace sandtable {

inline constexpr double noGridWay = std::numeric_limits<double>::infinity();

inline constexpr std::array gridAlgorithms{Algorithm::BreadthFirst, Algorithm::BestFirst,
                                           Algorithm::Dijkstra, Algorithm::AStar,
                                           Algorithm::Preprocessed};

inline Path gridPath(const NavInput& input, const Vec3& from, const Vec3& to,
                     const GridRules& rules = {}) {
    return GridSearch(input, rules).findPath(from, to);
}

inline Cell cellUnder(const Vec3& point) {
    return {static_cast<int>(point.x), static_cast<int>(point.z)};
}

/// A level floor of 1 m cells, searched by the written rules with none of the grid's own code.
struct GridOracle {
    Rows rows;
    GridRules rules;
    std::vector<NavLink> links;

    int width() const { return static_cast<int>(rows[0].size()); }
    int count() const { return width() * static_cast<int>(rows.size()); }
    int indexOf(Cell cell) const { return (cell.row * width()) + cell.column; }
    Cell cellAt(int index) const { return {index % width(), index / width()}; }
    Cell anyCell() const { return cellAt(pick(0, count())); }

    double costOf(Cell cell) const {
        const bool inside = cell.column >= 0 && cell.row >= 0 && cell.column < width() &&
                            cell.row < std::ssize(rows);
        const std::size_t kind =
            std::string_view(".mr").find(inside ? rows[cell.row][cell.column] : '#');
        return kind == std::string_view::npos ? noGridWay : std::array{1.0, 5.0, 0.5}[kind];
    }
    bool isOpen(Cell cell) const { return costOf(cell) < noGridWay; }

    double stepCost(Cell from, Cell to) const {
        const double mean = (costOf(from) + costOf(to)) / 2;
        if (from.column == to.column || from.row == to.row) {
            return mean;
        }
        const int open =
            (isOpen({from.column, to.row}) ? 1 : 0) + (isOpen({to.column, from.row}) ? 1 : 0);
        const int needed = std::array{2, 1, 0}[static_cast<std::size_t>(rules.corners)];
        return rules.hasDiagonals && open >= needed ? mean * std::numbers::sqrt2 : noGridWay;
    }

    double linkCost(const NavLink& link, Cell from, Cell to) const {
        const std::pair ends(cellUnder(link.from), cellUnder(link.to));
        const bool fits =
            ends == std::pair(from, to) || (link.isTwoWay && ends == std::pair(to, from));
        const double length =
            link.kind == LinkKind::Teleport ? 0.0 : glm::distance(middleOf(from), middleOf(to));
        return fits && isOpen(from) && isOpen(to) ? link.extraCost + length : noGridWay;
    }

    /// To each cell; in moves rather than in cost if `countsMoves`.
    std::vector<double> costsFrom(Cell start, bool countsMoves = false) const {
        std::vector<double> costs(count(), noGridWay);
        std::set<std::pair<double, int>> waiting{{costs[indexOf(start)] = 0, indexOf(start)}};
        while (!waiting.empty()) {
            const Cell cell = cellAt(waiting.extract(waiting.begin()).value().second);
            const auto offer = [&](Cell next, double move) {
                const double total = costs[indexOf(cell)] + (countsMoves ? 1 : move);
                if (move < noGridWay && total < costs[indexOf(next)]) {
                    waiting.emplace(costs[indexOf(next)] = total, indexOf(next));
                }
            };
            for (int around = 0; around < 9; ++around) {
                const Cell next{cell.column + (around % 3) - 1, cell.row + (around / 3) - 1};
                offer(next, stepCost(cell, next));
            }
            for (const NavLink& link : links) {
                for (const Cell end : {cellUnder(link.from), cellUnder(link.to)}) {
                    offer(end, linkCost(link, cell, end));
                }
            }
        }
        return costs;
    }

    struct Walk {
        double cost = 0.0; ///< Infinite if a move breaks the rules.
        double length = 0.0;
        int moves = 0;
    };

    void walkLeg(Cell from, Cell to, Walk& walk) const {
        const glm::ivec2 offset(to.column - from.column, to.row - from.row);
        RC_ASSERT(offset.x == 0 || offset.y == 0 || std::abs(offset.x) == std::abs(offset.y));
        for (; from != to; ++walk.moves) {
            const Cell next{from.column + glm::sign(offset.x), from.row + glm::sign(offset.y)};
            walk.length += glm::distance(middleOf(from), middleOf(next));
            walk.cost += stepCost(std::exchange(from, next), next);
        }
    }

    Walk follow(const Path& path) const {
        Walk walk;
        for (std::size_t leg = 1; leg < path.points.size(); ++leg) {
            const Cell from = cellUnder(path.points[leg - 1]);
            const Cell to = cellUnder(path.points[leg]);
            RC_ASSERT(path.points[leg] == middleOf(to) && from != to);
            const auto taken = std::ranges::find(path.links, leg, &PathLink::end);
            if (taken == path.links.end()) {
                walkLeg(from, to, walk);
                continue;
            }
            const NavLink& link = *std::ranges::find(links, taken->id, &NavLink::id);
            walk.cost += linkCost(link, from, to);
            walk.length += linkCost(link, from, to) - link.extraCost;
            ++walk.moves;
        }
        return walk;
    }

    NavInput input() const {
        NavInput input = inputOf(rows);
        input.links = links;
        return input;
    }
};

} // namespace sandtable
