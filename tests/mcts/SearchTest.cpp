#include "samples/integrations/mcts/ConnectFour.h"
#include "sandtable/mcts.h"
#include "tests/support/Testing.h"

#include <map>
#include <numeric>

namespace sandtable {
namespace {

/// A random game of three moves. Whose turn it is, the actions and the rewards all follow from the
/// moves so far.
struct Maze {
    using Action = std::string; // Not trivial, as a game's own often is.

    void legalActions(std::vector<Action>& actions) const {
        for (std::uint64_t count = 1 + (drawn(0) % 3); count > 0; --count) {
            actions.push_back(std::string(20, 'a') + std::to_string(count));
        }
    }
    void apply(const Action& action) {
        path = drawn(action.back());
        ++depth;
    }
    bool isTerminal() const { return depth == 3; }
    int player() const { return static_cast<int>(drawn(1) % players); }
    double reward(int player) const { return static_cast<double>(drawn(2 + player) % 1000) / 999; }

    std::uint64_t drawn(std::uint64_t salt) const { return mcts::Random(path + salt).next(); }

    std::uint64_t path = 0;
    std::uint64_t players = 1;
    int depth = 0;
};

/// The end that is reached if each takes what is best for itself, and how narrowly anyone chose.
std::pair<Maze, double> endOf(const Maze& maze) {
    if (maze.isTerminal()) {
        return {maze, 1.0};
    }
    std::vector<std::string> actions;
    maze.legalActions(actions);
    std::multimap<double, Maze, std::greater<>> ends;
    double margin = 1.0;
    for (const std::string& action : actions) {
        Maze next = maze;
        next.apply(action);
        const auto [end, narrowest] = endOf(next);
        ends.emplace(end.reward(maze.player()), end);
        margin = std::min(margin, narrowest);
    }
    const double gap = ends.size() > 1 ? ends.begin()->first - std::next(ends.begin())->first : 1;
    return {ends.begin()->second, std::min(margin, gap)};
}

/// A walk along a line that never ends, and is worth more to the right.
struct Walk {
    using Action = int;

    void legalActions(std::vector<Action>& actions) const {
        if (place != stuckAt) {
            actions.insert(actions.end(), {-1, 1});
        }
    }
    void apply(Action step) {
        place += step;
        if (place == failsAt) {
            throw std::runtime_error("The game failed.");
        }
    }
    static bool isTerminal() { return false; }
    static int player() { return 0; }
    double reward(int /*player*/) const { return place; }

    int place = 0;
    int stuckAt = INT_MAX;
    int failsAt = INT_MAX;
};

template <class Action>
std::vector<std::pair<std::uint64_t, double>> figuresOf(const mcts::Result<Action>& result) {
    std::vector<std::pair<std::uint64_t, double>> figures;
    figures.reserve(result.candidates.size());
    for (const auto& candidate : result.candidates) {
        figures.emplace_back(candidate.visits, candidate.value);
    }
    return figures;
}

template <class Action>
std::uint64_t visitsIn(const mcts::Result<Action>& result) {
    return std::accumulate(result.candidates.begin(), result.candidates.end(), std::uint64_t{0},
                           [](std::uint64_t sum, const auto& each) { return sum + each.visits; });
}

template <class Action>
mcts::Candidate<Action> bestOf(const mcts::Result<Action>& result) {
    if (!result.best) {
        throw std::runtime_error("It chose nothing.");
    }
    return *result.best;
}

} // namespace

class SearchTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anyNumberOfPlayersInAnyOrderEachPlayForThemselves() {
        int games = 0;
        for (std::uint64_t seed = 0; seed < 900; ++seed) {
            const Maze maze{seed * 1000, 1 + (seed % 4)};
            const auto [end, margin] = endOf(maze);
            if (margin < 0.1) {
                continue;
            }
            mcts::Search<Maze> search(maze, {.seed = seed, .trees = 1});
            while (!search.state().isTerminal()) {
                search.advance(bestOf(search.run({.iterations = 5000})).action);
            }
            QCOMPARE(search.state().path, end.path);
            ++games;
        }
        QVERIFY(games > 100);
    }

    void theAnswerIsTheSameOnAnyNumberOfThreads() {
        QVERIFY(rc::check([] {
            const mcts::Budget budget{static_cast<std::uint64_t>(pick(1, 600))};
            mcts::Options<ConnectFour> options{.seed = static_cast<std::uint64_t>(pick(0, 1000)),
                                               .trees = static_cast<std::size_t>(pick(1, 7)),
                                               .maxBytes = anyOf(std::array{8'000U, 1'000'000U})};
            mcts::Search<ConnectFour> alone({}, options);
            options.threads = pick(2, 9);
            mcts::Search<ConnectFour> together({}, options);
            for (int move = 0; move < 4; ++move) {
                const mcts::Result<int> result = alone.run(budget);
                RC_ASSERT(result.iterations == budget.iterations);
                RC_ASSERT(figuresOf(result) == figuresOf(together.run(budget)));
                alone.advance(bestOf(result).action);
                together.advance(bestOf(result).action);
            }
        }));
        const auto withSeed = [](std::uint64_t seed) {
            return figuresOf(mcts::search(ConnectFour(), {.iterations = 500}, {.seed = seed}));
        };
        QVERIFY(withSeed(1) != withSeed(2));
    }

    void whatIsKnownBelowAnActionIsKept() {
        mcts::Search<ConnectFour> search({}, {.trees = 3});
        mcts::Result<int> result = search.run({.iterations = 30'000});
        for (int move = 0; move < 4; ++move) {
            const mcts::Candidate<int> played = bestOf(result);
            search.advance(played.action);
            result = search.run({.iterations = 1});
            // In each tree, the action's first visit went to none of its children.
            QCOMPARE(visitsIn(result), played.visits - 3 + 1);
            double total = 0;
            for (const auto& [visits, value] : figuresOf(result)) {
                total += static_cast<double>(visits) * value;
            }
            VERIFY_NEAR(total, (1 - played.value) * static_cast<double>(played.visits), 3.0);
        }
    }

    void aFullTreeKeepsToItsCapAndGoesOn() {
        mcts::Search<ConnectFour> search({}, {.maxBytes = 100'000});
        const mcts::Result<int> result = search.run({.iterations = 50'000});
        QVERIFY(result.ranOutOfRoom && search.bytes() <= 100'000 * 2 / 3 &&
                search.bytes() > 60'000);
        QCOMPARE(visitsIn(result), 50'000U);
        QCOMPARE(bestOf(result).action, 3);
        search.advance(0);
        QVERIFY(!search.run({.iterations = 10}).ranOutOfRoom);
        QVERIFY_THROWS_EXCEPTION(std::length_error,
                                 mcts::search(ConnectFour(), {.iterations = 1}, {.maxBytes = 100}));
    }

    void aStateWithNothingToDoSaysWhy() {
        const mcts::Result<std::string> over = mcts::search(Maze{.depth = 3}, {.iterations = 10});
        QVERIFY(over.outcome == mcts::Outcome::Terminal && !over.best && over.iterations == 0);
        const mcts::Result<int> stuck = mcts::search(Walk{.stuckAt = 0}, {.iterations = 10});
        QVERIFY(stuck.outcome == mcts::Outcome::NoActions && !stuck.best);
        // Further on, it is an end like any other.
        const auto result =
            mcts::search(Walk{.stuckAt = 1}, {.iterations = 99}, {.rolloutDepth = 3});
        QCOMPARE(result.candidates.at(1).value, 1.0);
    }

    void aRolloutFollowsItsPolicyToItsDepth() {
        const auto rightwards = [](const Walk&, std::span<const int> steps, mcts::Random&) {
            return steps.size() - 1;
        };
        const auto result =
            mcts::search(Walk(), {.iterations = 2},
                         {.trees = 1, .rolloutDepth = 5, .rolloutPolicy = rightwards});
        QCOMPARE(figuresOf(result), (decltype(figuresOf(result)){{1, 4.0}, {1, 6.0}}));
        QCOMPARE(bestOf(result).action, 1);
    }

    void moreExplorationSpreadsTheVisits() {
        const auto visitsOfTheBest = [](double exploration) {
            return bestOf(mcts::search(ConnectFour(), {.iterations = 7000},
                                       {.exploration = exploration}))
                .visits;
        };
        QVERIFY(visitsOfTheBest(100) < 1050 && visitsOfTheBest(1) > 1500);
    }

    void aTimeBudgetEndsAnEndlessSearchWithAnAction() {
        using namespace std::chrono_literals;
        const mcts::Options<Walk> options{.threads = 2, .rolloutDepth = 4};
        const auto started = std::chrono::steady_clock::now();
        const mcts::Result<int> result = mcts::search(Walk(), {.time = 20ms}, options);
        QVERIFY(std::chrono::steady_clock::now() - started >= 20ms);
        QCOMPARE(visitsIn(result), result.iterations);
        QVERIFY(mcts::search(Walk(), {.time = 1ns}, options).best);
        QCOMPARE(figuresOf(mcts::search(Walk(), {.iterations = 1001, .time = 24h}, options)),
                 figuresOf(mcts::search(Walk(), {.iterations = 1001}, options)));
    }

    void nonsenseIsRefusedAndTheGamesOwnErrorsComeThrough() {
        using Refusal = std::invalid_argument;
        const ConnectFour game;
        QVERIFY_THROWS_EXCEPTION(Refusal, mcts::search(game, {}));
        QVERIFY_THROWS_EXCEPTION(Refusal, mcts::search(game, {1}, {.trees = 0}));
        QVERIFY_THROWS_EXCEPTION(Refusal, mcts::search(game, {1}, {.threads = 0}));
        QVERIFY_THROWS_EXCEPTION(Refusal, mcts::search(game, {1}, {.exploration = NAN}));
        QVERIFY_THROWS_EXCEPTION(Refusal, mcts::Search(game).advance(7));
        QVERIFY_THROWS_EXCEPTION(std::runtime_error,
                                 mcts::search(Walk{.failsAt = 3}, {.iterations = 1000},
                                              {.threads = 4, .rolloutDepth = 9}));
    }
};

SANDTABLE_TEST(SearchTest);

} // namespace sandtable

#include "SearchTest.moc"
