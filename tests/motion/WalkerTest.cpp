#include "motion/Walker.h"
#include "tests/support/Baking.h"

namespace sandtable {
namespace {

struct Walk {
    explicit Walk(const std::vector<std::string>& rows)
        : terrain(drawTerrain(rows)), paths(bake(inputOf(terrain))) {}

    /// How many seconds the move took.
    double go(const MoveRequest& move) {
        walker.request(move, pose.position, paths);
        int ticks = 0;
        for (; walker.status() == MoveStatus::Moving && ticks < 6000; ++ticks) {
            walker.step(pose, 1.0 / 60);
            enteredWall =
                enteredWall ||
                terrain.materialAt(terrain.cellAt(onGround(pose.position))).blocksMovement;
        }
        return ticks / 60.0;
    }

    Terrain terrain;
    PathFinder paths;
    Walker walker{Fields(navigationComponent())};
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
        QCOMPARE(walk.walker.status(), MoveStatus::Arrived);
        VERIFY_NEAR(walk.pose.position, Vec3(4.5, 0, 0.5), 1e-3);
        QVERIFY(!walk.enteredWall);
    }

    void stopsShortByTheStopDistance() {
        Walk walk({"......"});
        walk.go({.goal = {5.5, 0, 0.5}, .speed = 3, .stopDistance = 2});
        VERIFY_NEAR(walk.pose.position, Vec3(3.5, 0, 0.5), 1e-3);
    }

    void failsWithoutMovingIfThereIsNoWay() {
        Walk walk({"..#.."});
        walk.go({.goal = {4.5, 0, 0.5}, .speed = 3});
        QCOMPARE(walk.walker.status(), MoveStatus::Unreachable);
        QCOMPARE(walk.pose.position, Vec3(0.5, 0, 0.5));
    }
};

SANDTABLE_TEST(WalkerTest);

} // namespace sandtable

#include "WalkerTest.moc"
