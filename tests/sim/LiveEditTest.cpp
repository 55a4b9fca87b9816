#include "tests/sim/Runs.h"

namespace sandtable {
namespace {

Id graphOfActor(const Yard& yard, const ObjectRef& actor) {
    return yard.project.levels.at(yard.level)->actors->at(actor.id).archetype;
}

std::vector<Vec3> placesIn(const World& world) {
    std::vector<Vec3> places;
    std::ranges::transform(world.roster().actors(), std::back_inserter(places),
                           [&](ActorIndex actor) { return world.pose(actor).position; });
    return places;
}

} // namespace

class LiveEditTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anEditThatOnlyRenumbersThingsChangesNoFuture() {
        for (const char* sample : {"stealth", "rts", "physics", "steering"}) {
            Project project = loadSample(sample);
            Timeline plain = runOf(project, 540, TimelineOptions::keepingNothing());
            Timeline edited = runOf(project, 540, TimelineOptions::keepingNothing());
            Settings& settings = project.settings.edit();
            for (Table* table : {&settings.events, &settings.teams, &settings.weapons,
                                 &settings.keys, &settings.flocks}) {
                (*table)[Id("0")].name = "first";
            }
            addObject(project, ObjectKind::Archetype, "A first");
            edited.give(editTo(project));
            QCOMPARE(storyOf(edited.world(), 240), storyOf(plain.world(), 240));
            QVERIFY2(placesIn(edited.world()) == placesIn(plain.world()), sample);
        }
    }

    void aWaitKeepsItsTimeAndAKeyItsValueUnlessThatWasEdited() {
        Yard yard;
        const Id count = yard.declare(ObjectKind::Key, "count", {{"type", "int"}});
        const Id limit =
            yard.declare(ObjectKind::Key, "limit", {{"type", "int"}, {"initial", 1.0}});
        const ObjectRef actor =
            yard.place("Clock", {}, {},
                       onceInTurn({{"add", {{"key", Binding{"count"}}, {"value", 7.0}}},
                                   waitFor(1),
                                   logOf("count")}));
        Timeline timeline = runOf(yard.project, 30);
        renameObject(yard.project, {ObjectKind::Key, count}, "total");
        setIn(yard.project, {ObjectKind::Key, limit}, "key", "initial", 5.0);
        setIn(yard.project, nodeOfType(yard.project, graphOfActor(yard, actor), "log"), "log",
              "value", Binding{"total + limit"});
        timeline.give(editTo(yard.project));
        QCOMPARE(storyOf(timeline.world(), 60, "Clock"), "60 Clock: 12\n");
    }

    void aMoveUnderWayTakesItsNewGoalAndGoesRoundANewWall() {
        Yard yard;
        const ObjectRef walker =
            yard.person("Walker", "guards", {2, 0, 2}, {}, onceInTurn({moveTo({22, 0, 2})}));
        Timeline timeline = runOf(yard.project, 30);
        yard.wall(10, {9, 10});
        timeline.give(editTo(yard.project));
        runOn(timeline, 150);
        QVERIFY(timeline.world().pose(0).position.z > 7);
        setIn(yard.project, nodeOfType(yard.project, graphOfActor(yard, walker), "move_to"),
              "move_to", "goal", Vec3(15, 0, 10));
        timeline.give(editTo(yard.project));
        runOn(timeline, 200);
        VERIFY_NEAR(timeline.world().pose(0).position, Vec3(15, 0, 10), 0.1);
    }

    void followingFleeingAndQueueingGoOnAtTheirNewSpeed() {
        for (const std::string type : {"follow", "flee_from", "claim"}) {
            Yard yard;
            const Id goal = yard.declare(ObjectKind::Key, "goal", {{"type", "actor"}});
            const Id seat = yard.declare(ObjectKind::Tag, "Seat");
            const TreeSpec sit{"claim", {{"tag", seat}}, {waitFor(99)}};
            const TreeSpec follow{"follow", {{"actor", Binding{"goal"}}}};
            const TreeSpec flee{"flee_from", {{"threat", Vec3(1, 0, 6)}}};
            const std::map<std::string, TreeSpec> walks{
                {"follow", follow}, {"flee_from", flee}, {"claim", sit}};
            yard.place("Sitter", {1, 0, 1}, {}, sit);
            const ObjectRef walker =
                yard.person("Walker", "guards", {2, 0, 6}, {}, onceInTurn({walks.at(type)}));
            const ObjectRef chair =
                yard.place("Chair", {18, 0, 6}, {{"slots", {{"tag", seat}, {"queue", 1}}}});
            setIn(yard.project, walker, "keys", goal.text().c_str(), chair.id);
            Timeline timeline = runOf(yard.project, 30);
            setIn(yard.project, nodeOfType(yard.project, graphOfActor(yard, walker), type), type,
                  "speed", 5.0);
            timeline.give(editTo(yard.project));
            runOn(timeline, 240);
            QVERIFY2(timeline.world().pose(1).position.x > 10, type.c_str());
        }
    }

    void aChaseThatAnEditPutsNearEnoughSucceeds() {
        Yard yard;
        const ObjectRef hunter =
            yard.person("Hunter", "guards", {2, 0, 6}, {{"sight", {{"range", 30.0}}}},
                        onceInTurn({TreeSpec{"chase"}, logOf("1")}));
        yard.person("Prey", "intruders", {22, 0, 6});
        Timeline timeline = runOf(yard.project, 30);
        setIn(yard.project, nodeOfType(yard.project, graphOfActor(yard, hunter), "chase"), "chase",
              "stop_distance", 25.0);
        timeline.give(editTo(yard.project));
        VERIFY_CONTAINS(storyOf(timeline.world(), 2), "Hunter: 1\n");
    }

    void aSlotStaysClaimedAcrossAnEditAndIsFreedWithItsBranch() {
        Yard yard;
        const Id seat = yard.declare(ObjectKind::Tag, "Seat");
        yard.place("Chair", {5, 0, 5}, {{"slots", {{"tag", seat}}}});
        const Id graph = graphOfActor(
            yard,
            yard.person(
                "Sitter", "guards", {2, 0, 2}, {},
                TreeSpec{"sequence",
                         {},
                         {waitFor(0), {"claim", {{"tag", seat}}, {waitFor(99)}}, waitFor(99)}}));
        const ObjectRef claim = nodeOfType(yard.project, graph, "claim");
        Timeline timeline = runOf(yard.project, 10);
        const auto isTaken = [&] {
            return timeline.world().agents().slots().find(0)->slots[0].holder.has_value();
        };
        removeObject(yard.project, nodeOfType(yard.project, graph, "wait"));
        timeline.give(editTo(yard.project));
        runOn(timeline, 5);
        QVERIFY(isTaken());
        yard.project.graphs.at(graph).edit().nodes.at(claim.id).disabled = true;
        timeline.give(editTo(yard.project));
        QVERIFY(!isTaken());
    }

    void actorsComeAndGoWithTheLevelAndTheOthersStayWhoTheyWere() {
        Yard yard;
        const Id friendKey = yard.declare(ObjectKind::Key, "pal", {{"type", "actor"}});
        const ObjectRef first = yard.place("First", {1, 0, 1}, {});
        const ObjectRef second = yard.place("Second", {2, 0, 1}, {{"health", {}}});
        const ObjectRef caller = yard.place("Caller", {3, 0, 1}, {}, logOf("pal"));
        setIn(yard.project, caller, "keys", friendKey.text().c_str(), second.id);
        Timeline timeline = runOf(yard.project, 5);
        timeline.world().damage({1, 30.0});
        removeObject(yard.project, first);
        placeActor(yard.project, {ObjectKind::Actor, Id("00"), yard.level},
                   graphOfActor(yard, second), {7, 0, 7}, 0);
        setIn(yard.project, caller, "placement", "position", Vec3(9, 0, 9));
        timeline.give(editTo(yard.project));
        World& world = timeline.world();
        const std::string story = storyOf(world, 1);
        VERIFY_CONTAINS(story, "Caller: Second\n");
        VERIFY_CONTAINS(story, "Second 2: Spawned");
        QVERIFY(!world.isAlive(0) && world.health(1) == 70 && world.health(3) == 100);
        QCOMPARE(placesIn(world), (std::vector<Vec3>{{2, 0, 1}, {9, 0, 9}, {7, 0, 7}}));
    }

    void aDoorASpawnerAndABrainFollowWhatWasEdited() {
        Yard yard;
        const ObjectRef door = yard.add(ObjectKind::Door, {{"position", Vec3(9, 0, 9)}});
        const Id bug = yard.define("Bug", {}, waitFor(99));
        const ObjectRef spawner =
            yard.add(ObjectKind::Spawner, {{"archetype", bug}, {"count", 2}, {"interval", 0.0}});
        Timeline timeline = runOf(yard.project, 10);
        setIn(yard.project, door, "door", "open", false);
        setIn(yard.project, spawner, "spawner", "count", 3);
        yard.addGraph(Id("chatter"), logOf("1"));
        yard.give({ObjectKind::Archetype, bug}, {{"brain", {{"graph", Id("chatter")}}}});
        timeline.give(editTo(yard.project));
        QCOMPARE(storyOf(timeline.world(), 2, "^11 .*: 1"),
                 "11 Bug #1: 1\n11 Bug #2: 1\n11 Bug #3: 1\n");
        QVERIFY(timeline.world().passages().doors()[0].isShutDoor());

        setIn(yard.project, {}, "project", "tick_rate", 30);
        QCOMPARE(
            whyNotEdit(timeline.world().bundle(), yard.level, *bundleOf(yard.project)).value_or(""),
            "The tick rate cannot change during a run.");
    }
};

SANDTABLE_TEST(LiveEditTest);

} // namespace sandtable

#include "LiveEditTest.moc"
