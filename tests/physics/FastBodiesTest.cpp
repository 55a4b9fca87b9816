#include "tests/physics/Yard.h"

namespace sandtable {
namespace {

enum class ThinWall : std::uint8_t { StaticBody, LevelBox, LevelTriangles, KinematicBody };

struct Shot {
    bool passed = false;
    double reboundError = 0.0;
    QString story;
};

/// At a wall 5 cm thick, whose near side starts at x = 10. The kinematic one comes to meet it.
Shot shootAt(ThinWall kind, bool isContinuous, Dice& dice) {
    const Box slab{Vec3(10, -60, -60), Vec3(10.05, 60, 60)};
    Solids level;
    if (kind == ThinWall::LevelBox) {
        level.boxes = {slab};
    } else if (kind == ThinWall::LevelTriangles) {
        level.triangles = trianglesOfBox(slab);
    }
    Yard yard(level, 0);
    const BodyId ball = yard.add({.shape = ballShape(dice.between(0.05, 0.25)),
                                  .surface = {0.5, 0.6},
                                  .isContinuous = isContinuous},
                                 dice.within(3));
    BodyId wall = levelBody;
    const double wallSpeed = kind == ThinWall::KinematicBody ? -dice.between(0, 30) : 0.0;
    if (level.boxes.empty() && level.triangles.empty()) {
        wall = yard.add({boxShape(slab.max - slab.min),
                         kind == ThinWall::StaticBody ? Motion::Static : Motion::Kinematic},
                        {10.025, 0, 0});
    }
    const Vec3 across = dice.within(2);
    const Vec3 velocity = glm::normalize(Vec3(1, across.y, across.z)) * 200.0;
    yard.world.setVelocity(ball, velocity, {});
    yard.run(20, [&] {
        yard.world.moveTo(wall, {{10.025 + (wallSpeed * (yard.tick + 1) * tickSeconds), 0, 0}});
    });
    return {yard.position(ball).x > 10 + (wallSpeed * 20 * tickSeconds),
            yard.world.velocity(ball).x - wallSpeed + (0.6 * (velocity.x - wallSpeed)),
            yard.story(ball, wall)};
}

constexpr std::array thinWalls{ThinWall::StaticBody, ThinWall::LevelBox, ThinWall::LevelTriangles,
                               ThinWall::KinematicBody};

} // namespace

class FastBodiesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aContinuousBallBouncesOffAnyThinWall() {
        Dice dice(2);
        for (const ThinWall wall : thinWalls) {
            for (int count = 0; count < 500; ++count) {
                const Shot shot = shootAt(wall, true, dice);
                QVERIFY(!shot.passed);
                VERIFY_NEAR(shot.reboundError, 0.0, 1e-3);
                QCOMPARE(shot.story, "+-");
            }
        }
    }

    void withoutTheFlagItOftenPasses() {
        Dice dice(2);
        for (const ThinWall wall : thinWalls) {
            int passes = 0;
            for (int count = 0; count < 100; ++count) {
                passes += shootAt(wall, false, dice).passed ? 1 : 0;
            }
            QVERIFY(passes > 20);
        }
    }

    void noContinuousShapeLeavesAThinRoom() {
        Dice dice(3);
        const std::vector<Shape> shapes = shapesFilling(0.2);
        for (int count = 0; count < 60; ++count) {
            Yard yard({.triangles = trianglesOfBox({Vec3(-2.0), Vec3(2.0)})});
            for (const Shape& shape : {ballShape(0.05), shapes[count % shapes.size()]}) {
                const BodyId body =
                    yard.add({.shape = shape, .surface = {0.3, 0.9}, .isContinuous = true},
                             dice.within(1.5));
                yard.world.setVelocity(body, glm::normalize(dice.within(1)) * 200.0, {});
            }
            yard.run(120);
            QVERIFY(boxShape(Vec3(4.0)).contains(yard.position(0)));
            QVERIFY2(boxShape(Vec3(4.0)).contains(yard.position(1)),
                     qPrintable(QString::number(count)));
        }
    }

    void aBallThatIsStruckDoesNotPassTheWallBehindIt() {
        Yard yard({{{Vec3(6, -9, -9), Vec3(6.05, 9, 9)}}}, 0);
        const BodyId cue =
            yard.add({.shape = ballShape(0.1), .mass = 50, .isContinuous = true}, {4.7, 0, 0});
        const BodyId ball = yard.add({.shape = ballShape(0.1), .isContinuous = true}, {5, 0, 0});
        yard.world.setVelocity(cue, {200, 0, 0}, {});
        yard.run(60);
        QVERIFY(yard.position(ball).x < 6 && yard.position(cue).x < 6);
        QVERIFY(yard.story(ball).startsWith('+'));
    }

    void aBallThatJustMissesACornerFliesStraightOn() {
        Dice dice(4);
        for (int count = 0; count < 50; ++count) {
            Yard yard({{{Vec3(5, -9, 0.11), Vec3(6, 9, 9)}}}, 0);
            const BodyId ball = yard.add({.shape = ballShape(0.1), .isContinuous = true},
                                         {dice.between(-3, 1), 0, 0});
            yard.world.setVelocity(ball, {200, 0, 0}, {});
            yard.run(6);
            QCOMPARE(yard.world.velocity(ball), Vec3(200, 0, 0));
            QCOMPARE(yard.story(ball), "");
        }
    }
};

SANDTABLE_TEST(FastBodiesTest);

} // namespace sandtable

#include "FastBodiesTest.moc"
