#include "nav/grid/GridSearch.h"
#include "tests/nav/GridOracle.h"

#include <set>

namespace sandtable {
namespace {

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
