#pragma once

#include "base/Limits.h"
#include "brain/planning/Planner.h"
#include "brain/planning/SearchTree.h"

namespace sandtable {

/// The natural logarithm of a count above zero, by arithmetic that every runtime rounds alike.
double portableLog(double count);

/// One think's worth of UCT. Every step is part of the export's contract: see docs/planning.md.
class PlanSearch {
public:
    PlanSearch(const Planner& planner, const SearchTree& tree, const Tick& tick);

    /// Leaves the variables as it found them.
    void iterate(std::uint32_t count, double exploration);
    /// The most visited of the actions that are possible, and of those the best.
    std::optional<std::size_t> best();

private:
    /// A list of siblings: those after one outcome of a branch, or with 0 the first actions.
    struct Fork {
        std::uint16_t branch = 0;
        bool cameOff = false;
    };

    void iterateOnce(double exploration);
    /// Finds the actions that are possible now. False if there is none.
    bool listPossible();
    /// For each possible action, finds its branch at `fork`. Gives their visits in all.
    std::uint64_t findBranches(Fork fork);
    std::uint16_t firstAt(Fork fork) const;
    std::uint16_t grow(Fork fork, std::uint16_t action);
    /// 0 if no possible action has a branch.
    std::uint16_t mostPromising(std::uint64_t visits, double exploration) const;
    void record(std::span<const std::uint16_t> path, double reward);

    const Planner& m_planner;
    const SearchTree& m_tree;
    Tick m_tick;
    SearchTree::Summary m_summary;
    std::array<std::uint16_t, limits::planActions> m_possibleRoom{};
    std::span<const std::uint16_t> m_possible;
    std::array<std::uint16_t, limits::planActions> m_branchOf{}; ///< By action.
};

} // namespace sandtable
