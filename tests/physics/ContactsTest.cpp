#include "tests/physics/Yard.h"

namespace sandtable {

class ContactsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aContactLastsThroughSlidingSleepingAndWaking() {
        Yard yard;
        const BodyId crate = yard.add({}, {0, 1, 0});
        const BodyId ball = yard.add({ballShape(0.3)}, {0, 1, 5});
        const BodyId lid = yard.add({boxShape({1, 0.1, 1})}, {0, 1.6, 0});
        yard.world.setVelocity(ball, {3, 0, 0}, {});
        yard.run(300);
        QVERIFY(yard.world.isAsleep(crate));
        yard.run(120, [&] { yard.world.addForce(crate, {11, 0, 0}); });
        yard.run(300);
        QVERIFY(yard.position(crate).x > 1);
        QCOMPARE(yard.story(crate), "+");
        QCOMPARE(yard.story(crate, lid), "+");
        QCOMPARE(yard.story(ball), "+");
    }

    void everyBounceBeginsAndEndsWithItsClosingSpeed() {
        Yard yard;
        const BodyId ball =
            yard.add({ballShape(0.25), Motion::Dynamic, 1, {0.5, 0.5}}, {0, 5.25, 0});
        yard.run(600);
        QVERIFY(yard.story(ball).startsWith("+-+-+-+"));
        QVERIFY(yard.story(ball).endsWith('+'));
        VERIFY_NEAR(yard.changes[0].speed, std::sqrt(10 * earthGravity),
                    earthGravity * tickSeconds);
        VERIFY_NEAR(yard.changes[2].speed, std::sqrt(10 * earthGravity) / 2,
                    earthGravity * tickSeconds);
    }

    void removingOrTeleportingEndsContactsEvenOfSleepers() {
        Yard yard;
        const BodyId table = yard.add({.motion = Motion::Static}, {0, 0.5, 0});
        const BodyId crate = yard.add({}, {0, 1.5, 0});
        const BodyId lid = yard.add({}, {0, 2.5, 0});
        yard.run(180);
        yard.world.teleport(table, {{9, 0.5, 0}});
        yard.run(180);
        QCOMPARE(yard.story(table, crate), "+-");
        yard.changes.clear();
        yard.world.remove(crate);
        yard.changes = yard.world.takeContactChanges();
        QCOMPARE(yard.story(crate, lid), "-");
        QCOMPARE(yard.story(crate), "-");
        QVERIFY(yard.world.contactPoints().empty());
    }

    void restoringBeginsAndEndsNothing() {
        Yard yard;
        yard.add({}, {0, 0.5, 0});
        yard.run(60);
        const std::string saved = yard.state();
        yard.world.clear();
        yard.world.add(0, {}, {{0, 9, 0}});
        StateReader reader(saved);
        yard.world.archive(reader);
        yard.run(120);
        QCOMPARE(yard.story(0), "+");
    }

    void contactPointsBearTheWeightAwakeOrAsleep() {
        Yard yard;
        yard.add({.mass = 10}, {0, 0.5, 0});
        for (const int ticks : {30, 300}) {
            yard.run(ticks);
            double force = 0;
            for (const ContactPoint& point : yard.world.contactPoints()) {
                force += point.force;
                QCOMPARE(point.second, levelBody);
                VERIFY_NEAR(point.normal, yardUp, 1e-6);
                VERIFY_NEAR(glm::abs(point.position), Vec3(0.5, 0, 0.5), 1e-3);
            }
            VERIFY_NEAR(force, 10 * earthGravity, 0.01);
        }
    }
};

SANDTABLE_TEST(ContactsTest);

} // namespace sandtable

#include "ContactsTest.moc"
