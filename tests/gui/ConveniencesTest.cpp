#include "agents/Components.h"
#include "app/editor/Workbench.h"
#include "tests/gui/LevelDesigner.h"
#include "tests/gui/SampleDesigner.h"
#include "widgets/debug/ScenariosPanel.h"
#include "widgets/level/paths/PathTester.h"

namespace sandtable {

/// Small things that a newcomer expects, each of which would otherwise stop or mislead one.
class ConveniencesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void undoWorksFromAFieldUnlessSomethingIsHalfTyped() {
        LevelDesigner designer;
        designer.window.session().select(designer.object(ObjectKind::Archetype, "Guard"));
        const Project before = designer.project();
        designer.setNumber("Range", "11");
        QTest::keyClicks(&designer.control("Range"), "5");
        designer.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(designer.history().index(), 1);
        designer.press(Qt::Key_Return);
        designer.press(Qt::CTRL | Qt::Key_Z);
        QVERIFY(designer.project() == before);
        QCOMPARE(static_cast<QDoubleSpinBox&>(designer.control("Range")).value(), 8.0);
    }

    void inARunAnActorIsTurnedWhereItStarts() {
        SampleDesigner designer("stealth");
        const ObjectRef guard = designer.object(ObjectKind::Actor, "Yard guard");
        const ActorDefinition before = resolveActor(designer.project(), guard);
        QVERIFY(actorCalled(runUntil(designer, 120), "Yard guard").where.pose.position !=
                before.position);
        designer.window.session().select(guard);
        designer.level.setFocus();
        designer.chooseFromMenu("Edit", "Rotate Left");
        const ActorDefinition after = resolveActor(designer.project(), guard);
        QCOMPARE(after.position, before.position);
        QCOMPARE(std::remainder(after.facing - before.facing, 360.0), 90.0);
    }

    void aCommandOnWhatIsStillBeingPlacedOnlyTakesItBack() {
        LevelDesigner designer;
        designer.layRoom();
        designer.choose("Marker");
        const Project before = designer.project();
        QTest::mousePress(&designer.level, Qt::LeftButton, {}, designer.at({5, 5}));
        QVERIFY(designer.project() != before);
        designer.press(Qt::Key_X);
        QTest::mouseRelease(&designer.level, Qt::LeftButton, {}, designer.at({5, 5}));
        QVERIFY(designer.project() == before);
    }

    void twoClicksTestAPath() {
        LevelDesigner designer;
        designer.layRoom();
        designer.press(Qt::Key_T);
        QApplication::processEvents();
        designer.clickCell({3, 3});
        designer.clickCell({13, 3});
        const PathRequest& request = designer.window.findChild<PathTester*>()->request();
        VERIFY_NEAR(request.to - request.from, Vec3(10, 0, 0), 0.1);
    }

    void aRouteGoesToTheActorThatItBeginsOn() {
        LevelDesigner designer;
        designer.layRoom();
        designer.choose("Guard");
        designer.clickCell({3, 3});
        designer.clickCell({13, 3});
        designer.press(Qt::Key_U);
        designer.clickCell({3, 3});
        designer.clickCell({3, 9});
        designer.press(Qt::Key_Return);
        const auto routeOf = [&](const char* name) {
            return designer.actor(name).component(patrolComponent())->get<Id>("route");
        };
        QVERIFY(!routeOf("Guard").empty() && routeOf("Guard 2").empty());
    }

    void coverIsGeneratedInOneUndoStep() {
        LevelDesigner designer;
        designer.layRoom();
        designer.settle();
        designer.answerDialog([&] { designer.chooseFromMenu("Level", "Generate Cover…"); },
                              [](QWidget& dialog) { static_cast<QDialog&>(dialog).accept(); });
        QVERIFY(designer.shown().markers.size() >= 20);
        QCOMPARE(designer.history().count(), 2);
        QVERIFY(designer.undoesAndRedoes());
    }

    void theLevelsMenuDeletesNoArchetype() {
        SampleDesigner designer("stealth");
        const auto offersDelete = [&] {
            Q_EMIT designer.level.menuWanted({2, 2});
            QWidget& menu = *QApplication::activePopupWidget();
            const bool offers = menu.actions().contains(&designer.command("delete"));
            menu.close();
            return offers;
        };
        designer.window.session().select(designer.object(ObjectKind::Actor, "Yard guard"));
        QVERIFY(offersDelete());
        designer.window.session().select(designer.object(ObjectKind::Archetype, "Guard"));
        QVERIFY(!offersDelete());
    }

    void theNodeSearchFallsBackOnHelpAndSaysWhenNothingMatches() {
        Designer designer;
        designer.press(Qt::ALT | Qt::Key_2);
        designer.graph.setFocus();
        designer.press(Qt::Key_Space);
        QWidget& popUp = *QApplication::activePopupWidget();
        const auto& list = *popUp.findChild<QListWidget*>();
        popUp.findChild<QLineEdit*>()->setText("heal");
        QCOMPARE(list.findItems("Damage", Qt::MatchExactly).size(), 1);
        popUp.findChild<QLineEdit*>()->setText("zzz");
        QCOMPARE(list.item(0)->text(), "No node here matches.");
        popUp.close();
    }

    void aTestsResultsAreSavedAsCsvSummedAsHeatAndMarkedWhenOutOfDate() {
        SampleDesigner designer("stealth");
        designer.window.workbench().docks().reveal("scenarios");
        designer.setOption("Scenario", "Alarm");
        designer.clickControl("Test the scenario");
        const auto& panel = *designer.window.findChild<ScenariosPanel*>();
        QVERIFY(QTest::qWaitFor([&] { return panel.results().runs.size() == 12; }, patience));
        const auto state = [&] {
            return static_cast<QLabel&>(designer.control("State of the test")).text();
        };
        QCOMPARE(state(), "12 of 12 passed.");

        const QImage plain = designer.level.grab().toImage();
        designer.setOption("Heat map of the test", "Presence");
        QVERIFY(designer.level.grab().toImage() != plain);
        designer.answerFileDialog([&] { designer.clickControl("Save as CSV"); },
                                  designer.path("runs"));
        QCOMPARE(std::ranges::count(designer.read("runs.csv"), '\n'), 13);

        designer.window.session().select(designer.object(ObjectKind::Archetype, "Guard"));
        designer.setNumber("Range", "3");
        QVERIFY(state().startsWith("Out of date"));
        designer.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(state(), "12 of 12 passed.");
        designer.setOption("Scenario", "Shadow route");
        QVERIFY(panel.results().runs.empty());
    }

    void aTestShowsNothingInAProjectThatWasOpenedWhileItRan() {
        SampleDesigner designer("stealth");
        designer.window.workbench().docks().reveal("scenarios");
        designer.setOption("Scenario", "Alarm");
        const auto& button = dynamic_cast<QAbstractButton&>(designer.control("Test the scenario"));
        designer.clickControl("Test the scenario");
        const QWidget& state = designer.control("State of the test");
        designer.window.session().open(designer.project());
        QVERIFY(QTest::qWaitFor([&] { return button.text() == "Test"; }, patience));
        QVERIFY(state.isHidden());
    }
};

SANDTABLE_TEST(ConveniencesTest);

} // namespace sandtable

#include "ConveniencesTest.moc"
