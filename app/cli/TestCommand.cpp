#include "app/cli/Inputs.h"
#include "app/threads/ThreadPool.h"
#include "project/compile/Resolve.h"
#include "project/scenarios/TestSummary.h"

#include <fmt/format.h>
#include <mutex>

namespace sandtable {
namespace {

/// Writes the recordings of failed runs.
class FailureFiles {
public:
    FailureFiles(const TestPlan& plan, const Arguments& arguments, Report& report)
        : m_plan(plan), m_report(report),
          m_folder(pathFromUtf8(arguments.failures.empty() ? "sandtable-failures"
                                                           : arguments.failures)) {}

    void keep(const RunResult& result, const Recording& recording) {
        const FilePath path =
            m_folder /
            pathFromUtf8(fmt::format("{}-{}{}", m_plan.scenarioOf(result.run.variant).id.text(),
                                     result.run.number, recordingExtension));
        const Result<void> written = writeFile(path, packRecording(recording));
        const std::scoped_lock lock(m_mutex);
        if (m_report.accept(written)) {
            paths[result.run.number] = toUtf8(path);
        }
    }

    std::map<std::size_t, std::string> paths; ///< By run.

private:
    const TestPlan& m_plan;
    Report& m_report;
    FilePath m_folder;
    std::mutex m_mutex;
};

Json describeVariant(const TestPlan& plan, const VariantSummary& summary, Report& report) {
    const PlannedScenario& scenario = plan.scenarioOf(summary.variant);
    const std::string label = plan.labelOfPool(summary.variant);
    report.line(fmt::format("{}{}: {} of {} passed (95%: {:.0f} to {:.0f}%)", scenario.name,
                            label.empty() ? "" : ", " + label, summary.passed, summary.runs.size(),
                            summary.rate.low * 100, summary.rate.high * 100));
    Json values = Json::object();
    for (std::size_t sweep = 0; sweep < scenario.sweeps.size(); ++sweep) {
        if (!isPooled(scenario.sweeps[sweep])) {
            values.add(scenario.sweeps[sweep].name, plan.variants[summary.variant].values[sweep]);
        }
    }
    Json::Array measures;
    for (const Spread& spread : summary.measures) {
        const std::string& name = scenario.measures[measures.size()].name;
        report.line(spread.count == 0
                        ? fmt::format("  {}: none", name)
                        : fmt::format("  {}: {:.6g} ± {:.3g}, from {:.6g} to {:.6g} (n = {})", name,
                                      spread.mean, spread.margin, spread.least, spread.most,
                                      spread.count));
        measures.push_back(Json::object({{"name", name},
                                         {"runs", spread.count},
                                         {"mean", spread.mean},
                                         {"margin", spread.margin},
                                         {"least", spread.least},
                                         {"most", spread.most}})
                               .onOneLine());
    }
    return Json::object({{"scenario", scenario.name},
                         {"values", values},
                         {"passed", summary.passed},
                         {"failed", summary.runs.size() - summary.passed},
                         {"pass_rate_interval", Json::Array{summary.rate.low, summary.rate.high}},
                         {"measures", measures}});
}

void describeFailures(const TestPlan& plan, const TestResults& results, const FailureFiles& files,
                      const FilePath& folder, Report& report) {
    Json::Array failures;
    for (const RunResult& result : results.runs) {
        if (result.passed()) {
            continue;
        }
        const std::string* path = findIn(files.paths, result.run.number);
        const PlannedScenario& scenario = plan.scenarioOf(result.run.variant);
        const std::string label = plan.labelOf(result.run.variant);
        failures.push_back(
            Json::object({{"run", result.run.number},
                          {"scenario", scenario.name},
                          {"seed", result.run.seed},
                          {"tick", result.firstFailure},
                          {"messages", Json::arrayOf(result.failures, std::identity())},
                          {"recording", path != nullptr ? Json(*path) : Json()}}));
        Problem problem = problemWith(
            plan.project, {ObjectKind::Scenario, scenario.id}, Severity::Error, "scenario.failed",
            fmt::format("failed with seed {}{}", result.run.seed,
                        label.empty() ? "" : " and " + label),
            path != nullptr ? fmt::format("Open {} in the editor to watch it.", *path) : "");
        problem.message += fmt::format(" {}", fmt::join(result.failures, " "));
        report.problemsIn(folder, {problem});
    }
    report.value("passed", results.runs.size() - failures.size());
    report.value("failed", failures.size());
    report.line(fmt::format("{} passed, {} failed", results.runs.size() - failures.size(),
                            failures.size()));
    report.value("failures", std::move(failures));
}

Json describeCoverage(const Project& project, const NodeCounts& coverage, Report& report) {
    Json::Array all;
    for (const auto& [graph, nodes] : coverage) {
        const std::string graphName = findName(project, {ObjectKind::Graph, graph}).value_or("");
        std::vector<std::string> unused;
        for (const auto& [node, count] : nodes) {
            const std::string name =
                findName(project, {ObjectKind::Node, node, graph}).value_or("");
            all.push_back(
                Json::object({{"graph", graphName}, {"id", node}, {"node", name}, {"count", count}})
                    .onOneLine());
            if (count == 0) {
                unused.push_back(name);
            }
        }
        report.line(fmt::format("Coverage of {}: {} of {} nodes{}{}", graphName,
                                nodes.size() - unused.size(), nodes.size(),
                                unused.empty() ? "" : "; never ran: ", fmt::join(unused, ", ")));
    }
    return all;
}

std::optional<TestPlan> planFor(const StoredProject& stored, const Arguments& arguments,
                                Report& report) {
    const std::vector<Choice> choices = choicesOf(stored.project.scenarios);
    const std::optional<Id> only =
        arguments.scenario.empty()
            ? Id()
            : choose("scenario", arguments.scenario, choices, {}, arguments, report);
    if (!only) {
        return std::nullopt;
    }
    auto plan =
        planTests(stored.project, {*only, arguments.seeds, arguments.shard, arguments.shards});
    if (!plan) {
        report.problemsIn(stored.folder, plan.error());
        return std::nullopt;
    }
    if (choices.empty()) {
        report.problem({.severity = Severity::Warning,
                        .code = "scenario.none",
                        .message = "The project has no scenarios.",
                        .fix = "In the editor, play and choose Run > Save Run as Scenario.",
                        .file = arguments.input});
    }
    return std::move(*plan);
}

} // namespace

void testCommand(const Arguments& arguments, Report& report) {
    const auto stored = openProject(arguments, report);
    const auto plan = stored ? planFor(*stored, arguments, report) : std::nullopt;
    const auto plugins =
        plan ? pluginsFor(resolveAi(plan->project), arguments, report) : std::nullopt;
    if (!stored || !plan || !plugins) {
        return;
    }
    const ThreadPool pool(arguments.threads);
    FailureFiles files(*plan, arguments, report);
    const TestResults results = runScenarios(
        *plan, *plugins,
        {pool,
         {},
         [](std::size_t done, std::size_t total) { showProgress("Testing", done, total); }},
        [&](const RunResult& result, const Recording& recording) {
            files.keep(result, recording);
        });
    report.problemsIn(stored->folder, results.problems);
    report.value("variants",
                 Json::arrayOf(summarise(*plan, results), [&](const VariantSummary& summary) {
                     return describeVariant(*plan, summary, report);
                 }));
    report.value("coverage", describeCoverage(plan->project, results.coverage, report));
    describeFailures(*plan, results, files, stored->folder, report);
    if (!arguments.junit.empty()) {
        report.accept(writeFile(pathFromUtf8(arguments.junit), writeJUnit(*plan, results)));
    }
    if (!arguments.csv.empty()) {
        report.accept(writeFile(pathFromUtf8(arguments.csv), writeCsv(*plan, results)));
    }
}

} // namespace sandtable
