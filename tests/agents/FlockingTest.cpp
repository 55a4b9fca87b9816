#include "tests/support/AllPairs.h"
#include "tests/support/Testing.h"

#include <random>

namespace sandtable {
namespace {

using steering::Mover;

std::vector<Mover> scatteredBoids(std::size_t count, double side, unsigned seed) {
    std::mt19937 random(seed);
    const auto within = [&](double size) {
        return ((static_cast<double>(random()) / 0x1p32) - 0.5) * size;
    };
    std::vector<Mover> boids(count);
    for (Mover& boid : boids) {
        boid.position = {within(side), within(side)};
        boid.heading = steering::Vector{within(2), within(2)}.direction({1, 0});
        boid.velocity = boid.heading * 3;
    }
    return boids;
}

struct FlockShape {
    double order = 0.0; ///< 1 if all head the same way.
    double spread = 0.0;
    double nearestPair = 1e9;
};

FlockShape shapeAfter(std::vector<Mover> boids, const steering::FlockRules& rules, int ticks) {
    steering::Flock flock;
    for (int tick = 0; tick < ticks; ++tick) {
        flock.step(boids, rules, {}, 1.0 / 60);
    }
    FlockShape shape;
    steering::Vector headings;
    for (const Mover& boid : boids) {
        headings = headings + boid.heading;
        for (const Mover& other : boids) {
            const double distance = (other.position - boid.position).length();
            shape.spread = std::max(shape.spread, distance);
            shape.nearestPair = std::min(shape.nearestPair, &other != &boid ? distance : 1e9);
        }
    }
    shape.order = headings.length() / static_cast<double>(boids.size());
    return shape;
}

} // namespace

class FlockingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theGridGivesWhatAllPairsGive() {
        QVERIFY(rc::check([] {
            const std::vector<Mover> boids =
                scatteredBoids(pick(1, 400), std::pow(4.0, pick(1, 6)), pick(0, 1000));
            const steering::FlockRules rules{pick(0, 60) / 10.0, pick(0, 200) / 10.0,
                                             1.0 * pick(0, 9), 1.0 * pick(0, 9), 1.0 * pick(0, 9)};
            steering::Flock flock;
            flock.arrange(boids, rules);
            for (std::size_t boid = 0; boid < boids.size(); ++boid) {
                RC_ASSERT((flock.force(boid) - allPairsForce(boids, boid, rules)).length() < 1e-8);
            }
        }));
    }

    void eachFactorDoesItsOwnJob() {
        const std::vector<Mover> start = scatteredBoids(40, 6, 1);
        const FlockShape all = shapeAfter(start, {.perceptionRange = 8}, 900);
        QVERIFY2(
            all.order > 0.98 && all.spread < 15 && all.nearestPair > 0.8,
            qPrintable(QString("%1 %2 %3").arg(all.order).arg(all.spread).arg(all.nearestPair)));
        QVERIFY(shapeAfter(start, {.perceptionRange = 8, .alignment = 0}, 900).order < 0.7);
        QVERIFY(shapeAfter(start, {.perceptionRange = 8, .separation = 0}, 900).nearestPair < 0.1);
        QVERIFY(shapeAfter(start, {.perceptionRange = 8, .cohesion = 0}, 900).spread > all.spread);
    }

    void speedsStayBetweenTheLeastAndTheGreatest() {
        std::vector<Mover> boids = scatteredBoids(200, 12, 2);
        steering::Flock flock;
        for (int tick = 0; tick < 300; ++tick) {
            flock.step(boids, {.separation = 30}, {.acceleration = 20}, 1.0 / 60);
            for (const Mover& boid : boids) {
                // A turn that is cut short loses a little.
                QVERIFY(boid.velocity.length() > 1.95 && boid.velocity.length() < 4 + 1e-9);
            }
        }
    }

    void boidsThatStartOnOnePointComeApart() {
        QVERIFY(shapeAfter(std::vector<Mover>(30), {}, 600).nearestPair > 0.8);
    }
};

SANDTABLE_TEST(FlockingTest);

} // namespace sandtable

#include "FlockingTest.moc"
