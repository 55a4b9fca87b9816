#include "tests/physics/Yard.h"

namespace sandtable {
namespace {

/// Of a ball that falls by `drop` onto something whose top is at `top`.
double reboundHeight(Yard& yard, double restitution, double top, double drop) {
    const BodyId ball = yard.add({ballShape(0.25), Motion::Dynamic, 1, {0.5, restitution}},
                                 {0, top + drop + 0.25, 0});
    for (int tick = 0; tick < 600 && yard.world.velocity(ball).y <= 0; ++tick) {
        yard.run(1);
    }
    double highest = 0;
    while (yard.world.velocity(ball).y > 0) {
        yard.run(1);
        highest = std::max(highest, yard.position(ball).y);
    }
    yard.world.remove(ball);
    return highest - top - 0.25;
}

/// How far a crate that should stick moves in two seconds, or the error in one's acceleration.
Vec3 slideError(bool isOnTriangles, double degrees, double facing, double friction) {
    const Quat tilt = turnAbout(yardUp, facing) * turnAbout({0, 0, -1}, degrees);
    Solids level = isOnTriangles ? tiledTriangles(14, {{}, tilt}) : Solids();
    level.triangleMaterials.assign(level.triangles.size(), Id("stone"));
    Yard yard(level, earthGravity, {{Id("stone"), {2 * friction}}});
    if (!isOnTriangles) {
        yard.add({boxShape({40, 1, 40}), Motion::Static, 1, {2 * friction}},
                 tilt * Vec3(0, -0.5, 0), tilt);
    }
    const BodyId crate = yard.add({boxShape({1, 0.5, 0.8}), Motion::Dynamic, 20, {friction / 2}},
                                  tilt * Vec3(0.3, 0.25, 0.2), tilt * turnAbout(yardUp, 25));
    const Vec3 start = yard.position(crate);
    yard.run(60);
    const Vec3 before = yard.world.velocity(crate);
    yard.run(60);
    const double slope = glm::radians(degrees);
    const double acceleration = earthGravity * (std::sin(slope) - (friction * std::cos(slope)));
    return acceleration <= 0
               ? yard.position(crate) - start
               : yard.world.velocity(crate) - before - (tilt * Vec3(acceleration, 0, 0));
}

} // namespace

class ClosedFormsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aFallFollowsTheParabolaAndLandsOnTime() {
        Yard yard;
        const BodyId crate = yard.add({}, {0, 10.5, 0});
        const BodyId feather = yard.add({.gravityScale = 0.25}, {5, 10.5, 0});
        yard.run(60);
        // Bullet gains a step's speed before it moves, which is as if half a step had been added.
        const double fall = earthGravity * (1 + tickSeconds) / 2;
        VERIFY_NEAR(yard.position(crate).y, 10.5 - fall, 1e-9);
        VERIFY_NEAR(yard.position(feather).y, 10.5 - (fall / 4), 1e-9);
        while (yard.changes.empty() && yard.tick < 600) {
            yard.run(1);
        }
        VERIFY_NEAR(1.0 * yard.tick, std::sqrt(20 / earthGravity) * 60, 1.5);
        VERIFY_NEAR(yard.changes[0].speed, std::sqrt(20 * earthGravity),
                    earthGravity * tickSeconds);
        yard.run(60);
        VERIFY_NEAR(yard.position(crate), Vec3(0, 0.5, 0), 1e-3);
    }

    void aBallReboundsToItsRestitutionSquared() {
        for (const double e : {0.2, 0.5, 0.8, 1.0}) {
            for (const double drop : {1.0, 2.03, 7.0}) {
                Yard onLevel;
                VERIFY_NEAR(reboundHeight(onLevel, e, 0, drop), e * e * drop, 0.03);

                Solids rubber = flatFloor();
                rubber.boxMaterials = {Id("rubber")};
                Yard onRubber(rubber, earthGravity, {{Id("rubber"), {0.5, e}}});
                VERIFY_NEAR(reboundHeight(onRubber, e / 2, 0, drop), e * e * drop, 0.03);

                Yard onBody;
                onBody.add({boxShape(Vec3(1.0)), Motion::Static, 1, {0.5, e}}, {0, 0.5, 0});
                VERIFY_NEAR(reboundHeight(onBody, e / 2, 1, drop), e * e * drop, 0.03);

                Yard onCrate;
                onCrate.add({.mass = 50}, {0, 0.5, 0});
                VERIFY_NEAR(reboundHeight(onCrate, e, 1, drop), e * e * drop, 0.03);
            }
        }
    }

    void ballsThatCollideKeepTheirMomentum() {
        Yard yard({}, 0);
        const BodyId light = yard.add({ballShape(0.5), Motion::Dynamic, 1, {0, 0.5}}, {});
        const BodyId heavy = yard.add({ballShape(0.5), Motion::Dynamic, 3}, {3.01, 0, 0});
        yard.world.setVelocity(light, {8, 0, 0}, {});
        yard.run(60);
        VERIFY_NEAR(yard.world.velocity(light), Vec3(-1, 0, 0), 1e-5);
        VERIFY_NEAR(yard.world.velocity(heavy), Vec3(3, 0, 0), 1e-5);
    }

    void aCrateSticksOrSlidesAsFrictionSaysInEveryDirection() {
        for (const bool isOnTriangles : {false, true}) {
            for (int facing = 0; facing < 360; facing += 37) {
                // The tangent of 26.57° is 0.5.
                for (const double degrees : {10.0, 26.0, 27.5, 40.0}) {
                    VERIFY_NEAR(slideError(isOnTriangles, degrees, facing, 0.5), Vec3(0.0), 1e-4);
                }
                VERIFY_NEAR(slideError(isOnTriangles, 20, facing, 0), Vec3(0.0), 1e-4);
            }
        }
    }

    void aBallRollsDownASlopeAtFiveSevenths() {
        const Quat tilt = turnAbout({1, 0, 2}, 15);
        Yard yard(tiledTriangles(8, {{}, tilt}));
        const BodyId ball = yard.add({ballShape(0.3)}, tilt * Vec3(0, 0.3, 0));
        yard.run(120);
        VERIFY_NEAR(glm::length(yard.world.velocity(ball)),
                    2 * earthGravity * std::sin(glm::radians(15.0)) * 5 / 7, 1e-4);
    }

    void volumesAreExact() {
        constexpr double pi = std::numbers::pi;
        const Vec3 size(1, 3, 2);
        VERIFY_NEAR(boxShape(size).volume(), 6.0, 1e-12);
        VERIFY_NEAR(Shape(ShapeKind::Sphere, size).volume(), pi / 6, 1e-12);
        VERIFY_NEAR(Shape(ShapeKind::Capsule, size).volume(), (pi / 6) + (pi / 2), 1e-12);
        VERIFY_NEAR(Shape(ShapeKind::Hull, size, cornerMesh()).volume(), 1.0, 1e-12);
        VERIFY_NEAR(Shape(ShapeKind::Hull, size, cupMesh()).volume(), 6.0, 1e-12);
        VERIFY_NEAR(Shape(ShapeKind::Mesh, size, cupMesh()).volume(), 6 * (1 - (0.8 * 0.8 * 0.9)),
                    1e-12);
        VERIFY_NEAR(Shape(ShapeKind::Mesh, size).volume(), 6.0, 1e-12);
        std::vector<Triangle> open = trianglesOfBox({Vec3(0.0), Vec3(1.0)});
        open.pop_back();
        VERIFY_NEAR(Shape(ShapeKind::Mesh, size, meshOfTriangles(open)).volume(), 6.0, 1e-12);
    }

    void impulsesAndForcesDivideByMass() {
        Yard yard({}, 0);
        const BodyId crate = yard.add({.mass = 4}, {});
        yard.world.addImpulse(crate, {8, 0, -2});
        VERIFY_NEAR(yard.world.velocity(crate), Vec3(2, 0, -0.5), 1e-12);
        yard.run(90, [&] { yard.world.addForce(crate, {0, 8, 0}); });
        yard.run(30);
        VERIFY_NEAR(yard.world.velocity(crate), Vec3(2, 3, -0.5), 1e-12);
        VERIFY_NEAR(yard.position(crate), Vec3(4, (1.5 * (1.5 + tickSeconds)) + 1.5, -1), 1e-12);
    }

    void anImpulseOffCentreSpinsEachShapeByItsInertia() {
        const Vec3 size(1, 3, 2);
        // The capsule is three quarters tube, by volume.
        const double capsule = (0.75 * ((4.0 / 12) + 0.0625)) + (0.25 * (0.1 + 1 + 0.375));
        for (const auto& [shape, inertia] : std::vector<std::pair<Shape, double>>{
                 {boxShape(size), 10.0 / 12},
                 {ballShape(0.5), 0.1},
                 {{ShapeKind::Capsule, size}, capsule},
                 {{ShapeKind::Hull, size, cubeMesh()}, 10.0 / 12},
                 {{ShapeKind::Mesh, size, cubeMesh()}, 10.0 / 12}}) {
            Yard yard({}, 0);
            const BodyId body = yard.add({shape, Motion::Dynamic, 2}, {5, 0, 0});
            yard.world.addImpulse(body, {0, 1, 0}, Vec3(5.4, 0, 0));
            yard.run(90);
            VERIFY_NEAR(yard.world.spin(body), Vec3(0, 0, 0.2 / inertia), 1e-6);
            yard.world.addForce(body, {0, -60, 0}, yard.position(body) + Vec3(0.4, 0, 0));
            yard.run(1);
            VERIFY_NEAR(yard.world.spin(body), Vec3(0.0), 1e-6);
        }
    }

    void aHullOrMeshTurnsAboutItsTrueCentreOfMass() {
        for (const ShapeKind kind : {ShapeKind::Hull, ShapeKind::Mesh}) {
            Yard yard({}, 0);
            const BodyId body = yard.add({{kind, Vec3(1.0), cornerMesh()}}, {});
            const Vec3 centre(-0.25);
            // Its moment about (1, -1, 0) is 1/16.
            const Vec3 axis = glm::normalize(Vec3(1, -1, 0));
            yard.world.addImpulse(body, glm::cross(axis, Vec3(0, 0, 0.1)), centre + Vec3(0, 0, 1));
            yard.world.addImpulse(body, -glm::cross(axis, Vec3(0, 0, 0.1)), centre);
            yard.run(100);
            VERIFY_NEAR(yard.world.spin(body), axis * 1.6, 1e-5);
            VERIFY_NEAR(yard.world.transform(body).toLevel(centre), centre, 1e-9);
            QVERIFY(glm::length(yard.position(body)) > 0.5);
        }
    }

    void aTinyHullHasTheSameAxesAsALargeOne() {
        Yard yard({}, 0);
        const BodyId grain = yard.add({{ShapeKind::Hull, Vec3(0.001), cornerMesh()}}, {});
        const Vec3 axis = glm::normalize(Vec3(1, -1, 0));
        yard.world.addImpulse(grain, glm::cross(axis, Vec3(0, 0, 1e-4)),
                              Vec3(-0.00025, -0.00025, 0.00075));
        VERIFY_NEAR(yard.world.spin(grain), axis * 1.6, 1e-5);
    }

    void aBoxThatLiftsOffFeelsNoMoreFriction() {
        Yard yard;
        const BodyId crate = yard.add({}, {0, 0.5, 0});
        yard.run(10);
        yard.world.setVelocity(crate, {3, 0, 0}, {});
        yard.run(5);
        yard.world.setVelocity(crate, {3, 2, 0}, {});
        yard.world.add(9, {.mass = 0.001}, {yard.position(crate) + yardUp});
        yard.run(1);
        VERIFY_NEAR(yard.world.velocity(crate).x, 3.0, 0.005);
    }

    void dragDecaysSpeedAndSpinAndBoundsAFall() {
        Yard yard({}, earthGravity);
        const BodyId ball = yard.add({.shape = ballShape(0.5), .drag = 0.7}, {});
        yard.world.setVelocity(ball, {10, 0, 0}, {0, 5, 0});
        yard.run(120);
        const double kept = std::exp(-1.4);
        VERIFY_NEAR(yard.world.velocity(ball).x, 10 * kept, 1e-9);
        VERIFY_NEAR(yard.world.velocity(ball).y, -earthGravity / 0.7 * (1 - kept),
                    earthGravity * tickSeconds / 2);
        VERIFY_NEAR(yard.world.spin(ball), Vec3(0, 5 * kept, 0), 1e-9);
    }
};

SANDTABLE_TEST(ClosedFormsTest);

} // namespace sandtable

#include "ClosedFormsTest.moc"
