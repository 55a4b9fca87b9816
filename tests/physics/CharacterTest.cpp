#include "tests/physics/Yard.h"

namespace sandtable {
namespace {

BodyId addPerson(Yard& yard, const Vec3& feet, double stepHeight = 0.35) {
    return yard.add(
        {.shape = personShape(), .motion = Motion::Character, .mass = 80, .stepHeight = stepHeight},
        feet + Vec3(0, 0.9, 0));
}

Vec3 feetOf(const Yard& yard, BodyId person) {
    return yard.position(person) - Vec3(0, 0.9, 0);
}

/// Gives the number of ticks after which it was off the ground.
int walkFor(Yard& yard, BodyId person, const Vec3& velocity, int ticks) {
    int aloft = 0;
    for (int tick = 0; tick < ticks; ++tick) {
        yard.run(1, [&] { yard.world.drive(person, velocity); });
        aloft += yard.world.isGrounded(person) ? 0 : 1;
    }
    return aloft;
}

/// It rises along +X from the origin.
Solids floorWithSlope(double degrees) {
    Solids solids = tiledTriangles(12, {{}, turnAbout({0, 0, 1}, degrees)});
    solids.boxes = flatFloor().boxes;
    return solids;
}

} // namespace

class CharacterTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void itFallsLandsAndKeepsItsRotation() {
        Yard yard;
        const BodyId person = addPerson(yard, {0, 10, 0});
        yard.world.teleport(person, {yard.position(person), turnAbout(yardUp, 70)});
        yard.run(60);
        VERIFY_NEAR(feetOf(yard, person).y, 10 - (earthGravity / 2), 1e-9);
        QVERIFY(!yard.world.isGrounded(person));
        yard.run(60);
        VERIFY_NEAR(feetOf(yard, person), Vec3(0.0), 0.003);
        QVERIFY(yard.world.isGrounded(person));
        QVERIFY(yard.world.transform(person).rotation == turnAbout(yardUp, 70));
        QCOMPARE(yard.story(person), "+");
        VERIFY_NEAR(yard.changes[0].speed, std::sqrt(20 * earthGravity), 0.17);
    }

    void itSlidesAlongAWallOverSeamsAndStopsInACorner() {
        Solids level = tiledTriangles(12);
        for (int z = -2; z < 10; ++z) {
            level.boxes.push_back({Vec3(2, 0, z), Vec3(3, 3, z + 1)});
        }
        Yard yard(level);
        const BodyId person = addPerson(yard, {});
        const BodyId post = yard.add({boxShape({9, 3, 1}), Motion::Static}, {0, 1.5, 8.5});
        walkFor(yard, person, {}, 2);
        QCOMPARE(walkFor(yard, person, {2, 0, 2}, 180), 0);
        VERIFY_NEAR(feetOf(yard, person), Vec3(1.65, 0, 6), 0.004);
        VERIFY_NEAR(yard.world.velocity(person), Vec3(0, 0, 2), 1e-3);
        walkFor(yard, person, {2, 0, 2}, 120);
        VERIFY_NEAR(feetOf(yard, person), Vec3(1.65, 0, 7.65), 0.004);
        walkFor(yard, person, {-2, 0, -2}, 10);
        QCOMPARE(yard.story(person), "+");
        QCOMPARE(yard.story(person, post), "+-");
        VERIFY_NEAR(yard.changes[1].speed, 2.0, 1e-6);
    }

    void itClimbsStepsUpToItsStepHeightAndNoHigher() {
        for (const double stepHeight : {0.05, 0.2, 0.35, 0.6}) {
            for (const double excess : {-0.03, 0.0, 0.01}) {
                for (const Vec3& velocity : {Vec3(0.3, 0, 0), Vec3(1.5, 0, 1), Vec3(9, 0, 0)}) {
                    const Box step{Vec3(1, 0, -50), Vec3(50, stepHeight + excess, 50)};
                    for (const Solids& level :
                         {floorWith({step}), Solids{flatFloor().boxes, trianglesOfBox(step)}}) {
                        Yard yard(level);
                        const BodyId person = addPerson(yard, {}, stepHeight);
                        walkFor(yard, person, {}, 2);
                        QCOMPARE(walkFor(yard, person, velocity, 300), 0);
                        VERIFY_NEAR(feetOf(yard, person).y, excess > 0 ? 0.0 : step.max.y, 0.003);
                    }
                }
            }
        }
    }

    void itKeepsToStairsBothWaysAndFallsOffALedge() {
        std::vector<Box> stairs;
        for (int step = 1; step <= 10; ++step) {
            stairs.push_back({Vec3(0.7 + (step * 0.3), 0, -2), Vec3(8, step * 0.25, 2)});
        }
        Yard yard(floorWith(stairs));
        const BodyId person = addPerson(yard, {});
        walkFor(yard, person, {}, 2);
        QCOMPARE(walkFor(yard, person, {2, 0, 0}, 180), 0);
        VERIFY_NEAR(feetOf(yard, person), Vec3(6, 2.5, 0), 0.01);
        QCOMPARE(walkFor(yard, person, {-2, 0, 0}, 180), 0);
        VERIFY_NEAR(feetOf(yard, person), Vec3(0.0), 0.01);
        QVERIFY(walkFor(yard, person, {2, 0, 0}, 360) > 30);
        QCOMPARE(yard.story(person), "+-+");
    }

    void itWalksUpAndDownSlopesThatAreNotTooSteep() {
        for (const double degrees : {10.0, 30.0, 44.9}) {
            Yard yard(floorWithSlope(degrees));
            const BodyId person = addPerson(yard, {-1, 0, 0});
            walkFor(yard, person, {}, 2);
            QCOMPARE(walkFor(yard, person, {3, 0, 1}, 120), 0);
            const Vec3 top = feetOf(yard, person);
            VERIFY_NEAR(onGround(top), Vec2(5, 2), 1e-3);
            walkFor(yard, person, {}, 120);
            VERIFY_NEAR(feetOf(yard, person), top, 1e-6);
            QCOMPARE(walkFor(yard, person, {-6, 0, -2}, 60), 0);
            VERIFY_NEAR(feetOf(yard, person), Vec3(-1, 0, 0), 0.003);
        }
    }

    void itCannotClimbASteeperSlopeAndSlidesDownIt() {
        for (const double degrees : {46.0, 70.0}) {
            Yard yard(floorWithSlope(degrees));
            const BodyId person = addPerson(yard, {-1, 0, 0});
            walkFor(yard, person, {3, 0, 0}, 120);
            VERIFY_NEAR(feetOf(yard, person).y, 0.0, 0.003);
            yard.world.teleport(person, {{2, 8, 0}});
            walkFor(yard, person, {}, 180);
            VERIFY_NEAR(feetOf(yard, person).y, 0.0, 0.003);
        }
    }

    void itStandsWhereItIsWedgedBetweenSteepSlopes() {
        Solids level = tiledTriangles(4, {{}, turnAbout({0, 0, 1}, 60)});
        std::ranges::copy(tiledTriangles(4, {{}, turnAbout({0, 0, 1}, -60)}).triangles,
                          std::back_inserter(level.triangles));
        Yard yard(level);
        const BodyId person = addPerson(yard, {0.2, 2, 0});
        yard.run(120);
        QCOMPARE(walkFor(yard, person, {0, 0, 1}, 60), 0);
        VERIFY_NEAR(feetOf(yard, person), Vec3(0, 0.35, 1), 0.01);
    }

    void itWalksOverALooseBoardWithoutKickingItAway() {
        Yard yard;
        const BodyId board = yard.add({boxShape({2, 0.2, 2}), Motion::Dynamic, 5}, {0, 0.1, 0});
        const BodyId person = addPerson(yard, {0, 0.2, 0});
        yard.run(5);
        QCOMPARE(walkFor(yard, person, {2, 0, 0}, 90), 0);
        VERIFY_NEAR(yard.position(board), Vec3(0, 0.1, 0), 0.001);
        QCOMPARE(yard.story(board, person), "+-");
    }

    void itJumpsAsHighAsItsImpulseSaysUnlessACeilingStopsIt() {
        for (const double ceiling : {9.0, 2.3}) {
            Yard yard(floorWith({{Vec3(-5, ceiling, -5), Vec3(5, 10, 5)}}));
            const BodyId person = addPerson(yard, {});
            yard.run(5);
            yard.world.addImpulse(person, {0, 400, 0});
            VERIFY_NEAR(yard.world.velocity(person), Vec3(0, 5, 0), 1e-9);
            double highest = 0;
            yard.run(90, [&] { highest = std::max(highest, feetOf(yard, person).y); });
            VERIFY_NEAR(highest, std::min(12.5 / earthGravity, ceiling - 1.8), 0.003);
            QVERIFY(yard.world.isGrounded(person));
        }
    }

    void aKnockDecaysOnTheGroundButNotInTheAir() {
        Yard yard;
        const BodyId standing = addPerson(yard, {});
        const BodyId falling = addPerson(yard, {0, 50, 5});
        yard.run(5);
        yard.world.addImpulse(standing, {480, 0, 0});
        yard.world.addImpulse(falling, {480, 0, 0});
        yard.run(150);
        VERIFY_NEAR(feetOf(yard, standing).x, 1.05, 0.01);
        QCOMPARE(yard.world.velocity(standing), Vec3(0.0));
        VERIFY_NEAR(feetOf(yard, falling).x, 15.0, 1e-9);
    }

    void itRidesAPlatformThatRisesSinksAndTurns() {
        for (const double climb : {-4.0, 0.0, 4.0}) {
            Yard yard({}, earthGravity);
            const BodyId platform =
                yard.add({boxShape({6, 0.2, 6}), Motion::Kinematic}, {0, -0.1, 0});
            const BodyId person = addPerson(yard, {2, 0, 0});
            yard.run(5);
            yard.run(120, [&] {
                const double seconds = (yard.tick - 4) * tickSeconds;
                yard.world.moveTo(platform, {{3 * seconds, (climb * seconds) - 0.1, 0},
                                             turnAbout(yardUp, 45 * seconds)});
            });
            VERIFY_NEAR(feetOf(yard, person), Vec3(6, 2 * climb, -2), 0.003);
            QCOMPARE(yard.story(platform, person), "+");
        }
    }

    void aKinematicBodyPushesItAside() {
        Yard yard;
        const BodyId ram = yard.add({boxShape(Vec3(3.0)), Motion::Kinematic}, {-3, 1.5, 0});
        const BodyId person = addPerson(yard, {});
        yard.run(60, [&] { yard.world.moveTo(ram, {yard.position(ram) + Vec3(0.05, 0, 0)}); });
        VERIFY_NEAR(feetOf(yard, person), Vec3(1.85, 0, 0), 0.004);
    }

    void itShovesACrateButNotThroughAWall() {
        Yard yard(floorWith({{Vec3(5, 0, -20), Vec3(5.05, 3, 20)}}));
        const BodyId crate = yard.add({.mass = 20}, {2, 0.5, 0});
        const BodyId person = addPerson(yard, {});
        yard.run(120);
        walkFor(yard, person, {1.5, 0, 0}, 3600);
        VERIFY_NEAR(yard.position(crate).x, 4.5, 0.01);
        VERIFY_NEAR(feetOf(yard, person).x, 3.65, 0.01);
        // A minute of shoving works it a little way along the wall.
        VERIFY_NEAR(yard.position(crate), Vec3(4.5, 0.5, 0), 0.1);
        QCOMPARE(yard.story(crate, person), "+");
    }

    void charactersBlockEachOtherButWalkersAndOtherGroupsDoNot() {
        Yard yard;
        const BodyId person = addPerson(yard, {});
        yard.add({personShape(), Motion::Walker}, {1, 0.9, 0});
        yard.add({.shape = personShape(), .motion = Motion::Character, .mask = 2}, {2, 0.9, 0});
        const BodyId other = addPerson(yard, {4, 0, 0});
        walkFor(yard, person, {2, 0, 0}, 240);
        VERIFY_NEAR(feetOf(yard, person), Vec3(3.3, 0, 0), 0.004);
        VERIFY_NEAR(feetOf(yard, other), Vec3(4, 0, 0), 0.003);
        QCOMPARE(yard.story(person, other), "+");
    }
};

SANDTABLE_TEST(CharacterTest);

} // namespace sandtable

#include "CharacterTest.moc"
