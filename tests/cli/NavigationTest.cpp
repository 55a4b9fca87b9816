#include "tests/support/Program.h"
#include "tests/support/Scratch.h"
#include "tests/support/Testing.h"

#include <numbers>

namespace sandtable {
namespace {

/// Two rooms joined along the bottom, and a sealed one on the right.
constexpr const char* roomsMap = "type octile\nheight 4\nwidth 8\nmap\n"
                                 "..@..@..\n"
                                 "..@..@..\n"
                                 "..@..@..\n"
                                 ".....@..\n";
/// On the grid, from (1, 0) to (3, 0): three down, two across and three up.
constexpr double roundTheWall = 8.0;

QStringList everyAlgorithm() {
    return {"breadth-first", "best-first", "dijkstra", "astar", "preprocessed"};
}

/// A scratch folder with `roomsMap` imported into a new project.
struct ImportedRooms : Scratch {
    ImportedRooms() {
        write("rooms.map", roomsMap);
        imported = runJson({"import", path("rooms.map"), "--into", project});
    }

    Outcome run(const QString& command, const QStringList& arguments = {}) const {
        return runJson(QStringList{command, project} + arguments);
    }
    QJsonObject pathTo(const QString& goal, const QStringList& arguments) const {
        const Outcome outcome =
            run("path", QStringList{"--from", "1.5,0,0.5", "--to", goal} + arguments);
        return outcome.exitCode == 0 ? outcome.json : QJsonObject();
    }

    QString project = path("My Gäme");
    Outcome imported;
};

} // namespace

class NavigationTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anImportMakesAProjectThatPassesEveryCommand() {
        const ImportedRooms rooms;
        QCOMPARE(rooms.imported.exitCode, 0);
        const auto before = rooms.contents();
        for (const char* command : {"check", "fmt", "bake"}) {
            QCOMPARE(rooms.run(command).exitCode, 0);
        }
        QCOMPARE(rooms.run("run", {"--ticks", "2"}).exitCode, 0);
        QCOMPARE(rooms.run("info").json["levels"], QJsonArray({QJsonObject({{"name", "rooms"},
                                                                            {"width", 8},
                                                                            {"height", 4},
                                                                            {"blocked_cells", 7},
                                                                            {"tiles", 0},
                                                                            {"objects", 0},
                                                                            {"triangles", 0}})}));
        QCOMPARE(runJson({"import", rooms.path("rooms.map"), "--into", rooms.project}).exitCode, 0);
        QCOMPARE(rooms.contents(), before);
    }

    void anImportIntoAProjectOnlyAddsALevel() {
        const Scratch scratch;
        runJson({"new", scratch.path("game")});
        scratch.write("rooms.map", roomsMap);
        const auto before = scratch.contents();
        QCOMPARE(runJson({"import", scratch.path("rooms.map"), "--into", scratch.path("game")})
                     .json["level"],
                 "rooms");
        auto after = scratch.contents();
        QCOMPARE(after.erase("game/levels/rooms.json"), 1U);
        QCOMPARE(after, before);
        QCOMPARE(runJson({"check", scratch.path("game")}).exitCode, 0);
        QCOMPARE(runJson({"info", scratch.path("game")}).json["levels"].toArray().size(), 2);
    }

    void aBadImportNamesItsLineAndWritesNothing() {
        const Scratch scratch;
        scratch.write("rooms.map", roomsMap);
        scratch.replace("rooms.map", ".....@", "..?..@");
        const Outcome outcome =
            runJson({"import", scratch.path("rooms.map"), "--into", scratch.path("game")});
        QCOMPARE(outcome.exitCode, 1);
        QCOMPARE(outcome.firstProblem()["line"], 8);
        QCOMPARE(outcome.firstProblem()["file"], scratch.path("rooms.map"));
        QCOMPARE(runJson({"import", scratch.path("absent.map"), "--into", scratch.path("game")})
                     .exitCode,
                 1);
        QVERIFY(!std::filesystem::exists(scratch.file("game")));
    }

    void everyAlgorithmFindsAPathInEverySpace() {
        const ImportedRooms rooms;
        for (const QString space : {"navmesh", "grid", "waypoints"}) {
            for (const QString& algorithm : everyAlgorithm()) {
                const QJsonObject path =
                    rooms.pathTo("3.5,0,0.5", {"--on", space, "--algorithm", algorithm});
                QCOMPARE(path["status"], "complete");
                const QJsonArray points = path["points"].toArray();
                QCOMPARE(points.first(), QJsonArray({1.5, 0, 0.5}));
                QCOMPARE(points.last(), QJsonArray({3.5, 0, 0.5}));
                QVERIFY(path["length"].toDouble() > 6); // To the wall's end, past it, and back.
                QVERIFY(space != "grid" || algorithm.endsWith("first") ||
                        path["length"] == roundTheWall);
            }
        }
    }

    void eachWayOfFallingShortHasItsStatusAndExitsWithZero() {
        const ImportedRooms rooms;
        for (const char* space : {"navmesh", "grid", "waypoints"}) {
            const QJsonObject sealed = rooms.pathTo("7,0,2", {"--on", space});
            QCOMPARE(sealed["status"], "unreachable");
            QCOMPARE(sealed["searched"], 0);
            QCOMPARE(sealed["points"], QJsonArray());
            QCOMPARE(rooms.pathTo("7,0,2", {"--on", space, "--partial"})["status"], "partial");
            QCOMPARE(rooms.pathTo("-20,0,2", {"--on", space})["status"], "off_mesh");
            QCOMPARE(rooms.pathTo("3.5,0,0.5", {"--on", space, "--budget", "1"})["status"],
                     "out_of_budget");
        }
    }

    void theTextSaysWhichEndIsOff() {
        const ImportedRooms rooms;
        const QString out = runProgram("sandtable", {"path", rooms.project, "--on", "grid",
                                                     "--from", "0,0,0", "--to", "2.5,0,0"})
                                .out;
        QVERIFY2(out.contains("--to is not on the grid") && !out.contains("--from"),
                 qPrintable(out));
    }

    void neighboursAndCornersOverrideTheLevels() {
        const ImportedRooms rooms;
        const auto length = [&](const QStringList& rules) {
            return rooms.pathTo("4.5,0,0.5", QStringList{"--on", "grid"} + rules)["length"]
                .toDouble();
        };
        VERIFY_NEAR(length({}), 7 + std::numbers::sqrt2, 1e-9);
        VERIFY_NEAR(length({"--neighbours", "4"}), 9.0, 1e-9);
        VERIFY_NEAR(length({"--corners", "past_one"}), 3 + (3 * std::numbers::sqrt2), 1e-9);
    }

    void aScenarioIsAnsweredInTheFilesOrderOnItsOwnMap() {
        const ImportedRooms rooms;
        // Not the start level.
        rooms.write("hall.map", "type octile\nheight 1\nwidth 5\nmap\n...@.\n");
        runJson({"import", rooms.path("hall.map"), "--into", rooms.project});
        rooms.write("hall.scen", "version 1\n1 a/hall.map 5 1 0 0 2 0 2\n0 a/hall.map 5 1 0 0 4 0 "
                                 "4\n0 a/hall.map 5 1 1 0 1 0 0\n0 a/hall.map 5 1 1 0 0 0 9\n");
        const QStringList scenario{"--on", "grid", "--scen", rooms.path("hall.scen")};
        for (const QString& algorithm : everyAlgorithm()) {
            const Outcome outcome =
                rooms.run("path", scenario + QStringList{"--algorithm", algorithm});
            QCOMPARE(outcome.exitCode, 0);
            QCOMPARE(outcome.json["lengths"], QJsonArray({2, QJsonValue(), 0, 1}));
            QCOMPARE(outcome.json["agreeing"], 2);
        }
        const Outcome wrongLevel = rooms.run("path", scenario + QStringList{"--level", "rooms"});
        QCOMPARE(wrongLevel.exitCode, 1);
        QCOMPARE(wrongLevel.firstProblem()["code"], "scenario.size");
    }

    void aSeedGeneratesTheSameLevelWithItsShareOfWalls() {
        const Scratch scratch;
        const auto generate = [&](const char* folder, const char* seed) {
            runJson({"generate", "--into", scratch.path(folder), "--width", "20", "--height", "10",
                     "--obstacles", "12.5", "--seed", seed});
            return scratch.read(QString(folder) + "/levels/random.json");
        };
        const std::string first = generate("one", "5");
        QCOMPARE(generate("other", "5"), first);
        QVERIFY(generate("other", "6") != first);
        const QJsonArray levels = runJson({"info", scratch.path("other")}).json["levels"].toArray();
        QCOMPARE(levels.size(), 1);
        QCOMPARE(levels.at(0)["blocked_cells"], 25);
        QCOMPARE(runJson({"check", scratch.path("other")}).exitCode, 0);
    }

    void aViennaGridIsExportedAsItCameButNeverOverTheProject() {
        const ImportedRooms rooms;
        rooms.write("navmesh.txt", "3\n2\nwowwwo");
        runJson({"import", rooms.path("navmesh.txt"), "--into", rooms.project});
        QCOMPARE(
            rooms.run("export-grid", {"--level", "navmesh", "-o", rooms.path("out.txt")}).exitCode,
            0);
        QCOMPARE(rooms.read("out.txt"), rooms.read("navmesh.txt"));
        const auto before = rooms.contents();
        QCOMPARE(rooms.run("export-grid", {"-o", rooms.project + "/levels/rooms.json"}).exitCode,
                 1);
        QCOMPARE(rooms.contents(), before);
    }

    void anUnknownNameIsBadInput() {
        const ImportedRooms rooms;
        for (const char* flag : {"--level", "--agent", "--waypoints"}) {
            const Outcome outcome = rooms.run(
                "path", {"--from", "1,0,1", "--to", "1,0,2", "--on", "waypoints", flag, "Nothing"});
            QCOMPARE(outcome.exitCode, 1);
            QCOMPARE(outcome.firstProblem()["code"], "argument.unknown");
        }
    }

    void wrongUsageExitsWithTwoAndWritesNothing() {
        const Scratch scratch;
        const QString path = "path DIR --from 1,0,1 --to 2,0,2 ";
        const QStringList lines{"path DIR",
                                "path DIR --from 1,0,1",
                                "path DIR --from 1,1 --to 2,0,2",
                                path + "--on roads",
                                path + "--algorithm jps",
                                path + "--budget 0",
                                path + "--neighbours 4",
                                path + "--on grid --neighbours 6",
                                path + "--on grid --corners some",
                                path + "--on grid --waypoints ring",
                                path + "--scen a.scen",
                                "path DIR --on navmesh --scen a.scen",
                                "import a.map",
                                "generate",
                                "generate --into DIR --width 0",
                                "generate --into DIR --height 4097",
                                "generate --into DIR --obstacles 101",
                                "generate --into DIR --seed -1",
                                "export-grid DIR"};
        for (const QString& line : lines) {
            const Outcome outcome =
                runJson(line.split(' ').replaceInStrings("DIR", scratch.path()));
            QVERIFY2(outcome.exitCode == 2 && outcome.firstProblem()["code"] == "usage",
                     qPrintable(line));
        }
        QVERIFY(scratch.contents().empty());
    }
};

SANDTABLE_TEST(NavigationTest);

} // namespace sandtable

#include "NavigationTest.moc"
