#pragma once

#include "Stones.h"

#include <string>

/// An action is a column. Each is a byte of the board, whose top two bits stay empty so that no
/// line runs on into the next column.
class ConnectFour : public Stones {
public:
    static constexpr const char* rules = "Get four in a row. Name a column, from 1 to 7.";

    void legalActions(std::vector<Action>& actions) const {
        for (std::uint64_t open = topRow & ~taken(); open != 0; open &= open - 1) {
            actions.push_back(std::countr_zero(open) / 8);
        }
    }
    bool isTerminal() const { return isWon() || (taken() & topRow) == topRow; }

    void apply(Action column) {
        const std::uint64_t stone = (taken() + (std::uint64_t{1} << (column * 8))) & ~taken();
        const std::uint64_t stones = own() | stone;
        place(stone, (foursAlong(stones, 1) | foursAlong(stones, 7) | foursAlong(stones, 8) |
                      foursAlong(stones, 9)) != 0);
    }

    static std::string nameOf(Action column) { return std::to_string(column + 1); }

    std::string picture() const {
        std::string text;
        for (int row = 5; row >= 0; --row) {
            for (int column = 0; column < 7; ++column) {
                text += {' ', letterAt((column * 8) + row)};
            }
            text += '\n';
        }
        return text + " 1 2 3 4 5 6 7\n";
    }

private:
    static constexpr std::uint64_t topRow = 0x20'20'20'20'20'20'20;

    static std::uint64_t foursAlong(std::uint64_t stones, unsigned step) {
        const std::uint64_t pairs = stones & (stones >> step);
        return pairs & (pairs >> (2 * step));
    }
};
