#include "tests/support/Program.h"
#include "tests/support/Scratch.h"
#include "tests/support/Testing.h"

namespace sandtable {
namespace {

/// JSON written with ' for ".
std::string quotedJson(std::string text) {
    std::ranges::replace(text, '\'', '"');
    return text;
}

struct TraceProject {
    TraceProject() {
        scratch.write(
            "game.sandtable",
            quotedJson(
                "{'format': 1, 'start_level': 'main', 'custom_nodes': {'EnemySeen': {'kind': "
                "'condition', 'succeeds': false},"
                "'Chase': {}, 'Patrol': {'duration': 0.03}, 'Aim': {'kind': 'decorator'}}}"));
        std::filesystem::create_directories(scratch.file("levels"));
        scratch.write("levels/main.json",
                      quotedJson("{'format': 1, 'width': 1, 'height': 1, 'rows': ['.']}"));
        addGraph("guard",
                 "'1': {'type': 'reactive_selector', 'children': ['2', '5']},"
                 "'2': {'type': 'reactive_sequence', 'children': ['3', '4']},"
                 "'3': {'type': 'custom:EnemySeen'}, '4': {'type': 'custom:Chase', 'name': 'Run'},"
                 "'5': {'type': 'custom:Patrol'}");
    }

    void addGraph(const std::string& name, const std::string& nodes) const {
        std::filesystem::create_directories(scratch.file("graphs"));
        scratch.write(QString::fromStdString("graphs/" + name + ".json"),
                      quotedJson("{'format': 1, 'root': '1', 'nodes': {" + nodes + "}}"));
    }

    Outcome trace(const std::string& script, const QString& graph = "guard") const {
        scratch.write("script.json", quotedJson(script));
        return runJson({"trace", scratch.path(), "--graph", graph, "--script",
                        scratch.path("script.json"), "--log"});
    }

    Scratch scratch;
};

QString summaryOf(const Outcome& outcome) {
    QStringList parts{outcome.json["results"].toString()};
    for (const auto& entry : outcome.json["events"].toArray()) {
        const QJsonObject event = entry.toObject();
        parts << QString("%1 %2 %3")
                     .arg(event["tick"].toInt(-1))
                     .arg(event["event"].toString(), event["node"].toString());
    }
    return parts.join(", ");
}

} // namespace

class TraceTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void leavesFollowTheScriptAndActionsGiveEventsUnderTheirTypesName() {
        const TraceProject project;
        QCOMPARE(summaryOf(project.trace(
                     "{'ticks': 3, 'leaves': {'EnemySeen': 'FS', 'Chase': 'RRS', 'Patrol': 'R'}}")),
                 "RRS, 0 start Patrol, 1 stop Patrol, 1 start Chase, 2 finish Chase");
        QCOMPARE(runJson({"info", project.scratch.path()}).json["custom_nodes"].toArray().size(),
                 4);
    }

    void anEndedGraphStartsAgainAndNothingIsStoppedAtTheEnd() {
        QCOMPARE(summaryOf(TraceProject().trace("{'ticks': 3, 'leaves': {'Patrol': 'SFR'}}")),
                 "SFR, 0 start Patrol, 0 finish Patrol, 1 start Patrol, 1 finish Patrol, 2 start "
                 "Patrol");
    }

    void aLeafThatIsLeftOutUsesItsStandIn() {
        QCOMPARE(summaryOf(TraceProject().trace("{'ticks': 4}")),
                 "RRSR, 0 start Patrol, 2 finish Patrol, 3 start Patrol");
    }

    void worldNodesFailAndAnotherGraphsErrorsDoNotMatter() {
        const TraceProject project;
        project.addGraph("broken", "'1': {'type': 'teleport'}");
        project.addGraph("caller", "'1': {'type': 'subgraph', 'fields': {'graph': 'broken'}}");
        project.addGraph(
            "walk",
            "'1': {'type': 'selector', 'children': ['2', '3']}, '2': {'type': 'move_to'},"
            "'3': {'type': 'log', 'fields': {'message': 'At', 'value': {'bind': '[time * 60]'}}}");
        const Outcome walk = project.trace("{'ticks': 2}", "walk");
        QCOMPARE(summaryOf(walk), "RS");
        QCOMPARE(walk.json["log"][0]["text"], "At [1]");
        QCOMPARE(project.trace("{'ticks': 2}", "caller").firstProblem()["code"],
                 "node.unknown_type");
    }

    void statesThatNeverSettleAreNamedBeforeAndWhileRunning() {
        const TraceProject project;
        project.addGraph("spin", "'1': {'type': 'state_machine', 'children': ['a', 'b']},"
                                 "'a': {'type': 'state', 'name': 'Ping', 'children': ['ab']}, "
                                 "'ab': {'type': 'transition', 'fields': {'to': 'b'}},"
                                 "'b': {'type': 'state', 'name': 'Pong', 'children': ['ba']}, "
                                 "'ba': {'type': 'transition', 'fields': {'to': 'a'}}");
        const Outcome outcome = project.trace("{'ticks': 50}", "spin");
        QCOMPARE(outcome.exitCode, 0);
        QCOMPARE(outcome.json["problems"].toArray().size(), 2);
        for (const auto& problem : outcome.json["problems"].toArray()) {
            const QString message = problem.toObject()["message"].toString();
            QVERIFY(message.contains("\"Ping\"") && message.contains("\"Pong\""));
        }
    }

    void aBadScriptIsRefusedWithItsPlace_data() {
        QTest::addColumn<QString>("message");
        QTest::newRow("{'ticks': -1}") << "/ticks";
        QTest::newRow("{'ticks': 1, 'leafs': {}}") << "/leafs is not known";
        QTest::newRow("{'ticks': 1, 'leaves': {'Chace': 'S'}}") << "but there is \"Chase\"";
        QTest::newRow("{'ticks': 1, 'leaves': {'Chase': ''}}")
            << "/leaves/Chase should be one or more";
        QTest::newRow("{'ticks': 1, 'leaves': {'EnemySeen': 'R'}}") << "is a condition";
        QTest::newRow("{'ticks': 1, 'leaves': {'Aim': 'S'}}") << "only leaves can be scripted";
    }

    void aBadScriptIsRefusedWithItsPlace() {
        QFETCH(QString, message);
        const Outcome outcome = TraceProject().trace(QTest::currentDataTag());
        QCOMPARE(outcome.exitCode, 1);
        QVERIFY(outcome.firstProblem()["file"].toString().endsWith("script.json"));
        VERIFY_CONTAINS(outcome.firstProblem()["message"].toString().toStdString(),
                        message.toStdString());
    }
};

SANDTABLE_TEST(TraceTest);

} // namespace sandtable

#include "TraceTest.moc"
