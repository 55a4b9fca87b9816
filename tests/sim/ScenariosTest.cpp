#include "project/edits/ScenarioEdits.h"
#include "project/files/ProjectText.h"
#include "project/scenarios/Descriptors.h"
#include "project/scenarios/TestSummary.h"
#include "tests/sim/Runs.h"

#include <QXmlStreamReader>

namespace sandtable {
namespace {

/// Two actors for two seconds. One's `level` goes to 1 on tick 31 and to 2 on tick 61.
struct Trying : Yard {
    Trying() {
        const TreeSpec raise{"add", {{"key", Binding{"level"}}, {"value", 1.0}}};
        place("Riser", {}, {{"team", {{"team", Id("guards")}}}},
              onceInTurn({waitFor(0.5), raise, waitFor(0.5), raise}));
        place("Still", {}, {{"team", {{"team", Id("guards")}}}});
        setIn(project, scenario, "scenario", "seconds", 2.0);
    }

    ObjectRef addPart(ObjectKind kind, const FieldValues& values, const std::string& name = "It") {
        ObjectRef part = addObject(project, kind, name, scenario.id);
        set(part, findScenarioTableKind(kind)->descriptor(), values);
        return part;
    }
    TestResults results(const TestChoice& choice = {}) const {
        return runScenarios(planTests(project, choice).value(), {}, {UnrulyJobs()});
    }

    Id key = declare(ObjectKind::Key, "level", {{"type", "int"}});
    ObjectRef scenario = addScenario(project, "Trial", {.level = level});
};

std::string verdictOn(const FieldValues& assertion) {
    Trying trying;
    trying.addPart(ObjectKind::Assertion, assertion);
    const RunResult result = trying.results().runs.at(0);
    return result.passed() ? "passed" : result.failures[0];
}

double measured(const FieldValues& measure) {
    Trying trying;
    trying.addPart(ObjectKind::Measure, measure);
    return trying.results().runs.at(0).measures.at(0).value_or(-1);
}

} // namespace

class ScenariosTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachRulePassesAndFailsAtItsTick() {
        const auto rule = [](const char* name, const char* condition, FieldValues more = {}) {
            more.insert({{"rule", name}, {"condition", Binding{condition}}});
            return verdictOn(more);
        };
        QCOMPARE(rule("always", "level < 2"), "passed");
        QCOMPARE(rule("always", "level < 2", {{"of", "each"}}),
                 R"("It" failed at 1.02 s (tick 61): it was not so for Riser.)");
        QCOMPARE(rule("never", "level > 2"), "passed");
        QCOMPARE(rule("never", "level == 1"),
                 R"("It" failed at 0.52 s (tick 31): it was so for Riser.)");
        QCOMPARE(rule("at_end", "level == 2"), "passed");
        VERIFY_CONTAINS(rule("at_end", "level == 2", {{"who", "actor"}, {"actor", "Still"}}),
                        "(tick 120): it was not so for Still.");
        QCOMPARE(rule("within", "level == 2", {{"seconds", 1.1}}), "passed");
        VERIFY_CONTAINS(rule("within", "level == 2", {{"seconds", 1.0}}),
                        "(tick 60): it was not so for any of its actors within 1 s of the start.");
        VERIFY_CONTAINS(rule("within", "level == 3"), "before the run ended");
        QCOMPARE(rule("within", "level == 2", {{"seconds", 0.5}, {"after", Binding{"level == 1"}}}),
                 "passed");
        VERIFY_CONTAINS(
            rule("within", "level == 2", {{"seconds", 0.4}, {"after", Binding{"level == 1"}}}),
            "(tick 55)");
        VERIFY_CONTAINS(
            rule("always", "true", {{"of", "each"}, {"who", "team"}, {"team", Id("intruders")}}),
            "none of its actors was there");
    }

    void aDeadlineThatIsOpenAtTheEndIsWaitedForAndOneNeverSetOffIsWarnedOf() {
        const auto resultsOf = [](const char* after, const char* condition) {
            Trying trying;
            setIn(trying.project, trying.scenario, "scenario", "seconds", 0.75);
            trying.addPart(ObjectKind::Assertion, {{"rule", "within"},
                                                   {"seconds", 4.0},
                                                   {"after", Binding{after}},
                                                   {"condition", Binding{condition}}});
            trying.addPart(ObjectKind::Assertion,
                           {{"rule", "never"}, {"condition", Binding{"level == 2"}}},
                           "Not in time");
            trying.addPart(ObjectKind::Measure, {{"value", Binding{"level"}}});
            return trying.results();
        };
        const RunResult met = resultsOf("level == 1", "level == 2").runs.at(0);
        QVERIFY(met.passed() && met.ticks == 61 && met.measures.at(0) == 1.0);
        VERIFY_CONTAINS(resultsOf("level == 1", "false").runs.at(0).failures.at(0), "(tick 271)");
        QVERIFY(resultsOf("level == 1", "false").problems.empty());
        QCOMPARE(resultsOf("level == 9", "false").problems.at(0).code, "assertion.idle");
    }

    void anArchetypeCountsThoseBasedOnIt() {
        Trying trying;
        const Id base = trying.define("Base", {});
        const auto archetypeOf = [&](const char* name) {
            return objectNamed(trying.project, ObjectKind::Archetype, name);
        };
        setIn(trying.project, archetypeOf("Riser"), "archetype", "base", base);
        trying.addPart(ObjectKind::Measure, {{"who", "archetype"}, {"archetype", base}});
        QCOMPARE(trying.results().runs.at(0).measures.at(0), 1.0);
    }

    void swappedSidesRunEachSeedTwiceInOnePoolAndHeatIsSummed() {
        Trying trying;
        trying.person("Far", "intruders", {20, 0, 6});
        trying.set(trying.scenario, scenarioDescriptor(),
                   {{"swap_team", Id("guards")}, {"swap_with", Id("intruders")}});
        trying.addPart(
            ObjectKind::Measure,
            {{"who", "actor"}, {"actor", "Riser"}, {"value", Binding{"position(self).x"}}});
        TestPlan plan = planTests(trying.project, {}).value();
        plan.drawsHeat = true;
        TestResults results = runScenarios(plan, {}, {UnrulyJobs()});
        QCOMPARE(results.runs.size(), 2U);
        QCOMPARE(results.runs[0].measures.at(0), 0.0);
        QCOMPARE(results.runs[1].measures.at(0), 20.0);
        QCOMPARE(summarise(plan, results).size(), 1U);
        HeatGrid& presence = results.heat.at(Heat::Presence);
        VERIFY_NEAR(*presence.at({20, 0, 6}), 2.0F, 0.01);
        VERIFY_NEAR(*presence.at({0, 0, 0}), 2.0F, 0.01);
    }

    void measuresAndAnEndConditionGiveTheirNumbers() {
        const Binding level{"level"};
        QCOMPARE(measured({}), 2.0);
        QCOMPARE(measured({{"value", level}, {"over_actors", "mean"}}), 1.0);
        QCOMPARE(measured({{"value", level}, {"over_time", "sum"}}), 30.0 + 120.0);
        QCOMPARE(measured({{"condition", Binding{"level == 1"}}, {"over_time", "seconds"}}), 0.5);
        QCOMPARE(measured({{"value", level}, {"over_time", "first"}}), 31 / 60.0);
        QCOMPARE(measured({{"condition", Binding{"level == 7"}}, {"over_time", "first"}}), -1.0);
        Trying trying;
        setIn(trying.project, trying.scenario, "scenario", "ends_when", Binding{"level == 2"});
        QCOMPARE(trying.results().runs.at(0).ticks, 61);
    }

    void aScenarioThatCouldNotFailIsRefusedButKeepsNothingFromPlaying() {
        const std::vector<std::pair<FieldValues, std::string>> cases{
            {{{"condition", Binding{"levle > 1"}}}, "has a fault in Condition"},
            {{{"running", "Nothing"}}, R"(a node called "Nothing")"},
            {{{"who", "actor"}, {"actor", "Ghost"}}, R"(an actor called "Ghost")"},
            {{{"who", "team"}}, "Team has not been chosen"}};
        for (const auto& [values, cause] : cases) {
            Trying trying;
            trying.addPart(ObjectKind::Assertion, values);
            VERIFY_CONTAINS(planTests(trying.project, {}).error().at(0).message, cause);
            QVERIFY(bundleOf(trying.project) != nullptr);
        }
        Trying trying;
        trying.addPart(ObjectKind::Sweep, {{"target", "project/project/tick_rate"},
                                           {"values", ValueList{{30.0, 0.5}}}});
        VERIFY_CONTAINS(planTests(trying.project, {}).error().at(0).message,
                        "has the value 0.5, and Tick rate should be a whole number");
    }

    void aPooledSweepIsReportedAsOne() {
        Trying trying;
        const auto sweep = [&](const std::string& name, const std::string& target, bool pooled,
                               const ValueList& values) {
            trying.addPart(ObjectKind::Sweep,
                           {{"target", target}, {"values", values}, {"pooled", pooled}}, name);
        };
        const ObjectRef level{ObjectKind::Key, trying.key};
        sweep("Head start", sweepTargetsOf(trying.project, level).at(0).path, true, {{0.0, 10.0}});
        sweep("Rate", "project/project/tick_rate", false, {{30.0, 60.0}});
        trying.addPart(ObjectKind::Measure, {{"value", Binding{"level"}}, {"over_actors", "most"}});
        const TestPlan plan = planTests(trying.project, {.seeds = 3}).value();
        const TestResults results = runScenarios(plan, {}, {Jobs()});
        const std::vector<VariantSummary> summaries = summarise(plan, results);
        QCOMPARE(summaries.size(), 2U);
        QCOMPARE(plan.labelOfPool(summaries[1].variant), "Rate = 60, Head start pooled");
        QCOMPARE(summaries[1].runs.size(), 6U);
        QCOMPARE(summaries[1].measures.at(0).mean, 7.0);
        VERIFY_NEAR(summaries[1].measures[0].margin, 2.5706 * std::sqrt(5.0), 0.01);
        VERIFY_CONTAINS(writeJUnit(plan, results), R"(name="seed 2, Rate = 30, Head start = 10")");
    }

    void shardsAddUpToTheWhole() {
        Trying trying;
        const Id graph = trying.project.levels.at(trying.level)->actors->at(Id("0")).archetype;
        const ObjectRef wait = nodeOfType(trying.project, graph, "wait");
        setIn(trying.project, wait, "wait", "random_extra", 0.5);
        addSweep(trying.project, trying.scenario.id, sweepTargetsOf(trying.project, wait).at(0));
        trying.addPart(
            ObjectKind::Assertion,
            {{"rule", "within"}, {"seconds", 0.75}, {"condition", Binding{"level == 1"}}});
        trying.addPart(ObjectKind::Measure, {{"value", Binding{"level"}}, {"over_time", "first"}});
        const TestPlan plan = planTests(trying.project, {.seeds = 20}).value();
        const TestResults whole = runScenarios(plan, {}, {Jobs()});
        const std::vector<VariantSummary> summaries = summarise(plan, whole);
        QCOMPARE(plan.labelOf(2), "Duration of Wait = 0.625");
        QVERIFY(summaries.at(0).passed > summaries.at(2).passed && summaries[0].passed < 20);
        VERIFY_NEAR(summaries[2].measures[0].mean - summaries[0].measures[0].mean, 0.25, 0.02);

        TestResults joined;
        for (std::size_t shard = 0; shard < 7; ++shard) {
            const TestResults part = trying.results({.seeds = 20, .shard = shard, .shards = 7});
            std::ranges::copy(part.runs, std::back_inserter(joined.runs));
            addCounts(joined.coverage, part.coverage);
        }
        std::ranges::sort(joined.runs, {},
                          [](const RunResult& result) { return result.run.number; });
        QCOMPARE(writeCsv(plan, joined), writeCsv(plan, whole));
        QVERIFY(joined.coverage == whole.coverage && !whole.coverage.empty());
    }

    void intervalsAreThoseOfTheTables() {
        // Newcombe (1998), table II: the score method without a correction for continuity.
        for (const auto& [passed, runs, low, high] :
             {std::tuple{81, 263, 0.2553, 0.3662}, {0, 20, 0.0, 0.1611}, {1, 29, 0.0061, 0.1718}}) {
            VERIFY_NEAR(intervalOfRate(passed, runs).low, low, 1e-4);
            VERIFY_NEAR(intervalOfRate(passed, runs).high, high, 1e-4);
        }
        VERIFY_NEAR(Spread::of({1, 2, 3}).margin, 4.303 / std::sqrt(3), 1e-3);
        VERIFY_NEAR(Spread::of({0, 0, 0, 2, 2, 2}).margin, 2.571 / std::sqrt(5), 1e-3);
    }

    void namesStayTextInJUnitAndCsv() {
        Trying trying;
        renameObject(trying.project, trying.scenario, "=1+<b>\"&");
        trying.addPart(ObjectKind::Assertion, {{"rule", "never"}}, "</failure>\x01");
        trying.addPart(ObjectKind::Measure, {}, "@sum");
        const TestPlan plan = planTests(trying.project, {}).value();
        const TestResults results = trying.results();
        VERIFY_CONTAINS(writeCsv(plan, results),
                        "ticks,\"'@sum\",failures\n0,\"'=1+<b>\"\"&\",0,0,120,2,");
        QXmlStreamReader xml(QByteArray::fromStdString(writeJUnit(plan, results)));
        QStringList words;
        while (!xml.atEnd()) {
            xml.readNext();
            words << xml.attributes().value("classname").toString()
                  << xml.attributes().value("message").left(12).toString();
        }
        QVERIFY(!xml.hasError() && words.contains("=1+<b>\"&") && words.contains("\"</failure> "));
    }

    void renamingAKeyAnActorOrANodeReachesScenariosAndSurvivesAFile() {
        Trying trying;
        Project& project = trying.project;
        trying.place("Reader", {}, {}, logOf("level"));
        trying.place("Tester", {}, {}, TreeSpec{"condition", {{"value", Binding{"level > 1"}}}});
        project.scenarios.at(trying.scenario.id).edit().inputs = {
            {RunInput::Kind::SetKey, 3, "level", Id("1"), {}, 4.0}};
        trying.addPart(ObjectKind::Assertion, {{"rule", "at_end"},
                                               {"who", "actor"},
                                               {"actor", "Still"},
                                               {"condition", Binding{"level == 4"}}});
        trying.addPart(ObjectKind::Assertion, {{"running", "Log"}, {"rule", "never"}});
        const Project before = project;
        renameObject(project, {ObjectKind::Key, trying.key}, "height");
        QCOMPARE(differingFiles(before, project).size(), 5U);
        renameObject(project, objectNamed(project, ObjectKind::Actor, "Still"), "Calm");
        renameObject(project, objectNamed(project, ObjectKind::Node, "Log"), "Say");
        QVERIFY(trying.results().runs.at(0).passed());

        Project read;
        for (const auto& [path, bytes] : writeProject(project)) {
            QVERIFY(readProjectFile(read, path, bytes));
        }
        QVERIFY(read.scenarios == project.scenarios);
    }
};

SANDTABLE_TEST(ScenariosTest);

} // namespace sandtable

#include "ScenariosTest.moc"
