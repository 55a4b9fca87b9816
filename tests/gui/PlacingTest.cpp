#include "agents/Components.h"
#include "project/edits/LevelEdits.h"
#include "project/edits/ObjectEdits.h"
#include "tests/gui/LevelDesigner.h"
#include "tests/gui/Watching.h"
#include "tests/support/Drawing.h"

namespace sandtable {
namespace {

struct InRoom : LevelDesigner {
    InRoom() { layRoom(); }

    void place(const QString& paletteEntry, const Vec2& ground) {
        choose(paletteEntry);
        click(ground);
    }
    QStringList selectedNames() {
        QStringList names;
        for (const ObjectRef& selected : window.session().selectedObjects()) {
            names << QString::fromStdString(findName(project(), selected).value_or(""));
        }
        names.sort();
        return names;
    }
};

} // namespace

class PlacingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyKindOfObjectIsPlacedAndExported() {
        InRoom designer;
        designer.window.session().apply({}, [](Project& project) {
            project.meshes.emplace(
                Id("plinth"), MeshDocument{"Plinth", meshOfBoxes({{Vec3(0.0), Vec3(2, 0.2, 1)}})});
        });
        designer.choose("Guard");
        designer.drag({3, 3}, {3, 6});
        designer.press(Qt::Key_U);
        designer.click({5, 3});
        designer.drag({9, 3}, {9, 1});
        designer.press(Qt::Key_Return);
        designer.press(Qt::Key_W);
        designer.click({3, 9});
        designer.click({6, 9});
        designer.click({6, 12}, Qt::ShiftModifier);
        designer.click({3, 9});
        designer.choose("Wall");
        designer.dragCells({16, 1}, {16, 4});
        designer.dragCells({16, 7}, {16, 9});
        designer.place("Door", {16.5, 5.5});
        designer.chooseFromMenu("Level", "Place > Door");
        designer.drag({18, 12}, {21, 12});
        designer.choose("Area");
        designer.drag({2, 15}, {5, 17});
        designer.place("Trigger", {10, 16});
        designer.place("Spawner", {14, 20});
        designer.place("Marker", {17, 20});
        designer.place("Plinth", {19, 16});
        designer.clickButton("addStorey");
        designer.press(Qt::Key_P);
        designer.choose("Floor");
        designer.dragCells({10, 8}, {14, 12});
        designer.press(Qt::Key_PageDown);
        designer.place("Link", {12, 6});
        designer.press(Qt::Key_PageUp);
        designer.click({12, 10});

        const Bundle bundle = readBundle(exportOf(designer.project()), "").value();
        const LevelDefinition& level = bundle.levels.at(0);
        QVERIFY(findById(bundle.archetypes, level.spawners.at(0).fields.get<Id>("archetype")) !=
                nullptr);
        QCOMPARE(designer.actor("Guard").facing, -90.0);
        QVERIFY(level.routes.at(0).stops == std::vector<RouteStop>({{}, {2.0, 90.0}}));
        QVERIFY(level.waypointGraphs.at(0).waypoints ==
                Waypoints({{3, 0, 9}, {6, 0, 9}, {6, 0, 12}}, {{0, 1}, {2, 0}}, {{1, 2}}));
        const Fields& fitted = findById(level.doors, designer.actor("Door").id)->fields;
        QCOMPARE(fitted.get<Vec3>("position"), Vec3(16.5, 0, 6));
        QCOMPARE(fitted.get<Vec3>("size").x, 2.0);
        QCOMPARE(fitted.get<double>("facing"), 90.0);
        QCOMPARE(findById(level.doors, designer.actor("Door 2").id)->fields.get<Vec3>("size").x,
                 3.0);
        QCOMPARE(level.areas.at(0).fields.get<Vec3>("size"), Vec3(3, 2, 2));
        QCOMPARE(level.triggers.at(0).fields.get<Vec3>("position"), Vec3(10, 0, 16));
        QCOMPARE(level.spawners.at(0).fields.get<Vec3>("position"), Vec3(14, 0, 20));
        QCOMPARE(level.markers.at(0).fields.get<Vec3>("position"), Vec3(17, 0, 20));
        QCOMPARE(level.terrain.meshes().at(0).place.position, Vec3(19, 0, 16));
        QCOMPARE(level.links.size(), 1U);
        QCOMPARE(NavLink::of(level.links[0]).to - NavLink::of(level.links[0]).from, Vec3(0, 3, 4));
        QVERIFY(designer.undoesAndRedoes());
    }

    void handlesResizeAndTurnAndMovesSnapAsChosen() {
        InRoom designer;
        designer.choose("Trigger");
        designer.drag({4, 4}, {8, 8});
        designer.press(Qt::Key_S);
        const auto field = [&](const char* id) {
            return designer.shown().triggers.at(0).fields[id];
        };
        designer.drag({8, 8}, {12, 10});
        designer.drag({8, 4}, {8, 6});
        QVERIFY(field("size") == Value(Vec3(8, 2, 4)) && field("position") == Value(Vec3(8, 0, 8)));
        Designer::dragIn(designer.level, designer.at({12, 8}) + QPoint(18, 0), designer.at({8, 1}));
        QVERIFY(field("facing") == Value(90.0));

        designer.place("Crate", {16, 16});
        designer.press(Qt::Key_S);
        designer.drag({16, 16}, {18.4, 16.1});
        QCOMPARE(designer.actor("Crate").position, Vec3(18.5, 0, 16));
        designer.setOption("Snap", "Snap to cells");
        designer.drag({18.5, 16}, {14.2, 14.8});
        designer.press(Qt::Key_Down);
        QCOMPARE(designer.actor("Crate").position, Vec3(14.5, 0, 15.5));
        designer.dragWith(Qt::LeftButton, Qt::ControlModifier, designer.at({14.5, 15.5}),
                          designer.at({17.2, 15.5}));
        VERIFY_NEAR(designer.actor("Crate").position, Vec3(17.2, 0, 15.5), 0.1);
        QVERIFY(designer.undoesAndRedoes());
    }

    void severalAreSelectedMovedTurnedSetUpCopiedAndDeletedTogether() {
        InRoom designer;
        designer.place("Guard", {4, 4});
        designer.click({8, 4});
        designer.place("Crate", {6, 6});
        designer.press(Qt::Key_S);
        designer.drag({2, 2}, {10, 10});
        designer.click({6, 6}, Qt::ShiftModifier);
        QCOMPARE(designer.selectedNames(), QStringList({"Guard", "Guard 2"}));
        designer.setOptionNumber("Range", "5");
        designer.setOptionNumber("Position z", "3");
        designer.drag({4, 3}, {4, 12});
        designer.press(Qt::Key_Z);
        QCOMPARE(designer.actor("Guard").position, Vec3(6, 0, 10));
        QCOMPARE(designer.actor("Guard 2").facing, -90.0);
        designer.press(Qt::CTRL | Qt::Key_C);
        QTest::mouseMove(&designer.level, designer.at({16, 12}));
        QTRY_VERIFY(glm::distance(designer.level.placeOfInterest(), Vec2(16, 12)) < 0.2);
        designer.press(Qt::CTRL | Qt::Key_V);
        QCOMPARE(designer.selectedNames(), QStringList({"Guard 3", "Guard 4"}));
        QCOMPARE(designer.actor("Guard 3").position.x, 16.0);
        QTest::mouseClick(&designer.level, Qt::RightButton, {}, designer.at({16, 10}));
        QWidget* menu = QApplication::activePopupWidget();
        QVERIFY(menu != nullptr);
        QTest::keyClick(menu, Qt::Key_L);
        QCOMPARE(designer.actor("Guard 6").component(sightComponent())->get<double>("range"), 5.0);
        designer.press(Qt::Key_Delete);
        QCOMPARE(designer.shown().actors.size(), 5U);

        designer.clickLayer("Objects", 2);
        designer.drag({6, 6}, {20, 20});
        QVERIFY(designer.selectedNames().isEmpty());
        QVERIFY(designer.undoesAndRedoes());
    }

    void aReferenceIsPickedOnTheCanvasAndDrawnAsAnArrow() {
        InRoom designer;
        designer.place("Crate", {18, 12});
        designer.place("Crate", {4, 12});
        designer.press(Qt::Key_S);
        const auto between = [&] {
            return designer.level.grab().toImage().copy(
                QRect(designer.at({7, 9}), designer.at({9, 15})));
        };
        designer.settle();
        const QImage unlinked = between();
        designer.clickControl("Pick Parent in the level");
        designer.click({11, 3});
        QVERIFY(designer.hint().contains("nothing was picked"));
        designer.clickControl("Pick Parent in the level");
        designer.click({18, 12});
        QCOMPARE(designer.actor("Crate 2").parent.text(), designer.actor("Crate").id.text());
        QCOMPARE(designer.selectedNames(), QStringList{"Crate 2"});
        QVERIFY(between() != unlinked);

        designer.drag({18, 12}, {18, 16});
        QCOMPARE(designer.actor("Crate 2").position, Vec3(4, 0, 16));
        designer.setOption("Parent", "Crate 2");
        QVERIFY(designer.hint().contains("cannot be a child"));
        QVERIFY(designer.undoesAndRedoes());
    }

    void aRoutesPointsAreAddedGivenAWaitAndAFacingAndRemoved() {
        InRoom designer;
        designer.press(Qt::Key_U);
        designer.click({4, 4});
        designer.click({16, 4});
        designer.click({4.2, 4.2});
        QCOMPARE(designer.shown().routes.at(0).points.size(), 2U);
        designer.press(Qt::Key_S);
        QTest::mouseDClick(&designer.level, Qt::LeftButton, {}, designer.at({10, 4}));
        designer.drag({10, 4}, {10, 10});
        designer.setOptionNumber("Wait", "3");
        Designer::dragIn(designer.level, designer.at({10, 10}) + QPoint(30, 0),
                         designer.at({10, 15}));
        designer.click({4, 4});
        designer.press(Qt::Key_Delete);
        const Route& route = designer.shown().routes.at(0);
        QCOMPARE(route.points, std::vector<Vec3>({{10, 0, 10}, {16, 0, 4}}));
        QVERIFY(route.stops == std::vector<RouteStop>({{3.0, -90.0}, {}}));
    }

    void aRunThatIsRewoundToBeforeAnEditMisleadsNoTool() {
        InRoom designer;
        Session& session = designer.window.session();
        designer.place("Crate", {20, 20});
        designer.press(Qt::Key_W);
        designer.click({4, 4});
        const ObjectRef graph = designer.object(ObjectKind::WaypointGraph, "Waypoints");
        const std::shared_ptr<const Bundle> first = runUntil(designer, 10).bundle;
        ObjectRef marker;
        session.apply("Edit", [&](Project& project) {
            removeObjects(project, {graph});
            marker = placeObject(project, ObjectKind::Marker, graph.document, {8, 0, 8});
        });
        const Player& player = designer.window.player();
        QVERIFY(QTest::qWaitFor([&] { return player.bundle() != first; }, patience));
        runUntil(designer, 5);
        QVERIFY(designer.shown().waypointGraphs.size() == 1 && designer.shown().markers.empty());

        const Project edited = designer.project();
        session.select(marker);
        designer.command("rotateRight").trigger();
        QVERIFY(designer.project() == edited && designer.hint().contains("does not have that yet"));

        designer.window.findChild<QAction*>("waypoints")->trigger();
        designer.click({4, 4});
        QCOMPARE(designer.history().undoText(), "Add Waypoint");
    }

    void anActorThatIsDroppedFromThePaletteLeavesTheToolAsItWas() {
        InRoom designer;
        designer.choose("Marker");
        QMimeData crate;
        crate.setData(
            archetypeMime,
            QByteArray::fromStdString(designer.object(ObjectKind::Archetype, "Crate").id.text()));
        QDropEvent drop(designer.at({4, 4}), Qt::CopyAction, &crate, Qt::LeftButton, {});
        designer.level.relay(drop, {4, 0, 4});
        designer.click({8, 8});
        QCOMPARE(designer.shown().actors.size(), 1U);
        QCOMPARE(designer.shown().markers.size(), 1U);
    }

    void aMarkerGetsATypeAndProperties() {
        InRoom designer;
        designer.chooseFromMenu("Project", "Add Marker Type");
        designer.type("Ammo");
        designer.clickControl("Add Property");
        designer.type("bullets");
        designer.setOption("Type", "Int");
        designer.place("Ammo", {5, 5});
        designer.setNumber("bullets", "30");
        QVERIFY(designer.shown().markerProperties.begin()->second ==
                NamedValues({{"bullets", 30}}));
        designer.place("Marker", {9, 5});
        QVERIFY(!designer.sees("bullets"));
    }

    void aLevelIsDuplicatedAndComesBackIntoViewWhenItsDeletionIsUndone() {
        InRoom designer;
        designer.place("Crate", {4, 4});
        designer.clickRow("Project", "Main");
        designer.answerWithName(
            [&] { designer.chooseFromMenu("Edit", "Duplicate Archetype, Level or Clip"); },
            "Night");
        QCOMPARE(designer.shown().name, "Night");
        designer.chooseFromMenu("Edit", "Delete");
        QCOMPARE(designer.shown().name, "Main");
        designer.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(designer.shown().name, "Night");
        QCOMPARE(designer.shown().actors.size(), 1U);
    }

    void theOutlinerFindsSelectsAndParents() {
        InRoom designer;
        designer.place("Guard", {4, 4});
        designer.place("Crate", {8, 4});
        designer.click({12, 4});
        designer.place("Marker", {16, 4});
        designer.press(Qt::CTRL | Qt::SHIFT | Qt::Key_F);
        QCOMPARE(designer.rowsOf("Outliner"), QStringList({"Crate", "Crate 2", "Guard", "Marker"}));
        designer.type("cra");
        QCOMPARE(designer.rowsOf("Outliner"), QStringList({"Crate", "Crate 2"}));
        QCOMPARE(designer.selectedNames(), QStringList({"Crate", "Crate 2"}));
        designer.press(Qt::CTRL | Qt::Key_A);
        designer.press(Qt::Key_Backspace);

        auto& tree = dynamic_cast<QTreeWidget&>(designer.control("Outliner"));
        const QPoint guard =
            tree.visualItemRect(tree.findItems("Guard", Qt::MatchExactly).at(0)).center();
        const std::unique_ptr<QMimeData> rows(
            tree.model()->mimeData(tree.selectionModel()->selectedIndexes()));
        QDragEnterEvent enter(guard, Qt::CopyAction, rows.get(), Qt::LeftButton, {});
        QDropEvent drop(guard, Qt::CopyAction, rows.get(), Qt::LeftButton, {});
        QApplication::sendEvent(tree.viewport(), &enter);
        QApplication::sendEvent(tree.viewport(), &drop);
        QTRY_COMPARE(tree.topLevelItem(0)->childCount(), 2);
        designer.clickRow("Outliner", "Guard");
        designer.press(Qt::Key_Delete);
        QCOMPARE(designer.rowsOf("Outliner"), QStringList{"Marker"});
    }
};

SANDTABLE_TEST(PlacingTest);

} // namespace sandtable

#include "PlacingTest.moc"
