#include "tests/gui/Studio.h"
#include "widgets/scene3d/input/Gizmo.h"
#include "widgets/scene3d/input/Probe.h"

#include <random>

namespace sandtable {
namespace {

const Studio::Given crateLook{{"shape", "box"}, {"size", Vec3(2.0)}};

void clickIn3d(Studio& studio, const Vec3& point, Qt::KeyboardModifiers modifiers = {}) {
    QTest::mouseClick(&studio.view, Qt::LeftButton, modifiers, studio.pixelOf(point));
}

void dragView(Studio& studio, Qt::MouseButton button, const QPoint& by) {
    const QPoint from = studio.view.rect().center();
    QTest::mousePress(&studio.view, button, {}, from);
    QTest::mouseMove(&studio.view, from + by);
    QTest::mouseRelease(&studio.view, button, {}, from + by);
}

QPolygon handleOf(Studio& studio, Gizmo::Handle handle) {
    return Gizmo(studio.level.toolContext(), studio.view.camera()).outlineOf(handle).toPolygon();
}

} // namespace

class SceneInputTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aClickSelectsTheActorThatIsSeenThere() {
        Studio studio;
        studio.lookFrom(90, -20, 14, {12, 1, 12});
        const ObjectRef front = studio.add("Front", {12, 0, 14}, {});
        const ObjectRef back =
            studio.add("Back", {12, 0, 10}, {{"shape", "box"}, {"size", Vec3(4, 3, 1)}});
        const ObjectRef lamp = studio.add("Lamp", {8, 0, 12}, {{"shape", "point_light"}});
        studio.add("Hidden", {16.5, 0, 11}, {});
        studio.fill({{15, 12}, {17, 12}}, {Id("wall")});
        const Session& session = studio.window.session();
        clickIn3d(studio, {12, 1.6, 14});
        QCOMPARE(session.selection(), front);
        clickIn3d(studio, {13.5, 2, 10.5});
        QCOMPARE(session.selection(), back);
        clickIn3d(studio, {8, 2.5, 12}, Qt::ShiftModifier);
        QCOMPARE(session.selectedObjects(), (std::vector{back, lamp}));
        clickIn3d(studio, {16.5, 1, 11});
        QCOMPARE(session.selection(), std::nullopt);
        QVERIFY(studio.undoesAndRedoes());
    }

    void whateverColourAPixelHasThatActorIsPicked() {
        Studio studio;
        const Id flat = studio.addMaterial({{"shading", "unlit"}}).id;
        std::mt19937 random(1);
        const auto between = [&](double low, double high) {
            return low + ((high - low) * static_cast<double>(random() % 1000) / 1000);
        };
        std::map<QRgb, ObjectRef> byColour;
        for (int index = 0; index < 24; ++index) {
            const QColor colour(255, 10 * index, 0);
            const ObjectRef actor = studio.add(
                "Thing " + std::to_string(index), {between(6, 18), between(0, 2), between(6, 18)},
                {{"shape", index % 2 == 0 ? "box" : "sphere"},
                 {"size", Vec3(between(1, 3), between(1, 3), between(1, 3))},
                 {"colour", colour.name().toStdString()},
                 {"material", flat}},
                between(-180, 180));
            studio.set(actor, placementDescriptor(),
                       {{"pitch", between(-60, 60)}, {"roll", between(-60, 60)}});
            byColour[colour.rgb()] = actor;
        }
        int tried = 0;
        for (const double facing : {20, 150, -100}) {
            studio.window.session().select(std::nullopt);
            studio.lookFrom(facing, between(-60, -10), 22);
            const QImage image = studio.picture();
            for (int click = 0; click < 150; ++click) {
                const QPoint pixel(static_cast<int>(between(2, image.width() - 2)),
                                   static_cast<int>(between(2, image.height() - 2)));
                const QImage about = image.copy(QRect(pixel - QPoint(2, 2), QSize(5, 5)));
                if (byColour.contains(image.pixel(pixel)) && about == about.mirrored(true, true)) {
                    QTest::mouseClick(&studio.view, Qt::LeftButton, {}, pixel);
                    QCOMPARE(studio.window.session().selection(), byColour.at(image.pixel(pixel)));
                    ++tried;
                }
            }
        }
        QVERIFY(tried > 40);
    }

    void aDragOfTheGizmoIsOneUndoStep() {
        Studio studio;
        studio.lookFrom(120, -35, 16);
        const ObjectRef crate = studio.add("Chest", {12, 0, 12}, crateLook);
        clickIn3d(studio, {12, 1, 12});
        const int steps = studio.history().count();
        for (const auto& [handle, offset] : {std::pair(Gizmo::Handle::AlongX, Vec3(2.5, 0, 0)),
                                             {Gizmo::Handle::AlongY, Vec3(0, 1.2, 0)},
                                             {Gizmo::Handle::AlongZ, Vec3(0, 0, -3)}}) {
            const Vec3 start = studio.actor("Chest").position;
            const Vec3 side = handle == Gizmo::Handle::AlongY ? Vec3(0, 0, 1) : Vec3(0, 1, 0);
            const Vec3 grip = studio.view.camera()
                                  .pointOnPlane(handleOf(studio, handle).back(), start, side)
                                  .value_or(start);
            Designer::dragIn(studio.view, studio.pixelOf(grip), studio.pixelOf(grip + offset));
            QCOMPARE(studio.actor("Chest").position, start + offset);
            QCOMPARE(studio.history().count(), steps + 1 + static_cast<int>(handle));
            QCOMPARE(studio.history().undoText(), "Move");
        }
        studio.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(studio.actor("Chest").position, Vec3(14.5, 1.2, 12));

        // A ring has a point every ten degrees.
        for (const auto& [handle, angle] :
             {std::pair(Gizmo::Handle::Facing, &ActorDefinition::facing),
              {Gizmo::Handle::Pitch, &ActorDefinition::pitch},
              {Gizmo::Handle::Roll, &ActorDefinition::roll}}) {
            const QPolygon ring = handleOf(studio, handle);
            const Gizmo gizmo(studio.level.toolContext(), studio.view.camera());
            const auto grip = std::ranges::find(ring, handle, [&](const QPoint& point) {
                const bool isOnChest =
                    Probe(studio.level.scene(), studio.view.camera(), {}).hitAt(point).has_value();
                return isOnChest ? std::nullopt : gizmo.handleAt(point);
            });
            const int before = studio.history().index();
            Designer::dragIn(studio.view, grip[0], grip[3]);
            QCOMPARE(studio.actor("Chest").*angle, handle == Gizmo::Handle::Roll ? -30.0 : 30.0);
            QCOMPARE(studio.history().index(), before + 1);
            QCOMPARE(studio.history().undoText(), "Turn");
        }

        const Project turned = studio.project();
        const QPoint tip = handleOf(studio, Gizmo::Handle::AlongX).back();
        Designer::dragIn(studio.view, tip, tip + QPoint(80, 0), false);
        QVERIFY(studio.project() != turned);
        studio.press(Qt::Key_Escape);
        QTest::mouseMove(&studio.view, tip + QPoint(120, 0));
        QTest::mouseRelease(&studio.view, Qt::LeftButton, {}, tip + QPoint(120, 0));
        QVERIFY(studio.project() == turned);
        QCOMPARE(studio.window.session().selection(), crate);
        QVERIFY(studio.undoesAndRedoes());
    }

    void whatIsPlacedOrDraggedLandsOnTheSurfacePointedAt() {
        Studio studio;
        studio.lookFrom(90, -50, 26);
        studio.addStoreyOver({{4, 6}, {8, 10}});
        studio.fill({{16, 14}, {17, 15}}, {.material = Id("floor"), .rise = 1});
        studio.fill({{10, 16}, {13, 16}}, {Id("wall")});
        studio.add("Chest", {16, 0, 8}, crateLook);
        studio.add("Ball", {12, 0, 10}, {{"shape", "sphere"}, {"size", Vec3(1.0)}});
        studio.choose("Ball");
        for (const auto& [pointed, landing] : {std::pair(Vec3(6, 3, 8), Vec3(6, 3, 8)),
                                               {{16, 2, 8}, {16, 2, 8}},
                                               {{16.5, 0.5, 14.5}, {16.5, 0.5, 14.5}},
                                               {{11, 3, 16.5}, {11, 3, 16.5}}}) {
            clickIn3d(studio, pointed);
            QCOMPARE(studio.actor("Ball 2").position, landing);
            studio.press(Qt::CTRL | Qt::Key_Z);
        }

        studio.press(Qt::Key_S);
        const int steps = studio.history().index();
        const QPoint above = studio.pixelOf({12, 0.5, 10}) - studio.pixelOf({12, 0, 10});
        Designer::dragIn(studio.view, studio.pixelOf({12, 0.5, 10}),
                         studio.pixelOf({16, 2, 8}) + above);
        QCOMPARE(studio.actor("Ball").position, Vec3(16, 2, 8));
        QCOMPARE(studio.history().index(), steps + 1);
    }

    void theRightButtonEndsAToolsDragAndTakesItBack() {
        Studio studio;
        const Project before = studio.project();
        for (const char* paletteEntry : {"Marker", "Wall"}) {
            studio.choose(paletteEntry);
            Designer::dragIn(studio.view, studio.pixelOf({9, 0, 12}), studio.pixelOf({12, 0, 12}),
                             false);
            QVERIFY(studio.project() != before);
            QTest::mouseClick(&studio.view, Qt::RightButton, {}, studio.pixelOf({12, 0, 12}));
            const QPoint further = studio.pixelOf({15, 0, 12});
            QTest::mouseMove(&studio.view, further);
            QTest::mouseRelease(&studio.view, Qt::LeftButton, {}, further);
            QVERIFY(studio.project() == before);
        }
    }

    void aToolDrawsNothingOnceTheLastLevelIsGone() {
        Studio studio;
        studio.choose("Marker");
        clickIn3d(studio, {12, 0, 12});
        studio.edit([](Project& project) { project.levels.clear(); });
        QVERIFY(studio.level.hover() && studio.view.isVisible());
        QVERIFY(QTest::qWaitFor([&] { return !studio.view.isBusy(); }, patience));
    }

    void aDragOfWhatIsSelectedSlidesItWhereverItIsTaken() {
        Studio studio;
        const ObjectRef chest = studio.add("Chest", {12, 0, 12}, crateLook);
        studio.window.session().select(chest);
        for (const Vec3& grip :
             {Vec3(12, 2, 12), Vec3(12, 1, 13), Vec3(12.9, 0.1, 13), Vec3(12, 2, 11.2)}) {
            const QPoint across = studio.pixelOf({16, 0, 12}) - studio.pixelOf({12, 0, 12});
            Designer::dragIn(studio.view, studio.pixelOf(grip), studio.pixelOf(grip) + across);
            QCOMPARE(studio.actor("Chest").position, Vec3(16, 0, 12));
            studio.press(Qt::CTRL | Qt::Key_Z);
        }
    }

    void aSilhouetteThatShowsThroughAWallCanBeClicked() {
        Studio studio;
        studio.lookFrom(90, -20, 14);
        studio.fill({{0, 14}, {23, 14}}, {Id("wall")});
        const ObjectRef spy = studio.add(
            "Spy", {12, 0, 12}, {{"material", studio.addMaterial({{"overlay", true}}).id}});
        clickIn3d(studio, {12, 1, 12});
        QCOMPARE(studio.window.session().selection(), spy);
    }

    void theCameraOrbitsPansZoomsAndFlies() {
        Studio studio;
        const Vec3 focus(12, 0, 12);
        const Camera start = studio.view.camera();
        dragView(studio, Qt::RightButton, {120, -30});
        const Camera turned = studio.view.camera();
        QVERIFY(glm::distance(turned.eye(), start.eye()) > 5);
        QVERIFY(std::abs(glm::distance(turned.eye(), focus) - 22) < 0.1);
        QVERIFY((studio.pixelOf(focus) - studio.view.rect().center()).manhattanLength() < 4);
        QVERIFY2(QApplication::activePopupWidget() == nullptr, "A drag opens no menu.");

        const QPoint middle = studio.pixelOf(focus);
        dragView(studio, Qt::MiddleButton, {60, 40});
        QVERIFY((studio.pixelOf(focus) - middle - QPoint(60, 40)).manhattanLength() < 3);
        const QPointF anchor = studio.view.camera().toScreen({9, 0, 10});
        const double scale = studio.view.camera().scaleAt({9, 0, 10});
        QWheelEvent wheel(anchor, {}, {}, {0, 240}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&studio.view, &wheel);
        QVERIFY(QLineF(anchor, studio.view.camera().toScreen({9, 0, 10})).length() < 0.5);
        QVERIFY(studio.view.camera().scaleAt({9, 0, 10}) > scale * 1.4);

        studio.press(Qt::CTRL | Qt::Key_Slash);
        for (const Vec3& corner :
             {Vec3(0, 0, 0), Vec3(24, 0, 0), Vec3(0, 0, 24), Vec3(24, 0, 24)}) {
            QVERIFY(studio.view.rect().contains(studio.pixelOf(corner)));
        }

        studio.clickButton("flyCamera");
        const Camera standing = studio.view.camera();
        dragView(studio, Qt::RightButton, {50, 0});
        QVERIFY(glm::distance(studio.view.camera().eye(), standing.eye()) < 1e-6);
        QVERIFY(glm::dot(studio.view.camera().forward(), standing.right()) > 0.05);
        QTest::keyPress(&studio.view, Qt::Key_W);
        QTRY_VERIFY(glm::distance(studio.view.camera().eye(), standing.eye()) > 2);
        QTest::keyRelease(&studio.view, Qt::Key_W);
        QVERIFY(glm::distance(glm::normalize(studio.view.camera().eye() - standing.eye()),
                              studio.view.camera().forward()) < 1e-6);
        QVERIFY2(studio.window.findChild<QAction*>("select")->isChecked(), "W chose no tool.");
    }

    void itFollowsARunningActorWhichCanBeMovedInTheRunAlone() {
        Studio studio;
        const ObjectRef ball = studio.add(
            "Ball", {6, 8, 6}, {{"shape", "sphere"}, {"size", Vec3(2.0)}, {"colour", "#ff0000"}});
        studio.give(ball, bodyComponent(), {});
        studio.window.session().select(ball);
        studio.press(Qt::ALT | Qt::Key_6);
        const double height = runUntil(studio, 40).actors.at(0).where.pose.position.y;
        QVERIFY(height < 7);
        QCOMPARE(studio.view.rig().focus().y, height + 1);
        QVERIFY(isRed(studio.picture().pixelColor(studio.view.rect().center() + QPoint(8, 0))));

        studio.press(Qt::ALT | Qt::Key_4);
        runUntil(studio, 300);
        studio.lookFrom(90, -60, 26);
        const Project before = studio.project();
        const QPoint above = studio.pixelOf({6, 1, 6}) - studio.pixelOf({6, 0, 6});
        Designer::dragIn(studio.view, studio.pixelOf({6, 1, 6}),
                         studio.pixelOf({15, 0, 14}) + above);
        QVERIFY(glm::distance(runUntil(studio, 305).actors.at(0).where.pose.position,
                              Vec3(15, 0, 14)) < 0.2);
        QVERIFY(studio.project() == before);

        studio.window.player().stop();
        studio.give(ball, cameraComponent(), {{"field_of_view", 90.0}});
        studio.press(Qt::ALT | Qt::Key_6);
        QCOMPARE(studio.view.camera().eye(), Vec3(6, 9.6, 6));
        QVERIFY(std::abs(studio.pixelOf({16, 9.6, 16}).x() - studio.view.width()) <= 1);
    }

    void theViewsTakeTurnsOrShareThePaneAndTheKeys() {
        Studio studio;
        QVERIFY(studio.view.isVisible() && !studio.level.isVisible() && studio.view.hasFocus());
        studio.add("Chest", {12, 0, 12}, crateLook);
        clickIn3d(studio, {12, 1, 12});
        studio.press(Qt::Key_Right);
        QCOMPARE(studio.actor("Chest").position, Vec3(12.5, 0, 12));
        studio.press(Qt::Key_C);
        QVERIFY(studio.window.findChild<QAction*>("ellipse")->isChecked() &&
                studio.view.hasFocus());
        studio.press(Qt::Key_F4);
        QVERIFY(studio.view.isVisible() && studio.level.isVisible());
        studio.press(Qt::Key_F3);
        QVERIFY(!studio.view.isVisible() && studio.level.hasFocus());
        studio.picture();
        studio.press(Qt::CTRL | Qt::Key_Z);
        QVERIFY2(!studio.view.isBusy(), "Out of sight it draws nothing.");
    }
};

SANDTABLE_TEST(SceneInputTest);

} // namespace sandtable

#include "SceneInputTest.moc"
