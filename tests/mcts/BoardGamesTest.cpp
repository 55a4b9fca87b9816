#include "samples/integrations/mcts/ConnectFour.h"
#include "samples/integrations/mcts/Hex.h"
#include "samples/integrations/mcts/TicTacToe.h"
#include "sandtable/mcts.h"
#include "tests/support/Testing.h"

#include <map>

namespace sandtable {
namespace {

template <class Game>
std::vector<int> actionsIn(const Game& game) {
    std::vector<int> actions;
    game.legalActions(actions);
    return actions;
}

template <class Game>
Game after(Game game, const std::vector<int>& actions) {
    for (const int action : actions) {
        game.apply(action);
    }
    return game;
}

template <class Game>
int actionOf(const mcts::Result<typename Game::Action>& result) {
    return result.best ? result.best->action : -1;
}

/// Solves tic-tac-toe, and keeps each position that it meets before the end.
struct Minimax {
    /// For the player whose turn it is.
    double valueOf(const TicTacToe& game) {
        if (game.isTerminal()) {
            return game.reward(game.player());
        }
        if (const auto known = positions.find(game.picture()); known != positions.end()) {
            return known->second.second;
        }
        double best = 0;
        for (const int action : actionsIn(game)) {
            best = std::max(best, 1 - valueOf(after(game, {action})));
        }
        positions[game.picture()] = {game, best};
        return best;
    }

    std::map<std::string, std::pair<TicTacToe, double>> positions;
};

std::vector<int> winsInOne(const ConnectFour& game) {
    std::vector<int> wins = game.isTerminal() ? std::vector<int>() : actionsIn(game);
    std::erase_if(wins,
                  [&](int column) { return after(game, {column}).reward(game.player()) < 1; });
    return wins;
}

/// The actions after which the other player cannot win at once.
std::vector<int> safeActions(const ConnectFour& game) {
    std::vector<int> safe = actionsIn(game);
    std::erase_if(safe, [&](int column) { return !winsInOne(after(game, {column})).empty(); });
    return safe;
}

/// Those of 60 random games.
std::vector<ConnectFour> randomPositions() {
    std::vector<ConnectFour> positions;
    mcts::Random random(1);
    for (int round = 0; round < 60; ++round) {
        for (ConnectFour game; !game.isTerminal();) {
            positions.push_back(game);
            const std::vector<int> actions = actionsIn(game);
            game.apply(actions[random.below(actions.size())]);
        }
    }
    return positions;
}

/// Of 100 games, in half of which the search moves first.
template <class Game>
int winsAgainstChance() {
    int wins = 0;
    for (int seed = 0; seed < 100; ++seed) {
        mcts::Search<Game> search(Game(), {.seed = static_cast<std::uint64_t>(seed)});
        mcts::Random random(1000 + seed);
        while (!search.state().isTerminal()) {
            const std::vector<int> actions = actionsIn(search.state());
            search.advance(search.state().player() == seed % 2
                               ? actionOf<Game>(search.run({.iterations = 1000}))
                               : actions[random.below(actions.size())]);
        }
        wins += search.state().reward(seed % 2) == 1 ? 1 : 0;
    }
    qInfo("It won %d of 100.", wins);
    return wins;
}

} // namespace

class BoardGamesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void ticTacToeNeverThrowsAwayADraw() {
        Minimax minimax;
        QCOMPARE(minimax.valueOf({}), 0.5);
        QCOMPARE(minimax.positions.size(), 4520U); // Of 5,478, 958 are terminal.
        for (std::uint64_t seed = 0; const auto& [picture, position] : minimax.positions) {
            const auto& [game, value] = position;
            const int action =
                actionOf<TicTacToe>(mcts::search(game, {.iterations = 10'000}, {.seed = ++seed}));
            QVERIFY2(value == 0 || minimax.valueOf(after(game, {action})) < 1, picture.c_str());
        }
    }

    void connectFourTakesAWinInOneAndBlocksALossInOne() {
        int wins = 0;
        int blocks = 0;
        for (const ConnectFour& game : randomPositions()) {
            const bool canWin = !winsInOne(game).empty();
            const std::vector<int> right = canWin ? winsInOne(game) : safeActions(game);
            if (canWin || right.size() == 1) {
                const int action = actionOf<ConnectFour>(mcts::search(game, {.iterations = 4000}));
                QVERIFY2(std::ranges::count(right, action) == 1, game.picture().c_str());
                ++(canWin ? wins : blocks);
            }
        }
        qInfo("%d wins and %d blocks.", wins, blocks);
        QVERIFY(wins > 100 && blocks > 100);
    }

    void connectFourAndHexBeatARandomPlayer() {
        QVERIFY(winsAgainstChance<ConnectFour>() >= 98);
        QVERIFY(winsAgainstChance<Hex>() >= 98);
    }

    void connectFourKnowsEachLineAndNoneAcrossColumns() {
        for (const std::vector<int>& won :
             std::vector<std::vector<int>>{{0, 1, 0, 1, 0, 1, 0},
                                           {3, 3, 4, 4, 5, 5, 6},
                                           {0, 1, 1, 2, 2, 3, 2, 3, 3, 6, 3},
                                           {6, 5, 5, 4, 4, 3, 4, 3, 3, 0, 3}}) {
            QCOMPARE(after(ConnectFour(), won).reward(0), 1.0);
            QVERIFY(!after(ConnectFour(), {won.begin(), won.end() - 1}).isTerminal());
        }
        const ConnectFour tall = after(ConnectFour(), {0, 0, 6, 0, 0, 6, 0, 5, 0, 5, 1});
        QVERIFY(!tall.isTerminal());
        QCOMPARE(actionsIn(tall), (std::vector{1, 2, 3, 4, 5, 6}));
    }

    void hexIsWonOnlyByAChainBetweenAPlayersOwnSides() {
        const auto withChain = [](int first, int step) {
            Hex game;
            for (int stone = 0; stone < 7; ++stone) {
                game.apply(first + (stone * step));
                if (stone < 6) {
                    game.apply(std::array{16, 24, 32, 22, 30, 38}[stone]);
                }
            }
            return game;
        };
        QCOMPARE(withChain(3, 8).reward(0), 1.0);
        QCOMPARE(withChain(6, 7).reward(0), 1.0);
        QVERIFY(!withChain(0, 9).isTerminal());
        QVERIFY(!withChain(0, 1).isTerminal());
    }
};

SANDTABLE_TEST(BoardGamesTest);

} // namespace sandtable

#include "BoardGamesTest.moc"
