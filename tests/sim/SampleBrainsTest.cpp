#include "sim/World.h"
#include "stage/Log.h"
#include "tests/support/Projects.h"
#include "tests/support/Testing.h"

#include <set>

namespace sandtable {
namespace {

std::set<std::string> runningNodes(const World& world, ActorIndex actor) {
    std::set<std::string> names;
    for (const auto& [origin, activity] : world.agents().brains().activity(actor)) {
        names.insert(origin.node->name);
    }
    return names;
}

} // namespace

class SampleBrainsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void ghostsWanderAndWaitAndChaseOnlyWhileTheySeeThePlayer() {
        World world(compile(loadSample("ghosts"), {Jobs()}).bundle(), 0, 0);
        std::map<std::string, int> ticksIn;
        while (world.tick() < 3600) {
            world.step(Jobs());
            for (ActorIndex actor = 0; actor < world.level().actors.size(); ++actor) {
                const std::set<std::string> running = runningNodes(world, actor);
                if (world.level().actors[actor].archetype != Id("ghost") || running.empty()) {
                    continue;
                }
                QCOMPARE(running.contains("Chase"), world.agents().perception(actor).seesEnemy);
                for (const std::string& node : running) {
                    ++ticksIn[node];
                }
            }
        }
        QVERIFY(ticksIn["Chase"] > 60 && ticksIn["Move To"] > 600 && ticksIn["Wait"] > 600);
    }

    void aGuardThatSpotsTheIntruderChasesSearchesAndAlertsTheOther() {
        World world(compile(loadWarehouse(), {Jobs()}).bundle(), 0, 0);
        std::map<std::string, std::vector<std::string>> states;
        std::vector<std::string> log;
        while (world.tick() < 1500) {
            world.step(Jobs());
            for (const LogLine& line : readLog(world)) {
                log.push_back(line.actor + ": " + line.text);
            }
            for (ActorIndex actor = 0; actor < world.level().actors.size(); ++actor) {
                std::vector<std::string>& seen = states[world.level().actors[actor].name];
                for (const char* state : {"Patrolling", "Chasing", "Searching"}) {
                    if (runningNodes(world, actor).contains(state) &&
                        (seen.empty() || seen.back() != state)) {
                        seen.emplace_back(state);
                    }
                }
            }
        }
        using Names = std::vector<std::string>;
        QCOMPARE(states["Aisle guard"],
                 (Names{"Patrolling", "Chasing", "Searching", "Patrolling"}));
        QCOMPARE(states["Yard guard"], (Names{"Patrolling", "Searching", "Patrolling"}));
        QCOMPARE(log, Names{"Aisle guard: Spotted Intruder"});
    }
};

SANDTABLE_TEST(SampleBrainsTest);

} // namespace sandtable

#include "SampleBrainsTest.moc"
