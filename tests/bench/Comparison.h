#pragma once

#include <functional>
#include <string>
#include <vector>

namespace sandtable {

/// The same work, done by the product and by a baseline.
struct Comparison {
    std::string name;
    std::function<void()> ours;
    std::function<void()> baseline;
    /// Runs before any timing. Says what it found, and throws if the two sides disagree.
    std::function<std::string()> check;
    /// Optional. Each runs before every run of its side, and is not timed.
    std::function<void()> prepareOurs;
    std::function<void()> prepareBaseline;
};

std::vector<Comparison> bakeComparisons();
std::vector<Comparison> brainComparisons();
std::vector<Comparison> graphViewComparisons();

} // namespace sandtable
