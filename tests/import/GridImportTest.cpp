#include "import/grids/GridLevels.h"
#include "import/grids/GridScenario.h"
#include "nav/grid/GridSearch.h"
#include "project/compile/Resolve.h"
#include "project/compile/Validators.h"
#include "project/edits/LevelEdits.h"
#include "project/edits/ObjectEdits.h"
#include "tests/support/Corpus.h"
#include "tests/support/Testing.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

constexpr const char* yardMap = "type octile\nheight 2\nwidth 4\nmap\n.G@O\nTS..\n";
constexpr const char* yardScenario =
    "version "
    "1\n0\tmaps/old/yard.map\t4\t2\t0\t0\t3\t1\t4\n0\tyard.map\t4\t2\t1\t0\t2\t1\t1.41421\n";
constexpr const char* viennaGrid = "3\n2\nwowwwo";

std::string replaced(const std::string& text, const char* old, const char* with) {
    return QString::fromStdString(text).replace(old, with).toStdString();
}

std::string asUtf16(const std::string& text, bool isBigEndian) {
    std::string bytes = isBigEndian ? "\xfe\xff" : "\xff\xfe";
    for (const char letter : text) {
        bytes += isBigEndian ? std::string{'\0', letter} : std::string{letter, '\0'};
    }
    return bytes;
}

/// As other editors and systems save it.
std::vector<std::string> savedForms(const std::string& text) {
    const std::string windows = replaced(text, "\n", "\r\n");
    return {text,
            windows,
            replaced(text, "\n", "\r"),
            "\xef\xbb\xbf" + windows,
            asUtf16(windows, false),
            asUtf16(text, true),
            text.substr(0, text.find_last_not_of('\n') + 1),
            "\n" + replaced(text, "\n", "\n\n") + "\n \n",
            replaced(text, "\n", " \t\n  "),
            windows + "\x1a"};
}

Result<ForeignGrid> gridFrom(const std::string& bytes) {
    return readGridFile(bytes, "maps/yard.map");
}

/// A letter for each cell, in the order of GridCell, after the size.
std::string lettersOf(const Result<ForeignGrid>& grid) {
    if (!grid) {
        return grid.error().toString();
    }
    std::string text = fmt::format("{}x{} ", grid->width, grid->height);
    for (const GridCell cell : grid->cells) {
        text += ".@TSW"[static_cast<std::size_t>(cell)];
    }
    return text;
}

struct Refusal {
    std::string text;
    std::string place; ///< "code line:column"
    std::string cause;
};

template <class T>
void verifyRefusal(const Result<T>& read, const Refusal& refusal) {
    QVERIFY2(!read, refusal.text.c_str());
    QCOMPARE(fmt::format("{} {}:{}", read.error().code, read.error().line, read.error().column),
             refusal.place);
    VERIFY_CONTAINS(read.error().message, refusal.cause);
    VERIFY_CONTAINS(read.error().file, "yard");
}

struct ImportedGrid {
    explicit ImportedGrid(const ForeignGrid& grid)
        : project(projectForImports()), level(putGridLevel(project, grid).value()) {}

    Terrain terrain() const { return resolveTerrain(project, level.id); }
    GridSearch search() const {
        const LevelDefinition resolved = resolveLevel(project, level.id);
        return {navInputOf(resolved, resolveAgentTypes(project).front()),
                GridRules::from(resolved.settings)};
    }

    Project project;
    ObjectRef level;
};

Path pathBetweenCells(GridSearch& search, Cell from, Cell to,
                      Algorithm algorithm = Algorithm::Preprocessed) {
    return search.findPath({from.column + 0.5, 0, from.row + 0.5},
                           {to.column + 0.5, 0, to.row + 0.5}, {{algorithm}});
}

struct CorpusFacts {
    int width;
    int height;
    int walls;
    int trees;
    int regions;
    std::size_t questions;
    double sumOfLengths;
};

const std::map<std::string, CorpusFacts>& corpusFacts() {
    static const std::map<std::string, CorpusFacts> facts{
        {"arena", {49, 49, 0, 347, 1, 160, 5078.07}},
        {"den312d", {65, 81, 255, 2565, 1, 320, 20440.75}},
        {"AR0011SR", {512, 512, 141686, 0, 2, 1280, 328192.86}},
        {"Aftershock", {512, 512, 59798, 36270, 6, 1810, 662472.09}},
        {"maze512-8-0", {512, 512, 29213, 0, 1, 6090, 7442012.01}},
        {"16room_000", {512, 512, 30065, 225, 1, 1860, 699397.13}},
        {"Berlin_0_256", {256, 256, 17389, 0, 31, 930, 172898.12}}};
    return facts;
}

void verifyCorpusCounts(const ForeignGrid& grid, const GridScenario& scenario,
                        const NavGrid& cells) {
    const CorpusFacts& facts = corpusFacts().at(grid.name);
    QCOMPARE(std::pair(grid.width, grid.height), std::pair(facts.width, facts.height));
    QCOMPARE(std::ranges::count(grid.cells, GridCell::Wall), facts.walls);
    QCOMPARE(std::ranges::count(grid.cells, GridCell::Tree), facts.trees);
    // Each blocked cell is an island of its own.
    QCOMPARE(static_cast<int>(cells.islands().count()), facts.regions + facts.walls + facts.trees);
    QCOMPARE(scenario.map, grid.name);
    QCOMPARE(scenario.questions.size(), facts.questions);
    double sum = 0.0;
    for (const GridQuestion& question : scenario.questions) {
        sum += question.length;
    }
    VERIFY_NEAR(sum, facts.sumOfLengths, 0.01);
}

} // namespace

class GridImportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aMapReadsAlikeHoweverItWasSaved() {
        for (const std::string& bytes : savedForms(yardMap)) {
            QCOMPARE(lettersOf(gridFrom(bytes)), "4x2 ..@@TS..");
        }
        QCOMPARE(lettersOf(gridFrom("Type Octile\nWidth\t2\nHeight  1\nMap\n.@")), "2x1 .@");
        const ForeignGrid grid = gridFrom(yardMap).value();
        QCOMPARE(grid.name, "yard");
        QCOMPARE(grid.corners, CornerRule::Never);
        QVERIFY(grid.warnings.empty());
    }

    void aViennaGridReadsAlikeHoweverItWasSaved() {
        for (const char* text : {viennaGrid, "3 2\nwow\nwwo\n"}) {
            for (const std::string& bytes : savedForms(text)) {
                QCOMPARE(lettersOf(gridFrom(bytes)), "3x2 .@...@");
            }
        }
    }

    void aScenarioReadsAlikeHoweverItWasSaved() {
        std::vector<std::string> forms = savedForms(yardScenario);
        forms.insert(forms.end(), {replaced(yardScenario, "\t", " "),
                                   replaced(yardScenario, "version 1", "version 1.0"),
                                   replaced(yardScenario, "maps/old/", "C:\\My Maps\\"),
                                   replaced(yardScenario, "version 1", "VERSION 1")});
        for (const std::string& bytes : forms) {
            const Result<GridScenario> scenario = readGridScenario(bytes, "yard.scen");
            QVERIFY2(scenario, bytes.c_str());
            QCOMPARE(fmt::format("{} {}x{}", scenario->map, scenario->width, scenario->height),
                     "yard 4x2");
            QCOMPARE(scenario->questions.size(), 2U);
            const auto [from, to, length] = scenario->questions.back();
            QVERIFY((from == Cell{1, 0} && to == Cell{2, 1} && length == 1.41421));
        }
        QVERIFY(readGridScenario("version 1\n", "yard.scen").value().questions.empty());
    }

    void whatIsNotCarriedOverIsWarnedOfOnce() {
        for (const auto& [text, letters] : {std::pair{"height 2\nwidth 2\nmap\n.W\nWW", "2x2 .WWW"},
                                            {"2\n2\n\nwx\n?w", "2x2 .@@."}}) {
            const Result<ForeignGrid> grid = gridFrom(text);
            QCOMPARE(lettersOf(grid), letters);
            QCOMPARE(grid->warnings.size(), 1U);
            QCOMPARE(grid->warnings[0].severity, Severity::Warning);
            QCOMPARE(std::pair(grid->warnings[0].line, grid->warnings[0].column), std::pair(4, 2));
        }
    }

    void aBadGridIsRefusedWithItsLineAndCause() {
        const std::vector<Refusal> refusals{
            {" \n", "import.empty 1:1", "empty"},
            {"<map/>", "import.unknown_format 1:1", "not a file"},
            {replaced(yardMap, "octile", "hex"), "import.header 1:6", "\"hex\""},
            {replaced(yardMap, "width 4\n", ""), "import.header 3:1", "width N"},
            {replaced(yardMap, "map\n", ""), "import.header 4:1", "\"map\""},
            {replaced(yardMap, "height 2", "height two"), "import.number 2:8", "\"two\""},
            {replaced(yardMap, "width 4", "width 0"), "import.number 3:7", "from 1"},
            {replaced(yardMap, "width 4", "width 3.5"), "import.number 3:7", "whole"},
            {replaced(yardMap, "TS..", "TS#."), "import.cell 6:3", "\"#\""},
            {replaced(yardMap, "TS..", "TS…"), "import.cell 6:3", "\"…\""},
            {replaced(replaced(yardMap, "TS..", "TS."), "\n", "\r\n"), "import.size 6:1",
             "3 cells, but the width is 4"},
            {replaced(yardMap, "TS..\n", ""), "import.size 5:1", "after 1 rows"},
            {yardMap + std::string("\n...."), "import.size 8:1", "more rows"},
            {"3", "import.header 1:1", "height"},
            {"3\n-2\nw", "import.number 2:1", "\"-2\""},
            {"3\n2\nwowww", "import.size 3:1", "after 5 cells"},
            {"3\n2\nwowwwow", "import.size 3:7", "more cells"}};
        for (const Refusal& refusal : refusals) {
            verifyRefusal(gridFrom(refusal.text), refusal);
        }
        VERIFY_CONTAINS(gridFrom(yardScenario).error().fix, "--scen");
    }

    void aBadScenarioIsRefusedWithItsLineAndCause() {
        const std::vector<Refusal> refusals{
            {"", "scenario.header 1:1", "version 1"},
            {"version 2\n", "scenario.header 1:1", "version 1"},
            {yardMap, "scenario.header 1:1", "version 1"},
            {"version 1\n\n0 m 4 2 0 0 3 1", "scenario.row 3:1", "8 fields"},
            {"version 1\n0 m 4 2 4 0 3 1 4", "import.number 2:9",
             "start's x should be a whole number from 0 to 3"},
            {"version 1\n0 m 4 2 0 0 3 2 4", "import.number 2:15",
             "goal's y should be a whole number from 0 to 1"},
            {"version 1\n0 m 4 2 0 0 3 1 3,41", "import.number 2:17", "\"3,41\""},
            {"version 1\n0 m 4 2 0 0 3 1 nan", "import.number 2:17", "length"},
            {"version 1\n0 m 4 2 0 0 3 1 4\n0 m 5 2 0 0 3 1 4", "scenario.size 3:5",
             "another size"},
            {"version 1\n0 m 4 2 0 0 3 1 4\n0 n 4 2 0 0 3 1 4", "scenario.map 3:3", "\"n\""}};
        for (const Refusal& refusal : refusals) {
            verifyRefusal(readGridScenario(refusal.text, "yard.scen"), refusal);
        }
    }

    void theLimitOnASideHoldsFromBothSides() {
        QVERIFY(gridFrom("height 1\nwidth 4096\nmap\n" + std::string(4096, '.')));
        QVERIFY(gridFrom("1\n4096\n" + std::string(4096, 'w')));
        for (const char* text : {"height 1\nwidth 4097\nmap\n", "height 99999999999999999999\n",
                                 "1\n4097\n", "4294967297\n1\nw"}) {
            const Result<ForeignGrid> grid = gridFrom(text);
            QVERIFY(!grid);
            QCOMPARE(grid.error().code, "limit.level_size");
        }
    }

    void anImportedMapIsAValidProjectWhoseCellsBlockAsTheFormatSays() {
        const ImportedGrid imported(gridFrom("height 1\nwidth 7\nmap\n.G@OTSW").value());
        QVERIFY(!hasErrors(validate(imported.project)));
        QCOMPARE(startLevel(imported.project), imported.level.id);
        QCOMPARE(writeViennaGrid(imported.terrain()), "7\n1\nwwooowo");
        QCOMPARE(imported.terrain().cellSize(), 1.0);
    }

    void eachFormatKeepsItsOwnRuleForCorners() {
        GridSearch vienna = ImportedGrid(gridFrom("2\n2\nwoow").value()).search();
        VERIFY_NEAR(pathBetweenCells(vienna, {0, 0}, {1, 1}).length(), std::numbers::sqrt2, 1e-9);
        GridSearch movingAi =
            ImportedGrid(gridFrom("height 2\nwidth 2\nmap\n.@\n..").value()).search();
        QCOMPARE(pathBetweenCells(movingAi, {0, 0}, {1, 1}).length(), 2.0);
    }

    void aViennaGridIsWrittenBackByteForByte() {
        QVERIFY(rc::check([] {
            const int width = pick(1, 80);
            const int height = pick(1, 5);
            std::string text = fmt::format("{}\n{}\n", width, height);
            std::generate_n(std::back_inserter(text), width * height,
                            [] { return "wo"[pick(0, 2)]; });
            RC_ASSERT(writeViennaGrid(ImportedGrid(gridFrom(text).value()).terrain()) == text);
        }));
    }

    void importingAgainKeepsWhatWasPlaced() {
        ImportedGrid imported(gridFrom(yardMap).value());
        Project& project = imported.project;
        const ObjectRef door = placeObject(project, ObjectKind::Door, imported.level.id, {1, 0, 1});
        const ObjectRef storey = addStorey(project, imported.level.id).value_or(ObjectRef());
        const Project before = project;
        QVERIFY(putGridLevel(project, gridFrom(yardMap).value()).value() == imported.level);
        QVERIFY(project == before);
        QVERIFY(putGridLevel(project, gridFrom(viennaGrid).value()).value() == imported.level);
        const Level& level = *project.levels.at(imported.level.id);
        QVERIFY(level.doors->contains(door.id));
        QCOMPARE(level.storeys.at(storey.id).cells.width(), 3);
        QCOMPARE(writeViennaGrid(imported.terrain()), viennaGrid);
    }

    void aGridThatTheLevelsStoreysCannotTakeChangesNothing() {
        ImportedGrid imported(gridFrom(yardMap).value());
        for (int storey = 1; storey < 16; ++storey) {
            QVERIFY(addStorey(imported.project, imported.level.id));
        }
        const Project before = imported.project;
        const Result<ObjectRef> put =
            putGridLevel(imported.project, randomGrid("yard", 1025, 1024, 0, 0));
        QVERIFY(!put);
        QCOMPARE(put.error().code, "limit.level_size");
        QVERIFY(imported.project == before);
    }

    void anotherGridIsAddedBesideTheStartLevel() {
        ImportedGrid imported(gridFrom(yardMap).value());
        QVERIFY(putGridLevel(imported.project, randomGrid("Another", 3, 3, 50, 0)));
        QCOMPARE(imported.project.levels.size(), 2U);
        QCOMPARE(startLevel(imported.project), imported.level.id);
    }

    void aMaterialThatADesignerMadeIntoSomethingElseIsLeftAlone() {
        const std::vector<std::tuple<const char*, const char*, Value>> changes{
            {"wall", "blocks_movement", false},
            {"floor", "blocks_movement", true},
            {"floor", "path_cost", 4.0}};
        for (const auto& [material, field, value] : changes) {
            ImportedGrid imported(gridFrom(viennaGrid).value());
            Project& project = imported.project;
            setField(project, {ObjectKind::Material, Id(material)}, materialDescriptor(), field,
                     value);
            const Table before = project.settings->materials;
            for (int again = 0; again < 2; ++again) {
                QVERIFY(putGridLevel(project, gridFrom(viennaGrid).value()));
                QCOMPARE(project.settings->materials.size(), before.size() + 1);
            }
            QVERIFY(project.settings->materials.at(Id(material)) == before.at(Id(material)));
            QCOMPARE(writeViennaGrid(imported.terrain()), viennaGrid);
            GridSearch search = imported.search();
            QCOMPARE(pathBetweenCells(search, {0, 0}, {0, 1}).cost, 1.0);
        }
    }

    void aMaterialThatOnlyLooksDifferentIsUsed() {
        Project project = projectForImports();
        setField(project, {ObjectKind::Material, Id("wall")}, materialDescriptor(), "colour",
                 std::string("#102030"));
        const ObjectRef level = putGridLevel(project, gridFrom(viennaGrid).value()).value();
        QCOMPARE(project.levels.at(level.id)->cells.materialAt({1, 0}).text(), "wall");
    }

    void aRandomGridHasJustItsPercentageOfWalls() {
        QVERIFY(rc::check([] {
            const int width = pick(1, 40);
            const int height = pick(1, 40);
            const int percent = std::clamp(pick(-10, 111), 0, 100);
            const ForeignGrid grid = randomGrid("Random", width, height, percent, pick(0, 1000));
            RC_ASSERT(std::ssize(grid.cells) == std::ptrdiff_t{width} * height);
            RC_ASSERT(std::ranges::count(grid.cells, GridCell::Wall) ==
                      ((width * height * percent) + 50) / 100);
        }));
    }

    void aSeedAlwaysGivesTheSameGridAndSpreadsItsWalls() {
        QCOMPARE(lettersOf(randomGrid("Random", 6, 3, 33, 7)), "6x3 @.@@.......@@..@..");
        const ForeignGrid grid = randomGrid("Random", 100, 100, 30, 1);
        QVERIFY(grid.cells != randomGrid("Random", 100, 100, 30, 2).cells);
        QVERIFY(std::abs(std::ranges::count(std::span(grid.cells).first(5000), GridCell::Wall) -
                         1500) < 100);
    }

    void theCorpusMapsGiveTheirPublishedLengths() {
        if (corpusGrids().empty()) {
            QSKIP("There is no corpus.");
        }
        QCOMPARE(corpusGrids().size(), corpusFacts().size());
        for (const CorpusGrid& files : corpusGrids()) {
            const ForeignGrid grid = readGridFile(readFile(files.map).value(), files.map).value();
            const GridScenario scenario =
                readGridScenario(readFile(files.scenario).value(), grid.name).value();
            GridSearch search = ImportedGrid(grid).search();
            verifyCorpusCounts(grid, scenario, search.grid());
            const std::size_t rows = scenario.questions.size();
            for (const auto& [algorithm, stride] :
                 {std::pair{Algorithm::Preprocessed, std::size_t{1}},
                  {Algorithm::AStar, rows / 12},
                  {Algorithm::Dijkstra, rows / 6}}) {
                for (std::size_t row = stride / 2; row < rows; row += stride) {
                    const auto [from, to, length] = scenario.questions[row];
                    const double found = pathBetweenCells(search, from, to, algorithm).length();
                    QVERIFY2(std::abs(found - length) <= 0.01,
                             fmt::format("{}, row {}: {}", grid.name, row + 1, found).c_str());
                }
            }
        }
    }

    void theCorpusViennaGridIsWrittenBackByteForByte() {
        const Result<std::string> bytes = readFile(corpusFolder() / "vgail" / "navmesh.txt");
        if (!bytes) {
            QSKIP("There is no corpus.");
        }
        const ForeignGrid grid = gridFrom(*bytes).value();
        QCOMPARE(std::pair(grid.width, grid.height), std::pair(24, 18));
        QCOMPARE(std::ranges::count(grid.cells, GridCell::Wall), 117);
        QCOMPARE(writeViennaGrid(ImportedGrid(grid).terrain()), *bytes);
    }
};

SANDTABLE_TEST(GridImportTest);

} // namespace sandtable

#include "GridImportTest.moc"
