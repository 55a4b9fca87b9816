#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

/// What the three games share: two players take turns to put a stone on a bit of a board.
class Stones {
public:
    using Action = int;

    int player() const { return m_player; }
    double reward(int player) const {
        if (m_winner == nobody) {
            return 0.5;
        }
        return m_winner == player ? 1.0 : 0.0;
    }

protected:
    bool isWon() const { return m_winner != nobody; }
    std::uint64_t taken() const { return m_stones[0] | m_stones[1]; }
    /// Those of the player whose turn it is.
    std::uint64_t own() const { return m_stones[m_player]; }

    void place(std::uint64_t stone, bool wins) {
        m_stones[m_player] |= stone;
        m_winner = wins ? m_player : nobody;
        m_player = 1 - m_player;
    }

    char letterAt(int bit) const {
        if (((taken() >> bit) & 1U) == 0) {
            return '.';
        }
        return ((m_stones[0] >> bit) & 1U) != 0 ? 'X' : 'O';
    }

    static void appendBits(std::uint64_t bits, std::vector<Action>& actions) {
        for (; bits != 0; bits &= bits - 1) {
            actions.push_back(std::countr_zero(bits));
        }
    }

private:
    static constexpr int nobody = -1;

    std::array<std::uint64_t, 2> m_stones{};
    int m_player = 0;
    int m_winner = nobody;
};
