#include "sandtable/runtime.h"
#include "tests/gui/SampleDesigner.h"
#include "widgets/debug/TimelineView.h"

#include <QtWidgets>

namespace sandtable {

class GameLinkTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void exportSettingsAreUndoneSavedAndUsedOnEverySave() {
        SampleDesigner designer("stealth");
        const Scratch game;
        const auto exported = [&](const char* pointer) {
            const bool exists = QFile::exists(game.path("ai.json"));
            return exists ? std::get<std::string>(
                                runtime::Bundle::parse(game.read("ai.json")).get(pointer))
                          : "";
        };
        const auto exportsOnSave = [&] {
            const QList<QAction*> file = designer.window.menuBar()->actions()[0]->menu()->actions();
            return (*std::ranges::find(file, "exportOnSave", &QObject::objectName))->isChecked();
        };
        designer.chooseFromMenu("File", "Export Settings");
        designer.setOption("Game's axes", "Unity");
        designer.answerFileDialog([&] { designer.chooseFromMenu("File", "Export on Every Save"); },
                                  game.path("ai.json"));
        QVERIFY(
            QTest::qWaitFor([&] { return exported("/game_space/preset") == "unity"; }, patience));

        designer.regainFocus();
        designer.setOption("Game's axes", "Unreal");
        designer.press(Qt::CTRL | Qt::Key_S);
        QVERIFY(
            QTest::qWaitFor([&] { return exported("/game_space/preset") == "unreal"; }, patience));
        VERIFY_CONTAINS(designer.read("stealth.sandtable"), "\"axes\": \"unreal\"");
        QVERIFY(designer.read("stealth.sandtable").find("ai.json") == std::string::npos);

        designer.window.session().undoStack().undo();
        designer.press(Qt::CTRL | Qt::Key_S);
        QVERIFY(
            QTest::qWaitFor([&] { return exported("/game_space/preset") == "unity"; }, patience));
        QVERIFY(designer.window.files().open(designer.file()));
        QVERIFY(exportsOnSave());
        designer.window.files().startFromTemplate("empty");
        QVERIFY(!exportsOnSave());
    }

    void aGamesTraceIsFollowedAsItGrowsAndCanBeScrubbed() {
        SampleDesigner designer("stealth");
        Player& player = designer.player();
        const Scratch folder;
        const runtime::Bundle bundle = runtime::Bundle::parse(exportOf(designer.project()));
        runtime::Run game = runtime::Run::hosted(bundle);
        const auto play = [&](int ticks) {
            for (; ticks > 0; --ticks) {
                game.step();
            }
        };
        const auto reaches = [&](std::int64_t tick) {
            return QTest::qWaitFor([&] { return player.frame() && player.frame()->tick == tick; },
                                   patience);
        };
        game.trace(folder.file("game.sandtrace").c_str());
        play(40);
        designer.press(Qt::ALT | Qt::Key_2);
        designer.window.session().select(designer.object(ObjectKind::Actor, "Yard guard"));
        designer.dropFiles(designer.level, {folder.path("game.sandtrace")});
        QVERIFY(reaches(40));
        QVERIFY(QTest::qWaitFor(
            [&] { return designer.node("Patrolling").activity() == NodeActivity::Running; },
            patience));
        QVERIFY(!designer.window.findChild<QAction*>("dropNoise")->isEnabled());

        game.makeNoise({24, 0, 25}, 4);
        play(60);
        QVERIFY(reaches(100));
        QCOMPARE(designer.node("Investigating").activity(), NodeActivity::Running);
        const Study& study = *designer.window.findChild<Study*>();
        QVERIFY(QTest::qWaitFor(
            [&] {
                return study.findings().tick == 100 &&
                       study.findings().chronicles.at(0).states.at(0).size() == 2;
            },
            patience));

        auto& timeline = *designer.window.findChild<TimelineView*>();
        Designer::dragIn(timeline, {qRound(timeline.xOf(100)), 10}, {qRound(timeline.xOf(20)), 10});
        QVERIFY(QTest::qWaitFor([&] { return player.frame()->tick < 30; }, patience));
        play(10);
        QVERIFY(QTest::qWaitFor([&] { return player.status().end == 110; }, patience));
        QCOMPARE(designer.node("Patrolling").activity(), NodeActivity::Running);

        player.play();
        game = runtime::Run::hosted(bundle);
        game.trace(folder.file("game.sandtrace").c_str());
        play(7);
        QVERIFY(QTest::qWaitFor(
            [&] { return player.status().end == 7 && player.frame()->tick == 7; }, patience));
    }
};

SANDTABLE_TEST(GameLinkTest);

} // namespace sandtable

#include "GameLinkTest.moc"
