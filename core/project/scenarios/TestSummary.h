#pragma once

#include "project/scenarios/TestRunner.h"

namespace sandtable {

struct Interval {
    double low = 0.0;
    double high = 0.0;
};

/// Wilson's score interval, at 95%. It stays within 0 and 1, also when all or none passed.
Interval intervalOfRate(std::size_t passed, std::size_t runs);

/// Of one measure, over the runs that gave it.
struct Spread {
    std::size_t count = 0;
    double mean = 0.0;
    double margin = 0.0; ///< Student's t interval of the mean, at 95%, is this far to each side.
    double least = 0.0;
    double most = 0.0;

    static Spread of(const std::vector<double>& values);
};

struct VariantSummary {
    std::size_t variant = 0; ///< The first of its pool.
    std::span<const RunResult> runs;
    std::size_t passed = 0;
    Interval rate;
    std::vector<Spread> measures;
};

/// For the pools that had runs. `results` must outlive them.
std::vector<VariantSummary> summarise(const TestPlan& plan, const TestResults& results);

// Users' text stays text in both.

std::string writeJUnit(const TestPlan& plan, const TestResults& results);
/// A row for each run. The columns follow from the project alone, so shards' rows can be joined.
std::string writeCsv(const TestPlan& plan, const TestResults& results);

} // namespace sandtable
