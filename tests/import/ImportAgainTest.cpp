#include "brain/Declarations.h"
#include "bundle/Placeables.h"
#include "project/edits/LevelEdits.h"
#include "project/edits/ObjectEdits.h"
#include "project/files/ProjectText.h"
#include "project/teamwork/Diff.h"
#include "tests/import/TreeOutline.h"

namespace sandtable {
namespace {

struct ImportedYard : Importing {
    ImportedYard() {
        folder.write("tiles.png", pngHeader(64, 32));
        bringIn("yard.tmx", yardTmx);
    }

    void paint(Cell cell, const char* material) {
        project.levels.at(levelId()).edit().cells.fill({cell, cell}, Id(material));
    }
    void saveAndLoad() {
        project = loadProject(createProject(project, folder.file("project")).value().folder)
                      .value()
                      .project;
    }
};

} // namespace

class ImportAgainTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theSameFileAgainChangesNoByte() {
        for (const auto& [name, bytes] :
             {std::pair{"a.tmx", yardTmx},
              {"a.ldtk", yardLdtk},
              {"a.obj", storeysObj},
              {"a.xml", crateXml},
              {"b.xml", treeXml(R"(<Go to="{there}" _skipIf="x"/>)")}}) {
            ImportedYard yard;
            yard.bringIn(name, bytes);
            yard.saveAndLoad();
            const ProjectText before = writeProject(yard.project);
            yard.bringIn(name, bytes);
            QCOMPARE(yard.summary(), "Nothing has changed.");
            QVERIFY(writeProject(yard.project) == before);
        }
    }

    void aNodeThatTheSourceInsertsLeavesItsSiblingsTheirEdits() {
        const std::string tree = treeXml(R"(<Sequence><Say text="a"/><Say text="b"/></Sequence>)");
        Importing importing;
        importing.bringIn("a.xml", tree);
        const auto main = [&]() -> Graph& {
            return importing.project.graphs.at(importing.object(ObjectKind::Graph, "Main").id)
                .edit();
        };
        const Id second = main().nodes.at(main().root).children.at(1);
        main().nodes.at(second).ports.values["text"] = "mine";
        const std::string longer = with(tree, "<Say", R"(<Say text="new"/><Say)");
        for (int times = 0; times < 2; ++times) {
            importing.bringIn("a.xml", longer);
            QCOMPARE(outlineOf(importing),
                     R"(sequence(Say[text:"new"] Say[text:"a"] Say[text:"mine"]))");
        }
        importing.bringIn("a.xml", with(longer, "\"a\"", "\"changed\""));
        QCOMPARE(main().nodes.at(main().root).children.at(2), second);
        QVERIFY(importing.warnings().find("import.conflict") == std::string::npos);
    }

    void anActorThatAWorldInsertsLeavesTheOthersTheirNames() {
        const auto crateAt = [](int x) {
            return fmt::format(
                R"(<Actor resource="crate.xml"><TransformComponent><Position x="{}"/></TransformComponent></Actor>)",
                x);
        };
        Importing importing;
        importing.folder.write("crate.xml", crateXml);
        importing.bringIn("w.xml", "<World>" + crateAt(40) + crateAt(80) + "</World>");
        renameObject(importing.project, importing.object(ObjectKind::Actor, "crate"), "Mine");
        importing.bringIn("w.xml",
                          "<World>" + crateAt(0) + crateAt(40) + crateAt(120) + "</World>");
        QCOMPARE(importing.level().actors->size(), 3U);
        QCOMPARE(importing.fieldsOf(ObjectKind::Actor, "Mine").get<Vec3>("position").x, 1.0);
    }

    void whatOtherTreesGaveANodeOutlastsImportingOneAgain() {
        Importing importing;
        importing.bringIn("a.xml", treeXml(R"(<Condition ID="Near" range="0.5" of="x"/>)"));
        const auto declared = importing.project.settings->customNodes;
        for (int times = 0; times < 3; ++times) {
            importing.bringIn("b.xml", treeXml(R"(<Near range="1"/>)"));
            QVERIFY(importing.project.settings->customNodes == declared);
        }
        importing.bringIn("a.xml", treeXml(R"(<Near range="0.5"/>)"));
        QVERIFY(importing.project.settings->customNodes == declared);
    }

    void aTypeThatOneMapChangesStaysForTheOthers() {
        ImportedYard yard;
        yard.bringIn("other.tmx", with(yardTmx, "Chést", "Other"));
        yard.bringIn("yard.tmx", with(yardTmx, R"(type="float" value="2.5")", R"(value="heavy")"));
        VERIFY_CONTAINS(yard.propertiesOf("Other"), "weight=2.5");
        VERIFY_CONTAINS(yard.propertiesOf("Chést"), R"(weight_2="heavy")");
        VERIFY_CONTAINS(yard.warnings(), R"("weight" is "weight_2" here)");
    }

    void aFileThatGoesMissingUndoesNothingAndOneThatTurnsUpLeavesNoTwin() {
        ImportedYard yard;
        const ProjectText before = writeProject(yard.project);
        std::filesystem::remove(yard.folder.file("tiles.png"));
        yard.bringIn("yard.tmx", yardTmx);
        VERIFY_CONTAINS(yard.warnings(), "the project's copy of it stays");
        QVERIFY(writeProject(yard.project) == before);
        const std::string external = with(yardTmx, "<tileset ", R"(<tileset source="gone.tsx" )");
        VERIFY_CONTAINS(yard.refusalOf("yard.tmx", external), "would undo what the last import");
        QCOMPARE(yard.refusalOf("yard.tmx", external, {{"without_missing", "yes"}}), "accepted");

        Importing never;
        never.bringIn("yard.tmx", external);
        QCOMPARE(never.refusalOf("yard.tmx", external), "accepted");

        Importing late;
        late.bringIn("yard.tmx", yardTmx);
        late.folder.write("tiles.png", pngHeader(64, 32));
        for (int times = 0; times < 2; ++times) {
            late.bringIn("yard.tmx", yardTmx);
            QCOMPARE(late.project.settings->tilesets.size(), 1U);
            QCOMPARE(late.fieldsOf(ObjectKind::Tileset, "sheet").get<Id>("image"), Id("tiles.png"));
        }
    }

    void aNewSizeIsReportedOnlyIfSomethingWasAddedHere() {
        ImportedYard yard;
        yard.bringIn("yard.tmx", yardTmx, {{"cell_size", "2"}});
        QCOMPARE(yard.warnings(), "");
        yard.paint({0, 2}, "wall");
        yard.bringIn("yard.tmx", yardTmx, {{"cell_size", "3"}});
        VERIFY_CONTAINS(yard.warnings(), "has another size in the source now");
    }

    void theSourcesChangesArriveAndThoseMadeHereStay() {
        ImportedYard yard;
        yard.paint({0, 2}, "wall");
        yard.paint({0, 0}, "floor");
        const ObjectRef door =
            placeObject(yard.project, ObjectKind::Door, yard.levelId(), {2, 0, 1});
        const ObjectRef chest = yard.object(ObjectKind::Marker, "Chést");
        renameObject(yard.project, chest, "Prize");
        setField(yard.project, yard.object(ObjectKind::MarkerType, "Loot"), markerTypeDescriptor(),
                 "colour", "#123456");
        yard.saveAndLoad();
        yard.folder.write("tiles.png", pngHeader(64, 48));
        yard.bringIn("yard.tmx",
                     with(with(yardTmx, "2,2,0,0,0,0,0,0,0,0,0,2", "2,2,2,0,0,0,0,0,0,0,0,0"),
                          "24.5", "40"));
        QCOMPARE(yard.ground(), ".##. .... #...");
        QVERIFY(findName(yard.project, door).has_value());
        QCOMPARE(yard.fieldsOf(ObjectKind::Marker, "Prize").get<Vec3>("position"),
                 Vec3(2.5, 0, 1.5));
        QCOMPARE(yard.fieldsOf(ObjectKind::MarkerType, "Loot").get<std::string>("colour"),
                 "#123456");
        QCOMPARE(*yard.project.assets.at(Id("tiles.png")), pngHeader(64, 48));
        QCOMPARE(yard.warnings(), "");
    }

    void whereBothChangedOneThingTheSourceWinsAndThatIsReported() {
        ImportedYard yard;
        movePoint(yard.project, yard.object(ObjectKind::Marker, "Chést"), 0, {0, 0, 3});
        yard.bringIn("yard.tmx", with(yardTmx, "24.5", "40"));
        QCOMPARE(yard.fieldsOf(ObjectKind::Marker, "Chést").get<Vec3>("position"),
                 Vec3(2.5, 0, 1.5));
        VERIFY_CONTAINS(yard.warnings(),
                        "(0, 0, 3) in the project, but (2.5, 0, 1.5) in the source");
    }

    void whatWasAddedStaysOnItsCellsWhenAnInfiniteMapGrowsToTheLeft() {
        const auto chunks = [](std::string_view more) {
            return with(
                tmxWith(fmt::format(
                    R"(<layer id="1" name="Walls"><data encoding="csv"><chunk x="0" y="0" width="3" height="1">1,0,0</chunk>{}</data></layer>)",
                    more)),
                "<map ", R"(<map infinite="1" )");
        };
        Importing map;
        map.bringIn("map.tmx", chunks(""));
        map.project.levels.at(map.levelId()).edit().cells.fill({{2, 0}, {2, 0}}, Id("wall"));
        const ObjectRef marker =
            placeObject(map.project, ObjectKind::Marker, map.levelId(), {1.5, 0, 0.5});
        map.bringIn("map.tmx", chunks(R"(<chunk x="-2" y="0" width="2" height="1">0,0</chunk>)"));
        QCOMPARE(map.ground(), "..#.#");
        QCOMPARE(sectionsOf(map.project, marker).front().resolved().get<Vec3>("position"),
                 Vec3(3.5, 0, 0.5));
    }

    void choicesAreRemembered() {
        ImportedYard yard;
        yard.bringIn("yard.tmx", yardTmx, {{"solid", "layer:Ground"}});
        yard.saveAndLoad();
        yard.bringIn("yard.tmx", yardTmx);
        QCOMPARE(yard.ground(), "#### #### ####");
        yard.bringIn("yard.tmx", with(yardTmx, "Ground", "Grass"));
        QCOMPARE(yard.ground(), "##.. .... ...#");
        VERIFY_CONTAINS(yard.warnings(), "no longer fits");
    }

    void aDocumentThatWasDeletedHereComesBackAndAnObjectDoesNot() {
        ImportedYard yard;
        removeObject(yard.project, yard.object(ObjectKind::Marker, "Chést"));
        yard.bringIn("yard.tmx", yardTmx);
        QVERIFY(yard.level().markers->empty());
        removeObjects(yard.project, {{ObjectKind::Level, yard.levelId()},
                                     yard.object(ObjectKind::Tileset, "sheet")});
        yard.bringIn("yard.tmx", yardTmx);
        QCOMPARE(yard.level().markers->size(), 1U);
        QCOMPARE(problemsOf(yard.project), "");
    }

    void whatTheSourceDroppedGoesUnlessItIsChangedOrUsedHere() {
        const auto tree = [](const char* name) {
            return fmt::format(R"(<BehaviorTree ID="{}"><A/></BehaviorTree>)", name);
        };
        Importing trees;
        trees.bringIn("trees.xml", treeXml("<A/>", tree("Plain") + tree("Changed") + tree("Used")));
        renameObject(trees.project, trees.object(ObjectKind::Graph, "Changed"), "Mine");
        const Id user = addObject(trees.project, ObjectKind::Archetype, "User").id;
        trees.project.archetypes.at(user).edit().components["brain"].values["graph"] = Id("used");
        trees.bringIn("trees.xml", treeXml("<A/>"));
        QCOMPARE(trees.summary(), "Removed the graph \"Plain\".");
        VERIFY_CONTAINS(
            trees.warnings(),
            "\"Mine\" is no longer in the source, but is kept, since it was changed here");
        VERIFY_CONTAINS(trees.warnings(),
                        "\"Used\" is no longer in the source, but is kept, since it is in use");
    }

    void aTreeKeepsItsStandInsItsRenamedKeysAndTheNodesAddedHere() {
        Importing trees;
        trees.bringIn("tree.xml", treeXml(R"(<Sequence><Go to="{there}"/></Sequence>)"));
        setField(trees.project, trees.object(ObjectKind::CustomNode, "Go"), customNodeDescriptor(),
                 "duration", 4.0);
        renameObject(trees.project, trees.object(ObjectKind::Key, "there"), "goal");
        Graph& graph = trees.project.graphs.begin()->second.edit();
        graph.nodes[Id("added")].type = "wait";
        graph.nodes.at(graph.root).children.emplace_back("added");
        trees.bringIn(
            "tree.xml",
            treeXml(R"(<Sequence><Look at="{there}"/><Go to="{there}" pace="2"/></Sequence>)"));
        QCOMPARE(outlineOf(trees), "sequence(Look[at:goal] Go[pace:2 to:goal] wait)");
        QCOMPARE(trees.fieldsOf(ObjectKind::CustomNode, "Go").get<double>("duration"), 4.0);
        QCOMPARE(trees.errors(), "");
    }

    void anotherFileOfTheSameNameIsAnotherLevelUnlessTheFirstHasMoved() {
        ImportedYard yard;
        yard.bringIn("other/yard.tmx", yardTmx);
        QCOMPARE(yard.level().name, "yard 2");
        QFile::remove(yard.folder.path("other/yard.tmx"));
        yard.bringIn("moved/yard.tmx", with(yardTmx, "24.5", "40"));
        VERIFY_CONTAINS(yard.summary(), "Updated the level \"yard 2\"");
        QCOMPARE(yard.project.levels.size(), 2U);
    }

    void aDiffNamesTheRecordInOneLine() {
        ImportedYard yard;
        const Project before = yard.project;
        yard.bringIn("yard.tmx", with(yardTmx, "24.5", "40"));
        const std::vector<Change> changes = diffFile(before, yard.project, "imports/yard-tmx.json");
        QCOMPARE(changes.size(), 1U);
        QCOMPARE(changes.front().message, "Replaced the import record \"yard-tmx\".");
    }

    void aCancelledImportGivesNothing() {
        const ImportedYard yard;
        const std::atomic<bool> cancelled = true;
        QCOMPARE(importFile(yard.project,
                            {.file = yard.folder.file("yard.tmx"), .cancelled = &cancelled})
                     .error()
                     .code,
                 "import.cancelled");
    }
};

SANDTABLE_TEST(ImportAgainTest);

} // namespace sandtable

#include "ImportAgainTest.moc"
