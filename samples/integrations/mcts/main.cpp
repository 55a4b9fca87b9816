// Play tic-tac-toe, Connect Four or Hex against the search, or watch it play itself.
#include "ConnectFour.h"
#include "Hex.h"
#include "TicTacToe.h"

#include <sandtable/mcts.h>

#include <cctype>
#include <iostream>
#include <thread>

namespace {

namespace mcts = sandtable::mcts;

constexpr std::uint64_t iterationsPerMove = 200'000;

/// Nothing once the input has ended.
template <class Game>
std::optional<int> askPerson(const Game& game) {
    std::vector<int> actions;
    game.legalActions(actions);
    std::cout << "Your move: " << std::flush;
    for (std::string typed; std::cin >> typed;) {
        typed[0] = static_cast<char>(std::tolower(static_cast<unsigned char>(typed[0])));
        if (const auto found = std::ranges::find(actions, typed, Game::nameOf);
            found != actions.end()) {
            return *found;
        }
        std::cout << "That is not a move. Try " << Game::nameOf(actions[0]) << ": " << std::flush;
    }
    return std::nullopt;
}

template <class Game>
std::optional<int> askSearch(mcts::Search<Game>& search) {
    const std::optional best = search.run({.iterations = iterationsPerMove}).best;
    if (!best) {
        return std::nullopt;
    }
    std::cout << "XO"[search.state().player()] << " plays " << Game::nameOf(best->action) << ": "
              << best->visits << " visits, worth " << best->value << ".\n";
    return best->action;
}

/// `person` is the player who types, or -1 for neither.
template <class Game>
void play(int person) {
    mcts::Search<Game> search(Game(),
                              {.threads = std::max(1U, std::thread::hardware_concurrency())});
    const Game& game = search.state();
    std::cout.precision(2);
    std::cout << Game::rules << "\n\n" << game.picture() << '\n';
    while (!game.isTerminal()) {
        const std::optional action = game.player() == person ? askPerson(game) : askSearch(search);
        if (!action) {
            return;
        }
        search.advance(*action);
        std::cout << '\n' << game.picture() << '\n';
    }
    if (game.reward(0) == game.reward(1)) {
        std::cout << "It is a draw.\n";
    } else {
        std::cout << (game.reward(0) > game.reward(1) ? 'X' : 'O') << " wins.\n";
    }
}

bool play(const std::string& game, const std::string& turn) {
    const std::array<std::string, 3> turns{"watch", "first", "second"};
    const auto person = static_cast<int>(std::ranges::find(turns, turn) - turns.begin()) - 1;
    if (person > 1) {
        return false;
    }
    if (game == "tic-tac-toe") {
        play<TicTacToe>(person);
    } else if (game == "connect-four") {
        play<ConnectFour>(person);
    } else if (game == "hex") {
        play<Hex>(person);
    } else {
        return false;
    }
    return true;
}

} // namespace

int main(int argc, char** argv) {
    try {
        if ((argc == 2 || argc == 3) && play(argv[1], argc == 3 ? argv[2] : "first")) {
            return 0;
        }
        std::cerr << "Usage: board-games tic-tac-toe|connect-four|hex [first|second|watch]\n";
        return 2;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
