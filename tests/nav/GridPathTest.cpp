#include "nav/grid/GridSearch.h"
#include "nav/mesh/MeshSearch.h"
#include "tests/nav/GridOracle.h"

#include <set>

namespace sandtable {
namespace {

constexpr std::array gridAlgorithms{Algorithm::BreadthFirst, Algorithm::BestFirst,
                                    Algorithm::Dijkstra, Algorithm::AStar, Algorithm::Preprocessed};

GridOracle randomPlainGrid() {
    GridOracle grid{randomRows(pick(2, 28), pick(0, 45))};
    grid.rows.resize(pick(1, grid.width() + 1));
    for (int walls = pick(0, 5); walls > 0; --walls) {
        const auto [first, last] = CellRect::spanning(grid.anyCell(), grid.anyCell());
        const bool isUpright = pick(0, 2) == 0;
        for (int row = first.row; row <= (isUpright ? last.row : first.row); ++row) {
            std::fill_n(grid.rows[row].begin() + first.column,
                        isUpright ? 1 : last.column - first.column + 1, '#');
        }
    }
    return grid;
}

GridOracle randomVariedGrid() {
    GridOracle grid = randomPlainGrid();
    grid.rules = {pick(0, 3) != 0, static_cast<CornerRule>(pick(0, 3))};
    for (int patches = pick(0, 2) * pick(0, (grid.count() / 3) + 1); patches > 0; --patches) {
        const Cell cell = grid.anyCell();
        grid.rows[cell.row][cell.column] = "mmr "[pick(0, 4)];
    }
    // Past sixteen short cuts, the estimate is worked out in another way.
    grid.links.resize(std::array{0, 1, 3, 30}[pick(0, 4)]);
    int number = 0;
    for (NavLink& link : grid.links) {
        link = {
            Id(std::to_string(++number)),      middleOf(grid.anyCell()), middleOf(grid.anyCell()),
            static_cast<LinkKind>(pick(0, 3)), pick(0, 2) == 0,          pick(0, 8) / 2.0};
    }
    return grid;
}

void checkGridPath(const GridOracle& grid, const Path& path, Cell from, Cell to) {
    RC_ASSERT(path.points.front() == middleOf(from) && path.points.back() == middleOf(to));
    const GridOracle::Walk walk = grid.follow(path);
    RC_ASSERT(std::abs(walk.cost - path.cost) < 1e-6);
    RC_ASSERT(std::abs(walk.length - path.length()) < 1e-6);
}

void checkGridQuery(const GridOracle& grid, GridSearch& search, Cell from, Cell to) {
    const double least = grid.costsFrom(from)[grid.indexOf(to)];
    for (const Algorithm algorithm : gridAlgorithms) {
        const Path path = search.findPath(middleOf(from), middleOf(to), {{algorithm}});
        if (!grid.isOpen(from) || !grid.isOpen(to)) {
            RC_ASSERT(path == Path{PathStatus::OffMesh});
        } else if (least == noGridWay) {
            RC_ASSERT(path == Path{PathStatus::Unreachable}); // With no search.
        } else {
            RC_ASSERT(path.status == PathStatus::Complete);
            checkGridPath(grid, path, from, to);
            RC_ASSERT(algorithm < Algorithm::Dijkstra || std::abs(path.cost - least) < 1e-4);
            RC_ASSERT(algorithm != Algorithm::BreadthFirst ||
                      grid.follow(path).moves == grid.costsFrom(from, true)[grid.indexOf(to)]);
        }
    }
}

void checkGridQueries(const GridOracle& grid) {
    GridSearch search(grid.input(), grid.rules);
    for (int query = 0; query < 12; ++query) {
        checkGridQuery(grid, search, grid.anyCell(), grid.anyCell());
    }
}

Path gridPath(const NavInput& input, const Vec3& from, const Vec3& to,
              const GridRules& rules = {}) {
    return GridSearch(input, rules).findPath(from, to);
}

/// From one end of a corridor of five cells to the other.
PathStatus alongGridCorridor(const NavInput& input) {
    return gridPath(input, {0.5, 0, 0.5}, {4.5, 0, 0.5}).status;
}

NavInput gridCorridorWith(const CellContent& middle) {
    CellGrid cells = drawCells({"....."});
    cells.fill({{2, 0}, {2, 0}}, middle);
    return inputOf(Terrain(cells, 1.0, drawingMaterials()));
}

/// At every step, the cell that is closed was open, and its parent was closed before it.
void checkGridTrace(const GridOracle& grid, const SearchTrace& trace, Cell from) {
    std::map<int, std::uint32_t> closedAt;
    std::set<std::uint32_t> steps;
    for (const SearchTrace::Visit& visit : trace.visits) {
        RC_ASSERT(closedAt.emplace(grid.indexOf(cellUnder(visit.at)), visit.closed).second);
        RC_ASSERT(visit.opened < visit.closed);
        RC_ASSERT(visit.closed == UINT32_MAX ||
                  (visit.closed <= trace.steps && steps.insert(visit.closed).second));
    }
    RC_ASSERT(trace.visits.front().at == middleOf(from) && trace.visits.front().closed == 1U);
    for (const SearchTrace::Visit& visit : std::span(trace.visits).subspan(1)) {
        const Cell cell = cellUnder(visit.at);
        std::uint32_t firstNeighbour = UINT32_MAX;
        for (const auto& [index, closed] : closedAt) {
            const Cell other = grid.cellAt(index);
            const bool touches =
                std::max(std::abs(other.column - cell.column), std::abs(other.row - cell.row)) == 1;
            firstNeighbour = touches && grid.stepCost(other, cell) < noGridWay
                                 ? std::min(firstNeighbour, closed)
                                 : firstNeighbour;
        }
        RC_ASSERT(visit.opened == firstNeighbour);
        RC_ASSERT(closedAt.at(grid.indexOf(cellUnder(visit.from))) <= trace.steps);
    }
}

} // namespace

class GridPathTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyAlgorithmKeepsItsPromiseOnPlainGrids() {
        QVERIFY(GridSearch(inputOf(Rows{".#", ".."}), {}).grid().isPlain());
        QVERIFY(rc::check([] { checkGridQueries(randomPlainGrid()); }));
    }

    void everyAlgorithmKeepsItsPromiseWithCostsLinksAndOtherRules() {
        QVERIFY(rc::check([] { checkGridQueries(randomVariedGrid()); }));
    }

    void preprocessedIsOptimalToEveryCell() {
        QVERIFY(rc::check([] {
            const GridOracle grid = pick(0, 3) == 0 ? randomVariedGrid() : randomPlainGrid();
            GridSearch search(grid.input(), grid.rules);
            const Cell from = grid.anyCell();
            const std::vector<double> costs = grid.costsFrom(from);
            for (int index = 0; index < grid.count() && grid.isOpen(from); ++index) {
                const Path path = search.findPath(middleOf(from), middleOf(grid.cellAt(index)));
                RC_ASSERT((costs[index] == noGridWay ? path.points.empty()
                                                     : std::abs(path.cost - costs[index]) < 1e-4));
            }
        }));
    }

    void neitherThreadsNorEarlierQueriesChangeAnAnswer() {
        QVERIFY(rc::check([] {
            const GridOracle grid = pick(0, 2) == 0 ? randomVariedGrid() : randomPlainGrid();
            GridSearch used(grid.input(), grid.rules);
            used.preprocess(UnrulyJobs());
            for (int query = 0; query < 3; ++query) {
                const Cell from = grid.anyCell();
                const Cell to = grid.anyCell();
                checkGridQuery(grid, used, from, to);
                RC_ASSERT(used.findPath(middleOf(from), middleOf(to)) ==
                          gridPath(grid.input(), middleOf(from), middleOf(to), grid.rules));
            }
        }));
    }

    void preprocessingSavesSearchingInADeadEnd() {
        for (const CornerRule corners : {CornerRule::Never, CornerRule::Always}) {
            Rows rows = openFloor(40, 40);
            std::for_each(rows.begin() + 1, rows.end(), [](std::string& row) { row[20] = '#'; });
            GridSearch search(inputOf(rows), {true, corners});
            const auto searched = [&](Algorithm algorithm) {
                return search.findPath({15, 0, 39}, {25, 0, 39}, {{algorithm}}).searched;
            };
            QVERIFY(searched(Algorithm::Preprocessed) * 2 < searched(Algorithm::AStar));
            QVERIFY(searched(Algorithm::AStar) < searched(Algorithm::Dijkstra));
        }
    }

    void aPartialPathEndsAtTheNearestCellThatCanBeReached() {
        QVERIFY(rc::check([] {
            const GridOracle grid = randomVariedGrid();
            const Cell from = grid.anyCell();
            const Vec3 goal = middleOf({pick(-3, 30), pick(-3, 30)});
            const Path path = GridSearch(grid.input(), grid.rules)
                                  .findPath(middleOf(from), goal, {.allowPartial = true});
            if (!grid.isOpen(from)) {
                RC_ASSERT(path == Path{PathStatus::OffMesh});
                return;
            }
            const std::vector<double> costs = grid.costsFrom(from);
            double nearest = noGridWay;
            for (int index = 0; index < grid.count(); ++index) {
                nearest = costs[index] < noGridWay
                              ? std::min(nearest, glm::distance(middleOf(grid.cellAt(index)), goal))
                              : nearest;
            }
            RC_ASSERT(path.status == (nearest == 0 ? PathStatus::Complete : PathStatus::Partial));
            RC_ASSERT(glm::distance(path.points.back(), goal) == nearest);
            checkGridPath(grid, path, from, cellUnder(path.points.back()));
        }));
    }

    void aBudgetOfJustEnoughIsEnough() {
        GridSearch search(inputOf(Rows{"..#....", "..#.#..", "....#.."}), {});
        for (const Algorithm algorithm : gridAlgorithms) {
            const auto within = [&](std::size_t budget) {
                return search.findPath({0, 0, 0}, {6, 0, 2}, {{algorithm, budget}});
            };
            const Path whole = within(0);
            QCOMPARE(within(whole.searched), whole);
            QCOMPARE(within(whole.searched - 1),
                     (Path{.status = PathStatus::OutOfBudget, .searched = whole.searched - 1}));
        }
    }

    void pointsBesideAboveOrFarFromTheCellsAreOffTheMesh() {
        const NavInput input = inputOf(openFloor(3, 3));
        for (const Vec3& off : {Vec3(-0.01, 0, 1), Vec3(3, 0, 1), Vec3(1, 0, 3), Vec3(1, 2, 1),
                                Vec3(1, -2, 1), Vec3(1e300, 0, -1e300)}) {
            QCOMPARE(gridPath(input, off, {1, 0, 1}).status, PathStatus::OffMesh);
            QCOMPARE(gridPath(input, {1, 0, 1}, off).status, PathStatus::OffMesh);
        }
    }

    void lengthsAndCostsAreInMetresWhateverTheCellSize() {
        for (const double size : {0.1, 2.5}) {
            GridSearch search(inputOf(Terrain(drawCells({"m#m", "mmm"}), size, drawingMaterials())),
                              {});
            for (const Algorithm algorithm : gridAlgorithms) {
                const Path path = search.findPath({0, 0, 0}, {2.5 * size, 0, 0}, {{algorithm}});
                QCOMPARE(path.points.size(), 4U);
                VERIFY_NEAR(path.length(), 4 * size, 1e-9);
                VERIFY_NEAR(path.cost, 20 * size, 1e-9);
            }
        }
    }

    void aStepIsTakenUpToTheAgentsClimb() {
        for (const double sign : {1.0, -1.0}) {
            QCOMPARE(alongGridCorridor(gridCorridorWith({Id("."), 0.4 * sign})),
                     PathStatus::Complete);
            QCOMPARE(alongGridCorridor(gridCorridorWith({Id("."), 0.41 * sign})),
                     PathStatus::Unreachable);
        }
    }

    void aRampIsWalkedUpToTheAgentsSlopeInEveryDirection() {
        for (const Side side : {Side::East, Side::South, Side::West, Side::North}) {
            const Cell step = gridSteps[2 * static_cast<std::size_t>(side)];
            const Cell foot{1 - step.column, 1 - step.row};
            const Cell top{1 + step.column, 1 + step.row};
            const auto climb = [&](double rise) {
                CellGrid cells(3, 3);
                cells.fill({foot, foot}, Id("."));
                cells.fill({{1, 1}, {1, 1}}, {Id("."), 0, rise, side});
                cells.fill({top, top}, CellContent{Id("."), rise});
                return gridPath(inputOf(Terrain(cells, 1.0, drawingMaterials())), middleOf(foot),
                                middleOf(top) + Vec3(0, rise, 0));
            };
            VERIFY_NEAR(climb(1.0).length(), 2 * std::hypot(1, 0.5), 1e-9);
            QCOMPARE(climb(1.01).status, PathStatus::Unreachable);
        }
    }

    void aBridgeIsReachedByItsRampAndWalkedUnder() {
        GridSearch search(inputOf(bridgeTerrain()), {});
        const double least =
            search.findPath({14.5, 0, 5.5}, {14.5, 3, 5.5}, {{Algorithm::Dijkstra}}).cost;
        for (const Algorithm algorithm : gridAlgorithms) {
            const Path up = search.findPath({14.5, 0, 5.5}, {14.5, 3, 5.5}, {{algorithm}});
            QCOMPARE(up.points.back(), Vec3(14.5, 3, 5.5));
            QVERIFY(up.length() > 24);
            QVERIFY(up.links.empty());
            QVERIFY(algorithm < Algorithm::Dijkstra || std::abs(up.cost - least) < 1e-6);
        }
        QCOMPARE(search.findPath({14.5, 0, 1.5}, {14.5, 0, 10.5}).length(), 9.0);
    }

    void theCheapestAlgorithmsAgreeOnLevelsWithStoreys() {
        QVERIFY(rc::check([] {
            GridSearch search(randomLevel(16),
                              {pick(0, 3) != 0, static_cast<CornerRule>(pick(0, 3))});
            for (int query = 0; query < 10; ++query) {
                const Vec3 from = randomPoint(16);
                const Vec3 to = randomPoint(16) + Vec3(0, 3 * pick(0, 2), 0);
                const Path least = search.findPath(from, to, {{Algorithm::Dijkstra}, true});
                RC_ASSERT(least.status != PathStatus::Unreachable);
                for (const Algorithm algorithm : {Algorithm::AStar, Algorithm::Preprocessed}) {
                    const Path path = search.findPath(from, to, {{algorithm}, true});
                    RC_ASSERT(path.status == least.status &&
                              std::abs(path.cost - least.cost) < 1e-4);
                }
            }
        }));
    }

    void anAgentNeedsItsHeightUnderAStoreyOrAMesh() {
        for (const auto& [room, status] :
             {std::pair{1.81, PathStatus::Complete}, {1.79, PathStatus::Unreachable}}) {
            const Terrain ground = drawTerrain({"....."});
            const Storey roof(Id("roof"), "Roof", room + Storey::slabThickness,
                              drawCells({"  .  "}), drawingMaterials());
            QCOMPARE(alongGridCorridor(inputOf(Terrain({ground.storeys().front(), roof}, 1.0))),
                     status);
            QCOMPARE(alongGridCorridor(inputOf(withMeshes(
                         ground, {placeMesh(meshOfBoxes({{{2, room, 0}, {3, 3, 1}}}))}))),
                     status);
        }
    }

    void aThinMeshBetweenCellsIsNotWalkedThrough() {
        const auto with = [](const Rows& rows, const Box& box) {
            return inputOf(withMeshes(drawTerrain(rows), {placeMesh(meshOfBoxes({box}))}));
        };
        QCOMPARE(alongGridCorridor(with({"....."}, {{1.9, 0, -1}, {2.1, 2, 2}})),
                 PathStatus::Unreachable);
        QCOMPARE(alongGridCorridor(with({"....."}, {{1.9, 0, -1}, {2.1, 0.3, 2}})),
                 PathStatus::Complete);
        // A rail, with nothing at the height of a step.
        QCOMPARE(alongGridCorridor(with({"....."}, {{1.9, 0.9, -1}, {2.1, 1, 2}})),
                 PathStatus::Unreachable);
        // A pillar on the corner that four cells share.
        QCOMPARE(gridPath(with({"..", ".."}, {{0.7, 0, 0.7}, {1.3, 3, 1.3}}), {0.5, 0, 0.5},
                          {1.5, 0, 1.5})
                     .length(),
                 2.0);
    }

    void anAreaChangesTheCostAndALaterOneWins() {
        NavInput input = inputOf(Rows{"....."});
        const auto add = [&](const char* material, double height = 0) {
            input.areas.push_back({blockAt({2.5, height, 0.5}, {1, 2, 1}), Id(material)});
            return gridPath(input, {0.5, 0, 0.5}, {4.5, 0, 0.5});
        };
        QCOMPARE(add("#", 3).cost, 4.0);
        QCOMPARE(add("m").cost, 8.0);
        QCOMPARE(add("r").cost, 3.5);
        QCOMPARE(add("#").status, PathStatus::Unreachable);
    }

    void anAreaOpensNothingThatIsShutJustAsOnTheNavmesh() {
        for (const char* row : {"..m..", "..#..", "....."}) {
            NavInput input = inputOf(Rows{row});
            input.settings.costs[Id("m")] = 0;
            const Block middle = blockAt({2.5, 0, 0.5}, {1, 2, 1});
            input.areas = {{middle, Id(row[2] == '.' ? "#" : ".")}, {middle, Id("r")}};
            QCOMPARE(alongGridCorridor(input), PathStatus::Unreachable);
            QCOMPARE(MeshSearch(bake(input)).findPath({0.5, 0, 0.5}, {4.5, 0, 0.5}).status,
                     PathStatus::Unreachable);
        }
    }

    void aClosedDoorAcrossTheLevelLetsNoPathThroughAtAnyAngle() {
        QVERIFY(rc::check([] {
            NavInput input = inputOf(openFloor(12, 12));
            const Block door =
                blockAt(randomPoint(2) + Vec3(5, 0, 5), {40, 2, 0.2}, 15 * pick(0, 24));
            const Vec3 from = door.place.toLevel({0, 0, -4});
            const Vec3 to = door.place.toLevel({0, 0, 4});
            const GridRules rules{true, static_cast<CornerRule>(pick(0, 3))};
            input.doors = {{Id("door"), door, false}};
            RC_ASSERT(gridPath(input, from, to, rules).status == PathStatus::Unreachable);
            input.doors.front().isOpen = true;
            RC_ASSERT(gridPath(input, from, to, rules).status == PathStatus::Complete);
            input.obstacles = {door};
            RC_ASSERT(gridPath(input, from, to, rules).status == PathStatus::Unreachable);
        }));
    }

    void aSmallTurnedObstacleOnACornerIsWalkedRound() {
        NavInput input = inputOf(openFloor(2, 2));
        input.obstacles = {blockAt({1, 0, 1}, {0.3, 1, 0.3}, 45)};
        QCOMPARE(gridPath(input, {0.5, 0, 0.5}, {1.5, 0, 1.5}).length(), 2.0);
        // One that fills a cell has its corner cut like a wall's.
        input.obstacles = {blockAt({1.5, 0, 0.5}, {1, 1, 1})};
        QCOMPARE(gridPath(input, {0.5, 0, 0.5}, {1.5, 0, 1.5}, {true, CornerRule::PastOne})
                     .points.size(),
                 2U);
    }

    void anObstacleBlocksUnlessItIsSteppedOverOrWalkedUnder() {
        const auto past = [](double underside, double height) {
            NavInput input = inputOf(Rows{"....."});
            input.obstacles = {blockAt({2.5, underside, 0.5}, {0.3, height, 0.3})};
            return alongGridCorridor(input);
        };
        QCOMPARE(past(0, 0.39), PathStatus::Complete);
        QCOMPARE(past(0, 0.41), PathStatus::Unreachable);
        QCOMPARE(past(1.79, 1), PathStatus::Unreachable);
        QCOMPARE(past(1.81, 1), PathStatus::Complete);
    }

    void anAgentInAClosingDoorStepsOutOnItsOwnSide() {
        NavInput input = inputOf(Rows{"....."});
        input.doors = {{Id("door"), blockAt({2.5, 0, 0.5}, {1, 2, 0.2}, 90), false}};
        QCOMPARE(gridPath(input, {2.2, 0, 0.5}, {0.5, 0, 0.5}).status, PathStatus::Complete);
        QCOMPARE(gridPath(input, {2.2, 0, 0.5}, {4.5, 0, 0.5}).status, PathStatus::Unreachable);
    }

    void aOneWayTeleportHasNoLengthAndIsShutByADoor() {
        NavInput input = inputOf(Rows{"..#.."});
        input.links = {{Id("gate"), {1.5, 0, 0.5}, {3.5, 0, 0.5}, LinkKind::Teleport, false, 7}};
        const Path path = gridPath(input, {0.5, 0, 0.5}, {4.5, 0, 0.5});
        QCOMPARE(path.links, (std::vector<PathLink>{{2, Id("gate"), LinkKind::Teleport}}));
        QCOMPARE(path.length(), 2.0);
        QCOMPARE(path.cost, 9.0);
        QCOMPARE(gridPath(input, {4.5, 0, 0.5}, {0.5, 0, 0.5}), Path{PathStatus::Unreachable});
        input.doors = {{Id("door"), blockAt({1.5, 0, 0.5}, {1, 2, 0.2}, 90), false}};
        QCOMPARE(alongGridCorridor(input), PathStatus::Unreachable);
    }

    void aTraceReplaysTheOpenAndClosedLists() {
        QVERIFY(rc::check([] {
            GridOracle grid{randomRows(10, 20),
                            {pick(0, 2) == 0, static_cast<CornerRule>(pick(0, 3))}};
            grid.rows[0] = "..mmrr....";
            const Cell from{pick(0, 10), 0};
            GridSearch search(grid.input(), grid.rules);
            const Vec3 goal = middleOf(grid.anyCell());
            SearchTrace trace;
            PathOptions options{{gridAlgorithms[pick(0, 4)]}, true};
            const Path untraced = search.findPath(middleOf(from), goal, options);
            options.trace = &trace;
            RC_ASSERT(search.findPath(middleOf(from), goal, options) == untraced);
            RC_ASSERT(trace.steps == untraced.searched);
            RC_ASSERT(
                std::ranges::find(trace.visits, untraced.points.back(), &SearchTrace::Visit::at)
                    ->closed == trace.steps);
            checkGridTrace(grid, trace, from);
        }));
    }

    void dijkstraClosesCellsInOrderOfCost() {
        const GridOracle grid{{"..m..", ".#mr.", "..rr.", ".#..."}};
        SearchTrace trace;
        GridSearch(grid.input(), {})
            .findPath({0, 0, 0}, {4, 0, 0}, {{Algorithm::Dijkstra}, false, &trace});
        std::ranges::sort(trace.visits, {}, &SearchTrace::Visit::closed);
        const std::vector<double> costs = grid.costsFrom({0, 0});
        QVERIFY(trace.steps > 12);
        QVERIFY(std::ranges::is_sorted(
            std::span(trace.visits).first(trace.steps), {}, [&](const SearchTrace::Visit& visit) {
                return roundTo(costs[grid.indexOf(cellUnder(visit.at))], 1e6);
            }));
    }

    void anAnswerWithNoSearchLeavesNoEarlierTrace() {
        GridSearch search(inputOf(Rows{".#.#.", "...#."}), {});
        for (const Vec3& goal : {Vec3(0, 0, 1), Vec3(4, 0, 0), Vec3(9, 0, 9)}) {
            SearchTrace trace;
            search.findPath({0, 0, 0}, {2, 0, 0}, {.trace = &trace});
            QVERIFY(trace.steps > 0);
            QCOMPARE(search.findPath({0, 0, 0}, goal, {.trace = &trace}).searched, 0U);
            QVERIFY(trace.steps == 0 && trace.visits.empty());
        }
    }
};

SANDTABLE_TEST(GridPathTest);

} // namespace sandtable

#include "GridPathTest.moc"
