#include "project/files/ProjectText.h"
#include "tests/gui/Designer.h"
#include "tests/gui/MessageBoxes.h"
#include "tests/support/FullDisk.h"

#include <QtWidgets>

namespace sandtable {
namespace {

constexpr const char* warehouseFile = "levels/warehouse.json";

/// The projects that autosaves hold.
std::vector<Project> autosavedProjects() {
    std::vector<Project> projects;
    std::error_code error;
    for (const auto& entry : std::filesystem::directory_iterator(autosavesFolder(), error)) {
        // One that is being removed is renamed first, and can be read for a moment longer.
        if (const Result<UnsavedWork> work = readUnsavedWork(entry.path());
            work && entry.path().extension() != removedAutosaveExtension) {
            projects.push_back(work->edited);
        }
    }
    return projects;
}

void changeSomething(Designer& designer) {
    designer.window.session().apply("Change", [](Project& project) {
        project.levels.begin()->second.edit().name = "Mine";
        project.assets[Id("mine.png")] = Cow(std::string("\0\xff", 2));
    });
}

/// Runs the present test again in a process of its own, where this call edits the project in
/// `folder`, or a new one, and is killed once that is autosaved.
bool editAndGetKilled(const QString& folder) {
    if (qEnvironmentVariableIsSet("DOOMED_DATA")) {
        qputenv("XDG_DATA_HOME", qgetenv("DOOMED_DATA"));
        Designer designer(qEnvironmentVariable("DOOMED_PROJECT"));
        changeSomething(designer);
        if (QTest::qWaitFor([] { return !autosavedProjects().empty(); }, patience)) {
            std::raise(SIGKILL);
        }
        std::_Exit(1);
    }
    const Scratch temporary;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("DOOMED_DATA", qEnvironmentVariable("XDG_DATA_HOME"));
    environment.insert("DOOMED_PROJECT", folder);
    environment.insert("TMPDIR", temporary.path());
    QProcess process;
    process.setProcessEnvironment(environment);
    process.start(QApplication::applicationFilePath(),
                  {"SafetyTest", QTest::currentTestFunction()});
    return process.waitForFinished(2 * patience) && process.exitStatus() == QProcess::CrashExit &&
           process.exitCode() == SIGKILL;
}

struct OpenCopy {
    static QString copied(const Scratch& scratch) {
        scratch.copyWarehouseWithPlainGuard();
        return scratch.path();
    }

    std::string onDisk() const { return scratch.read(warehouseFile); }
    std::string inEditor() { return writeProject(designer.project()).at(warehouseFile); }
    bool shows(const char* text) { return inEditor().find(text) != std::string::npos; }
    void moveGuard() { designer.drag({14.5, 23.5}, {4, 20}); }
    void renameCrateOutside() const { scratch.replace(warehouseFile, "Crate 4", "Theirs"); }
    std::string save(const QStringList& buttons = {}) {
        return answerBoxes(designer, [this] { designer.press(Qt::CTRL | Qt::Key_S); }, buttons);
    }

    Scratch scratch;
    Designer designer{copied(scratch)};
};

} // namespace

class SafetyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void cleanup() {
        std::error_code ignored;
        std::filesystem::remove_all(autosavesFolder(), ignored);
    }

    void workIsRecoveredAfterAKillAndCountsAsUnsaved() {
        const Scratch scratch;
        scratch.copyWarehouse();
        const auto before = scratch.contents();
        QVERIFY(editAndGetKilled(scratch.path()));
        QVERIFY(scratch.contents() == before);

        Designer designer;
        const auto open = [&] { designer.window.files().openAsking(scratch.file()); };
        const std::string words = answerBoxes(designer, open, {"Later"});
        VERIFY_CONTAINS(words, "is now the level \"Mine\"");
        QVERIFY(!designer.window.isWindowModified());
        answerBoxes(designer, open, {"Recover"});
        QVERIFY(designer.window.isWindowModified());
        QCOMPARE(autosavedProjects().size(), 1U);
        designer.press(Qt::CTRL | Qt::Key_S);
        VERIFY_CONTAINS(scratch.read(warehouseFile), "\"Mine\"");
        QCOMPARE(scratch.read("assets/mine.png"), std::string("\0\xff", 2));
        VERIFY_SOON(autosavedProjects().empty());
    }

    void aProjectThatWasNeverSavedIsOfferedAtStartUp() {
        QVERIFY(editAndGetKilled({}));
        Designer designer;
        const std::string words =
            answerBoxes(designer, [&] { designer.window.files().offerRecovery(); }, {"Recover"});
        VERIFY_CONTAINS(words, "never been saved");
        QCOMPARE(designer.project().levels.begin()->second->name, "Mine");
        QVERIFY(designer.window.isWindowModified() && designer.window.files().folder().empty());
    }

    void recoveredWorkIsMergedWithWhatChangedMeanwhile() {
        const Scratch scratch;
        scratch.copyWarehouse();
        QVERIFY(editAndGetKilled(scratch.path()));
        scratch.replace(warehouseFile, "Crate 4", "Theirs");
        scratch.replace("actors/crate.json", "\"Crate\"", "\"Box\"");
        Designer designer;
        answerBoxes(designer, [&] { designer.window.files().offerRecovery(); },
                    {"Recover", "Merge"});
        designer.press(Qt::CTRL | Qt::Key_S);
        VERIFY_CONTAINS(scratch.read(warehouseFile), "\"Mine\"");
        VERIFY_CONTAINS(scratch.read(warehouseFile), "\"Theirs\"");
        VERIFY_CONTAINS(scratch.read("actors/crate.json"), "\"Box\"");
    }

    void discardedWorkIsNotOfferedAgain() {
        QVERIFY(editAndGetKilled({}));
        Designer designer;
        answerBoxes(designer, [&] { designer.window.files().offerRecovery(); }, {"Discard"});
        QVERIFY(autosavedProjects().empty() && !designer.window.isWindowModified());
    }

    void aLivingEditorsAutosaveIsNotOfferedAndGoesWithItsChanges() {
        {
            Designer first;
            changeSomething(first);
            VERIFY_SOON(autosavedProjects().size() == 1);
            Designer second;
            QCOMPARE(answerBoxes(second, [&] { second.window.files().offerRecovery(); }, {}), "");
            first.window.session().undo();
            VERIFY_SOON(autosavedProjects().empty());
            changeSomething(first);
            VERIFY_SOON(autosavedProjects().size() == 1);
            answerBoxes(second, [&] { first.window.close(); }, {"Discard"});
        }
        QVERIFY(std::filesystem::is_empty(autosavesFolder()));
    }

    void aFullDiskGivesAMessageAndKeepsBothTheFilesAndTheWork() {
        OpenCopy copy;
        const auto before = copy.scratch.contents();
        copy.moveGuard();
        std::string message;
        {
            const FullDisk full(500);
            message = copy.save({"OK"});
        }
        VERIFY_CONTAINS(message, "warehouse.json\n\nCannot write the file: File too large.");
        QVERIFY(copy.scratch.contents() == before && copy.designer.window.isWindowModified());
        copy.save();
        VERIFY_CONTAINS(copy.onDisk(), "[4, 0, 20]");
    }

    void filesWithoutUnsavedChangesFollowTheDisk() {
        OpenCopy copy;
        const Project& project = copy.designer.project();
        copy.renameCrateOutside();
        VERIFY_SOON(copy.shows("Theirs"));
        QVERIFY(!copy.designer.window.isWindowModified());

        copy.moveGuard();
        copy.scratch.write("assets/sets/new.png", "one");
        std::filesystem::remove(copy.scratch.file("graphs/patrol.json"));
        VERIFY_SOON(project.assets.contains(Id("sets/new.png")) &&
                    !project.graphs.contains(Id("patrol")));
        QFile inPlace(copy.scratch.path("assets/sets/new.png"));
        QVERIFY(inPlace.open(QIODevice::Append) && inPlace.write("two") == 3 && inPlace.flush());
        VERIFY_SOON(*project.assets.at(Id("sets/new.png")) == "onetwo");
        QVERIFY(copy.shows("[4, 0, 20]") && copy.designer.window.isWindowModified());
    }

    void nothingIsReloadedDuringPlayOrAGesture() {
        OpenCopy copy;
        Designer& designer = copy.designer;
        designer.press(Qt::Key_F5);
        VERIFY_SOON(designer.window.session().isRunning());
        copy.renameCrateOutside();
        QTest::qWait(1200);
        QVERIFY(!copy.shows("Theirs"));
        designer.window.player().stop();
        VERIFY_SOON(copy.shows("Theirs"));

        Designer::dragIn(designer.level, designer.at({14.5, 23.5}), designer.at({4, 20}), false);
        copy.scratch.replace("actors/crate.json", "\"Crate\"", "\"Box\"");
        QTest::qWait(1200);
        QCOMPARE(designer.project().archetypes.at(Id("crate"))->name, "Crate");
        QTest::mouseRelease(&designer.level, Qt::LeftButton, {}, designer.at({4, 20}));
        VERIFY_SOON(designer.project().archetypes.at(Id("crate"))->name == "Box");
        QVERIFY(copy.shows("[4, 0, 20]"));
    }

    void aFileChangedOnBothSidesIsAskedAbout_data() {
        QTest::addColumn<QString>("answer");
        QTest::addColumn<bool>("hasMine");
        QTest::addColumn<bool>("hasTheirs");
        QTest::newRow("merge") << "Merge" << true << true;
        QTest::newRow("mine") << "Keep Mine" << true << false;
        QTest::newRow("theirs") << "Take Theirs" << false << true;
    }

    void aFileChangedOnBothSidesIsAskedAbout() {
        QFETCH(QString, answer);
        OpenCopy copy;
        copy.moveGuard();
        const std::string words =
            answerBoxes(copy.designer, [&] { copy.renameCrateOutside(); }, {"Later"});
        VERIFY_CONTAINS(words, warehouseFile);
        const std::string theirs = copy.onDisk();
        QCOMPARE(answerBoxes(copy.designer, [] { QTest::qWait(1000); }, {}), "");
        copy.save({"Later"});
        QCOMPARE(copy.onDisk(), theirs);
        copy.save({answer});
        QCOMPARE(copy.onDisk(), copy.inEditor());
        QTEST(copy.shows("[4, 0, 20]"), "hasMine");
        QTEST(copy.shows("Theirs"), "hasTheirs");
        QVERIFY(!copy.designer.window.isWindowModified());
    }

    void undoingAReloadDoesNotRevertTheFileSilently() {
        OpenCopy copy;
        copy.renameCrateOutside();
        VERIFY_SOON(copy.shows("Theirs"));
        copy.designer.press(Qt::CTRL | Qt::Key_Z);
        QVERIFY(!copy.shows("Theirs") && copy.designer.window.isWindowModified());
        const std::string words = copy.save({"Cancel"});
        VERIFY_CONTAINS(words, warehouseFile);
        VERIFY_CONTAINS(copy.onDisk(), "Theirs");
        copy.save({"Replace"});
        VERIFY_CONTAINS(copy.onDisk(), "Crate 4");
    }

    void aBrokenDocumentComesBackWhenItIsMended() {
        const Scratch scratch;
        scratch.copyWarehouse();
        const std::string whole = scratch.read(warehouseFile);
        scratch.write(warehouseFile, "<<<<<<< HEAD");
        Designer designer(scratch.path());
        const Project& project = designer.project();
        QVERIFY(project.isUnreadable(warehouseFile) && !project.graphs.empty());
        scratch.write(warehouseFile, whole);
        VERIFY_SOON(project.levels.contains(Id("warehouse")));
        QVERIFY(project.unreadable.empty() && !designer.window.isWindowModified());

        scratch.write(warehouseFile, "{");
        VERIFY_SOON(project.isUnreadable(warehouseFile));
        QVERIFY(project.levels.contains(Id("warehouse")));
        changeSomething(designer);
        answerBoxes(designer, [&] { designer.press(Qt::CTRL | Qt::Key_S); }, {"Replace"});
        QVERIFY(project.unreadable.empty());
    }

    void aProjectWhoseFolderIsDeletedStaysOpenAndIsSavedAgain() {
        OpenCopy copy;
        const auto before = copy.scratch.contents();
        std::filesystem::remove_all(std::filesystem::canonical(copy.scratch.file()));
        VERIFY_SOON(copy.designer.window.isWindowModified());
        copy.save();
        QVERIFY(copy.scratch.contents() == before);
    }

    void aSecondEditorIsWarnedForAsLongAsAnotherHasTheProject() {
        const Scratch scratch;
        scratch.copyWarehouse();
        const auto before = scratch.contents();
        auto first = std::make_unique<Designer>(scratch.path());
        Designer second;
        const auto open = [&] {
            second.window.files().openAsking(scratch.file("levels/../stealth.sandtable"));
        };
        const std::string words = answerBoxes(second, open, {"OK"});
        VERIFY_CONTAINS(words, "Another editor has this project open");
        QVERIFY(scratch.contents() == before);
        first.reset();
        QCOMPARE(answerBoxes(second, open, {}), "");
    }
};

SANDTABLE_TEST(SafetyTest);

} // namespace sandtable

#include "SafetyTest.moc"
