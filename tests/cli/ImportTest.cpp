#include "tests/support/ForeignFiles.h"
#include "tests/support/Program.h"

namespace sandtable {
namespace {

QJsonObject firstLevelOf(const QString& project) {
    return runJson({"info", project}).json["levels"].toArray().at(0).toObject();
}

// AddressSanitizer reserves terabytes of address space, and is several times slower.
#ifdef SANDTABLE_SANITIZED
constexpr const char* capped =
    R"(ulimit -t 60 && ASAN_OPTIONS=max_allocation_size_mb=400 exec "$@")";
#else
constexpr const char* capped = R"(ulimit -v 409600 && ulimit -t 5 && exec "$@")";
#endif

/// With 400 MiB of address space and 5 s of processor time. Gives the first problem's code.
QString refusalUnderCaps(const Scratch& scratch, const QString& file) {
    const QString program = SANDTABLE_BINARY_DIR "/sandtable";
    QProcess process;
    process.start("sh", {"-c", capped, "sh", program, "import", scratch.path(file), "--into",
                         scratch.path("project"), "--json"});
    process.waitForFinished(120'000);
    const Outcome outcome{.json =
                              QJsonDocument::fromJson(process.readAllStandardOutput()).object()};
    const bool isClean = process.exitCode() == 1 && !QFile::exists(scratch.path("project"));
    return isClean ? outcome.firstProblem()["code"].toString()
                   : "not refused cleanly: " + process.readAllStandardError();
}

/// A zstd frame of 128 KiB blocks that each repeat one byte: 8 GiB in all.
std::string zstdBomb() {
    const std::string bytes = std::string("\x28\xb5\x2f\xfd\x00\x58", 6) +
                              repeated(std::string("\x02\x00\x10\x00", 4), 65'536);
    return QByteArray::fromStdString(bytes).toBase64().toStdString();
}

/// 512 MiB of zeros.
std::string zlibBomb() {
    return qCompress(QByteArray(1 << 29, '\0'), 1).mid(4).toBase64().toStdString();
}

/// One record, with an array that says it has a thousand million doubles.
std::string fbxBomb() {
    return std::string("Kaydara FBX Binary  \0\x1a\0\xe8\x1c\0\0", 27) +
           std::string("\x36\0\0\0\1\0\0\0\x0d\0\0\0\1V", 14) +
           std::string("d\0\xca\x9a\x3b\1\0\0\0\0\0\0\0", 13);
}

} // namespace

class ImportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aMapIsImportedReportedAndUpdated() {
        const Scratch scratch;
        scratch.write("yard.tmx", yardTmx);
        const QStringList command{"import", scratch.path("yard.tmx"), "--into",
                                  scratch.path("project")};
        const Outcome trial = runProgram("sandtable", command + QStringList{"--dry-run"});
        QVERIFY(trial.exitCode == 0 && !QFile::exists(scratch.path("project")));
        VERIFY_CONTAINS(trial.out.toStdString(),
                        "--set \"solid=layer:Walls\"  (nothing, layer:Ground, layer:Walls)");

        const Outcome first = runJson(command);
        QCOMPARE(first.exitCode, 0);
        QCOMPARE(first.firstProblem()["code"], "import.missing_image");
        QCOMPARE(first.firstProblem()["severity"], "warning");
        QCOMPARE(firstLevelOf(scratch.path("project")), (QJsonObject{{"name", "yard"},
                                                                     {"width", 4},
                                                                     {"height", 3},
                                                                     {"blocked_cells", 3},
                                                                     {"tiles", 15},
                                                                     {"objects", 1},
                                                                     {"triangles", 0}}));
        QCOMPARE(
            runJson({"path", scratch.path("project"), "--from", "0.5,0,2.5", "--to", "3.5,0,0.5"})
                .json["status"],
            "complete");

        scratch.write("v2/court.tmx", yardTmx);
        QCOMPARE(
            runJson({"import", scratch.path("v2/court.tmx"), "--into", scratch.path("project"),
                     "--updates", "yard.tmx", "--solid", "layer:Ground", "--set", "cell_size=2"})
                .json["level"],
            "yard");
        QCOMPARE(firstLevelOf(scratch.path("project"))["blocked_cells"], 12);
        QCOMPARE(runJson({"fmt", scratch.path("project")}).json["changed"], QJsonArray());
        QCOMPARE(runJson(command + QStringList{"--set", "solid"}).exitCode, 2);
    }

    void aFailedImportChangesNothing() {
        const Scratch scratch;
        scratch.write("tiles.png", pngHeader(64, 32));
        scratch.write("yard.ldtk", yardLdtk);
        const QStringList command{"import", scratch.path("yard.ldtk"), "--into",
                                  scratch.path("project")};
        QCOMPARE(runJson(command).exitCode, 0);
        scratch.write("tiles.png", pngHeader(64, 64));
        scratch.replace("yard.ldtk", "[1, 0, 2,", "[1,");
        const auto before = scratch.contents();
        const Outcome failed = runJson(command);
        QCOMPARE(failed.exitCode, 1);
        QCOMPARE(failed.firstProblem()["line"], 19);
        QVERIFY(scratch.contents() == before);
    }

    void aProjectOfTreesAloneIsCheckedTracedAndExported() {
        const Scratch scratch;
        const QString project = scratch.path("project");
        scratch.write(
            "tree.xml",
            treeXml(
                R"(<Sequence><Script code="n := 0"/><Repeat num_cycles="3"><Hop _failureIf="n == 2" _onSuccess="n += 1"/></Repeat></Sequence>)"));
        scratch.write("script.json", R"({"ticks": 3, "leaves": {"Hop": "S"}})");
        QCOMPARE(runJson({"import", scratch.path("tree.xml"), "--into", project}).exitCode, 0);
        QCOMPARE(runJson({"check", project}).json["problems"], QJsonArray());
        QCOMPARE(
            runJson({"trace", project, "--graph", "Main", "--script", scratch.path("script.json")})
                .json["results"],
            "RRF");
        QCOMPARE(runJson({"export", project, "-o", scratch.path("ai.json")}).exitCode, 0);
        for (const QString& input : {project, scratch.path("ai.json")}) {
            QCOMPARE(runJson({"run", input, "--ticks", "1"}).firstProblem()["message"],
                     "There is no level.");
        }
        QCOMPARE(
            runJson({"export-tree", project, "--graph", "Main", "-o", scratch.path("back.xml")})
                .exitCode,
            0);
        VERIFY_CONTAINS(scratch.read("back.xml"),
                        R"x(<Precondition else="FAILURE" if="!(n == 2)">)x");
    }

    void cyclesBombsAndWhatIsPastALimitAreRefusedUnderCapsOnMemoryAndTime() {
        const auto packed = [](const char* method, const std::string& data) {
            return tmxWith(fmt::format(
                R"(<layer name="a"><data encoding="base64" compression="{}">{}</data></layer>)",
                method, data));
        };
        const std::string wide =
            with(tmxWith(repeated(R"(<layer><data encoding="csv">0</data></layer>)", 9)),
                 R"(width="4" height="3")", R"(width="4096" height="4096")");
        const std::vector<std::array<std::string, 3>> cases{
            {"a.xml", R"(<root><include path="a.xml"/></root>)", "import.include_cycle"},
            {"a.tmx", packed("zstd", zstdBomb()), "limit.decompressed"},
            {"a.tmx", packed("zlib", zlibBomb()), "limit.decompressed"},
            {"a.fbx", fbxBomb(), "limit.decompressed"},
            {"a.tmx", with(yardTmx, R"(width="4" height="3")", R"(width="100000" height="100000")"),
             "limit.level_size"},
            {"a.tmx",
             with(
                 tmxWith(
                     R"(<layer><data><chunk x="-9000000" width="1" height="1">0</chunk><chunk width="1" height="1">0</chunk></data></layer>)"),
                 "<map", R"(<map infinite="1")"),
             "limit.level_size"},
            {"a.tmx", wide, "limit.layers"},
            {"a.ldtk",
             with(yardLdtk, R"("__cWid": 3, "__cHei": 2, "__gridSize": 16, "__t)",
                  R"("__cWid": 90000, "__cHei": 90000, "__t)"),
             "limit.level_size"},
            {"a.xml", repeated("<root>", 8'000'000), "limit.xml_depth"},
            {"a.json", "{\"layers\": " + repeated("[", 8'000'000), "limit.json_depth"},
            {"a.xml", treeXml("<Sequence>" + repeated("<A/>", 200'000) + "</Sequence>"),
             "limit.graph_nodes"},
            {"a.xml", "<World>" + repeated("<Actor/>", 100'001) + "</World>", "limit.actors"},
            {"a.obj", "v 0 0 0\n" + repeated("f" + repeated(" 1", 4002) + "\n", 1001),
             "limit.mesh_triangles"}};
        for (const auto& [name, bytes, code] : cases) {
            const Scratch scratch;
            scratch.write(QString::fromStdString(name), bytes);
            QCOMPARE(refusalUnderCaps(scratch, QString::fromStdString(name)).toStdString(), code);
        }
        const Scratch scratch;
        scratch.write("a.glb", "glTF");
        QVERIFY(QFile::resize(scratch.path("a.glb"), (qint64{512} << 20) + 1));
        QCOMPARE(refusalUnderCaps(scratch, "a.glb"), "limit.file_size");
    }
};

SANDTABLE_TEST(ImportTest);

} // namespace sandtable

#include "ImportTest.moc"
