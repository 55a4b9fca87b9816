#include "base/JsonText.h"
#include "nav/Bake.h"
#include "nav/PathFinder.h"
#include "tests/support/Drawing.h"
#include "tests/support/Testing.h"

namespace sandtable {
namespace {

BakeSettings smallTiles() {
    BakeSettings settings = BakeSettings::from(Fields(agentTypeDescriptor()));
    settings.tileVoxels = 36;
    return settings;
}

NavMeshData bake(const std::vector<std::string>& rows, const NavMeshData* previous = nullptr) {
    return bakeNavMesh(drawTerrain(rows), smallTiles(), {Jobs()}, previous).value();
}

Result<NavMeshData> reread(const NavMeshData& mesh) {
    return readJson(toText(writeNavTiles(mesh)), "",
                    [&](Json& json) { return readNavTiles(json, mesh.settings); });
}

void flood(std::vector<std::string>& rows, int column, int row) {
    if (row >= 0 && column >= 0 && row < std::ssize(rows) && column < std::ssize(rows) &&
        rows[row][column] == '.') {
        rows[row][column] = 'o';
        for (const auto& [across, down] : {std::pair{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
            flood(rows, column + across, row + down);
        }
    }
}

std::vector<std::string> twoRoomsAndACell() {
    return {"......#......", "......#......", "......#...###", "..........#..", "......#...#.."};
}

} // namespace

class NavMeshTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aRandomPointIsWithinItsRadiusAndCanBeWalkedTo() {
        QVERIFY(rc::check([] {
            std::vector<std::string> rows = randomRows(12, 15);
            rows[5] = std::string(12, '#');
            PathFinder paths(bake(rows));
            const auto start = paths.nearestPoint({pick(0, 12) + 0.5, 0, pick(0, 5) + 0.5});
            RC_PRE(start.has_value());
            const Vec3 from = start.value_or(Vec3());
            const double radius = pick(0, 40) / 2.0;
            for (std::uint64_t seed = 0; seed < 20; ++seed) {
                const Vec3 point = paths.randomPointNear(from, radius, seed).value_or(Vec3(-99));
                RC_ASSERT(glm::distance(onGround(point), onGround(from)) <= radius + 1e-4);
                RC_ASSERT(paths.findPath(from, point).status == PathStatus::Complete);
            }
        }));
    }

    void randomPointsSpreadEvenlyOverTheCircle() {
        const PathFinder paths(bake(std::vector(24, std::string(24, '.'))));
        const Vec3 centre(11, 0, 13);
        std::array<int, 8> counts{}; // By quarter, and by the inner or outer half of the area.
        for (std::uint64_t seed = 0; seed < 4000; ++seed) {
            const Vec2 offset =
                onGround(paths.randomPointNear(centre, 8, seed).value_or(centre) - centre);
            ++counts.at((offset.x > 0 ? 1 : 0) + (offset.y > 0 ? 2 : 0) +
                        (glm::dot(offset, offset) > 32 ? 4 : 0));
        }
        QVERIFY(std::ranges::all_of(counts, [](int count) { return count > 420 && count < 580; }));
        QVERIFY(!paths.randomPointNear({-9, 0, 0}, 8, 0));
    }

    void aPathGoesThroughAOneMetreDoor() {
        const Path path =
            PathFinder(bake(twoRoomsAndACell())).findPath({4.5, 0, 0.5}, {8.5, 0, 0.5});
        QCOMPARE(path.status, PathStatus::Complete);
        VERIFY_NEAR(path.points.front(), Vec3(4.5, 0, 0.5), 1e-5);
        VERIFY_NEAR(path.points.back(), Vec3(8.5, 0, 0.5), 1e-5);
        // Round the wall's end, at the agent's radius from it: two legs of 3.1 m, and 1.75 m.
        VERIFY_NEAR(path.length(), 7.8, 0.4);
    }

    // Tiles are 4.5 m, so a border runs along the middle of the last row.
    void aCorridorThatATileBorderSplitsLengthwiseSurvives() {
        PathFinder paths(bake({"###", "###", "###", "###", "..."}));
        QCOMPARE(paths.findPath({0.5, 0, 4.5}, {2.5, 0, 4.5}).status, PathStatus::Complete);
    }

    void aPathOverOpenFloorIsStraight() {
        const std::vector<std::string> floor(30, std::string(30, '.'));
        QCOMPARE(PathFinder(bake(floor)).findPath({1, 0, 2}, {28, 0, 17}).points.size(), 2U);
    }

    // Detour reports all of these but the last two as a success.
    void eachWayOfFallingShortHasItsOwnStatus() {
        const NavMeshData mesh = bake(twoRoomsAndACell());
        PathFinder paths(mesh);
        const Vec3 start(1, 0, 1);
        QCOMPARE(paths.findPath(start, {12, 0, 4}).status, PathStatus::Unreachable);
        QVERIFY(paths.findPath(start, {12, 0, 4}).points.empty());
        const Path partial = paths.findPath(start, {12, 0, 4}, {.allowPartial = true});
        QCOMPARE(partial.status, PathStatus::Partial);
        VERIFY_NEAR(partial.points.back(), Vec3(12, 0, 4), 2.6);
        QCOMPARE(PathFinder(mesh, 4).findPath(start, {12, 0, 1}).status, PathStatus::OutOfBudget);
        QCOMPARE(paths.findPath(start, {6.5, 0, 0.5}).status, PathStatus::OffMesh);
        QCOMPARE(paths.findPath({1e300, 0, 0}, start).status, PathStatus::OffMesh);
    }

    void pathsJoinWhatTheCellsJoinAndStayOnTheFloor() {
        QVERIFY(rc::check([] {
            auto rows = randomRows(14, pick(0, 45));
            const Cell from{pick(0, 14), pick(0, 14)};
            rows[from.row][from.column] = '.';
            const Terrain terrain = drawTerrain(rows);
            PathFinder paths(bake(rows));
            flood(rows, from.column, from.row);
            for (int cell = 0; cell < 14 * 14; ++cell) {
                const Cell to{cell % 14, cell / 14};
                if (to == from || rows[to.row][to.column] == '#') {
                    continue;
                }
                const Path path = paths.findPath({from.column + 0.5, 0, from.row + 0.5},
                                                 {to.column + 0.5, 0, to.row + 0.5});
                RC_ASSERT((path.status == PathStatus::Complete) ==
                          (rows[to.row][to.column] == 'o'));
                for (std::size_t leg = 1; leg < path.points.size(); ++leg) {
                    RC_ASSERT(terrain.clearFraction(path.points[leg - 1], path.points[leg]) == 1.0);
                }
            }
        }));
    }

    void aRebakeKeepsDistantTilesAndEqualsAFullBakeOnOtherThreads() {
        QVERIFY(rc::check([] {
            auto rows = randomRows(16, 15);
            const NavMeshData before = bake(rows);
            char& cell = rows[pick(0, 10)][pick(0, 10)];
            cell = cell == '#' ? '.' : '#';
            const NavMeshData after = bake(rows, &before);
            const auto full = bakeNavMesh(drawTerrain(rows), smallTiles(), {UnrulyJobs()});
            RC_ASSERT(writeNavTiles(after) == writeNavTiles(*full));
            RC_ASSERT(after.tiles.back() == before.tiles.back());
        }));
    }

    void theExportedTilesReadBackExactly() {
        QVERIFY(rc::check([] {
            const NavMeshData mesh = bake(randomRows(16, pick(0, 50)));
            const NavMeshData read = reread(mesh).value();
            RC_ASSERT(read.tiles.size() == mesh.tiles.size());
            for (std::size_t index = 0; index < mesh.tiles.size(); ++index) {
                RC_ASSERT(read.tiles[index]->vertices == mesh.tiles[index]->vertices);
                RC_ASSERT(read.tiles[index]->polygons == mesh.tiles[index]->polygons);
            }
        }));
    }

    void aPolygonThatIsItsOwnNeighbourIsRefused() {
        NavMeshData mesh = bake(twoRoomsAndACell());
        NavTile damaged = *mesh.tiles[0];
        damaged.polygons[0].neighbours[1] = 0;
        mesh.tiles[0] = std::make_shared<NavTile>(damaged);
        QCOMPARE(reread(mesh).error().message,
                 "/0/polygons/0 does not share its edge 1 with its neighbour 0.");
    }

    void aLevelWithoutFloorHasAnEmptyMesh() {
        const NavMeshData mesh = bake({"##", "##"});
        QCOMPARE(mesh.polygonCount(), 0U);
        QCOMPARE(PathFinder(mesh).findPath({1, 0, 1}, {1, 0, 1}).status, PathStatus::OffMesh);
    }

    void aBakeThatCannotWorkIsRefusedBeforeItStarts() {
        const Terrain huge(CellGrid(4096, 4096), 1.0, {});
        QCOMPARE(bakeNavMesh(huge, {0.3, 0.05, 16}, {Jobs()}).error().code, "limit.navmesh_size");
        QCOMPARE(bakeNavMesh(huge, {10, 0.05, 512}, {Jobs()}).error().code, "bake.settings");
    }

    void aBakeReportsProgressAndCanBeCancelled() {
        const std::stop_source cancel;
        std::size_t tiles = 0;
        const auto progress = [&](std::size_t done, std::size_t) {
            tiles = done;
            if (done == 2) {
                cancel.request_stop();
            }
        };
        const auto mesh = bakeNavMesh(drawTerrain(twoRoomsAndACell()), smallTiles(),
                                      {Jobs(), cancel.get_token(), progress});
        QCOMPARE(mesh.error().code, "bake.cancelled");
        QCOMPARE(tiles, 2U);
    }
};

SANDTABLE_TEST(NavMeshTest);

} // namespace sandtable

#include "NavMeshTest.moc"
