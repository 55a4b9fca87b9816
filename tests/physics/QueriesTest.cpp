#include "tests/physics/Yard.h"

namespace sandtable {
namespace {

/// Bullet rounds edges. Near one, a shape may be this far from its true surface.
constexpr double rounding = 0.002;

/// By clipping a line to each of its slabs; above 1 for a miss.
double fractionIntoBox(const Vec3& half, const Vec3& from, const Vec3& to) {
    Stretch inside;
    for (int axis = 0; axis < 3; ++axis) {
        inside.keepBelow(from[axis] - half[axis], to[axis] - from[axis]);
        inside.keepBelow(-half[axis] - from[axis], from[axis] - to[axis]);
    }
    return inside.isEmpty() ? 2.0 : inside.begin;
}

/// Two boxes overlap if and only if an edge of one crosses the other.
bool hasEdgeIn(const Vec3& corner, const Transform& edged, const Vec3& reach,
               const Transform& solid) {
    return std::ranges::any_of(trianglesOfBox({-corner, corner}), [&](const Triangle& triangle) {
        const auto crosses = [&](int from, int to) {
            return fractionIntoBox(reach, solid.toOwn(edged.toLevel(triangle[from])),
                                   solid.toOwn(edged.toLevel(triangle[to]))) <= 1;
        };
        return crosses(0, 1) || crosses(1, 2) || crosses(2, 0);
    });
}

Shape anyBoxlike(Dice& dice, const Vec3& size) {
    return {std::array{ShapeKind::Box, ShapeKind::Hull, ShapeKind::Mesh}[dice.below(3)], size,
            cubeMesh()};
}

using BodyIds = std::vector<BodyId>;

} // namespace

class QueriesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aRayMeetsATurnedBoxWhereItsSlabsSay() {
        Dice dice(5);
        for (int count = 0; count < 2000; ++count) {
            Yard yard({}, 0);
            const Vec3 half = glm::abs(dice.within(2)) + 0.01;
            const Transform place{dice.within(1) + 50'000.0, dice.turn()};
            yard.world.add(7, {anyBoxlike(dice, half * 2.0), Motion::Static}, place);
            const Vec3 from = glm::normalize(dice.within(1)) * 6.0;
            const Vec3 to = dice.within(2);
            const Hit hit = yard.world.castRay(place.toLevel(from), place.toLevel(to), {})
                                .value_or(Hit{.fraction = 2});
            QVERIFY(hit.fraction >= fractionIntoBox(half + rounding, from, to));
            QVERIFY(hit.fraction <= fractionIntoBox(half - rounding, from, to));
            const Vec3 fromSides = half - glm::abs(place.toOwn(hit.position));
            const bool isOnAFace =
                std::ranges::count_if(std::array{fromSides.x, fromSides.y, fromSides.z},
                                      [](double distance) { return distance < 2 * rounding; }) == 1;
            if (hit.body == 7 && isOnAFace) {
                VERIFY_NEAR(std::min({fromSides.x, fromSides.y, fromSides.z}), 0.0, 1e-4);
                VERIFY_NEAR(place.toOwn(hit.position), glm::mix(from, to, hit.fraction), 1e-6);
                const Vec3 normal = glm::conjugate(place.rotation) * hit.normal;
                VERIFY_NEAR(glm::dot(normal, place.toOwn(hit.position) / half), 1.0, 1e-4);
            }
        }
    }

    void aRayMeetsABallOnItsSurface() {
        Yard yard;
        yard.add({ballShape(1), Motion::Walker}, {5, 2, 0});
        const Hit hit = yard.world.castRay({0, 2.6, 0}, {10, 2.6, 0}, {}).value_or(Hit());
        VERIFY_NEAR(hit.position, Vec3(4.2, 2.6, 0), 1e-8);
        VERIFY_NEAR(hit.normal, Vec3(-0.8, 0.6, 0), 1e-4);
        QCOMPARE(
            yard.world.castRay({5, 2, 0}, {10, 2, 0}, {}).value_or(Hit{.fraction = 1}).fraction,
            0.0);
    }

    void everyPairOfShapesTouchesAtTheRightDistance() {
        for (const Shape& moving : shapesFilling(1)) {
            for (const Shape& standing : shapesFilling(2)) {
                Yard yard({}, 0);
                const Transform place{{3, 4, 5}, turnAbout({1, 2, 3}, 50)};
                yard.world.add(0, {standing, Motion::Kinematic}, place);
                const auto at = [&](double x) { return place.toLevel(Transform{{x, 0, 0}}); };
                QCOMPARE(yard.world.overlaps(moving, at(1.50001), {}), BodyIds());
                QCOMPARE(yard.world.overlaps(moving, at(1.49999), {}), BodyIds{0});
                QCOMPARE(yard.world.overlaps(moving, at(0.1), {}), BodyIds{0});
                QCOMPARE(yard.world.overlaps({moving.kind, Vec3(9.0), moving.mesh}, at(0.1), {}),
                         BodyIds{0});
                const Hit hit =
                    yard.world.castShape(moving, at(10), at(0).position, {}).value_or(Hit());
                VERIFY_NEAR(hit.fraction, 0.85, 1e-6);
                VERIFY_NEAR(hit.normal, place.rotation * Vec3(1, 0, 0), 1e-4);
                VERIFY_NEAR(place.toOwn(hit.position).x, 1.0, 1e-5);
            }
        }
    }

    void turnedBoxesOverlapAndStopAsTheirEdgesSay() {
        Dice dice(6);
        for (int count = 0; count < 2000; ++count) {
            Yard yard({}, 0);
            const Vec3 half = glm::abs(dice.within(1.5)) + 0.01;
            const Vec3 otherHalf = glm::abs(dice.within(1.5)) + 0.01;
            const Transform other{{}, dice.turn()};
            const auto meets = [&](const Transform& place, double less) {
                return hasEdgeIn(half - less, place, otherHalf - less, other) ||
                       hasEdgeIn(otherHalf - less, other, half - less, place);
            };
            yard.world.add(0, {anyBoxlike(dice, otherHalf * 2.0), Motion::Static}, other);
            const Shape shape = anyBoxlike(dice, half * 2.0);
            const Transform place{dice.within(2), dice.turn()};
            QVERIFY(yard.world.overlaps(shape, place, {}).empty() ? !meets(place, rounding)
                                                                  : meets(place, 0));

            const Vec3 from = glm::normalize(dice.within(1)) * 8.0;
            const double fraction = yard.world.castShape(shape, {from, place.rotation}, {}, {})
                                        .value_or(Hit())
                                        .fraction;
            QVERIFY(!meets({from * (1 - fraction + 1e-5), place.rotation}, rounding));
            QVERIFY(meets({from * (1 - fraction - 1e-5), place.rotation}, 0));
        }
    }

    void theHollowOfAMeshIsEmptyButOfItsHullIsNot() {
        const Shape cup{ShapeKind::Mesh, Vec3(2.0), cupMesh()};
        const Shape hull{ShapeKind::Hull, Vec3(2.0), cup.mesh};
        Yard yard({}, 0);
        yard.add({cup, Motion::Static}, {});
        yard.add({hull, Motion::Static}, {});
        QCOMPARE(yard.world.overlaps({ShapeKind::Mesh, Vec3(1.0), cup.mesh}, {}, {}), BodyIds{1});
        QCOMPARE(yard.world.overlaps(ballShape(0.01), {{0.9, 0, 0}}, {}), (BodyIds{0, 1}));
        QVERIFY(!cup.contains({}) && cup.contains({0.9, 0, 0}) && cup.contains({1, 1, 1}));
        QVERIFY(hull.contains({}) && !hull.contains({1.01, 0, 0}));
        QVERIFY(!Shape(ShapeKind::Hull, Vec3(1.0), cornerMesh()).contains({}));
        QVERIFY(personShape().contains({0.35, 0.55, 0}) && !personShape().contains({0.35, 0.6, 0}));

        std::vector<Triangle> open = trianglesOfBox({Vec3(0.0), Vec3(1.0)});
        open.erase(open.begin());
        const Shape tent{ShapeKind::Mesh, Vec3(9.0), meshOfTriangles(open)};
        QVERIFY(!tent.contains({}));
        QCOMPARE(yard.world.overlaps(tent, {}, {}), BodyIds());
    }

    void aShapeThatGrazesTheFloorGoesOverItsSeams() {
        Yard yard({{{Vec3(-9, -1, -9), Vec3(0, 0, 9)}, {Vec3(0, -1, -9), Vec3(9, 0, 9)}}});
        QVERIFY(!yard.world.castShape({}, {{-3, 0.5, 0}}, {3, 0.5, 0}, {}));
        QVERIFY(yard.world.castShape({}, {{-3, 0.5, 0}}, {3, 0.49, 0}, {}));
    }

    void filtersChooseAndTheLowestIdWinsATie() {
        Yard yard;
        yard.world.add(8, {.motion = Motion::Static, .group = 2}, {{0, 0.4, 0}});
        yard.world.add(3, {.motion = Motion::Static, .group = 4}, {{0, 0.4, 0}});
        const auto hitBy = [&](const QueryFilter& filter) {
            return yard.world.castRay({0, 5, 0}, {0, -5, 0}, filter).value_or(Hit{99}).body;
        };
        QCOMPARE(hitBy({}), 3U);
        QCOMPARE(hitBy({.mask = 2}), 8U);
        QCOMPARE(hitBy({.except = 3}), 8U);
        QCOMPARE(hitBy({.mask = 1}), levelBody);
        QCOMPARE(hitBy({.mask = 1, .meetsLevel = false}), 99U);
        QCOMPARE(yard.world.overlaps({}, {}, {}), (BodyIds{3, 8, levelBody}));
        QCOMPARE(yard.world.overlaps({}, {}, {.mask = 2, .meetsLevel = false}), BodyIds{8});
    }

    void queriesSeeEveryChangeAtOnceAtAnySize() {
        Dice dice(7);
        Yard yard({}, 0);
        std::map<BodyId, double> radii;
        for (int count = 0; count < 3000; ++count) {
            const BodyId body = dice.below(60);
            if (radii.try_emplace(body, std::pow(2.0, dice.between(-2, 6))).second) {
                yard.world.add(body, {ballShape(radii[body]), Motion::Walker}, {dice.within(60)});
            } else if (count % 3 == 0) {
                yard.world.remove(body);
                radii.erase(body);
            } else if (count % 3 == 1) {
                yard.world.teleport(body, {dice.within(60)});
            } else {
                yard.run(1, [&] { yard.world.moveTo(body, {dice.within(60)}); });
            }
            const Vec3 centre = dice.within(60);
            BodyIds expected;
            for (const auto& [id, radius] : radii) {
                if (glm::distance(yard.position(id), centre) < radius + 15) {
                    expected.push_back(id);
                }
            }
            QCOMPARE(yard.world.overlaps(ballShape(15), {centre}, {}), expected);
        }
    }

    void manyThreadsGetTheAnswersThatOneDoes() {
        const std::vector<Shape> shapes = shapesFilling(1.5);
        const auto answersWith = [&](bool isThreaded) {
            Yard yard(tiledTriangles(8));
            Dice placing(8);
            for (int count = 0; count < 50; ++count) {
                yard.add({shapes[count % shapes.size()]}, placing.within(6));
            }
            std::vector<std::vector<double>> answers(8);
            const auto ask = [&](std::size_t task) {
                Dice dice(task);
                for (int count = 0; count < 200; ++count) {
                    Shape shape = shapes[dice.below(shapes.size())];
                    shape.size *= 1 + dice.below(9);
                    const Vec3 from = dice.within(8);
                    answers[task].push_back(
                        yard.world.castRay(from, -from, {}).value_or(Hit()).fraction);
                    answers[task].push_back(
                        yard.world.castShape(shape, {from * 3.0}, {}, {}).value_or(Hit()).fraction);
                    answers[task].push_back(
                        static_cast<double>(yard.world.overlaps(shape, {from}, {}).size()));
                }
            };
            if (isThreaded) {
                UnrulyJobs().run(answers.size(), ask);
            }
            for (std::size_t task = 0; !isThreaded && task < answers.size(); ++task) {
                ask(task);
            }
            return answers;
        };
        QVERIFY(answersWith(true) == answersWith(false));
    }

    void equalShapesShareOneGeometryUntilItIsOutOfUse() {
        Yard yard;
        const Shape shape{ShapeKind::Hull, Vec3(1.0), cupMesh()};
        yard.add({shape}, {0, 0.5, 0});
        yard.add({shape}, {3, 0.5, 0});
        // This shape, each body's, and the geometry's.
        QCOMPARE(shape.mesh.use_count(), 4);
        yard.world.remove(0);
        yard.world.remove(1);
        yard.run(180, [&] { yard.world.overlaps(shape, {}, {}); });
        QCOMPARE(shape.mesh.use_count(), 2);
        yard.run(120);
        QCOMPARE(shape.mesh.use_count(), 1);
    }
};

SANDTABLE_TEST(QueriesTest);

} // namespace sandtable

#include "QueriesTest.moc"
