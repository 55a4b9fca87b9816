#include "nav/mesh/MeshSearch.h"
#include "tests/nav/GridOracle.h"

namespace sandtable {
namespace {

/// From one end of a corridor of five cells to the other.
PathStatus alongGridCorridor(const NavInput& input) {
    return gridPath(input, {0.5, 0, 0.5}, {4.5, 0, 0.5}).status;
}

NavInput gridCorridorWith(const CellContent& middle) {
    CellGrid cells = drawCells({"....."});
    cells.fill({{2, 0}, {2, 0}}, middle);
    return inputOf(Terrain(cells, 1.0, drawingMaterials()));
}

} // namespace

/// What the grid makes of a level: where an agent can stand and step.
class NavGridTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void pointsBesideAboveOrFarFromTheCellsAreOffTheMesh() {
        const NavInput input = inputOf(openFloor(3, 3));
        for (const Vec3& off : {Vec3(-0.01, 0, 1), Vec3(3, 0, 1), Vec3(1, 0, 3), Vec3(1, 2, 1),
                                Vec3(1, -2, 1), Vec3(1e300, 0, -1e300)}) {
            QCOMPARE(gridPath(input, off, {1, 0, 1}).status, PathStatus::OffMesh);
            QCOMPARE(gridPath(input, {1, 0, 1}, off).status, PathStatus::OffMesh);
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
};

SANDTABLE_TEST(NavGridTest);

} // namespace sandtable

#include "NavGridTest.moc"
