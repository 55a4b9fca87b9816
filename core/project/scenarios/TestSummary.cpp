#include "project/scenarios/TestSummary.h"

#include <numeric>

namespace sandtable {
namespace {

constexpr double normalQuantile = 1.959963984540054;

double studentQuantile(std::size_t freedom) {
    constexpr std::array fewest{12.706, 4.303, 3.182, 2.776};
    if (freedom <= fewest.size()) {
        return fewest[freedom - 1];
    }
    // The Cornish-Fisher series, which is within 0.002 from there on.
    constexpr std::array terms{2.37227, 2.82250, 2.55585, 1.58953};
    double quantile = normalQuantile;
    double power = 1.0;
    for (const double term : terms) {
        power *= static_cast<double>(freedom);
        quantile += term / power;
    }
    return quantile;
}

} // namespace

Interval intervalOfRate(std::size_t passed, std::size_t runs) {
    if (runs == 0) {
        return {0.0, 1.0};
    }
    constexpr double square = normalQuantile * normalQuantile;
    const auto hits = static_cast<double>(passed);
    const auto all = static_cast<double>(runs);
    const double middle = (hits + (square / 2)) / (all + square);
    const double reach =
        normalQuantile * std::sqrt((hits * (all - hits) / all) + (square / 4)) / (all + square);
    return {passed == 0 ? 0.0 : middle - reach, passed == runs ? 1.0 : middle + reach};
}

Spread Spread::of(const std::vector<double>& values) {
    if (values.empty()) {
        return {};
    }
    const auto count = static_cast<double>(values.size());
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
    double squares = 0.0;
    for (const double value : values) {
        squares += (value - mean) * (value - mean);
    }
    const auto [least, most] = std::ranges::minmax(values);
    return {values.size(), mean,
            least < most
                ? studentQuantile(values.size() - 1) * std::sqrt(squares / (count - 1) / count)
                : 0.0,
            least, most};
}

std::vector<VariantSummary> summarise(const TestPlan& plan, const TestResults& results) {
    std::vector<VariantSummary> summaries;
    for (auto first = results.runs.begin(); first != results.runs.end();) {
        const std::size_t variant = plan.variants[first->run.variant].pool;
        const auto end = std::find_if(first, results.runs.end(), [&](const RunResult& result) {
            return plan.variants[result.run.variant].pool != variant;
        });
        VariantSummary& summary = summaries.emplace_back(VariantSummary{variant, {first, end}});
        summary.passed = std::ranges::count_if(summary.runs, &RunResult::passed);
        summary.rate = intervalOfRate(summary.passed, summary.runs.size());
        for (std::size_t measure = 0; measure < plan.scenarioOf(variant).measures.size();
             ++measure) {
            std::vector<double> values;
            for (const RunResult& result : summary.runs) {
                if (const std::optional<double> value = result.measures[measure]) {
                    values.push_back(*value);
                }
            }
            summary.measures.push_back(Spread::of(values));
        }
        first = end;
    }
    return summaries;
}

} // namespace sandtable
