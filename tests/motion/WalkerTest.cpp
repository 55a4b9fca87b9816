#include "motion/Walker.h"
#include "tests/support/Baking.h"
#include "tests/support/Plaza.h"

namespace sandtable {
namespace {

struct Walk {
    explicit Walk(const std::vector<std::string>& rows)
        : terrain(drawTerrain(rows)), plaza(inputOf(terrain), 60) {
        plaza.add(pose.position);
    }

    /// How many seconds the move took.
    double go(const MoveRequest& move) {
        plaza.send(0, move);
        return plaza.run(100, [this] {
            pose = plaza[0].pose();
            enteredWall =
                enteredWall ||
                terrain.materialAt(terrain.cellAt(onGround(pose.position))).blocksMovement;
        });
    }

    Terrain terrain;
    Plaza plaza;
    Pose pose{.position = {0.5, 0, 0.5}};
    bool enteredWall = false;
};

} // namespace

class WalkerTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void takesTheTimeThatSpeedAndAccelerationGive() {
        Walk walk({"...........", "..........."});
        // 10 m at 2 m/s, and 0.1 s lost at each end to 10 m/s².
        const double there = walk.go({.goal = {10.5, 0, 0.5}, .speed = 2});
        VERIFY_NEAR(there, 5.2, 0.05);
        const double backAtTopSpeed = walk.go({.goal = {0.5, 0, 0.5}, .speed = 50});
        VERIFY_NEAR(backAtTopSpeed, 2.5, 0.05);
        VERIFY_NEAR(walk.pose.forward, Vec3(-1, 0, 0), 1e-6);
    }

    void goesRoundAWallAndEndsOnTheGoal() {
        Walk walk({"..#..", "..#..", "....."});
        walk.go({.goal = {4.5, 0, 0.5}, .speed = 3});
        QCOMPARE(walk.plaza[0].status(), MoveStatus::Arrived);
        VERIFY_NEAR(walk.pose.position, Vec3(4.5, 0, 0.5), 1e-3);
        QVERIFY(!walk.enteredWall);
    }

    void stopsShortByTheStopDistance() {
        Walk walk({"......"});
        walk.go({.goal = {5.5, 0, 0.5}, .speed = 3, .stopDistance = 2});
        VERIFY_NEAR(walk.pose.position, Vec3(3.5, 0, 0.5), 1e-3);
    }

    void aNewGoalBehindItIsReachedWithinItsAcceleration() {
        Plaza plaza(inputOf(openFloor(30, 30)), 60);
        plaza.send(plaza.add({5, 0, 15}), {{28, 0, 15}, 4});
        plaza.run(2);
        for (const Vec3& goal : {Vec3(10, 0, 15.5), Vec3(3, 0, 3)}) {
            plaza.send(0, {goal, 4});
            Vec2 before = plaza[0].velocity();
            double hardest = 0;
            const double seconds = plaza.run(20, [&] {
                const Vec2 now = plaza[0].velocity();
                hardest =
                    std::max(hardest, now != Vec2(0.0) ? glm::distance(now, before) * 60 : 0.0);
                before = now;
            });
            QVERIFY2(seconds < 4.5, qPrintable(QString::number(seconds)));
            QCOMPARE(plaza.position(0), goal);
            VERIFY_NEAR(hardest, 10.0, 1e-6);
        }
    }

    void failsWithoutMovingIfThereIsNoWay() {
        Walk walk({"..#.."});
        walk.go({.goal = {4.5, 0, 0.5}, .speed = 3});
        QCOMPARE(walk.plaza[0].status(), MoveStatus::Unreachable);
        QCOMPARE(walk.pose.position, Vec3(0.5, 0, 0.5));
    }
};

SANDTABLE_TEST(WalkerTest);

} // namespace sandtable

#include "WalkerTest.moc"
