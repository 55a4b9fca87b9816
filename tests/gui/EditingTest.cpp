#include "agents/Components.h"
#include "project/GraphWalk.h"
#include "project/compile/Resolve.h"
#include "tests/gui/Designer.h"
#include "tests/support/Testing.h"

#include <QtWidgets>

namespace sandtable {
namespace {

std::function<void(QWidget&)> clicking(QMessageBox::StandardButton button) {
    return [button](QWidget& box) {
        QTest::mouseClick(static_cast<QMessageBox&>(box).button(button), Qt::LeftButton);
    };
}

struct OnSample {
    static QString copied(const Scratch& scratch) {
        scratch.copyWarehouseWithPlainGuard();
        return scratch.path();
    }

    ActorDefinition actor(const std::string& name) {
        return resolveActor(designer.project(), designer.object(ObjectKind::Actor, name));
    }
    std::string materialAt(Cell cell) {
        return designer.level.scene().level().terrain.cells().materialAt(cell).text();
    }
    int undoSteps() { return designer.window.session().undoStack().count(); }

    Scratch scratch;
    Designer designer{copied(scratch)};
};

} // namespace

class EditingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void escapeOrUndoInTheMiddleOfAStrokeLeavesNoTrace() {
        OnSample sample;
        Designer& designer = sample.designer;
        designer.clickRow("Materials and actors", "Wall");
        designer.click({2.5, 2.5});
        const Project before = designer.project();
        for (const QKeyCombination keys : {QKeyCombination(Qt::Key_Escape), Qt::CTRL | Qt::Key_Z}) {
            Designer::dragIn(designer.level, designer.at({10.5, 9.5}), designer.at({20.5, 9.5}),
                             false);
            QCOMPARE(sample.materialAt({15, 9}), "wall");
            designer.press(keys);
            QTest::mouseRelease(&designer.level, Qt::LeftButton, {}, designer.at({20.5, 9.5}));
            QVERIFY(designer.project() == before);
        }
    }

    void undoWhileDrawingARouteTakesBackOnePoint() {
        OnSample sample;
        Designer& designer = sample.designer;
        designer.drag({14.5, 23.5}, {4, 20});
        designer.press(Qt::Key_U);
        for (const double x : {10, 12, 14}) {
            designer.click({x, 9});
        }
        designer.press(Qt::CTRL | Qt::Key_Z);
        designer.press(Qt::Key_Return);
        const ObjectRef route = designer.object(ObjectKind::Route, "Yard guard route");
        QCOMPARE(designer.project().levels.at(route.document)->routes->at(route.id).points.size(),
                 2U);
        QCOMPARE(sample.undoSteps(), 2);
    }

    void tabGoesDownTheInspectorAndEscapeDropsWhatWasTyped() {
        OnSample sample;
        Designer& designer = sample.designer;
        designer.click({14.5, 23.5});
        designer.press(Qt::Key_F2);
        for (const char* next : {"Position x", "Position y", "Position z", "Facing", "Pitch",
                                 "Roll", "Parent", "Pick Parent in the level", "Graph"}) {
            designer.press(Qt::Key_7);
            designer.press(Qt::Key_Escape);
            designer.press(Qt::Key_Tab);
            QCOMPARE(QApplication::focusWidget()->accessibleName(), next);
        }
        QCOMPARE(sample.undoSteps(), 0);
    }

    void aSaveAsksBeforeReplacingWhatAnotherProgramWrote() {
        OnSample sample;
        Designer& designer = sample.designer;
        designer.drag({14.5, 23.5}, {4, 20});
        sample.scratch.write("levels/warehouse.json", "theirs");
        for (const auto button : {QMessageBox::Cancel, QMessageBox::Yes}) {
            QCOMPARE(sample.scratch.read("levels/warehouse.json"), "theirs");
            designer.answerDialog([&] { designer.press(Qt::CTRL | Qt::Key_S); }, clicking(button));
        }
        VERIFY_CONTAINS(sample.scratch.read("levels/warehouse.json"), "[4, 0, 20]");
    }

    void aRectangleKeepsOnlyItsLastSizeAndTheEraserEmpties() {
        OnSample sample;
        Designer& designer = sample.designer;
        designer.press(Qt::Key_P);
        designer.clickRow("Materials and actors", "Glass");
        Designer::dragIn(designer.level, designer.at({1.5, 1.5}), designer.at({6.5, 6.5}), false);
        QTest::mouseRelease(&designer.level, Qt::LeftButton, {}, designer.at({2.5, 2.5}));
        QCOMPARE(sample.materialAt({2, 2}), "glass");
        QCOMPARE(sample.materialAt({3, 3}), "wood");
        designer.press(Qt::Key_E);
        designer.click({2.5, 2.5});
        QCOMPARE(sample.materialAt({2, 2}), "");
        QCOMPARE(sample.undoSteps(), 2);
    }

    void anActorIsMovedTurnedAndDeleted() {
        OnSample sample;
        Designer& designer = sample.designer;
        designer.drag({14.5, 23.5}, {4, 20});
        QCOMPARE(sample.actor("Yard guard").position, Vec3(4, 0, 20));
        Designer::dragIn(designer.level, designer.at({4, 20}) + QPoint(30, 0),
                         designer.at({4, 10}));
        QCOMPARE(sample.actor("Yard guard").facing, 90.0);
        designer.press(Qt::Key_Delete);
        QCOMPARE(designer.level.scene().level().actors.size(), 6U);
        QCOMPARE(sample.undoSteps(), 3);
    }

    void theInspectorHoldsValuesToTheirRangeRevertsAndSavesWhatIsHalfTyped() {
        OnSample sample;
        Designer& designer = sample.designer;
        const auto sight = [&](const char* field) {
            return sample.actor("Yard guard").component(sightComponent())->get<double>(field);
        };
        designer.click({14.5, 23.5});
        designer.setNumber("Angle", "720");
        QCOMPARE(sight("angle"), 360.0);
        designer.setOption("Route", "None");
        QTest::mouseClick(&designer.control("Revert to the archetype's value"), Qt::LeftButton);
        QCOMPARE(sight("angle"), 90.0);

        QTest::mouseClick(&designer.control("Range"), Qt::LeftButton);
        designer.press(Qt::CTRL | Qt::Key_A);
        QTest::keyClicks(&designer.control("Range"), "12.5");
        designer.press(Qt::CTRL | Qt::Key_S);
        VERIFY_CONTAINS(sample.scratch.read("levels/warehouse.json"), "\"range\": 12.5");
    }

    void aKeyIsAddedBoundAndRenamed() {
        OnSample sample;
        Designer& designer = sample.designer;
        designer.chooseFromMenu("Project", "Add Key");
        designer.type("pace");
        designer.setOption("Type", "Float");
        designer.setNumber("Starts as", "4");
        designer.clickNode("Chase");
        QTest::mouseClick(&designer.control("Take the value from a key or an expression"),
                          Qt::LeftButton);
        designer.type("pace");
        QCOMPARE(designer.node("Chase").face().caption, "At pace");
        designer.press(Qt::CTRL | Qt::Key_A);
        designer.type("2 * pce");
        designer.settle();
        designer.clickRow("Problems", "The node \"Chase\" has an error in Speed, at column 5");
        designer.setNumber("Speed", "2 * pace");
        designer.clickRow("Project", "pace");
        designer.press(Qt::Key_F2);
        designer.type("sprint");
        QCOMPARE(designer.node("Chase").face().caption, "At 2 * sprint");
        designer.settle();
        QVERIFY(designer.window.compiler().latest().problems.empty());
    }

    void nodesAreReorderedCutAndRewiredButNeverIntoALoop() {
        OnSample sample;
        Designer& designer = sample.designer;
        designer.wire("Pursue", "Reactive Selector");
        QCOMPARE(sample.undoSteps(), 0);
        designer.clickNode("Patrol");
        designer.press(Qt::ALT | Qt::Key_Left);
        QCOMPARE(designer.node("Patrol").face().order, 1);
        designer.press(Qt::CTRL | Qt::Key_K);
        QVERIFY(!designer.node("Patrol").face().runs);
        designer.wire("Pursue", "Patrol");
        QCOMPARE(parentOf(*designer.graph.graphScene().graph(), designer.node("Patrol").id()),
                 designer.node("Pursue").id());
    }

    void aNodeFromThePaletteGoesUnderTheSelectedOne() {
        OnSample sample;
        Designer& designer = sample.designer;
        designer.clickNode("Pursue");
        designer.clickRow("Node types", "Wait");
        designer.press(Qt::Key_Return);
        QCOMPARE(designer.node("Wait").face().order, 3);
        QVERIFY(!designer.node("Wait").body().intersects(designer.node("Chase").body()));
    }

    void errorsRefusePlayAndExportButNotSaveAndAClickLeadsToThem() {
        OnSample sample;
        Designer& designer = sample.designer;
        designer.addChild("Reactive Selector", {130, -70}, "invert");
        designer.clickRow("Project", "Intruder");
        designer.settle();
        designer.press(Qt::Key_F5);
        QTRY_VERIFY(designer.hint().contains("cannot run"));
        QCOMPARE(designer.window.player().state(), Player::State::Stopped);
        designer.press(Qt::CTRL | Qt::Key_E);
        QVERIFY(designer.hint().contains("Nothing is exported"));
        designer.press(Qt::CTRL | Qt::Key_S);
        VERIFY_CONTAINS(sample.scratch.read("graphs/guard.json"), "invert");
        designer.clickRow("Problems", "The node \"Invert\" has no child");
        QVERIFY(designer.node("Invert").face().selected);
        QCOMPARE(designer.node("Invert").face().problem, Severity::Error);
    }

    void whilePlayingAnyActorCanBeWatchedAndADeletedOneLeavesTheRun() {
        OnSample sample;
        Designer& designer = sample.designer;
        const Project before = designer.project();
        designer.press(Qt::Key_F10);
        QTRY_VERIFY(designer.window.player().frame() &&
                    designer.window.player().frame()->tick == 1);
        QCOMPARE(designer.graph.graphScene().watchedName(), "Aisle guard");
        designer.drag({2.5, 24}, {5, 20});
        QTRY_COMPARE(designer.graph.graphScene().watchedName(), "Intruder");
        QCOMPARE(designer.node("Wait").activity(), NodeActivity::Running);
        QVERIFY(designer.project() == before);
        const Player& player = designer.window.player();
        const std::size_t actors = player.frame()->actors.size();
        designer.press(Qt::Key_Delete);
        QTRY_COMPARE(player.frame()->actors.size(), actors - 1);
        designer.press(Qt::CTRL | Qt::Key_Z);
        QTRY_COMPARE(player.frame()->actors.size(), actors);
    }

    void unsavedWorkIsNotClosedWithoutAskingOrAfterAFailedSave() {
        OnSample sample;
        Designer& designer = sample.designer;
        designer.drag({14.5, 23.5}, {4, 20});
        designer.answerDialog([&] { designer.press(Qt::CTRL | Qt::Key_Q); },
                              clicking(QMessageBox::Cancel));
        QVERIFY(designer.window.isVisible());
        std::filesystem::permissions(sample.scratch.file("levels/warehouse.json"),
                                     std::filesystem::perms::owner_read);
        designer.answerDialog([&] { designer.press(Qt::CTRL | Qt::Key_S); },
                              clicking(QMessageBox::Ok));
        QVERIFY(designer.window.isWindowModified());
    }

    void aBrokenDocumentIsListedAndTheRestOpens() {
        const Scratch scratch;
        scratch.copyWarehouseWithPlainGuard();
        scratch.write("levels/warehouse.json", "{\"format\": 1,");
        Designer designer(scratch.path());
        designer.clickRow("Problems", "Line 1, column 14: The file ends");
        QCOMPARE(designer.node("Chase").face().caption, "At 2.8 m/s");
        designer.press(Qt::Key_F5);
        QTRY_VERIFY(designer.hint().contains("cannot run"));
    }

    void theWindowAnswersWhileALargeLevelBakes() {
        Designer designer;
        designer.clickRow("Project", "Main");
        designer.setNumber("Width", "4096");
        designer.setNumber("Height", "4096");
        designer.press(Qt::CTRL | Qt::Key_Slash);
        designer.clickButton("room");
        designer.drag({10, 10}, {4000, 4000});
        designer.clickRow("Project", "Chase");
        designer.clickNode("Chase");
        designer.setNumber("Speed", "2");
        QCOMPARE(designer.node("Chase").face().caption, "At 2 m/s");
        QVERIFY(designer.window.compiler().isBusy());
    }
};

SANDTABLE_TEST(EditingTest);

} // namespace sandtable

#include "EditingTest.moc"
