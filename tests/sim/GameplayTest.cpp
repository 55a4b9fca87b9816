#include "project/edits/UsualControls.h"
#include "tests/sim/Yard.h"
#include "tests/support/Testing.h"

namespace sandtable {
namespace {

/// Actor 0 stands at (2, 6) with one weapon, and fires once at the first enemy that it sees.
Yard range(const FieldValues& weapon, std::int32_t shots = 1) {
    Yard yard;
    const Id gun = yard.declare(ObjectKind::Weapon, "Gun", weapon);
    yard.person("Shooter", "guards", {2, 0, 6},
                {{"sight", {{"range", 20.0}}}, {"weapons", {{"weapons", ValueList{{gun}}}}}},
                onceInTurn({{"attack", {{"shots", shots}}}}));
    return yard;
}

Yard::Parts flesh(bool hasBody = false) {
    Yard::Parts parts{{"health", {}}, {"appearance", {}}};
    if (hasBody) {
        parts.emplace_back("body",
                           FieldValues{{"shape", "capsule"}, {"size", Vec3(0.7, 1.8, 0.7)}});
    }
    return parts;
}

double oreOf(const World& world, ActorIndex actor) {
    return world.fieldValue(actor, 0).value_or(Operand(NAN)).x;
}

Yard playable(const Yard::Parts& more = {}, const std::optional<TreeSpec>& tree = {}) {
    Yard yard;
    addUsualControls(yard.project);
    Yard::Parts parts = more;
    parts.emplace_back("player", FieldValues());
    yard.person("Hero", "intruders", {2, 0, 6}, parts, tree);
    return yard;
}

void hold(World& world, const std::vector<std::string>& keys, int ticks, const Vec3& pointer = {}) {
    for (const bool isDown : {true, false}) {
        for (const std::string& key : keys) {
            world.give({key, isDown, pointer});
        }
        hashesOf(world, isDown ? ticks : 0);
    }
}

} // namespace

class GameplayTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aRayPassesTeamMatesUnlessItIsSetToHurtThem() {
        for (const bool hasBody : {false, true}) {
            for (const bool hurtsTeam : {false, true}) {
                Yard yard = range({{"hurts_team", hurtsTeam}});
                yard.person("Mate", "guards", {5, 0, 6}, flesh(hasBody));
                yard.person("Foe", "intruders", {9, 0, 6}, flesh(hasBody));
                yard.person("Behind", "intruders", {12, 0, 6}, flesh(!hasBody));
                QCOMPARE(
                    storyOf(*exportedWorld(yard, 0), 60, "Damaged"),
                    fmt::format("0 {}: Damaged: 10, from Shooter\n", hurtsTeam ? "Mate" : "Foe"));
            }
        }
    }

    void glassStopsAShotAtWhatIsSeenThroughIt() {
        for (const char* kind : {"ray", "projectile"}) {
            Yard yard = range({{"kind", kind}, {"blast", 5.0}});
            yard.wall(7, {}, "glass");
            yard.person("Foe", "intruders", {9, 0, 6}, flesh());
            QCOMPARE(storyOf(*exportedWorld(yard, 0), 60, "Damaged|Seen"),
                     "0 Shooter: Seen: Foe at (9, 6)\n");
        }
    }

    void aProjectileTakesItsTimeAndItsBlastFadesWithDistance() {
        Yard yard = range({{"kind", "projectile"},
                           {"speed", 12.0},
                           {"drop", 9.81},
                           {"range", 14.0},
                           {"blast", 4.0},
                           {"damage", 40.0},
                           {"knockback", 100.0}});
        yard.person("Foe", "intruders", {10.35, 0, 6}, flesh());
        yard.person("Beside", "intruders", {10, 0, 9},
                    {{"health", {}}, {"touch", {}}, {"navigation", {{"turn_rate", 0.0}}}});
        yard.place("Crate", {10, 0, 4}, {{"body", {}}});
        yard.set({ObjectKind::Actor, Id("0"), yard.level}, sightComponent(), {{"angle", 10.0}});
        const auto world = exportedWorld(yard, 38);
        QCOMPARE(world->health(1), 100.0);
        QVERIFY(restoresExactly(*world, 60));
        QCOMPARE(world->health(1), 60.0);
        VERIFY_NEAR(world->health(2), 90.0, 0.3);
        QCOMPARE(world->agents().perception(2).lastSeenAt, Vec3(2, 0, 6));
        QVERIFY(world->pose(3).position.z < 3.8 && world->shots().projectiles().empty());
        QVERIFY(restoresExactly(*exportedWorld(yard, 0), 130));
    }

    void aWalkerFacesItsAimWhileItWalksElsewhereAndSoDoesATurret() {
        Yard yard;
        const TreeSpec aim{"aim", {{"at", "place"}, {"place", Vec3(6, 0, 0)}}};
        yard.person("Walker", "guards", {2, 0, 6}, {},
                    TreeSpec{"parallel", {}, {moveTo({10, 0, 6}), aim}});
        yard.place("Turret", {6, 0, 3}, {}, aim);
        yard.person("Seeker", "guards", {20, 0, 2}, {},
                    TreeSpec{"parallel", {}, {{"seek", {{"target", Vec3(20, 0, 99)}}}, aim}});
        const auto world = exportedWorld(yard, 90);
        QVERIFY(world->velocity(0).x > 3 && world->velocity(2).z > 1);
        for (const ActorIndex actor : {0, 1, 2}) {
            VERIFY_NEAR(world->pose(actor).forward,
                        glm::normalize(Vec3(6, 0, 0) - world->pose(actor).position), 0.02);
        }
    }

    void theDeadDropTheirStockWhichAnotherPicksUp() {
        Yard yard;
        const auto [stock, ore] = yard.declareOre();
        const Id sack = yard.define(
            "Sack", {{stock, {}}, {"pickup", {{"gives", "stock"}, {"stock", ore}, {"amount", 0}}}});
        yard.person("Carrier", "guards", {8, 0, 6},
                    {{stock, {{ore.text(), 17}}}, {"health", {{"drops", sack}}}});
        yard.person("Idler", "guards", {8, 0, 6.75});
        yard.person("Finder", "intruders", {2, 0, 6}, {{stock, {{ore.text(), 1}}}},
                    onceInTurn({moveTo({12, 0, 5.5})}));
        const auto world = exportedWorld(yard, 1);
        world->damage({0, 100});
        QCOMPARE(oreOf(*world, 3), 17.0);
        VERIFY_CONTAINS(storyOf(*world, 200), "Finder: Picked up Sack #1");
        QCOMPARE(oreOf(*world, 2), 18.0);
        QVERIFY(!world->isAlive(3));
    }

    void aPickupWaitsForOneWhoNeedsItAndIsOutOfQueriesUntilItReturns() {
        Yard yard;
        const Id tag = yard.declare(ObjectKind::Tag, "Medkit");
        yard.place("Medkit", {2, 0, 6},
                   {{"pickup", {{"returns_after", 2.0}}}, {"tags", {{"tags", ValueList{{tag}}}}}});
        yard.person("Patient", "guards", {2.5, 0, 6}, flesh());
        const auto world = exportedWorld(yard, 30);
        QVERIFY(!world->pickups().isAway(0));
        world->damage({1, 60});
        hashesOf(*world, 30);
        QCOMPARE(world->health(1), 65.0);
        World restored(bundleOf(yard.project), 0, 0);
        QVERIFY(restored.restoreState(world->saveState()));
        QVERIFY(restored.agents().gazetteer().tagged(tag).empty() &&
                world->agents().gazetteer().tagged(tag).empty());
        hashesOf(*world, 90);
        QCOMPARE(world->health(1), 65.0);
        hashesOf(*world, 1);
        QCOMPARE(world->health(1), 90.0);
    }

    void theKilledComeBackAsOftenAsTheyMayAtTheMarkerFurthestFromAnEnemy() {
        Yard yard = range({{"damage", 100.0}, {"range", 30.0}}, 0);
        yard.give({ObjectKind::Archetype, Id("shooter")}, {{"brain", {{"graph", Id("kill")}}}});
        yard.addGraph(Id("kill"), {"attack"});
        const Id start = yard.declare(ObjectKind::MarkerType, "Start");
        for (const double x : {6.0, 18.0, 12.0}) {
            yard.add(ObjectKind::Marker, {{"type", start}, {"position", Vec3(x, 0, 6)}});
        }
        yard.person("Foe", "intruders", {9, 0, 6},
                    {{"health", {}}, {"respawn", {{"delay", 1.0}, {"times", 2}, {"at", start}}}});
        QCOMPARE(storyOf(*exportedWorld(yard, 0), 300, "Seen"),
                 "0 Shooter: Seen: Foe at (9, 6)\n60 Shooter: Seen: Foe #1 at (18, 6)\n120 "
                 "Shooter: Seen: Foe #2 at (18, 6)\n");
        QVERIFY(restoresExactly(*exportedWorld(yard, 0), 200));
    }

    void thePlayerWalksSneaksAndSprintsAndItsBrainStopsAtTheFirstKey() {
        const auto world = exportedWorld(playable({}, moveTo({2, 0, 11})), 30);
        QCOMPARE(world->moveStatus(0), MoveStatus::Moving);
        for (const auto& [keys, velocity] : std::vector<std::pair<std::vector<std::string>, Vec3>>{
                 {{"D"}, {2.5, 0, 0}},
                 {{"W", "C"}, {0, 0, -1}},
                 {{"D", "shift"}, {5, 0, 0}},
                 {{"A", "S"}, glm::normalize(Vec3(-1, 0, 1)) * 2.5},
                 {{"X"}, {}}}) {
            hold(*world, keys, 60);
            VERIFY_NEAR(world->velocity(0), velocity, 1e-3);
        }
    }

    void useWorksTheNearestDoorOrSlotInReachButNoLockedDoor() {
        Yard yard = playable();
        yard.add(ObjectKind::Door, {{"position", Vec3(2, 0, 5)}, {"open", false}});
        yard.add(ObjectKind::Door,
                 {{"position", Vec3(8, 0, 5)}, {"open", false}, {"locked", true}});
        yard.place("Lever", {14, 0, 5},
                   {{"slots", {{"tag", yard.declare(ObjectKind::Tag, "Lever")}}}});
        const auto world = exportedWorld(yard, 1);
        std::string story;
        for (const double x : {2.0, 8.0, 11.0, 14.0}) {
            world->teleport(0, {{x, 0, 6}});
            world->give({"E"});
            story += storyOf(*world, 2, "Used");
        }
        QCOMPARE(story, "7 Lever: Used by Hero at (14, 6)\n");
        for (const Passages::Passage& door : world->passages().doors()) {
            QCOMPARE(door.present.isOpen, !door.present.isLocked);
        }
    }

    void aThrowLandsAtThePointerAndATapOfAttackFiresOnce() {
        Yard yard = playable(flesh(true));
        const Id stone = yard.define(
            "Stone",
            {{"body", {{"shape", "sphere"}, {"size", Vec3(0.2)}, {"impact_noise", 30.0}}}});
        yard.give(
            {ObjectKind::Archetype, Id("hero")},
            {{"player", {{"throws", stone}}},
             {"weapons", {{"weapons", ValueList{{yard.declare(ObjectKind::Weapon, "Gun")}}}}}});
        yard.person("Foe", "guards", {2, 0, 1}, {{"health", {}}, {"hearing", {}}});
        const auto world = exportedWorld(yard, 1);
        hold(*world, {"Q"}, 0, {11, 0, 8});
        hold(*world, {"Q"}, 0, {11, 0, 8});
        hold(*world, {"space"}, 0, {2, 0, -5});
        QVERIFY(restoresExactly(*world, 100));
        QCOMPARE(world->roster().size(), 3U);
        VERIFY_NEAR(world->agents().perception(1).heardAt, Vec3(11, 0, 8), 0.4);
        QCOMPARE(world->health(1), 90.0);
    }

    void anOrderGoesToTheSelectedAloneAndOneOnATagWinsOverThePlainOne() {
        Yard yard;
        const Id tag = yard.declare(ObjectKind::Tag, "Mine");
        for (const bool isOnMine : {true, false}) {
            yard.declare(ObjectKind::Control, "Order",
                         {{"key", "right_click"},
                          {"action", "order"},
                          {"on", isOnMine ? tag : Id()},
                          {"event", yard.declare(ObjectKind::Event, isOnMine ? "Dig" : "Go",
                                                 {{"type", isOnMine ? "actor" : "vector"}})}});
        }
        yard.place("Mine", {9, 0, 6}, {{"tags", {{"tags", ValueList{{tag}}}}}});
        yard.person("One", "guards", {2, 0, 2});
        yard.person("Two", "guards", {2, 0, 4});
        const auto world = exportedWorld(yard, 1);
        world->give({"right_click", true, {9, 0, 6}, 0, {1}});
        world->give({"right_click", false, {9, 0, 6}, 0, {1}});
        world->give({"right_click", true, {2, 0, 2}, 1, {2, 77}});
        QCOMPARE(storyOf(*world, 1), "1 One: Dig: Mine\n1 Two: Go: (2, 0, 2)\n");
    }

    void theSameInputsGiveTheSameRunAlsoFromACheckpointWithKeysHeld() {
        const Yard yard = playable();
        QVERIFY(rc::check([&] {
            const auto bundle = bundleOf(yard.project);
            World played(bundle, 0, 0);
            World resumed(bundle, 0, 0);
            for (int tick = 0; tick < 90; ++tick) {
                if (tick == 60) {
                    RC_ASSERT(resumed.restoreState(played.saveState()));
                }
                if (pick(0, 5) == 0) {
                    const PlayerInput input{
                        anyOf(std::array{"W", "A", "S", "D", "C", "shift", "E", "space"}),
                        pick(0, 3) > 0};
                    played.give(input);
                    resumed.give(input);
                }
                played.step(Jobs());
                if (tick >= 60) {
                    RC_ASSERT(hashesOf(resumed, 1).front() == played.stateHash());
                }
            }
        }));
    }

    void aGraphThatNeedsCoverIsWarnedOfWhereThereIsNoneOrItCanReachNone() {
        Yard yard;
        const Id cover = yard.declare(ObjectKind::Tag, "Cover");
        yard.person("Sentry", "guards", {2, 0, 6}, {},
                    TreeSpec{"claim", {{"tag", cover}}, {{"use"}}});
        VERIFY_CONTAINS(
            problemsOf(yard.project),
            R"(The actor "Sentry" has no "Cover" slot in its level, so its node "Claim" will fail.)");
        yard.place("Sandbags", {20, 0, 6}, {{"slots", {{"tag", cover}}}});
        QCOMPARE(problemsOf(yard.project), "");
        yard.wall(10);
        VERIFY_CONTAINS(
            problemsOf(yard.project),
            R"(The actor "Sentry" can reach no "Cover" slot, which its node "Claim" needs.)");
        const Id archetype = yard.project.levels.at(yard.level)->actors->at(Id("0")).archetype;
        yard.add(ObjectKind::Spawner, {{"archetype", archetype}, {"position", Vec3(4, 0, 4)}});
        VERIFY_CONTAINS(problemsOf(yard.project),
                        R"(The spawner "Spawner" can reach no "Cover" slot)");
    }

    void eachTransferWithNoStockIsReportedOnce() {
        Yard yard;
        const TreeSpec transfer{"transfer", {{"from", "actor"}, {"to", "actor"}}};
        yard.person("Hand", "guards", {2, 0, 6}, {},
                    TreeSpec{"sequence", {}, {transfer, transfer}});
        QCOMPARE(QString::fromStdString(problemsOf(yard.project)).count("needs a Stock"), 2);
    }

    void whatElseAGraphLacksIsNamed() {
        Yard yard;
        const auto [stock, ore] = yard.declareOre();
        const Id gun = yard.declare(ObjectKind::Weapon, "Gun",
                                    {{"kind", "projectile"}, {"speed", 5.0}, {"drop", 10.0}});
        const TreeSpec query{
            "query",
            {},
            {{"tagged_actors", {{"tag", yard.declare(ObjectKind::Tag, "Mine")}}},
             {"tagged_markers", {{"type", yard.declare(ObjectKind::MarkerType, "Post")}}}}};
        yard.person("Hand", "guards", {2, 0, 6}, {{"weapons", {}}, {"player", {}}},
                    TreeSpec{"selector",
                             {},
                             {query,
                              {"use"},
                              {"attack", {{"weapon", gun}}},
                              {"transfer", {{"stock", ore}}},
                              {"heard"},
                              {"query"}}});
        const std::string problems = problemsOf(yard.project);
        for (
            const char* lack :
            {R"(no actor tagged "Mine" in its level, so its node "Tagged Actors" will find nothing)",
             R"(no "Post" marker in its level)", "no Claim node", R"(no weapon "Gun")",
             R"(no stock "ore")", "no Hearing component", "no Sight, Hearing or Touch component",
             "has nothing to choose from", "the project has no controls",
             "shots fall to the ground within 2.5 m"}) {
            VERIFY_CONTAINS(problems, lack);
        }
    }
};

SANDTABLE_TEST(GameplayTest);

} // namespace sandtable

#include "GameplayTest.moc"
