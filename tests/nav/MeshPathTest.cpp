#include "nav/mesh/MeshRay.h"
#include "nav/mesh/MeshSearch.h"
#include "nav/mesh/Scatter.h"
#include "tests/support/Baking.h"

namespace sandtable {
namespace {

MeshSearch searchOf(const NavInput& input) {
    MeshSearch search(bake(input));
    search.measureLandmarks(Jobs());
    return search;
}

MeshPoint placeOn(const NavMesh& mesh, const Vec3& point) {
    return mesh.locate(point).value_or(MeshPoint{UINT32_MAX});
}

void flood(Rows& rows, int column, int row) {
    if (row >= 0 && column >= 0 && row < std::ssize(rows) && column < std::ssize(rows) &&
        rows[row][column] == '.') {
        rows[row][column] = 'o';
        for (const auto& [across, down] : {std::pair{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
            flood(rows, column + across, row + down);
        }
    }
}

Rows twoRoomsAndACell() {
    return {"......#......", "......#......", "......#...###", "..........#..", "......#...#.."};
}

/// By looking at every polygon, with none of the mesh's own queries.
bool isOnOpenPolygon(const NavMesh& mesh, const Vec3& point) {
    return std::ranges::any_of(mesh.polygons(), [&](const NavMesh::Polygon& polygon) {
        bool inside = true;
        for (int edge = 0; edge < polygon.shape->corners && inside; ++edge) {
            const auto [from, to] = polygon.edge(edge);
            inside = cross(to - from, onGround(point) - from) <= 1e-4 * glm::distance(from, to);
        }
        return inside && !polygon.isClosed &&
               std::abs(polygon.lift(onGround(point)).y - point.y) < 0.5;
    });
}

bool staysOnMesh(const NavMesh& mesh, const Path& path) {
    for (std::size_t leg = 1; leg < path.points.size(); ++leg) {
        const int samples =
            static_cast<int>(glm::distance(path.points[leg - 1], path.points[leg]) * 8) + 1;
        for (int sample = 0;
             sample <= samples && std::ranges::count(path.links, leg, &PathLink::end) == 0;
             ++sample) {
            if (!isOnOpenPolygon(mesh, glm::mix(path.points[leg - 1], path.points[leg],
                                                1.0 * sample / samples))) {
                return false;
            }
        }
    }
    return true;
}

/// The true shortest way on a level floor, by Dijkstra over all of the mesh's vertices.
double shortestLength(const NavMesh& mesh, const MeshPoint& from, const MeshPoint& to) {
    std::vector<MeshPoint> points{from, to};
    for (PolygonIndex polygon = 0; polygon < mesh.polygons().size(); ++polygon) {
        for (int corner = 0; corner < mesh.polygon(polygon).shape->corners; ++corner) {
            points.push_back({polygon, mesh.polygon(polygon).corner(corner)});
        }
    }
    std::vector<double> lengths(points.size(), 1e9);
    std::vector<bool> done(points.size());
    lengths[0] = 0;
    for (std::size_t next = 0; next != 1;) {
        done[next] = true;
        for (std::size_t other = 0; other < points.size(); ++other) {
            if (const auto cost =
                    done[other] ? std::nullopt : straightCost(mesh, points[next], points[other])) {
                lengths[other] = std::min(lengths[other], lengths[next] + *cost);
            }
        }
        next = 1;
        for (std::size_t other = 0; other < points.size(); ++other) {
            next = !done[other] && lengths[other] < lengths[next] ? other : next;
        }
    }
    return lengths[1];
}

} // namespace

class MeshPathTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aPathGoesThroughAOneMetreDoor() {
        const Path path =
            searchOf(inputOf(twoRoomsAndACell())).findPath({4.5, 0, 0.5}, {8.5, 0, 0.5});
        QCOMPARE(path.status, PathStatus::Complete);
        QCOMPARE(path.points.front(), Vec3(4.5, 0, 0.5));
        QCOMPARE(path.points.back(), Vec3(8.5, 0, 0.5));
        // Round the wall's end, at the agent's radius from it: two legs of 3.1 m, and 1.75 m.
        VERIFY_NEAR(path.length(), 7.8, 0.4);
        VERIFY_NEAR(path.cost, path.length(), 1e-9);
    }

    void eachWayOfFallingShortHasItsOwnStatus() {
        MeshSearch search = searchOf(inputOf(twoRoomsAndACell()));
        const Vec3 start(1, 0, 1);
        QCOMPARE(search.findPath(start, {12, 0, 4}),
                 Path{PathStatus::Unreachable}); // With no search.
        const Path partial = search.findPath(start, {12, 0, 4}, {.allowPartial = true});
        QCOMPARE(partial.status, PathStatus::Partial);
        VERIFY_NEAR(partial.points.back(), Vec3(9.625, 0, 4), 1e-6);
        const Path cutShort = search.findPath(start, {12, 0, 1}, {.search = {.budget = 2}});
        QCOMPARE(cutShort.status, PathStatus::OutOfBudget);
        QCOMPARE(cutShort.searched, 2U);
        QCOMPARE(search.findPath(start, {6.5, 0, 0.5}).status, PathStatus::OffMesh);
        QCOMPARE(search.findPath(start, {6.4, 0, 0.5}, {.allowPartial = true}).status,
                 PathStatus::Partial);
        QCOMPARE(search.findPath({1e300, 0, 0}, start, {.allowPartial = true}).status,
                 PathStatus::OffMesh);
    }

    void aGoalOnABridgeNeverSnapsToTheFloorBeneath() {
        MeshSearch search = searchOf(inputOf(bridgeTerrain()));
        for (int across = 0; across <= 20; ++across) {
            const Path path = search.findPath({14, 0, 6}, {14, 3, 5 + (across / 10.0)});
            QCOMPARE(path.status, PathStatus::Complete);
            VERIFY_NEAR(path.points.back().y, 3.0, 1e-9);
            QVERIFY(path.length() > 20); // Back to the foot of the ramp, and up it.
        }
        NavInput wide = inputOf(bridgeTerrain());
        wide.settings.radius = 1.2;
        QCOMPARE(searchOf(wide).findPath({14, 0, 6}, {14, 3, 6}).status, PathStatus::OffMesh);
    }

    void aPathFollowsTheFloorUpARamp() {
        const Terrain terrain = bridgeTerrain();
        const Path path = searchOf(inputOf(terrain)).findPath({0.5, 0, 6}, {19, 3, 6});
        VERIFY_NEAR(path.length(), 1.5 + std::hypot(6, 3) + 11, 0.05);
        for (std::size_t leg = 1; leg < path.points.size(); ++leg) {
            const Vec3 middle = (path.points[leg - 1] + path.points[leg]) / 2.0;
            VERIFY_NEAR(middle.y, terrain.floorBelow(middle + Vec3(0, 1, 0)).value_or(-9), 0.1);
        }
    }

    void pathsOverAnEmptyTiledFloorAreStraight() {
        MeshSearch search = searchOf(inputOf(openFloor(60, 60)));
        QVERIFY(rc::check([&] {
            const Path path =
                search.findPath(randomPoint(58) + Vec3(1, 0, 1), randomPoint(58) + Vec3(1, 0, 1));
            RC_ASSERT(path.status == PathStatus::Complete);
            RC_ASSERT(path.points.size() <= 2U);
        }));
    }

    void aPathBendsOnlyAtWallsAndIsHardlyLongerThanTheShortest() {
        double ours = 0;
        double shortest = 0;
        QVERIFY(rc::check([&] {
            MeshSearch search = searchOf(inputOf(randomRows(20, pick(1, 8))));
            const NavMesh& mesh = *search.mesh();
            const Path path = search.findPath(randomPoint(5), randomPoint(5) + Vec3(15, 0, 15));
            RC_PRE(path.status == PathStatus::Complete);
            for (std::size_t corner = 1; corner + 1 < path.points.size(); ++corner) {
                const Vec3 inside =
                    glm::normalize(glm::normalize(path.points[corner - 1] - path.points[corner]) +
                                   glm::normalize(path.points[corner + 1] - path.points[corner]));
                RC_ASSERT(!isOnOpenPolygon(mesh, path.points[corner] + (inside * 0.02)));
            }
            const double best = shortestLength(mesh, placeOn(mesh, path.points.front()),
                                               placeOn(mesh, path.points.back()));
            RC_ASSERT(path.length() > best - 0.01);
            RC_ASSERT(path.length() < best * 1.15);
            ours += path.length();
            shortest += best;
        }));
        QVERIFY(ours < shortest * 1.02);
    }

    void aPathGoesRoundMudJustWhenThatIsCheaper() {
        for (int reach = 1; reach < 20; ++reach) {
            Rows rows = openFloor(22, 44);
            for (int row = 22 - reach; row < 22 + reach; ++row) {
                rows[row].replace(10, 2, "mm");
            }
            NavInput input = inputOf(rows);
            input.settings.tileVoxels = 128;
            const Path path = searchOf(input).findPath({1, 0, 22}, {21, 0, 22});
            const double through = 18 + (2 * 5);
            const double round = (2 * std::hypot(9, reach)) + 2;
            VERIFY_NEAR(path.cost, std::min(through, round), 0.01);
        }
    }

    void aPathMakesADetourToUseARoad() {
        Rows rows = openFloor(60, 12);
        rows[9] = rows[10] = std::string(60, 'r');
        const Path path = searchOf(inputOf(rows)).findPath({2, 0, 3}, {58, 0, 3});
        // It meets the road at 30° from the normal, as Snell's law has it for costs of 1 and 0.5.
        VERIFY_NEAR(path.cost,
                    (2 * 6 / std::cos(glm::radians(30.0))) +
                        ((56 - (12 * std::tan(glm::radians(30.0)))) / 2),
                    0.1);
    }

    void aOneWayTeleporterSpansFiveTilesForwardOnlyAlsoAfterRebakingEitherEnd() {
        Rows rows(4, ".....####################.....");
        const auto inputWithLink = [&] {
            NavInput input = inputOf(rows);
            input.links = {{Id("gate"), {2, 0, 2}, {28, 0, 2}, LinkKind::Teleport, false, 1.5}};
            return input;
        };
        NavMeshPointer mesh = bake(inputWithLink());
        for (const int paintedColumn : {0, 3, 26}) {
            rows[0][paintedColumn] = '#';
            mesh = bake(inputWithLink(), mesh);
            MeshSearch search(mesh);
            search.measureLandmarks(Jobs());
            const Path path = search.findPath({1, 0, 2}, {29, 0, 2});
            QCOMPARE(path.links, (std::vector<PathLink>{{2, Id("gate"), LinkKind::Teleport}}));
            QCOMPARE(path.length(), 2.0);
            QCOMPARE(path.cost, 3.5);
            QCOMPARE(search.findPath({29, 0, 2}, {1, 0, 2}), Path{PathStatus::Unreachable});
        }
    }

    void aTeleporterThatLeadsAwayFirstIsStillTakenIfItIsCheaper() {
        NavInput input = inputOf(openFloor(60, 4));
        input.links = {{Id("gate"), {58, 0, 2}, {2, 0, 2}, LinkKind::Teleport, true, 0}};
        for (const Algorithm algorithm :
             {Algorithm::Dijkstra, Algorithm::AStar, Algorithm::Preprocessed}) {
            QCOMPARE(searchOf(input).findPath({10, 0, 2}, {50, 0, 2}, {{algorithm}}).cost, 16.0);
            QCOMPARE(searchOf(input).findPath({20, 0, 2}, {40, 0, 2}, {{algorithm}}).cost, 20.0);
        }
    }

    void aClosedDoorStopsPathsAndRaysButLetsOutWhoeverIsInIt() {
        NavInput input = inputOf(Rows{"....#....", ".........", "....#...."});
        input.doors = {{Id("door"), blockAt({4.5, 0, 1.5}, {1, 2, 1})}};
        MeshSearch search = searchOf(input);
        const Vec3 west(1, 0, 1.5);
        const Vec3 east(8, 0, 1.5);
        QCOMPARE(search.findPath(west, east).length(), 7.0);
        search.changeDoors(withDoors(search.mesh(), [](std::size_t) { return false; }));
        QCOMPARE(search.findPath(west, east), Path{PathStatus::Unreachable});
        QVERIFY(!castRay(*search.mesh(), placeOn(*search.mesh(), west), onGround(east)).isClear);
        QCOMPARE(search.findPath({4.5, 0, 1.5}, east).status, PathStatus::Complete);
        const Vec3 atTheDoor = search.findPath(west, east, {.allowPartial = true}).points.back();
        VERIFY_NEAR(atTheDoor, Vec3(3.625, 0, 1.5), 1e-6);
        QCOMPARE(search.findPath(atTheDoor, east).status, PathStatus::Unreachable);
    }

    void aWideAgentRefusesAMetreBetweenTwoCrates() {
        const std::vector crates{blockAt({6, 0, 1}, {2, 1, 2}), blockAt({6, 0, 4}, {2, 1, 2})};
        for (const auto& [radius, status] :
             {std::pair{0.35, PathStatus::Complete}, {0.8, PathStatus::Unreachable}}) {
            NavInput input = inputOf(openFloor(12, 5));
            input.settings.radius = radius;
            const NavMeshPointer base = bake(input);
            QCOMPARE(MeshSearch(carve(base, *base, crates, Jobs()))
                         .findPath({2, 0, 2.5}, {10, 0, 2.5})
                         .status,
                     status);
        }
    }

    void aRayStopsAtAWallAndGivesItsNormalAndTheCostSoFar() {
        const NavMeshPointer mesh = bake(inputOf(Rows(5, "...mm.....#.")));
        const MeshRay ray = castRay(*mesh, placeOn(*mesh, {1, 0, 2.5}), {20, 2.5});
        QVERIFY(!ray.isClear);
        VERIFY_NEAR(ray.end.point, Vec3(9.625, 0, 2.5), 1e-6);
        VERIFY_NEAR(atHeight(ray.normal, 0), Vec3(-1, 0, 0), 1e-6);
        VERIFY_NEAR(ray.cost, 6.625 + 10, 1e-6);
    }

    void aRayAlongAnEdgeIsClearBothWaysOrNeither() {
        QVERIFY(rc::check([] {
            const NavMeshPointer mesh = bake(inputOf(randomRows(6, 25)));
            for (const Portal& portal : mesh->portals()) {
                const MeshPoint middle{portal.from, atHeight(portal.middle(), 0)};
                // On the portal's line, so that a ray runs along it and through its end.
                if (const auto beyond =
                        mesh->locate(atHeight(glm::mix(portal.left, portal.right, 1.5), 0), 0.0)) {
                    RC_ASSERT(straightCost(*mesh, middle, *beyond).has_value() ==
                              straightCost(*mesh, *beyond, middle).has_value());
                }
            }
        }));
    }

    void theNearestPointIsFoundFromAnyDistance() {
        QVERIFY(rc::check([] {
            const NavMeshPointer mesh = bake(inputOf(randomRows(12, 60)));
            const Vec3 point = (randomPoint(12) * (pick(0, 2) == 0 ? 1.0 : 40.0)) - Vec3(3, -2, 3);
            double least = 1e9;
            for (const NavMesh::Polygon& polygon : mesh->polygons()) {
                least = std::min(
                    least, glm::distance(point, atHeight(polygon.nearestTo(onGround(point)), 0)));
            }
            RC_ASSERT(std::abs(glm::distance(
                                   point, mesh->nearestPoint(point).value_or(MeshPoint()).point) -
                               least) < 1e-9);
        }));
    }

    void pathsJoinWhatTheCellsJoinAndKeepTheirDistanceFromWalls() {
        QVERIFY(rc::check([] {
            Rows rows = randomRows(14, pick(0, 45));
            const Cell from{pick(0, 14), pick(0, 14)};
            rows[from.row][from.column] = '.';
            const NavInput input = inputOf(rows);
            MeshSearch search = searchOf(input);
            flood(rows, from.column, from.row);
            for (int cell = 0; cell < 14 * 14; ++cell) {
                const Cell to{cell % 14, cell / 14};
                // Recast drops a region of one voxel, as a walled-in cell on a tile's corner has.
                if (to == from) {
                    continue;
                }
                const Path path = search.findPath(middleOf(from), middleOf(to));
                RC_ASSERT((path.status == PathStatus::Complete) ==
                          (rows[to.row][to.column] == 'o'));
                for (std::size_t leg = 1; leg < path.points.size(); ++leg) {
                    const Vec3 aside = glm::cross(
                        glm::normalize(path.points[leg] - path.points[leg - 1]), Vec3(0, 0.2, 0));
                    RC_ASSERT(input.terrain.clearFraction(path.points[leg - 1] + aside,
                                                          path.points[leg] + aside) == 1.0);
                    RC_ASSERT(input.terrain.clearFraction(path.points[leg - 1] - aside,
                                                          path.points[leg] - aside) == 1.0);
                }
            }
        }));
    }

    void aPathNeverLeavesTheMesh() {
        QVERIFY(rc::check([] {
            MeshSearch search = searchOf(randomLevel(14));
            const NavMesh& mesh = *search.mesh();
            const auto anyPlace = [&] {
                const NavMesh::Polygon& polygon =
                    mesh.polygon(pick(0, static_cast<int>(mesh.polygons().size())));
                return pick(0, 3) == 0 ? polygon.corner(0) : polygon.centre();
            };
            for (int query = 0; query < 20; ++query) {
                const Vec3 from = anyPlace();
                if (mesh.polygon(placeOn(mesh, from).polygon).isClosed) {
                    continue;
                }
                const Path path =
                    search.findPath(from, anyPlace(), {{static_cast<Algorithm>(pick(0, 5))}, true});
                RC_ASSERT(path.status == PathStatus::Complete ||
                          path.status == PathStatus::Partial);
                RC_ASSERT(staysOnMesh(mesh, path));
            }
        }));
    }

    void landmarksNeverChangeWhatTheBestWayCostsAndSaveWork() {
        std::array<std::size_t, 2> searched{};
        QVERIFY(rc::check([&] {
            NavInput input = randomLevel(20);
            input.links.push_back(
                {Id("gate"), randomPoint(20), randomPoint(20), LinkKind::Teleport});
            MeshSearch search(bake(input));
            search.measureLandmarks(UnrulyJobs(), pick(1, 33));
            search.changeDoors(
                withDoors(search.mesh(), [](std::size_t) { return pick(0, 2) == 0; }));
            for (int query = 0; query < 10; ++query) {
                const Vec3 from = randomPoint(20);
                const Vec3 to = randomPoint(20);
                const Path plain = search.findPath(from, to, {{Algorithm::Dijkstra}});
                const Path quick = search.findPath(from, to);
                RC_ASSERT(quick.status == plain.status);
                RC_ASSERT(std::abs(quick.cost - plain.cost) <= 1e-3 * plain.cost);
                searched[0] += search.findPath(from, to, {{Algorithm::AStar}}).searched;
                searched[1] += quick.searched;
            }
        }));
        QVERIFY(searched[1] * 2 < searched[0]);
    }

    void noRandomReachablePointIsInASolidOrOnAnIsolatedRoof() {
        CellGrid cells = drawCells(openFloor(20, 20));
        cells.fill({{2, 2}, {7, 7}}, CellContent{Id("."), 2.5});
        const Box hut{{11, 0, 11},
                      {17, 3, 17}}; // Hollow, so it has floor inside as well as on top.
        const NavMeshPointer mesh = bake(inputOf(
            withMeshes(Terrain(cells, 1.0, drawingMaterials()), {placeMesh(meshOfBoxes({hut}))})));
        QVERIFY(mesh->locate({4, 2.5, 4}) && mesh->locate({14, 3, 14}) &&
                mesh->locate({14, 0, 14}));
        for (std::uint64_t seed = 0; seed < 10'000; ++seed) {
            const Vec3 point = randomPointNear(*mesh, placeOn(*mesh, {10, 0, 9}), 30, seed);
            QVERIFY(point.y == 0 && !hut.touches({point, point}) &&
                    !(Box{{2, 0, 2}, {8, 0, 8}}.touches({point, point})));
        }
    }

    void aRandomPointIsWithinItsRadiusAndCanBeWalkedTo() {
        QVERIFY(rc::check([] {
            MeshSearch search(bake(randomLevel(12)));
            const auto from = search.mesh()->locate(randomPoint(12));
            RC_PRE(from.has_value());
            const MeshPoint start = from.value_or(MeshPoint());
            const double radius = pick(0, 40) / 2.0;
            for (std::uint64_t seed = 0; seed < 20; ++seed) {
                const Vec3 point = randomPointNear(*search.mesh(), start, radius, seed);
                RC_ASSERT(glm::distance(onGround(point), onGround(start.point)) <= radius + 1e-9);
                RC_ASSERT(search.findPath(start.point, point).status == PathStatus::Complete);
            }
        }));
    }

    void randomPointsSpreadEvenlyOverTheCircle() {
        const NavMeshPointer mesh = bake(inputOf(openFloor(24, 24)));
        const MeshPoint centre = placeOn(*mesh, {11, 0, 13});
        std::array<int, 8> counts{}; // By quarter, and by the inner or outer half of the area.
        for (std::uint64_t seed = 0; seed < 4000; ++seed) {
            const Vec2 offset = onGround(randomPointNear(*mesh, centre, 8, seed) - centre.point);
            ++counts.at((offset.x > 0 ? 1 : 0) + (offset.y > 0 ? 2 : 0) +
                        (glm::dot(offset, offset) > 32 ? 4 : 0));
        }
        QVERIFY(std::ranges::all_of(counts, [](int count) { return count > 420 && count < 580; }));
    }
};

SANDTABLE_TEST(MeshPathTest);

} // namespace sandtable

#include "MeshPathTest.moc"
