/// Monte Carlo tree search (UCT) over any game. It is this header alone, and needs C++20.
#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <future>
#include <limits>
#include <optional>
#include <span>
#include <stdexcept>
#include <utility>
#include <vector>

namespace sandtable::mcts {

/// A state of a game. The same action on the same state must give the same state, and copies must
/// be usable on different threads.
template <class State>
concept Game = std::copyable<State> && std::copyable<typename State::Action> &&
               std::equality_comparable<typename State::Action> &&
               requires(State state, const State seen, const typename State::Action action,
                        std::vector<typename State::Action> actions, int player) {
                   seen.legalActions(actions); // Appends them, always in one order.
                   state.apply(action);
                   { seen.isTerminal() } -> std::convertible_to<bool>;
                   { seen.player() } -> std::convertible_to<int>; // Whose turn it is.
                   { seen.reward(player) } -> std::convertible_to<double>;
               };

/// SplitMix64, which draws alike on every platform.
class Random {
public:
    explicit Random(std::uint64_t seed) : m_state(seed) {}

    std::uint64_t next() {
        std::uint64_t bits = m_state += 0x9e3779b97f4a7c15U;
        bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
        bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
        return bits ^ (bits >> 31U);
    }
    /// From 0 up to but not including `count`, which is below 2^32.
    std::size_t below(std::size_t count) {
        return static_cast<std::size_t>(((next() >> 32U) * count) >> 32U);
    }

private:
    std::uint64_t m_state;
};

template <Game State>
struct Options {
    /// Gives the place among `actions` of the one to play.
    using Policy = std::function<std::size_t(
        const State& state, std::span<const typename State::Action> actions, Random& random)>;

    /// UCT's constant. The default suits rewards from 0 to 1: scale it with them.
    double exploration = 1.0;
    std::uint64_t seed = 0;
    /// Each is seeded and searched on its own. The answer depends on this, and not on `threads`.
    std::size_t trees = 4;
    /// With the caller's. No more are used than there are trees.
    std::size_t threads = 1;
    /// For the nodes of all trees, also while they grow. A full tree goes on refining what it has.
    std::size_t maxBytes = std::size_t{256} << 20U;
    /// A rollout that is cut short by this asks for the reward of a state that is not terminal.
    std::size_t rolloutDepth = std::numeric_limits<std::size_t>::max();
    /// Empty to play at random. Several threads may call it at once.
    Policy rolloutPolicy = nullptr;
};

/// A search ends as soon as either is spent. Zero is no limit, but one must be set.
struct Budget {
    std::uint64_t iterations = 0; ///< Over all trees.
    /// With this the answer is not repeatable.
    std::chrono::nanoseconds time{};
};

enum class Outcome : std::uint8_t { Chosen, Terminal, NoActions };

template <class Action>
struct Candidate {
    Action action;
    std::uint64_t visits = 0; ///< With those that were kept from earlier searches.
    double value = 0.0;       ///< The mean reward of the player whose turn it is; 0 if unvisited.
};

template <class Action>
struct Result {
    Outcome outcome = Outcome::Chosen;
    /// The most visited, and of those the best. Nothing unless the outcome is Chosen.
    std::optional<Candidate<Action>> best{};
    std::vector<Candidate<Action>> candidates{}; ///< In the order of `legalActions`.
    std::uint64_t iterations = 0;                ///< Of this search.
    bool ranOutOfRoom = false;
};

namespace detail {

template <Game State>
class alignas(64) Tree { // Aligned, so that two threads' trees share no cache line.
public:
    using Action = typename State::Action;

    struct Node {
        Action action;
        int player = 0; ///< Who takes the action, and whose rewards `total` sums.
        std::uint32_t parent = none;
        std::uint32_t firstChild = 0; ///< Children lie together, and after their parent.
        std::uint32_t childCount = 0;
        std::uint32_t visits = 0;
        double total = 0.0;
    };

    /// A third of `bytes` is for the old nodes to lie in while they move to more room.
    Tree(std::uint64_t seed, std::size_t bytes)
        : m_random(seed), m_mostNodes(std::min<std::size_t>(bytes / 3 * 2 / sizeof(Node), dead)) {}

    std::span<const Node> firstNodes() const { return std::span(m_nodes).first(m_root.childCount); }
    std::size_t bytes() const { return m_nodes.capacity() * sizeof(Node); }
    bool ranOutOfRoom() const { return m_ranOutOfRoom; }
    bool canCountMore() const { return m_root.visits < none; }

    void plant(const State& state) {
        m_ranOutOfRoom = false;
        if (m_root.childCount == 0) {
            m_root.childCount = addChildren(state, none);
        }
        if (m_root.childCount == 0) {
            throw std::length_error("mcts: maxBytes has no room for the first actions.");
        }
    }

    void iterate(const State& start, const Options<State>& options) {
        State state = start;
        std::uint32_t at = select(0, m_root.childCount, m_root.visits, options.exploration);
        state.apply(m_nodes[at].action);
        // A node gets children on its second visit, since most never have one.
        while (m_nodes[at].childCount > 0 || (m_nodes[at].visits > 0 && expand(at, state))) {
            const Node& node = m_nodes[at];
            at = select(node.firstChild, node.childCount, node.visits, options.exploration);
            state.apply(m_nodes[at].action);
        }
        rollOut(state, options);
        for (; at != none; at = m_nodes[at].parent) {
            Node& node = m_nodes[at];
            node.total += state.reward(node.player);
            ++node.visits;
        }
        ++m_root.visits;
    }

    /// Keeps only what lies below one of the first nodes, and packs it in place.
    void keepBelow(std::size_t first) {
        if (m_nodes.empty()) {
            return;
        }
        for (Node& node : m_nodes) {
            node.parent = dead;
        }
        m_root = {m_nodes[first].childCount, m_nodes[first].visits};
        adoptChildren(m_nodes[first], none);
        std::uint32_t kept = 0;
        for (std::uint32_t old = 0; old < m_nodes.size(); ++old) {
            const std::uint32_t parent = m_nodes[old].parent;
            if (parent == dead) {
                continue;
            }
            if (parent != none && m_nodes[parent].firstChild == old) {
                m_nodes[parent].firstChild = kept;
            }
            adoptChildren(m_nodes[old], kept);
            m_nodes[kept++] = std::move(m_nodes[old]);
        }
        m_nodes.erase(m_nodes.begin() + kept, m_nodes.end());
    }

private:
    static constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();
    static constexpr std::uint32_t dead = none - 1;

    struct Root {
        std::uint32_t childCount = 0;
        std::uint32_t visits = 0;
    };

    std::uint32_t select(std::uint32_t first, std::uint32_t count, std::uint32_t visits,
                         double exploration) {
        if (visits <= count) {
            // From a random place, so that the order of the actions favours none.
            const auto from = static_cast<std::uint32_t>(m_random.below(count));
            for (std::uint32_t step = 0; step < count; ++step) {
                if (const std::uint32_t at = first + ((from + step) % count);
                    m_nodes[at].visits == 0) {
                    return at;
                }
            }
        }
        const double urge = exploration * std::sqrt(std::log(static_cast<double>(visits)));
        std::uint32_t best = first;
        double highest = std::numeric_limits<double>::lowest();
        for (std::uint32_t at = first; at < first + count; ++at) {
            const Node& node = m_nodes[at];
            if (node.visits == 0) {
                return at;
            }
            const double tries = node.visits;
            const double promise = (node.total + (urge * std::sqrt(tries))) / tries;
            best = promise > highest ? at : best;
            highest = std::max(highest, promise);
        }
        return best;
    }

    bool expand(std::uint32_t at, const State& state) {
        const auto first = static_cast<std::uint32_t>(m_nodes.size());
        const std::uint32_t count = state.isTerminal() ? 0 : addChildren(state, at);
        m_nodes[at].firstChild = first;
        m_nodes[at].childCount = count;
        return count > 0;
    }

    /// Gives how many: all, or none if they do not fit.
    std::uint32_t addChildren(const State& state, std::uint32_t parent) {
        m_actions.clear();
        state.legalActions(m_actions);
        const std::size_t needed = m_nodes.size() + m_actions.size();
        if (needed > m_mostNodes) {
            m_ranOutOfRoom = true;
            return 0;
        }
        if (needed > m_nodes.capacity()) {
            std::size_t room = m_mostNodes;
            while (room / 2 >= needed) {
                room /= 2;
            }
            m_nodes.reserve(room);
        }
        const int player = state.player();
        for (const Action& action : m_actions) {
            m_nodes.push_back({action, player, parent});
        }
        return static_cast<std::uint32_t>(m_actions.size());
    }

    void rollOut(State& state, const Options<State>& options) {
        for (std::size_t depth = 0; depth < options.rolloutDepth && !state.isTerminal(); ++depth) {
            m_actions.clear();
            state.legalActions(m_actions);
            if (m_actions.empty()) {
                return;
            }
            state.apply(options.rolloutPolicy
                            ? m_actions.at(options.rolloutPolicy(state, m_actions, m_random))
                            : m_actions[m_random.below(m_actions.size())]);
        }
    }

    void adoptChildren(const Node& node, std::uint32_t parent) {
        for (Node& child : std::span(m_nodes).subspan(node.childCount > 0 ? node.firstChild : 0,
                                                      node.childCount)) {
            child.parent = parent;
        }
    }

    Random m_random;
    std::size_t m_mostNodes;
    Root m_root;
    bool m_ranOutOfRoom = false;
    std::vector<Node> m_nodes; ///< The root's children first.
    std::vector<Action> m_actions;
};

} // namespace detail

/// A search that keeps its trees from one move to the next. One thread at a time may call it. It
/// throws std::invalid_argument for options, budgets and actions that make no sense, and passes on
/// whatever the game throws.
template <Game State>
class Search {
public:
    using Action = typename State::Action;

    explicit Search(State state, Options<State> options = {})
        : m_state(std::move(state)), m_options(std::move(options)) {
        if (m_options.trees == 0 || m_options.threads == 0) {
            throw std::invalid_argument("mcts: it needs at least one tree and one thread.");
        }
        if (!std::isfinite(m_options.exploration) || m_options.exploration < 0) {
            throw std::invalid_argument("mcts: exploration must be finite, and not below zero.");
        }
        Random seeds(m_options.seed);
        m_trees.reserve(m_options.trees);
        for (std::size_t tree = 0; tree < m_options.trees; ++tree) {
            m_trees.emplace_back(seeds.next(), m_options.maxBytes / m_options.trees);
        }
    }

    const State& state() const { return m_state; }
    /// What the nodes take now.
    std::size_t bytes() const {
        std::size_t sum = 0;
        for (const Tree& tree : m_trees) {
            sum += tree.bytes();
        }
        return sum;
    }

    /// Adds to what earlier searches found. It throws std::length_error if `maxBytes` cannot hold
    /// the first actions.
    Result<Action> run(const Budget& budget) {
        if (budget.time.count() < 0 || (budget.iterations == 0 && budget.time.count() == 0)) {
            throw std::invalid_argument("mcts: a budget needs iterations or time.");
        }
        const Clock::time_point started = Clock::now();
        const std::vector<Action> actions = legalActions();
        if (actions.empty()) {
            return {.outcome = m_state.isTerminal() ? Outcome::Terminal : Outcome::NoActions};
        }
        for (Tree& tree : m_trees) {
            tree.plant(m_state);
        }
        const std::size_t threads = std::min(m_options.threads, m_trees.size());
        std::vector<std::future<std::uint64_t>> others;
        for (std::size_t thread = 1; thread < threads; ++thread) {
            others.push_back(std::async(std::launch::async, [=, this] {
                return searchShare(thread, threads, budget, started);
            }));
        }
        std::uint64_t iterations = searchShare(0, threads, budget, started);
        for (std::future<std::uint64_t>& other : others) {
            iterations += other.get();
        }
        return merged(actions, iterations);
    }

    /// Plays any player's action, and keeps what is known of the state that it leads to.
    void advance(const Action& action) {
        const std::vector<Action> actions = legalActions();
        const auto found = std::ranges::find(actions, action);
        if (found == actions.end()) {
            throw std::invalid_argument("mcts: that action is not legal.");
        }
        m_state.apply(action);
        for (Tree& tree : m_trees) {
            tree.keepBelow(static_cast<std::size_t>(found - actions.begin()));
        }
    }

private:
    using Clock = std::chrono::steady_clock;
    using Tree = detail::Tree<State>;

    static constexpr std::uint64_t endless = std::numeric_limits<std::uint64_t>::max();

    std::vector<Action> legalActions() const {
        std::vector<Action> actions;
        if (!m_state.isTerminal()) {
            m_state.legalActions(actions);
        }
        return actions;
    }

    std::uint64_t iterationsFor(std::size_t tree, const Budget& budget) const {
        const std::uint64_t extra = tree < budget.iterations % m_trees.size() ? 1 : 0;
        return budget.iterations == 0 ? endless : (budget.iterations / m_trees.size()) + extra;
    }

    /// Searches every `stride`th tree from `first`. Against the clock they take turns.
    std::uint64_t searchShare(std::size_t first, std::size_t stride, const Budget& budget,
                              Clock::time_point started) {
        const bool isTimed = budget.time.count() > 0;
        const std::uint64_t turn = isTimed ? 64 : endless;
        const State state = m_state; // Its own, in case the game caches in a const state.
        std::uint64_t done = 0;
        for (std::uint64_t each = 0, before = 1; done != before; each += turn) {
            before = done;
            for (std::size_t index = first; index < m_trees.size(); index += stride) {
                Tree& tree = m_trees[index];
                const std::uint64_t allowed = iterationsFor(index, budget);
                for (std::uint64_t left = std::min(turn, allowed - std::min(allowed, each));
                     left > 0 && tree.canCountMore(); --left) {
                    tree.iterate(state, m_options);
                    ++done;
                    if (isTimed && Clock::now() - started >= budget.time) {
                        return done;
                    }
                }
            }
        }
        return done;
    }

    Result<Action> merged(const std::vector<Action>& actions, std::uint64_t iterations) const {
        Result<Action> result{.iterations = iterations};
        for (std::size_t place = 0; place < actions.size(); ++place) {
            Candidate<Action> candidate{actions[place]};
            for (const Tree& tree : m_trees) {
                candidate.visits += tree.firstNodes()[place].visits;
                candidate.value += tree.firstNodes()[place].total;
            }
            candidate.value /= static_cast<double>(std::max<std::uint64_t>(candidate.visits, 1));
            result.candidates.push_back(std::move(candidate));
        }
        result.best = *std::ranges::max_element(result.candidates, {}, [](const auto& candidate) {
            return std::pair(candidate.visits, candidate.value);
        });
        result.ranOutOfRoom = std::ranges::any_of(m_trees, &Tree::ranOutOfRoom);
        return result;
    }

    State m_state;
    Options<State> m_options;
    std::vector<Tree> m_trees;
};

/// One search, from nothing.
template <Game State>
Result<typename State::Action> search(const State& state, const Budget& budget,
                                      Options<State> options = {}) {
    return Search<State>(state, std::move(options)).run(budget);
}

} // namespace sandtable::mcts
