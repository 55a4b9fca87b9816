#include "tests/physics/Yard.h"

namespace sandtable {
namespace {

double degreesAboutY(const Yard& yard, BodyId body) {
    return facingOf(yard.world.transform(body).rotation * Vec3(1, 0, 0));
}

/// Of 12 kg and 1 m wide, so 4 kg·m² about its hinge at the origin.
BodyId addDoor(Yard& yard, JointDefinition joint) {
    const BodyId door = yard.add({boxShape({1, 2, 0.001}), Motion::Dynamic, 12}, {0.5, 1.1, 0});
    joint.anchor = {-0.5, 0, 0};
    yard.world.join(door, joint);
    return door;
}

} // namespace

class JointsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aSmallBobOnALongArmSwingsWithItsPeriod() {
        for (const double length : {0.5, 2.0, 5.0}) {
            Yard yard({}, earthGravity);
            const Quat out = turnAbout({0, 0, 1}, 10);
            const BodyId bob = yard.add({ballShape(0.05)}, out * Vec3(0, -length, 0), out);
            yard.world.join(bob, {.anchor = {0, length, 0}, .axis = {0, 0, 1}});
            std::vector<double> crossings;
            double widest = 0;
            while (crossings.size() < 5 && yard.tick < 3000) {
                const double before = yard.position(bob).x;
                yard.run(1);
                const double after = yard.position(bob).x;
                widest = crossings.size() == 4 ? std::max(widest, after) : 0;
                if (before > 0 && after <= 0) {
                    crossings.push_back((yard.tick + (after / (before - after))) * tickSeconds);
                }
            }
            QCOMPARE(crossings.size(), 5U);
            const double swing = glm::radians(10.0);
            const double period = 2 * std::numbers::pi *
                                  std::sqrt((0.001 + (length * length)) / (earthGravity * length)) *
                                  (1 + (swing * swing / 16));
            VERIFY_NEAR((crossings[4] - crossings[0]) / 4 / period, 1.0, 1e-3);
            VERIFY_NEAR(widest / (length * std::sin(swing)), 1.0, 3e-3);
            VERIFY_NEAR(glm::length(yard.position(bob)), length, 1e-3);
        }
    }

    void aDoorStopsAtEachLimit() {
        for (const double push : {-60.0, 60.0}) {
            Yard yard;
            const BodyId door =
                addDoor(yard, {.isLimited = true, .leastAngle = -30, .mostAngle = 100});
            yard.world.addImpulse(door, {0, 0, -push});
            double furthest = 0;
            yard.run(120,
                     [&] { furthest = std::max(furthest, std::abs(degreesAboutY(yard, door))); });
            VERIFY_NEAR(degreesAboutY(yard, door), push > 0 ? 100.0 : -30.0, 0.01);
            VERIFY_NEAR(furthest, push > 0 ? 100.0 : 30.0, 0.01);
        }
    }

    void aMotorGivesItsTorqueUpToItsSpeed() {
        Yard yard;
        const BodyId door = addDoor(yard, {.motorSpeed = 90, .motorTorque = 2});
        yard.run(60);
        VERIFY_NEAR(yard.world.spin(door), Vec3(0, 0.5, 0), 1e-4);
        yard.run(600);
        VERIFY_NEAR(yard.world.spin(door), Vec3(0, glm::radians(90.0), 0), 1e-4);
        VERIFY_NEAR(yard.world.transform(door).toLevel(Vec3(-0.5, 0, 0)), Vec3(0, 1.1, 0), 1e-3);
    }

    void aLimitCountsWholeTurnsAndHoldsAMotor() {
        Yard yard;
        const BodyId door = addDoor(
            yard, {.isLimited = true, .mostAngle = 400, .motorSpeed = 200, .motorTorque = 500});
        yard.run(300);
        VERIFY_NEAR(degreesAboutY(yard, door), 40.0, 0.01);
    }

    void aFixedJointHoldsInTheAirAndThroughAFall() {
        Yard yard;
        const BodyId shelf = yard.add({.mass = 100}, {9, 3, 0}, turnAbout({1, 2, 3}, 40));
        yard.world.join(shelf, {.kind = JointDefinition::Kind::Fixed, .anchor = {3, 0, 0}});
        const BodyId head = yard.add({.mass = 30}, {0, 4, 0});
        const BodyId handle =
            yard.add({boxShape({2, 0.2, 0.2})}, {1.2, 4, 0}, turnAbout({0, 1, 1}, 20));
        yard.world.join(handle, {.kind = JointDefinition::Kind::Fixed, .other = head});
        const Transform before = yard.world.transform(head).toOwn(yard.world.transform(handle));
        yard.world.addImpulse(handle, {0, 10, 5});
        yard.run(600);
        const Transform after = yard.world.transform(head).toOwn(yard.world.transform(handle));
        VERIFY_NEAR(after.toLevel(Vec3(1.0)), before.toLevel(Vec3(1.0)), 1e-4);
        VERIFY_NEAR(yard.position(shelf), Vec3(9, 3, 0), 1e-4);
        QCOMPARE(yard.story(head, handle), "");
    }

    void aKinematicBodyTakesWhatIsJoinedToItAndRemovingItLetsGo() {
        Yard yard;
        const BodyId crane = yard.add({.motion = Motion::Kinematic}, {0, 9, 0});
        const BodyId crate = yard.add({}, {0, 6, 0});
        yard.world.join(crate, {.kind = JointDefinition::Kind::Fixed, .other = crane});
        yard.run(180);
        QVERIFY(yard.world.isAsleep(crate));
        yard.run(60, [&] { yard.world.moveTo(crane, {yard.position(crane) + Vec3(0.05, 0, 0)}); });
        yard.run(120);
        VERIFY_NEAR(yard.position(crate), Vec3(3, 6, 0), 1e-4);
        yard.world.remove(crane);
        yard.run(120);
        VERIFY_NEAR(yard.position(crate), Vec3(3, 0.5, 0), 1e-3);
    }

    void aChainThatIsLetFallHoldsTogether() {
        Yard yard({}, earthGravity);
        for (BodyId link = 0; link < 25; ++link) {
            yard.add({boxShape({0.2, 0.04, 0.04})}, {0.1 + (0.2 * link), 0, 0});
            yard.world.join(link, {.other = link == 0 ? levelBody : link - 1,
                                   .anchor = {-0.1, 0, 0},
                                   .axis = {0, 0, 1}});
        }
        double furthest = 0;
        yard.run(400, [&] { furthest = std::max(furthest, glm::length(yard.position(24))); });
        VERIFY_NEAR(furthest, 4.9, 4.9 * 0.04);
    }

    void whatIsJoinedToTheLevelDoesNotJamInIt() {
        Yard yard(floorWith({{Vec3(-1, 0, -1), Vec3(0.1, 3, 1)}}));
        const BodyId door = addDoor(yard, {.motorSpeed = 60, .motorTorque = 500});
        yard.run(60);
        VERIFY_NEAR(degreesAboutY(yard, door), 60.0, 0.01);
        QCOMPARE(yard.story(door), "");
    }

    void aRestoredJointKeepsTheFrameThatItWasJoinedIn() {
        const JointDefinition hinge{
            .isLimited = true, .mostAngle = 80, .motorSpeed = 45, .motorTorque = 500};
        Yard original;
        const BodyId door = addDoor(original, hinge);
        original.run(60);
        Yard restored;
        restored.add({boxShape({1, 2, 0.001}), Motion::Dynamic, 12}, {7, 7, 7});
        restored.world.join(door, hinge);
        const std::string saved = original.state();
        StateReader reader(saved);
        restored.world.archive(reader);
        restored.run(120);
        VERIFY_NEAR(restored.position(door), (directionOf(80) * 0.5) + Vec3(0, 1.1, 0), 1e-4);
    }
};

SANDTABLE_TEST(JointsTest);

} // namespace sandtable

#include "JointsTest.moc"
