#include "sandtable/steering.h"
#include "tests/support/Testing.h"

#include <functional>
#include <random>

namespace sandtable {
namespace {

using namespace steering;

constexpr double stepSeconds = 1.0 / 60;
constexpr Limits runner{.topSpeed = 4, .acceleration = 8, .turnRate = 360};

using Wish = std::function<Vector(const Mover&)>;

std::vector<Mover> courseOf(Mover mover, double seconds, const Wish& wish,
                            const Limits& limits = runner) {
    std::vector<Mover> course;
    while (static_cast<double>(course.size()) * stepSeconds < seconds) {
        course.push_back(mover = advance(mover, wish(mover), limits, stepSeconds));
    }
    return course;
}

double nearestPass(const std::vector<Mover>& course, const Vector& point) {
    double nearest = 1e9;
    for (const Mover& mover : course) {
        nearest = std::min(nearest, (mover.position - point).length());
    }
    return nearest;
}

Vector anyVector(int most) {
    return Vector{1.0 * pick(-most * 10, most * 10), 1.0 * pick(-most * 10, most * 10)} * 0.1;
}

/// Until it is within half a metre of one that crosses its front.
double secondsToCatch(const Vector& quarryVelocity,
                      const std::function<Vector(const Mover&, const Mover&)>& chase) {
    Mover chaser;
    Mover quarry{{15, 0}, quarryVelocity};
    int ticks = 0;
    for (; ticks < 6000 && (quarry.position - chaser.position).length() > 0.5; ++ticks) {
        chaser = advance(chaser, chase(chaser, quarry), runner, stepSeconds);
        quarry.position = quarry.position + (quarry.velocity * stepSeconds);
    }
    return ticks * stepSeconds;
}

/// How often it turns by more than a degree one way, and on the next tick the other way.
int countShivers(const std::vector<Mover>& course) {
    const auto turnAt = [&](std::size_t tick) {
        const double degrees =
            glm::degrees(course[tick - 1].heading.right().dot(course[tick].heading));
        return std::abs(degrees) > 1 ? degrees : 0.0;
    };
    int shivers = 0;
    for (std::size_t tick = 2; tick < course.size(); ++tick) {
        shivers += turnAt(tick - 1) * turnAt(tick) < 0 ? 1 : 0;
    }
    return shivers;
}

/// In a room from the origin to `corner`.
std::optional<WallHit> feelRoom(const Vector& corner, const Vector& from, const Vector& to) {
    std::optional<WallHit> first;
    for (const auto& [normal, level] : {std::pair{Vector{1, 0}, 0.0},
                                        {{-1, 0}, -corner.x},
                                        {{0, 1}, 0.0},
                                        {{0, -1}, -corner.z}}) {
        const double before = from.dot(normal) - level;
        const double after = to.dot(normal) - level;
        if (after < 0 && (!first || before / (before - after) < first->fraction)) {
            first = {before / (before - after), normal};
        }
    }
    return first;
}

/// For half a minute, from the room's middle.
std::vector<Mover> runInRoom(const Vector& corner, double degrees) {
    const Vector heading{std::cos(glm::radians(degrees)), std::sin(glm::radians(degrees))};
    bool turnsLeft = false;
    return courseOf({corner * 0.5, heading * 4, heading}, 30, [&](const Mover& one) {
        const auto feel = [&](const Vector& to) { return feelRoom(corner, one.position, to); };
        return blend(std::array{Urge{wander(one, 0, runner)},
                                Urge{avoidWalls(one, turnsLeft, 1, runner, feel), 1, 1}},
                     runner);
    });
}

} // namespace

class SteeringTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void seekRunsThroughItsTargetAtTopSpeed() {
        const auto course = courseOf({.velocity = {4, 0}}, 5, [](const Mover& mover) {
            return seek(mover, {0, 12}, runner);
        });
        const Mover nearest = std::ranges::min(course, {}, [](const Mover& mover) {
            return (mover.position - Vector{0, 12}).length();
        });
        VERIFY_NEAR((nearest.position - Vector{0, 12}).length(), 0.0, 0.07);
        QVERIFY(std::ranges::any_of(course,
                                    [](const Mover& mover) { return mover.position.z > 12.5; }));
    }

    void fleeEndsUpGoingStraightAwayAtTopSpeed() {
        const Mover last = courseOf({{1, 1}}, 4, [](const Mover& mover) {
                               return flee(mover, {3, 1.5}, runner);
                           }).back();
        const Vector away = (last.position - Vector{3, 1.5}).direction({});
        VERIFY_NEAR((last.velocity - (away * 4)).length(), 0.0, 0.01);
    }

    void arriveStopsOnItsTargetWithoutOvershooting() {
        QVERIFY(rc::check([] {
            const Limits limits{1.0 * pick(1, 20), 1.0 * pick(1, 50), 360};
            const double distance = pick(1, 400) / 10.0;
            const double seconds = 1.0 / pick(10, 121);
            Mover mover;
            for (int tick = 0; tick * seconds < (distance / limits.topSpeed) +
                                                    (2 * limits.topSpeed / limits.acceleration) + 6;
                 ++tick) {
                mover = advance(mover, arrive(mover, {distance, 0}, limits), limits, seconds);
                RC_ASSERT(mover.position.x <= distance + 1e-9);
            }
            RC_ASSERT(mover.position.x > distance - 0.005 && mover.velocity.length() < 0.01);
        }));
    }

    void arriveDoesNotOrbitHoweverSlowlyItTurns() {
        const Limits barge{4, 8, 45};
        const Mover last =
            courseOf(
                {.velocity = {4, 0}}, 25,
                [&](const Mover& mover) { return arrive(mover, {0, 1}, barge); }, barge)
                .back();
        VERIFY_NEAR((last.position - Vector{0, 1}).length(), 0.0, 0.01);
    }

    void pursueCatchesSoonerThanSeek() {
        for (const Vector& velocity : {Vector{0, 3}, {1, -2.5}, {-2, 3}}) {
            const double bySeeking =
                secondsToCatch(velocity, [](const Mover& mover, const Mover& quarry) {
                    return seek(mover, quarry.position, runner);
                });
            const double byPursuit =
                secondsToCatch(velocity, [](const Mover& mover, const Mover& quarry) {
                    return pursue(mover, quarry, runner);
                });
            QVERIFY2(byPursuit < 0.9 * bySeeking,
                     qPrintable(QString("%1 %2").arg(byPursuit).arg(bySeeking)));
        }
    }

    void evadeKeepsFurtherFromAPassingThreatThanFlee() {
        const auto closestWith = [](bool evades) {
            Mover threat{{-20, -1}, {10, 0}};
            double closest = 1e9;
            courseOf({}, 8, [&](const Mover& mover) {
                threat.position = threat.position + (threat.velocity * stepSeconds);
                closest = std::min(closest, (threat.position - mover.position).length());
                return evades ? evade(mover, threat, runner) : flee(mover, threat.position, runner);
            });
            return closest;
        };
        QVERIFY(closestWith(true) > 1.3 * closestWith(false));
    }

    void wanderKeepsItsSpeedAndCurvesSmoothlyBothWays() {
        const Limits stroller{1.5, 8, 360};
        double rudder = 0;
        std::mt19937 random(1);
        const auto course = courseOf(
            {.velocity = {1.5, 0}}, 120,
            [&](const Mover& mover) {
                rudder = drift(rudder, static_cast<double>(random()) / 0x1p32, stepSeconds);
                return wander(mover, rudder * 120, stroller);
            },
            stroller);
        std::vector<double> turns;
        for (std::size_t tick = 1; tick < course.size(); ++tick) {
            VERIFY_NEAR(course[tick].velocity.length(), 1.5, 0.05);
            turns.push_back(glm::degrees(std::asin(
                                course[tick - 1].heading.right().dot(course[tick].heading))) *
                            60);
            VERIFY_NEAR(turns.back(), turns[std::max<std::size_t>(tick, 2) - 2], 25.0);
        }
        QVERIFY(std::ranges::min(turns) < -60 && std::ranges::max(turns) > 60);
        QVERIFY(std::ranges::min(turns) > -121 && std::ranges::max(turns) < 121);
    }

    void stayNearActsOnlyOutsideAndTurnsAStrayBack() {
        QVERIFY(stayNear({{4, 0}, {4, 0}}, {}, 5, runner) == Vector());
        const auto course = courseOf({{4, 1}, {4, 0}}, 30, [](const Mover& mover) {
            return stayNear(mover, {}, 5, runner);
        });
        QVERIFY(std::ranges::all_of(
            course, [](const Mover& mover) { return mover.position.length() < 9; }));
    }

    void followPathKeepsNearItPassesEachPointAndStopsAtTheEnd() {
        const std::array<Vector, 5> points{{{0, 0}, {10, 0}, {10, 10}, {9, 1}, {0, 8}}};
        for (const bool loops : {false, true}) {
            const steering::Path path{points, loops};
            std::size_t leg = path.nearestLeg({2, -0.5});
            QCOMPARE(leg, 1U);
            const auto course = courseOf({{2, -0.5}}, 20, [&](const Mover& mover) {
                return followPath(mover, path, leg, 1.5, runner);
            });
            for (const Mover& mover : course) {
                VERIFY_NEAR((path.nearestOn(path.nearestLeg(mover.position), mover.position) -
                             mover.position)
                                .length(),
                            0.0, 1.0);
            }
            for (const Vector& point : std::span(points).subspan(loops ? 0 : 1)) {
                VERIFY_NEAR(nearestPass(course, point), 0.0, 1.5);
            }
            QCOMPARE((course.back().position - points.back()).length() < 0.01 &&
                         course.back().velocity.length() < 0.01,
                     !loops);
        }
    }

    void avoidWallsKeepsARunnerInARoomAndRunning() {
        for (int degrees = 0; degrees < 360; degrees += 15) {
            double travelled = 0;
            for (const Mover& mover : runInRoom({12, 12}, degrees)) {
                QVERIFY2(!feelRoom({12, 12}, {6, 6}, mover.position),
                         qPrintable(QString::number(degrees)));
                travelled += mover.velocity.length() * stepSeconds;
            }
            QVERIFY2(travelled > 0.6 * 4 * 30,
                     qPrintable(QString("%1 %2").arg(degrees).arg(travelled)));
        }
    }

    void nobodyShiversInACornerOrACorridorOrBesideAnObstacle() {
        for (int degrees = 0; degrees < 360; degrees += 15) {
            QCOMPARE(countShivers(runInRoom({12, 12}, degrees)), 0);
        }
        QCOMPARE(countShivers(runInRoom({400, 2}, 5)), 0);
        constexpr Limits walker{.topSpeed = 2, .acceleration = 8};
        const std::array post{Mover{.position = {3, 0}, .radius = 1}};
        const auto roundThePost = [&](const Mover& mover) {
            return blend(std::array{Urge{seek(mover, {7, 0}, walker)},
                                    Urge{avoidObstacles(mover, post, 1, walker), 1, 1}},
                         walker);
        };
        QCOMPARE(countShivers(courseOf({.radius = 0.4}, 3, roundThePost, walker)), 0);
    }

    void aCrawlerIsNotSwungAboutBySmallForces() {
        double side = 1;
        const auto jostle = [&](const Mover& mover) {
            side = -side;
            return (mover.heading.right() * (side * 0.2)) + matchVelocity(mover, {0.05, 0}, runner);
        };
        QCOMPARE(countShivers(courseOf({.velocity = {0.05, 0}}, 2, jostle)), 0);
    }

    void avoidObstaclesGoesRoundWhatSeekWouldHit() {
        for (const double aside : {0.0, 0.4, -1.0}) {
            const std::array obstacles{Mover{.position = {10, aside}, .radius = 1.5},
                                       Mover{.position = {18, -aside}, .radius = 1}};
            const auto course = courseOf({.radius = 0.4}, 10, [&](const Mover& mover) {
                return blend(std::array{Urge{seek(mover, {28, 0}, runner)},
                                        Urge{avoidObstacles(mover, obstacles, 1.5, runner), 1, 1}},
                             runner);
            });
            for (const Mover& obstacle : obstacles) {
                QVERIFY(nearestPass(course, obstacle.position) > obstacle.radius + 0.4);
            }
            VERIFY_NEAR(nearestPass(course, {28, 0}), 0.0, 0.1);
        }
        QVERIFY(avoidObstacles({.velocity = {4, 0}},
                               std::array{Mover{.position = {-2, 0}, .radius = 1}}, 1.5,
                               runner) == Vector());
    }

    void aFollowerStepsOutOfItsLeadersWayAndFallsInBehind() {
        Mover leader{.velocity = {2, 0}, .radius = 0.3};
        double closest = 1e9;
        const Mover last =
            courseOf({.position = {5, 0}, .radius = 0.3}, 10, [&](const Mover& mover) {
                leader.position = leader.position + (leader.velocity * stepSeconds);
                closest = std::min(closest, (leader.position - mover.position).length());
                return followLeader(mover, leader, 2, runner);
            }).back();
        QVERIFY2(closest > 0.6, qPrintable(QString::number(closest)));
        VERIFY_NEAR((last.position - leader.position - Vector{-2, 0}).length(), 0.0, 1.05);
        VERIFY_NEAR((last.velocity - leader.velocity).length(), 0.0, 0.01);
    }

    void noTwoPlacesOfAFormationAreNearerThanItsSpacing() {
        for (int formation = 0; formation < 5; ++formation) {
            for (std::size_t count = 1; count < 30; ++count) {
                std::vector<Vector> places{{}};
                for (std::size_t index = 0; index < count; ++index) {
                    const Vector slot =
                        formationSlot(static_cast<Formation>(formation), index, count, 2);
                    QVERIFY(std::ranges::all_of(places, [&](const Vector& place) {
                        return (place - slot).length() > 2 - 1e-9;
                    }));
                    places.push_back(slot);
                }
            }
        }
        QVERIFY(formationSlot(Formation::Wedge, 3, 6, 2) == (Vector{-4, -4}));
    }

    void aSlotIsHeldBesideAMovingLeader() {
        Mover leader{.velocity = {0, 2}, .heading = {0, 1}};
        const Mover last = courseOf({{9, 9}}, 12, [&](const Mover& mover) {
                               leader.position = leader.position + (leader.velocity * stepSeconds);
                               return keepSlot(mover, leader, {-2, 1}, runner);
                           }).back();
        VERIFY_NEAR((last.position - leader.position - Vector{-1, -2}).length(), 0.0, 0.05);
    }

    void weightsAreSummedAndPrioritiesTakeTheirTurns() {
        QVERIFY(blend(std::array{Urge{{2, 0}, 2}, Urge{{0, 4}, 0.5}}, runner) == (Vector{4, 2}));
        QVERIFY(blend(std::array{Urge{{0, 8}, 1, -1}, Urge{{6, 0}, 1, 3}}, runner) ==
                (Vector{6, 2}));
        QVERIFY(blend(std::array{Urge{{0, 8}}, Urge{{8, 0}, 2, 1}}, runner) == (Vector{8, 0}));
        QVERIFY(blend({}, runner) == Vector());
    }

    void noForceBreaksALimit() {
        QVERIFY(rc::check([] {
            const Limits limits{pick(1, 100) / 10.0, pick(1, 300) / 10.0, 1.0 * pick(0, 900)};
            Mover mover;
            for (int tick = 0; tick < 200; ++tick) {
                const Mover next = advance(mover, anyVector(50), limits, stepSeconds);
                RC_ASSERT(next.velocity.length() <= limits.topSpeed + 1e-9);
                RC_ASSERT((next.velocity - mover.velocity).length() <=
                          (limits.acceleration * stepSeconds) + 1e-9);
                RC_ASSERT(next.heading.dot(mover.heading) >=
                          std::cos(glm::radians(limits.turnRate * stepSeconds)) - 1e-9);
                RC_ASSERT(std::abs(next.heading.length() - 1) < 1e-9);
                mover = next;
            }
        }));
    }
};

SANDTABLE_TEST(SteeringTest);

} // namespace sandtable

#include "SteeringTest.moc"
