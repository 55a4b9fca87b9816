#include "base/JsonText.h"
#include "brain/Declarations.h"
#include "project/Uses.h"
#include "project/edits/Renaming.h"
#include "project/files/ProjectText.h"
#include "project/teamwork/Diff.h"
#include "project/teamwork/Merge.h"
#include "tests/support/Levels.h"
#include "tests/support/RandomLevelEdits.h"
#include "tests/support/Sketches.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

void paintData(LevelKit& kit, const std::string& layer, Cell cell, const Value& value) {
    paint(kit.project, {kit.level, {{}, {Layer::Kind::Data, Id(layer)}}}, {{cell, cell}},
          {.content = dataCell(value)});
}

Json exportedLevel(const LevelKit& kit) {
    return readJson(exportOf(kit.project), "",
                    [](Json& json) { return json.at("levels").asArray()[0]; })
        .value();
}

std::string whyUnreadable(const std::string& level) {
    Project project;
    const Result<void> read = readProjectFile(project, "levels/a.json", level);
    return read ? "" : read.error().toString();
}

} // namespace

class LayersTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void dataIsExportedAsTypedValuesAndAnErasedLayerLeavesNoTrace() {
        LevelKit kit({"...", "..."});
        const ProjectText unpainted = writeProject(kit.project);
        paintData(kit, "zone", {1, 1}, "restricted");
        paintData(kit, "light", {0, 0}, 0.25);
        QCOMPARE(toOneLine(exportedLevel(kit).at("data")),
                 "[{\"layer\": \"light\", \"storey\": null, \"values\": [0.25], \"rows\": [[1, 0, "
                 "2, -1], [3, -1]]}, "
                 "{\"layer\": \"zone\", \"storey\": null, \"values\": [\"restricted\"], \"rows\": "
                 "[[3, -1], [1, -1, 1, 0, 1, -1]]}]");
        for (const char* layer : {"zone", "light"}) {
            clearCells(kit.project, {kit.level, {{}, {Layer::Kind::Data, Id(layer)}}},
                       {{0, 0}, {2, 1}});
        }
        QCOMPARE(writeProject(kit.project), unpainted);
    }

    void anyOptionSurvivesARowOfCells() {
        QVERIFY(rc::check([] {
            ValueType type{FieldType::Choice};
            std::string& option = type.options.emplace_back();
            for (int length = pick(1, 5); length > 0; --length) {
                option += anyOf(std::array{" ", "*", "@", "/", "^", "%", ".", "ö", "2", "e"});
            }
            const std::optional<CellContent> read = parseCellContent(toText(dataCell(option)));
            RC_ASSERT(dataValue(read.value_or(CellContent()), type) == Value(option));
        }));
    }

    void renamingALayerOrAnOptionFollowsEveryUse() {
        LevelKit kit({"..."});
        paintData(kit, "zone", {1, 0}, "private");
        kit.addGuard({0.5, 0, 0.5},
                     {"condition", {{"value", Binding{"zone(self) == \"private\""}}}});
        const ObjectRef zone{ObjectKind::DataLayer, Id("zone")};
        QCOMPARE(usesOf(kit.project, zone).size(), 1U);
        for (const char* taken : {"light", "min", "list", "no spaces"}) {
            QVERIFY(whyNotRename(kit.project, zone, taken));
        }
        renameObject(kit.project, zone, "ward");
        kit.set({ObjectKind::Enum, Id("zone")}, enumDescriptor(),
                {{"options", ValueList{{"public", "staff only", "restricted"}}}});
        VERIFY_CONTAINS(exportOf(kit.project), "\"bind\": \"ward(self) == \\\"staff only\\\"\"");
        QCOMPARE(toOneLine(exportedLevel(kit).at("data").asArray()[0].at("values")),
                 "[\"staff only\"]");
        removeObject(kit.project, zone);
        QVERIFY(kit.project.levels.at(kit.level)->data.empty());
        VERIFY_CONTAINS(problemsOf(kit.project), "there is no function \"ward\"");
    }

    void cellsThatNoLongerFitAreKeptReportedAndLeftOutOfTheExport() {
        LevelKit kit({"..."});
        paintData(kit, "light", {1, 0}, 0.25);
        kit.set({ObjectKind::DataLayer, Id("light")}, dataLayerDescriptor(), {{"type", "int"}});
        const ObjectRef art = addArtLayer(kit.project, kit.level, {}, "Art").value_or(ObjectRef());
        paintStamp(kit.project, {kit.level, {{}, {Layer::Kind::Art, art.id}}}, {{{0, 0}, {1, 0}}},
                   stampOfTiles(Id("gone"), {}), {});
        VERIFY_CONTAINS(problemsOf(kit.project),
                        "has 1 cells of the data layer \"light\" that are not of its type");
        VERIFY_CONTAINS(problemsOf(kit.project),
                        "\"Art\" has 2 cells that are not tiles of any tileset");
        QVERIFY(exportedLevel(kit).at("data").asArray()[0].at("values").asArray().empty());
        QVERIFY(exportedLevel(kit).at("art_layers").asArray()[0].at("tiles").asArray().empty());
        kit.set({ObjectKind::DataLayer, Id("light")}, dataLayerDescriptor(), {{"type", "float"}});
        QCOMPARE(toOneLine(exportedLevel(kit).at("data").asArray()[0].at("values")), "[0.25]");
    }

    void artIsExportedInOrderWhileHidingLockingAndTracingChangeNothing() {
        LevelKit kit({"..."});
        const ObjectRef tiles =
            addTileset(kit.project, addAsset(kit.project, "My Tiles.PNG", "a"), {8, 8});
        std::vector<ObjectRef> layers;
        for (const char* name : {"Low", "Middle", "High"}) {
            layers.push_back(addArtLayer(kit.project, kit.level, {}, name).value_or(ObjectRef()));
        }
        const Canvas low{kit.level, {{}, {Layer::Kind::Art, layers[0].id}}};
        const Stamp tile =
            turnedStamp(stampOfTiles(tiles.id, {{2, 1}, {2, 1}}), Orientation::leftToRight());
        paintStamp(kit.project, low, {{{0, 0}, {0, 0}}}, tile, {});
        raiseArtLayer(kit.project, layers[0], 5);
        const Json::Array exported = exportedLevel(kit).at("art_layers").asArray();
        QCOMPARE(exported[0].stringAt("name") + exported[1].stringAt("name") +
                     exported[2].stringAt("name"),
                 "MiddleHighLow");
        QCOMPARE(toOneLine(exported[2].at("tiles")),
                 "[{\"tileset\": \"my-tiles\", \"column\": 2, \"row\": 1, \"swap_axes\": false, "
                 "\"flip_x\": true, \"flip_y\": false}]");

        const std::string before = exportOf(kit.project);
        setLayerHidden(kit.project, kit.level, low.sheet.layer, true);
        setLayerLocked(kit.project, kit.level, {}, true);
        addReferenceImage(kit.project, kit.level, addAsset(kit.project, "my tiles.PNG", "b"),
                          {10, 10});
        clearCells(kit.project, low, {{0, 0}, {2, 0}});
        paintRoom(kit.project, low, {{0, 0}, {2, 0}}, {});
        QCOMPARE(exportOf(kit.project), before);
        QCOMPARE(kit.project.assets.size(), 2U);
        kit.project.assets.erase(Id("my-tiles.PNG"));
        VERIFY_CONTAINS(problemsOf(kit.project), "but assets/my-tiles.PNG is missing");
    }

    void aStoreyTakesItsArtWithIt() {
        LevelKit kit({"..."});
        const ObjectRef storey = addStorey(kit.project, kit.level).value_or(ObjectRef());
        addArtLayer(kit.project, kit.level, storey.id, "Roof");
        addArtLayer(kit.project, kit.level, {}, "Grass");
        removeObject(kit.project, storey);
        QCOMPARE(exportedLevel(kit).at("art_layers").asArray().size(), 1U);
    }

    void layersPastTheLimitAreRefusedBeforeTheyAreRead() {
        const auto levelWith = [](int side, int layers) {
            std::string data;
            for (int layer = 0; layer < layers; ++layer) {
                data +=
                    fmt::format("{}\"l{}\": {{\"rows\": [\"1\"]}}", layer > 0 ? ", " : "", layer);
            }
            return fmt::format("{{\"format\": 1, \"width\": {0}, \"height\": {0}, \"rows\": "
                               "[\".\"], \"data\": {{{1}}}}}",
                               side, data);
        };
        QCOMPARE(whyUnreadable(levelWith(1, 1024)), "");
        VERIFY_CONTAINS(whyUnreadable(levelWith(1, 1025)),
                        "has 1025 layers, past the limit of 1024");
        VERIFY_CONTAINS(whyUnreadable(levelWith(4096, 8)), "has 1 rows");
        VERIFY_CONTAINS(whyUnreadable(levelWith(4096, 9)), "past the limit of 134217728");
    }

    void whatThisBuildDoesNotKnowIsKeptOrElseRefused() {
        const std::string start =
            "{\"format\": 1, \"width\": 1, \"height\": 1, \"rows\": [\".\"], ";
        Project project;
        QVERIFY(readProjectFile(project, "levels/a.json",
                                start + "\"routes\": {\"r\": {\"points\": [[0, 0, 0]], \"stops\": "
                                        "[{\"pose\": \"sit\"}]}}}"));
        setField(project, PointRef{{ObjectKind::Route, Id("r"), Id("a")}, 0}.object(),
                 routePointDescriptor(), "wait", 2.0);
        VERIFY_CONTAINS(writeProject(project).at("levels/a.json"),
                        "{\"wait\": 2, \"pose\": \"sit\"}");
        VERIFY_CONTAINS(
            whyUnreadable(start + "\"data\": {\"light\": {\"rows\": [\"1\"], \"note\": 1}}}"),
            "saving would lose the rest");
    }

    void layersMergeByCellAlsoWhereOneSideHasAddedCellsAtTheLeft() {
        LevelKit base({"....", "...."});
        paintData(base, "loudness", {0, 0}, 2.0);
        LevelKit ours = base;
        LevelKit theirs = base;
        const std::string file = "levels/main.json";
        paintData(ours, "light", {0, 0}, 0.0);
        clearCells(ours.project, {ours.level, {{}, {Layer::Kind::Data, Id("loudness")}}},
                   {{0, 0}, {0, 0}});
        setLayerHidden(ours.project, ours.level, {}, true);
        resizeLevel(ours.project, ours.level, {6, 2}, {2, 0});
        paintData(theirs, "light", {3, 0}, 1.0);
        paintData(theirs, "loudness", {1, 1}, 3.0);
        theirs.paint({3, 1}, "wall");
        setLayerHidden(theirs.project, theirs.level, {Layer::Kind::Objects}, true);
        const ObjectRef crate = theirs.addActor("crate", {0.5, 0, 1.5});

        QCOMPARE(mergeFile(base.project, ours.project, theirs.project, file).size(), 0U);
        const Level& merged = *ours.project.levels.at(ours.level);
        QCOMPARE(sketchOf(merged.cells), "..ffff/..fffw");
        QCOMPARE(sketchOf(merged.data.at(Id("light"))), "..0..1/......");
        QCOMPARE(sketchOf(merged.data.at(Id("loudness"))), "....../...3..");
        QCOMPARE(resolveActor(ours.project, crate).position, Vec3(2.5, 0, 1.5));
        QCOMPARE(merged.hiddenLayers.size(), 2U);
    }

    void aDiffNamesLayersStopsAndProperties() {
        LevelKit before({"...."});
        const ObjectRef property = addObject(before.project, ObjectKind::MarkerProperty, "amount");
        const ObjectRef marker = before.add(ObjectKind::Marker, {});
        const ObjectRef route{ObjectKind::Route, Id("r"), before.level};
        addRoute(before.project, route, {{1, 0, 0.5}}, {});
        LevelKit after = before;
        paintData(after, "light", {2, 0}, 0.25);
        after.set(PointRef{route, 0}.object(), routePointDescriptor(), {{"wait", 2.0}});
        after.set(marker, {.id = std::string(propertiesSection)}, {{property.id.text(), 5.0}});
        std::string said;
        for (const Change& change : diffProjects(before.project, after.project)) {
            said += change.message + '\n';
        }
        VERIFY_CONTAINS(said, "The level \"Main\" has 1 cell of \"light\" changed in");
        VERIFY_CONTAINS(said, "The route \"Route\" has other waits or facings at its points.");
        VERIFY_CONTAINS(said, "The marker \"Marker\" has amount (Properties) 5 instead of 0.");
    }
};

SANDTABLE_TEST(LayersTest);

} // namespace sandtable

#include "LayersTest.moc"
