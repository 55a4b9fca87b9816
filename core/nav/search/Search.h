#pragma once

#include "base/Math.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <numbers>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace sandtable {

using NodeIndex = std::uint32_t;
inline constexpr NodeIndex noNode = UINT32_MAX;

/// `Preprocessed` is A*, on a smaller graph or with better estimates that were worked out ahead.
enum class Algorithm : std::uint8_t { BreadthFirst, BestFirst, Dijkstra, AStar, Preprocessed };

inline constexpr std::array<std::string_view, 5> algorithmNames{
    "breadth-first", "best-first", "dijkstra", "astar", "preprocessed"};

struct SearchRules {
    Algorithm algorithm = Algorithm::Preprocessed;
    std::size_t budget = 0; ///< How many nodes it may close; 0 for any number.

    bool operator==(const SearchRules&) const = default;
};

/// The open and closed lists of a search, at each step. Step n closes the nth node.
struct SearchTrace {
    struct Visit {
        Vec3 at{};
        Vec3 from{}; ///< Its parent in the end.
        std::uint32_t opened = 0;
        std::uint32_t closed = UINT32_MAX;
    };
    std::vector<Visit> visits; ///< In the order of opening.
    std::uint32_t steps = 0;
};

/// The one search behind every algorithm and every kind of graph. They differ only in which open
/// node is taken next. It keeps its memory between runs, but no run depends on an earlier one.
///
/// A graph has `size()`, `estimate(node)`, which must never be too high, and
/// `forEachNeighbour(node, parent, visit)`, which calls `visit(neighbour, cost)`.
class Search {
public:
    enum class End : std::uint8_t { Found, Exhausted, OutOfBudget };

    /// With `noNode` as the goal, it reaches all that it can.
    template <class Graph>
    End run(const Graph& graph, std::span<const NodeIndex> starts, NodeIndex goal,
            const SearchRules& rules, bool keepsLog = false);

    /// Goes on with the last run, an A* that has found its goal, now that the goal has moved. It
    /// closes no node again. `forEachWayIn(visit)` calls `visit(node, cost)` for the goal's new
    /// neighbours.
    template <class Graph, class WaysIn>
    End resume(const Graph& graph, NodeIndex goal, const WaysIn& forEachWayIn);
    /// As if a run had found its goal at once.
    void skip() { m_closed = 0; }

    std::size_t closedCount() const { return m_closed; }
    bool hasReached(NodeIndex node) const { return m_states[node].mark >= m_openMark; }
    double costTo(NodeIndex node) const { return m_states[node].cost; }
    /// From the start to a node that was reached. It lasts until the next call.
    const std::vector<NodeIndex>& wayTo(NodeIndex node);
    /// Of a run that kept a log.
    template <class PositionOf>
    SearchTrace trace(const PositionOf& positionOf) const;

private:
    struct State {
        double cost = 0.0;
        NodeIndex parent = noNode;
        std::uint32_t mark = 0; ///< Open or closed in this run, or left from an earlier one.
    };
    struct Waiting {
        std::uint64_t rank;
        NodeIndex node;
    };
    struct Event {
        NodeIndex node;
        bool closes;
    };

    void begin(std::size_t nodes, bool keepsLog);
    template <class Graph>
    End proceed(const Graph& graph, NodeIndex goal, const SearchRules& rules);
    template <class Graph>
    void open(const Graph& graph, NodeIndex reached, NodeIndex parent, double cost,
              Algorithm algorithm);
    void push(const Waiting& waiting);
    NodeIndex pop();

    std::vector<State> m_states;
    std::vector<Waiting> m_heap;
    std::vector<NodeIndex> m_way;
    std::vector<Event> m_log;
    bool m_keepsLog = false;
    std::uint32_t m_openMark = 0;
    std::uint64_t m_opened = 0;
    std::size_t m_closed = 0;
};

template <class Graph>
Search::End Search::run(const Graph& graph, std::span<const NodeIndex> starts, NodeIndex goal,
                        const SearchRules& rules, bool keepsLog) {
    begin(graph.size(), keepsLog);
    for (const NodeIndex start : starts) {
        open(graph, start, noNode, 0.0, rules.algorithm);
    }
    return proceed(graph, goal, rules);
}

template <class Graph, class WaysIn>
Search::End Search::resume(const Graph& graph, NodeIndex goal, const WaysIn& forEachWayIn) {
    m_closed = 0;
    State best{std::numeric_limits<double>::infinity(), noNode, m_openMark + 1};
    bool areAllClosed = true;
    forEachWayIn([&](NodeIndex node, double cost) {
        if (m_states[node].mark <= m_openMark) {
            areAllClosed = false;
        } else if (costTo(node) + cost < best.cost) {
            best = {costTo(node) + cost, node, best.mark};
        }
    });
    m_states[goal] = best.parent != noNode ? best : State();
    if (areAllClosed && best.parent != noNode) {
        return End::Found;
    }
    for (const Waiting& waiting : std::exchange(m_heap, {})) {
        if (const State state = m_states[waiting.node]; state.mark == m_openMark) {
            open(graph, waiting.node, state.parent, state.cost, Algorithm::AStar);
        }
    }
    // Ranking a node anew takes about an eighth as long as closing one.
    m_closed = m_heap.size() / 8;
    if (best.parent != noNode) {
        open(graph, goal, best.parent, best.cost, Algorithm::AStar);
    }
    return proceed(graph, goal, {});
}

template <class Graph>
Search::End Search::proceed(const Graph& graph, NodeIndex goal, const SearchRules& rules) {
    const Algorithm algorithm = rules.algorithm;
    // A closed node can be opened again: estimates that were rounded are not quite consistent.
    const bool seeksCheapest = algorithm >= Algorithm::Dijkstra;
    constexpr double improvement = 1 - 1e-12;
    while (!m_heap.empty()) {
        const NodeIndex node = pop();
        State& state = m_states[node];
        if (state.mark != m_openMark) {
            continue;
        }
        if (m_closed == rules.budget && rules.budget != 0) {
            return End::OutOfBudget;
        }
        ++m_closed;
        ++state.mark;
        if (m_keepsLog) {
            m_log.push_back({node, true});
        }
        if (node == goal) {
            return End::Found;
        }
        graph.forEachNeighbour(
            node, state.parent, [&, soFar = state.cost](NodeIndex next, double step) {
                if (!hasReached(next) ||
                    (seeksCheapest && soFar + step < costTo(next) * improvement)) {
                    open(graph, next, node, soFar + step, algorithm);
                }
            });
    }
    return End::Exhausted;
}

template <class Graph>
void Search::open(const Graph& graph, NodeIndex reached, NodeIndex parent, double cost,
                  Algorithm algorithm) {
    // Floats that are not negative sort as their bits do, and rounding to them turns sums that
    // should be equal into ties, which the second number breaks.
    const auto rankOf = [](double first, double second) {
        return (std::uint64_t{std::bit_cast<std::uint32_t>(static_cast<float>(first))} << 32U) |
               std::bit_cast<std::uint32_t>(static_cast<float>(second));
    };
    m_states[reached] = {cost, parent, m_openMark};
    if (m_keepsLog) {
        m_log.push_back({reached, false});
    }
    if (algorithm >= Algorithm::AStar) {
        const double left = graph.estimate(reached);
        push({rankOf(cost + left, left), reached});
    } else if (algorithm == Algorithm::Dijkstra) {
        push({std::bit_cast<std::uint64_t>(cost), reached});
    } else if (algorithm == Algorithm::BestFirst) {
        push({rankOf(graph.estimate(reached), cost), reached});
    } else {
        push({m_opened++, reached});
    }
}

inline void Search::push(const Waiting& waiting) {
    std::size_t place = m_heap.size();
    m_heap.push_back(waiting);
    for (; place > 0 && waiting.rank < m_heap[(place - 1) / 2].rank; place = (place - 1) / 2) {
        m_heap[place] = m_heap[(place - 1) / 2];
    }
    m_heap[place] = waiting;
}

// The hole sinks all the way with no unpredictable branch, and the last entry rises from there.
inline NodeIndex Search::pop() {
    const NodeIndex first = m_heap.front().node;
    const Waiting last = m_heap.back();
    const std::size_t count = m_heap.size() - 1;
    std::size_t place = 0;
    for (std::size_t child = 1; child < count; child = (2 * place) + 1) {
        child += static_cast<std::size_t>(m_heap[child + 1].rank < m_heap[child].rank);
        m_heap[place] = m_heap[child];
        place = child;
    }
    for (; place > 0 && last.rank < m_heap[(place - 1) / 2].rank; place = (place - 1) / 2) {
        m_heap[place] = m_heap[(place - 1) / 2];
    }
    m_heap[place] = last;
    m_heap.pop_back();
    return first;
}

template <class PositionOf>
SearchTrace Search::trace(const PositionOf& positionOf) const {
    SearchTrace trace;
    std::unordered_map<NodeIndex, std::size_t> visitOf;
    for (const auto [node, closes] : m_log) {
        const auto [entry, isNew] = visitOf.try_emplace(node, trace.visits.size());
        if (isNew) {
            const NodeIndex parent = m_states[node].parent;
            trace.visits.push_back(
                {positionOf(node), positionOf(parent == noNode ? node : parent), trace.steps});
        } else if (closes) {
            std::uint32_t& closed = trace.visits[entry->second].closed;
            closed = std::min(closed, ++trace.steps);
        }
    }
    return trace;
}

} // namespace sandtable
