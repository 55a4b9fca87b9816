#include "project/scenarios/TestPlan.h"

#include "project/Inheritance.h"
#include "project/Sections.h"
#include "project/compile/Validators.h"
#include "project/scenarios/Descriptors.h"
#include "project/scenarios/Sides.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

std::vector<Record> partsByName(const Scenario& scenario, ObjectKind kind) {
    const ScenarioTableKind& part = *findScenarioTableKind(kind);
    std::vector<Record> records = recordsOf(scenario.*part.table, part.descriptor());
    std::ranges::stable_sort(records, {}, &Record::name);
    return records;
}

/// To the results, swapping sides is one more pooled sweep, of 0 and 1.
void addSweepOfSides(PlannedScenario& planned) {
    Fields sides(sweepDescriptor());
    sides["values"] = ValueList{{0.0, 1.0}};
    sides["pooled"] = true;
    planned.sweeps.push_back({Id(), "Sides swapped", sides});
    planned.setters.emplace_back([settings = planned.settings](Project& swept, double value) {
        if (value != 0) {
            swapSides(swept, settings);
        }
    });
}

PlannedScenario planScenario(const Project& project, const ObjectRef& object) {
    const Scenario& scenario = *project.scenarios.at(object.id);
    PlannedScenario planned{object.id,
                            scenario.name,
                            sectionsOf(project, object).front().resolved(),
                            partsByName(scenario, ObjectKind::Assertion),
                            partsByName(scenario, ObjectKind::Measure),
                            partsByName(scenario, ObjectKind::Sweep)};
    std::ranges::stable_sort(planned.sweeps, {}, isPooled);
    for (const Record& sweep : planned.sweeps) {
        SweepTarget found = findSweepTarget(project, sweep.fields.get<std::string>("target"))
                                .value_or(SweepTarget());
        planned.setters.emplace_back([target = std::move(found)](Project& swept, double value) {
            setSwept(swept, target, value);
        });
    }
    if (swapsSides(planned.settings)) {
        addSweepOfSides(planned);
    }
    return planned;
}

/// The last sweep's values change fastest.
std::vector<double> combination(const std::vector<Record>& sweeps, std::size_t number) {
    std::vector<double> values(sweeps.size());
    for (std::size_t sweep = sweeps.size(); sweep-- > 0;) {
        const std::vector<Value>& offered = sweeps[sweep].fields.get<ValueList>("values").items;
        values[sweep] = std::get<double>(
            convertTo({FieldType::Float}, offered[number % offered.size()]).value_or(0.0));
        number /= offered.size();
    }
    return values;
}

std::size_t variantsInPool(const std::vector<Record>& sweeps) {
    std::size_t count = 1;
    for (const Record& sweep : sweeps) {
        count *= isPooled(sweep) ? sweep.fields.get<ValueList>("values").items.size() : 1;
    }
    return count;
}

std::string sweptText(const std::vector<Record>& sweeps, const std::vector<double>& values,
                      bool isOfPool) {
    std::vector<std::string> parts(sweeps.size());
    std::ranges::transform(sweeps, values, parts.begin(), [&](const Record& sweep, double value) {
        return isOfPool && isPooled(sweep) ? sweep.name + " pooled"
                                           : fmt::format("{} = {}", sweep.name, value);
    });
    return fmt::format("{}", fmt::join(parts, ", "));
}

Problems obstaclesTo(const Project& project, const std::vector<ObjectRef>& scenarios) {
    Problems obstacles;
    for (Problem& problem : validate(project)) {
        const bool isOfOne = problem.code != "field.unknown" &&
                             std::ranges::any_of(scenarios, [&](const ObjectRef& scenario) {
                                 return problem.file == fileOf(project, scenario);
                             });
        if (isOfOne || problem.severity == Severity::Error) {
            problem.severity = Severity::Error;
            obstacles.push_back(std::move(problem));
        }
    }
    return obstacles;
}

} // namespace

bool isPooled(const Record& sweep) {
    return sweep.fields.get<bool>("pooled");
}

std::string TestPlan::labelOfPool(std::size_t variant) const {
    return sweptText(scenarioOf(variant).sweeps, variants[variant].values, true);
}

std::string TestPlan::labelOf(std::size_t variant) const {
    return sweptText(scenarioOf(variant).sweeps, variants[variant].values, false);
}

Compilation TestPlan::compileVariant(std::size_t variant, const WorkContext& work,
                                     const Compilation& previous) const {
    const PlannedScenario& scenario = scenarioOf(variant);
    Project swept = project;
    for (std::size_t sweep = 0; sweep < scenario.setters.size(); ++sweep) {
        scenario.setters[sweep](swept, variants[variant].values[sweep]);
    }
    swept.scenarios.clear();
    return compile(swept, work, {scenario.settings.get<Id>("level"), previous});
}

Recording TestPlan::setUp(const PlannedRun& run, std::shared_ptr<const Bundle> bundle) const {
    const PlannedScenario& scenario = scenarioOf(run.variant);
    return {.bundle = std::move(bundle),
            .level = scenario.settings.get<Id>("level"),
            .seed = run.seed,
            .inputs = project.scenarios.at(scenario.id)->inputs};
}

tl::expected<TestPlan, Problems> planTests(const Project& project, const TestChoice& choice) {
    std::vector<ObjectRef> chosen = listObjects(project, ObjectKind::Scenario);
    std::erase_if(chosen, [&](const ObjectRef& one) {
        return !choice.scenario.empty() && one.id != choice.scenario;
    });
    if (Problems obstacles = obstaclesTo(project, chosen); !obstacles.empty()) {
        return tl::make_unexpected(std::move(obstacles));
    }
    TestPlan plan{project};
    for (const auto& [id, archetype] : project.archetypes) {
        plan.ancestry[id] = lineageOf(project, id);
    }
    std::size_t number = 0;
    for (const ObjectRef& object : chosen) {
        const PlannedScenario& scenario =
            plan.scenarios.emplace_back(planScenario(project, object));
        const std::size_t seeds =
            choice.seeds > 0 ? choice.seeds : scenario.settings.get<std::int32_t>("seeds");
        std::size_t variants = 1;
        for (const Record& sweep : scenario.sweeps) {
            variants = std::min(variants * sweep.fields.get<ValueList>("values").items.size(),
                                TestPlan::mostRuns + 1);
        }
        if (number + (variants * seeds) > TestPlan::mostRuns) {
            return tl::make_unexpected(Problems{problemWith(
                project, object, Severity::Error, "limit.test_runs",
                fmt::format("takes the tests past the limit of {} runs", TestPlan::mostRuns),
                "Use fewer seeds or values.")});
        }
        const std::uint64_t firstSeed = scenario.settings.get<std::int32_t>("first_seed");
        for (std::size_t variant = 0; variant < variants; ++variant) {
            for (std::size_t seed = 0; seed < seeds; ++seed, ++number) {
                if (number % choice.shards == choice.shard) {
                    plan.runs.push_back({number, plan.variants.size(), firstSeed + seed});
                }
            }
            plan.variants.push_back(
                {plan.scenarios.size() - 1, combination(scenario.sweeps, variant),
                 plan.variants.size() - (variant % variantsInPool(scenario.sweeps))});
        }
    }
    return plan;
}

} // namespace sandtable
