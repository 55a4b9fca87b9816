#include "project/teamwork/Merge.h"

#include "project/compile/Validators.h"
#include "project/files/ProjectText.h"
#include "project/teamwork/Diff.h"
#include "project/teamwork/Merging.h"
#include "tests/support/Projects.h"
#include "tests/support/RandomEdits.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

/// Apostrophes stand for quotation marks, and "format" is added.
Project projectWith(const std::string& file, std::string members) {
    std::ranges::replace(members, '\'', '"');
    Project project{.fileName = "a.sandtable"};
    if (members.empty()) {
        return project;
    }
    if (const auto read = readProjectFile(project, file, "{\"format\": 1, " + members + '}');
        !read) {
        throw std::runtime_error(read.error().toString());
    }
    return project;
}

template <class Items>
std::string messagesOf(const Items& items) {
    std::string text;
    for (const auto& item : items) {
        text += item.message + '\n';
    }
    std::ranges::replace(text, '"', '\'');
    return text;
}

struct MergeCase {
    std::string file;
    std::string base;
    std::string ours;
    std::string theirs;
    std::string merged;
    std::string conflicts;
};

/// Also with the sides swapped and theirs preferred, which must give the same file.
void verifyMerge(const MergeCase& given) {
    const auto read = [&](const std::string& members) { return projectWith(given.file, members); };
    const auto text = [&](const Project& project) {
        return writeProjectFile(project, given.file).value_or("");
    };
    Project ours = read(given.ours);
    Problems conflicts = mergeFile(read(given.base), ours, read(given.theirs), given.file);
    std::ranges::sort(conflicts, {}, &Problem::message);
    QCOMPARE(messagesOf(conflicts), given.conflicts);
    QCOMPARE(text(ours), text(read(given.merged)));
    Project swapped = read(given.theirs);
    QCOMPARE(mergeFile(read(given.base), swapped, read(given.ours), given.file, {true}).size(),
             conflicts.size());
    QCOMPARE(text(swapped), text(ours));
}

std::string levelOf(int width, const std::vector<std::string>& rows, const std::string& more = {}) {
    return fmt::format("'width': {}, 'height': {}, 'rows': ['{}']{}{}", width, rows.size(),
                       fmt::join(rows, "', '"), more.empty() ? "" : ", ", more);
}

std::string oneCellWith(const std::string& more) {
    return levelOf(1, {"f"}, more);
}

/// Each node is "ID TYPE CHILD…", and is named by its id. The first is the root.
std::string treeOf(const std::vector<std::string>& nodes) {
    std::vector<std::string> members;
    for (const std::string& node : nodes) {
        const QStringList words = QString::fromStdString(node).split(' ');
        const QString children = words.size() > 2 ? "'" + words.mid(2).join("', '") + "'" : "";
        members.push_back(QString("'%1': {'name': '%1', 'type': '%2', 'children': [%3]}")
                              .arg(words[0], words[1], children)
                              .replace("'-'", "null")
                              .toStdString());
    }
    return fmt::format("'root': '{}', 'nodes': {{{}}}", nodes[0].substr(0, 1),
                       fmt::join(members, ", "));
}

Project editedRandomly(Project project) {
    for (int edits = pick(1, 12); edits > 0; --edits) {
        editRandomly(project);
    }
    return project;
}

Problems mergeAllFiles(const Project& base, Project& ours, const Project& theirs,
                       const MergeOptions& options = {}) {
    Problems conflicts;
    for (const std::string& file : differingFiles(base, theirs)) {
        append(conflicts, mergeFile(base, ours, theirs, file, options));
    }
    return conflicts;
}

/// Gives every file an edit that no random one collides with.
Project withNotes(Project project) {
    for (auto [path, text] : writeProject(project)) {
        if (!isAssetFile(path)) {
            readProjectFile(project, path, text.insert(1, "\"note\": 1,"));
        }
    }
    return project;
}

constexpr const char* levelFile = "levels/a.json";
constexpr const char* graphFile = "graphs/a.json";

} // namespace

class MergeTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void cellsOfOneRowMergeInTerrainStoreysAndLayers() {
        const auto level = [](const std::string& row) {
            return levelOf(
                4, {row},
                fmt::format("'storeys': {{'s': {{'rows': ['{0}']}}}}, "
                            "'art_layers': {{'l': {{'name': 'Light', 'rows': ['{0}']}}}}",
                            row));
        };
        verifyMerge(
            {levelFile, level("1*4"), level("2 1*3"), level("1*3 ."), level("2 1*2 ."), ""});
        const std::string clash = "' has 2 cells painted differently on each side, in columns 1 to "
                                  "2, row 0. That stays as in ours.\n";
        verifyMerge(
            {levelFile, level("1*4"), level("2*3 1"), level("1 3*3"), level("2*3 3"),
             "The art layer 'Light" + clash + "The level 'a" + clash + "The storey 's" + clash});
    }

    void aResizeKeepsWhatTheOtherSidePaintedAndAdded() {
        const auto layer = [](const std::string& rows) {
            return "'art_layers': {'l': {'name': 'Light', 'rows': [" + rows + "]}}";
        };
        verifyMerge({levelFile, levelOf(2, {"f*2"}), levelOf(3, {"f*3", "w .*2"}),
                     levelOf(2, {"w f"}, layer("'1 2'")),
                     levelOf(3, {"w f*2", "w .*2"}, layer("'1 2 .', '.*3'")), ""});
        verifyMerge({levelFile, levelOf(3, {"f*3"}), levelOf(2, {"f*2"}), levelOf(3, {"w f*2"}),
                     levelOf(2, {"w f"}), ""});
        verifyMerge({levelFile, levelOf(3, {"f*3"}), levelOf(1, {"g"}), levelOf(3, {"f*2 w"}),
                     levelOf(3, {"g f w"}),
                     "The level 'a' was cut short on one side, where the other has painted: it is "
                     "1 x 1 cells in ours, and 3 x 1 in theirs. It is now 3 x 1, so that no cell "
                     "is lost.\n"});
    }

    void dataLayersMergeByCellEvenIfOneSideHasEmptiedOne() {
        const auto level = [](const std::string& row) {
            const std::string data =
                row.empty() ? "'data': {}" : "'data': {'light': {'rows': ['" + row + "']}}";
            return levelOf(2, {"f*2"},
                           data + ", 'storeys': {'s': {'rows': ['f*2'], " + data + "}}");
        };
        verifyMerge({levelFile, level(""), level("1 ."), level(". 2"), level("1 2"), ""});
        verifyMerge({levelFile, level("1 ."), level(""), level("1 2"), level(". 2"), ""});
        QCOMPARE(messagesOf(diffFile(projectWith(levelFile, level("")),
                                     projectWith(levelFile, level(". 2")), levelFile)),
                 "The level 'a' has 1 cell of 'light' changed in column 1, row 0 (1 now 2).\n"
                 "The storey 's' has 1 cell of 'light' changed in column 1, row 0 (1 now 2).\n");
    }

    void whatTheOtherSideDidMovesAlongWithAResizeAtTheLeftOrTop() {
        const Project base = loadWarehouse();
        const Id level("warehouse");
        const std::string file = "levels/warehouse.json";
        Project edited = base;
        edited.levels.at(level).edit().cells.fill({{5, 6}, {7, 6}}, Id("glass"));
        placeActor(edited, {ObjectKind::Actor, Id("new"), level}, Id("crate"), {9, 0, 9}, 0);
        for (const auto& [size, shift] :
             {std::pair<Cell, Cell>{{30, 26}, {6, 0}}, {{29, 31}, {2, 2}}, {{22, 23}, {-2, -3}}}) {
            Project resized = base;
            Project expected = edited;
            resizeLevel(resized, level, size, shift);
            resizeLevel(expected, level, size, shift);
            for (const auto& [side, other] : {std::pair{edited, resized}, {resized, edited}}) {
                Project merged = side;
                QVERIFY(mergeFile(base, merged, other, file).empty());
                QCOMPARE(writeProject(merged).at(file), writeProject(expected).at(file));
            }
        }
        Project cut = base;
        resizeLevel(cut, level, {18, 26}, {-6, 0});
        QCOMPARE(messagesOf(diffFile(base, cut, file)),
                 "The level 'Warehouse' has 6 columns cut off at its left.\n");
        QCOMPARE(mergeFile(base, edited, cut, file).size(), 1U);
        QCOMPARE(edited.levels.at(level)->cells.materialAt({5, 6}).text(), "glass");
        verifyMerge({levelFile, levelOf(2, {"w f"}), levelOf(3, {". w f"}, "'shift_x': 1"),
                     levelOf(2, {"w g"}), levelOf(3, {". w g"}, "'shift_x': 1"), ""});
    }

    void fieldsMergeOneByOneAndAClashGivesBothValues() {
        const auto actor = [](const std::string& more) {
            return oneCellWith("'actors': {'g': {'name': 'Gate guard'" + more + "}}");
        };
        const std::string sight = ", 'components': {'sight': {'range': 12}}";
        verifyMerge({levelFile, actor(""), actor(sight), actor(", 'facing': 90"),
                     actor(", 'facing': 90" + sight), ""});
        verifyMerge({levelFile, actor(""), actor(sight),
                     actor(", 'components': {'sight': {'range': 8}}"), actor(sight),
                     "The actor 'Gate guard' has Range (Sight) 12 m in ours, but 8 m in theirs. "
                     "That stays as in ours.\n"});
    }

    void deletingTheLastActorDoesNotCollideWithAddingOne() {
        verifyMerge({levelFile, oneCellWith("'actors': {'a': {}}"), oneCellWith(""),
                     oneCellWith("'actors': {'a': {}, 'b': {}}"),
                     oneCellWith("'actors': {'b': {}}"), ""});
    }

    void whatOneSideDeletedStaysIfTheOtherChangedItOrUsesIt() {
        const std::string turned = oneCellWith("'actors': {'a': {'facing': 9}}");
        verifyMerge({levelFile, oneCellWith("'actors': {'a': {}}"), oneCellWith(""), turned, turned,
                     "The actor 'a' was deleted in ours, but changed in theirs. It is kept.\n"});
        verifyMerge({levelFile, oneCellWith(""), "", turned, turned,
                     "The level 'a' was deleted in ours, but changed in theirs. It is kept.\n"});
        const std::string route = "'routes': {'r': {'name': 'Round', 'points': []}}";
        const std::string walked =
            oneCellWith(route + ", 'actors': {'a': {'components': {'patrol': {'route': 'r'}}}}");
        verifyMerge(
            {levelFile, oneCellWith(route), oneCellWith(""), walked, walked,
             "The route 'Round' was deleted in ours, but is in use in theirs. It is kept.\n"});
    }

    void listsThatIndexEachOtherComeFromOneSide() {
        const auto route = [](const std::string& more) {
            return oneCellWith("'routes': {'r': {'points': [[0, 0, 0]" + more + "}}");
        };
        verifyMerge(
            {levelFile, route("]"), route(", [1, 0, 0]]"),
             route("], 'stops': [{'wait': 2}], 'loop': false"),
             route(", [1, 0, 0]], 'loop': false"),
             "The route 'r' was given another shape on each side. That stays as in ours.\n"});
        const auto graph = [](const std::string& more) {
            return oneCellWith("'waypoint_graphs': {'w': {'points': [[0, 0, 0], " + more + "}}");
        };
        verifyMerge({levelFile, graph("[1, 0, 0]]"), graph("[2, 0, 0]]"),
                     graph("[1, 0, 0]], 'edges': [[0, 1]]"), graph("[2, 0, 0]]"),
                     "The waypoint graph 'w' was given another shape on each side. That stays as "
                     "in ours.\n"});
    }

    void cellsWithASizeOfTheirOwnComeFromOneSide() {
        const auto stamp = [](int width, const std::string& row) {
            return "'stamps': {'s': {" + levelOf(width, {row}) + ", 'name': 'Hut'}}";
        };
        verifyMerge(
            {"a.sandtable", stamp(1, "f"), stamp(1, "w"), stamp(2, "f*2"), stamp(1, "w"),
             "The stamp 'Hut' was given other cells on each side. That stays as in ours.\n"});
    }

    void aFileThatBothAddedHasTheContentsOfBoth() {
        verifyMerge({levelFile, "", levelOf(2, {"w ."}, "'actors': {'a': {}}"),
                     levelOf(2, {". f"}, "'actors': {'b': {}}"),
                     levelOf(2, {"w f"}, "'actors': {'a': {}, 'b': {}}"), ""});
    }

    void settingsMergeByIdInTablesOfAnyName() {
        const auto settings = [](const std::string& options, const std::string& stamps) {
            return "'enums': {'e': {'options': [" + options + "]}}, 'props': {" + stamps + '}';
        };
        verifyMerge({"a.sandtable", settings("'a'", ""), settings("'a', 'b'", "'x': {'n': 1}"),
                     settings("'a', 'c'", ""), settings("'a', 'b', 'c'", "'x': {'n': 1}"), ""});
        verifyMerge({"a.sandtable", "'name': 'a'", "'keys': {'x': {'name': 'alarm'}}",
                     "'teams': {'t': {}}", "'keys': {'x': {'name': 'alarm'}}, 'teams': {'t': {}}",
                     ""});
        Project ours = projectWith("a.sandtable", "'keys': {'x': {'name': 'alarm'}}");
        const Problems twice = mergeFile(
            projectWith("a.sandtable", "'name': 'a'"), ours,
            projectWith("a.sandtable", "'keys': {'y': {'name': 'alarm'}}"), "a.sandtable");
        VERIFY_CONTAINS(messagesOf(twice), "The key 'alarm'");
    }

    void childrenThatBothAddedKeepTheirPlaces() {
        verifyMerge({graphFile, treeOf({"r sequence a", "a wait"}),
                     treeOf({"r sequence z a", "a wait", "z wait"}),
                     treeOf({"r sequence a b", "a wait", "b wait"}),
                     treeOf({"r sequence z a b", "a wait", "b wait", "z wait"}), ""});
        verifyMerge({graphFile, treeOf({"r sequence a", "a wait"}),
                     treeOf({"r sequence z", "z invert a", "a wait"}),
                     treeOf({"r sequence a b", "a wait", "b wait"}),
                     treeOf({"r sequence z b", "z invert a", "a wait", "b wait"}), ""});
        verifyMerge({graphFile, treeOf({"r if_else t", "t check"}),
                     treeOf({"r if_else t - a", "t check", "a wait"}),
                     treeOf({"r if_else t z", "t check", "z wait"}),
                     treeOf({"r if_else t z a", "t check", "a wait", "z wait"}), ""});
    }

    void aMergeLeavesNoSecondParentCycleOrMissingChild() {
        const auto wired = [](const char* r, const char* a, const char* b) {
            return treeOf({fmt::format("r sequence{}", r), fmt::format("a sequence{}", a),
                           fmt::format("b sequence{}", b), "x wait", "p wait", "q wait"});
        };
        verifyMerge(
            {graphFile, wired(" a b x", " p", " q"), wired(" a b", " p x", " q"),
             wired(" a b", " p", " q x"), wired(" a b", " p x", " q"),
             "The node 'x' was wired to another parent on each side. That stays as in ours.\n"});
        verifyMerge({graphFile, wired(" a b", " p", " q"), wired(" a", " p b", " q"),
                     wired(" b", " p", " q a"), wired(" a", " p b", " q"),
                     "The node 'a' would lie below itself with the wires of both. That stays as in "
                     "ours.\n"});
        verifyMerge({graphFile, treeOf({"r sequence a", "a wait", "x wait"}),
                     treeOf({"r sequence a", "a wait"}),
                     treeOf({"r sequence a x", "a wait", "x wait"}),
                     treeOf({"r sequence a x", "a wait", "x wait"}),
                     "The node 'x' was deleted in ours, but is in use in theirs. It is kept.\n"});
    }

    void anErrorThatOnlyBothChangesCauseIsAConflict() {
        Project ours = projectWith(graphFile, treeOf({"r invert a", "a wait"}));
        const Problems conflicts =
            mergeFile(projectWith(graphFile, treeOf({"r invert"})), ours,
                      projectWith(graphFile, treeOf({"r invert b", "b wait"})), graphFile);
        QCOMPARE(conflicts.size(), 1U);
        QCOMPARE(conflicts[0].object.text(), "r");
        QCOMPARE(ours.graphs.at(Id("a"))->nodes.size(), 3U);
    }

    void fieldsAreNotCarriedOverToAnotherTypeAndMovingANodeIsNoConflict() {
        const auto node = [](const std::string& members, int x) {
            return fmt::format("'root': 'r', 'nodes': {{'r': {{'name': 'r', {}}}}}, "
                               "'layout': {{'r': [{}, 0]}}",
                               members, x);
        };
        verifyMerge({graphFile, node("'type': 'patrol'", 0), node("'type': 'wait'", 1),
                     node("'type': 'patrol', 'fields': {'pause': 3}", 2), node("'type': 'wait'", 1),
                     "The node 'r' was given another type on one side, and changed on the other. "
                     "That stays as in ours.\n"});
    }

    void aMergePastALimitKeepsOneSide() {
        const auto storeys = [](char prefix) {
            std::vector<std::string> members(10);
            std::ranges::generate(members, [&, number = 0]() mutable {
                return fmt::format("'{}{}': {{'rows': ['f']}}", prefix, number++);
            });
            return projectWith(
                levelFile, oneCellWith(fmt::format("'storeys': {{{}}}", fmt::join(members, ","))));
        };
        Project ours = storeys('a');
        const std::string words = messagesOf(
            mergeFile(projectWith(levelFile, oneCellWith("")), ours, storeys('b'), levelFile));
        VERIFY_CONTAINS(words, "cannot hold the changes of both sides");
        QVERIFY(ours == storeys('a'));
    }

    void aListThatOnlyOneSideChangedComesOutAsThatSideHasIt() {
        const auto someOf = [](std::vector<std::string> items) {
            std::vector<std::string> list;
            for (int count = pick(0, 7); count > 0; --count) {
                const auto item = items.begin() + pick(0, static_cast<int>(items.size()));
                list.push_back(*item);
                items.erase(item);
            }
            return list;
        };
        QVERIFY(rc::check([&] {
            const auto base = someOf({"a", "b", "c", "d", "e", "f", "g"});
            const auto changed = someOf({"a", "b", "c", "d", "e", "f", "g"});
            RC_ASSERT(mergeLists(base, changed, base).items == changed);
            RC_ASSERT(mergeLists(base, base, changed).items == changed);
            RC_ASSERT(mergeLists(base, changed, changed).items == changed);
        }));
    }

    void randomEditsAllSurviveAnUnrelatedChangeToEveryFile() {
        const Project base = loadWarehouse();
        const Project noted = withNotes(base);
        QVERIFY(rc::check([&] {
            Project edited = editedRandomly(base);
            // Deleting a document does collide with a note in it.
            for (const std::string& file : differingFiles(base, edited)) {
                if (!writeProjectFile(edited, file)) {
                    takeProjectFile(edited, base, file);
                }
            }
            for (const auto& [side, other] : {std::pair{edited, noted}, {noted, edited}}) {
                Project merged = side;
                RC_ASSERT(messagesOf(mergeAllFiles(base, merged, other)) == std::string());
                for (const std::string& file : differingFiles(edited, merged)) {
                    for (const Change& change : diffFile(edited, merged, file)) {
                        RC_ASSERT(change.message.ends_with("has Note 1 instead of none."));
                    }
                }
                RC_ASSERT(writeProject(merged).at(base.fileName).find("\"note\": 1") !=
                          std::string::npos);
            }
        }));
    }

    void anyTwoEditsMergeAlikeFromEitherSideAndKeepAllThatWasAdded() {
        const Project base = loadWarehouse();
        QVERIFY(rc::check([&] {
            const Project ours = editedRandomly(base);
            const Project theirs = editedRandomly(base);
            Project merged = ours;
            Project swapped = theirs;
            const Problems conflicts = mergeAllFiles(base, merged, theirs);
            RC_ASSERT(mergeAllFiles(base, swapped, ours, {true}).size() == conflicts.size());
            RC_ASSERT(writeProject(merged) == writeProject(swapped));
            for (const Project* side : {&ours, &theirs}) {
                for (const ObjectRef& object : listAllObjects(*side)) {
                    RC_ASSERT(findName(base, object) || findName(merged, object));
                }
            }
            const Problems problems = validate(merged);
            for (const char* code : {"node.missing_child", "node.second_parent"}) {
                RC_ASSERT(std::ranges::count(problems, code, &Problem::code) == 0);
            }
        }));
    }

    void randomStrokesMergeAsIfCellByCell() {
        const Project base = loadWarehouse();
        const auto cellsOf = [](const Project& project) -> const CellGrid& {
            return project.levels.at(Id("warehouse"))->cells;
        };
        const auto painted = [&](const char* material) {
            Project project = base;
            const Cell corner{pick(0, 18), pick(0, 20)};
            project.levels.at(Id("warehouse"))
                .edit()
                .cells.fill({corner, corner + Cell{pick(0, 6), pick(0, 6)}}, Id(material));
            return project;
        };
        QVERIFY(rc::check([&] {
            const Project ours = painted("red");
            const Project theirs = painted("blue");
            Project merged = ours;
            const Problems conflicts = mergeAllFiles(base, merged, theirs);
            bool cross = false;
            for (int index = 0; index < 24 * 26; ++index) {
                const Cell cell{index % 24, index / 24};
                const bool isOurs = cellsOf(ours).materialAt(cell) == Id("red");
                cross = cross || (isOurs && cellsOf(theirs).materialAt(cell) == Id("blue"));
                RC_ASSERT(cellsOf(merged).materialAt(cell).text() ==
                          cellsOf(isOurs ? ours : theirs).materialAt(cell).text());
            }
            RC_ASSERT(conflicts.empty() == !cross);
        }));
    }

    void aDiffSpeaksOfNamesUnitsAndCells() {
        const Scratch scratch;
        scratch.copyWarehouseWithPlainGuard();
        const Project before = loadProject(scratch.file())->project;
        const QString level = "levels/warehouse.json";
        scratch.replace(level, "wall*24", "floor*2 . wall^5 wall*20");
        scratch.replace(level, "\"route\": \"3ehf7lbit1\"", "\"route\": \"2m5ik1kik9\"");
        scratch.replace(level, "\"Crate 4\"", "\"Box\"");
        scratch.replace(level, "[2.5, 0, 22.5],", "");
        scratch.replace("graphs/guard.json", "2.8", "3.5");
        scratch.replace("graphs/guard.json", "[0, 208]", "[9, 208]");
        scratch.write("assets/new.png", "x");
        Project after = loadProject(scratch.file())->project;
        removeObject(after, objectNamed(after, ObjectKind::Actor, "Crate 2"));
        addObject(after, ObjectKind::Level, "Attic");
        QCOMPARE(messagesOf(diffProjects(before, after)),
                 "Added the picture 'new.png'.\n"
                 "The node 'Chase' has Speed 3.5 m/s instead of 2.8 m/s.\n"
                 "The graph 'Guard' has 1 node moved on its canvas.\n"
                 "Added the level 'Attic'.\n"
                 "The level 'Warehouse' has 4 cells changed in columns 0 to 3, row 0 (2 now Floor, "
                 "1 at another height, 1 erased).\n"
                 "The actor 'Crate 4' is now the actor 'Box'.\n"
                 "The actor 'Yard guard' has Route (Patrol) 'Break-in' instead of 'Yard'.\n"
                 "Removed the actor 'Crate 2'.\n"
                 "The route 'Break-in' has 7 points instead of 8.\n");
    }

    void aDiffNamesExactlyTheFilesThatRandomEditsChanged() {
        const Project base = loadWarehouse();
        QVERIFY(rc::check([&] {
            const Project edited = editedRandomly(base);
            for (const std::string& file : differingFiles(base, edited)) {
                RC_ASSERT(diffFile(base, edited, file).empty() ==
                          (writeProjectFile(base, file) == writeProjectFile(edited, file)));
            }
        }));
    }
};

SANDTABLE_TEST(MergeTest);

} // namespace sandtable

#include "MergeTest.moc"
