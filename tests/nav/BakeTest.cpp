#include "base/JsonText.h"
#include "nav/mesh/MeshSearch.h"
#include "nav/tiling/BakeLimits.h"
#include "tests/support/Baking.h"

namespace sandtable {
namespace {

PathStatus statusBetween(const NavInput& input, const Vec3& from, const Vec3& to) {
    return MeshSearch(bake(input)).findPath(from, to).status;
}

std::string textOf(const NavMeshPointer& mesh) {
    return toText(writeNavTiles(mesh->tiles()));
}

Result<NavTiles> reread(const NavTiles& tiles, const NavInput& input) {
    return readJson(toText(writeNavTiles(tiles)), "",
                    [&](Json& json) { return readNavTiles(json, input); });
}

void changeAtRandom(NavInput& input, int side) {
    std::vector<Storey> storeys = input.terrain.storeys();
    std::vector<PlacedMesh> meshes = input.terrain.meshes();
    const int kind = pick(0, 8);
    if (kind < 3) {
        Storey& storey = storeys[pick(0, 2)];
        CellGrid cells = storey.cells();
        const Cell cell{pick(0, side), pick(0, side)};
        cells.fill({cell, {cell.column + pick(0, 3), cell.row}},
                   CellContent{Id(std::string(".#mr").substr(pick(0, 5), 1)), pick(0, 2) * 0.3});
        storey = Storey(storey.id(), storey.name(), storey.elevation(), cells, drawingMaterials());
    } else if (kind == 3) {
        meshes[0] = placeMesh(meshes[0].geometry,
                              randomPoint(2 * side) - Vec3(side / 2, 0, side / 2), pick(0, 360));
    } else if (kind == 4) {
        input.areas.insert(input.areas.begin(),
                           {blockAt(randomPoint(side), {3, 1, 2}, pick(0, 360)), Id("r")});
    } else if (kind == 5) {
        input.doors[0].block = blockAt(randomPoint(side), {3, 2, 0.2}, pick(0, 360));
    } else if (kind == 6) {
        input.obstacles = {blockAt(randomPoint(side), Vec3(1.0), pick(0, 360))};
    } else {
        input.settings.prunesIslands = !input.settings.prunesIslands;
        input.spawns = {randomPoint(side)};
    }
    input.terrain = Terrain(storeys, 1.0, meshes);
}

void applyRemedy(const Remedy& remedy, BakeSettings& settings) {
    if (remedy.field == "tile_size") {
        settings.tileVoxels = static_cast<int>(remedy.value);
    } else {
        *std::map<std::string, double*>{{"voxel_size", &settings.voxelSize},
                                        {"voxel_height", &settings.voxelHeight},
                                        {"climb", &settings.climb}}
             .at(remedy.field) = remedy.value;
    }
}

} // namespace

class BakeTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anIncrementalBakeEqualsAFullBakeOnOtherThreads() {
        QVERIFY(rc::check([] {
            NavInput input = randomLevel(12);
            NavMeshPointer mesh = bake(input);
            for (int edit = 0; edit < 3; ++edit) {
                changeAtRandom(input, 12);
                mesh = bake(input, mesh);
            }
            RC_ASSERT(textOf(mesh) == textOf(bakeNavMesh(input, {UnrulyJobs()}).value()));
        }));
    }

    void onlyTheTilesThatAChangeReachesAreBakedAgain() {
        Rows rows = openFloor(45, 45);
        const NavMeshPointer before = bake(inputOf(rows));
        rows[20][20] = '#';
        std::size_t baked = 0;
        const auto count = [&](std::size_t, std::size_t total) { baked = total; };
        const NavMeshPointer after =
            bakeNavMesh(inputOf(rows), {Jobs(), {}, count}, before.get()).value();
        QCOMPARE(before->tiles().size(), 100U);
        QCOMPARE(baked, 1U);
        QVERIFY(!after->locate({20.5, 0, 20.5}));
    }

    void aCarvedMeshDependsOnItsObstaclesAndNotOnItsHistory() {
        QVERIFY(rc::check([] {
            NavInput input = inputOf(randomRows(12, 20));
            input.settings.prunesIslands = true;
            input.spawns = {randomPoint(12)};
            const NavMeshPointer base = bake(input);
            NavMeshPointer carved = base;
            std::vector<Block> obstacles;
            for (int change = 0; change < 4; ++change) {
                obstacles.push_back(blockAt(randomPoint(12), Vec3(1.0), pick(0, 360)));
                obstacles.erase(obstacles.begin(), obstacles.begin() + pick(0, 2));
                carved = carve(base, *carved, obstacles, Jobs());
            }
            RC_ASSERT(textOf(carved) == textOf(carve(base, *base, obstacles, UnrulyJobs())));
            RC_ASSERT(carve(base, *carved, {}, Jobs())->tiles() == base->tiles());
        }));
    }

    // Tiles are 4.5 m, so a border runs along the middle of the last row.
    void aCorridorThatATileBorderSplitsLengthwiseSurvives() {
        QCOMPARE(statusBetween(inputOf(Rows{"###", "###", "###", "###", "..."}), {0.5, 0, 4.5},
                               {2.5, 0, 4.5}),
                 PathStatus::Complete);
    }

    void aStepIsTakenUpToTheAgentsClimb() {
        for (const auto& [height, status] : {std::pair{0.4, PathStatus::Complete},
                                             {-0.4, PathStatus::Complete},
                                             {0.5, PathStatus::Unreachable}}) {
            CellGrid cells = drawCells(openFloor(8, 3));
            cells.fill({{4, 0}, {7, 2}}, CellContent{Id("."), height});
            QCOMPARE(statusBetween(inputOf(Terrain(cells, 1.0, drawingMaterials())), {1, 0, 1.5},
                                   {7, height, 1.5}),
                     status);
        }
    }

    void aRampIsWalkedUpToTheAgentsSlopeEvenWithNoClimb() {
        CellGrid cells = drawCells(openFloor(8, 3));
        paintRamp(cells, {{2, 0}, {4, 2}}, 1.0);
        cells.fill({{5, 0}, {7, 2}}, CellContent{Id("."), 3.0});
        NavInput input = inputOf(Terrain(cells, 1.0, drawingMaterials()));
        input.settings.climb = 0;
        QCOMPARE(statusBetween(input, {1, 0, 1.5}, {7, 3, 1.5}), PathStatus::Complete);
        input.settings.slope = 44;
        QCOMPARE(statusBetween(input, {1, 0, 1.5}, {7, 3, 1.5}), PathStatus::Unreachable);
    }

    void theFloorUnderABridgeIsForAgentsThatFit() {
        NavInput input = inputOf(bridgeTerrain());
        input.settings.height = 2.8;
        QVERIFY(bake(input)->locate({14, -0.1, 6}, 0.0));
        input.settings.height = 2.9;
        QVERIFY(!bake(input)->locate({14, -0.1, 6}, 0.0));
    }

    void aMeshIsFloorAndWallWhereverItIsPlaced() {
        const MeshPointer hall = meshOfBoxes({{{0, -1, 0}, {10, 0, 6}}, {{4, 0, 0}, {5, 3, 4}}});
        const PlacedMesh placed = placeMesh(hall, {-30, 2, -7}, 30, 2);
        MeshSearch search(bake(inputOf(withMeshes(drawTerrain({" "}), {placed}))));
        const Path path =
            search.findPath(placed.place.toLevel({4, 0, 2}), placed.place.toLevel({14, 0, 2}));
        QCOMPARE(path.status, PathStatus::Complete);
        VERIFY_NEAR(path.points.front().y, 2.0, 1e-6);
        // Round the wall's end, which is 6 m to the side, and then the radius.
        VERIFY_NEAR(path.length(), (2 * std::hypot(3.8, 6.4)) + 2.4, 0.5);
    }

    void stairsInAMeshAreClimbed() {
        std::vector<Box> steps{{{0, -1, 0}, {12, 0, 3}}};
        for (int step = 0; step < 10; ++step) {
            steps.push_back({{3 + (0.3 * step), 0, 0}, {12, 0.2 * (step + 1), 3}});
        }
        const NavInput input =
            inputOf(withMeshes(drawTerrain({" "}), {placeMesh(meshOfBoxes(steps))}));
        QCOMPARE(statusBetween(input, {1, 0, 1.5}, {10, 2, 1.5}), PathStatus::Complete);
    }

    void anAreaChangesTheCostOrCutsTheFloorOut() {
        NavInput input = inputOf(openFloor(12, 3));
        input.areas = {{blockAt({6, 0, 1.5}, {2, 1, 9}), Id("m")}};
        VERIFY_NEAR(MeshSearch(bake(input)).findPath({1, 0, 1.5}, {11, 0, 1.5}).cost, 8 + (2 * 5.0),
                    1e-6);
        input.areas[0].material = Id("#");
        QCOMPARE(statusBetween(input, {1, 0, 1.5}, {11, 0, 1.5}), PathStatus::Unreachable);
        input.areas[0].block.place.position.y = 2;
        QCOMPARE(statusBetween(input, {1, 0, 1.5}, {11, 0, 1.5}), PathStatus::Complete);
    }

    void pruningKeepsWhatASpawnReachesThroughDoorsAndAlongLinks() {
        NavInput input = inputOf(Rows(3, "......#...#...#..."));
        input.settings.prunesIslands = true;
        QCOMPARE(bake(input)->polygons().size(), bake(inputOf(input.terrain))->polygons().size());
        input.spawns = {{1, 0, 1}};
        input.doors = {{Id("door"), blockAt({3, 0, 1.5}, {0.2, 2, 3}), false}};
        input.links = {{Id("in"), {5, 0, 1}, {8, 0, 1}}, {Id("out"), {12, 0, 1}, {8, 0, 2}}};
        const NavMeshPointer mesh = bake(input);
        QVERIFY(mesh->locate({5, 0, 1}) && mesh->locate({8, 0, 1}));
        QVERIFY(!mesh->locate({12, 0, 1}) && !mesh->locate({16, 0, 1}));
    }

    void manyFloorsOfNarrowStripsDoNotOverrunRecastsSweep() {
        std::vector<Storey> storeys;
        Rows stripes = openFloor(40, 8);
        for (std::string& row : stripes) {
            for (std::size_t column = 0; column < row.size(); column += 2) {
                row[column] = 'm';
            }
        }
        storeys.reserve(16);
        for (int storey = 0; storey < 16; ++storey) {
            storeys.emplace_back(Id(std::to_string(storey)), "", 3.0 * storey, drawCells(stripes),
                                 drawingMaterials());
        }
        QCOMPARE(statusBetween(inputOf(Terrain(storeys, 0.5)), {1, 45, 2}, {19, 45, 2}),
                 PathStatus::Complete);
    }

    void theExportedTilesReadBackExactly() {
        QVERIFY(rc::check([] {
            const NavInput input = randomLevel(12);
            const NavTiles tiles = bake(input)->tiles();
            RC_ASSERT(std::ranges::equal(
                tiles, reread(tiles, input).value(),
                [](const auto& one, const auto& other) { return *one == *other; }));
        }));
    }

    void tilesThatPathsCouldNotTrustAreRefused() {
        const NavMeshPointer mesh = bake(inputOf(openFloor(9, 9)));
        const auto refusalAfter = [&](const auto& damage) {
            NavTile tile = *mesh->tiles()[0];
            damage(tile, tile.polygons[0]);
            return reread({std::make_shared<NavTile>(tile)}, mesh->input()).error().message;
        };
        QCOMPARE(refusalAfter([](NavTile&, NavPolygon& polygon) { polygon.neighbours[1] = 0; }),
                 "/0/polygons/0 does not share its edge 1 with its neighbour 0.");
        VERIFY_CONTAINS(refusalAfter([](NavTile&, NavPolygon& polygon) {
                            std::swap(polygon.vertices[0], polygon.vertices[1]);
                        }),
                        "is not convex");
        VERIFY_CONTAINS(refusalAfter([](NavTile&, NavPolygon& polygon) {
                            polygon.neighbours.fill(NavPolygon::tileBorder);
                        }),
                        "on the tile's border");
        VERIFY_CONTAINS(refusalAfter([](NavTile& tile, NavPolygon&) { tile.vertices[0].x = 5; }),
                        "outside its tile");
        VERIFY_CONTAINS(refusalAfter([](NavTile& tile, NavPolygon&) { tile.areas[0].cost = 0; }),
                        "is 0, or");
        VERIFY_CONTAINS(
            refusalAfter([](NavTile& tile, NavPolygon&) { tile.areas[0].doors = {Id("x")}; }),
            "level's doors");
    }

    void aLevelWithoutFloorHasAnEmptyMesh() {
        const NavMeshPointer mesh = bake(inputOf(Rows{"##", "##"}));
        MeshSearch search(mesh);
        search.measureLandmarks(Jobs());
        QVERIFY(mesh->polygons().empty() && !mesh->nearestPoint({1, 0, 1}));
        QCOMPARE(search.findPath({1, 0, 1}, {1, 0, 1}).status, PathStatus::OffMesh);
    }

    void aBakeThatCannotWorkIsRefusedBeforeItStartsWithASettingThatWould() {
        const Terrain huge(CellGrid(4096, 4096), 1.0, {});
        const Terrain tower(std::vector(16, Storey({}, "", 0, CellGrid(8, 8), {})), 1.0);
        using Change = void (*)(BakeSettings&);
        for (const auto& [terrain, change, code] :
             std::vector<std::tuple<Terrain, Change, std::string>>{
                 {huge, [](BakeSettings& settings) { settings.tileVoxels = 16; },
                  "limit.navmesh_size"},
                 {tower, [](BakeSettings& settings) { settings.tileVoxels = 512; },
                  "limit.bake_memory"},
                 {tower, [](BakeSettings& settings) { settings.radius = 17; }, "bake.settings"},
                 {tower, [](BakeSettings& settings) { settings.height = 30; }, "bake.settings"},
                 {tower, [](BakeSettings& settings) { settings.climb = 2; }, "bake.settings"},
                 {tower, [](BakeSettings& settings) { settings.voxelHeight = 1; }, "bake.settings"},
                 {tower, [](BakeSettings& settings) { settings.voxelSize = 2; },
                  "bake.settings"}}) {
            NavInput input = inputOf(terrain);
            change(input.settings);
            const Jobs jobs;
            const Problem problem =
                bakeNavMesh(input,
                            {jobs, {}, [](std::size_t, std::size_t) { QFAIL("It started."); }})
                    .error();
            QCOMPARE(problem.code, code);
            VERIFY_CONTAINS(problem.fix, "Set the agent type's");
            applyRemedy(problem.remedy.value_or(Remedy()), input.settings);
            QVERIFY(!whyNotBake(input));
        }
    }

    void aMeshTooTallForRecastsSpansIsRefusedRatherThanClamped() {
        NavInput input = inputOf(
            withMeshes(drawTerrain({" "}), {placeMesh(meshOfBoxes({{Vec3(0.0), {3, 900, 3}}}))}));
        const Problem problem = bakeNavMesh(input, {Jobs()}).error();
        QCOMPARE(problem.code, "limit.navmesh_height");
        applyRemedy(problem.remedy.value_or(Remedy()), input.settings);
        QVERIFY(bake(input)->locate({1.5, 900, 1.5}));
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
        const auto mesh =
            bakeNavMesh(inputOf(openFloor(13, 5)), {Jobs(), cancel.get_token(), progress});
        QCOMPARE(mesh.error().code, "bake.cancelled");
        QCOMPARE(tiles, 2U);
    }
};

SANDTABLE_TEST(BakeTest);

} // namespace sandtable

#include "BakeTest.moc"
