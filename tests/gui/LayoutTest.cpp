#include "app/editor/Workbench.h"
#include "tests/gui/Designer.h"
#include "tests/support/Scratch.h"
#include "widgets/common/Theme.h"
#include "widgets/shell/DocumentTabs.h"

#include <QtWidgets>

namespace sandtable {
namespace {

QTabBar& tabsOf(Designer& designer) {
    return dynamic_cast<QTabBar&>(designer.control("Open documents"));
}

/// The current one is in brackets.
QString tabNames(Designer& designer) {
    const QTabBar& tabs = tabsOf(designer);
    QStringList names;
    for (int index = 0; index < tabs.count(); ++index) {
        names << QString(index == tabs.currentIndex() ? "[%1]" : "%1").arg(tabs.tabText(index));
    }
    return names.join(' ');
}

QDockWidget& dockOf(Designer& designer, const char* name) {
    return *designer.window.findChild<QDockWidget*>(name);
}

QRect placeOf(const QWidget& widget) {
    return {widget.mapTo(widget.window(), QPoint()), widget.size()};
}

} // namespace

class LayoutTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void cleanup() { Theme::dark().apply(); }

    void tabsOpenSwitchFollowRenamesAndClose() {
        Designer designer;
        QCOMPARE(tabNames(designer), "[Main] Guard");
        designer.clickRow("Project", "Patrol");
        designer.press(Qt::Key_F2);
        designer.type("R&D");
        QCOMPARE(tabNames(designer), "Main Guard [R&&D]");
        designer.press(Qt::CTRL | Qt::Key_Tab);
        QCOMPARE(tabNames(designer), "[Main] Guard R&&D");
        QVERIFY(designer.level.hasFocus());
        designer.press(Qt::CTRL | Qt::SHIFT | Qt::Key_Tab);
        designer.press(Qt::CTRL | Qt::Key_W);
        QCOMPARE(tabNames(designer), "Main [Guard]");
        QCOMPARE(designer.window.session().shownGraph(), Id("guard"));
        designer.clickControl("Close the tab Guard");
        QCOMPARE(tabNames(designer), "[Main]");
        QVERIFY(!designer.graph.isVisible());
        designer.click({6, 18}); // An actor, whose brain must not open the pane again.
        QVERIFY(!designer.graph.isVisible());
        QTest::mouseClick(&tabsOf(designer), Qt::MiddleButton, {}, {20, 10});
        QVERIFY(!designer.level.isVisible() && !designer.window.session().selection());
        designer.clickRow("Project", "Chase");
        QCOMPARE(tabNames(designer), "[Chase]");
        designer.press(Qt::Key_Delete);
        QCOMPARE(tabNames(designer), "[Guard]");
    }

    void tabsThatWereScrolledComeBackWhenThereIsRoom() {
        Designer designer;
        const Project& project = designer.window.session().project();
        DocumentTabs tabs;
        tabs.resize(40, 30);
        for (const ObjectRef& graph : listObjects(project, ObjectKind::Graph)) {
            tabs.add(graph);
            tabs.display(project, {graph}, graph);
        }
        tabs.resize(900, 30);
        tabs.show();
        QCOMPARE(tabs.tabRect(0).left(), 0);
        QCOMPARE(tabs.currentIndex(), tabs.count() - 1);
    }

    void tabsShowForADocumentThatWasOpenedBeforeTheWindow() {
        const Scratch scratch;
        scratch.copySample("steering");
        Designer designer({.folder = scratch.path(), .onWelcomePage = true, .level = "door"});
        QCOMPARE(tabNames(designer), "Behaviours Arrive [Door]");
        const QTabBar& tabs = tabsOf(designer);
        QVERIFY(tabs.visibleRegion().contains(tabs.tabRect(0).center()));
    }

    void theSingleViewFollowsTheTabTheSelectionAndAnUndo() {
        Designer designer;
        const int shared = designer.level.width();
        designer.press(Qt::ALT | Qt::Key_1);
        QVERIFY(!designer.graph.isVisible() && designer.level.width() > shared + 300);
        designer.drag({6, 18}, {4, 4});
        QTest::mouseClick(&tabsOf(designer), Qt::LeftButton, {},
                          tabsOf(designer).tabRect(1).center());
        QVERIFY(designer.graph.hasFocus() && !designer.level.isVisible());
        QVERIFY(designer.sees("Node types") && !designer.sees("Materials and actors"));
        designer.press(Qt::CTRL | Qt::Key_Z);
        QVERIFY(designer.level.isVisible() && designer.sees("Materials and actors"));
        designer.clickRow("Project", "Player");
        QVERIFY(designer.graph.isVisible());
        designer.press(Qt::Key_F5);
        QVERIFY(designer.graph.isVisible() && !designer.level.hasFocus());
        designer.press(Qt::SHIFT | Qt::Key_F5);
        designer.press(Qt::Key_B);
        QVERIFY(designer.level.isVisible() && designer.level.hasFocus());
        designer.press(Qt::ALT | Qt::Key_3);
        QVERIFY(placeOf(designer.graph).top() > placeOf(designer.level).bottom());
        designer.press(Qt::ALT | Qt::Key_2);
        QVERIFY(placeOf(designer.graph).left() > placeOf(designer.level).right());
    }

    void aRunKeepsItsLevelsTab() {
        Designer designer(samplePath("pathfinding"));
        designer.clickRow("Project", "Thicket");
        designer.clickRow("Project", "Crossing");
        const QString before = tabNames(designer);
        designer.press(Qt::Key_F10);
        QTest::mouseClick(&tabsOf(designer), Qt::LeftButton, {},
                          tabsOf(designer).tabRect(2).center());
        designer.clickControl("Close the tab Crossing");
        QCOMPARE(tabNames(designer), before);
        QCOMPARE(designer.hint(), "Stop the run to go to another level.");
    }

    void docksAndTheWindowComeBackAsTheyWereLeftUntilAReset() {
        const QRect floating(1250, 300, 280, 240);
        QRect inspector;
        {
            Designer designer;
            inspector = placeOf(dockOf(designer, "inspector"));
            QTest::mouseDClick(dockOf(designer, "blackboard").titleBarWidget(), Qt::LeftButton);
            dockOf(designer, "blackboard").setGeometry(floating);
            designer.regainFocus();
            designer.clickControl("Close Problems");
            designer.window.workbench().tabifyDockWidget(&dockOf(designer, "inspector"),
                                                         &dockOf(designer, "project"));
            designer.press(Qt::ALT | Qt::Key_3);
            designer.window.resize(1200, 700);
            QTest::qWait(100);
            QVERIFY(designer.window.close());
        }
        Designer designer({.onWelcomePage = true, .keepsSettings = true});
        QCOMPARE(designer.window.size(), QSize(1200, 700));
        QVERIFY(!dockOf(designer, "blackboard").isVisible());
        designer.clickControl("Starter room");
        designer.regainFocus();
        QVERIFY(dockOf(designer, "blackboard").isFloating() && designer.sees("Blackboard"));
        QCOMPARE(dockOf(designer, "blackboard").geometry(), floating);
        QVERIFY(!designer.sees("Problems"));
        QVERIFY(placeOf(designer.graph).top() > placeOf(designer.level).bottom());
        designer.window.workbench().docks().reveal("inspector");
        QTRY_VERIFY(designer.sees("Show Project"));
        designer.clickControl("Show Project");
        QVERIFY(designer.sees("Project") && !designer.sees("Inspector"));

        designer.window.resize(1366, 768);
        QTest::qWait(100);
        designer.chooseFromMenu("Window", "Reset Layout");
        QVERIFY(designer.sees("Problems") && designer.sees("Project") &&
                designer.sees("Inspector"));
        QVERIFY(!dockOf(designer, "blackboard").isFloating());
        QCOMPARE(placeOf(dockOf(designer, "inspector")), inspector);
        QVERIFY(placeOf(designer.graph).left() > placeOf(designer.level).right());
    }

    void docksDoNotCreepFromOneStartToTheNext() {
        std::vector<QRect> places;
        for (const bool isRestart : {false, true, true}) {
            Designer designer({.keepsSettings = isRestart});
            places.push_back(placeOf(dockOf(designer, "palette")));
            QVERIFY(designer.window.close());
        }
        QCOMPARE(places.back(), places.front());
    }

    void aDockThatTheStoredLayoutLacksTakesItsDefaultPlace() {
        QSettings().clear();
        for (const bool isLaterVersion : {false, true}) {
            QMainWindow window;
            QMenu menu;
            Docks docks(window);
            docks.add({.name = "old", .title = "Old", .body = new QWidget});
            if (isLaterVersion) {
                docks.add(
                    {.name = "new", .title = "New", .body = new QWidget, .tabbedWith = "old"});
            }
            docks.finish(menu);
            window.show();
            QCOMPARE(window.tabifiedDockWidgets(window.findChild<QDockWidget*>("old")).size(),
                     isLaterVersion ? 1 : 0);
            window.close();
            QVERIFY(QSettings().contains("layout/docks"));
        }
    }

    void anArchetypeOrARenameBringsTheInspectorBack() {
        Designer designer;
        designer.clickControl("Show History");
        designer.window.session().select(designer.object(ObjectKind::Archetype, "Crate"));
        QVERIFY(designer.sees("Add Component"));
        designer.clickControl("Close Inspector");
        designer.click({6, 18});
        designer.press(Qt::Key_F2);
        designer.type("Hero");
        QCOMPARE(designer.level.scene().level().actors.at(0).name, "Hero");
    }

    void theHistoryGoesToAnyStepAlsoWhilePlaying() {
        Designer designer;
        std::vector versions{designer.project()};
        designer.drag({6, 18}, {4, 4});
        versions.push_back(designer.project());
        designer.press(Qt::Key_Delete);
        designer.press(Qt::CTRL | Qt::ALT | Qt::Key_Z);
        const QStringList steps = designer.rowsOf("History");
        QCOMPARE(steps.size(), 3);
        for (const int step : {0, 1}) {
            designer.clickRow("History", steps[step]);
            QVERIFY(designer.project() == versions[step]);
        }
        designer.press(Qt::Key_F10);
        designer.clickRow("History", "As opened");
        QVERIFY(designer.project() == versions[0]);
    }

    void aThemeRestylesEverythingAtOnceAndIsKept() {
        Designer designer;
        const auto lightness = [&](const QString& name) {
            const QImage image = designer.control(name).grab().toImage();
            return image.pixelColor(image.width() - 2, image.height() - 2).lightness();
        };
        for (const bool isLight : {true, false}) {
            designer.chooseFromMenu("Preferences", isLight ? "Light Theme" : "Dark Theme");
            for (const char* name : {"Level", "Graph canvas", "Project", "Inspector", "Problems"}) {
                QVERIFY2((lightness(name) > 128) == isLight, name);
            }
            QCOMPARE(QSettings().value("theme"), isLight ? "light" : "dark");
        }
    }
};

SANDTABLE_TEST(LayoutTest);

} // namespace sandtable

#include "LayoutTest.moc"
