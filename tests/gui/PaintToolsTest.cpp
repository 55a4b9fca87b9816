#include "tests/gui/LevelDesigner.h"

namespace sandtable {

class PaintToolsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachShapeIsOneGestureAndOneUndoStep() {
        LevelDesigner designer;
        designer.choose("Wall");
        for (const auto& [key, modifiers, sketch] :
             {std::tuple{Qt::Key_B, Qt::NoModifier, "ww..../.ww.../..www./....ww"},
              {Qt::Key_L, Qt::NoModifier, "ww..../.ww.../..www./....ww"},
              {Qt::Key_L, Qt::ShiftModifier, "w...../ww..../.ww.../..ww.."},
              {Qt::Key_P, Qt::NoModifier, "wwwwww/wwwwww/wwwwww/wwwwww"},
              {Qt::Key_C, Qt::NoModifier, ".wwww./wwwwww/wwwwww/.wwww."},
              {Qt::Key_O, Qt::NoModifier, "wwwwww/wffffw/wffffw/wwwwww"}}) {
            designer.press(key);
            designer.dragCells({0, 0}, {5, 3}, modifiers);
            QCOMPARE(designer.sketch({5, 3}), sketch);
            designer.press(Qt::CTRL | Qt::Key_Z);
            QVERIFY(designer.cells().isBlank());
        }
    }

    void sizeOutlineMirrorFillAndEraserDoWhatTheySay() {
        LevelDesigner designer;
        designer.choose("Wall");
        designer.press(Qt::Key_P);
        designer.clickControl("Outline");
        designer.dragCells({0, 0}, {6, 4});
        designer.choose("Floor");
        designer.press(Qt::Key_F);
        designer.clickCell({2, 2});
        designer.press(Qt::Key_E);
        designer.press(Qt::Key_BracketRight);
        designer.clickCell({1, 1});
        designer.clickCell({3, 1}, Qt::ShiftModifier);
        QCOMPARE(designer.sketch({7, 4}), "wwwwwww./w....fw./w....fw./wfffffw./wwwwwww.");

        designer.choose("Glass");
        designer.press(Qt::Key_B);
        designer.setOptionNumber("Size", "3");
        designer.setOption("Mirror", "Half turn");
        designer.clickCell({9, 1});
        QCOMPARE(sketchOf(designer.cells(), {{12, 20}, {16, 23}}), "...../.ggg./.ggg./.ggg.");
        QVERIFY(designer.undoesAndRedoes());
    }

    void everyToolShowsSomethingUnderTheCursorAndChangesNothingByHovering() {
        LevelDesigner designer;
        designer.layRoom();
        designer.settle();
        const Project before = designer.project();
        int tools = 0;
        for (QAction* tool : designer.level.findChild<QActionGroup*>()->actions()) {
            if (QStringList{"select", "testPath", "placeMesh"}.contains(tool->objectName())) {
                continue;
            }
            tool->trigger();
            QEvent leave(QEvent::Leave);
            QApplication::sendEvent(&designer.level, &leave);
            const QImage plain = designer.level.grab().toImage();
            const QPoint place = designer.at({8.5, 8.5});
            QMouseEvent move(QEvent::MouseMove, place, designer.level.mapToGlobal(place), {}, {},
                             {});
            QApplication::sendEvent(&designer.level, &move);
            const QRect near(place - QPoint(20, 20), QSize(40, 40));
            QVERIFY2(designer.level.grab().toImage().copy(near) != plain.copy(near),
                     qPrintable(tool->objectName()));
            ++tools;
        }
        QCOMPARE(tools, 22);
        QVERIFY(designer.project() == before);
    }

    void thePickerAndTheRightButtonTakeUpACellOrAStamp() {
        LevelDesigner designer;
        designer.choose("Glass");
        designer.clickCell({0, 0});
        designer.choose("Wall");
        designer.clickCell({1, 0});
        designer.press(Qt::Key_K);
        designer.clickCell({0, 0});
        designer.clickCell({5, 0});
        designer.dragCells({0, 0}, {1, 0}, {}, Qt::RightButton);
        designer.press(Qt::Key_X);
        designer.clickCell({0, 1});
        designer.press(Qt::Key_Z);
        designer.clickCell({3, 0});
        QCOMPARE(designer.sketch({5, 1}), "gw.w.g/wg.g..");

        designer.press(Qt::CTRL | Qt::Key_4);
        designer.choose("Floor");
        designer.press(Qt::Key_4);
        designer.clickCell({2, 0});
        designer.answerWithName(
            [&] { designer.chooseFromMenu("Level", "Brush and Stamps > Save Stamp…"); }, "Pillar");
        designer.choose("Floor");
        designer.choose("Pillar");
        designer.clickCell({4, 0});
        QCOMPARE(designer.sketch({5, 1}), "gwwwwg/wgggg.");
        QVERIFY(designer.undoesAndRedoes());
    }

    void selectedCellsAreMovedCopiedTurnedFlippedCutPastedAndCleared() {
        LevelDesigner designer;
        designer.choose("Wall");
        designer.clickCell({0, 0});
        designer.choose("Floor");
        designer.dragCells({1, 0}, {2, 0});
        designer.press(Qt::Key_R);
        designer.dragCells({0, 0}, {2, 0});
        designer.dragCells({1, 0}, {2, 1});
        QCOMPARE(designer.sketch({5, 2}), "....../.wff../......");
        designer.press(Qt::Key_Z);
        designer.press(Qt::Key_Right);
        designer.press(Qt::CTRL | Qt::Key_Z);
        designer.press(Qt::Key_Left);
        designer.dragCells({1, 1}, {3, 1}, Qt::ControlModifier);
        designer.press(Qt::Key_Y);
        QCOMPARE(designer.sketch({5, 2}), ".w.f../.f.f../.f.w..");
        designer.press(Qt::CTRL | Qt::Key_X);
        designer.press(Qt::CTRL | Qt::Key_V);
        designer.clickCell({5, 1});
        QCOMPARE(designer.sketch({5, 2}), ".w...f/.f...f/.f...w");
        designer.press(Qt::CTRL | Qt::Key_A);
        designer.press(Qt::Key_Delete);
        QVERIFY(designer.cells().isBlank());
        QVERIFY(designer.undoesAndRedoes());
    }

    void heightsArePaintedOnceAStrokeWithAnyShape() {
        LevelDesigner designer;
        designer.layRoom();
        designer.choose("Crate");
        designer.clickCell({1, 1});
        designer.choose("Raise");
        Designer::dragIn(designer.level, designer.at({1.5, 1.5}), designer.at({3.5, 1.5}), false);
        QTest::mouseRelease(&designer.level, Qt::LeftButton, {}, designer.at({1.5, 1.5}));
        designer.choose("Lower");
        designer.setOptionNumber("By", "0.25");
        designer.clickCell({2, 1});
        designer.choose("Flatten");
        designer.press(Qt::Key_P);
        designer.dragCells({3, 1}, {4, 2});
        designer.choose("Wall top");
        designer.dragCells({0, 1}, {1, 2});
        QCOMPARE(textOfCells(designer.cells(), {0, 1}, 6),
                 "wall^1 floor@0.5 floor@0.25 floor@1 floor@1 floor");
        QCOMPARE(designer.actor("Crate").position.y, 0.5);
    }

    void aSecondStoreyIsReachedByARampAndStairsDrawnFromEitherStorey() {
        LevelDesigner designer;
        designer.layRoom();
        const QColor onTheGround = designer.colourAt({0.5, 20.5});
        designer.clickButton("addStorey");
        QVERIFY(designer.colourAt({0.5, 20.5}) != onTheGround);
        designer.press(Qt::Key_P);
        designer.dragCells({1, 1}, {22, 5});
        designer.press(Qt::Key_Delete);
        QVERIFY(designer.hint().startsWith("Select cells or objects"));
        designer.press(Qt::Key_H);
        designer.dragCells({3, 10}, {4, 6});
        designer.press(Qt::Key_PageDown);
        designer.press(Qt::SHIFT | Qt::Key_H);
        designer.dragCells({18, 9}, {19, 4});
        QCOMPARE(designer.hint(), "That is too steep for Human, who needs it 7 cells long.");
        designer.press(Qt::CTRL | Qt::Key_Z);
        designer.dragCells({18, 10}, {19, 4});
        QCOMPARE(textOfCells(designer.cells(), {18, 4}, 1), "floor@2.625");
        QVERIFY(designer.shown().terrain.storeys().back().cells().contentAt({18, 4}).isEmpty());
        designer.settle();
        const NavMesh& mesh = *designer.level.scene().navMesh();
        const auto islandAt = [&](const Vec3& place) {
            return mesh.islands().of(mesh.locate(place, 0.0).value_or(MeshPoint()).polygon);
        };
        QCOMPARE(islandAt({12, 3, 3}), islandAt({12, 0, 20}));
        QCOMPARE(islandAt({19, 1.5, 7.5}), islandAt({4, 1.5, 8.5}));

        designer.press(Qt::Key_M);
        designer.drag({4, 12.5}, {4, 8.5});
        QCOMPARE(designer.hint(), "4.27 m: 0 m along x, 4 m along z, 1.5 m in height");
        QVERIFY(designer.undoesAndRedoes());
    }

    void aLevelIsResizedAboutAnySideAndTheLimitIsNamed() {
        LevelDesigner designer;
        designer.choose("Wall");
        designer.clickCell({0, 0});
        designer.clickButton("addStorey");
        designer.answerDialog([&] { designer.chooseFromMenu("Level", "Resize Level…"); },
                              [&](QWidget& dialog) {
                                  QTest::keyClicks(dialog.focusWidget(), "26");
                                  designer.clickControl("Right");
                                  QTest::keyClick(&dialog, Qt::Key_Return);
                              });
        QCOMPARE(sketchOf(designer.shown().terrain.cells(), {{0, 0}, {3, 0}}), "..w.");
        designer.clickRow("Project", "Main");
        designer.setNumber("Width", "4096");
        designer.setNumber("Height", "4096");
        QVERIFY(designer.hint().contains("past the limit of 16777216"));
        QCOMPARE(designer.cells().height(), 24);
    }

    void theMinimapAndSpacePanOnceZoomedIn() {
        LevelDesigner designer;
        QVERIFY(!designer.sees("Level minimap"));
        for (int step = 0; step < 3; ++step) {
            designer.press(Qt::CTRL | Qt::Key_Equal);
        }
        QWidget& minimap = designer.control("Level minimap");
        QTest::mouseClick(&minimap, Qt::LeftButton, {},
                          {minimap.width() * 3 / 4, minimap.height() / 4});
        QVERIFY(glm::distance(designer.level.viewport().centre, Vec2(18, 6)) < 0.3);
        designer.press(Qt::Key_B);
        QTest::keyPress(&designer.level, Qt::Key_Space);
        designer.drag({18, 6}, {16, 7});
        QTest::keyRelease(&designer.level, Qt::Key_Space);
        QVERIFY(glm::distance(designer.level.viewport().centre, Vec2(20, 5)) < 0.3);
        QVERIFY(designer.cells().isBlank());
        designer.press(Qt::CTRL | Qt::Key_Slash);
        QVERIFY(!designer.sees("Level minimap"));
    }
};

SANDTABLE_TEST(PaintToolsTest);

} // namespace sandtable

#include "PaintToolsTest.moc"
