#pragma once

#include "base/Jobs.h"
#include "base/Shapes.h"
#include "nav/search/Islands.h"
#include "nav/search/Search.h"

namespace sandtable {

/// Each node's cost from a few nodes round the rim of its island. A node is at least as far from a
/// goal as their costs from any landmark differ, which is a far better estimate than a straight
/// line.
///
/// The graph has `size()`, `positionOf(node)`, and `forEachEdge(node, visit)`, which offers every
/// edge that could ever be open, in both directions. Closing some then leaves the estimates true.
template <std::size_t Count>
class Landmarks {
public:
    static constexpr std::size_t count = Count;
    /// Short numbers, so that a row is one read and a few vector instructions.
    struct alignas(2 * Count) Row {
        std::array<std::int16_t, Count> costs{};
    };

    std::size_t measured() const { return m_measured; }
    /// Measures landmarks until there are `wanted`, each as a job of its own.
    template <class Graph>
    void measure(const Graph& graph, std::size_t wanted, const Jobs& jobs);

    const Row& rowOf(NodeIndex node) const { return m_rows[node]; }
    /// For a goal that is not a node: start from this, and `approach` it from each neighbour.
    Row farRow() const {
        Row row;
        std::fill_n(row.costs.begin(), m_measured, INT16_MAX);
        return row;
    }
    void approach(Row& goal, NodeIndex neighbour, double cost) const {
        const int step = quantise(cost);
        for (std::size_t landmark = 0; landmark < m_measured; ++landmark) {
            goal.costs[landmark] = static_cast<std::int16_t>(
                std::min<int>(goal.costs[landmark], m_rows[neighbour].costs[landmark] + step));
        }
    }

    double estimate(NodeIndex node, const Row& goal) const {
        const Row& row = m_rows[node];
        std::int16_t most = roundingUnits;
        for (std::size_t landmark = 0; landmark < Count; ++landmark) {
            const std::int16_t one = row.costs[landmark];
            const std::int16_t other = goal.costs[landmark];
            const auto gap = static_cast<std::int16_t>(std::max(one, other) - std::min(one, other));
            most = most > gap ? most : gap;
        }
        return (most - roundingUnits) * m_unit;
    }

private:
    static constexpr std::int16_t roundingUnits = 2; ///< A goal's row is rounded down twice.

    template <class Graph>
    struct Flood {
        const Graph& graph;
        std::size_t size() const { return graph.size(); }
        static double estimate(NodeIndex /*node*/) { return 0.0; }
        void forEachNeighbour(NodeIndex node, NodeIndex /*parent*/, const auto& visit) const {
            graph.forEachEdge(node, visit);
        }
    };

    int quantise(double cost) const {
        return static_cast<int>(std::min<double>(cost / m_unit, INT16_MAX));
    }
    static Vec2 pointOnRim(const Box& box, std::size_t landmark);
    template <class Graph>
    void choose(const Graph& graph);

    std::vector<Row> m_rows;
    std::array<std::vector<NodeIndex>, Count> m_landmarks; ///< Each has a node on every island.
    std::size_t m_measured = 0;
    double m_unit = 1.0;
};

template <std::size_t Count>
template <class Graph>
void Landmarks<Count>::measure(const Graph& graph, std::size_t wanted, const Jobs& jobs) {
    if (wanted <= m_measured) {
        return;
    }
    if (m_measured == 0) {
        choose(graph);
    }
    jobs.run(wanted - m_measured, [&](std::size_t job) {
        const std::size_t landmark = m_measured + job;
        Search search;
        search.run(Flood<Graph>{graph}, m_landmarks[landmark], noNode, {Algorithm::Dijkstra});
        for (NodeIndex node = 0; node < m_rows.size(); ++node) {
            if (search.hasReached(node)) {
                m_rows[node].costs[landmark] =
                    static_cast<std::int16_t>(quantise(search.costTo(node)));
            }
        }
    });
    m_measured = wanted;
}

template <std::size_t Count>
Vec2 Landmarks<Count>::pointOnRim(const Box& box, std::size_t landmark) {
    // The sides take turns, so that the first few landmarks are already spread out.
    const std::size_t round = landmark / 4;
    const double along = 4.0 * static_cast<double>(round) / Count;
    const std::array<Vec2, 4> sides{{{along, 0}, {1, along}, {1 - along, 1}, {0, 1 - along}}};
    return glm::mix(onGround(box.min), onGround(box.max), sides[landmark % 4]);
}

// By position rather than by distance from one another, so that no landmark waits for the last.
template <std::size_t Count>
template <class Graph>
void Landmarks<Count>::choose(const Graph& graph) {
    const auto nodes = static_cast<NodeIndex>(graph.size());
    Islands islands(nodes);
    std::vector<NodeIndex> joined;
    for (NodeIndex node = 0; node < nodes; ++node) {
        graph.forEachEdge(node, [&](NodeIndex next, double /*cost*/) {
            islands.join(node, next);
            if (joined.empty() || joined.back() != node) {
                joined.push_back(node);
            }
        });
    }
    islands.finish();
    std::ranges::stable_sort(joined, {}, [&](NodeIndex node) { return islands.of(node); });
    for (auto begin = joined.begin(), end = begin; begin != joined.end(); begin = end) {
        Box box;
        for (; end != joined.end() && islands.of(*end) == islands.of(*begin); ++end) {
            box.include(graph.positionOf(*end));
        }
        for (std::size_t landmark = 0; landmark < Count; ++landmark) {
            const Vec2 rim = pointOnRim(box, landmark);
            m_landmarks[landmark].push_back(
                *std::ranges::min_element(begin, end, {}, [&](NodeIndex node) {
                    const Vec2 offset = onGround(graph.positionOf(node)) - rim;
                    return glm::dot(offset, offset);
                }));
        }
    }
    // No two nodes are further apart than twice the furthest is from any one node.
    Search search;
    search.run(Flood<Graph>{graph}, m_landmarks.front(), noNode, {Algorithm::Dijkstra});
    double furthest = 1e-6;
    for (const NodeIndex node : joined) {
        furthest = std::max(furthest, search.costTo(node));
    }
    m_unit = 2 * furthest / INT16_MAX;
    m_rows.resize(nodes);
}

} // namespace sandtable
