#pragma once

#include "tests/support/brains/Rig.h"

namespace sandtable {

/// Chance from one seed, so that a failing case can be named by it.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : m_stream(RandomStream::forActor(seed, Id("dice"))) {}

    /// From `min` up to but not including `max`.
    int roll(int min, int max) {
        return min + static_cast<int>(m_stream.next() % static_cast<std::uint32_t>(max - min));
    }
    bool oneIn(int times) { return roll(0, times) == 0; }
    std::string among(const std::vector<std::string>& options) {
        return options[roll(0, static_cast<int>(options.size()))];
    }

private:
    RandomStream m_stream;
};

/// Graphs of every kind that run one another, with no errors. `depth` is that of the first, "main".
/// Their expressions keep to the forms that the reference knows.
BrainLibrary randomLibrary(Dice& dice, int depth);

/// One node a line, with the fields that are not at their defaults.
std::string outlineOf(const BrainLibrary& library);

} // namespace sandtable
