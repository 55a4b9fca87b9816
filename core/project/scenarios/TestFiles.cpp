#include "project/scenarios/TestSummary.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

/// XML cannot hold most control characters at all, so those become spaces.
std::string xmlText(std::string_view text) {
    std::string escaped;
    for (const char letter : text) {
        if (std::string_view("<>&\"\n").find(letter) != std::string_view::npos) {
            escaped += fmt::format("&#{};", static_cast<int>(letter));
        } else {
            escaped += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
        }
    }
    return escaped;
}

/// A spreadsheet would take a leading sign for a formula, so an apostrophe goes before it.
std::string csvText(std::string_view text) {
    std::string quoted = text.find_first_of("=+-@\t\r") == 0 ? "\"'" : "\"";
    for (const char letter : text) {
        quoted.append(letter == '"' ? 2 : 1, letter);
    }
    return quoted + '"';
}

std::vector<std::string> columnsOf(const TestPlan& plan,
                                   std::vector<Record> PlannedScenario::* parts) {
    std::set<std::string> names;
    for (const PlannedScenario& scenario : plan.scenarios) {
        std::ranges::transform(scenario.*parts, std::inserter(names, names.end()), &Record::name);
    }
    return {names.begin(), names.end()};
}

template <class Values>
std::string cellsOf(const std::vector<std::string>& columns, const std::vector<Record>& parts,
                    const Values& values) {
    std::string cells;
    for (const std::string& column : columns) {
        const std::size_t place = std::ranges::find(parts, column, &Record::name) - parts.begin();
        const std::optional<double> value =
            place < parts.size() ? std::optional<double>(values[place]) : std::nullopt;
        cells += value ? fmt::format(",{}", *value) : ",";
    }
    return cells;
}

} // namespace

std::string writeJUnit(const TestPlan& plan, const TestResults& results) {
    std::string suites;
    std::size_t failures = 0;
    for (const VariantSummary& summary : summarise(plan, results)) {
        const std::string label = plan.labelOfPool(summary.variant);
        const std::string name =
            xmlText(plan.scenarioOf(summary.variant).name + (label.empty() ? "" : ", " + label));
        failures += summary.runs.size() - summary.passed;
        suites += fmt::format("  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\">\n", name,
                              summary.runs.size(), summary.runs.size() - summary.passed);
        for (const RunResult& result : summary.runs) {
            const std::string own = plan.labelOf(result.run.variant);
            suites += fmt::format(R"(    <testcase classname="{}" name="seed {}{}" time="{:.3f}")",
                                  name, result.run.seed, own == label ? "" : ", " + xmlText(own),
                                  result.realSeconds);
            suites += result.passed()
                          ? "/>\n"
                          : fmt::format(
                                ">\n      <failure message=\"{}\">{}</failure>\n    </testcase>\n",
                                xmlText(result.failures.front()),
                                xmlText(fmt::format("{}", fmt::join(result.failures, "\n"))));
        }
        suites += "  </testsuite>\n";
    }
    return fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"{}\" "
                       "tests=\"{}\" failures=\"{}\">\n{}</testsuites>\n",
                       xmlText(plan.project.settings->name), results.runs.size(), failures, suites);
}

std::string writeCsv(const TestPlan& plan, const TestResults& results) {
    const std::vector<std::string> sweeps = columnsOf(plan, &PlannedScenario::sweeps);
    const std::vector<std::string> measures = columnsOf(plan, &PlannedScenario::measures);
    std::string text = "run,scenario,seed,passed,ticks";
    for (const std::vector<std::string>* columns : {&sweeps, &measures}) {
        for (const std::string& column : *columns) {
            text += ',' + csvText(column);
        }
    }
    text += ",failures\n";
    for (const RunResult& result : results.runs) {
        const PlannedScenario& scenario = plan.scenarioOf(result.run.variant);
        text +=
            fmt::format("{},{},{},{:d},{}{}{},{}\n", result.run.number, csvText(scenario.name),
                        result.run.seed, result.passed(), result.ticks,
                        cellsOf(sweeps, scenario.sweeps, plan.variants[result.run.variant].values),
                        cellsOf(measures, scenario.measures, result.measures),
                        csvText(fmt::format("{}", fmt::join(result.failures, " "))));
    }
    return text;
}

} // namespace sandtable
