#include "project/files/ProjectText.h"
#include "tests/gui/SampleDesigner.h"
#include "widgets/common/Theme.h"
#include "widgets/debug/AnswerLabel.h"
#include "widgets/debug/DistributionView.h"
#include "widgets/debug/ScenariosPanel.h"
#include "widgets/debug/TimelineView.h"

#include <QtWidgets>
#include <fmt/format.h>

#define COMPARE_SOON(actual, expected)                                                             \
    std::ignore = QTest::qWaitFor([&] { return (actual) == (expected); }, patience);               \
    QCOMPARE(actual, expected)

namespace sandtable {
namespace {

/// On the stealth sample, with the yard guard selected and its graph beside the level.
struct Debugging : SampleDesigner {
    Debugging() : SampleDesigner("stealth") {
        press(Qt::ALT | Qt::Key_2);
        session.select(object(ObjectKind::Actor, "Yard guard"));
    }

    std::int64_t tick() { return player().frame() ? player().frame()->tick : -1; }
    std::string textOf(const QString& label) {
        return sees(label) ? static_cast<AnswerLabel&>(control(label)).answer().text() : "";
    }
    std::string ask(QKeyCombination keys) {
        press(keys);
        if (!QTest::qWaitFor([this] { return textOf("Answer").ends_with('.'); }, patience)) {
            throw std::runtime_error("There was no answer.");
        }
        return textOf("Answer");
    }
    void scrubTo(std::int64_t target) {
        auto& timeline = *window.findChild<TimelineView*>();
        dragIn(timeline, {qRound(timeline.xOf(tick())), 10}, {qRound(timeline.xOf(target)), 10});
    }

    Session& session = window.session();
    Study& study = *window.findChild<Study*>();
};

} // namespace

class DebuggerTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aBreakpointPausesOnItsStateForItsActorAndWhenItsConditionHolds() {
        Debugging designer;
        designer.clickNode("Investigating");
        designer.press(Qt::Key_F9);
        QVERIFY(countPixels(*designer.graph.viewport(), Theme::current().error) > 10);
        designer.setOption("Run speed", "Max");
        designer.press(Qt::Key_F5);
        VERIFY_SOON(designer.player().state() == Player::State::Paused);
        QCOMPARE(designer.textOf("Answer"),
                 R"(Breakpoint: Yard guard entered "Investigating" at tick 316.)");
        QCOMPARE(designer.tick(), 316);

        designer.press(Qt::Key_F9);
        QVERIFY(designer.player().breakpoints().empty());
        designer.session.select(designer.object(ObjectKind::Node, "Chasing"));
        designer.press(Qt::Key_F9);
        QCOMPARE(designer.player().breakpoints().size(), 1U);
        QTRY_VERIFY(designer.sees("Breakpoint actor"));
        designer.setOption("Breakpoint actor", "Store guard");
        QTest::keyClicks(&designer.control("Breakpoint condition"), "time > 1");
        designer.press(Qt::Key_F5);
        VERIFY_SOON(
            designer.textOf("Answer").starts_with(R"(Breakpoint: Store guard entered "Chasing")"));
        QTRY_COMPARE(designer.player().frame()->report.value_or(ActorReport()).name, "Store guard");
    }

    void scrubbingShowsAnEarlierTickAsItWasWithItsLanesPlotsAndHeat() {
        Debugging designer;
        const std::vector<Vec3> then = positionsIn(runUntil(designer, 240));
        const std::vector<Vec3> last = positionsIn(runUntil(designer, 560));
        designer.scrubTo(240);
        QTRY_VERIFY(std::abs(designer.tick() - 240) <= 1);
        const std::int64_t scrubbed = designer.tick();
        designer.press(Qt::CTRL | Qt::Key_F10);
        QTRY_COMPARE(designer.tick(), scrubbed - 1);
        QVERIFY(positionsIn(runUntil(designer, 240)) == then);
        QCOMPARE(designer.player().status().end, 560);
        QTest::keyClick(designer.window.findChild<TimelineView*>(), Qt::Key_End);
        QTRY_VERIFY(positionsIn(*designer.player().frame()) == last);

        designer.setNumber("Plot", "suspicion");
        designer.setOption("Heat map", "Exposure");
        designer.clickControl("Coverage");
        const StudyFindings& found = designer.study.findings();
        VERIFY_SOON(found.tick == 560 && !found.coverage.empty());
        const Chronicle& guard = found.chronicles.at(0);
        QCOMPARE(guard.states.at(0).at(1).label, "Investigating");
        QCOMPARE(guard.states[0][1].from, 316);
        QCOMPARE(guard.plots.at(0).values.back(), 1.0F);
        QVERIFY(std::ranges::max(found.heat.values) > 1);
    }

    void whyNotNamesAConditionAnotherStateAndAWall() {
        Debugging designer;
        runUntil(designer, 60);
        designer.clickNode("Investigating");
        QCOMPARE(
            designer.ask(Qt::Key_F7),
            R"("Investigating" was not active for Yard guard at tick 60, because the machine is in "Patrolling", and )"
            R"("Transition to Investigating" needs since_heard < 0.1 or suspicion > 0.4, which is false: )"
            R"(since_heard is infinite (no noise is remembered), )"
            R"(suspicion is 0, and Intruder is 22.63 m away, beyond the sight range of 9 m.)");
        runUntil(designer, 560);
        QCOMPARE(
            designer.ask(Qt::Key_F7),
            R"("Investigating" was not active for Yard guard at tick 560, because the machine is in "Chasing", )"
            R"(and no transition leads from there to "Investigating".)");

        designer.session.select(designer.object(ObjectKind::Actor, "Aisle guard"));
        QTRY_COMPARE(designer.player().frame()->report.value_or(ActorReport()).name, "Aisle guard");
        const QPoint shelf = designer.at({18.3, 15});
        const auto around = [&] {
            return designer.level.grab({shelf - QPoint(4, 4), QSize(8, 8)}).toImage();
        };
        const QImage unmarked = around();
        QCOMPARE(designer.ask(Qt::CTRL | Qt::Key_F7),
                 "For Aisle guard at tick 560, Intruder is hidden behind Shelf at (18.3, 15).");
        QVERIFY(around() != unmarked);
    }

    void aWallThatIsPaintedDuringARunIsInItAtOnce() {
        Debugging designer;
        const Vec3 guard = actorCalled(runUntil(designer, 30), "Yard guard").where.pose.position;
        designer.level.setFocus();
        designer.press(Qt::SHIFT | Qt::Key_F1);
        QVERIFY(designer.player().status().script->recording.inputs.empty());
        const Bundle* before = designer.player().frame()->bundle.get();
        designer.clickRow("Materials and actors", "Wall");
        designer.drag({22.5, 21.5}, {22.5, 28.5});
        VERIFY_SOON(designer.player().frame()->bundle.get() != before);
        QCOMPARE(designer.tick(), 30);
        QVERIFY(actorCalled(*designer.player().frame(), "Yard guard").where.pose.position == guard);
        QVERIFY(actorCalled(runUntil(designer, 240), "Yard guard").where.pose.position.z < 24);
    }

    void aRewindAndAnEditForkTheRunAndNameTheFirstDecisionThatDiffers() {
        Debugging designer;
        runUntil(designer, 500);
        designer.scrubTo(200);
        QTRY_VERIFY(std::abs(designer.tick() - 200) <= 1);
        const std::int64_t forkedAt = designer.tick();
        designer.session.select(designer.object(ObjectKind::Archetype, "Guard"));
        designer.setNumber("Keenness", "0.1");
        COMPARE_SOON(designer.player().status().end, forkedAt);
        runUntil(designer, 500);
        COMPARE_SOON(
            designer.textOf("Verdict"),
            fmt::format(
                R"(Forked at tick {}. The first decision that differs is at tick 316: Yard guard went on )"
                R"(with "Patrolling", where before it entered "Investigating".)",
                forkedAt));
        QTRY_COMPARE(designer.study.findings().fork.value_or(ForkReport()).until, 500);
        const int withTrails = countPixels(designer.level, Theme::current().trigger);
        designer.clickControl("Stop comparing");
        QTRY_VERIFY(countPixels(designer.level, Theme::current().trigger) + 30 < withTrails);
    }

    void meddlingIsRecordedAndLeavesTheProjectAlone() {
        Debugging designer;
        const Project before = designer.project();
        const Vec3 guard = actorCalled(runUntil(designer, 5), "Yard guard").where.pose.position;
        designer.drag(onGround(guard), {30, 27});
        designer.chooseFromMenu("Run", "Drop Noise");
        designer.click({33, 27});
        designer.answerDialog([&] { designer.chooseFromMenu("Run", "Spawn…"); },
                              [](QWidget& dialog) { static_cast<QDialog&>(dialog).accept(); });
        designer.click({16, 22});
        designer.window.workbench().docks().reveal("actor");
        auto& tree = static_cast<QTreeWidget&>(designer.control("Running actor"));
        tree.setCurrentItem(tree.findItems("has_papers", Qt::MatchRecursive).at(0));
        designer.answerWithName([&] { QTest::keyClick(&tree, Qt::Key_Return); }, "yes");
        const Frame met = runUntil(designer, 30);
        VERIFY_NEAR(actorCalled(met, "Yard guard").perception.heardAt, Vec3(33, 0, 27), 0.1);
        VERIFY_NEAR(actorCalled(met, "Guard #1").where.pose.position, Vec3(16, 0, 22), 1.0);
        QVERIFY(met.keys.at("has_papers") == Value(true));
        designer.chooseFromMenu("Run", "Take Over Actor");
        QTest::keyPress(&designer.level, Qt::Key_A);
        const Frame ended = runUntil(designer, 120);
        QVERIFY(actorCalled(ended, "Yard guard").where.pose.position.x < 28.5);
        QVERIFY(designer.project() == before);

        designer.answerFileDialog([&] { designer.chooseFromMenu("Run", "Save Recording…"); },
                                  designer.path("run.sandrun"));
        QTRY_VERIFY(QFile::exists(designer.path("run.sandrun")));
        designer.press(Qt::SHIFT | Qt::Key_F5);
        designer.dropFiles(designer.level, {designer.path("run.sandrun")});
        QTRY_COMPARE(designer.tick(), 0);
        QVERIFY(positionsIn(runUntil(designer, 120)) == positionsIn(ended));
        QVERIFY(!designer.player().status().departure);
    }

    void aRunBecomesAScenarioWhoseFailureIsReplayedByAClick() {
        Debugging designer;
        const ProjectText before = writeProject(designer.project());
        runUntil(designer, 530);
        designer.answerWithName([&] { designer.chooseFromMenu("Run", "Save Run as Scenario…"); },
                                "Quiet night");
        designer.press(Qt::SHIFT | Qt::Key_F5);
        QMenu& additions =
            *static_cast<QPushButton&>(designer.control("Add to the scenario")).menu();
        Q_EMIT additions.aboutToShow();
        additions.actions().at(1)->trigger();
        designer.setOption("Rule", "Never");
        designer.setNumber("Runs node", "Chasing");
        designer.session.select(designer.object(ObjectKind::Archetype, "Guard"));
        Q_EMIT additions.aboutToShow();
        const QList<QAction*> numbers = additions.actions().back()->menu()->actions();
        (*std::ranges::find(numbers, "Sight: Range", &QAction::text))->trigger();
        designer.clickControl("Test the scenario");
        const TestResults& results = designer.window.findChild<ScenariosPanel*>()->results();
        COMPARE_SOON(results.runs.size(), 3U);
        const RunResult failed = results.runs[1];
        QCOMPARE(failed.failures.at(0),
                 R"("Assertion" failed at 8.58 s (tick 515): it was so for Yard guard.)");

        auto& runs = static_cast<DistributionView&>(designer.control("Runs"));
        QTest::mouseClick(&runs, Qt::LeftButton, {}, runs.dotOf(failed).toPoint());
        COMPARE_SOON(designer.tick(), 515);
        QVERIFY(actorCalled(*designer.player().frame(), "Yard guard").perception.seesEnemy);
        designer.session.undoStack().setIndex(0);
        QCOMPARE(writeProject(designer.project()), before);
    }
};

SANDTABLE_TEST(DebuggerTest);

} // namespace sandtable

#include "DebuggerTest.moc"
