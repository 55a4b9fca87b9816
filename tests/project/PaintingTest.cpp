#include "project/edits/Grounding.h"
#include "project/painting/DoorFitting.h"
#include "tests/support/Levels.h"
#include "tests/support/RandomLevelEdits.h"
#include "tests/support/Sketches.h"

namespace sandtable {
namespace {

struct Easel {
    explicit Easel(Cell size) { resizeLevel(project, canvas.level, size); }

    void put(const CellPatch& shape, const std::string& material) {
        paint(project, canvas, shape, {Ink::Kind::Material, {Id(material)}});
    }
    void putCell(Cell cell, const std::string& text) {
        paint(project, canvas, {{cell, cell}},
              {.content = parseCellContent(text).value_or(CellContent())});
    }
    CellGrid cells(const Layer& layer = {}) const {
        return cellsOf(*project.levels.at(canvas.level), {canvas.sheet.storey, layer});
    }
    QString sketch() const { return sketchOf(cells()); }

    Project project = projectFromTemplate(emptyTemplate);
    Canvas canvas{Id("main")};
};

/// One cell at a time, through their sides.
std::set<std::pair<int, int>> reachedFrom(const CellGrid& cells, Cell seed) {
    std::set<std::pair<int, int>> reached;
    for (std::vector waiting{seed}; !waiting.empty();) {
        const Cell cell = waiting.back();
        waiting.pop_back();
        if (cells.contains(cell) && cells.paintAt(cell) == cells.paintAt(seed) &&
            reached.emplace(cell.column, cell.row).second) {
            waiting.insert(waiting.end(), {cell + Cell{1, 0}, cell - Cell{1, 0}, cell + Cell{0, 1},
                                           cell - Cell{0, 1}});
        }
    }
    return reached;
}

PathStatus statusOfClimb(const Project& project, const Vec3& from, const Vec3& to) {
    const auto bundle = compile(project, {Jobs()}).draft;
    PathFinder paths(bundle->levels.front().navMeshes.begin()->second);
    return paths.findPath({.from = from, .to = to}).status;
}

} // namespace

class PaintingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aStrokeIsExactlyItsBrushAtEveryCellOfAnUnbrokenLine() {
        QVERIFY(rc::check([] {
            const Cell from{pick(4, 20), pick(4, 20)};
            const Cell to{pick(4, 20), pick(4, 20)};
            const int size = pick(1, 6);
            Easel stroked({24, 24});
            stroked.put(strokeShape(from, to, size), "wall");
            Easel dabbed({24, 24});
            const std::vector<Cell> line = cellsAlong(from, to);
            for (const Cell cell : line) {
                dabbed.put({brushAt(cell, {size, size})}, "wall");
            }
            RC_ASSERT(std::ssize(line) ==
                      std::abs(to.column - from.column) + std::abs(to.row - from.row) + 1);
            RC_ASSERT(stroked.cells() == dabbed.cells());
            RC_ASSERT(reachedFrom(stroked.cells(), from).size() ==
                      stroked.cells().countPaints()[1]);
            RC_ASSERT(stroked.cells().paintAt(to) == 1);
        }));
    }

    void rectanglesEllipsesAndRoomsHaveTheirShapes() {
        const CellRect bounds{{0, 0}, {6, 4}};
        for (const auto& [shape, sketch] :
             {std::pair{rectangleShape({{1, 1}, {9, 2}}),
                        "......./.wwwwww/.wwwwww/......./......."},
              {rectangleShape(bounds, 2), "wwwwwww/wwwwwww/ww...ww/wwwwwww/wwwwwww"},
              {ellipseShape(bounds), ".wwwww./wwwwwww/wwwwwww/wwwwwww/.wwwww."},
              {ellipseShape(bounds, 1), ".wwwww./ww...ww/w.....w/ww...ww/.wwwww."}}) {
            Easel easel({7, 5});
            easel.put(shape, "wall");
            QCOMPARE(easel.sketch(), sketch);
        }
        Easel easel({5, 3});
        paintRoom(easel.project, easel.canvas, {{0, 0}, {3, 2}}, Id("glass"));
        paintRoom(easel.project, easel.canvas, {{4, 0}, {4, 1}}, Id("floor"));
        QCOMPARE(easel.sketch(), "ggggw/gffgw/gggg.");
    }

    void anEllipseIsSymmetricTouchesItsBoxAndItsOutlineLetsNothingOut() {
        QVERIFY(rc::check([] {
            const Cell size{pick(1, 40), pick(1, 40)};
            Easel solid(size);
            Easel rim(size);
            solid.put(ellipseShape(solid.cells().bounds()), "wall");
            rim.put(ellipseShape(solid.cells().bounds(), pick(1, 4)), "wall");
            const CellGrid filled = solid.cells();
            const CellGrid outline = rim.cells();
            RC_ASSERT(turnedStamp({filled}, {false, true, true}).terrain == filled);
            RC_ASSERT(filled.paintAt({0, size.row / 2}) == 1 &&
                      filled.paintAt({size.column / 2, 0}) == 1);
            for (int index = 0; index < size.column * size.row; ++index) {
                const Cell cell{index % size.column, index / size.column};
                const bool isHollow = filled.paintAt(cell) != outline.paintAt(cell);
                for (int near = 0; isHollow && near < 9; ++near) {
                    RC_ASSERT(filled.paintAt(cell + Cell{(near % 3) - 1, (near / 3) - 1}) == 1);
                }
            }
        }));
    }

    void aFillTakesWhatAPlainSearchReaches() {
        QVERIFY(rc::check([] {
            CellGrid cells(12, 9);
            for (int walls = pick(0, 70); walls > 0; --walls) {
                const Cell cell{pick(0, 12), pick(0, 9)};
                cells.fill({cell, cell}, Id("wall"));
            }
            const Cell seed{pick(0, 12), pick(0, 9)};
            std::set<std::pair<int, int>> filled;
            // On a blank layer, as for data and art, the terrain alone bounds it.
            for (const auto& [first, last] : floodShape(CellGrid(12, 9), cells, seed)) {
                for (int column = first.column; column <= last.column; ++column) {
                    RC_ASSERT(filled.emplace(column, first.row).second);
                }
            }
            RC_ASSERT(filled == reachedFrom(cells, seed));
        }));
        QVERIFY(floodShape(CellGrid(2, 2), CellGrid(2, 2), {5, 5}).empty());
    }

    void eachInkChangesOnlyWhatItIsFor() {
        using enum Ink::Kind;
        for (const auto& [ink, result] :
             {std::pair{Ink{Material, {Id("wood")}}, "wood@1/e0.5 wood wood"},
              {{Raise, {}, -0.25}, "floor@0.75/e0.5 wall@-0.25^2 ."},
              {{Floor, {}, 2}, "floor@2 wall@2^2 ."},
              {{Wall, {}, 1.2}, "floor@1/e0.5 wall^1.2 ."},
              {{Wall, {}, 0}, "floor@1/e0.5 wall ."},
              {{}, ". . ."}}) {
            Easel easel({3, 1});
            easel.putCell({0, 0}, "floor@1/e0.5");
            easel.putCell({1, 0}, "wall^2");
            const Level start = *easel.project.levels.at(easel.canvas.level);
            for (int pass = 0; pass < 2; ++pass) {
                paint(easel.project, easel.canvas, {easel.cells().bounds()}, ink, &start);
            }
            QCOMPARE(textOfCells(easel.cells(), {0, 0}, 3), result);
        }
    }

    void aMirrorRepeatsCellsAndTurnsRampsRound() {
        for (const auto& [mirror, sketch] : {std::pair{Mirror::LeftRight, "f..f/..../...."},
                                             {Mirror::TopBottom, "f.../..../f..."},
                                             {Mirror::FourWays, "f..f/..../f..f"},
                                             {Mirror::HalfTurn, "f.../..../...f"}}) {
            Easel easel({4, 3});
            easel.canvas.mirror = mirror;
            easel.putCell({0, 0}, "floor/e1");
            QCOMPARE(easel.sketch(), sketch);
            QCOMPARE(easel.cells().contentAt({3, 0}).uphill == Side::West, sketch[3] == 'f');
        }
    }

    void turningAStampTwiceIsTurningItOnceByBoth() {
        QVERIFY(rc::check([] {
            Stamp stamp = stampOfTiles(Id("tiles"), {{0, 0}, {pick(0, 3), pick(0, 3)}});
            stamp.terrain.fill({{0, 0}, {0, 0}},
                               CellContent{Id("floor"), 0, 1, static_cast<Side>(pick(0, 4))});
            const Orientation first = randomOrientation();
            const Orientation second = randomOrientation();
            RC_ASSERT(turnedStamp(turnedStamp(stamp, first), second) ==
                      turnedStamp(stamp, first.then(second)));
        }));
        const Stamp turned =
            turnedStamp(stampOfTiles(Id("t"), {{0, 0}, {0, 1}}), Orientation::clockwise());
        QCOMPARE(textOfCells(turned.art.begin()->second, {0, 0}, 2), "t:0,1:dh t:0,0:dh");
        QCOMPARE(Orientation::clockwise().of(Side::East), Side::South);
    }

    void aStampRepeatsInsideAShapeAndItsEmptyCellsPaintNothing() {
        Easel easel({7, 2});
        easel.put({{{0, 0}, {0, 0}}}, "glass");
        easel.put({{{1, 1}, {6, 1}}}, "floor");
        const Stamp stamp = captureStamp(easel.project, easel.canvas, {{-3, 0}, {1, 0}});
        QCOMPARE(sketchOf(stamp.terrain), "g.");
        paintStamp(easel.project, easel.canvas, {{{1, 1}, {5, 1}}}, stamp, {5, 0});
        QCOMPARE(easel.sketch(), "g....../.gfgfgf");
    }

    void selectedCellsTakeTheirDataAlongUnlessItIsLocked() {
        Easel easel({5, 3});
        const Layer light{Layer::Kind::Data, Id("light")};
        const CellRect piece{{0, 0}, {2, 0}};
        easel.put({piece}, "floor");
        easel.putCell({0, 0}, "wall");
        paint(easel.project, {easel.canvas.level, {{}, light}}, {{{2, 0}, {2, 0}}},
              {.content = dataCell(0.5)});
        CellSelection selection(easel.project, easel.canvas, piece);
        selection.move(easel.project, easel.canvas, {1, 1});
        QCOMPARE(easel.sketch(), "...../.wff./.....");
        selection.turn(easel.project, easel.canvas, Orientation::clockwise());
        QCOMPARE(easel.sketch(), "..w../..f../..f..");
        QCOMPARE(sketchOf(easel.cells(light)), "...../...../..0..");

        setLayerLocked(easel.project, easel.canvas.level, light, true);
        selection.move(easel.project, easel.canvas, {2, 0}, true);
        clearCells(easel.project, easel.canvas, {{2, 1}, {2, 2}});
        QCOMPARE(easel.sketch(), "..w.w/....f/....f");
        QCOMPARE(sketchOf(easel.cells(light)), "...../...../..0..");
    }

    void aSelectionThatWandersAndComesBackLeavesTheLevelAsItWas() {
        QVERIFY(rc::check([] {
            Easel easel({24, 24});
            for (int shapes = 0; shapes < 6; ++shapes) {
                easel.put({CellRect::spanning(randomCell(), randomCell())},
                          anyOf(std::array{"wall", "floor", "glass"}));
            }
            const Project before = easel.project;
            const CellRect box =
                CellRect::spanning({pick(0, 24), pick(0, 24)}, {pick(0, 24), pick(0, 24)});
            CellSelection selection(easel.project, easel.canvas, box);
            const Cell away{pick(-box.last.column, 24 - box.first.column),
                            pick(-box.last.row, 24 - box.first.row)};
            selection.move(easel.project, easel.canvas, away);
            CellSelection undone = selection;
            selection.turn(easel.project, easel.canvas, Orientation::leftToRight());
            selection.move(easel.project, easel.canvas, Cell() - away);
            selection.turn(easel.project, easel.canvas, Orientation::leftToRight());
            RC_ASSERT(easel.project == before);
            const bool hasChanged = undone.follow(before, easel.canvas) && undone.cells() != box;
            // Unless the move made no difference, so that there is nothing to go back to.
            CellSelection(easel.project, easel.canvas, box).move(easel.project, easel.canvas, away);
            RC_ASSERT(!hasChanged || easel.project == before);
        }));
    }

    void aDoorSpansAGapOrOpensAWallAndAFillOfDataStopsAtIt() {
        for (const auto& [wall, clicked, opened] : {std::tuple{"#...##", Cell{2, 1}, "wfffww"},
                                                    {"######", {2, 1}, "wwffww"},
                                                    {"######", {5, 1}, "wwwwff"}}) {
            LevelKit kit({"......", wall, "......"});
            const Terrain terrain = resolveTerrain(kit.project, kit.level);
            const Storey& ground = terrain.storeys().front();
            fitDoor(kit.project, kit.addActor("door", {}), ground, 1,
                    planDoor(ground, 1, clicked).value_or(DoorSpan()));
            paint(kit.project, {kit.level}, {{{0, 0}, {0, 0}}}, {Ink::Kind::Raise, {}, 1});
            const LevelDefinition level = resolveLevel(kit.project, kit.level);
            QCOMPARE(sketchOf(level.terrain.cells(), {{0, 1}, {5, 1}}), opened);
            QCOMPARE(blockOf(level.doors.at(0).fields).size.x, QString(opened).count('f'));
            const CellGrid bounds = fillBoundsOf(level, level.terrain.storeys().front());
            QVERIFY(floodShape(CellGrid(6, 3), bounds, {3, 0}) == CellPatch({{{0, 0}, {5, 0}}}));
        }
    }

    void objectsFollowTheirFloorTheirStoreyAndTheSizeOfACell() {
        LevelKit kit({"....", "...."});
        const ObjectRef storey = addStorey(kit.project, kit.level).value_or(ObjectRef());
        paint(kit.project, {kit.level, {storey.id}}, {{{2, 0}, {3, 1}}},
              {.content = {Id("floor")}});
        const std::array actors{kit.addActor("crate", {0.5, 0, 0.5}),
                                kit.addActor("crate", {0.5, 2, 0.5}),
                                kit.addActor("crate", {2.5, 3, 0.5})};
        kit.add(ObjectKind::Trigger, {});
        const Terrain before = resolveTerrain(kit.project, kit.level);
        paint(kit.project, {kit.level}, {{{0, 0}, {3, 0}}}, {Ink::Kind::Raise, {}, 0.5});
        followFloors(kit.project, kit.level, before);
        addStorey(kit.project, kit.level);
        kit.set(storey, storeyDescriptor(), {{"elevation", 4.0}});
        kit.set({ObjectKind::Level, kit.level}, levelDescriptor(), {{"cell_size", 2.0}});
        QCOMPARE(resolveActor(kit.project, actors[0]).position, Vec3(1, 0.5, 1));
        QCOMPARE(resolveActor(kit.project, actors[1]).position, Vec3(1, 2, 1));
        QCOMPARE(resolveActor(kit.project, actors[2]).position, Vec3(5, 4, 1));
        QCOMPARE(blockOf(resolveLevel(kit.project, kit.level).triggers[0].fields).size,
                 Vec3(8, 2, 8));
        removeObject(kit.project, storey);
        QCOMPARE(listPlaced(kit.project, kit.level).size(), 3U);
    }

    void aSlopeMeetsTheFloorThatItLeadsToUpOrDown() {
        for (const auto& [drag, form, cells] :
             {std::tuple{SlopeDrag{{1, 0}, {2, 0}}, SlopeForm::Ramp,
                         "floor wood/e0.75 wood@0.75/e0.75 floor@1.5"},
              {{{1, 0}, {2, 0}}, SlopeForm::Stairs, "floor wood@0.5 wood@1 floor@1.5"},
              {{{3, 0}, {2, 0}}, SlopeForm::Ramp, "floor floor wood/e0.75 wood@0.75/e0.75"},
              {{{1, 0}, {0, 0}}, SlopeForm::Ramp, "wood@0.5/w0.5 wood/w0.5 floor floor@1.5"},
              {{{0, 0}, {1, 0}, true, 0.3},
               SlopeForm::Ramp,
               "wood/s0.3 wood/s0.3 floor floor@1.5"}}) {
            Easel easel({4, 1});
            easel.put({easel.cells().bounds()}, "floor");
            easel.putCell({3, 0}, "floor@1.5");
            paintSlope(easel.project, easel.canvas, planSlope(easel.project, easel.canvas, drag),
                       form, Id("wood"));
            QCOMPARE(textOfCells(easel.cells(), {0, 0}, 4), cells);
        }
    }

    void theShortestRampAndStairsToTheStoreyAboveCanBeWalkedAndShorterOnesCannot() {
        for (const auto& [form, length, status] :
             {std::tuple{SlopeForm::Ramp, 3, PathStatus::Complete},
              {SlopeForm::Ramp, 2, PathStatus::Unreachable},
              {SlopeForm::Stairs, 7, PathStatus::Complete},
              {SlopeForm::Stairs, 5, PathStatus::Unreachable}}) {
            Easel easel({16, 7});
            easel.put({easel.cells().bounds()}, "floor");
            const Canvas upper{
                easel.canvas.level,
                {addStorey(easel.project, easel.canvas.level).value_or(ObjectRef()).id}};
            paint(easel.project, upper, {easel.cells().bounds()}, {.content = {Id("floor")}});
            const Slope slope = planSlope(easel.project, easel.canvas, {{3, 2}, {2 + length, 3}});
            paintSlope(easel.project, easel.canvas, slope, form, {});
            QCOMPARE(statusOfClimb(easel.project, {1, 0, 3}, {14, 3, 3}), status);
        }
    }

    void resizingAtTheLeftKeepsObjectsOnTheirCells() {
        LevelKit kit({"#..", "..."});
        const ObjectRef crate = kit.addActor("crate", {1.5, 0, 0.5});
        resizeLevel(kit.project, kit.level, {4, 2}, {2, -1});
        QCOMPARE(sketchOf(kit.project.levels.at(kit.level)->cells), "..ff/....");
        QCOMPARE(resolveActor(kit.project, crate).position, Vec3(3.5, 0, -0.5));
        addStorey(kit.project, kit.level);
        VERIFY_CONTAINS(whyNotResize(*kit.project.levels.at(kit.level), {4096, 4096}).value_or(""),
                        "past the limit of 16777216");
    }
};

SANDTABLE_TEST(PaintingTest);

} // namespace sandtable

#include "PaintingTest.moc"
