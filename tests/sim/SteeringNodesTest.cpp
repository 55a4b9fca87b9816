#include "agents/steering/FlockSettings.h"
#include "bundle/Placeables.h"
#include "project/compile/Resolve.h"
#include "sim/Frame.h"
#include "tests/sim/Yard.h"
#include "tests/support/Testing.h"

namespace sandtable {
namespace {

Yard::Parts legsWith(FieldValues values = {}) {
    values.emplace("agent_type", Id("human"));
    return {{"navigation", values}};
}

TreeSpec together(std::vector<TreeSpec> nodes) {
    return {"parallel", {}, std::move(nodes)};
}

TreeSpec thenSay(const TreeSpec& node) {
    return onceInTurn({node, {"log", {{"message", "done"}}}});
}

/// With an actor key `other`, which each actor that `point` is called for starts with.
struct SteeringYard : Yard {
    SteeringYard() : key(declare(ObjectKind::Key, "other", {{"type", "actor"}})) {}

    void point(const ObjectRef& actor, const ObjectRef& other) {
        set(actor, {.id = std::string(keysSection)}, {{key.text(), other.id}});
    }

    Id key;
};

void stepOn(World& world, int ticks, const std::function<void()>& afterEach = {}) {
    for (int tick = 0; tick < ticks; ++tick) {
        world.step(Jobs());
        if (afterEach) {
            afterEach();
        }
    }
}

} // namespace

class SteeringNodesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void arriveStopsOnThePointHoweverItMovesAndHoweverSeldomItThinks() {
        for (const Yard::Parts& legs :
             {legsWith(), legsWith({{"flies", true}}), legsWith({{"on", "grid"}}),
              Yard::Parts{{"body", {{"motion", "character"}}}}}) {
            for (const int every : {1, 30}) {
                Yard yard;
                const ObjectRef actor = yard.place(
                    "Runner", {2, 0, 6}, legs, thenSay({"arrive", {{"target", Vec3(14, 0, 6)}}}));
                yard.set(actor, brainComponent(), {{"think_every", every}});
                const auto world = exportedWorld(yard, 0);
                double furthest = 0;
                std::size_t lines = 0;
                stepOn(*world, 480, [&] {
                    furthest = std::max(furthest, world->pose(0).position.x);
                    lines += readLog(*world).size();
                });
                QCOMPARE(lines, 1U);
                QVERIFY(furthest <= 14);
                VERIFY_NEAR(world->pose(0).position, Vec3(14, 0, 6), 0.1);
                VERIFY_NEAR(world->velocity(0), Vec3(0.0), 1e-6);
            }
        }
    }

    void eachNodeThatEndsDoesSoWhereItSays() {
        const Binding other{"other"};
        for (const auto& [node, distance] : std::vector<std::pair<TreeSpec, double>>{
                 {{"seek", {{"target", Vec3(8, 0, 6)}, {"within", 1.5}}}, 1.5},
                 {{"flee", {{"target", Binding{"position(other)"}}, {"safe_distance", 9.0}}}, 9.0},
                 {{"pursue", {{"actor", other}}}, 1.0},
                 {{"evade", {{"actor", other}, {"safe_distance", 7.0}}}, 7.0}}) {
            SteeringYard yard;
            const ObjectRef actor = yard.place("Runner", {12, 0, 6}, legsWith(), thenSay(node));
            yard.point(actor, yard.place("Post", {8, 0, 6}, {}));
            const auto world = exportedWorld(yard, 0);
            while (readLog(*world).empty() && world->tick() < 600) {
                world->step(Jobs());
            }
            VERIFY_NEAR(glm::distance(world->pose(0).position, Vec3(8, 0, 6)), distance, 0.15);
            stepOn(*world, 60);
            QCOMPARE(world->velocity(0), Vec3(0.0));
        }
    }

    void followingEndsWhenTheOtherIsGone() {
        for (const char* node : {"pursue", "follow_leader", "keep_formation"}) {
            SteeringYard yard;
            const ObjectRef actor =
                yard.place("Runner", {2, 0, 6}, legsWith(),
                           thenSay({"invert", {}, {{node, {{"actor", Binding{"other"}}}}}}));
            yard.set(actor, brainComponent(), {{"think_every", 20}});
            yard.point(actor, yard.place("Leader", {22, 0, 6}, {}));
            const auto world = exportedWorld(yard, 65);
            QVERIFY(world->velocity(0).x > 3);
            world->destroy(1);
            VERIFY_CONTAINS(storyOf(*world, 60, "done"), "done");
            QCOMPARE(world->velocity(0), Vec3(0.0));
        }
    }

    void weightAndPriorityDecideBetweenNodesThatRunTogether() {
        const auto headingWith = [](double weight, int priority) {
            Yard yard;
            yard.place("Torn", {2, 0, 2}, legsWith({{"flies", true}}),
                       together({{"seek", {{"target", Vec3(9000, 0, 2)}}},
                                 {"seek",
                                  {{"target", Vec3(2, 0, 9000)},
                                   {"weight", weight},
                                   {"priority", priority}}}}));
            return facingOf(exportedWorld(yard, 300)->pose(0).forward);
        };
        VERIFY_NEAR(headingWith(1, 0), -45.0, 1.0);
        VERIFY_NEAR(headingWith(3, 0), -glm::degrees(std::atan(3.0)), 1.0);
        QVERIFY(headingWith(1, 1) < -70);
        VERIFY_NEAR(headingWith(0, 1), 0.0, 0.1);
    }

    void noSteeringCarriesAnActorOffTheMeshAndAvoidWallsKeepsItMoving() {
        for (const bool avoids : {false, true}) {
            Yard yard;
            for (int row = 3; row < 9; ++row) {
                yard.paint({12, row}, "wall");
            }
            const TreeSpec wander{"wander", {{"speed", 3.0}}};
            const Id archetype = yard.define("Rover", legsWith(),
                                             avoids ? together({wander, {"avoid_walls"}})
                                                    : together({wander,
                                                                {"flee",
                                                                 {{"target", Vec3(6, 0, 6)},
                                                                  {"speed", 100.0},
                                                                  {"safe_distance", 99.0}}}}));
            for (int number = 0; number < 8; ++number) {
                yard.addActor(archetype.text(), {2 + number, 0, 2 + number});
            }
            const auto world = exportedWorld(yard, 0);
            const NavMeshPointer mesh = world->navigation().meshes().at(Id("human"));
            int offMesh = 0;
            double travelled = 0;
            stepOn(*world, 1800, [&] {
                for (ActorIndex actor = 0; actor < 8; ++actor) {
                    offMesh += mesh->locate(world->pose(actor).position, 1e-5) ? 0 : 1;
                    travelled += glm::length(world->velocity(actor)) / 60 / 8;
                }
            });
            QCOMPARE(offMesh, 0);
            QCOMPARE(travelled > 0.75 * 3 * 30, avoids);
        }
    }

    void avoidObstaclesGoesRoundABodyThatTheNavmeshKnowsNothingOf() {
        for (const bool avoids : {false, true}) {
            Yard yard;
            std::vector<TreeSpec> nodes{{"arrive", {{"target", Vec3(22, 0, 6)}, {"within", 0.0}}}};
            nodes.insert(nodes.end(), avoids ? 1 : 0, {"avoid_obstacles"});
            yard.place("Runner", {2, 0, 6}, legsWith(), together(nodes));
            yard.place(
                "Boulder", {12, 0, 6},
                {{"body", {{"motion", "static"}, {"shape", "sphere"}, {"size", Vec3(3.0)}}}});
            const auto world = exportedWorld(yard, 0);
            double nearest = 99;
            stepOn(*world, 720, [&] {
                nearest = std::min(nearest, glm::distance(world->pose(0).position, Vec3(12, 0, 6)));
            });
            QCOMPARE(nearest > 1.5 + world->radius(0), avoids);
            VERIFY_NEAR(world->pose(0).position, Vec3(22, 0, 6), 0.01);
        }
    }

    void aRouteIsFollowedToItsEnd() {
        Yard yard;
        const ObjectRef route{ObjectKind::Route, Id("route"), yard.level};
        addRoute(yard.project, route, {{2, 0, 2}, {20, 0, 2}, {20, 0, 10}, {4, 0, 10}}, {});
        yard.set(route, routeDescriptor(), {{"loop", false}});
        Yard::Parts parts = legsWith();
        parts.emplace_back("patrol", FieldValues());
        yard.set(yard.place("Runner", {6, 0, 3}, parts, thenSay({"follow_route"})),
                 patrolComponent(), {{"route", route.id}});
        const auto world = exportedWorld(yard, 380);
        QVERIFY(world->pose(0).position.x > 18);
        VERIFY_CONTAINS(storyOf(*world, 620, "done"), "done");
        VERIFY_NEAR(world->pose(0).position, Vec3(4, 0, 10), 0.1);
    }

    void aFormationTakesItsPlacesAndClosesRanks() {
        SteeringYard yard;
        const ObjectRef leader =
            yard.place("Leader", {16, 0, 6}, legsWith({{"in_a_crowd", "stands_firm"}}));
        const Id soldier = yard.define(
            "Soldier", legsWith(),
            TreeSpec{"keep_formation", {{"actor", Binding{"other"}}, {"spacing", 2.0}}});
        for (int number = 0; number < 4; ++number) {
            yard.point(yard.addActor(soldier.text(), {2, 0, 2 + (2 * number)}), leader);
        }
        const auto world = exportedWorld(yard, 600);
        VERIFY_NEAR(world->pose(1).position, Vec3(14, 0, 8), 0.05);
        VERIFY_NEAR(world->pose(4).position, Vec3(12, 0, 2), 0.05);
        world->destroy(1);
        stepOn(*world, 600);
        VERIFY_NEAR(world->pose(2).position, Vec3(14, 0, 8), 0.05);
        VERIFY_NEAR(world->pose(4).position, Vec3(12, 0, 10), 0.05);
    }

    void aFlockKeepsToItselfIsTunedWhileItRunsAndIsRestoredAsTuned() {
        Yard yard;
        for (const char* name : {"Slow", "Swift"}) {
            const double speed = name == std::string("Slow") ? 1.0 : 4.0;
            const Id flock = yard.declare(ObjectKind::Flock, name,
                                          {{"least_speed", speed}, {"greatest_speed", speed}});
            const Id bird = yard.define(name, legsWith({{"flies", true}}),
                                        together({{"flock", {{"flock", flock}}}}));
            for (int number = 0; number < 5; ++number) {
                yard.addActor(bird.text(), {10 + (0.5 * number), 2, 6});
            }
        }
        const auto world = exportedWorld(yard, 1);
        QCOMPARE(captureFrame(*world, {}, {}, 0).motion.value_or(MotionFrame()).neighbours,
                 (std::vector<ActorIndex>{1, 2, 3, 4}));
        stepOn(*world, 299);
        VERIFY_NEAR(glm::length(world->velocity(0)), 1.0, 0.01);
        VERIFY_NEAR(glm::length(world->velocity(9)), 4.0, 0.01);
        QCOMPARE(world->pose(0).position.y, 2.0);

        for (const ObjectRef& flock : listObjects(yard.project, ObjectKind::Flock)) {
            yard.set(flock, flockDescriptor(), {{"least_speed", 2.5}, {"greatest_speed", 2.5}});
        }
        const auto tuned = world->edited(bundleOf(yard.project));
        stepOn(*tuned, 60);
        VERIFY_NEAR(glm::length(tuned->velocity(0)), 2.5, 0.01);
    }

    void onlyANodeOfHigherPriorityOutrunsAFlocksGreatestSpeed() {
        for (const int priority : {0, 1}) {
            Yard yard;
            const Id flock = yard.declare(ObjectKind::Flock, "Birds", {{"greatest_speed", 2.5}});
            const FieldValues dash{
                {"target", Vec3(90, 0, 6)}, {"speed", 4.0}, {"priority", priority}};
            yard.place("Bird", {2, 0, 6}, legsWith({{"flies", true}}),
                       together({{"flock", {{"flock", flock}}}, {"seek", dash}}));
            VERIFY_NEAR(glm::length(exportedWorld(yard, 120)->velocity(0)),
                        priority == 0 ? 2.5 : 4.0, 0.01);
        }
    }

    void aFlockMemberTurnsRoundForWhatIsDeadBehindAndStopsForAHigherArrive() {
        const Vec3 start(12, 0, 6);
        const auto fly = [&](const TreeSpec& node, const std::function<void(const World&)>& see) {
            Yard yard;
            const Id flock = yard.declare(ObjectKind::Flock, "Birds");
            yard.place("Bird", start, legsWith({{"flies", true}}),
                       together({{"flock", {{"flock", flock}}}, node}));
            const auto world = exportedWorld(yard, 0);
            stepOn(*world, 1200, [&] { see(*world); });
        };
        double furthest = 0;
        fly({"stay_near", {{"target", start}, {"radius", 5.0}}}, [&](const World& world) {
            furthest = std::max(furthest, glm::distance(world.pose(0).position, start));
        });
        QVERIFY2(furthest > 5 && furthest < 10, qPrintable(QString::number(furthest)));

        const Vec3 perch(20, 0, 6);
        Vec3 last{};
        fly({"arrive", {{"target", perch}, {"within", 0.0}, {"priority", 1}}},
            [&](const World& world) { last = world.pose(0).position; });
        VERIFY_NEAR(last, perch, 0.01);
    }

    void setUpsThatWouldQuietlyDoNothingAreWarnedOf() {
        const auto problemsWith = [](const TreeSpec& tree) {
            SteeringYard yard;
            const ObjectRef actor = yard.place("Fox", {2, 0, 2}, legsWith(), tree);
            yard.point(actor, actor);
            return problemsOf(yard.project);
        };
        const Value other = Binding{"other"};
        VERIFY_CONTAINS(problemsWith({"pursue"}), "is aimed at nobody");
        VERIFY_CONTAINS(problemsWith(onceInTurn({{"avoid_walls"}, {"wander"}})),
                        R"(never runs, because "Avoid Walls" before it never succeeds)");
        VERIFY_CONTAINS(problemsWith(together({{"evade", {{"actor", other}}}, {"avoid_walls"}})),
                        R"(so once "Evade" has ended it is not run again)");
        QCOMPARE(problemsWith(
                     together({{"evade", {{"actor", other}, {"ends", false}}}, {"avoid_walls"}})),
                 "");

        Yard yard;
        yard.declare(ObjectKind::Flock, "Birds", {{"least_speed", 5.0}, {"greatest_speed", 3.0}});
        VERIFY_CONTAINS(problemsOf(yard.project), "has a least speed above its greatest");
    }

    void anArchetypeThatIsSpawnedIsCheckedLikeAPlacedActor() {
        for (const bool byNode : {false, true}) {
            Yard yard;
            const Id bird = yard.define("Bird", {}, TreeSpec{"wander"});
            QCOMPARE(problemsOf(yard.project), "");
            if (byNode) {
                yard.place("Nest", {2, 0, 2}, {}, TreeSpec{"spawn", {{"archetype", bird}}});
            } else {
                const ObjectRef spawner =
                    addObject(yard.project, ObjectKind::Spawner, "Nest", startLevel(yard.project));
                yard.set(spawner, spawnerDescriptor(), {{"archetype", bird}});
            }
            VERIFY_CONTAINS(
                problemsOf(yard.project),
                R"("Bird" has no Navigation component, so its node "Wander" will fail)");
        }
    }

    void aFlockNodeWithoutItsFlockIsAnError() {
        Yard yard;
        const Id flock = yard.declare(ObjectKind::Flock, "Birds");
        yard.place("Bird", {2, 0, 2}, legsWith(), TreeSpec{"flock", {{"flock", flock}}});
        QVERIFY(bundleOf(yard.project));
        removeObject(yard.project, {ObjectKind::Flock, flock});
        QVERIFY(!bundleOf(yard.project));
        VERIFY_CONTAINS(problemsOf(yard.project), "Flock");
    }
};

SANDTABLE_TEST(SteeringNodesTest);

} // namespace sandtable

#include "SteeringNodesTest.moc"
