#include "project/files/ProjectText.h"
#include "tests/gui/Designer.h"
#include "tests/support/Program.h"
#include "tests/support/Testing.h"
#include "widgets/debug/ActorPanel.h"
#include "widgets/debug/AnswerLabel.h"
#include "widgets/debug/TimelineView.h"

namespace sandtable {
namespace {

/// For docs/tutorial.md, whose steps these are. `./dev pictures` asks for them.
void takePicture(Designer& designer, const QString& name) {
    if (const QString folder = qEnvironmentVariable("SANDTABLE_PICTURES"); !folder.isEmpty()) {
        designer.settle();
        QTest::qWait(500);
        QVERIFY(designer.window.grab().save(folder + "/tutorial-" + name + ".png"));
    }
}

/// A room of 22 x 16 m, with a wall from the north that leaves a way round it in the south.
void paintTheLevel(Designer& designer) {
    QCOMPARE(designer.level.scene().navMesh()->polygons().size(), 0U);
    designer.clickButton("room");
    designer.drag({0.5, 0.5}, {23.5, 17.5});
    designer.settle();
    const auto walk = [&] {
        return MeshSearch(designer.level.scene().navMesh())
            .findPath({10, 0, 3}, {18, 0, 3})
            .length();
    };
    QCOMPARE(walk(), 8.0);

    designer.press(Qt::Key_B);
    designer.clickRow("Materials and actors", "Wall");
    designer.drag({14.5, 1.5}, {14.5, 10.5});
    designer.settle();
    QVERIFY2(walk() > 18, "The navmesh follows the paint.");
}

void drawRoute(Designer& designer, std::initializer_list<Vec2> points) {
    designer.press(Qt::Key_U);
    for (const Vec2& point : points) {
        designer.click(point);
    }
    designer.press(Qt::Key_Return);
}

/// The intruder shows itself south of the wall, then hides behind it for good.
void placeTheActors(Designer& designer) {
    designer.clickRow("Materials and actors", "Crate");
    // In the guard's way, but off centre: with two equal ways round, it might face either way.
    designer.click({6, 14.5});
    designer.clickRow("Materials and actors", "Guard");
    designer.click({3, 14});
    drawRoute(designer, {{8, 14}, {8, 4}});
    designer.clickRow("Materials and actors", "Intruder");
    designer.click({13, 15});
    drawRoute(designer, {{17, 12}});
    designer.clickButton("select");
    designer.drag({17, 12}, {17, 9});
    takePicture(designer, "level");
    designer.clickRow("Project", "Intruder");
    designer.clickNode("Patrol");
    designer.setNumber("Speed", "1.2");
}

void wireTheTree(Designer& designer) {
    designer.clickRow("Project", "Guard");
    QTest::mouseDClick(designer.graph.viewport(), Qt::LeftButton, {}, {230, 80});
    designer.type("reactive sel");
    designer.addChild("Reactive Selector", {-70, 60}, "reactive seq");
    designer.addChild("Reactive Selector", {110, 60}, "patrol");
    designer.setNumber("Pause", "100");
    designer.addChild("Reactive Sequence", {110, 60}, "chase");
    designer.setNumber("Speed", "1");
    // Loose at first, and wired in afterwards: it lies left of Chase, so it runs first.
    QTest::mouseDClick(designer.graph.viewport(), Qt::LeftButton, {}, {85, 400});
    designer.type("can see en");
    designer.wire("Reactive Sequence", "Can See Enemy");
    designer.press(Qt::CTRL | Qt::Key_L);
    designer.press(Qt::SHIFT | Qt::Key_F);
    designer.settle();
    QCOMPARE(designer.window.compiler().latest().problems.size(), 0U);
    takePicture(designer, "tree");
}

Pose poseOf(Designer& designer, const std::string& name) {
    const LevelScene& scene = designer.level.scene();
    return scene.poseOf(
        scene.indexOfActor(designer.object(ObjectKind::Actor, name).id).value_or(0));
}

void stepTo(Designer& designer, std::int64_t tick) {
    const Player& player = designer.window.player();
    for (std::int64_t next = player.frame() ? player.frame()->tick : 0; next < tick; ++next) {
        designer.press(Qt::Key_F10);
    }
    QTRY_VERIFY(player.frame() && player.frame()->tick == tick);
}

void watchTheChase(Designer& designer) {
    const auto lit = [&](const std::string& node) {
        return designer.node(node).activity() == NodeActivity::Running;
    };
    stepTo(designer, 30);
    QVERIFY(lit("Patrol") && lit("Reactive Selector") && !lit("Chase"));
    QCOMPARE(designer.node("Can See Enemy").activity(), NodeActivity::Failed);
    stepTo(designer, 200);
    QVERIFY(lit("Chase") && lit("Reactive Sequence") && !lit("Patrol"));
    QVERIFY2(poseOf(designer, "Guard").position.x > 6.8, "The guard gets past the crate.");
    takePicture(designer, "chase");
    VERIFY_NEAR(poseOf(designer, "Crate").position, Vec3(6, 0, 14.5), 0.01);

    designer.setOption("Run speed", "10×");
    designer.clickButton("play");
    const Player& player = designer.window.player();
    QVERIFY(QTest::qWaitFor([&] { return player.frame()->tick > 900; }, patience));
    designer.clickButton("pause");
    QCOMPARE(player.state(), Player::State::Paused);
    QVERIFY(lit("Patrol") && !lit("Chase"));
}

void askWhyTheChaseEnded(Designer& designer) {
    auto& timeline = *designer.window.findChild<TimelineView*>();
    const Player& player = designer.window.player();
    QTest::mouseClick(&timeline, Qt::LeftButton, {}, {qRound(timeline.xOf(700)), 10});
    QVERIFY(QTest::qWaitFor([&] { return std::abs(player.frame()->tick - 700) < 30; }, patience));
    designer.clickNode("Chase");
    designer.press(Qt::Key_F7);
    const AnswerLabel& label = *designer.window.findChild<ActorPanel*>()->findChild<AnswerLabel*>();
    QVERIFY(QTest::qWaitFor([&] { return label.answer().text().ends_with('.'); }, patience));
    VERIFY_CONTAINS(label.answer().text(), "Can See Enemy");
    takePicture(designer, "why");
}

void checkTheExport(const std::string& text) {
    const QJsonObject bundle = QJsonDocument::fromJson(QByteArray::fromStdString(text)).object();
    QStringList types;
    for (const auto node : bundle["graphs"][0]["nodes"].toArray()) {
        types << node.toObject()["type"].toString();
    }
    QCOMPARE(types, QStringList({"reactive_selector", "reactive_sequence", "can_see_enemy", "chase",
                                 "patrol"}));
    QCOMPARE(bundle["graphs"][0]["nodes"][3]["fields"],
             QJsonObject({{"speed", 1}, {"stop_distance", 1}}));
    const QJsonValue level = bundle["levels"][0];
    const QJsonValue ground = level["cells"]["storeys"][0];
    QCOMPARE(ground["kinds"][0]["material"], "wall");
    QCOMPARE(ground["kinds"][1]["material"], "floor");
    QCOMPARE(ground["rows"][5], QJsonArray({1, 0, 13, 1, 1, 0, 8, 1, 1, 0}));
    QCOMPARE(ground["rows"][20], QJsonArray({24, -1}));
    QCOMPARE(level["actors"].toArray().size(), 3);
    QCOMPARE(level["routes"].toArray().size(), 2);
    QVERIFY(!level["navmeshes"]["human"]["tiles"][0]["polygons"].toArray().isEmpty());
}

} // namespace

class TutorialTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void fromAnEmptyProjectToAnExportThatRunsAsThePreviewDid() {
        const Scratch scratch;
        Designer designer;
        designer.chooseFromMenu("File", "New Empty Project");
        designer.settle();
        const ProjectText empty = writeProject(designer.project());
        for (const auto step : {paintTheLevel, placeTheActors, wireTheTree}) {
            step(designer);
            QVERIFY(!QTest::currentTestFailed());
        }
        const ProjectText made = writeProject(designer.project());

        watchTheChase(designer);
        QVERIFY(!QTest::currentTestFailed());
        const Frame last = *designer.window.player().frame();
        // Having lost the intruder behind the wall, the guard is back at the first point of its
        // route.
        VERIFY_NEAR(poseOf(designer, "Guard").position, Vec3(8, 0, 14), 0.01);
        VERIFY_NEAR(poseOf(designer, "Intruder").position, Vec3(17, 0, 9), 0.01);
        askWhyTheChaseEnded(designer);
        QVERIFY(!QTest::currentTestFailed());
        designer.clickButton("stop");
        QCOMPARE(poseOf(designer, "Guard").position, Vec3(3, 0, 14));
        QCOMPARE(designer.node("Patrol").activity(), NodeActivity::Idle);
        QCOMPARE(writeProject(designer.project()), made);

        const int steps = designer.window.session().undoStack().count();
        QCOMPARE(steps, 18); // One for each gesture above.
        for (const auto& [button, expected] : {std::pair{"undo", empty}, {"redo", made}}) {
            for (int step = 0; step < steps; ++step) {
                designer.clickButton(button);
            }
            QCOMPARE(writeProject(designer.project()), expected);
        }

        designer.answerFileDialog(Qt::CTRL | Qt::Key_S, scratch.path("heist"));
        QVERIFY(!designer.window.isWindowModified());
        const Project saved = designer.project();
        designer.press(Qt::CTRL | Qt::Key_N);
        QVERIFY(designer.project() != saved);
        designer.answerFileDialog(Qt::CTRL | Qt::Key_O, scratch.path("heist/heist.sandtable"));
        QVERIFY(designer.project() == saved);

        designer.answerFileDialog(Qt::CTRL | Qt::Key_E, scratch.path("game"));
        QTRY_VERIFY(designer.hint().startsWith("Exported"));
        checkTheExport(scratch.read("game.json"));
        const QJsonArray actors =
            runJson({"run", scratch.path("game.json"), "--ticks", QString::number(last.tick)})
                .json["actors"]
                .toArray();
        QCOMPARE(actors.size(), 3);
        for (qsizetype index = 0; index < actors.size(); ++index) {
            const Vec3 watched = last.actors[index].where.pose.position;
            QCOMPARE(actors[index]["position"], QJsonArray({watched.x, watched.y, watched.z}));
        }
    }
};

SANDTABLE_TEST(TutorialTest);

} // namespace sandtable

#include "TutorialTest.moc"
