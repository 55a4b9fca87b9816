#pragma once

#include "brain/NodeSetup.h"

namespace sandtable {

/// A Plan's tree, in an arena of fixed size within an actor's state. Branches are numbered from 1
/// as they are made, and 0 is none.
class SearchTree {
public:
    /// An action that was tried after those above it, each with one of its outcomes.
    struct Branch {
        double total = 0.0; ///< Of the rewards.
        std::uint64_t visits = 0;
        std::uint16_t action = 0;
        std::uint16_t sibling = 0;
        std::array<std::uint16_t, 2> after{}; ///< By whether the action came off: the first child.

        double value() const { return total / static_cast<double>(visits); }
    };

    struct Summary {
        double leastReward = 0.0;
        double mostReward = 0.0;
        std::uint32_t iterations = 0;
        std::uint16_t branches = 0;
        std::uint16_t first = 0;
    };

    /// It outlasts its node's run, for the debugger to show.
    SearchTree(NodeSetup& setup, std::size_t capacity)
        : m_capacity(capacity),
          m_offset(setup.lastingState<std::uint8_t>(offsetOf(capacity + 1)).offset) {}

    std::size_t capacity() const { return m_capacity; }

    Summary summary(const std::byte* state) const { return loadBytes<Summary>(state + m_offset); }
    Branch branch(const std::byte* state, std::size_t number) const {
        return loadBytes<Branch>(state + m_offset + offsetOf(number));
    }
    void store(std::byte* state, const Summary& summary) const {
        storeBytes(state + m_offset, summary);
    }
    void store(std::byte* state, std::size_t number, const Branch& branch) const {
        storeBytes(state + m_offset + offsetOf(number), branch);
    }
    void clear(std::byte* state) const {
        std::fill_n(state + m_offset, offsetOf(m_capacity + 1), std::byte{0});
    }

private:
    // They are hashed, so they must have no padding.
    static_assert(sizeof(Branch) == 24 && sizeof(Summary) == 24);

    static constexpr std::size_t offsetOf(std::size_t branch) {
        return sizeof(Summary) + ((branch - 1) * sizeof(Branch));
    }

    std::size_t m_capacity;
    std::size_t m_offset;
};

} // namespace sandtable
