#include "tests/support/Program.h"
#include "tests/support/Scratch.h"
#include "tests/support/Testing.h"

namespace sandtable {

class CommandsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aNewProjectPassesEveryCommand() {
        for (const char* name : {"default", "empty"}) {
            const Scratch scratch;
            const QString project = scratch.path("My Gäme");
            QCOMPARE(runJson({"new", project, "--template", name}).exitCode, 0);
            const auto before = scratch.contents();
            for (const char* command : {"check", "fmt", "info", "bake"}) {
                QCOMPARE(runJson({command, project}).exitCode, 0);
            }
            QCOMPARE(runJson({"run", project, "--ticks", "5"}).json["ticks"], 5);
            QCOMPARE(runJson({"new", project}).exitCode, 1);
            QCOMPARE(scratch.contents(), before);
        }
    }

    void anExportsOptionsChooseWhatItHoldsAndWhatLiesBesideIt() {
        const Scratch scratch;
        const auto exportWith = [&](const QStringList& options) {
            return runJson(QStringList{"export", warehousePath(), "-o", scratch.path("game.json")} +
                           options);
        };
        const auto bundle = [&] {
            return QJsonDocument::fromJson(QByteArray::fromStdString(scratch.read("game.json")));
        };
        QCOMPARE(exportWith({"--level", "Nowhere"}).firstProblem()["code"], "argument.unknown");
        QCOMPARE(exportWith({"--ai-alone", "--everything"}).exitCode, 2);
        QVERIFY(scratch.contents().empty());

        QCOMPARE(exportWith({"--ai-alone", "--axes", "2d", "--pixels-per-metre", "16"}).exitCode,
                 0);
        QCOMPARE(scratch.contents().size(), 1U);
        QCOMPARE(bundle()["game_space"]["units_per_metre"], 16);
        QVERIFY(bundle()["start_level"].isNull());

        const Outcome all = exportWith({"--gltf", "--detour", "--stubs", "c"});
        QStringList endings;
        for (const auto& file : all.json["files"].toArray()) {
            QVERIFY(QFile::exists(file.toString()));
            endings << file.toString().section('.', -1);
        }
        endings.sort();
        QCOMPARE(endings, QStringList({"glb", "h", "json", "navmesh"}));
        QCOMPARE(bundle()["levels"].toArray().size(), 1);
    }

    void infoCountsWhatIsThere() {
        const Scratch scratch;
        runJson({"new", scratch.path()});
        const QJsonObject info = runJson({"info", scratch.path()}).json;
        // A 24 x 24 room has 92 cells of outer wall, and a block of 4 x 6 stands in it.
        QCOMPARE(info["levels"][0], QJsonObject({{"name", "Main"},
                                                 {"width", 24},
                                                 {"height", 24},
                                                 {"blocked_cells", 116},
                                                 {"tiles", 0},
                                                 {"objects", 2},
                                                 {"triangles", 0}}));
        QCOMPARE(info["graphs"][0],
                 QJsonObject({{"name", "Chase"}, {"kind", "behaviour_tree"}, {"nodes", 3}}));
        QCOMPARE(info["archetypes"], QJsonArray({"Crate", "Door", "Guard", "Player"}));
        QVERIFY(runJson({"bake", scratch.path(), "--level", "Main", "--agent", "human"})
                    .json["polygons"]
                    .toInt() > 3);
    }

    void pathGivesAStatusALengthAndPoints() {
        const auto path = [](const char* to) {
            return runJson({"path", warehousePath(), "--from", "2,0,24", "--to", to});
        };
        const QJsonObject straight = path("5, 0, 20").json;
        QCOMPARE(straight["status"], "complete");
        QCOMPARE(straight["length"], 5.0);
        QCOMPARE(straight["points"][1], QJsonArray({5, 0, 20}));
        QCOMPARE(path("-5,0,-5").json["status"], "off_mesh");
        QCOMPARE(path("-5,0,-5").exitCode, 0);
    }

    void bothGuardsOfTheWarehouseMove() {
        const auto actors = [](const char* ticks) {
            return runJson({"run", warehousePath(), "--ticks", ticks}).json["actors"].toArray();
        };
        const QJsonArray start = actors("0");
        const QJsonArray end = actors("300");
        int moved = 0;
        for (qsizetype index = 0; index < start.size(); ++index) {
            const auto along = [&](int axis) {
                return end[index]["position"][axis].toDouble() -
                       start[index]["position"][axis].toDouble();
            };
            moved += start[index]["name"].toString().endsWith("guard") &&
                             std::hypot(along(0), along(2)) > 3
                         ? 1
                         : 0;
        }
        QCOMPARE(moved, 2);
    }

    void fmtRestoresCanonicalTextAlsoOfADraftThatCannotBeExported() {
        const Scratch scratch;
        scratch.copyWarehouseWithPlainGuard();
        scratch.replace("graphs/guard.json", "\"chase\"", "\"teleport\"");
        const auto canonical = scratch.contents();
        for (const auto& [path, text] : canonical) {
            const auto document = QJsonDocument::fromJson(QByteArray::fromStdString(text));
            scratch.write(QString::fromStdString(path),
                          "\xef\xbb\xbf" + document.toJson().replace("\n", "\r\n").toStdString());
        }
        QCOMPARE(runJson({"fmt", scratch.path()}).exitCode, 0);
        QCOMPARE(runJson({"export", scratch.path(), "-o", scratch.path("out.json")})
                     .firstProblem()["code"],
                 "node.unknown_type");
        QCOMPARE(runJson({"bake", scratch.path()}).exitCode, 0);
        QCOMPARE(scratch.contents(), canonical);
    }

    void aProjectsFileIsKnownWhateverTheCaseOfItsExtension() {
        const Scratch scratch;
        scratch.copyWarehouse();
        const QString file = scratch.path("stealth.SANDTABLE");
        QVERIFY(QFile::rename(scratch.path("stealth.sandtable"), file));
        QCOMPARE(runJson({"run", file, "--ticks", "1"}).exitCode, 0);
        scratch.replace("levels/warehouse.json", "\"facing\": 20", "\"facing\": 45");
        const Outcome diff = runJson({"diff", warehousePath() + "/stealth.sandtable", file});
        QCOMPARE(diff.json["changes"].toArray().size(), 1);
    }

    void aNameStaysText() {
        const Scratch scratch;
        scratch.copyWarehouse();
        scratch.replace("stealth.sandtable", "Stealth", "a\\u001b[31m\\nb");
        QVERIFY(runProgram("sandtable", {"info", scratch.path()})
                    .out.startsWith("Project \"a [31m b\"\n"));
        QCOMPARE(runJson({"info", scratch.path()}).json["name"], "a\x1b[31m\nb");
    }

    void theReferencePageIsUpToDate() {
        QVERIFY2(runProgram("sandtable", {"reference"}).out.toStdString() ==
                     readFile(SANDTABLE_SOURCE_DIR "/docs/reference.md"),
                 "Run: sandtable reference > docs/reference.md");
    }

    void wrongUsageExitsWithTwo() {
        const QString project = warehousePath();
        for (const QStringList& arguments :
             QList<QStringList>{{},
                                {"frobnicate"},
                                {"check"},
                                {"run", project},
                                {"run", project, "--ticks", "-1"},
                                {"run", project, "--ticks", "1", "--seed", "-1"},
                                {"run", project, "--ticks", "1", "--threads", "0"},
                                {"path", project, "--from", "1,2", "--to", "1,2,3"},
                                {"path", project, "--from", "nan,0,0", "--to", "1,2,3"}}) {
            QCOMPARE(runProgram("sandtable", arguments).exitCode, 2);
        }
        QCOMPARE(runJson({"check"}).firstProblem()["code"], "usage");
        QCOMPARE(runProgram("sandtable", {"run", "--help"}).exitCode, 0);
        QCOMPARE(runProgram("sandtable-editor", {"--tick", "soon"}).exitCode, 2);
        QCOMPARE(runJson({"bake", project, "--level", "Attic"}).firstProblem()["fix"],
                 "Choose from \"Warehouse\".");
    }

    void theEditorTakesAScreenshotWithoutADisplay() {
        const Scratch scratch;
        const auto shoot = [&](const QStringList& arguments) {
            return runProgram("sandtable-editor",
                              arguments + QStringList{"--screenshot", scratch.path("shot.png")})
                .exitCode;
        };
        QCOMPARE(shoot({scratch.path("nowhere")}), 1);
        QVERIFY(scratch.contents().empty());
        QCOMPARE(shoot({warehousePath(), "--open", "graphs/intruder.json"}), 0);
        const std::string editing = scratch.read("shot.png");
        QVERIFY(editing.starts_with("\x89PNG"));
        QCOMPARE(shoot({warehousePath(), "--open", "graphs/intruder.json", "--tick", "200"}), 0);
        QVERIFY(scratch.read("shot.png") != editing);
        QVERIFY(runProgram("sandtable-editor", {}).err.contains("no display"));
    }

    void withoutOpenGlThe3dViewSaysSoAndTheRestWorks() {
        const Scratch scratch;
        const Outcome outcome =
            runProgram("sandtable-editor", {samplePath("physics"), "--view", "both", "--tick", "30",
                                            "--screenshot", scratch.path("shot.png")});
        QCOMPARE(outcome.exitCode, 0);
        QVERIFY2(outcome.err.contains("The 3D view needs OpenGL 3.3"), qPrintable(outcome.err));
        QVERIFY(scratch.read("shot.png").starts_with("\x89PNG"));
        QCOMPARE(runProgram("sandtable-editor", {"--view", "4d"}).exitCode, 2);
    }
};

SANDTABLE_TEST(CommandsTest);

} // namespace sandtable

#include "CommandsTest.moc"
