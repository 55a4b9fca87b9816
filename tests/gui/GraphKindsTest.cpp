#include "project/files/ProjectText.h"
#include "tests/gui/Designer.h"

#include <QtWidgets>

namespace sandtable {
namespace {

/// Builds a brain for the ghosts of the sample, in a window with room for it.
struct GhostDesigner : Designer {
    GhostDesigner() : Designer(samplePath("ghosts")) {
        window.resize(1580, 980);
        press(Qt::ALT | Qt::Key_1);
    }

    void addItem(const QString& field, const QString& text) {
        clickControl("Add to " + field);
        type(text);
    }
    void addLog(const std::string& parent, const QPoint& offset, const QString& message) {
        addChild(parent, offset, "log");
        setNumber("Message", message);
    }

    /// Gives the graph to the player, and runs it. The result is the log, as "tick text".
    QStringList runAsPlayer(const QString& graphName, int ticks) {
        window.session().select(object(ObjectKind::Archetype, "Player"));
        setOption("Graph", graphName);
        clickRow("Project", graphName);
        settle();
        QStringList lines;
        for (const Problem& problem : window.compiler().latest().problems) {
            lines << QString::fromStdString(problem.message);
        }
        window.player().runTo(ticks);
        if (!QTest::qWaitFor([&] {
                return window.player().frame() && window.player().frame()->tick == ticks;
            })) {
            return lines << "It did not run.";
        }
        window.workbench().docks().reveal("log");
        const auto& log = static_cast<QTreeWidget&>(control("Log"));
        for (int row = 0; row < log.topLevelItemCount(); ++row) {
            lines << log.topLevelItem(row)->text(0).mid(5) + ' ' + log.topLevelItem(row)->text(2);
        }
        return lines;
    }
};

} // namespace

class GraphKindsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aBehaviourTreeIsWiredWithTheKeyboardAlone() {
        GhostDesigner designer;
        designer.addGraph("Add Behaviour Tree", "Greeting");
        designer.graph.setFocus();
        designer.press(Qt::Key_Space);
        designer.type("sequence");
        for (const char* type : {"wait", "log"}) {
            designer.press(Qt::SHIFT | Qt::Key_Space);
            designer.type(type);
            designer.press(Qt::Key_Up);
        }
        designer.press(Qt::Key_Down);
        designer.press(Qt::Key_Right);
        designer.setNumber("Message", "hello");
        QCOMPARE(designer.runAsPlayer("Greeting", 100), QStringList{"60 hello"});
    }

    void aStateMachineIsBuiltWithAnEventAndATimerThenUndone() {
        GhostDesigner designer;
        const ProjectText before = writeProject(designer.project());
        designer.chooseFromMenu("Project", "Add Event");
        designer.type("Calm");
        designer.addGraph("Add State Machine", "Moods");
        designer.clickNode("State");
        designer.rename("Idle");
        designer.addChild("State Machine", {380, 50}, "state");
        designer.rename("Alert");
        designer.wire("Idle", "Alert");
        designer.setOption("On", "Timer");
        designer.setNumber("After", "0.05");
        designer.wire("Alert", "Idle");
        designer.setOption("On", "Event");
        designer.setOption("Event", "Calm");
        designer.addChild("Alert", {0, 60}, "send event");
        designer.setOption("Event", "Calm");
        designer.addChild("Idle", {0, 60}, "on enter");
        designer.addLog("On Enter", {0, 40}, "idle");
        QCOMPARE(designer.runAsPlayer("Moods", 9), (QStringList{"0 idle", "4 idle", "8 idle"}));
        QCOMPARE(designer.node("Idle").activity(), NodeActivity::Running);
        designer.press(Qt::SHIFT | Qt::Key_F5);
        designer.window.session().undoStack().setIndex(0);
        QVERIFY(writeProject(designer.project()) == before);
    }

    void aPlannerIsBuiltSearchedAndShownThenUndone() {
        GhostDesigner designer;
        const ProjectText before = writeProject(designer.project());
        designer.addGraph("Add Planner", "Errands");
        designer.chooseFromMenu("Project", "Add Local Key");
        designer.type("gold");
        designer.setOption("Type", "Float");
        designer.clickNode("Planner");
        designer.bind("Reward", "gold");
        designer.clickNode("Plan Action");
        designer.rename("Beg");
        designer.addItem("Effects", "gold += 1");
        designer.addLog("Beg", {0, 50}, "beg");
        designer.addChild("Planner", {260, 50}, "plan action");
        designer.rename("Work");
        designer.addItem("Effects", "gold += 5");
        designer.addLog("Work", {0, 50}, "work");
        designer.addGraph("Add Behaviour Tree", "Day");
        designer.graph.setFocus();
        designer.press(Qt::Key_Space);
        designer.type("plan");
        designer.setOption("Planner", "Errands");
        QCOMPARE(designer.runAsPlayer("Day", 10), (QStringList{"4 work", "9 work"}));

        designer.window.workbench().docks().reveal("plans");
        QTRY_VERIFY(designer.sees("Search trees"));
        const auto& trees = static_cast<QTreeWidget&>(designer.control("Search trees"));
        QCOMPARE(trees.topLevelItem(0)->text(1), "500");
        QTreeWidgetItem* best = trees.topLevelItem(0)->child(0);
        QCOMPARE(best->text(0), "Work");
        QVERIFY(best->text(1).toInt() > 250 && best->text(2).toDouble() > 20);
        best->setExpanded(true);
        QTRY_COMPARE(best->childCount(), 2);
        designer.press(Qt::SHIFT | Qt::Key_F5);
        designer.window.session().undoStack().setIndex(0);
        QVERIFY(writeProject(designer.project()) == before);
    }

    void aDecisionTreeIsBuiltOverAnEnum() {
        GhostDesigner designer;
        designer.chooseFromMenu("Project", "Add Enum");
        designer.type("Mood");
        designer.addItem("Options", "calm");
        designer.addItem("Options", "angry");
        designer.chooseFromMenu("Project", "Add Key");
        designer.type("mood");
        designer.setOption("Type", "Enum");
        designer.setOption("Enum", "Mood");
        designer.setOption("Starts as", "angry");
        designer.addGraph("Add Decision Tree", "Choice");
        designer.clickNode("Yes or No");
        designer.bind("Condition", "time > 0");
        designer.addChild("Yes or No", {-150, 50}, "decide by");
        designer.setNumber("Value", "mood");
        designer.addLog("Yes or No", {150, 50}, "waking");
        designer.addChild("Decide by Value", {0, 50}, "case");
        designer.setOption("Equals", "angry");
        designer.addLog("Case", {0, 40}, "roar");
        QCOMPARE(designer.node("Decide by Value").face().role, "yes");
        QCOMPARE(designer.runAsPlayer("Choice", 2), (QStringList{"0 waking", "1 roar"}));
    }

    void priorityTasksRunACustomNodeWithAPortAndAnEffect() {
        GhostDesigner designer;
        designer.chooseFromMenu("Project", "Add Key");
        designer.type("fed");
        designer.setOption("Type", "Int");
        designer.chooseFromMenu("Project", "Add Custom Node");
        designer.type("Eat");
        designer.setNumber("Duration", "0");
        designer.addItem("Effects", "fed += bites");
        designer.clickControl("Add Port");
        designer.type("bites");
        designer.setOption("Type", "Int");
        designer.addGraph("Add Priority Tasks", "Needs");
        designer.clickNode("Task");
        designer.bind("Score", "fed");
        designer.clickControl("Add to Curve");
        designer.setNumber("Curve y", "1");
        designer.clickControl("Add to Curve");
        designer.press(Qt::Key_Tab);
        designer.type("-1");
        designer.addChild("Task", {0, 40}, "eat");
        designer.setNumber("bites", "3");
        designer.addLog("Priority", {220, 50}, "full");
        designer.setNumber("Value", "fed");
        QCOMPARE(designer.runAsPlayer("Needs", 2), QStringList{"1 full 3"});
    }

    void aSubgraphOpensOnADoubleClickAndShowsTheWatchedActor() {
        GhostDesigner designer;
        designer.window.player().runTo(2);
        designer.clickRow("Project", "Ghost");
        QTest::mouseDClick(designer.graph.viewport(), Qt::LeftButton, {},
                           designer.graph.mapFromScene(designer.node("Subgraph").pos()));
        QTRY_COMPARE(designer.node("Move To").activity(), NodeActivity::Running);
        QCOMPARE(designer.graph.graphScene().watchedName(), "Murk");
    }

    void aTwoSecondWaitEndsOnTick120AtAnySpeedAndAcrossAPause() {
        GhostDesigner designer;
        designer.clickRow("Project", "Player");
        designer.graph.editGraph("Replace", [](Graph& graph) {
            graph = {.name = graph.name, .root = Id("1")};
            graph.nodes[Id("1")] = {.type = "sequence", .children = {Id("2"), Id("3")}};
            graph.nodes[Id("2")] = {.type = "wait", .fields = {{{"duration", 2.0}}}};
            graph.nodes[Id("3")] = {.type = "log"};
        });
        Player& player = designer.window.player();
        std::optional<std::int64_t> loggedOn;
        connect(&player, &Player::logged, &designer.window, [&](const std::vector<LogLine>& lines) {
            loggedOn = loggedOn.value_or(lines.front().tick);
        });
        for (const double speed : {1.0, 10.0}) {
            loggedOn.reset();
            player.setSpeed(speed);
            player.runTo(30);
            QTRY_VERIFY(player.frame() && player.frame()->tick == 30);
            QTest::qWait(100);
            player.play();
            QVERIFY(QTest::qWaitFor([&] { return loggedOn.has_value(); }, patience));
            QCOMPARE(loggedOn, 120);
            player.stop();
        }
    }

    void aRefusedKeyNameSaysWhy() {
        GhostDesigner designer;
        designer.clickRow("Project", "goal");
        designer.rename("self");
        QCOMPARE(designer.hint(), "The name \"self\" is already in use.");
    }
};

SANDTABLE_TEST(GraphKindsTest);

} // namespace sandtable

#include "GraphKindsTest.moc"
