#pragma once

#include "Stones.h"

#include <string>

/// Seven cells a side. An action is a cell's bit: each row is a byte, whose top bit stays empty.
class Hex : public Stones {
public:
    static constexpr const char* rules =
        "X joins top to bottom, and O left to right. Name a cell, such as d4.";

    void legalActions(std::vector<Action>& actions) const { appendBits(board & ~taken(), actions); }
    bool isTerminal() const { return isWon(); } // A full board always has a winner.

    void apply(Action cell) {
        const std::uint64_t stone = std::uint64_t{1} << cell;
        const std::uint64_t chain = chainOf(stone, own() | stone);
        const std::uint64_t from = player() == 0 ? topRow : leftColumn;
        const std::uint64_t to = player() == 0 ? topRow << 48U : leftColumn << 6U;
        place(stone, (chain & from) != 0 && (chain & to) != 0);
    }

    static std::string nameOf(Action cell) { return {"abcdefg"[cell % 8], "1234567"[cell / 8]}; }

    std::string picture() const {
        std::string text = " a b c d e f g\n";
        for (int row = 0; row < 7; ++row) {
            text += std::string(row, ' ') + std::to_string(row + 1);
            for (int column = 0; column < 7; ++column) {
                text += {' ', letterAt((row * 8) + column)};
            }
            text += '\n';
        }
        return text;
    }

private:
    static constexpr std::uint64_t topRow = 0x7f;
    static constexpr std::uint64_t leftColumn = 0x01'01'01'01'01'01'01;
    static constexpr std::uint64_t board = topRow * leftColumn;

    static std::uint64_t chainOf(std::uint64_t stone, std::uint64_t stones) {
        std::uint64_t chain = stone;
        for (std::uint64_t before = 0; chain != before;) {
            before = chain;
            chain |= stones & (chain << 1U | chain >> 1U | chain << 7U | chain >> 7U | chain << 8U |
                               chain >> 8U);
        }
        return chain;
    }
};
