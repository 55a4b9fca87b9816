#pragma once

#include <functional>
#include <memory>
#include <optional>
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
    /// For work that changes as it goes on: how often each side runs in one repetition.
    std::optional<int> iterations;
};

/// A workload that is made when it is first used, so that running one benchmark sets up no other.
/// Copies share it.
template <class Workload>
class Lazy {
public:
    Workload* operator->() const {
        std::optional<Workload>& workload = *m_workload;
        return workload ? &*workload : &workload.emplace();
    }

private:
    std::shared_ptr<std::optional<Workload>> m_workload =
        std::make_shared<std::optional<Workload>>();
};

std::vector<Comparison> bakeComparisons();
std::vector<Comparison> brainComparisons();
std::vector<Comparison> crowdComparisons();
std::vector<Comparison> flockComparisons();
std::vector<Comparison> gridComparisons();
std::vector<Comparison> growthComparisons();
std::vector<Comparison> matchingComparisons();
std::vector<Comparison> mctsComparisons();
std::vector<Comparison> sightComparisons();
std::vector<Comparison> worldComparisons();
std::vector<Comparison> graphViewComparisons();
std::vector<Comparison> levelViewComparisons();
std::vector<Comparison> sceneComparisons();

/// Plays the RTS sample for a simulated hour. It throws if its memory goes on rising.
std::string checkAnHourOfMemory();

} // namespace sandtable
