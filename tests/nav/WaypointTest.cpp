#include "base/JsonText.h"
#include "base/Limits.h"
#include "nav/PathFinder.h"
#include "nav/mesh/MeshRay.h"
#include "tests/support/Baking.h"

#include <numeric>

namespace sandtable {
namespace {

constexpr double noWaypointWay = std::numeric_limits<double>::infinity();

Waypoints ringOfWaypoints() {
    return {.points = {{1.5, 0, 1.5}, {9.5, 0, 1.5}, {9.5, 0, 9.5}, {1.5, 0, 9.5}}};
}

/// A corridor round a block, whose corners are those of `ringOfWaypoints`.
NavInput ringCorridor() {
    Rows rows = openFloor(11, 11);
    std::fill_n(rows.begin() + 3, 5, "...#####...");
    return inputOf(rows);
}

/// Of a graph on level floor of one cost, by Floyd and Warshall, in metres or in edges.
std::vector<std::vector<double>> waypointDistances(const Waypoints& graph, bool countsEdges) {
    const std::size_t count = graph.points.size();
    std::vector table(count, std::vector(count, noWaypointWay));
    const auto join = [&](std::size_t from, std::size_t to) {
        table[from][to] = countsEdges ? 1.0 : glm::distance(graph.points[from], graph.points[to]);
    };
    for (const auto& [one, other] : graph.edges) {
        join(one, other);
        join(other, one);
    }
    for (const auto& [from, to] : graph.oneWay) {
        join(from, to);
    }
    for (std::size_t via = 0; via < count; ++via) {
        table[via][via] = 0;
        for (std::size_t pair = 0; pair < count * count; ++pair) {
            double& direct = table[pair / count][pair % count];
            direct = std::min(direct, table[pair / count][via] + table[via][pair % count]);
        }
    }
    return table;
}

/// On open floor, a path's end joins the four waypoints that are nearest.
std::vector<std::size_t> waypointsNearest(const Waypoints& graph, const Vec3& point) {
    std::vector<std::size_t> order(graph.points.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(
        order, {}, [&](std::size_t index) { return glm::distance(graph.points[index], point); });
    order.resize(std::min<std::size_t>(order.size(), 4));
    return order;
}

double leastByWaypoints(const Waypoints& graph, const Vec3& from, const Vec3& to,
                        bool countsEdges) {
    const auto table = waypointDistances(graph, countsEdges);
    double least = noWaypointWay;
    for (const std::size_t first : waypointsNearest(graph, from)) {
        for (const std::size_t last : waypointsNearest(graph, to)) {
            const double ends = countsEdges ? 2
                                            : glm::distance(from, graph.points[first]) +
                                                  glm::distance(graph.points[last], to);
            least = std::min(least, ends + table[first][last]);
        }
    }
    return least;
}

/// On a floor of 20 m, with no two alike.
Vec3 pointInHall() {
    SplitMix64 random(pick(0, INT32_MAX));
    const auto along = [&] { return 1 + (static_cast<double>(random.next() % 18'000'000) / 1e6); };
    return {along(), 0, along()};
}

Waypoints hallGraph() {
    Waypoints graph{std::vector<Vec3>(pick(1, 30))};
    std::ranges::generate(graph.points, pointInHall);
    const int count = static_cast<int>(graph.points.size());
    for (std::vector<Waypoints::Edge>* edges : {&graph.edges, &graph.oneWay}) {
        edges->resize(pick(0, count));
        std::ranges::generate(*edges, [&] {
            return Waypoints::Edge{static_cast<std::uint32_t>(pick(0, count)),
                                   static_cast<std::uint32_t>(pick(0, count))};
        });
    }
    return graph;
}

bool followsEdges(const Waypoints& graph, const Path& path) {
    const auto table = waypointDistances(graph, true);
    const auto indexOf = [&](std::size_t point) {
        return waypointsNearest(graph, path.points[point]).front();
    };
    bool follows = true;
    for (std::size_t point = 2; point + 1 < path.points.size(); ++point) {
        follows = follows && table[indexOf(point - 1)][indexOf(point)] == 1;
    }
    return follows;
}

/// By sampling, since a ray is what the search itself trusts.
bool keepsToOpenMesh(const NavMesh& mesh, const Path& path) {
    for (std::size_t leg = 1; leg < path.points.size(); ++leg) {
        const int samples =
            static_cast<int>(glm::distance(path.points[leg - 1], path.points[leg]) * 6) + 1;
        for (int sample = 0;
             sample <= samples && std::ranges::count(path.links, leg, &PathLink::end) == 0;
             ++sample) {
            const Vec3 point =
                glm::mix(path.points[leg - 1], path.points[leg], 1.0 * sample / samples);
            const auto place = mesh.locate(point, 1e-3);
            if (!place || mesh.polygon(place->polygon).isClosed ||
                std::abs(place->point.y - point.y) > 0.5) {
                return false;
            }
        }
    }
    return true;
}

void checkGeneratedWaypoints(const NavInput& input, int side) {
    const NavMeshPointer mesh = bake(input);
    const Waypoints graph = generateWaypoints(mesh, std::array{1.0, 2.5, 4.0, 50.0}[pick(0, 4)]);
    RC_ASSERT(WaypointSearch(withOpenDoors(mesh), graph).blockedEdges().empty());
    WaypointSearch search(mesh, graph);
    MeshSearch onMesh(mesh);
    const auto anyPlace = [&] {
        return mesh->polygon(pick(0, static_cast<int>(mesh->polygons().size()))).centre();
    };
    for (int query = 0; query < 16 && !mesh->polygons().empty(); ++query) {
        const Vec3 from = query % 2 == 0 ? randomPoint(side) : anyPlace();
        const Vec3 to = query % 4 < 2 ? randomPoint(side) : anyPlace();
        const auto start = mesh->locate(from);
        if (start && mesh->polygon(start->polygon).isClosed) {
            continue;
        }
        const Path path = search.findPath(from, to);
        RC_ASSERT(std::string(nameOf(path.status)) == nameOf(onMesh.findPath(from, to).status));
        RC_ASSERT(keepsToOpenMesh(*mesh, path));
        RC_ASSERT(std::abs(path.cost - search.findPath(from, to, {{Algorithm::Dijkstra}}).cost) <
                  1e-4);
    }
}

Result<Waypoints> waypointsFromText(const std::string& text) {
    return readJson(text, "graph.json", readWaypoints);
}

} // namespace

class WaypointTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyAlgorithmKeepsItsPromise() {
        const NavMeshPointer mesh = bake(inputOf(openFloor(20, 20)));
        QVERIFY(rc::check([&] {
            const Waypoints graph = hallGraph();
            WaypointSearch search(mesh, graph);
            const Vec3 from = pointInHall();
            const Vec3 to = pointInHall();
            const double least = leastByWaypoints(graph, from, to, false);
            for (std::size_t index = 0; index < algorithmNames.size(); ++index) {
                const auto algorithm = static_cast<Algorithm>(index);
                const Path path = search.findPath(from, to, {{algorithm}});
                if (least == noWaypointWay) {
                    RC_ASSERT(path == Path{PathStatus::Unreachable}); // With no search.
                    continue;
                }
                RC_ASSERT(path.status == PathStatus::Complete && followsEdges(graph, path));
                RC_ASSERT(path.points.front() == from && path.points.back() == to);
                RC_ASSERT(std::abs(path.cost - path.length()) < 1e-6);
                RC_ASSERT(algorithm < Algorithm::Dijkstra || std::abs(path.cost - least) < 1e-4);
                RC_ASSERT(algorithm != Algorithm::BreadthFirst ||
                          path.points.size() - 1.0 == leastByWaypoints(graph, from, to, true));
            }
        }));
    }

    void aOneWayEdgeIsNotWalkedBackwards() {
        // An S, so that neither end sees the other's waypoint.
        const NavMeshPointer mesh =
            bake(inputOf(Rows{".....", "####.", ".....", ".####", "....."}));
        const Waypoints graph{{{4.5, 0, 0.5}, {4.5, 0, 2.5}, {0.5, 0, 2.5}, {0.5, 0, 4.5}},
                              {{0, 1}, {2, 3}},
                              {{1, 2}}};
        WaypointSearch search(mesh, graph);
        const Vec3 top(0.5, 0, 0.5);
        const Vec3 bottom(4.5, 0, 4.5);
        VERIFY_NEAR(search.findPath(top, bottom).length(), 16.0, 1e-9);
        QCOMPARE(search.findPath(bottom, top), Path{PathStatus::Unreachable});
        const Path partial = search.findPath(bottom, top, {.allowPartial = true});
        QCOMPARE(partial.status, PathStatus::Partial);
        QCOMPARE(partial.points.back(), graph.points[2]);
        QCOMPARE(search.findPath(top, bottom, {.search = {.budget = 2}}),
                 (Path{.status = PathStatus::OutOfBudget, .searched = 2}));
    }

    void edgesThroughWallsOrOffTheMeshAreListedAndNotTaken() {
        Waypoints graph = ringOfWaypoints();
        graph.points.emplace_back(-5, 0, 1.5);
        graph.edges = {{0, 1}, {0, 2}, {1, 2}, {0, 4}};
        graph.oneWay = {{3, 1}, {2, 3}};
        WaypointSearch search(bake(ringCorridor()), graph);
        QCOMPARE(search.blockedEdges(), (std::vector<Waypoints::Edge>{{0, 2}, {0, 4}, {3, 1}}));
        VERIFY_NEAR(search.findPath(graph.points[0], graph.points[2]).length(), 16.0, 1e-9);
    }

    void anEdgeCostsWhatItsFloorCosts() {
        const Waypoints graph{{{0.5, 0, 0.5}, {8.5, 0, 0.5}}, {{0, 1}}};
        const Path path = WaypointSearch(bake(inputOf(Rows{"...mmm..."})), graph)
                              .findPath(graph.points[0], graph.points[1]);
        VERIFY_NEAR(path.length(), 8.0, 1e-9);
        VERIFY_NEAR(path.cost, 20.0, 1e-6);
    }

    void aClosedDoorSendsThePathTheOtherWayRound() {
        NavInput input = ringCorridor();
        input.doors = {{Id("door"), blockAt({5.5, 0, 1.5}, {3, 2, 0.2}, 90), true}};
        Waypoints ring = ringOfWaypoints();
        ring.edges = {{0, 1}, {1, 2}, {2, 3}, {3, 0}};
        const std::vector<WaypointGraph> graphs{{Id("ring"), "Ring", ring}};
        PathFinder paths(bake(input), {}, graphs);
        const PathRequest request{ring.points[0], ring.points[1], PathSpace::Waypoints};
        VERIFY_NEAR(paths.findPath(request).length(), 8.0, 1e-9);
        paths.setMesh(withDoors(paths.baked(), [](std::size_t) { return false; }));
        VERIFY_NEAR(paths.findPath(request).length(), 24.0, 1e-9);
        QCOMPARE(paths.findPath({ring.points[0], {5.5, 0, 1.5}, PathSpace::Waypoints}).status,
                 PathStatus::Unreachable);
        paths.setMesh(paths.baked());
        VERIFY_NEAR(paths.findPath(request).length(), 8.0, 1e-9);
    }

    void aFinderFollowsLinksThatChangeOverTheSameTiles() {
        const NavMeshPointer apart = bake(inputOf(Rows(3, ".....#.....")));
        BakedTiles linked = apart->baked();
        linked.input.links = {{Id("link"), {3.5, 0, 1.5}, {7.5, 0, 1.5}}};
        const PathRequest request{{1.5, 0, 1.5}, {9.5, 0, 1.5}};
        PathFinder paths(apart);
        paths.setMesh(std::make_shared<const NavMesh>(linked));
        QCOMPARE(paths.findPath(request).status, PathStatus::Complete);
        paths.setMesh(apart);
        QCOMPARE(paths.findPath(request).status, PathStatus::Unreachable);
    }

    void aLinkJoinsTheWaypointsAtItsEnds() {
        NavInput input = inputOf(Rows{".....#....."});
        const Waypoints graph{{{1.5, 0, 0.5}, {9.5, 0, 0.5}}};
        for (const LinkKind kind : {LinkKind::Jump, LinkKind::Teleport}) {
            input.links = {
                {Id("link"), {4.5, 0, 0.5}, {6.5, 0, 0.5}, kind, kind == LinkKind::Teleport, 3}};
            WaypointSearch search(bake(input), graph);
            const Path path = search.findPath(graph.points[0], graph.points[1]);
            QCOMPARE(path.links, (std::vector<PathLink>{{2, Id("link"), kind}}));
            VERIFY_NEAR(path.length(), kind == LinkKind::Jump ? 8.0 : 6.0, 1e-9);
            VERIFY_NEAR(path.cost, path.length() + 3, 1e-9);
            QCOMPARE(search.findPath(graph.points[1], graph.points[0]).status,
                     kind == LinkKind::Jump ? PathStatus::Unreachable : PathStatus::Complete);
        }
    }

    void anEndThatSeesNoWaypointIsOffTheMesh() {
        const NavMeshPointer mesh = bake(inputOf(Rows{"...#..."}));
        WaypointSearch search(mesh, {{{0.5, 0, 0.5}}});
        QCOMPARE(search.findPath({2.5, 0, 0.5}, {5.5, 0, 0.5}).status, PathStatus::OffMesh);
        QCOMPARE(search.findPath({5.5, 0, 0.5}, {2.5, 0, 0.5}, {.allowPartial = true}).status,
                 PathStatus::OffMesh);
        QCOMPARE(search.findPath({2.5, 0, 0.5}, {50, 0, 0.5}, {.allowPartial = true}).status,
                 PathStatus::Partial);
        QCOMPARE(WaypointSearch(mesh, {}).findPath({0.5, 0, 0.5}, {2.5, 0, 0.5}).status,
                 PathStatus::OffMesh);
    }

    void aTraceIsOfTheLastQueryAlone() {
        const NavMeshPointer mesh = bake(ringCorridor());
        WaypointSearch search(mesh, generateWaypoints(mesh));
        SearchTrace trace;
        const Path path = search.findPath({1, 0, 1}, {10, 0, 10}, {.trace = &trace});
        QCOMPARE(trace.steps, path.searched);
        QCOMPARE(trace.visits.front().at, Vec3(1, 0, 1));
        search.findPath({1, 0, 1}, {50, 0, 10}, {.trace = &trace});
        QVERIFY(trace.steps == 0 && trace.visits.empty());
    }

    void generatedWaypointsLeadJustWhereTheNavmeshDoesAmongWalls() {
        QVERIFY(
            rc::check([] { checkGeneratedWaypoints(inputOf(randomRows(10, pick(0, 45))), 10); }));
    }

    void generatedWaypointsLeadJustWhereTheNavmeshDoesOnVariedLevels() {
        QVERIFY(rc::check([] { checkGeneratedWaypoints(randomLevel(12), 12); }));
    }

    void generatedWaypointsLeadRoundADoorThatStandsInTheOpen() {
        QVERIFY(rc::check([] {
            NavInput input = inputOf(openFloor(8, 8));
            for (const char* id : {"one", "other"}) {
                input.doors.push_back(
                    {Id(id), blockAt(randomPoint(8), {pick(1, 7), 2, 0.2}, 15 * pick(0, 24)),
                     pick(0, 3) == 0});
            }
            checkGeneratedWaypoints(input, 8);
        }));
    }

    void openFloorGetsALatticeOfTheSpacingAskedFor() {
        const NavMeshPointer mesh = bake(inputOf(openFloor(12, 12)));
        const Waypoints graph = generateWaypoints(mesh, 3);
        for (int point = 0; point < 16; ++point) {
            QCOMPARE(std::ranges::count(graph.points, middleOf({point % 4, point / 4}) * 3.0), 1);
        }
        QCOMPARE(generateWaypoints(bake(inputOf(Rows{"#"}))), Waypoints());
    }

    void aGraphSurvivesJson() {
        QVERIFY(rc::check([] {
            const Waypoints graph = hallGraph();
            RC_ASSERT(waypointsFromText(toText(Json(writeWaypoints(graph)))).value() == graph);
        }));
        QCOMPARE(waypointsFromText("{\"points\": [[1, 2, 3]]}").value(), (Waypoints{{{1, 2, 3}}}));
    }

    void aBadGraphIsRefusedAtItsPlace() {
        for (const char* key : {"edges", "one_way"}) {
            for (const char* edge : {"[0, 2]", "[-1, 0]", "[0]", "[0, 1, 1]", "[0, 0.5]", "1"}) {
                const auto read =
                    waypointsFromText(std::string("{\"points\": [[0, 0, 0], [1, 0, 0]],\n\"") +
                                      key + "\": [" + edge + "]}");
                QVERIFY2(!read, edge);
                QCOMPARE(read.error().line, 2);
                VERIFY_CONTAINS(read.error().message, key);
            }
        }
        for (const char* text : {"{}", "{\"points\": [[0, 0]]}", "{\"points\": [[1e9, 0, 0]]}",
                                 "{\"points\": [], \"edges\": [[0, 0]]}"}) {
            QVERIFY2(!waypointsFromText(text), text);
        }
    }

    void theLimitOnPointsHoldsFromBothSides() {
        Waypoints graph{std::vector<Vec3>(limits::waypoints)};
        QVERIFY(waypointsFromText(toText(Json(writeWaypoints(graph)))));
        graph.points.emplace_back();
        QCOMPARE(waypointsFromText(toText(Json(writeWaypoints(graph)))).error().code,
                 "limit.waypoints");
    }
};

SANDTABLE_TEST(WaypointTest);

} // namespace sandtable

#include "WaypointTest.moc"
