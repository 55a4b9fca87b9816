#include "tests/support/Program.h"
#include "tests/support/Scratch.h"
#include "tests/support/Testing.h"

namespace sandtable {
namespace {

constexpr const char* builtPlugin = SANDTABLE_BINARY_DIR "/plugins/workshop.so";

double heightOfDrone(const Outcome& run) {
    for (const auto& actor : run.json["actors"].toArray()) {
        if (actor.toObject()["name"] == "Drone") {
            return actor.toObject()["position"].toArray()[1].toDouble();
        }
    }
    return -1;
}

} // namespace

class PluginTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theSamplesDroneFliesOnlyWhenItsPluginIsAskedFor() {
        const Scratch scratch;
        scratch.copySample("physics");
        QDir(scratch.path()).mkpath("plugins");
        QFile::copy(builtPlugin, scratch.path("plugins/workshop.so"));
        const Outcome without = runJson({"run", scratch.path(), "--ticks", "600"});
        QCOMPARE(without.exitCode, 0);
        QCOMPARE(without.firstProblem()["code"], "script.unbound");
        VERIFY_NEAR(heightOfDrone(without), 0.0, 0.01);

        const Outcome with = runJson({"run", "--plugin", scratch.path("plugins/workshop"),
                                      scratch.path(), "--ticks", "600"});
        QCOMPARE(with.json["problems"].toArray().size(), 0);
        VERIFY_NEAR(heightOfDrone(with), 1.5, 0.01);
    }

    void itRestoresFromACheckpointInANewProcessButNotWithoutThePlugin() {
        const Scratch scratch;
        const auto run = [&](const QStringList& options) {
            return runJson(QStringList{"run", samplePath("physics"), "--plugin", builtPlugin} +
                           options);
        };
        const QVariantList all =
            run({"--ticks", "600", "--hashes"}).json["hashes"].toArray().toVariantList();
        QCOMPARE(all.size(), 600);
        for (const qsizetype tick : {60, 420}) {
            run({"--ticks", QString::number(tick), "--checkpoint", scratch.path("saved")});
            QCOMPARE(run({"--ticks", "600", "--hashes", "--resume", scratch.path("saved")})
                         .json["hashes"]
                         .toArray()
                         .toVariantList(),
                     all.mid(tick));
        }
        QCOMPARE(runJson({"run", samplePath("physics"), "--ticks", "600", "--resume",
                          scratch.path("saved")})
                     .firstProblem()["code"],
                 "checkpoint.plugins");
    }

    void whatIsNotAPluginOfThisVersionIsRefusedWithTheReason() {
        const auto refusal = [](const QString& file) {
            const Outcome run = runProgram(
                "sandtable", {"run", samplePath("physics"), "--ticks", "1", "--plugin", file});
            return run.exitCode == 1 && run.err.startsWith(file) ? run.err.toStdString() : "";
        };
        VERIFY_CONTAINS(
            refusal(SANDTABLE_BINARY_DIR "/future/plugins/workshop.so"),
            "built for version 99 of the plugin interface, and this Sandtable has version 1");
        VERIFY_CONTAINS(refusal(SANDTABLE_BINARY_DIR "/absent"), "There is no such plugin");
        VERIFY_CONTAINS(refusal(SANDTABLE_SOURCE_DIR "/LICENSE"), "It cannot be loaded");
    }

    void addingItDeclaresItsScriptsAndNodesOnce() {
        const Scratch scratch;
        runJson({"new", scratch.path("game")});
        QDir(scratch.path("game")).mkpath("native");
        QFile::copy(builtPlugin, scratch.path("game/native/workshop.so"));
        const QStringList add{"add-plugin", scratch.path("game"),
                              scratch.path("game/native/workshop.so")};
        QCOMPARE(runJson(add).exitCode, 0);
        const std::string settings = scratch.read("game/game.sandtable");
        for (const char* part : {"\"native/workshop\"", "\"stiffness\"", "\"Is Above\""}) {
            VERIFY_CONTAINS(settings, part);
        }
        QVERIFY(settings.find("\"lift\"") == std::string::npos);
        QCOMPARE(runJson(add).exitCode, 0);
        QCOMPARE(scratch.read("game/game.sandtable"), settings);
        QCOMPARE(runJson({"check", scratch.path("game")}).exitCode, 0);
    }

    void thePhysicsSampleRaisesEveryKindOfEvent() {
        QSet<QString> kinds;
        for (const auto& event :
             runJson({"run", samplePath("physics"), "--ticks", "700", "--events"})
                 .json["events"]
                 .toArray()) {
            kinds << event.toObject()["event"].toString();
        }
        QCOMPARE(kinds, QSet<QString>({"Level loaded", "Started", "Spawned", "Destroyed",
                                       "Contact began", "Contact ended", "Trigger entered",
                                       "Trigger left", "Damaged", "Gust", "Plate pressed"}));
    }
};

SANDTABLE_TEST(PluginTest);

} // namespace sandtable

#include "PluginTest.moc"
