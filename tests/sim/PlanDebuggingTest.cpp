#include "sim/debug/PlanReport.h"
#include "sim/debug/WhyNot.h"
#include "tests/sim/Runs.h"

namespace sandtable {
namespace {

TreeSpec deed(const std::string& effect, FieldValues fields = {}) {
    fields["effects"] = ValueList{{Binding{effect}}};
    return {"plan_action", std::move(fields), {{"wait", {{"duration", 1.0}}}}};
}

/// One actor, which plans for five ticks and then acts for sixty.
struct Scheming : Yard {
    Scheming() {
        addGraph(planner, {"planner",
                           {{"reward", Binding{"gold"}}, {"horizon", 2}},
                           {deed("gold += 1"), deed("gold += 10", {{"chance", 50.0}}),
                            deed("gold += 0", {{"condition", Binding{"gold > 5"}}})}});
        Graph& graph = project.graphs.at(planner).edit();
        graph.name = "Errands";
        for (int nth = 0; const char* name : {"Beg", "Gamble", "Retire"}) {
            graph.nodes.at(graph.nodes.at(graph.root).children.at(nth++)).name = name;
        }
        set(addObject(project, ObjectKind::LocalKey, "gold", planner), localKeyDescriptor(),
            {{"type", "float"}});
        person("Bot", "guards", {2.5, 0, 5.5}, {}, TreeSpec{"plan", {{"graph", planner}}});
    }

    std::string whyNotAction(int nth, int ticks) const {
        const Id action = nodeOfType(project, planner, "plan_action", nth).id;
        return whyNot(runOf(project, 100).history(), {0, ticks, planner, action}, {Jobs()}).text();
    }

    Id planner{"errands"};
};

PlanReport planIn(Timeline& timeline) {
    return reportPlans(timeline.world().brains(), 0).at(0);
}

} // namespace

class PlanDebuggingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theTreeShowsItsVisitsAndValuesAndRewinds() {
        Timeline timeline = runOf(Scheming().project, 2);
        const PlanReport early = planIn(timeline);
        QVERIFY(early.isRunning && early.choice() == nullptr);
        QCOMPARE(early.iterations, 200U);

        runOn(timeline, 10);
        const PlanReport plan = planIn(timeline);
        QCOMPARE(plan.name, "Errands");
        QCOMPARE(plan.first.size(), 2U);
        const PlanReport::Branch& gamble = plan.first[0];
        QVERIFY(plan.choice() == &gamble && gamble.name == "Gamble");
        QCOMPARE(gamble.visits + plan.first[1].visits, 500U);
        VERIFY_NEAR(gamble.value, 9.5, 1.5);
        // Only a gambler who has won can retire.
        using enum PlanReport::Branch::After;
        const std::vector<PlanReport::Branch> below = plan.below(gamble);
        QVERIFY(gamble.hasBelow() && std::ranges::none_of(below, &PlanReport::Branch::isChosen));
        QCOMPARE(std::ranges::count(below, Success, &PlanReport::Branch::after), 3);
        QCOMPARE(std::ranges::count(below, Failure, &PlanReport::Branch::after), 2);
        QCOMPARE(plan.branches, 2U + 5U + 2U);

        timeline.seek(2, Jobs());
        QVERIFY(planIn(timeline) == early);
    }

    void whyNotTellsOfTheSearch() {
        const Scheming scheming;
        VERIFY_CONTAINS(scheming.whyNotAction(0, 2), "is still searching");
        const std::string outdone = scheming.whyNotAction(0, 30);
        VERIFY_CONTAINS(outdone, R"("Errands" chose "Gamble", with )");
        VERIFY_CONTAINS(outdone, R"(while "Beg" had )");
        VERIFY_CONTAINS(scheming.whyNotAction(2, 30), "needs gold > 5, which was false");
    }

    void anActionCanBeRemovedWhileItIsSearchedOrRun() {
        for (const int tick : {2, 30}) {
            Scheming scheming;
            Timeline timeline = runOf(scheming.project, tick);
            Graph& graph = scheming.project.graphs.at(scheming.planner).edit();
            graph.nodes.at(graph.root).children.resize(1);
            timeline.give(editTo(scheming.project));
            runOn(timeline, 1);
            QVERIFY(planIn(timeline).first.size() == 1);
            runOn(timeline, 10);
            QVERIFY(planIn(timeline).first.at(0).isChosen);
            QCOMPARE(planIn(timeline).first.at(0).name, "Beg");
        }
    }
};

SANDTABLE_TEST(PlanDebuggingTest);

} // namespace sandtable

#include "PlanDebuggingTest.moc"
