#include "base/Random.h"
#include "project/Templates.h"
#include "project/edits/ObjectEdits.h"
#include "project/files/Pack.h"
#include "project/files/ProjectText.h"
#include "project/files/UnsavedWork.h"
#include "tests/support/FullDisk.h"
#include "tests/support/Projects.h"
#include "tests/support/Testing.h"

#include <fmt/format.h>

#include <sys/wait.h>
#include <unistd.h>

#include <thread>

namespace sandtable {
namespace {

namespace fs = std::filesystem;
using FolderContents = std::map<std::string, std::string>;

/// Any two editions differ in every file, and each has files that the other lacks.
Project editionOf(const Project& project, const std::string& mark) {
    Project edition = project;
    edition.settings.edit().name = mark;
    for (int number = 0; number < 8; ++number) {
        edition.graphs[Id(fmt::format("shared-{}", number))].edit().name = mark;
        edition.graphs[Id(fmt::format("{}/own-{}", mark, number))].edit().name = mark;
    }
    edition.assets[Id("tiles.png")] = Cow(std::string(50'000, mark.front()));
    return edition;
}

/// A folder with the first of two editions.
struct TwoEditions {
    TwoEditions() {
        stored = createProject(projectFromTemplate(emptyTemplate), scratch.file()).value();
        editions = {editionOf(stored.project, "old"), editionOf(stored.project, "new")};
        for (const int edition : {1, 0}) {
            saveProject(editions[edition], stored).or_else([](const Problem& problem) {
                throw std::runtime_error(problem.toString());
            });
            contents[edition] = scratch.contents();
        }
    }

    /// Saves one edition after the other in a child process, and kills that when `wait` returns.
    bool killSaver(const std::function<void(pid_t)>& wait) {
        const pid_t saver = fork();
        for (std::size_t save = 1; saver == 0; ++save) {
            if (!saveProject(editions[save % 2], stored)) {
                _exit(1);
            }
        }
        int status = 0;
        if (saver > 0) {
            wait(saver);
            kill(saver, SIGKILL);
            waitpid(saver, &status, 0);
        }
        return WIFSIGNALED(status);
    }

    /// Kills the saver after a save is decided, and before the settings, which come last.
    bool killBeforeTheLastFile() {
        return killSaver([this](pid_t saver) {
            for (int status = 0;; kill(saver, SIGCONT)) {
                while (!fs::exists(scratch.file(".sandtable-saved"))) {
                    std::this_thread::sleep_for(std::chrono::microseconds(10));
                }
                kill(saver, SIGSTOP);
                waitpid(saver, &status, WUNTRACED);
                const FolderContents now = scratch.contents();
                const bool isNewWaiting = std::ranges::any_of(now, [&](const auto& file) {
                    return file.first.ends_with(".saving") &&
                           file.second == contents[1].at(stored.project.fileName);
                });
                if (now.contains(".sandtable-saved") && isNewWaiting) {
                    return;
                }
            }
        });
    }

    Scratch scratch;
    StoredProject stored;
    std::array<Project, 2> editions;
    std::array<FolderContents, 2> contents;
};

/// Root may write anywhere, so this runs as nobody, in a process of its own.
bool holdsWithoutPrivileges(const std::function<bool()>& check) {
    const pid_t child = fork();
    if (child == 0) {
        constexpr uid_t nobody = 65534;
        _exit((geteuid() != 0 || setuid(nobody) == 0) && check() ? 0 : 1);
    }
    int status = 1;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

} // namespace

class InterruptedSaveTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void afterAKillAtAnyMomentTheProjectIsWhollyOldOrWhollyNew() {
        TwoEditions project;
        SplitMix64 random(1);
        int halfDone = 0;
        for (int round = 0; round < 60; ++round) {
            const std::chrono::microseconds delay(random.next() % (1U << (8 + (round % 10))));
            // Counted from a step of the save, so that a slow machine is still killed within it.
            const FilePath journal =
                project.scratch.file(round % 3 == 0 ? ".sandtable-saved" : ".sandtable-saving");
            QVERIFY(project.killSaver([&](pid_t) {
                while (!fs::exists(journal)) {
                    std::this_thread::sleep_for(std::chrono::microseconds(10));
                }
                std::this_thread::sleep_for(delay);
            }));
            halfDone +=
                std::ranges::count(project.contents, project.scratch.contents()) == 0 ? 1 : 0;
            project.stored = loadProject(project.scratch.file()).value();
            QVERIFY(project.stored.warnings.empty());
            QCOMPARE(std::ranges::count(project.editions, project.stored.project), 1);
            QCOMPARE(std::ranges::count(project.contents, project.scratch.contents()), 1);
            QVERIFY(saveProject(project.editions[0], project.stored).has_value());
        }
        QVERIFY(halfDone > 0);
    }

    void aDecidedSaveIsFinishedByTheNextOpen() {
        TwoEditions project;
        QVERIFY(project.killBeforeTheLastFile());
        QVERIFY(loadProject(project.scratch.file())->project == project.editions[1]);
        QVERIFY(project.scratch.contents() == project.contents[1]);
    }

    void finishingASaveLeavesAFileThatHasChangedSince() {
        TwoEditions project;
        QVERIFY(project.killBeforeTheLastFile());
        const QString settings = QString::fromStdString(project.stored.project.fileName);
        project.scratch.replace(settings, "\"old\"", "\"pulled\"");
        const StoredProject opened = loadProject(project.scratch.file()).value();
        QCOMPARE(opened.project.settings->name, "pulled");
        QCOMPARE(opened.warnings.size(), 1U);
        QCOMPARE(opened.warnings[0].code, "save.overtaken");
        VERIFY_CONTAINS(project.scratch.read(settings + ".interrupted"), "\"new\"");
    }

    void aReaderNeitherSeesNorSpoilsASaveUnderWay() {
        TwoEditions project;
        int mixed = 0;
        QVERIFY(project.killSaver([&](pid_t) {
            for (int read = 0; read < 30; ++read) {
                const auto stored = loadProject(project.scratch.file());
                mixed +=
                    stored && std::ranges::count(project.editions, stored->project) == 1 ? 0 : 1;
                QTest::qSleep(3);
            }
        }));
        QCOMPARE(mixed, 0);
    }

    void aFullDiskLeavesTheOldFilesAndTheNextSaveWorks() {
        TwoEditions project;
        for (const rlim_t room : {0, 40, 10'000}) {
            const Result<void> saved = [&] {
                const FullDisk full(room);
                return saveProject(project.editions[1], project.stored);
            }();
            QCOMPARE(saved.error().code, "file.unwritable");
            VERIFY_CONTAINS(saved.error().message, "too large");
            QVERIFY(project.scratch.contents() == project.contents[0]);
        }
        QVERIFY(saveProject(project.editions[1], project.stored).has_value());
        QVERIFY(project.scratch.contents() == project.contents[1]);
    }

    void aReadOnlyFolderOpensAndLeavesTheOldFiles() {
        // The project's own, one with a file to replace, and one with only files to delete.
        for (const char* folder : {".", "assets", "graphs/old"}) {
            TwoEditions project;
            fs::permissions(project.scratch.file(), fs::perms::all);
            for (const auto& entry : fs::recursive_directory_iterator(project.scratch.file())) {
                fs::permissions(entry, fs::perms::all);
            }
            fs::permissions(project.scratch.file(folder), static_cast<fs::perms>(0555));
            const bool isRefused = holdsWithoutPrivileges([&] {
                Result<StoredProject> stored = loadProject(project.scratch.file());
                const Result<void> saved = saveProject(project.editions[1], stored.value());
                return !saved && saved.error().message.ends_with("Permission denied.");
            });
            fs::permissions(project.scratch.file(folder), fs::perms::all);
            QVERIFY2(isRefused, folder);
            QVERIFY(project.scratch.contents() == project.contents[0]);
        }
    }

    void aDamagedJournalIsNamedAndOneThatLeadsOutsideIsNotFollowed() {
        const Scratch scratch;
        createProject(projectFromTemplate(emptyTemplate), scratch.file("game")).value();
        scratch.write("game/.sandtable-saved", writePack({{"a", "wnone"}}).substr(0, 40));
        QCOMPARE(loadProject(scratch.file("game")).error().code, "save.journal_damaged");

        scratch.write("game/.sandtable-saved", writePack({{"../planted", "wnone"}}));
        scratch.write(QString::fromStdString(fmt::format(".{:016x}.saving", hashOf("../planted"))),
                      "");
        QVERIFY(loadProject(scratch.file("game")).has_value());
        QVERIFY(!commitChanges(scratch.file("game"), {{"../planted", "x"}}).has_value());
        QVERIFY(!fs::exists(scratch.file("planted")));
    }

    void anAutosaveGivesBackWhatWasSavedAndWhatWasEdited() {
        const TwoEditions project;
        const Scratch place;
        const UnsavedWork first{"folder", project.editions[0], editionOf(project.editions[0], "a")};
        const UnsavedWork second{"folder", project.editions[0], project.editions[1]};
        QVERIFY(writeUnsavedWork(place.file(), first, nullptr).has_value());
        QVERIFY(writeUnsavedWork(place.file(), second, &first.edited).has_value());
        const UnsavedWork read = readUnsavedWork(place.file()).value();
        QVERIFY(read.folder == "folder" && read.saved == second.saved &&
                read.edited == second.edited);
    }

    void resumedWorkNeitherRevertsNorHidesWhatChangedMeanwhile() {
        const Scratch scratch;
        scratch.copyWarehouse();
        UnsavedWork work{scratch.file(), loadWarehouse(), loadWarehouse()};
        renameObject(work.edited, {ObjectKind::Graph, Id("guard")}, "Mine");
        renameObject(work.edited, {ObjectKind::Graph, Id("patrol")}, "Mine too");
        scratch.replace("graphs/guard.json", "\"Guard\"", "\"Theirs\"");
        scratch.replace("actors/crate.json", "\"Crate\"", "\"Box\"");
        StoredProject stored = loadProject(scratch.file()).value();
        const Project resumed = resumeUnsavedWork(work, stored);
        QCOMPARE(resumed.archetypes.at(Id("crate"))->name, "Box");
        QCOMPARE(resumed.graphs.at(Id("guard"))->name, "Mine");
        QCOMPARE(changedOutside(resumed, stored), std::vector<std::string>{"graphs/guard.json"});
    }

    void aProjectThatHasVanishedIsPutBackWholeByASave() {
        TwoEditions project;
        fs::remove_all(fs::canonical(project.scratch.file()));
        QCOMPARE(reloadProject(project.stored).error().code, "project.gone");
        QVERIFY(changedOutside(project.editions[1], project.stored).empty());
        QVERIFY(saveProject(project.editions[1], project.stored).has_value());
        QVERIFY(loadProject(project.scratch.file())->project == project.editions[1]);
    }
};

SANDTABLE_TEST(InterruptedSaveTest);

} // namespace sandtable

#include "InterruptedSaveTest.moc"
