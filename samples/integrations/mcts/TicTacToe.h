#pragma once

#include "Stones.h"

#include <algorithm>
#include <string>

/// An action is a cell, row by row from 0.
class TicTacToe : public Stones {
public:
    static constexpr const char* rules = "Get three in a row. Name a cell, such as b2.";

    void legalActions(std::vector<Action>& actions) const { appendBits(board & ~taken(), actions); }
    bool isTerminal() const { return isWon() || taken() == board; }

    void apply(Action cell) {
        // In octal, a digit is a row.
        constexpr std::array<std::uint64_t, 8> lines{0007, 0070, 0700, 0111,
                                                     0222, 0444, 0421, 0124};
        const std::uint64_t stone = std::uint64_t{1} << cell;
        place(stone, std::ranges::any_of(lines, [stones = own() | stone](std::uint64_t line) {
                  return (stones & line) == line;
              }));
    }

    static std::string nameOf(Action cell) { return {"abc"[cell % 3], "123"[cell / 3]}; }

    std::string picture() const {
        std::string text = "  a b c\n";
        for (int row = 0; row < 3; ++row) {
            text += std::to_string(row + 1);
            for (int column = 0; column < 3; ++column) {
                text += {' ', letterAt((row * 3) + column)};
            }
            text += '\n';
        }
        return text;
    }

private:
    static constexpr std::uint64_t board = 0777;
};
