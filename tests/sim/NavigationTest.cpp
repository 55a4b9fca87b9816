#include "bundle/Descriptors.h"
#include "project/edits/ComponentEdits.h"
#include "stage/Log.h"
#include "tests/support/Drawing.h"
#include "tests/support/Levels.h"

namespace sandtable {
namespace {

std::unique_ptr<World> worldOf(const LevelKit& kit) {
    const Compilation compilation = compile(kit.project, {Jobs()});
    if (!compilation.bundle()) {
        throw std::runtime_error(problemsOf(kit.project));
    }
    return std::make_unique<World>(compilation.bundle(), 0, 0);
}

/// Where the first actor is after each tick.
std::vector<Vec3> trailOf(World& world, int ticks) {
    std::vector<Vec3> trail(ticks);
    for (Vec3& position : trail) {
        world.step(Jobs());
        position = world.pose(0).position;
    }
    return trail;
}

/// Two halves, with a gap at each end of the wall between them.
Rows twoWaysAcross() {
    Rows rows(9, "......#......");
    rows[1] = rows[7] = std::string(13, '.');
    return rows;
}

constexpr std::array everySpace{"navmesh", "grid", "waypoints"};

} // namespace

class NavigationTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void onASmallMeshFewPathsTakeTheLongerSideOfAWall() {
        const auto bundle = compile(loadSample("ghosts"), {Jobs()}).bundle();
        PathFinder finder(bundle->levels[0].navMeshes.begin()->second);
        // Round the near end of the wall, and not the far one, which is 19.4 m.
        VERIFY_NEAR(finder.findPath({{8.5, 0, 16.5}, {11.5, 0, 7.5}}).cost, 11.51, 0.01);

        // A way between the middles of cells is one that the mesh has too.
        SplitMix64 random(1);
        const auto anyCell = [&] {
            const std::uint64_t cell = random.next() % 480;
            return Vec3(cell % 24, 0, cell / 24) + Vec3(0.5, 0, 0.5);
        };
        int compared = 0;
        int longer = 0;
        for (int pair = 0; pair < 1000; ++pair) {
            const std::array ends{anyCell(), anyCell()};
            if (const Path cells = finder.findPath({ends[0], ends[1], PathSpace::Grid});
                cells.cost > 0) {
                ++compared;
                longer += finder.findPath({ends[0], ends[1]}).cost > 1.05 * cells.cost ? 1 : 0;
            }
        }
        QVERIFY(compared > 300 && longer * 100 < compared);
    }

    void aMoveSaysWhyItFellShort() {
        const Vec3 sealed(11.5, 0, 1.5);
        for (const auto& [move, budget, result] : {std::tuple{moveTo(sealed), 0, "unreachable"},
                                                   {moveTo(sealed, true), 0, "partial"},
                                                   {moveTo({6.5, 0, 0.5}), 1, "out_of_budget"},
                                                   {moveTo({40, 0, 1}), 0, "off_mesh"},
                                                   {moveTo({6.5, 0, 0.5}), 0, "arrived"}}) {
            for (const char* space : everySpace) {
                LevelKit kit({"...#....#....", "...#....#....", "........#...."});
                const TreeSpec report{"log", {{"message", "as expected"}}};
                const TreeSpec tree = onceInTurn({{"force_result", {}, {move}},
                                                  {"last_move_was", {{"result", result}}},
                                                  report});
                kit.set(kit.addGuard({0.5, 0, 0.5}, tree), navigationComponent(),
                        {{"on", space}, {"search_budget", budget}});
                const auto world = worldOf(kit);
                std::size_t reports = 0;
                for (int tick = 0; tick < 360; ++tick) {
                    world->step(Jobs());
                    reports += readLog(*world).size();
                }
                QVERIFY2(reports == 1, qPrintable(QString("%1 on %2").arg(result, space)));
                const bool setOff = world->moveStatus(0) == MoveStatus::Arrived ||
                                    world->moveStatus(0) == MoveStatus::Partial;
                QCOMPARE(world->pose(0).position.x > 5, setOff);
            }
        }
    }

    void aPartialMoveSucceedsAtTheNearestPoint() {
        LevelKit kit(Rows(3, "......#..."));
        kit.addGuard({1, 0, 1.5}, onceInTurn({moveTo({8.5, 0, 1.5}, true), moveTo({1, 0, 0.5})}));
        const std::vector<Vec3> trail = trailOf(*worldOf(kit), 240);
        VERIFY_NEAR(std::ranges::max(trail, {}, [](const Vec3& point) { return point.x; }),
                    Vec3(5.625, 0, 1.5), 1e-6);
        QCOMPARE(trail.back(), Vec3(1, 0, 0.5));
    }

    void anActorGoesByTheSpaceThatItIsSetTo() {
        std::map<std::string, double> furthestAside;
        for (const char* space : everySpace) {
            LevelKit kit(Rows(9, std::string(13, '.')));
            putWaypoints(kit.project, {ObjectKind::WaypointGraph, {}, kit.level},
                         {{{1, 0, 1},
                           {1, 0, 2},
                           {1, 0, 3},
                           {1, 0, 4},
                           {6, 0, 8},
                           {12, 0, 5},
                           {12, 0, 4},
                           {12, 0, 3},
                           {12, 0, 2}},
                          {{0, 1}, {1, 2}, {2, 3}, {3, 4}, {4, 5}, {5, 6}, {6, 7}, {7, 8}}});
            kit.set(kit.addGuard({0.7, 0, 0.6}, onceInTurn({moveTo({12.2, 0, 2.6})})),
                    navigationComponent(), {{"on", space}});
            const std::vector<Vec3> trail = trailOf(*worldOf(kit), 480);
            QCOMPARE(trail.back(), Vec3(12.2, 0, 2.6));
            for (const Vec3& point : trail) {
                furthestAside[space] = std::max(
                    furthestAside[space], distanceToLine({0.7, 0.6}, {12.2, 2.6}, onGround(point)));
            }
        }
        VERIFY_NEAR(furthestAside["navmesh"], 0.0, 1e-6);
        QVERIFY(furthestAside["grid"] > 0.3 && furthestAside["grid"] < 2);
        VERIFY_NEAR(furthestAside["waypoints"], 6.4, 0.2);
    }

    void aDoorThatClosesSendsAWalkerTheOtherWayOrStopsIt() {
        for (const char* space : everySpace) {
            for (const bool closesBoth : {false, true}) {
                LevelKit kit(twoWaysAcross());
                kit.set(kit.addGuard({0.5, 0, 1.5}, onceInTurn({moveTo({12.5, 0, 1.5})})),
                        navigationComponent(), {{"on", space}});
                kit.addGuard({0.5, 0, 8.5},
                             onceInTurn({waitFor(0.5), {"set_door", {{"to", "closed"}}}}));
                kit.add(ObjectKind::Door, {{"position", Vec3(6.5, 0, 1.5)}, {"facing", 90.0}});
                if (closesBoth) {
                    renameObject(kit.project,
                                 kit.add(ObjectKind::Door,
                                         {{"position", Vec3(6.5, 0, 7.5)}, {"facing", 90.0}}),
                                 "Door");
                }
                const auto world = worldOf(kit);
                const std::vector<Vec3> trail = trailOf(*world, 600);
                QCOMPARE(world->moveStatus(0),
                         closesBoth ? MoveStatus::Unreachable : MoveStatus::Arrived);
                QVERIFY(std::ranges::none_of(trail, [](const Vec3& point) {
                    return std::abs(point.x - 6.5) < 0.5 && point.z < 5;
                }));
            }
        }
    }

    void aCrateIsWalkedRoundWhereverItComesToRest() {
        LevelKit kit(twoWaysAcross());
        kit.addGuard({0.5, 0, 1.5}, onceInTurn({waitFor(2), moveTo({12.5, 0, 1.5})}));
        kit.addActor("crate", {6.5, 4, 1.5}); // It falls into the near gap.
        const auto world = worldOf(kit);
        const auto isGapOpen = [&] {
            return world->navigation()
                .meshes()
                .at(Id("human"))
                ->locate({6.5, 0, 1.5}, 0.0)
                .has_value();
        };
        QVERIFY(isGapOpen());
        const std::vector<Vec3> trail = trailOf(*world, 600);
        QVERIFY(!isGapOpen());
        QCOMPARE(trail.back(), Vec3(12.5, 0, 1.5));
        QVERIFY(std::ranges::any_of(trail, [](const Vec3& point) { return point.z > 7; }));
    }

    void oneThatAnObstacleComesDownOnWalksOutButNotThroughAWall() {
        for (const char* space : everySpace) {
            // The floor beyond the wall is nearer than any on its own side.
            LevelKit kit(Rows(17, "..#........."));
            const TreeSpec tree = onceInTurn({waitFor(5), moveTo({10.5, 0, 8.5})});
            kit.set(kit.addGuard({3.5, 0, 8.5}, tree), navigationComponent(), {{"on", space}});
            const ObjectRef hut = addObject(kit.project, ObjectKind::Archetype, "Hut");
            addComponent(kit.project, hut, obstacleComponent());
            kit.set(hut, obstacleComponent(), {{"size", Vec3(4, 2, 6)}});
            kit.addActor(hut.id.text(), {5, 0, 8.5});
            const auto world = worldOf(kit);
            const std::vector<Vec3> trail = trailOf(*world, 900);
            QVERIFY(std::ranges::all_of(trail, [](const Vec3& point) { return point.x > 3; }));
            QVERIFY2(trail.back() == Vec3(10.5, 0, 8.5), space);
        }
    }

    void aTeleportIsInstantAndAnInterruptedJumpStillLands() {
        for (const char* space : everySpace) {
            LevelKit kit(Rows(3, "....#####....#####...."));
            kit.add(
                ObjectKind::Link,
                {{"kind", "teleport"}, {"from", Vec3(2.5, 0, 1.5)}, {"to", Vec3(10.5, 0, 1.5)}});
            kit.add(ObjectKind::Link, {{"from", Vec3(11.5, 0, 1.5)}, {"to", Vec3(19.5, 0, 1.5)}});
            kit.set(kit.addGuard(
                        {1.5, 0, 1.5},
                        onceInTurn({{"timeout", {{"duration", 1.8}}, {moveTo({21.5, 0, 1.5})}}})),
                    navigationComponent(), {{"on", space}});
            const auto world = worldOf(kit);
            const std::vector<Vec3> trail = trailOf(*world, 300);
            QVERIFY(std::ranges::none_of(
                trail, [](const Vec3& point) { return point.x > 4 && point.x < 9; }));
            QVERIFY(trail[108].x > 13 && trail[108].x < 19);
            QCOMPARE(trail.back(), Vec3(19.5, 0, 1.5));
            QCOMPARE(world->moveStatus(0), MoveStatus::Idle);
        }
    }

    void aThinAreaThatBlocksStopsEveryKindOfPathAndALinkFromWallToWallServesEach() {
        for (const char* space : everySpace) {
            LevelKit kit(Rows(3, "......#....."));
            kit.add(ObjectKind::Link, {{"from", Vec3(6, 0, 1)}, {"to", Vec3(7, 0, 1)}});
            kit.set(kit.addGuard({1.5, 0, 1.5}, onceInTurn({moveTo({10.5, 0, 1.5})})),
                    navigationComponent(), {{"on", space}});
            QCOMPARE(trailOf(*worldOf(kit), 300).back(), Vec3(10.5, 0, 1.5));
            kit.add(ObjectKind::Area, {{"position", Vec3(3, 0, 1.5)},
                                       {"size", Vec3(0.05, 2, 9)},
                                       {"material", Id("wall")}});
            QCOMPARE(trailOf(*worldOf(kit), 30).back(), Vec3(1.5, 0, 1.5));
        }
    }

    void aWalkerClimbsARampAndACrateRestsOnAStoreyOrAMesh() {
        LevelKit kit(Rows(6, std::string(16, '.')));
        const ObjectRef upper = addStorey(kit.project, kit.level).value_or(ObjectRef());
        Level& level = kit.project.levels.at(kit.level).edit();
        for (int column = 2; column < 8; ++column) {
            level.cells.fill({{column, 0}, {column, 2}},
                             CellContent{Id("floor"), (column - 2) * 0.5, 0.5});
        }
        level.cellsOf(upper.id).fill({{8, 0}, {15, 2}}, Id("floor"));
        kit.project.meshes.emplace(
            Id("block"), Cow(MeshDocument{"Block", meshOfBoxes({{Vec3(0.0), {2, 1.25, 2}}})}));
        kit.add(ObjectKind::PlacedMesh, {{"position", Vec3(10, 0, 4)}});
        kit.addGuard({0.5, 0, 1.5}, onceInTurn({moveTo({12, 3, 1.5})}));
        kit.addActor("crate", {14.5, 4, 1.5});
        kit.addActor("crate", {11, 2, 5});
        const auto world = worldOf(kit);
        for (const Vec3& point : trailOf(*world, 300)) {
            VERIFY_NEAR(point.y, std::clamp((point.x - 2) / 2, 0.0, 3.0), 0.15);
        }
        QCOMPARE(world->pose(0).position, Vec3(12, 3, 1.5));
        VERIFY_NEAR(world->pose(1).position.y, 3.0, 0.02);
        VERIFY_NEAR(world->pose(2).position.y, 1.25, 0.05);
    }

    void aRunThatIsRestoredAmidCarvingAndMeasuringGoesOnTheSame() {
        LevelKit kit(Rows(40, std::string(40, '.')));
        kit.set({}, projectDescriptor(), {{"reset_interval", 1}});
        kit.setAgentType({{"tile_size", 32}});
        const TreeSpec wander{"sequence", {}, {moveTo({38, 0, 37}), moveTo({1, 0, 1})}};
        kit.addGuard({1, 0, 1}, wander);
        kit.addGuard(
            {1, 0, 38},
            {"sequence",
             {},
             {waitFor(0.4), {"set_door", {{"to", "closed"}}}, waitFor(0.4), {"set_door"}}});
        kit.add(ObjectKind::Door, {{"position", Vec3(30, 0, 29)}, {"size", Vec3(6, 2, 1)}});
        for (int crate = 1; crate < 8; ++crate) {
            kit.addActor("crate", {crate * 4.0, 1, crate * 4.0});
        }
        const auto original = worldOf(kit);
        std::vector<std::string> states;
        std::set<std::size_t> cutCounts;
        for (int tick = 0; tick < 110; ++tick) {
            original->step(Jobs());
            states.push_back(original->saveState());
            cutCounts.insert(
                original->navigation().meshes().at(Id("human"))->input().obstacles.size());
        }
        // The seven came to rest together, and were cut out over several ticks.
        QVERIFY(cutCounts.size() > 3);
        const auto restored = worldOf(kit);
        for (std::size_t from = 100; from > 8; from -= 7) {
            QVERIFY(restored->restoreState(states[from]));
            for (std::size_t tick = from + 1; tick < states.size(); ++tick) {
                restored->step(Jobs());
                QVERIFY(restored->saveState() == states[tick]);
            }
        }
    }

    void everyoneInTheSampleGetsRoundItsRoute() {
        World world(compile(loadSample("pathfinding"), {Jobs()}, {Id("crossing")}).bundle(), 0, 0);
        std::map<std::string, std::set<std::size_t>> pointsReached;
        std::map<std::string, std::size_t> pointsOnRoute;
        for (int tick = 0; tick < 60 * 60; ++tick) {
            world.step(Jobs());
            for (ActorIndex actor = 0; actor < world.level().actors.size(); ++actor) {
                const ActorDefinition& definition = world.level().actors[actor];
                if (const Fields* patrol = definition.component(patrolComponent())) {
                    const std::vector<Vec3>& points =
                        findById(world.level().routes, patrol->get<Id>("route"))->points;
                    pointsOnRoute[definition.name] = points.size();
                    pointsReached[definition.name].insert(
                        std::ranges::find(points, world.pose(actor).position) - points.begin());
                }
            }
        }
        QCOMPARE(pointsOnRoute.size(), 5U);
        for (const auto& [name, count] : pointsOnRoute) {
            // And one for "at none".
            QVERIFY2(pointsReached[name].size() == count + 1, name.c_str());
        }
    }
};

SANDTABLE_TEST(NavigationTest);

} // namespace sandtable

#include "NavigationTest.moc"
