#include "tests/sim/Yard.h"
#include "tests/support/Projects.h"
#include "tests/support/Testing.h"

namespace sandtable {
namespace {

std::unique_ptr<World> sampleWorld(const char* sample, const char* level) {
    return std::make_unique<World>(compile(loadSample(sample), {Jobs()}, {Id(level)}).bundle(), 0,
                                   0);
}

double closestPair(const World& world) {
    double closest = maxCoordinate;
    for (const ActorIndex one : world.roster().actors()) {
        for (const ActorIndex other : world.roster().actors()) {
            if (one < other) {
                closest = std::min(
                    closest, glm::distance(world.pose(one).position, world.pose(other).position));
            }
        }
    }
    return closest;
}

} // namespace

class SampleMovementTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void allTheBehavioursKeepMovingAndTheFollowersKeepUp() {
        const auto world = sampleWorld("steering", "behaviours");
        const auto apart = [&](const char* one, const char* other) {
            return glm::distance(world->pose(actorNamed(*world, one)).position,
                                 world->pose(actorNamed(*world, other)).position);
        };
        std::map<ActorIndex, double> travelled;
        double nearestToHare = maxCoordinate;
        while (world->tick() < 3600) {
            world->step(Jobs());
            for (const ActorIndex actor : world->roster().actors()) {
                travelled[actor] += glm::length(world->velocity(actor)) / 60;
            }
            nearestToHare = std::min(nearestToHare, apart("Pursue", "Evade"));
            for (const char* follower : {"1", "2", "3", "4", "5"}) {
                QVERIFY(world->tick() < 300 || apart(follower, "Leader") < 5);
            }
            for (const char* soldier : {"A", "B", "C", "D", "E", "F"}) {
                QVERIFY(world->tick() < 300 || apart(soldier, "Officer") < 8);
            }
        }
        QVERIFY(nearestToHare < 1.5);
        for (const auto& [actor, metres] : travelled) {
            const std::string& name = world->level().actors[actor].name;
            QVERIFY2(world->takesMoves(actor) == (metres > 30), name.c_str());
        }
    }

    void theGatheringSettlesWithRoomForEach() {
        const auto world = sampleWorld("steering", "gathering");
        while (world->tick() < 1190) {
            world->step(Jobs());
        }
        QVERIFY(closestPair(*world) > 0.5);
        for (const ActorIndex actor : world->roster().actors()) {
            QVERIFY(glm::distance(world->pose(actor).position, Vec3(30, 0, 15)) < 7);
        }
    }
};

SANDTABLE_TEST(SampleMovementTest);

} // namespace sandtable

#include "SampleMovementTest.moc"
