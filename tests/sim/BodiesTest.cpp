#include "sim/Frame.h"
#include "terrain/Material.h"
#include "tests/sim/Yard.h"
#include "tests/support/Testing.h"

#include <numbers>

namespace sandtable {

// The physics layer has its own tests. These follow a designer's settings through the export.
class BodiesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aBodyFallsInTheTimeThatTheLevelsGravityGives() {
        for (const double gravity : {1.62, 9.81, 25.0}) {
            Yard yard;
            yard.set({ObjectKind::Level, yard.level}, levelDescriptor(), {{"gravity", gravity}});
            yard.place("Stone", {5, 10, 5}, {{"body", {}}});
            const auto world = exportedWorld(yard, 0);
            while (storyOf(*world, 1, "Contact began").empty() && world->tick() < 600) {
            }
            VERIFY_NEAR(world->tick() / 60.0, std::sqrt(2 * 10 / gravity), 1.5 / 60);
        }
    }

    void aBallBouncesAsItsOwnMaterialOrThePaintedOneSays() {
        for (const bool isPainted : {false, true}) {
            Yard yard;
            const Id springy =
                yard.declare(ObjectKind::PhysicsMaterial, "Springy", {{"restitution", 0.7}});
            yard.set({ObjectKind::Material, Id("floor")}, materialDescriptor(),
                     {{"physics", isPainted ? springy : Id()}});
            yard.place("Ball", {5, 5, 5},
                       {{"body", {{"shape", "sphere"}, {"material", isPainted ? Id() : springy}}}});
            const auto world = exportedWorld(yard, 70);
            double highest = 0;
            for (; world->tick() < 130; world->step(Jobs())) {
                highest = std::max(highest, world->pose(0).position.y);
            }
            VERIFY_NEAR(highest, 0.7 * 0.7 * 5, 0.1);
        }
    }

    void aCrateSlidesDownATiltedPlankOnlyIfFrictionLetsIt() {
        for (const double friction : {0.2, 0.7}) {
            Yard yard;
            const Id surface =
                yard.declare(ObjectKind::PhysicsMaterial, "Surface", {{"friction", friction}});
            const double slope = glm::radians(30.0);
            const ObjectRef plank = yard.place(
                "Plank", {12, 0, 6},
                {{"body",
                  {{"motion", "static"}, {"size", Vec3(20, 1, 4)}, {"material", surface}}}});
            // Its middle is 1 m from the plank's, along the plank's normal.
            const ObjectRef crate = yard.place(
                "Box", Vec3(12 - std::sin(slope), (9.5 * std::sin(slope)) + std::cos(slope), 6),
                {{"body", {{"material", surface}}}});
            for (const ObjectRef& tilted : {plank, crate}) {
                yard.set(tilted, placementDescriptor(), {{"pitch", 30.0}});
            }
            const double expected =
                9.81 * std::max(std::sin(slope) - (friction * std::cos(slope)), 0.0);
            VERIFY_NEAR(glm::length(exportedWorld(yard, 90)->velocity(1)) / 1.5, expected, 0.05);
        }
    }

    void massIsDensityTimesVolumeAndPushesActOnIt() {
        const double pi = std::numbers::pi;
        for (const auto& [shape, volume] :
             {std::pair{"box", 2.0}, {"sphere", pi / 6}, {"capsule", (pi / 6) + (pi / 4)}}) {
            Yard yard;
            yard.place(
                "Thing", {5, 5, 5},
                {{"body",
                  {{"shape", shape},
                   {"size", Vec3(1, 2, 1)},
                   {"density", Id("wood")},
                   {"gravity_scale", 0.0}}}},
                onceInTurn(
                    {{"push", {{"impulse", Vec3(600, 0, 0)}}},
                     {"push", {{"as", "force"}, {"force", Vec3(0, 0, 300)}, {"duration", 1.5}}}}));
            const auto world = exportedWorld(yard, 30);
            QVERIFY(!captureFrame(*world, {}, {}).pushes.empty());
            hashesOf(*world, 100);
            VERIFY_NEAR(world->mass(0), 600 * volume, 1e-6);
            VERIFY_NEAR(world->velocity(0), Vec3(600, 0, 450) / (600 * volume), 1e-3);
        }
    }

    void aBallAt200MetresASecondPassesAThinWallOnlyIfItIsNotContinuous() {
        for (const bool isContinuous : {true, false}) {
            Yard yard;
            yard.place("Wall", {12, 0, 6},
                       {{"body", {{"motion", "static"}, {"size", Vec3(0.02, 3, 8)}}}});
            const Id ball = yard.define(
                "Ball",
                {{"body",
                  {{"shape", "sphere"}, {"size", Vec3(0.1)}, {"continuous", isContinuous}}}});
            const auto world = exportedWorld(yard, 1);
            int passed = 0;
            for (int shot = 0; shot < 40; ++shot) {
                const ActorIndex fired =
                    world->spawn({&ball, Vec3(2 + (shot * 0.083), 1, 6), {1, 0, 0}, {200, 0, 0}})
                        .value_or(0);
                hashesOf(*world, 7);
                passed += world->pose(fired).position.x > 12 ? 1 : 0;
                world->destroy(fired);
            }
            QVERIFY2(isContinuous ? passed == 0 : passed > 30, qPrintable(QString::number(passed)));
        }
    }

    void anOffsetMovesTheBodyAndNotTheActor() {
        Yard yard;
        yard.declare(ObjectKind::Key, "point", {{"type", "vector"}});
        yard.declare(ObjectKind::Key, "who", {{"type", "actor"}});
        yard.place("Balloon", {10, 4, 5}, {{"body", {{"offset", Vec3(2, -1, 0)}}}});
        yard.place("Eye", {2, 0, 5}, {},
                   onceInTurn({waitFor(2),
                               {"cast_ray",
                                {{"to", Vec3(20, 0.5, 0)},
                                 {"radius", 0.2},
                                 {"point_key", Binding{"point"}},
                                 {"actor_key", Binding{"who"}}}},
                               logOf("who"),
                               logOf("round(point.x * 10)")}));
        const auto world = exportedWorld(yard, 0);
        QCOMPARE(storyOf(*world, 125, "Eye"), "120 Eye: Balloon\n120 Eye: 115\n");
        VERIFY_NEAR(world->pose(0).position, Vec3(10, 1, 5), 0.01);
    }

    void groupsPassThroughEachOtherWhicheverOfThemSaysSo() {
        Yard yard;
        const Id fences = yard.declare(ObjectKind::CollisionGroup, "Fences");
        const Id ghosts = yard.declare(ObjectKind::CollisionGroup, "Ghosts",
                                       {{"passes_through", ValueList{{fences}}}});
        for (const auto& [z, under, over] : {std::tuple{2, fences, ghosts},
                                             {4, ghosts, fences},
                                             {6, ghosts, ghosts},
                                             {8, fences, Id()}}) {
            yard.place("Under", Vec3(5, 0, z),
                       {{"body", {{"motion", "static"}, {"group", under}}}});
            yard.place("Over", Vec3(5, 2, z), {{"body", {{"group", over}}}});
        }
        const auto world = exportedWorld(yard, 120);
        for (const auto& [actor, height] : {std::pair{1, 0.0}, {3, 0.0}, {5, 1.0}, {7, 1.0}}) {
            VERIFY_NEAR(world->pose(actor).position.y, height, 0.02);
        }
        QVERIFY(world->overlaps(0, 1) && !world->overlaps(0, 3));
    }

    void meshesOverlapByTheirTrianglesAndHullsByTheirOutsides() {
        const auto overlap = [](const char* shape, double x) {
            Yard yard;
            yard.project.meshes = loadSample("physics").meshes;
            yard.declare(ObjectKind::Key, "who", {{"type", "actor"}});
            const auto bracket = [&](const Vec3& size) {
                return Yard::Parts{{"body",
                                    {{"motion", "static"},
                                     {"shape", shape},
                                     {"mesh", Id("bracket")},
                                     {"size", size}}}};
            };
            yard.place("Large", {10, 0, 6}, bracket({6, 1, 6}));
            yard.place("Small", {x, 0.2, 6}, bracket({1, 0.5, 1}));
            return exportedWorld(yard, 0)->overlaps(0, 1);
        };
        QVERIFY(!overlap("mesh", 11));
        QVERIFY(overlap("mesh", 9.2));
        QVERIFY(overlap("hull", 11));
    }

    void aJointHoldsUntilItsHolderIsDestroyed() {
        Yard yard;
        const ObjectRef hook = yard.place("Hook", {5, 5, 5}, {{"body", {{"motion", "static"}}}});
        yard.give(yard.place("Sign", {7, 5, 5}, {{"body", {}}}),
                  {{"joint", {{"kind", "fixed"}, {"to", hook.id}}}});
        yard.place("Flap", {15, 5, 5},
                   {{"body", {{"drag", 2.0}}},
                    {"joint", {{"axis", "across"}, {"anchor", Vec3(-2, 0.5, 0)}}}});
        const auto world = exportedWorld(yard, 600);
        VERIFY_NEAR(world->pose(1).position, Vec3(7, 5, 5), 0.02);
        VERIFY_NEAR(world->pose(2).position, Vec3(13, 3, 5), 0.05);
        world->destroy(0);
        hashesOf(*world, 120);
        VERIFY_NEAR(world->pose(1).position.y, 0.0, 0.02);
    }

    void aCharacterGoesStraightAndSaysWhenAWallHoldsItUp() {
        Yard yard;
        for (int row = 0; row < 12; ++row) {
            yard.paint({12, row}, "wall");
        }
        yard.place(
            "Hero", {3, 2, 5}, {{"body", {{"motion", "character"}, {"size", Vec3(0.6, 1.8, 0.6)}}}},
            onceInTurn({moveTo({8, 0, 8}), logOf("round(position(self).z)"), moveTo({20, 0, 8})}));
        QCOMPARE(problemsOf(yard.project), "");
        const auto world = exportedWorld(yard, 0);
        VERIFY_CONTAINS(storyOf(*world, 300, "Hero: [0-9]"), "Hero: 8\n");
        VERIFY_NEAR(world->pose(0).position, Vec3(11.7, 0, 8), 0.06);
        QCOMPARE(world->moveStatus(0), MoveStatus::Stuck);
    }

    void aKinematicPlatformCarriesACrateWhereItsBrainGoes() {
        Yard yard;
        yard.place("Lift", {5, 0, 5},
                   {{"body", {{"motion", "kinematic"}, {"size", Vec3(3, 0.2, 3)}}}},
                   onceInTurn({{"move_to", {{"goal", Vec3(9, 2, 5)}, {"speed", 1.0}}}}));
        yard.place("Load", {5, 0.2, 5}, {{"body", {}}});
        const auto world = exportedWorld(yard, 400);
        VERIFY_NEAR(world->pose(0).position, Vec3(9, 2, 5), 1e-6);
        VERIFY_NEAR(world->pose(1).position, Vec3(9, 2.2, 5), 0.15);
    }

    void aCrateCarvesTheNavmeshAsItLiesOnceItRestsAndUntilItIsGone() {
        Yard yard;
        yard.addGuard({2, 0, 2}, waitFor(99));
        const Yard::Parts tall{{"body", {{"size", Vec3(1, 5, 1)}}},
                               {"obstacle", {{"size", Vec3(1, 5, 1)}}}};
        const Id pillar = yard.define("Pillar", tall);
        const auto world = exportedWorld(yard, 1);
        const auto isWalkable = [&](const Vec3& point) {
            const auto found = world->navigation().meshes().at(Id("human"))->locate(point);
            return found && glm::distance(onGround(found->point), onGround(point)) < 0.01;
        };
        const ActorIndex spawned = world->spawn({&pillar, {10, 0, 6}}).value_or(0);
        QVERIFY(isWalkable({10, 0, 6}));
        hashesOf(*world, 30);
        QVERIFY(!isWalkable({10, 0, 6}) && isWalkable({14, 0, 6}));
        world->push({spawned, {15, 0, 0}}, Vec3(10, 5, 6));
        hashesOf(*world, 400);
        const Vec3 lying = world->pose(spawned).position;
        VERIFY_NEAR(lying.y, 0.0, 0.02);
        QVERIFY(!isWalkable(lying + Vec3(2.3, 0, 0)) && isWalkable(lying + Vec3(0, 0, 1.5)));
        world->destroy(spawned);
        hashesOf(*world, 1);
        QVERIFY(isWalkable(lying));
    }
};

SANDTABLE_TEST(BodiesTest);

} // namespace sandtable

#include "BodiesTest.moc"
