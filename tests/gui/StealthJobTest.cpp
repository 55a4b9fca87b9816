// A whole job, from an empty project: guards who patrol a warehouse, and search it as a team.
#include "agents/senses/Components.h"
#include "app/editor/Workbench.h"
#include "tests/gui/LevelDesigner.h"
#include "tests/gui/SampleDesigner.h"
#include "tests/support/Program.h"
#include "widgets/debug/ActorPanel.h"
#include "widgets/debug/AnswerLabel.h"
#include "widgets/debug/ScenariosPanel.h"
#include "widgets/debug/Study.h"
#include "widgets/level/paths/PathTester.h"

namespace sandtable {
namespace {

struct StealthJob : LevelDesigner {
    StealthJob() { window.resize(1580, 980); }

    void paint(const QString& material, Qt::Key tool, Cell from, Cell to) {
        choose(material);
        press(tool);
        dragCells(from, to);
    }
    void place(const QString& what, std::initializer_list<Cell> cells) {
        choose(what);
        for (const Cell& cell : cells) {
            clickCell(cell);
        }
    }
    void tick(const QString& box) {
        QTest::mouseClick(&control(box), Qt::LeftButton, {}, {8, control(box).height() / 2});
    }
    void walk(std::initializer_list<Cell> points) {
        press(Qt::Key_U);
        for (const Cell& point : points) {
            clickCell(point);
        }
        press(Qt::Key_Return);
    }
    void declare(const QString& item, const QString& name) {
        chooseFromMenu("Project", item);
        type(name);
    }
    void pick(ObjectKind kind, const std::string& name) {
        window.session().select(object(kind, name));
        QApplication::processEvents();
    }
    void addBelow(const std::string& parent, const QString& search) {
        graph.setFocus();
        press(Qt::CTRL | Qt::Key_L);
        press(Qt::SHIFT | Qt::Key_F);
        clickNode(parent);
        press(Qt::SHIFT | Qt::Key_Space);
        type(search);
    }
    void transit(const std::string& from, const std::string& to, const QString& on) {
        graph.setFocus();
        press(Qt::CTRL | Qt::Key_L);
        press(Qt::SHIFT | Qt::Key_F);
        wire(from, to);
        setOption("On", on);
    }
    void transitOn(const QString& event, const std::string& from, const std::string& to) {
        transit(from, to, "Event");
        setOption("Event", event);
        setOption("Payload to", "clue");
    }
    void addToScenario(const QString& what) {
        window.workbench().docks().reveal("scenarios");
        QMenu& additions = *static_cast<QPushButton&>(control("Add to the scenario")).menu();
        Q_EMIT additions.aboutToShow();
        const QList<QAction*> offered = additions.actions();
        (*std::ranges::find(offered, what, &QAction::text))->trigger();
    }
    QString pathBetween(Cell from, Cell to) {
        settle();
        press(Qt::Key_T);
        dragCells(from, to);
        const PathTester& tester = *window.findChild<PathTester*>();
        return QTest::qWaitFor([&] { return !tester.isBusy(); }, patience)
                   ? static_cast<QLabel&>(control("Path result")).text()
                   : QString();
    }
    bool isIn(const std::string& guard, const std::string& state, std::int64_t atTick) {
        pick(ObjectKind::Actor, guard);
        runUntil(*this, atTick);
        return QTest::qWaitFor([&] { return node(state).activity() == NodeActivity::Running; },
                               2000);
    }
    std::string problems() {
        settle();
        std::string text;
        for (const Problem& problem : window.compiler().latest().problems) {
            text += problem.toString() + '\n';
        }
        return text;
    }

    Scratch scratch;
};

void blockOut(StealthJob& job) {
    job.layRoom();
    job.dragCells({0, 0}, {7, 7});
    job.paint("Wall", Qt::Key_L, {4, 17}, {16, 17});
    job.paint("Floor", Qt::Key_B, {3, 7}, {3, 7});
    job.place("Door", {{3, 7}});
    job.tick("Starts open");
    job.tick("Starts locked");
    job.place("Crate", {{5, 20}});
    job.clickButton("addStorey");
    job.paint("Wood", Qt::Key_P, {10, 2}, {22, 3});
    job.press(Qt::Key_PageDown);
    job.press(Qt::SHIFT | Qt::Key_H);
    job.dragCells({21, 10}, {22, 4});
    QCOMPARE(job.shown().terrain.floorBelow({15, 5, 2.5}), 3.0);
}

void paintShadowAndNoise(StealthJob& job) {
    for (const auto& [layer, value, from, to] :
         {std::tuple{"light", "0", Cell{1, 18}, Cell{22, 22}},
          {"loudness", "3", {5, 13}, {12, 16}}}) {
        job.clickLayer(layer);
        job.press(Qt::Key_P);
        job.setOptionNumber("Value", value);
        job.dragCells(from, to);
    }
    job.place("Trigger", {{20, 20}});
    QCOMPARE(job.shown().data.size(), 2U);
}

void bakeAndInspect(StealthJob& job) {
    QVERIFY2(job.pathBetween({10, 10}, {3, 3}).startsWith("Unreachable"), "The door is locked.");
    QVERIFY(job.pathBetween({10, 14}, {10, 20}).startsWith("Complete"));
    job.choose("Link");
    job.clickCell({9, 3});
    job.press(Qt::Key_PageUp);
    job.clickCell({11, 3});
    job.setOption("Kind", "Ladder");
    job.level.setFocus();
    job.press(Qt::Key_PageDown);
    job.settle();
    QCOMPARE(job.level.scene().navMesh()->links().size(), 1U);
}

void placeGuards(StealthJob& job) {
    job.place("Guard", {{10, 9}, {19, 12}, {4, 10}});
    job.walk({{10, 9}, {16, 9}});
    job.walk({{19, 12}, {19, 15}});
    job.walk({{4, 10}, {4, 12}});
    job.place("Intruder", {{2, 20}});
    job.walk({{2, 20}, {2, 21}});
    job.pick(ObjectKind::Actor, "Guard 2");
    job.setNumber("Lose range", "12");
    VERIFY_CONTAINS(static_cast<QLabel&>(job.control("Overrides")).text().toStdString(),
                    "Lose range");
}

void tuneSenses(StealthJob& job) {
    job.pick(ObjectKind::Archetype, "Guard");
    job.setNumber("Range", "10");
    job.setNumber("Notice time", "0.5");
    job.addComponent("Memory");
    QCOMPARE(job.actor("Guard 3").component(sightComponent())->get<double>("range"), 10.0);
}

void wireTheMachine(StealthJob& job) {
    job.declare("Add Key", "clue");
    job.setOption("Type", "Vector");
    job.declare("Add Event", "help");
    job.setOption("Payload", "Vector");
    job.addGraph("Add State Machine", "Watch");
    job.clickNode("State");
    job.rename("Patrolling");
    for (const char* state : {"Suspicious", "Chasing", "Searching"}) {
        job.addBelow("State Machine", "state");
        job.rename(state);
    }
    job.addBelow("State Machine", "any state");
    job.addBelow("Patrolling", "patrol");
    job.addBelow("Suspicious", "move to");
    job.bind("Goal x", "clue");
    job.addBelow("Chasing", "chase");
    job.transitOn("Heard", "Patrolling", "Suspicious");
    job.transit("Suspicious", "Patrolling", "End");
    job.transitOn("Lost", "Chasing", "Searching");
    job.transitOn("help", "Patrolling", "Searching");
    job.transit("Searching", "Patrolling", "Timer");
    job.setNumber("After", "15");
    job.transit("Any State", "Chasing", "Condition");
    job.bind("Condition", "sees_enemy");
    job.pick(ObjectKind::Archetype, "Guard");
    job.setOption("Graph", "Watch");
    job.pick(ObjectKind::Graph, "Guard");
    job.chooseFromMenu("Edit", "Delete");
}

void searchAsATeam(StealthJob& job) {
    job.declare("Add Key", "spot");
    job.setOption("Type", "Vector");
    job.declare("Add Tag", "hideout");
    job.answerWithName([&] { job.chooseFromMenu("Project", "Add Archetype"); }, "Hideout");
    job.addComponent("Slots");
    job.setOption("Tag", "hideout");
    job.clickRow("Project", "Main");
    job.place("Hideout", {{8, 15}, {14, 15}, {18, 19}});
    job.clickRow("Project", "Watch");
    job.addBelow("Chasing", "on enter");
    job.addBelow("On Enter", "send event");
    job.setOption("Event", "help");
    job.bind("Payload x", "last_seen");
    job.setOption("To", "Team");
    job.addBelow("Searching", "sequence");
    job.addBelow("Sequence", "query");
    job.setOption("Point to", "spot");
    job.addBelow("Query", "free slots");
    job.setOption("Tag", "hideout");
    job.addBelow("Query", "test distance");
    job.setNumber("From", "clue");
    job.addBelow("Sequence", "claim");
    job.setOption("Tag", "hideout");
    job.setNumber("Nearest to", "spot");
    job.addBelow("Claim", "use");
    QCOMPARE(job.problems(), "");
}

void lockInTheShadowRoute(StealthJob& job) {
    job.press(Qt::ALT | Qt::Key_2);
    job.pick(ObjectKind::Actor, "Intruder");
    runUntil(job, 1);
    job.chooseFromMenu("Run", "Take Over Actor");
    runUntil(job, 2);
    QTest::keyPress(&job.level, Qt::Key_D);
    const Frame pushed = runUntil(job, 200);
    QTest::keyRelease(&job.level, Qt::Key_D);
    QVERIFY2(actorCalled(pushed, "Crate").where.pose.position.x > 7, "The intruder pushes it.");
    job.answerWithName([&] { job.chooseFromMenu("Run", "Save Run as Scenario…"); }, "Shadows");
    job.press(Qt::SHIFT | Qt::Key_F5);
    job.addToScenario("Assertion");
    job.setOption("Rule", "Never");
    job.setNumber("Condition", "sees_enemy");
}

void askWhyAGuardMissed(StealthJob& job) {
    job.pick(ObjectKind::Actor, "Guard 2");
    runUntil(job, 60);
    job.press(Qt::CTRL | Qt::Key_F7);
    const AnswerLabel& label = *job.window.findChild<ActorPanel*>()->findChild<AnswerLabel*>();
    QVERIFY(QTest::qWaitFor([&] { return label.answer().text().ends_with('.'); }, patience));
    VERIFY_CONTAINS(label.answer().text(),
                    "beyond the sight range of 10 m, and is hidden behind Wall");
    job.press(Qt::SHIFT | Qt::Key_F5);
}

void raiseTheAlarm(StealthJob& job) {
    runUntil(job, 1);
    job.clickButton("select");
    job.dragCells({2, 20}, {14, 9});
    QVERIFY(job.isIn("Guard", "Chasing", 60));
    QVERIFY(job.isIn("Guard 2", "Searching", 61));
    job.window.workbench().docks().reveal("timeline");
    job.setOption("Heat map", "Exposure");
    const Study& study = *job.window.findChild<Study*>();
    QVERIFY(QTest::qWaitFor(
        [&] { return !study.findings().heat.values.empty() && study.findings().tick == 61; },
        patience));
    HeatGrid exposure = study.findings().heat;
    QVERIFY(*exposure.at({14.5, 0, 9.5}) > 0 && *exposure.at({3.5, 0, 3.5}) == 0);

    job.answerWithName([&] { job.chooseFromMenu("Run", "Save Run as Scenario…"); }, "Alarm");
    job.press(Qt::SHIFT | Qt::Key_F5);
    job.addToScenario("Assertion");
    job.setOption("Rule", "Within");
    job.setNumber("Within", "4");
    job.setNumber("Set off by", "suspicion > 0");
    job.setNumber("Runs node", "Searching");
    job.clickControl("Test the scenario");
    const TestResults& results = job.window.findChild<ScenariosPanel*>()->results();
    QVERIFY(QTest::qWaitFor([&] { return !results.runs.empty(); }, patience));
    QVERIFY(results.runs.front().passed() && results.problems.empty());
}

void ship(StealthJob& job) {
    job.answerFileDialog(Qt::CTRL | Qt::Key_S, job.scratch.path("warehouse"));
    job.answerFileDialog(Qt::CTRL | Qt::Key_E, job.scratch.path("game"));
    QVERIFY(QTest::qWaitFor([&] { return job.hint().startsWith("Exported"); }, patience));
    const Outcome tested = runJson({"test", job.scratch.path("warehouse")});
    QVERIFY2(tested.exitCode == 0 && tested.json["passed"] == 2, qPrintable(tested.out));
    const auto hashOfRun = [&](const char* what) {
        return runJson({"run", job.scratch.path(what), "--ticks", "600"}).json["hash"].toString();
    };
    QCOMPARE(hashOfRun("game.json").size(), 16);
    QCOMPARE(hashOfRun("game.json"), hashOfRun("warehouse"));
}

} // namespace

class StealthJobTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void fromAnEmptyProjectToGuardsThatAreTestedAndExported() {
        StealthJob job;
        for (const auto step : {blockOut, paintShadowAndNoise, bakeAndInspect, placeGuards,
                                tuneSenses, wireTheMachine, searchAsATeam, lockInTheShadowRoute,
                                askWhyAGuardMissed, raiseTheAlarm, ship}) {
            step(job);
            QVERIFY(!QTest::currentTestFailed());
        }
    }
};

SANDTABLE_TEST(StealthJobTest);

} // namespace sandtable

#include "StealthJobTest.moc"
