#pragma once

#include "project/compile/Compile.h"
#include "project/scenarios/Subjects.h"
#include "project/scenarios/Sweeps.h"
#include "sim/replay/Recording.h"

namespace sandtable {

/// A scenario, resolved.
struct PlannedScenario {
    Id id;
    std::string name;
    Fields settings;
    // Each by name.
    std::vector<Record> assertions;
    std::vector<Record> measures;
    std::vector<Record> sweeps; ///< Those that are pooled come last.
    /// By sweep. Each changes a project to one of its values.
    std::vector<std::function<void(Project&, double)>> setters;
};

/// A scenario with one value for each of its sweeps.
struct Variant {
    std::size_t scenario = 0;
    std::vector<double> values;
    /// The first of the variants that differ from it only in pooled sweeps. They lie together.
    std::size_t pool = 0;
};

bool isPooled(const Record& sweep);

struct PlannedRun {
    std::size_t number = 0; ///< Among the runs of all shards.
    std::size_t variant = 0;
    std::uint64_t seed = 0;
};

struct TestChoice {
    Id scenario;           ///< Empty for all.
    std::size_t seeds = 0; ///< 0 for each scenario's own.
    /// It takes the runs whose numbers leave this remainder.
    std::size_t shard = 0;
    std::size_t shards = 1;
};

/// The runs to make. It keeps the project as it was.
struct TestPlan {
    static constexpr std::size_t mostRuns = 1'000'000;

    Project project;
    Ancestry ancestry;
    std::vector<PlannedScenario> scenarios;
    std::vector<Variant> variants;
    std::vector<PlannedRun> runs; ///< In order.
    bool drawsHeat = false;       ///< Whether the results should have heat maps.

    const PlannedScenario& scenarioOf(std::size_t variant) const {
        return scenarios[variants[variant].scenario];
    }
    /// Such as "Range of Guard = 9". Empty without sweeps.
    std::string labelOf(std::size_t variant) const;
    /// The same for all of its pool, such as "Range of Guard = 9, Side pooled".
    std::string labelOfPool(std::size_t variant) const;
    /// The scenario's level, with the variant's values. `previous` saves baking again.
    Compilation compileVariant(std::size_t variant, const WorkContext& work,
                               const Compilation& previous = {}) const;
    /// A run that is yet to be made: it has its inputs, and no ticks.
    Recording setUp(const PlannedRun& run, std::shared_ptr<const Bundle> bundle) const;
};

/// Refuses a project with errors, and a chosen scenario with any problem at all.
tl::expected<TestPlan, Problems> planTests(const Project& project, const TestChoice& choice);

} // namespace sandtable
