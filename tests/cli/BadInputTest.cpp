#include "tests/support/Program.h"
#include "tests/support/Scratch.h"
#include "tests/support/Testing.h"

namespace sandtable {
namespace {

/// Every command must exit with 1, say `expected`, and change nothing.
void verifyAllRefuse(const Scratch& scratch, const QString& expected) {
    const QString project = scratch.path();
    scratch.write("out.json", "an earlier export");
    const auto before = scratch.contents();
    for (const QStringList& arguments :
         QList<QStringList>{{"check", project},
                            {"fmt", project},
                            {"info", project},
                            {"bake", project},
                            {"path", project, "--from", "2,0,2", "--to", "3,0,3"},
                            {"run", project, "--ticks", "1"},
                            {"export", project, "-o", scratch.path("out.json")}}) {
        const Outcome outcome = runProgram("sandtable", arguments);
        QCOMPARE(outcome.exitCode, 1);
        QVERIFY2(outcome.err.contains(QRegularExpression(expected)), qPrintable(outcome.err));
    }
    QCOMPARE(scratch.contents(), before);
}

} // namespace

class BadInputTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachFileMissingTruncatedOrOfTheWrongType() {
        for (const QString file : {"stealth.sandtable", "levels/warehouse.json",
                                   "graphs/guard.json", "actors/guard.json"}) {
            const Scratch scratch;
            scratch.copyWarehouse();
            // Not canonical, so that a command that saved would show.
            scratch.replace("actors/crate.json", "\n", "\r\n");
            const std::string whole = scratch.read(file);
            scratch.write(file, whole.substr(0, whole.size() / 2));
            verifyAllRefuse(scratch, file + ":\\d+:\\d+: error: .*cut short");
            scratch.write(file, "[1, 2]");
            verifyAllRefuse(scratch,
                            file + ":1:1: error: The file should be an object, but is a list of 2");
            scratch.write(file, whole);
            scratch.replace(file, "\"format\": 1", "\"format\": 99");
            verifyAllRefuse(scratch, file + ":2:13: error: /format is 99.*newer Sandtable");
            std::filesystem::remove(scratch.file(file));
            verifyAllRefuse(scratch,
                            file.contains('/') ? file + " is missing" : "has no .sandtable file");
        }
    }

    void aWronglyTypedValueIsNamedByLineAndPath() {
        const Scratch scratch;
        scratch.copyWarehouseWithPlainGuard();
        scratch.replace("graphs/guard.json", "\"pause\": 0.5", "\"pause\": \"long\"");
        verifyAllRefuse(
            scratch, "graphs/guard.json:27:18: error: /nodes/\\w+/fields/pause should be a number, "
                     "but is the text \"long\"");
        const QJsonObject problem = runJson({"check", scratch.path()}).firstProblem();
        QCOMPARE(problem["severity"], "error");
        QCOMPARE(problem["code"], "json.type");
        QVERIFY(problem["file"].toString().endsWith("graphs/guard.json"));
        QVERIFY(problem["message"].toString().startsWith("Line 27, column 18: "));
    }

    void aBadRowOfCellsIsNamed() {
        for (const auto& [row, cause] : {std::pair{"wall*23", "has 23 cells"},
                                         {"wall*25", "has more cells"},
                                         {"wall*x", "has \"wall.x\""},
                                         {"wall*99999999999", "has \"wall.9+\""}}) {
            const Scratch scratch;
            scratch.copyWarehouse();
            scratch.replace("levels/warehouse.json", "wall*24", row);
            verifyAllRefuse(scratch, QString("warehouse.json:7:5: error: /rows/0 ") + cause);
        }
    }

    void outputNeverReplacesTheProjectsOwnFiles() {
        const Scratch scratch;
        scratch.copyWarehouse();
        const auto before = scratch.contents();
        for (const char* file :
             {"stealth.sandtable", "levels/warehouse.json", "actors/../graphs/new.json"}) {
            for (QStringList arguments : {QStringList{"export", "-o"},
                                          {"run", "--ticks", "1", "--record"},
                                          {"run", "--ticks", "1", "--checkpoint"},
                                          {"test", "--junit"},
                                          {"test", "--csv"}}) {
                arguments << scratch.path(file) << scratch.path();
                QCOMPARE(runJson(arguments).firstProblem()["code"], "export.among_sources");
            }
        }
        QCOMPARE(scratch.contents(), before);
    }

    void aBadBundleOrOutputIsNamed() {
        const Scratch scratch;
        const auto refusal = [&](const QStringList& arguments) {
            const Outcome outcome = runJson(arguments);
            return outcome.exitCode == 1 ? outcome.firstProblem()["code"].toString() : "accepted";
        };
        const QStringList run{"run", scratch.path("a.json"), "--ticks", "1"};
        QCOMPARE(refusal(run), "file.missing");
        runJson({"export", warehousePath(), "-o", scratch.path("a.json")});
        QCOMPARE(refusal({"check", scratch.path("a.json")}), "project.not_a_project");
        QCOMPARE(refusal(run + QStringList{"--resume", scratch.path("a.json")}), "checkpoint.kind");
        scratch.write("a.json", scratch.read("a.json").substr(0, 5000));
        QCOMPARE(refusal(run), "json.syntax");
        QCOMPARE(refusal({"run", warehousePath() + "/graphs/guard.json", "--ticks", "1"}),
                 "bundle.kind");
        QCOMPARE(refusal({"export", warehousePath(), "-o", scratch.path()}), "file.unwritable");
    }
};

SANDTABLE_TEST(BadInputTest);

} // namespace sandtable

#include "BadInputTest.moc"
