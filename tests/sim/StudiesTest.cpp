#include "sim/debug/Breakpoints.h"
#include "sim/debug/Chronicle.h"
#include "sim/debug/Coverage.h"
#include "sim/debug/Fork.h"
#include "sim/debug/HeatMap.h"
#include "tests/sim/Runs.h"

#include <numeric>

namespace sandtable {
namespace {

template <class Observer>
void observe(const Project& project, int ticks, Observer& observer) {
    Timeline timeline = runOf(project, 0, TimelineOptions::keepingNothing());
    timeline.watch({.everyone = true});
    while (timeline.tick() < ticks) {
        timeline.step(Jobs());
        observer.note(timeline.world());
    }
}

HeatGrid heatOf(const Project& project, int ticks, Heat heat, const char* team = "") {
    HeatMap map(heat, Id(team));
    observe(project, ticks, map);
    return map.grid();
}

double totalOf(const HeatGrid& grid) {
    return std::accumulate(grid.values.begin(), grid.values.end(), 0.0);
}

std::string firstHit(const Project& project, const Breakpoint& breakpoint) {
    Timeline timeline = runOf(project, 0, TimelineOptions::keepingNothing());
    Breakpoints breakpoints({breakpoint});
    timeline.watch({.everyone = breakpoints.needTraces()});
    while (timeline.tick() < 200) {
        breakpoints.prepare(timeline.world());
        timeline.step(Jobs());
        if (const std::optional<BreakpointHit> hit = breakpoints.check(timeline.world())) {
            return hit->sentence;
        }
    }
    return "none";
}

/// Two actors that each add one to `count` every half second, and then ring.
struct Counters : Yard {
    Counters() {
        graph = define("Counter", {},
                       TreeSpec{"selector",
                                {},
                                {{"sequence",
                                  {},
                                  {waitFor(0.5),
                                   {"add", {{"key", Binding{"count"}}, {"value", 1.0}}},
                                   {"send_event", {{"event", bell}}}}},
                                 {"face"}}});
        addActor(graph.text(), {1, 0, 1});
        addActor(graph.text(), {2, 0, 1});
    }

    Id count = declare(ObjectKind::Key, "count", {{"type", "int"}});
    Id bell = declare(ObjectKind::Event, "Bell");
    Id graph;
};

} // namespace

class StudiesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void breakpointsStopOnNodesEventsAndKeysForWhomAndWhenTheySay() {
        using enum Breakpoint::On;
        const Counters yard;
        const Id add = nodeOfType(yard.project, yard.graph, "add").id;
        QCOMPARE(firstHit(yard.project, {Node, yard.graph, add}),
                 R"(Counter started "Add to Key" at tick 31.)");
        QCOMPARE(firstHit(yard.project, {Node, yard.graph, add, "count == 3", Id("1")}),
                 R"(Counter 2 started "Add to Key" at tick 93.)");
        QCOMPARE(firstHit(yard.project, {Key, {}, yard.count, "count > 1"}),
                 "Counter has count go from 1 to 2 at tick 62.");
        VERIFY_CONTAINS(firstHit(yard.project, {Event, {}, yard.bell}),
                        R"(got the event "Bell" at tick 31.)");
        QCOMPARE(firstHit(yard.project, {Node, yard.graph, add, {}, {}, false}), "none");
    }

    void aChronicleHasLanesAndPlotsAndCoverageCountsEachStart() {
        const Counters yard;
        Chronicler chronicler(1, {"count * 2", "cuont"});
        observe(yard.project, 70, chronicler);
        const Chronicle& chronicle = chronicler.chronicle();
        std::string lane;
        for (const Spell& spell : chronicle.actions.at(0)) {
            lane += fmt::format("{} {}-{}, ", spell.label, spell.from, spell.until);
        }
        QCOMPARE(lane, "Wait 1-31, Add to Key 31-32, Wait 32-62, Add to Key 62-63, Wait 63-71, ");
        QCOMPARE(chronicle.events.back().from, 62);
        QCOMPARE(std::pair(chronicle.plots[0].values.at(29), chronicle.plots[0].values.at(30)),
                 std::pair(0.0F, 2.0F));
        VERIFY_CONTAINS(chronicle.plots[1].fault, "cuont");

        Coverage coverage;
        observe(yard.project, 70, coverage);
        const auto countOf = [&](const char* type) {
            return coverage.counts()
                .at(yard.graph)
                .at(nodeOfType(yard.project, yard.graph, type).id);
        };
        QCOMPARE((std::vector{countOf("wait"), countOf("add"), countOf("face")}),
                 (std::vector<std::uint64_t>{6, 4, 0}));
    }

    void anActionThatKeepsFailingIsNotShownAsOneThatRuns() {
        Yard yard;
        const TreeSpec hurtNobody{"damage", {{"actor", Binding{"nobody"}}}};
        yard.person("Bot", "guards", {2.5, 0, 5.5}, {},
                    TreeSpec{"selector", {}, {hurtNobody, {"log"}}});
        Chronicler chronicler(0, {});
        observe(yard.project, 20, chronicler);
        std::string lanes;
        for (const Lane& lane : chronicler.chronicle().actions) {
            for (const Spell& spell : lane) {
                lanes += fmt::format("{} {}-{} {}, ", spell.label, spell.from, spell.until,
                                     spell.fails ? "fails" : "runs");
            }
        }
        QCOMPARE(lanes, "Damage 1-21 fails, Log 1-21 runs, ");
    }

    void heatIsWhereActorsStandSeeDieAndQueue() {
        Yard yard;
        yard.wall(6, {10, 11});
        yard.person("Watcher", "guards", {2.5, 0, 5.5}, {{"sight", {{"range", 9.0}}}});
        yard.person("Doomed", "intruders", {9.5, 0, 2.5}, {{"health", {}}},
                    onceInTurn({waitFor(1), {"despawn"}}));
        HeatGrid presence = heatOf(yard.project, 120, Heat::Presence, "guards");
        VERIFY_NEAR(totalOf(presence), 2.0, 1e-4);
        VERIFY_NEAR(*presence.at({2.5, 0, 5.5}), 2.0F, 1e-4);
        HeatGrid exposure = heatOf(yard.project, 120, Heat::Exposure);
        QCOMPARE((std::vector{*exposure.at({5, 0, 5}), *exposure.at({8, 0, 5}),
                              *exposure.at({0, 0, 5})}),
                 (std::vector{2.0F, 0.0F, 0.0F}));
        HeatGrid deaths = heatOf(yard.project, 120, Heat::Deaths);
        QVERIFY(totalOf(deaths) == 1 && *deaths.at({9.5, 0, 2.5}) == 1);

        yard.add(ObjectKind::Spawner,
                 {{"archetype", yard.define("Goer", {{"navigation", {}}}, moveTo({20, 0, 10}))},
                  {"count", 30},
                  {"interval", 0.0},
                  {"scatter", 2.5},
                  {"position", Vec3(3, 0, 4)}});
        HeatGrid congestion = heatOf(yard.project, 240, Heat::Congestion);
        QVERIFY(*congestion.at({5.5, 0, 9.5}) > 10 * *congestion.at({12.5, 0, 10.5}));
    }

    void aForkNamesTheFirstDecisionThatDiffersAndKeepsBothTrails() {
        Yard yard;
        const Id bold = yard.declare(ObjectKind::Key, "bold", {{"type", "bool"}});
        yard.person("Idler", "guards", {2, 0, 9}, {}, waitFor(0.3));
        yard.person("Scout", "guards", {2, 0, 2}, {},
                    onceInTurn({waitFor(2),
                                {"selector",
                                 {},
                                 {{"guard", {{"condition", Binding{"bold"}}}, {moveTo({20, 0, 2})}},
                                  logOf("1")}}}));
        Timeline timeline = runOf(yard.project, 300);
        timeline.seek(50, Jobs());
        ForkComparer comparer({timeline.history(), 50}, Jobs());
        setIn(yard.project, {ObjectKind::Key, bold}, "key", "initial", true);
        timeline.give(editTo(yard.project));
        comparer.present().setInputs(timeline.inputs());
        while (comparer.present().tick() < 300) {
            comparer.step(Jobs());
        }
        const ForkReport report = comparer.report();
        QCOMPARE(
            report.firstDecision.text(),
            R"(The first decision that differs is at tick 121: Scout started "Move To", where before it started "Log".)");
        QCOMPARE(report.trails.size(), 1U);
        QVERIFY(report.trails[0].before.back().x == 2 && report.trails[0].after.back().x > 10);
    }
};

SANDTABLE_TEST(StudiesTest);

} // namespace sandtable

#include "StudiesTest.moc"
