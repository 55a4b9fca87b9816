#include "base/Hash.h"
#include "tests/support/Program.h"
#include "tests/support/Scratch.h"
#include "tests/support/Testing.h"

#include <fmt/format.h>

namespace sandtable {

class ReplayTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aRecordingRepeatsItsRunToAnyTickWithoutTheProject() {
        const Scratch scratch;
        const QString file = scratch.path("run.sandrun");
        const QStringList run{"run",     samplePath("stealth"), "--seed", "7", "--ticks", "200",
                              "--hashes"};
        const Outcome recorded = runJson(run + QStringList{"--record", file});
        QCOMPARE(recorded.json["hashes"], runJson(run).json["hashes"]);
        const Outcome replayed = runJson({"replay", file});
        QCOMPARE(replayed.exitCode, 0);
        QVERIFY(replayed.json["matches"].toBool() && replayed.json["ticks"] == 200);
        QCOMPARE(replayed.json["hash"], recorded.json["hash"]);
        QCOMPARE(runJson({"replay", file, "--seek", "77"}).json["hash"],
                 recorded.json["hashes"][76]);
        QCOMPARE(runJson({"replay", file, "--seek", "201"}).firstProblem()["code"],
                 "recording.too_short");

        scratch.write("run.sandrun", scratch.read("run.sandrun").substr(0, 5000));
        const Outcome cut = runJson({"replay", file});
        QVERIFY(cut.exitCode == 1 &&
                cut.firstProblem()["message"].toString().contains("is cut short"));
    }

    // As if that build's guards had taken longer to notice than its own bundle says.
    void oneFromAnotherBuildOpensAndNamesTheFirstTickThatDeparts() {
        const Scratch scratch;
        const QString file = scratch.path("run.sandrun");
        const Outcome first =
            runJson({"run", samplePath("stealth"), "--ticks", "600", "--hashes", "--record", file});
        scratch.replace("run.sandrun", "\"Sandtable ", "\"Sandtable-old ");
        const Outcome same = runJson({"replay", file});
        QVERIFY(same.exitCode == 0 && same.firstProblem()["code"] == "recording.other_build");

        std::string bytes = scratch.read("run.sandrun");
        for (std::size_t at = 0;
             (at = bytes.find("\"notice_time\": 1.2", at)) != std::string::npos;) {
            bytes.replace(at, 18, "\"notice_time\": 0.6");
        }
        const std::size_t body = bytes.find('\n') + 1;
        bytes.replace(body - 19, 16,
                      fmt::format("{:016x}", hashOf(std::string_view(bytes).substr(body))));
        scratch.write("run.sandrun", bytes);
        const Outcome other = runJson({"replay", file, "--hashes"});
        const int tick = other.json["departs_at"].toInt();
        QVERIFY2(other.exitCode == 1 && other.json["matches"] == false && tick > 100,
                 qPrintable(other.out.right(600)));
        QCOMPARE(other.json["hashes"][tick - 2], first.json["hashes"][tick - 2]);
        QVERIFY(other.json["hashes"][tick - 1] != first.json["hashes"][tick - 1]);
        QVERIFY(other.json["field"].toString().contains("guard]"));
    }

    void everySampleShipsScenariosThatPass_data() {
        QTest::addColumn<QString>("sample");
        for (const QString& sample : sampleNames()) {
            QTest::newRow(qPrintable(sample)) << sample;
        }
    }
    void everySampleShipsScenariosThatPass() {
        QFETCH(const QString, sample);
        const Scratch scratch;
        const Outcome outcome = runJson({"test", samplePath(sample), "--failures", scratch.path()});
        QVERIFY2(outcome.exitCode == 0, qPrintable(outcome.firstProblem()["message"].toString()));
        QVERIFY(outcome.json["passed"].toInt() > 0 && outcome.json["failed"] == 0);
    }

    void breakingTheGuardsGraphFailsItsScenarioAndLeavesARecording() {
        const Scratch scratch;
        const Scratch output;
        scratch.copySample("stealth");
        scratch.replace("graphs/guard.json", "alive(enemy)", "alive(enemy) and time > 99");
        const QStringList test{"test", scratch.path(), "--scenario", "Alarm", "--seeds",
                               "1",    "--failures",   output.path()};
        const Outcome outcome = runJson(
            test + QStringList{"--junit", output.path("a.xml"), "--csv", output.path("a.csv")});
        QCOMPARE(outcome.exitCode, 1);
        QVERIFY(outcome.json["passed"] == 0 && outcome.json["failed"] == 3);
        VERIFY_CONTAINS(outcome.firstProblem()["message"].toString().toStdString(),
                        "\"Sight starts a chase\" failed at");
        VERIFY_CONTAINS(output.read("a.xml"), R"(tests="3" failures="3")");
        QCOMPARE(std::ranges::count(output.read("a.csv"), '\n'), 4);
        QVERIFY(runJson({"replay", outcome.json["failures"][0]["recording"].toString()})
                    .json["matches"]
                    .toBool());
        QCOMPARE(runJson(test + QStringList{"--shard", "1/2"}).json["failed"], 2);
        QCOMPARE(runJson(test + QStringList{"--shard", "2/2"}).json["failed"], 1);
        QCOMPARE(runJson(test + QStringList{"--shard", "0/2"}).exitCode, 2);
    }
};

SANDTABLE_TEST(ReplayTest);

} // namespace sandtable

#include "ReplayTest.moc"
