#pragma once

#include "project/scenarios/TestPlan.h"
#include "sim/debug/Coverage.h"
#include "sim/debug/HeatMap.h"

namespace sandtable {

struct RunResult {
    PlannedRun run;
    std::int64_t ticks = 0;
    std::uint64_t hash = 0;
    std::vector<std::string> failures; ///< A sentence for each assertion that failed.
    std::int64_t firstFailure = 0;     ///< The tick.
    std::vector<std::optional<double>> measures;
    double realSeconds = 0.0;

    bool passed() const { return failures.empty(); }
};

struct TestResults {
    std::vector<RunResult> runs; ///< In order. After a cancel, those that were finished.
    NodeCounts coverage;
    /// Summed over all runs, if the plan asks for them. Exposure is too dear.
    std::map<Heat, HeatGrid> heat;
    /// Errors of the variants that did not compile, whose runs have failed; and warnings of
    /// assertions that no run set off.
    Problems problems;
};

/// It is given each failure's recording, from any thread.
using FailureKeeper = std::function<void(const RunResult&, const Recording&)>;

/// Makes the runs side by side, each on one thread. With plugins, whose code may share state, it
/// makes them one after another.
TestResults runScenarios(const TestPlan& plan, const Plugins& plugins, const WorkContext& work,
                         const FailureKeeper& keep = {});

} // namespace sandtable
