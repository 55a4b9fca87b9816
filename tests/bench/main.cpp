#include "tests/bench/Comparison.h"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <iostream>
#include <map>
#include <utility>

namespace sandtable {
namespace {

/// Passes results on to the usual reporter, and keeps each benchmark's best time.
class RatioReporter final : public benchmark::BenchmarkReporter {
public:
    bool ReportContext(const Context& context) override { return m_usual->ReportContext(context); }
    void Finalize() override { m_usual->Finalize(); }

    void ReportRuns(const std::vector<Run>& runs) override {
        m_usual->ReportRuns(runs);
        for (const Run& run : runs) {
            if (run.run_type == Run::RT_Iteration) {
                const double time = run.GetAdjustedRealTime();
                double& best = m_best.try_emplace(run.run_name.function_name, time).first->second;
                best = std::min(best, time);
            }
        }
    }

    // On standard error, so that --benchmark_format=json stays valid.
    void printRatio(const std::string& name) const {
        if (m_best.contains(name + "/ours") && m_best.contains(name + "/baseline")) {
            std::cerr << fmt::format("{:<16} speed-up {:.2f}\n", name,
                                     m_best.at(name + "/baseline") / m_best.at(name + "/ours"));
        }
    }

private:
    benchmark::BenchmarkReporter* m_usual = benchmark::CreateDefaultDisplayReporter();
    std::map<std::string, double> m_best;
};

void registerSide(const std::string& name, const std::function<void()>& work,
                  const std::function<void()>& prepare, const std::function<void()>& checkOnce,
                  std::optional<int> iterations) {
    const auto run = [work, prepare, checkOnce](benchmark::State& state) {
        checkOnce();
        while (state.KeepRunning()) {
            if (prepare) {
                state.PauseTiming();
                prepare();
                state.ResumeTiming();
            }
            work();
        }
    };
    auto* registered =
        benchmark::RegisterBenchmark(name.c_str(), run)->Unit(benchmark::kMillisecond);
    if (iterations) {
        registered->Iterations(*iterations);
    }
}

int runBenchmarks(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    if (argc == 2 && std::string_view(argv[1]) == "--hour") {
        std::cerr << "rts: " << checkAnHourOfMemory() << '\n';
        return 0;
    }
    const bool checkOnly = argc == 2 && std::string_view(argv[1]) == "--check";
    if (!checkOnly && benchmark::ReportUnrecognizedArguments(argc, argv)) {
        return 2;
    }
    std::vector<Comparison> comparisons = brainComparisons();
    std::ranges::move(bakeComparisons(), std::back_inserter(comparisons));
    std::ranges::move(gridComparisons(), std::back_inserter(comparisons));
    std::ranges::move(crowdComparisons(), std::back_inserter(comparisons));
    std::ranges::move(flockComparisons(), std::back_inserter(comparisons));
    std::ranges::move(sightComparisons(), std::back_inserter(comparisons));
    std::ranges::move(worldComparisons(), std::back_inserter(comparisons));
    std::ranges::move(growthComparisons(), std::back_inserter(comparisons));
    std::ranges::move(mctsComparisons(), std::back_inserter(comparisons));
    std::ranges::move(matchingComparisons(), std::back_inserter(comparisons));
    std::ranges::move(graphViewComparisons(), std::back_inserter(comparisons));
    std::ranges::move(levelViewComparisons(), std::back_inserter(comparisons));
    std::ranges::move(sceneComparisons(), std::back_inserter(comparisons));
    for (Comparison& comparison : comparisons) {
        const auto checkOnce = [&comparison] {
            if (const auto check = std::exchange(comparison.check, nullptr)) {
                std::cerr << comparison.name << ": " << check() << '\n';
            }
        };
        if (checkOnly) {
            checkOnce();
        }
        registerSide(comparison.name + "/ours", comparison.ours, comparison.prepareOurs, checkOnce,
                     comparison.iterations);
        registerSide(comparison.name + "/baseline", comparison.baseline, comparison.prepareBaseline,
                     checkOnce, comparison.iterations);
    }
    if (!checkOnly) {
        RatioReporter reporter;
        benchmark::RunSpecifiedBenchmarks(&reporter);
        for (const Comparison& comparison : comparisons) {
            reporter.printRatio(comparison.name);
        }
    }
    benchmark::ClearRegisteredBenchmarks(); // They hold widgets, which must not outlive main.
    return 0;
}

} // namespace
} // namespace sandtable

int main(int argc, char** argv) {
    try {
        return sandtable::runBenchmarks(argc, argv);
    } catch (const std::exception& error) {
        std::cerr << "error: " << error.what() << '\n';
        return 1;
    }
}
