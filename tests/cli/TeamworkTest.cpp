#include "tests/support/Program.h"
#include "tests/support/Scratch.h"
#include "tests/support/Testing.h"

namespace sandtable {
namespace {

/// The warehouse in a subfolder of a real repository, committed on the branch "main".
class Repository {
public:
    Repository() {
        const Scratch sample;
        sample.copyWarehouseWithPlainGuard();
        std::filesystem::copy(sample.file(), scratch.file("my game"),
                              std::filesystem::copy_options::recursive);
        git({"init", "--initial-branch=main"});
        git({"config", "user.name", "Designer"});
        git({"config", "user.email", "designer@example.com"});
        commit();
    }

    Outcome git(const QStringList& arguments) const {
        QProcess process;
        process.setWorkingDirectory(scratch.path());
        process.start("git", arguments);
        const bool ended = process.waitForFinished(120'000);
        return {ended ? process.exitCode() : -1, process.readAllStandardOutput(),
                process.readAllStandardError()};
    }
    void commit() const {
        git({"add", "--all"});
        git({"commit", "--message=Work"});
    }
    int setUp() const {
        const int exitCode = runJson({"setup-git", project()}).exitCode;
        commit();
        return exitCode;
    }
    /// Commits each edit on a branch of its own, and merges theirs into ours.
    Outcome merge(const std::function<void()>& ours, const std::function<void()>& theirs) const {
        git({"checkout", "-b", "theirs"});
        theirs();
        commit();
        git({"checkout", "main"});
        ours();
        commit();
        return git({"merge", "--no-edit", "theirs"});
    }

    QString project() const { return scratch.path("my game"); }
    std::string level() const { return scratch.read(levelPath); }
    void editLevel(const std::string& old, const std::string& text) const {
        scratch.replace(levelPath, old, text);
    }
    void editTree(const std::string& old, const std::string& text) const {
        scratch.replace("my game/graphs/guard.json", old, text);
    }
    void addGuard(const std::string& id, const std::string& position) const {
        editLevel("\"actors\": {",
                  "\"actors\": {\"" + id + "\": {\"name\": \"Guard " + id +
                      "\", \"archetype\": \"guard\", \"position\": " + position +
                      ", \"components\": {\"patrol\": {\"route\": \"3ehf7lbit1\"}}},");
        runJson({"fmt", project()});
    }
    void addLevel(const QString& name) const {
        runJson({"generate", "--into", project(), "--level", name, "--width", "8", "--height", "8",
                 "--obstacles", "0"});
    }

    static constexpr const char* levelPath = "my game/levels/warehouse.json";
    Scratch scratch;
};

} // namespace

class TeamworkTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() {
        // Neither the user's settings nor a repository that the tests are run from must count.
        for (const QString& name : QProcessEnvironment::systemEnvironment().keys()) {
            if (name.startsWith("GIT_")) {
                qunsetenv(qPrintable(name));
            }
        }
        qputenv("GIT_CONFIG_GLOBAL", "/dev/null");
        qputenv("GIT_CONFIG_NOSYSTEM", "1");
    }

    void plainGitMergesEditsThatLieApart() {
        const Repository repository;
        QCOMPARE(runJson({"fmt", repository.project()}).exitCode, 0);
        QCOMPARE(repository.git({"status", "--porcelain"}).out, "");
        const Outcome merged = repository.merge(
            [&] {
                repository.addLevel("Attic");
                repository.addGuard("0a", "[16, 0, 21]");
                repository.editLevel("wall wood*7 wall", "wall floor wood*6 wall");
                repository.editTree("2.8", "3.25");
            },
            [&] {
                repository.addLevel("Cellar");
                repository.addGuard("zz", "[18, 0, 21]");
                repository.editLevel("wall yard*22 wall", "wall floor yard*21 wall");
                repository.editTree("0.5", "1.5");
            });
        QVERIFY2(merged.exitCode == 0, qPrintable(merged.out));
        QCOMPARE(runJson({"check", repository.project()}).exitCode, 0);
        QCOMPARE(runJson({"fmt", repository.project()}).json["changed"], QJsonArray());
        const QString changes = repository.git({"diff", "HEAD~1", "--stat"}).out;
        QVERIFY(changes.contains("cellar.json") && changes.contains("guard.json"));
        for (const char* part : {"Guard 0a", "Guard zz", "floor wood*6", "floor yard*21"}) {
            VERIFY_CONTAINS(repository.level(), part);
        }
    }

    void whereLinesCollideTheDriverMergesByIdAndByCell() {
        const Repository repository;
        const Outcome plain = repository.merge(
            [&] {
                repository.addGuard("0a", "[16, 0, 21]");
                repository.editLevel("wall yard*22 wall", "wall floor yard*21 wall");
            },
            [&] {
                repository.addGuard("0b", "[18, 0, 21]");
                repository.editLevel("wall yard*22 wall", "wall yard*21 wood wall");
            });
        QCOMPARE(plain.exitCode, 1);
        repository.git({"merge", "--abort"});

        QCOMPARE(repository.setUp(), 0);
        const Outcome merged = repository.git({"merge", "--no-edit", "theirs"});
        QVERIFY2(merged.exitCode == 0, qPrintable(merged.out + merged.err));
        for (const char* part : {"Guard 0a", "Guard 0b", "wall floor yard*20 wood wall"}) {
            VERIFY_CONTAINS(repository.level(), part);
        }
        QCOMPARE(runJson({"check", repository.project()}).exitCode, 0);
        QCOMPARE(runJson({"fmt", repository.project()}).json["changed"], QJsonArray());
        QCOMPARE(repository.git({"status", "--porcelain"}).out, "");
    }

    void aTrueConflictIsNamedLeavesAProjectThatOpensAndCanGoTheOtherWay() {
        const Repository repository;
        QCOMPARE(repository.setUp(), 0);
        const Outcome merged = repository.merge([&] { repository.editTree("2.8", "3.25"); },
                                                [&] {
                                                    repository.editTree("2.8", "4");
                                                    repository.editTree("0.5", "1.5");
                                                });
        QCOMPARE(merged.exitCode, 1);
        VERIFY_CONTAINS(
            merged.err.toStdString(),
            "my game/graphs/guard.json: error: The node \"Chase\" has Speed 3.25 m/s in "
            "ours, but 4 m/s in theirs.");
        QCOMPARE(runJson({"check", repository.project()}).exitCode, 0);
        const QString tree = "my game/graphs/guard.json";
        VERIFY_CONTAINS(repository.scratch.read(tree), "\"speed\": 3.25");
        VERIFY_CONTAINS(repository.scratch.read(tree), "\"pause\": 1.5");

        const QString driver =
            "'" SANDTABLE_BINARY_DIR "/sandtable' merge --prefer theirs %O %A %B";
        QCOMPARE(
            repository.git({"-c", "merge.sandtable.driver=" + driver, "checkout", "--merge", tree})
                .exitCode,
            0);
        VERIFY_CONTAINS(repository.scratch.read(tree), "\"speed\": 4");
    }

    void levelsThatBothAddedUnderOneNameAreMerged() {
        const Repository repository;
        QCOMPARE(repository.setUp(), 0);
        const auto adding = [&](const std::string& row) {
            return [&repository, row] {
                repository.scratch.write(
                    "my game/levels/act 1/attic.json",
                    "{\"format\": 1, \"width\": 2, \"height\": 1, \"rows\": [\"" + row + "\"]}");
            };
        };
        QCOMPARE(repository.merge(adding("floor ."), adding(". wall")).exitCode, 0);
        const std::string merged = repository.scratch.read("my game/levels/act 1/attic.json");
        VERIFY_CONTAINS(merged, "\"floor wall\"");
        VERIFY_CONTAINS(merged, "\"name\": \"act 1/attic\"");
    }

    void gitDiffSpeaksInWordsAndGoesOnPastABrokenFile() {
        const Repository repository;
        QCOMPARE(repository.setUp(), 0);
        repository.scratch.write("my game/actors/guard.json", "{");
        std::filesystem::remove(repository.scratch.file("my game/graphs/patrol.json"));
        repository.editLevel("wall*24", "wood wall*23");
        repository.git({"mv", "my game/actors/crate.json", "my game/actors/box.json"});
        const Outcome diff = repository.git({"diff", "HEAD"});
        QCOMPARE(diff.exitCode, 0);
        for (const char* part :
             {"my game/actors/guard.json\n  The new version cannot be read. Line 1",
              "Renamed from my game/actors/crate.json.", "Removed the graph \"Patrol\".",
              "has 1 cell changed in column 0, row 0 (1 now Wood"}) {
            VERIFY_CONTAINS(diff.out.toStdString(), part);
        }
    }

    void diffTakesProjectsOrSingleFiles() {
        const Scratch edited;
        edited.copyWarehouse();
        const QString sample = warehousePath();
        QCOMPARE(runProgram("sandtable", {"diff", sample, edited.path()}).out, "No changes.\n");
        edited.replace("levels/warehouse.json", "\"facing\": 20", "\"facing\": 45");
        for (const char* file : {"/", "/stealth.sandtable", "/levels/warehouse.json"}) {
            const Outcome diff = runJson({"diff", sample + file, edited.path() + file});
            QCOMPARE(diff.exitCode, 0);
            QCOMPARE(diff.json["changes"].toArray().size(), 1);
            const QJsonObject change = diff.json["changes"][0].toObject();
            QCOMPARE(change["kind"], "changed");
            QCOMPARE(change["object"], "cucfsqv2eq");
            QVERIFY(change["file"].toString().endsWith("levels/warehouse.json"));
            VERIFY_CONTAINS(change["message"].toString().toStdString(),
                            "\"Crate 2\" has Facing 45");
        }
        QCOMPARE(runJson({"diff", sample}).exitCode, 2);
        QCOMPARE(runJson({"diff", sample, edited.path("nothing")}).exitCode, 1);
    }

    void badInputIsNamedAndOursIsLeftAlone() {
        const Scratch scratch;
        scratch.copyWarehouse();
        scratch.write("broken", "{\"format\": 1,\n<<<<<<< HEAD");
        scratch.write("newer", "{\"format\": 999, \"rows\": []}");
        scratch.write("list", "[]");
        scratch.write("empty", "");
        const QString ours = scratch.path("levels/warehouse.json");
        const auto before = scratch.contents();
        for (const char* theirs :
             {"broken", "newer", "list", "empty", "missing", "graphs/guard.json"}) {
            const Outcome merged = runJson({"merge", ours, ours, scratch.path(theirs)});
            QCOMPARE(merged.exitCode, 1);
            QCOMPARE(merged.firstProblem()["file"], scratch.path(theirs));
            QCOMPARE(scratch.contents(), before);
        }
        QCOMPARE(runJson({"merge", ours, ours}).exitCode, 2);
        QCOMPARE(runJson({"setup-git", scratch.path()}).firstProblem()["code"], "git.failed");
        QCOMPARE(scratch.contents(), before);
    }

    void aNewProjectHasTheAttributesAndSettingUpKeepsOthers() {
        const Repository repository;
        runJson({"new", repository.scratch.path("new")});
        QVERIFY(repository.git({"check-attr", "merge", "new/levels/main.json"})
                    .out.endsWith("merge: sandtable\n"));
        repository.scratch.write("my game/.gitattributes", "*.wav binary");
        QCOMPARE(repository.setUp(), 0);
        QCOMPARE(repository.setUp(), 0);
        QCOMPARE(repository.scratch.read("my game/.gitattributes"),
                 "*.wav binary\n" + repository.scratch.read("new/.gitattributes"));
    }
};

SANDTABLE_TEST(TeamworkTest);

} // namespace sandtable

#include "TeamworkTest.moc"
