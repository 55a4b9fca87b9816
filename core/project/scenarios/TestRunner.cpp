#include "project/scenarios/TestRunner.h"

#include "project/scenarios/Judges.h"
#include "sim/replay/Timeline.h"

#include <mutex>

namespace sandtable {
namespace {

/// One run of a scenario.
class Trial {
public:
    Trial(const TestPlan& plan, const PlannedScenario& scenario, History history)
        : m_timeline(std::move(history), TimelineOptions::keepingNothing()),
          m_ticks(std::max<std::int64_t>(
              ticksIn(scenario.settings.get<double>("seconds"), m_timeline.world().tickRate()), 1)),
          m_end(scenario.settings.get<Binding>("ends_when").text) {
        m_timeline.watch({.everyone = true});
        for (const Record& assertion : scenario.assertions) {
            m_judges.emplace_back(assertion, plan.ancestry, m_timeline.world());
        }
        for (const Record& measure : scenario.measures) {
            m_gauges.emplace_back(measure, plan.ancestry, m_timeline.world());
        }
        if (plan.drawsHeat) {
            for (const Heat kind : {Heat::Presence, Heat::Deaths, Heat::Congestion}) {
                heat.try_emplace(kind, kind, Id());
            }
        }
    }

    /// False once the run is over.
    bool step() {
        m_timeline.step(Jobs());
        World& world = m_timeline.world();
        if (!m_isOver) {
            note(world);
        } else {
            for (Judge& judge : m_judges) {
                judge.noteOvertime(world);
            }
        }
        return !m_isOver || std::ranges::any_of(m_judges, &Judge::isWaiting);
    }

    const std::vector<Judge>& judges() const { return m_judges; }

    RunResult result(const PlannedRun& run) {
        RunResult result{run, m_timeline.tick(), m_timeline.world().stateHash()};
        for (const Judge& judge : m_judges) {
            if (!judge.failure().empty()) {
                result.firstFailure = result.passed()
                                          ? judge.failedOn()
                                          : std::min(result.firstFailure, judge.failedOn());
                result.failures.push_back(judge.failure());
            }
        }
        std::ranges::transform(m_gauges, std::back_inserter(result.measures), &Gauge::result);
        return result;
    }

    Coverage coverage;
    std::map<Heat, HeatMap> heat;

private:
    void note(World& world) {
        m_isOver = world.tick() >= m_ticks ||
                   (!m_end.text().empty() &&
                    std::ranges::any_of(world.roster().actors(), [&](ActorIndex actor) {
                        return m_end.holds(world, actor);
                    }));
        coverage.note(world);
        for (Judge& judge : m_judges) {
            judge.note(world, m_isOver);
        }
        for (Gauge& gauge : m_gauges) {
            gauge.note(world);
        }
        for (auto& [kind, map] : heat) {
            map.note(world);
        }
    }

    Timeline m_timeline;
    std::int64_t m_ticks;
    LiveExpression m_end;
    std::vector<Judge> m_judges;
    std::vector<Gauge> m_gauges;
    bool m_isOver = false;
};

class TestSession {
public:
    TestSession(const TestPlan& plan, const Plugins& plugins, const WorkContext& work,
                const FailureKeeper& keep)
        : m_plan(plan), m_plugins(plugins), m_work(work), m_keep(keep) {}

    /// Compiles a few variants at a time, so that memory does not grow with the sweep.
    TestResults runAll() {
        constexpr std::size_t mostCompiled = 32;
        const Jobs serial;
        for (std::size_t first = 0;
             first < m_plan.runs.size() && !m_work.cancel.stop_requested();) {
            std::map<std::size_t, std::shared_ptr<const Bundle>> bundles;
            std::size_t end = first;
            for (; end < m_plan.runs.size() &&
                   (bundles.size() < mostCompiled || bundles.contains(m_plan.runs[end].variant));
                 ++end) {
                if (const std::size_t variant = m_plan.runs[end].variant;
                    !bundles.contains(variant)) {
                    bundles[variant] = bundleOf(variant);
                }
            }
            (m_plugins.empty() ? m_work.jobs : serial).run(end - first, [&](std::size_t place) {
                const PlannedRun& run = m_plan.runs[first + place];
                runOne(run, bundles.at(run.variant));
            });
            first = end;
        }
        std::ranges::sort(m_results.runs, {},
                          [](const RunResult& result) { return result.run.number; });
        warnOfIdleAssertions();
        return std::move(m_results);
    }

private:
    std::shared_ptr<const Bundle> bundleOf(std::size_t variant) {
        m_latest = m_plan.compileVariant(variant, {m_work.jobs, m_work.cancel}, m_latest);
        for (const Problem& problem : m_latest.problems) {
            if (problem.severity == Severity::Error && !m_work.cancel.stop_requested() &&
                std::ranges::count(m_results.problems, problem) == 0) {
                m_results.problems.push_back(problem);
            }
        }
        return m_latest.bundle();
    }

    void runOne(const PlannedRun& run, const std::shared_ptr<const Bundle>& bundle) {
        const PlannedScenario& scenario = m_plan.scenarioOf(run.variant);
        if (m_work.cancel.stop_requested()) {
            return;
        }
        if (!bundle) {
            finish({.run = run,
                    .failures = {"The project has errors with these values."},
                    .measures = std::vector<std::optional<double>>(scenario.measures.size())});
            return;
        }
        const auto start = std::chrono::steady_clock::now();
        const History history{m_plan.setUp(run, bundle), m_plugins};
        Trial trial(m_plan, scenario, history);
        while (trial.step()) {
            if (m_work.cancel.stop_requested()) {
                return;
            }
        }
        RunResult result = trial.result(run);
        result.realSeconds =
            std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
        if (!result.passed() && m_keep) {
            // Again, so that the runs that pass need take no hashes.
            Timeline again(history);
            again.seek(result.ticks, Jobs());
            m_keep(result, again.recording());
        }
        takeFindings(scenario, trial);
        finish(std::move(result));
    }

    void takeFindings(const PlannedScenario& scenario, const Trial& trial) {
        const std::scoped_lock lock(m_mutex);
        addCounts(m_results.coverage, trial.coverage.counts());
        for (const auto& [kind, map] : trial.heat) {
            m_results.heat[kind].add(map.grid());
        }
        for (std::size_t place = 0; place < scenario.assertions.size(); ++place) {
            const ObjectRef assertion{ObjectKind::Assertion, scenario.assertions[place].id,
                                      scenario.id};
            bool& isIdle = m_isIdle.try_emplace(assertion, true).first->second;
            isIdle = isIdle && trial.judges()[place].isIdle();
        }
    }

    void warnOfIdleAssertions() {
        for (const auto& [assertion, isIdle] : m_isIdle) {
            if (isIdle) {
                m_results.problems.push_back(
                    problemWith(m_plan.project, assertion, Severity::Warning, "assertion.idle",
                                "was set off in no run, so it tested nothing"));
            }
        }
    }

    void finish(RunResult result) {
        const std::scoped_lock lock(m_mutex);
        m_results.runs.push_back(std::move(result));
        if (m_work.progress) {
            m_work.progress(m_results.runs.size(), m_plan.runs.size());
        }
    }

    const TestPlan& m_plan;
    const Plugins& m_plugins;
    const WorkContext& m_work;
    const FailureKeeper& m_keep;
    Compilation m_latest;
    std::mutex m_mutex;
    TestResults m_results;
    std::map<ObjectRef, bool> m_isIdle; ///< Of each assertion, in all runs so far.
};

} // namespace

TestResults runScenarios(const TestPlan& plan, const Plugins& plugins, const WorkContext& work,
                         const FailureKeeper& keep) {
    return TestSession(plan, plugins, work, keep).runAll();
}

} // namespace sandtable
