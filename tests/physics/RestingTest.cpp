#include "tests/physics/Yard.h"

#include "terrain/Solids.h"
#include "tests/support/Drawing.h"

namespace sandtable {
namespace {

Solids tiledBoxes() {
    Solids solids;
    for (int x = -12; x < 12; ++x) {
        for (int z = -12; z < 12; ++z) {
            solids.boxes.push_back({Vec3(x, -1, z), Vec3(x + 1, 0, z + 1)});
        }
    }
    return solids;
}

/// With the buried sides that neighbouring ramps have.
Solids tiledBlocksOfTriangles() {
    Solids solids;
    for (const Box& box : tiledBoxes().boxes) {
        std::ranges::copy(trianglesOfBox(box), std::back_inserter(solids.triangles));
    }
    return solids;
}

/// The most that its velocity changes in a second of sliding or rolling.
double worstJolt(Yard& yard, const Shape& shape, bool isOnBoxes, const Vec3& velocity) {
    const bool rolls = shape.kind == ShapeKind::Sphere;
    // A little sunk, as after a landing. Triangles rest 2 mm apart.
    const bool isRaised = shape.kind == ShapeKind::Mesh && !isOnBoxes;
    const BodyId body = yard.add({shape, Motion::Dynamic, 1, {rolls ? 0.5 : 0.0, 0.5}},
                                 {0.5, isRaised ? 0.3017 : 0.2997, 0.5});
    yard.world.setVelocity(body, velocity, rolls ? glm::cross(yardUp, velocity) / 0.3 : Vec3(0.0));
    double jolt = 0;
    yard.run(60,
             [&] { jolt = std::max(jolt, glm::distance(yard.world.velocity(body), velocity)); });
    return jolt;
}

bool isFiniteBody(const Yard& yard, BodyId body) {
    const Transform place = yard.world.transform(body);
    return glm::length(place.position) < 2 * maxCoordinate &&
           std::abs(glm::length(place.rotation) - 1) < 1e-9 &&
           glm::length(yard.world.velocity(body)) < 1001 &&
           glm::length(yard.world.spin(body)) < 1001;
}

} // namespace

class RestingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aCrateDoesNotCreepOverManyResetsHoweverFarOutOrHeavy() {
        for (const double far : {0.0, 90'000.0}) {
            for (const double mass : {0.001, 20.0, 1e8}) {
                Yard yard({{{Vec3(far - 9, -1, -9), Vec3(far + 9, 0, 9)}}});
                const Vec3 start(far + 1, 0.5, 1);
                const BodyId crate = yard.add({.mass = mass}, start, turnAbout(yardUp, 20));
                yard.run(600, [&] { yard.world.addForce(crate, {mass, 0, 0}); });
                yard.run(60 * 600);
                VERIFY_NEAR(yard.position(crate), start, 1e-4);
                QVERIFY(yard.world.isAsleep(crate));
            }
        }
    }

    void aSlowBodyDoesNotFallAsleep() {
        Yard yard;
        const BodyId puck = yard.add({.surface = {0}}, {0, 0.5, 0});
        yard.world.setVelocity(puck, {0.05, 0, 0}, {});
        yard.run(600);
        VERIFY_NEAR(yard.position(puck).x, 0.5, 1e-4);
    }

    void aTowerStandsSleepsAndFallsWhenItsFootIsRemoved() {
        Yard yard;
        for (int storey = 0; storey < 10; ++storey) {
            yard.add({}, {0, storey + 0.5, 0}, turnAbout(yardUp, storey * 7));
        }
        yard.run(600);
        VERIFY_NEAR(yard.position(9), Vec3(0, 9.5, 0), 0.01);
        QVERIFY(yard.world.isAsleep(9));
        yard.world.remove(0);
        yard.run(40);
        VERIFY_NEAR(yard.position(9).y, 8.5, 0.05);
    }

    void aCrateBearsAHundredTimesItsMass() {
        Yard yard;
        yard.add({}, {0, 0.5, 0});
        const BodyId safe = yard.add({.mass = 100}, {0, 1.5, 0});
        yard.run(600);
        VERIFY_NEAR(yard.position(safe), Vec3(0, 1.5, 0), 0.005);
        QVERIFY(yard.world.isAsleep(safe));
    }

    void everyShapeTumblesToRestOnBoxesAndTriangles() {
        Dice dice(1);
        for (const Solids& level : {flatFloor(), tiledBoxes(), tiledTriangles(12)}) {
            for (const Shape& shape : shapesFilling(0.8)) {
                Yard yard(level);
                const BodyId body =
                    yard.add({.shape = shape, .drag = 0.5}, {0.1, 3, 0.2}, dice.turn());
                yard.run(900);
                VERIFY_NEAR(yard.position(body).y, 0.4, 2.5e-3);
                QVERIFY(yard.world.isAsleep(body));
            }
        }
    }

    void nothingTripsOnASeam() {
        for (const Solids& level : {tiledBoxes(), tiledTriangles(12), tiledBlocksOfTriangles()}) {
            for (const Shape& shape : shapesFilling(0.6)) {
                for (const double facing : {0.0, 45.0, 110.0, 200.0}) {
                    for (const double speed : {1.0, 10.0}) {
                        Yard yard(level);
                        const double jolt = worstJolt(yard, shape, !level.boxes.empty(),
                                                      directionOf(facing) * speed);
                        VERIFY_NEAR(jolt, 0.0, 1e-4);
                        QCOMPARE(yard.story(0), "+");
                    }
                }
            }
        }
    }

    void aCrateSlidesAslantDownPaintedRamps() {
        CellGrid cells(8, 8);
        for (int column = 0; column < 8; ++column) {
            cells.fill({{column, 0}, {column, 7}}, {Id("."), column * 0.5, 0.5, Side::East});
        }
        Yard yard(solidsOf(Terrain(cells, 1.0, drawingMaterials())), earthGravity,
                  {{Id("."), {0}}});
        const Quat tilt = turnAbout({0, 0, 1}, glm::degrees(std::atan(0.5)));
        const BodyId crate = yard.add({}, Vec3(7, 3.5, 1) + (tilt * Vec3(0, 0.5, 0)), tilt);
        yard.world.setVelocity(crate, {0, 0, 3}, {});
        yard.run(90);
        VERIFY_NEAR(yard.world.velocity(crate),
                    tilt * Vec3(-1.5 * earthGravity / std::sqrt(5), 0, 3), 2e-3);
    }

    void aCupHoldsABallAndASmallerCup() {
        for (const Motion motion : {Motion::Static, Motion::Dynamic}) {
            Yard yard(tiledTriangles(4));
            const BodyId cup =
                yard.add({{ShapeKind::Mesh, Vec3(2.0), cupMesh()}, motion, 10}, {0, 1, 0});
            const BodyId inner =
                yard.add({{ShapeKind::Mesh, Vec3(1.0), cupMesh()}, Motion::Dynamic, 3}, {0.1, 3, 0},
                         turnAbout({1, 3, 0}, 10));
            const BodyId ball = yard.add({.shape = ballShape(0.2), .drag = 1}, {0.1, 5, 0});
            yard.run(300);
            VERIFY_NEAR(yard.position(cup).y, 1.0, 3e-3);
            // Each loose mesh has a skin of 2 mm.
            VERIFY_NEAR(yard.position(inner).y, 0.7, 7e-3);
            VERIFY_NEAR(yard.position(ball).y, 0.5, 7e-3);
        }
    }

    void aMeshWhoseSidesLieOnSeamsRisesOutOfTheFloor() {
        Yard yard(tiledTriangles(4));
        const BodyId cube = yard.add({{ShapeKind::Mesh, Vec3(2.0), cubeMesh()}}, {0, 0.99, 0});
        const BodyId sheet =
            yard.add({{ShapeKind::Mesh, Vec3(2.0), meshOfTriangles(tiledTriangles(1).triangles)}},
                     {3, 1, 3});
        yard.run(180);
        VERIFY_NEAR(yard.position(cube).y, 1.0, 3e-3);
        VERIFY_NEAR(yard.position(cube), Vec3(0, 1, 0), 0.1);
        QVERIFY(yard.world.isAsleep(cube));
        VERIFY_NEAR(yard.position(sheet), Vec3(3, 0, 3), 3e-3);
    }

    void aKinematicCupLiftsAndCarriesASleepingCrate() {
        Yard yard;
        const BodyId cup =
            yard.add({{ShapeKind::Mesh, Vec3(2.0), cupMesh()}, Motion::Kinematic}, {0, 1, 0});
        const BodyId crate = yard.add({}, {0, 0.7, 0});
        yard.run(180);
        QVERIFY(yard.world.isAsleep(crate));
        yard.run(120, [&] { yard.world.moveTo(cup, {yard.position(cup) + Vec3(0.01, 0.01, 0)}); });
        VERIFY_NEAR(yard.world.velocity(cup), Vec3(0.6, 0.6, 0), 1e-9);
        VERIFY_NEAR(yard.world.velocity(crate), Vec3(0.6, 0.6, 0), 1e-4);
        VERIFY_NEAR(yard.position(crate), Vec3(1.2, 1.9, 0), 0.03);
        yard.run(1);
        QCOMPARE(yard.world.velocity(cup), Vec3(0.0));
    }

    void aWalkerWakesAndShovesACrateButNotThroughAWall() {
        Yard yard(floorWith({{Vec3(5, 0, -20), Vec3(5.05, 3, 20)}}));
        const BodyId crate = yard.add({.mass = 20}, {3, 0.5, 0});
        const BodyId walker = yard.add({personShape(), Motion::Walker, 80}, {0, 0.9, 0});
        yard.run(300);
        yard.run(172,
                 [&] { yard.world.moveTo(walker, {yard.position(walker) + Vec3(0.025, 0, 0)}); });
        yard.run(60);
        VERIFY_NEAR(yard.position(crate).x, 4.5, 0.01);
        QCOMPARE(yard.story(crate, walker), "+");
        QCOMPARE(yard.story(walker), "");
    }

    void anUprightBodyIsNotToppled() {
        Yard yard;
        const BodyId post = yard.add({.shape = personShape(), .staysUpright = true}, {0, 0.9, 0});
        yard.world.addImpulse(post, {3, 0, 0}, Vec3(0, 1.7, 0.1));
        yard.run(120);
        VERIFY_NEAR(yard.world.transform(post).rotation * yardUp, yardUp, 1e-9);
        QVERIFY(yard.position(post).x > 0.5);
    }

    void anUprightBoxSlidesStraightAndStopsSpinning() {
        Yard yard;
        const BodyId box = yard.add({.staysUpright = true}, {0, 0.5, 0});
        yard.run(5);
        yard.world.setVelocity(box, {0, 0, 3}, {});
        yard.run(120);
        QVERIFY(yard.position(box).z > 0.5);
        VERIFY_NEAR(yard.position(box).x, 0.0, 0.01);
        yard.world.setVelocity(box, {1, 0, -1}, {0, 2, 0});
        yard.run(60);
        VERIFY_NEAR(yard.world.spin(box), Vec3(0.0), 0.01);
    }

    void bodiesMeetOnlyIfEachOnesMaskHasTheOther() {
        for (const auto& [lowerMask, upperMask, height] :
             {std::tuple{2U, 1U, 1.5}, {0U, 1U, 0.5}, {2U, 2U, 0.5}}) {
            Yard yard;
            yard.add({.group = 1, .mask = lowerMask}, {0, 0.5, 0});
            const BodyId upper = yard.add({.group = 2, .mask = upperMask}, {0, 2, 0});
            yard.run(120);
            VERIFY_NEAR(yard.position(upper).y, height, 1e-3);
        }
    }

    void flatAndDegenerateMeshesLieOnTheFloor() {
        const Vec3 x(1, 0, 0);
        const Vec3 z(0, 0, 1);
        for (const Triangle& triangle :
             {Triangle{Vec3(0.0), x, z}, {Vec3(0.0), x, 2.0 * x}, {x, x, x}}) {
            for (const ShapeKind kind : {ShapeKind::Hull, ShapeKind::Mesh}) {
                const Shape shape{kind, Vec3(1.0), meshOfTriangles({triangle})};
                Yard yard;
                const BodyId lower = yard.add({shape, Motion::Dynamic, shape.volume()}, {0, 1, 0},
                                              turnAbout({1, 0, 1}, 30));
                const BodyId upper = yard.add({shape}, {0, 1, 0});
                yard.run(300);
                QVERIFY(isFiniteBody(yard, lower) && isFiniteBody(yard, upper));
                VERIFY_NEAR(yard.position(upper).y, 0.0, 0.05);
                QVERIFY(yard.world.castShape(shape, {{9, 1, 9}}, {9, -1, 9}, {}));
            }
        }
    }

    void whatFallsOffTheLevelForAnHourStaysFinite() {
        Yard yard;
        const BodyId crate = yard.add({}, {200, 0, 0});
        yard.world.setVelocity(crate, {}, {1, 2, 3});
        yard.run(60 * 3600);
        QVERIFY(isFiniteBody(yard, crate));
        QVERIFY(yard.world.isAsleep(crate));
    }

    void absurdNumbersLeaveEverythingFinite() {
        for (const double absurd :
             {1e12, 1e300, -std::numeric_limits<double>::infinity(), std::nan("")}) {
            Yard yard;
            for (const Shape& shape : shapesFilling(1)) {
                yard.add({.shape = shape, .isContinuous = yard.nextId % 2 == 0}, {0, 0.5, 0});
            }
            yard.add({personShape(), Motion::Character}, {0, 1, 0});
            yard.add({boxShape(Vec3(absurd)), Motion::Dynamic, absurd, {absurd, absurd}},
                     Vec3(absurd), Quat(absurd, 0, 0, 0));
            yard.world.join(0, {.other = 1,
                                .anchor = Vec3(absurd),
                                .axis = Vec3(absurd),
                                .motorSpeed = absurd,
                                .motorTorque = absurd});
            yard.run(70, [&] {
                const BodyId body = yard.tick % yard.nextId;
                yard.world.addImpulse(body, Vec3(-absurd), Vec3(1.0));
                yard.world.addForce(body, Vec3(absurd), Vec3(absurd));
                yard.world.drive(body, Vec3(absurd));
            });
            for (BodyId body = 0; body < yard.nextId; ++body) {
                QVERIFY(isFiniteBody(yard, body));
            }
        }
    }
};

SANDTABLE_TEST(RestingTest);

} // namespace sandtable

#include "RestingTest.moc"
