#include "agents/senses/Components.h"
#include "tests/sim/Yard.h"
#include "tests/support/Testing.h"

namespace sandtable {
namespace {

bool isRunning(const World& world, ActorIndex actor, std::string_view node) {
    return std::ranges::any_of(
        world.agents().brains().activity(actor), [&](const NodeReport& report) {
            return report.origin.node->name == node && report.activity == NodeActivity::Running;
        });
}

std::vector<ActorIndex> actorsOfKind(const World& world, const char* archetype) {
    std::vector<ActorIndex> found;
    std::ranges::copy_if(world.roster().actors(), std::back_inserter(found), [&](ActorIndex actor) {
        const ActorDefinition& makeUp = *world.roster()[actor].makeUp;
        return makeUp.archetype == Id(archetype) || makeUp.id == Id(archetype);
    });
    return found;
}

/// Waits until the yard guard looks its way. Then it walks up the west wall and through the office
/// door with `pace` held, and uses the safe. Gives what the guards sensed and the safe said.
std::string breakIn(const Project& project, const std::string& pace) {
    World world(bundleOf(project), 0, 0);
    const ActorIndex intruder = actorNamed(world, "Intruder");
    const std::string shows = "guard: (Seen|Heard|Touched)|papers";
    world.give({pace});
    std::string story = storyOf(world, 720, shows);
    for (const auto& [key, goal] :
         {std::pair{"W", Vec3(1.9, 0, 9.8)}, {"D", Vec3(2.8, 0, 9.8)}, {"W", Vec3(2.8, 0, 2.5)}}) {
        const Vec3 way = goal - world.pose(intruder).position;
        world.give({key});
        while (story.empty() && world.tick() < 3000 &&
               glm::dot(goal - world.pose(intruder).position, way) > 0) {
            story += storyOf(world, 1, shows);
        }
        world.give({key, false});
    }
    world.give({"E"});
    return story + storyOf(world, 5, shows);
}

/// What is in the mines, carried, dropped, stored and spent.
double allOre(World& world) {
    const ActorIndex depot = actorNamed(world, "North depot");
    double ore = std::get<std::int32_t>(world.brains().keyValue(depot, "spent").value_or(Value()));
    for (const ActorIndex actor : world.roster().actors()) {
        ore += world.fieldValue(actor, 0).value_or(Operand(0.0)).x;
    }
    return ore;
}

} // namespace

class SampleGamesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void guardsHearInvestigateCallForHelpAndShareOutTheHidingPlaces() {
        World world(bundleOf(loadSample("stealth")), 0, 0);
        const ActorIndex first = actorNamed(world, "Yard guard");
        std::string story;
        std::vector<std::string> states;
        std::multimap<ActorIndex, ActorIndex> searchers; // By hiding place.
        while (world.tick() < 2000) {
            story += storyOf(world, 1, "Heard|Seen|Told|Destroyed");
            for (const char* state : {"Patrolling", "Investigating", "Chasing", "Searching"}) {
                if (isRunning(world, first, state) && (states.empty() || states.back() != state)) {
                    states.emplace_back(state);
                }
            }
            for (const WorldEvent& event : world.events()) {
                if (event.is(BuiltInEvent::Used)) {
                    searchers.emplace(event.actor.value_or(0), event.other.value_or(0));
                }
            }
        }
        states.resize(4);
        QCOMPARE(states,
                 (std::vector<std::string>{"Patrolling", "Investigating", "Chasing", "Searching"}));
        QVERIFY(story.find("Yard guard: Heard") < story.find("Yard guard: Seen"));
        VERIFY_CONTAINS(story, "Aisle guard: Told");
        VERIFY_CONTAINS(story, "Intruder: Destroyed");
        std::set<ActorIndex> guards;
        for (const auto& [place, guard] : searchers) {
            guards.insert(guard);
            QCOMPARE(searchers.count(place), 1U);
        }
        QVERIFY(guards.size() >= 2 && searchers.size() >= 3);
    }

    void sneakingInTheShadowsGetsThePapersButNotInTheLightOrAtASprint() {
        Project project = loadSample("stealth");
        const std::string unnoticed = breakIn(project, "C");
        VERIFY_CONTAINS(unnoticed, "you have the papers");
        QCOMPARE(std::ranges::count(unnoticed, '\n'), 1);
        VERIFY_CONTAINS(breakIn(project, "shift"), "guard: Heard");
        setField(project, {ObjectKind::Archetype, Id("guard")}, sightComponent(), "light", Id());
        VERIFY_CONTAINS(breakIn(project, "C"), "guard: Seen");
    }

    void gatherersQueueAndCarryThroughARaidAndNoOreIsMadeOrLost() {
        World world(bundleOf(loadSample("rts")), 0, 0);
        world.step(Jobs());
        QCOMPARE(actorsOfKind(world, "gatherer").size(), 300U);
        const ActorIndex soldier = actorsOfKind(world, "soldier").front();
        const auto crossing = [&] { return world.pathCost(soldier, {40, 0, 30}, {60, 0, 30}); };
        QVERIFY(crossing().value_or(NAN) < 21);
        std::size_t longestQueue = 0;
        std::string story;
        while (world.tick() < 5000) {
            story += storyOf(world, 10, "bridge is down|Destroyed|Spawned");
            QCOMPARE(allOre(world), 36'000.0);
            for (const ActorIndex mine : actorsOfKind(world, "mine")) {
                longestQueue =
                    std::max(longestQueue, world.agents().slots().find(mine)->queue.size());
            }
        }
        QVERIFY(longestQueue >= 8);
        for (const char* news : {"The bridge is down", "Destroyed by Raider #", "Soldier #"}) {
            VERIFY_CONTAINS(story, news);
        }
        const ActorIndex survivor = actorsOfKind(world, "gatherer").front();
        QVERIFY(world.pathCost(survivor, {40, 0, 30}, {60, 0, 30}).value_or(NAN) > 45);
    }

    void soldiersWhoAreSentOverTheBridgeBeatOffTheRaid() {
        World world(bundleOf(loadSample("rts")), 0, 0);
        VERIFY_CONTAINS(storyOf(world, 2701, "Raid"), "Raider #");
        world.give({"right_click", true, {68, 0, 30}, {}, actorsOfKind(world, "soldier")});
        VERIFY_CONTAINS(storyOf(world, 2000, "Raider #.*: Destroyed"), "by Soldier #");
        QVERIFY(actorsOfKind(world, "raider").size() < 6);
    }

    void theTemplatesGuardInvestigatesStepsBehindItsBack() {
        Project project = projectFromTemplate(defaultTemplate);
        const ObjectRef guard{ObjectKind::Actor, Id("0"), Id("main")};
        placeActor(project, guard, Id("guard"), {7, 0, 20}, 0);
        setField(project, guard, sightComponent(), "range", 0.0);
        World world(bundleOf(project), 0, 0);
        VERIFY_CONTAINS(storyOf(world, 60, "Heard|Seen"), "Guard: Heard: Player at (7, 18)");
        while (world.tick() < 3000 && !isRunning(world, 0, "Look about")) {
            world.step(Jobs());
        }
        QVERIFY(isRunning(world, 0, "Look about"));
        VERIFY_NEAR(world.pose(0).position, world.agents().perception(0).heardAt, 0.5);
    }
};

SANDTABLE_TEST(SampleGamesTest);

} // namespace sandtable

#include "SampleGamesTest.moc"
