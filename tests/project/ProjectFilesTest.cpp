#include "project/Templates.h"
#include "project/edits/ObjectEdits.h"
#include "project/files/ProjectText.h"
#include "tests/support/Projects.h"
#include "tests/support/Testing.h"

#include <fmt/format.h>

namespace sandtable {

class ProjectFilesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void samplesAndTemplatesAreCanonicalAndHaveNoErrors() {
        QVERIFY(sampleNames().contains("stealth"));
        for (const QString& sample : sampleNames()) {
            const Scratch scratch;
            scratch.copySample(sample);
            QCOMPARE(writeProject(loadSample(sample)), scratch.contents());
            QCOMPARE(problemsOf(loadSample(sample)), "");
        }
        for (const auto& [path, text] : templateFiles()) {
            const std::size_t slash = path.find('/');
            const std::string folder = path.substr(0, slash);
            const Project project = projectFromTemplate(folder == "shared" ? "empty" : folder);
            QCOMPARE(writeProject(project).at(path.substr(slash + 1)), text);
            QVERIFY(compile(project, {Jobs()}).bundle());
        }
    }

    void whatIsUnknownSurvivesASave() {
        const Scratch scratch;
        scratch.copyWarehouseWithPlainGuard();
        scratch.replace("graphs/guard.json", "\"type\": \"chase\"", "\"type\": \"teleport\"");
        scratch.replace("graphs/guard.json", "\"pause\": 0.5",
                        "\"pause\": 0.5,\n        \"gait\": [1, 18446744073709551615]");
        scratch.replace("actors/crate.json", "\"body\"", "\"buoyancy\"");
        for (const char* file : {"stealth.sandtable", "levels/warehouse.json", "graphs/guard.json",
                                 "actors/guard.json"}) {
            scratch.replace(file, "\n}\n", ",\n  \"notes\": \"keep me\"\n}\n");
        }
        const Project project = loadProject(scratch.file())->project;
        const ProjectText saved = writeProject(project);
        QCOMPARE(saved.at("graphs/guard.json"), scratch.read("graphs/guard.json"));
        QCOMPARE(saved.at("actors/crate.json"), scratch.read("actors/crate.json"));
        for (const char* file :
             {"stealth.sandtable", "levels/warehouse.json", "actors/guard.json"}) {
            VERIFY_CONTAINS(saved.at(file), "\"notes\": \"keep me\"");
        }
        VERIFY_CONTAINS(problemsOf(project), "is of the unknown type \"teleport\"");
    }

    void aSaveTouchesOnlyWhatChangedAndNeverAnUnreadableFile() {
        const Scratch scratch;
        scratch.copyWarehouse();
        scratch.write("graphs/tree.json", "{ broken");
        scratch.replace("actors/guard.json", "\n", "\r\n");
        const auto before = scratch.contents();
        StoredProject stored = *loadProject(scratch.file());
        QCOMPARE(stored.project.unreadable.size(), 1U);

        Project project = stored.project;
        const ObjectRef added = addObject(project, ObjectKind::Graph, "Tree");
        removeObject(project, {ObjectKind::Archetype, Id("crate")});
        QVERIFY(saveProject(project, stored).has_value());
        auto expected = before;
        expected.erase("actors/crate.json");
        QVERIFY(
            expected
                .emplace(fileOf(project, added), writeProject(project).at(fileOf(project, added)))
                .second);
        QCOMPARE(scratch.contents(), expected);
    }

    void outsideChangesAreNoticedInTheFilesThatASaveWouldTouch() {
        const Scratch scratch;
        scratch.copyWarehouse();
        StoredProject stored = *loadProject(scratch.file());
        Project project = stored.project;
        renameObject(project, {ObjectKind::Graph, Id("guard")}, "Sentry");
        QVERIFY(saveProject(project, stored).has_value());
        renameObject(project, {ObjectKind::Graph, Id("guard")}, "Watchman");
        removeObject(project, {ObjectKind::Archetype, Id("crate")});
        addObject(project, ObjectKind::Level, "Attic");
        QVERIFY(changedOutside(project, stored).empty());
        for (const char* file :
             {"actors/crate.json", "actors/guard.json", "graphs/guard.json", "levels/attic.json"}) {
            scratch.write(file, "theirs");
        }
        QCOMPARE(changedOutside(project, stored),
                 (std::vector<std::string>{"actors/crate.json", "graphs/guard.json",
                                           "levels/attic.json"}));
    }

    void aDeletionThatFailedIsTriedAgainByTheNextSave() {
        const Scratch scratch;
        scratch.copyWarehouse();
        StoredProject stored = *loadProject(scratch.file());
        Project project = stored.project;
        removeObject(project, {ObjectKind::Archetype, Id("crate")});
        std::filesystem::remove(scratch.file("actors/crate.json"));
        scratch.write("actors/crate.json/inside", "A folder with a file in it cannot be removed.");
        QCOMPARE(saveProject(project, stored).error().code, "file.unwritable");
        std::filesystem::remove(scratch.file("actors/crate.json/inside"));
        QVERIFY(saveProject(project, stored).has_value());
        QVERIFY(!std::filesystem::exists(scratch.file("actors/crate.json")));
    }

    void copiedAndNestedDocumentsAreFoundAndHiddenOnesAreNot() {
        const Scratch scratch;
        scratch.copyWarehouse();
        scratch.write("levels/act 1/warehouse - Copy.json", scratch.read("levels/warehouse.json"));
        scratch.write("levels/._warehouse.json", "\x01\x02");
        const Project project = loadProject(scratch.file("stealth.sandtable"))->project;
        QVERIFY(project.levels.contains(Id("act 1/warehouse - Copy")));
        QCOMPARE(problemsOf(project), "");
    }

    void picturesAreLoadedSavedAndDeletedAndOtherAssetsAreLeftAlone() {
        const std::string bytes("\xff\xfe\0\r\n\x89PNG", 9);
        const Scratch scratch;
        scratch.copyWarehouse();
        for (const char* file : {"assets/a.png", "assets/sets/b.v2.JPEG", "assets/notes.txt",
                                 "assets/.hidden.png", "assets/folder.png/c.blend"}) {
            scratch.write(file, bytes);
        }
        StoredProject stored = *loadProject(scratch.file());
        QVERIFY(stored.project.unreadable.empty());
        QCOMPARE(*stored.project.assets.at(Id("a.png")), bytes);
        QCOMPARE(*stored.project.assets.at(Id("sets/b.v2.JPEG")), bytes);
        QCOMPARE(stored.project.assets.size(), loadWarehouse().assets.size() + 2);

        auto expected = scratch.contents();
        Project project = stored.project;
        project.assets.erase(Id("a.png"));
        project.assets.emplace(Id("new.webp"), Cow(bytes + bytes));
        QVERIFY(saveProject(project, stored).has_value());
        expected.erase("assets/a.png");
        expected["assets/new.webp"] = bytes + bytes;
        QCOMPARE(scratch.contents(), expected);
    }

    void aPicturePastTheLimitIsListedAsUnreadable() {
        const Scratch scratch;
        scratch.copyWarehouse();
        scratch.write("assets/huge.bmp", "");
        std::filesystem::resize_file(scratch.file("assets/huge.bmp"), (512U << 20U) + 1);
        const Problems unreadable = loadProject(scratch.file())->project.unreadable;
        QCOMPARE(unreadable.size(), 1U);
        QCOMPARE(unreadable[0].file, "assets/huge.bmp");
        QCOMPARE(unreadable[0].code, "limit.file_size");
    }

    void aCopyInANewFolderHasTheAssetsAndTheUnreadableFiles() {
        const Scratch original;
        original.copyWarehouse();
        for (const char* file :
             {"assets/kept.png", "assets/removed.png", "assets/art/a.blend", "graphs/bad.json"}) {
            original.write(file, "bytes");
        }
        Project project = loadProject(original.file())->project;
        project.assets.erase(Id("removed.png"));
        const Scratch copy;
        const auto created = createProject(project, copy.file(), original.file());
        QVERIFY(created->project.isUnreadable("graphs/bad.json"));
        for (const char* file : {"assets/kept.png", "assets/art/a.blend", "graphs/bad.json"}) {
            QCOMPARE(copy.read(file), "bytes");
        }
        QVERIFY(!copy.contents().contains("assets/removed.png"));
    }

    void aLevelsSizeStopsAtItsLimit() {
        const auto readWide = [](int width) {
            Project project;
            return readProjectFile(
                project, "levels/a.json",
                fmt::format(
                    "{{\"format\": 1, \"width\": {0}, \"height\": 1, \"rows\": [\"a*{0}\"]}}",
                    width));
        };
        QVERIFY(readWide(4096).has_value());
        QCOMPARE(readWide(4097).error().code, "limit.level_size");
    }

    void aNewProjectNeverReplacesAFile() {
        const Scratch scratch;
        scratch.write("game/levels/main.json", "mine");
        const auto before = scratch.contents();
        QCOMPARE(createProject(projectFromTemplate("default"), scratch.file("game")).error().code,
                 "project.exists");
        QCOMPARE(scratch.contents(), before);
        QCOMPARE(createProject(projectFromTemplate("default"), scratch.file("Mön Game/"))
                     ->project.settings->name,
                 "Mön Game");
    }
};

SANDTABLE_TEST(ProjectFilesTest);

} // namespace sandtable

#include "ProjectFilesTest.moc"
