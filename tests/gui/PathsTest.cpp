#include "project/files/ProjectText.h"
#include "tests/gui/Designer.h"
#include "tests/gui/ImportDialogs.h"
#include "widgets/level/paths/PathTester.h"

namespace sandtable {
namespace {

QString labelText(Designer& designer, const QString& name) {
    const PathTester& tester = *designer.window.findChild<PathTester*>();
    designer.settle();
    return QTest::qWaitFor([&] { return !tester.isBusy(); })
               ? dynamic_cast<QLabel&>(designer.control(name)).text()
               : QString();
}

QString pathResult(Designer& designer) {
    return labelText(designer, "Path result");
}

const Level& shownLevel(Designer& designer) {
    return *designer.project().levels.at(designer.window.session().shownLevel());
}

} // namespace

class PathsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theTesterFollowsItsEndsAndNamesEachResult() {
        Designer designer(samplePath("pathfinding"));
        designer.press(Qt::Key_T);
        designer.drag({2.5, 17.5}, {7.5, 17.5});
        QVERIFY(QRegularExpression("^Complete: (4.9|5.0)\\d m long, cost (4.9|5.0)\\d$")
                    .match(pathResult(designer))
                    .hasMatch());
        designer.drag({7.5, 17.5}, {1.9, 10.9});
        QVERIFY(pathResult(designer).startsWith("Unreachable"));
        QCOMPARE(labelText(designer, "Search lists"), "No search was needed");
        QTest::mouseClick(&designer.control("Test or nearest"), Qt::LeftButton);
        QVERIFY(pathResult(designer).startsWith("Partial"));
        designer.setNumber("Test budget", "1");
        QVERIFY(pathResult(designer).startsWith("Out of budget"));
        designer.drag({2.5, 17.5}, {16.5, 8.5});
        QCOMPARE(pathResult(designer), "The start is off the navmesh");
        QVERIFY(designer.window.session().undoStack().isClean());
    }

    void theTesterReplaysEachAlgorithmStepByStep() {
        Designer designer(samplePath("pathfinding"));
        designer.press(Qt::Key_T);
        designer.drag({3.5, 22.5}, {16.5, 22.5});
        designer.setOption("Test on", "Grid");
        std::map<QString, std::pair<std::uint32_t, double>> results;
        const PathTester& tester = *designer.window.findChild<PathTester*>();
        for (const char* algorithm : {"Breadth-first", "Best-first", "Dijkstra", "A*"}) {
            designer.setOption("Test algorithm", algorithm);
            QVERIFY(pathResult(designer).startsWith("Complete"));
            results[algorithm] = {tester.steps(), tester.answer()->path.cost};
            designer.clickButton("searchOn");
            QCOMPARE(labelText(designer, "Search lists"), "1 open, 0 closed");
            const QColor untouched = designer.colourAt({2.3, 21.3});
            designer.clickButton("searchOn");
            QCOMPARE(labelText(designer, "Search lists"), "8 open, 1 closed");
            QVERIFY(designer.colourAt({2.3, 21.3}).green() > untouched.green() + 50);
            designer.clickButton("searchBack");
            QCOMPARE(designer.colourAt({2.3, 21.3}), untouched);
        }
        // There is mud between the ends, which only the last two go round.
        VERIFY_NEAR(results["A*"].second, results["Dijkstra"].second, 1e-9);
        QVERIFY(results["Best-first"].second > results["A*"].second &&
                results["Breadth-first"].second > results["A*"].second);
        QVERIFY(results["Best-first"].first < results["A*"].first &&
                results["A*"].first < results["Dijkstra"].first);
        designer.clickButton("replaySearch");
        QTRY_VERIFY(tester.step() > 3);
    }

    void eachAgentTypeHasItsOwnOverlayAndPaths() {
        Designer designer(samplePath("pathfinding"));
        designer.press(Qt::Key_T);
        designer.drag({16.5, 21.5}, {21, 21.5});
        QVERIFY(pathResult(designer).startsWith("Complete"));
        designer.setOption("Agent type shown", "Wagon");
        QVERIFY(pathResult(designer).startsWith("Unreachable"));
        const std::vector<ClosedDoorway>& doorways =
            designer.level.scene().survey()->doorways.doorways;
        QVERIFY(std::ranges::any_of(doorways, [](const ClosedDoorway& doorway) {
            return glm::distance(doorway.place, Vec3(18.5, 0, 21.5)) < 0.1;
        }));
        // The store is now an island, and no longer the colour of the yard outside it.
        QVERIFY(designer.colourAt({20.2, 20.2}) != designer.colourAt({16.2, 19.2}));
    }

    void aDoorwayThatRoundingClosedIsMarkedAndOneClickOpensIt() {
        Designer designer(samplePath("pathfinding"));
        const Vec2 inDoorway(18.2, 21.5);
        const QColor plain = designer.colourAt(inDoorway);
        designer.window.session().select(designer.object(ObjectKind::AgentType, "Runner"));
        designer.setNumber("Voxel size", "0.3");
        designer.settle();
        QVERIFY(designer.colourAt(inDoorway).red() > plain.red() + 80);
        QTest::mouseClick(&designer.control("Apply the fix"), Qt::LeftButton);
        designer.settle();
        QVERIFY(designer.level.scene().survey()->doorways.doorways.empty());
        QCOMPARE(std::ranges::count(designer.window.compiler().latest().problems, "actor.cut_off",
                                    &Problem::code),
                 0);
        designer.press(Qt::CTRL | Qt::Key_Z);
        designer.settle();
        QVERIFY(std::ranges::count(designer.window.compiler().latest().problems, "actor.cut_off",
                                   &Problem::code) > 0);
    }

    void storeysLinksDoorsAreasAndWaypointsAreAddedMovedAndUndone() {
        Designer designer;
        const ProjectText before = writeProject(designer.project());
        designer.chooseFromMenu("Level", "Add Storey");
        designer.press(Qt::Key_P);
        designer.drag({3.5, 3.5}, {8.5, 6.5});
        designer.settle();
        QCOMPARE(shownLevel(designer).storeys.begin()->second.cells.countPaints().back(), 24U);
        QVERIFY(designer.level.scene().navMesh()->locate({6, 3, 5}, 0.0));

        designer.chooseFromMenu("Level", "Place > Link");
        designer.drag({4, 4}, {7, 4});
        designer.press(Qt::Key_S);
        const auto linkEnd = [&](const char* field) {
            return designer.level.scene().level().links.at(0).fields.get<Vec3>(field);
        };
        designer.drag(onGround(linkEnd("from")), {5, 5});
        QCOMPARE(linkEnd("from"), Vec3(5, 3, 5));
        designer.setOption("Storey shown", "Ground");
        designer.drag(onGround(linkEnd("to")), {11, 5});
        QCOMPARE(linkEnd("to"), Vec3(11, 0, 5));

        for (const auto& [command, records] : {std::pair{"Place > Door", &LevelDefinition::doors},
                                               {"Place > Area", &LevelDefinition::areas}}) {
            designer.chooseFromMenu("Level", command);
            designer.click({records == &LevelDefinition::doors ? 3.5 : 16.5, 12.5});
            designer.press(Qt::Key_S);
            const auto position = [&, list = records] {
                return (designer.level.scene().level().*list).at(0).fields.get<Vec3>("position");
            };
            const Vec3 start = position();
            designer.drag(onGround(start), onGround(start) + Vec2(2, 3));
            QCOMPARE(position(), start + Vec3(2, 0, 3));
        }

        designer.settle();
        designer.answerWithName([&] { designer.chooseFromMenu("Level", "Generate Waypoints…"); },
                                "3");
        QTRY_COMPARE(shownLevel(designer).waypointGraphs->size(), 1U);
        QVERIFY(shownLevel(designer).waypointGraphs->begin()->second.waypoints.edges.size() > 50);
        designer.settle();
        // The link now starts so far from the edge that its arc comes down on the upper floor.
        QCOMPARE(designer.window.compiler().latest().problems.size(), 1U);
        QCOMPARE(designer.window.compiler().latest().problems[0].code, "link.arc_blocked");

        designer.window.session().undoStack().setIndex(0);
        QCOMPARE(writeProject(designer.project()), before);
    }

    void aGridIsImportedAndWrittenBack() {
        const Scratch scratch;
        scratch.write("yard.txt", "3\n2\nwowwwo");
        Designer designer;
        answerImport(
            designer, [&] { designer.press(Qt::CTRL | Qt::Key_I); }, scratch.path("yard.txt"));
        QTRY_COMPARE(shownLevel(designer).name, "yard");
        designer.answerFileDialog([&] { designer.chooseFromMenu("File", "Export Grid…"); },
                                  scratch.path("back.txt"));
        QCOMPARE(scratch.read("back.txt"), scratch.read("yard.txt"));

        designer.answerDialog([&] { designer.chooseFromMenu("Project", "Add Random Level…"); },
                              [](QWidget& dialog) { QTest::keyClick(&dialog, Qt::Key_Return); });
        QTRY_COMPARE(shownLevel(designer).name, "Random");
        QCOMPARE(std::ranges::count(shownLevel(designer).cells.countPaints(), 64U * 64U / 4U), 1);
    }
};

SANDTABLE_TEST(PathsTest);

} // namespace sandtable

#include "PathsTest.moc"
