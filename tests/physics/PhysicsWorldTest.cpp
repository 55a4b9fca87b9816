#include "physics/PhysicsWorld.h"
#include "tests/support/Testing.h"

namespace sandtable {
namespace {

constexpr double tickSeconds = 1.0 / 60;

/// A floor with a wall at x = 5.
struct Yard {
    BodyIndex addCrate(const Vec3& feet, double facing = 0) {
        return world.add(Fields(bodyComponent()), PhysicsWorld::Owner::Physics, feet, facing);
    }

    BodyIndex addWalker() {
        Fields body(bodyComponent());
        body["shape"] = "capsule";
        body["size"] = Vec3(0.7, 1.8, 0.7);
        body["mass"] = 80.0;
        return world.add(body, PhysicsWorld::Owner::Walker, {}, 0);
    }

    /// Resets once a second, as a World does. `walker` goes along +X at 1.5 m/s.
    void run(int ticks, std::optional<BodyIndex> walker = {}) {
        for (int tick = 0; tick < ticks; ++tick) {
            if (tick % 60 == 0) {
                world.reset();
            }
            if (walker) {
                world.carry(*walker, {tick * 0.025, 0, 0}, {(tick + 1) * 0.025, 0, 0}, tickSeconds);
            }
            world.step(tickSeconds);
        }
    }

    std::string state() {
        StateWriter writer;
        world.archive(writer);
        return writer.data();
    }

    static std::vector<Box> floorAndWall() {
        return {{Vec3(-20, -1, -20), Vec3(20, 0, 20)}, {Vec3(5, 0, -20), Vec3(6, 3, 20)}};
    }

    PhysicsWorld world{floorAndWall(), {}, 9.81};
};

} // namespace

class PhysicsWorldTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aCrateFallsAsGravitySaysAndLands() {
        Yard yard;
        const BodyIndex crate = yard.addCrate({0, 10, 0});
        yard.run(60);
        VERIFY_NEAR(yard.world.feet(crate).y, 10 - (9.81 / 2), 0.1);
        yard.run(240);
        VERIFY_NEAR(yard.world.feet(crate).y, 0.0, 0.01);
    }

    void aRestingCrateDoesNotCreepOverManyResets() {
        Yard yard;
        const BodyIndex crate = yard.addCrate({1, 0, 1}, 20);
        yard.run(60 * 600);
        VERIFY_NEAR(yard.world.feet(crate), Vec3(1, 0, 1), 0.005);
    }

    void aWalkerWakesAndShovesACrateButNotThroughAWall() {
        Yard yard;
        const BodyIndex crate = yard.addCrate({3, 0, 0});
        const BodyIndex walker = yard.addWalker();
        yard.run(300);
        yard.run(168, walker);
        yard.run(60);
        VERIFY_NEAR(yard.world.feet(crate).x, 4.5, 0.15);
    }

    void aRestoredPileFallsExactlyAsTheOriginal() {
        Yard original;
        Yard restored;
        for (int index = 0; index < 12; ++index) {
            original.addCrate({index * 0.13, index * 1.1, index * 0.07}, index * 11);
            restored.addCrate({});
        }
        original.run(60);
        const std::string checkpoint = original.state();
        StateReader reader(checkpoint);
        restored.world.archive(reader);
        original.run(300);
        restored.run(300);
        QVERIFY(original.state() != checkpoint);
        QVERIFY(original.state() == restored.state());
    }
};

SANDTABLE_TEST(PhysicsWorldTest);

} // namespace sandtable

#include "PhysicsWorldTest.moc"
