#include "app/threads/ThreadPool.h"
#include "bundle/MotionDescriptors.h"
#include "tests/sim/Yard.h"

namespace sandtable {
namespace {

/// Two halves of 20 m, with a gap at each end of the wall between them.
std::vector<std::string> twoHalves() {
    std::vector<std::string> rows(20, std::string(41, '.'));
    for (int row = 0; row < 20; ++row) {
        rows[row][20] = std::abs(row - 3) <= 1 || std::abs(row - 16) <= 1 ? '.' : '#';
    }
    return rows;
}

void closeDoors(World& world) {
    world.carryOut(0, DoorOrder{"Door", DoorOrder::Change::Close});
}

void addDoorAt(LevelKit& kit, double z) {
    renameObject(
        kit.project,
        kit.add(ObjectKind::Door,
                {{"position", Vec3(20.5, 0, z)}, {"facing", 90.0}, {"size", Vec3(4, 2, 0.3)}}),
        "Door");
}

} // namespace

class CrowdsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void fiftyChasersNeverWaitAndAllHearOfAClosingDoorWithinASecond() {
        for (const bool closesBoth : {false, true}) {
            LevelKit kit(twoHalves());
            kit.set({}, projectDescriptor(), {{"path_budget", 200}});
            kit.addGuard({39, 0, 1}, {"sequence", {}, {moveTo({39, 0, 6}), moveTo({39, 0, 1})}});
            for (int number = 0; number < 50; ++number) {
                const auto [rank, file] = std::div(number, 10);
                kit.addGuard({1 + (1.2 * rank), 0, 1 + (1.2 * file)}, waitFor(3600));
            }
            addDoorAt(kit, 3.5);
            if (closesBoth) {
                addDoorAt(kit, 16.5);
            }
            const auto world = exportedWorld(kit, 0);
            std::size_t mostWaiting = 0;
            for (int tick = 0; tick < 180; ++tick) {
                for (ActorIndex chaser = 1; chaser <= 50; ++chaser) {
                    if (world->moveStatus(chaser) != MoveStatus::Unreachable) {
                        world->requestMove(chaser, {world->pose(0).position, 3});
                    }
                    const bool isGoing = !world->pathAhead(chaser).empty() &&
                                         glm::length(world->velocity(chaser)) > 0.5;
                    QVERIFY(tick < 45 || tick > 120 || isGoing);
                }
                if (tick == 120) {
                    closeDoors(*world);
                }
                world->step(Jobs());
                mostWaiting = std::max(mostWaiting, world->crowd().waitingForPaths());
            }
            QVERIFY(mostWaiting > 30);
            for (ActorIndex chaser = 1; chaser <= 50; ++chaser) {
                QCOMPARE(world->moveStatus(chaser),
                         closesBoth ? MoveStatus::Unreachable : MoveStatus::Moving);
                QCOMPARE(std::ranges::any_of(world->pathAhead(chaser),
                                             [](const Vec3& corner) { return corner.z > 15; }),
                         !closesBoth);
            }
        }
    }

    void aSpawnerScattersWalkersOntoTheMeshAndNotIntoWalls() {
        LevelKit kit(twoHalves());
        kit.addGraph(Id("idle"), waitFor(9));
        kit.set({ObjectKind::Archetype, Id("guard")}, brainComponent(), {{"graph", Id("idle")}});
        kit.add(ObjectKind::Spawner, {{"archetype", Id("guard")},
                                      {"position", Vec3(20, 0, 10)},
                                      {"count", 100},
                                      {"interval", 0.0},
                                      {"scatter", 14.0}});
        const auto world = exportedWorld(kit, 1);
        QCOMPARE(world->roster().size(), 100U);
        for (const ActorIndex actor : world->roster().actors()) {
            QVERIFY(world->navigation()
                        .meshes()
                        .at(Id("human"))
                        ->locate(world->pose(actor).position, 1e-5));
        }
    }

    void aBrainHearsThatItIsStuck() {
        LevelKit kit({"....#....", ".........", "....#...."});
        kit.addGuard({1, 0, 1.5}, onceInTurn({{"invert", {}, {moveTo({8, 0, 1.5})}},
                                              {"last_move_was", {{"result", "stuck"}}},
                                              {"log", {{"message", "blocked"}}}}));
        kit.set(kit.addGuard({4.5, 0, 1.5}, waitFor(3600)), navigationComponent(),
                {{"in_a_crowd", "stands_firm"}});
        VERIFY_CONTAINS(storyOf(*exportedWorld(kit, 0), 300, "blocked"), "blocked");
    }

    void aJostlingCrowdIsTheSameOnAnyThreadsAndFromAnyCheckpoint() {
        LevelKit kit(twoHalves());
        kit.set({}, projectDescriptor(), {{"path_budget", 400}, {"reset_interval", 20}});
        const TreeSpec shuttle{"sequence", {}, {moveTo({30, 0, 4}), moveTo({10, 0, 4})}};
        const TreeSpec roam{"parallel", {}, {{"wander"}, {"avoid_walls"}, {"avoid_obstacles"}}};
        const TreeSpec porter{
            "sequence",
            {},
            {waitFor(1.5), {"set_door", {{"to", "closed"}}}, waitFor(0.7), {"set_door"}}};
        for (int number = 0; number < 200; ++number) {
            const auto [rank, file] = std::div(number, 10);
            const auto& errand = number % 4 == 0 ? roam : shuttle;
            const ObjectRef actor =
                kit.addGuard({12.2 + (0.8 * rank) + (rank > 9 ? 1.5 : 0), 0, 0.2 + (0.8 * file)},
                             number == 0 ? porter : errand);
            kit.set(actor, navigationComponent(), {{"on", number % 17 == 0 ? "grid" : "navmesh"}});
        }
        addDoorAt(kit, 3.5);
        kit.addActor("crate", {18, 6, 6});
        kit.add(ObjectKind::Link, {{"from", Vec3(19, 0, 8)}, {"to", Vec3(22, 0, 8)}});
        const auto original = exportedWorld(kit, 0);
        std::vector<std::string> states;
        std::vector<std::uint64_t> hashes;
        while (original->tick() < 400) {
            states.push_back(original->saveState());
            std::ranges::copy(hashesOf(*original, 20), std::back_inserter(hashes));
        }
        for (const int threads : {2, 8}) {
            QCOMPARE(hashesOf(*exportedWorld(kit, 0), 400, ThreadPool(threads)), hashes);
        }
        const auto restored = exportedWorld(kit, 7);
        for (std::size_t checkpoint = 0; checkpoint + 1 < states.size(); ++checkpoint) {
            QVERIFY(restored->restoreState(states[checkpoint]));
            QVERIFY2(std::ranges::equal(hashesOf(*restored, 40),
                                        std::span(hashes).subspan(checkpoint * 20, 40)),
                     qPrintable(QString::number(checkpoint)));
        }
    }

    void aHundredThousandOnOnePointAllGetMovingAndNoMoreAreLetIn() {
        Yard yard;
        const Id walker = yard.define("Walker", {{"navigation", {{"agent_type", Id("human")}}}},
                                      moveTo({22, 0, 6}));
        const auto world = exportedWorld(yard, 0);
        std::size_t spawned = 0;
        while (world->spawn({&walker, {3, 0, 6}})) {
            ++spawned;
        }
        QCOMPARE(spawned, 100'000U);
        for (int tick = 0; tick < 3; ++tick) {
            world->step(ThreadPool(2));
        }
        QVERIFY(world->crowd().waitingForPaths() < 99'000);
        QVERIFY(std::ranges::all_of(world->roster().actors(), [&](ActorIndex actor) {
            return world->moveStatus(actor) == MoveStatus::Moving;
        }));
        QVERIFY(world->pose(0).position != world->pose(1).position);
    }
};

SANDTABLE_TEST(CrowdsTest);

} // namespace sandtable

#include "CrowdsTest.moc"
