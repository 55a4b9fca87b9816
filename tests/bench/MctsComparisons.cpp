#include "samples/integrations/mcts/ConnectFour.h"
#include "sandtable/mcts.h"
#include "tests/bench/Comparison.h"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

namespace sandtable {
namespace {

constexpr std::uint64_t mctsIterations = 100'000;

mcts::Result<int> searchOpening(std::size_t threads) {
    return mcts::search(ConnectFour(), {.iterations = mctsIterations}, {.threads = threads});
}

/// The first player's mean reward.
double playAtRandom() {
    mcts::Random random(0);
    std::vector<int> actions;
    double total = 0;
    for (std::uint64_t playout = 0; playout < mctsIterations; ++playout) {
        ConnectFour game;
        while (!game.isTerminal()) {
            actions.clear();
            game.legalActions(actions);
            game.apply(actions[random.below(actions.size())]);
        }
        total += game.reward(0);
    }
    return total / mctsIterations;
}

std::string checkOpening() {
    const mcts::Result<int> result = searchOpening(1);
    const int column = result.best.value_or(mcts::Candidate<int>{}).action + 1;
    const double share = playAtRandom();
    std::string finding =
        fmt::format("{} iterations choose column {}; at random the first player gets {:.3f}",
                    result.iterations, column, share);
    // The middle is the only opening that wins, and random play favours the first player.
    if (result.iterations != mctsIterations || column != 4 || std::abs(share - 0.556) > 0.01) {
        throw std::runtime_error(finding);
    }
    return finding;
}

std::string checkThreadsAgree() {
    if (!std::ranges::equal(searchOpening(1).candidates, searchOpening(2).candidates,
                            [](const auto& one, const auto& other) {
                                return one.visits == other.visits && one.value == other.value;
                            })) {
        throw std::runtime_error("two threads give other visits or values than one");
    }
    return "two threads give the visits and values of one";
}

} // namespace

std::vector<Comparison> mctsComparisons() {
    const auto searchOn = [](std::size_t threads) {
        return [threads] { benchmark::DoNotOptimize(searchOpening(threads)); };
    };
    return {{"mcts", searchOn(1), [] { benchmark::DoNotOptimize(playAtRandom()); }, checkOpening},
            {"mcts_threads", searchOn(2), searchOn(1), checkThreadsAgree}};
}

} // namespace sandtable
