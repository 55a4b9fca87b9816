#include "tests/agents/TestHost.h"

namespace sandtable {
namespace {

Parts eyes(const FieldValues& sight = {}, const FieldValues& memory = {}) {
    FieldValues values{{"range", 12.0}, {"lose_range", 16.0}};
    for (const auto& [field, value] : sight) {
        values[field] = value;
    }
    return {{&sightComponent(), values}, {&memoryComponent(), memory}};
}

/// Ticks until a guard at the origin sees an enemy this far ahead; 1,000 for never.
std::int64_t ticksToNotice(const FieldValues& sight, double distance, double light) {
    TestHost host;
    host.painted = [=](const Vec3& place) { return place.x > 0 ? light : 1.0; };
    host.add("blue", {}, eyes(sight));
    host.add("red", {distance, 0, 0});
    while (!host.known(0).seesEnemy && host.now < 1000) {
        host.run(1);
    }
    return host.now;
}

TreeSpec noiseOf(double range, const char* heardBy = "others") {
    return once({{"make_noise", {{"range", range}, {"heard_by", heardBy}}}});
}

} // namespace

class SensesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aGuardSeesAt11MetresButNotAt13OrBehindIt() {
        const auto sees = [](const Vec3& place) {
            TestHost host;
            host.add("blue", {}, eyes());
            host.add("red", place);
            host.run(1);
            return host.known(0).seesEnemy;
        };
        QVERIFY(sees({11, 0, 0}) && sees(directionOf(44) * 11.0));
        QVERIFY(!sees({13, 0, 0}) && !sees({-2, 0, 0}) && !sees(directionOf(46) * 11.0));
    }

    void onceSeenATargetIsKeptOutToTheLoseRange() {
        TestHost host;
        host.add("blue", {}, eyes());
        host.add("red", {});
        for (const double x : {13.0, 11.0, 15.9, 16.1, 13.0, 12.0}) {
            host.at(1).x = x;
            host.run(1);
        }
        QCOMPARE(host.story, "1 0 Seen 1\n3 0 Lost 1\n5 0 Seen 1\n");
    }

    void suspicionFillsFasterInTheLightAndCloseUp() {
        const FieldValues slow{{"notice_time", 2.0}, {"light", Id("painted")}, {"near_range", 2.0}};
        QCOMPARE(ticksToNotice(slow, 12, 1), 120);
        QCOMPARE(ticksToNotice(slow, 12, 0.25), 480);
        QCOMPARE(ticksToNotice(slow, 6, 1), 80);
        QCOMPARE(ticksToNotice(slow, 6, 0), 1000);
        QCOMPARE(ticksToNotice(slow, 1.5, 0), 64);
        QCOMPARE(ticksToNotice({{"light", Id("painted")}}, 6, 0), 1000);
        QCOMPARE(ticksToNotice({{"notice_time", 2.0}}, 12, 0), 120);
    }

    void aGlimpseRaisesSuspicionWhichDrainsAndGivesNoEnemyAway() {
        TestHost host;
        host.add("blue", {}, eyes({{"notice_time", 1.0}, {"calm_time", 2.0}}));
        host.add("red", {12, 0, 0});
        host.run(30);
        VERIFY_NEAR(host.known(0).suspicion, 0.5, 1e-9);
        host.at(1).x = -5;
        host.run(30);
        VERIFY_NEAR(host.known(0).suspicion, 0.25, 1e-9);
        QCOMPARE(host.known(0).suspectAt, Vec3(12, 0, 0));
        QVERIFY(!host.known(0).remembersEnemy && host.story.empty());
        host.run(31);
        QVERIFY(host.agents().senses().memoryOf(0)->contacts().empty());
    }

    void theBrainLearnsAReactionDelayLaterEvenOfWhatHasGone() {
        for (const bool leaves : {false, true}) {
            TestHost host;
            host.add("blue", {}, eyes({}, {{"reaction_delay", 0.5}}));
            host.add("red", {5, 0, 0});
            host.run(10);
            host.at(1).x = leaves ? -5 : 6;
            host.run(20);
            QVERIFY(!host.known(0).remembersEnemy);
            host.run(1);
            QCOMPARE(host.story, leaves ? "30 0 Seen 1\n30 0 Lost 1\n" : "30 0 Seen 1\n");
            QCOMPARE(host.known(0).lastSeenAt.x, leaves ? 5 : 6);
        }
    }

    void afterSightIsLostTheBrainHoldsTheLastKnownPositionNeverTheTrueOne() {
        TestHost host;
        host.ai.keys = {makeKey("foe", "actor", "actor", Id()),
                        makeKey("place", "vector", "actor", Vec3(0.0)),
                        makeKey("guess", "vector", "actor", Vec3(0.0)),
                        makeKey("life", "float", "actor"), makeKey("loot", "int", "actor", 0)};
        host.addGraph("spy",
                      {"sequence",
                       {},
                       {setKey("place", "position(foe)"),
                        setKey("life", "health(foe)"),
                        setKey("loot", "ore(foe)"),
                        {"last_known_position",
                         {{"actor", Binding{"foe"}}, {"key", Binding{"guess"}}, {"lead", 2.0}}}}});
        host.walls = {{{8, -50}, {8, 50}}};
        host.add("blue", {}, eyes({}, {{"fades_in", 2.0}}), "spy");
        const ActorIndex foe = host.add("red", {9, 0, 0});
        host.agents().brains().setKeyToActor(0, "foe", foe);
        host.bodies[foe].ore = 7;
        const auto beliefs = [&](int ticks) {
            host.run(ticks);
            return std::vector{host.key(0, "place"), host.key(0, "life"), host.key(0, "loot")};
        };
        const std::vector<Value> nothing{Vec3(0.0), 0.0, 0};
        QVERIFY(beliefs(1) == nothing);
        host.at(foe) = {7, 0, 1};
        host.bodies[foe].velocity = {1, 0, 0};
        QVERIFY((beliefs(1) == std::vector<Value>{Vec3(7, 0, 1), 100.0, 7}));
        host.at(foe) = {10, 0, 3};
        host.bodies[foe].health = 1;
        QVERIFY((beliefs(60) == std::vector<Value>{Vec3(7, 0, 1), 100.0, 0}));
        QVERIFY(host.key(0, "guess") == Value(Vec3(9, 0, 1)));
        VERIFY_NEAR(host.known(0).certainty, 0.5, 1e-9);
        QVERIFY(beliefs(59) != nothing);
        QVERIFY(beliefs(1) == nothing);
        QVERIFY(!host.known(0).remembersEnemy);
    }

    void aNoiseBehindAWallIsHeardOnlyIfTheWayRoundIsWithinItsRange() {
        const auto storyFor = [](double range, double keenness) {
            TestHost host;
            host.addGraph("shout", noiseOf(range));
            host.walls = {{{3, -4}, {3, 40}}}; // 5 m to its end, and 5 m on.
            host.add("blue", {},
                     {{&hearingComponent(), {{"keenness", keenness}}},
                      {&memoryComponent(), {{"reaction_delay", 0.1}}}});
            host.add("red", {6, 0, 0}, {}, "shout");
            host.run(10);
            return host.story;
        };
        QCOMPARE(storyFor(10.1, 1), "7 0 Heard 1\n");
        QCOMPARE(storyFor(9.9, 1), "");
        QCOMPARE(storyFor(5.1, 2), "7 0 Heard 1\n");
    }

    void aNoiseIsForItsAudienceAlone() {
        for (const auto& [audience, story] :
             {std::pair{"others", "1 2 Heard 0\n1 3 Heard 0\n"},
              {"own_team", "1 1 Heard 0\n"},
              {"everyone", "1 1 Heard 0\n1 2 Heard 0\n1 3 Heard 0\n"}}) {
            TestHost host;
            host.addGraph("shout", noiseOf(5, audience));
            host.add("blue", {}, {{&hearingComponent(), {}}}, "shout");
            for (const char* team : {"blue", "red", ""}) {
                host.add(team, {1, 0, 0}, {{&hearingComponent(), {}}});
            }
            host.add("red", {1, 0, 0}, eyes());
            host.at(4).z = 4;
            host.run(3);
            QCOMPARE(host.story, story);
        }
    }

    void footstepsCarryFurtherAtSpeedAndOnALoudFloor() {
        const auto stepsHeard = [](double speed, double floor) {
            TestHost host;
            host.painted = [=](const Vec3&) { return floor; };
            host.add("blue", {}, {{&hearingComponent(), {}}});
            host.add("red", {5, 0, 0}, {{&footstepsComponent(), {{"floor", Id("painted")}}}});
            host.bodies[1].velocity = {0, 0, speed};
            host.run(130);
            return std::ranges::count(host.story, '\n');
        };
        QCOMPARE(stepsHeard(2.4, 1), 0);
        QCOMPARE(stepsHeard(3, 1), 6);
        QCOMPARE(stepsHeard(1, 3), 2);
        QCOMPARE(stepsHeard(3, 0.5), 0);
    }

    void heardHoldsUntilItIsOldOrForgotten() {
        TestHost host;
        host.addGraph("shout", noiseOf(9));
        host.addGraph("listen",
                      {"reactive_sequence", {}, {{"heard", {{"within", 1.0}}}, forever()}});
        host.addGraph("dismiss", {"sequence", {}, {{"heard"}, {"forget"}, forever()}});
        host.add("red", {2, 0, 3}, {}, "shout");
        host.add("blue", {}, {{&hearingComponent(), {}}}, "listen");
        host.add("blue", {}, {{&hearingComponent(), {}}}, "dismiss");
        host.run(62);
        QVERIFY(host.runs(1, "wait") && !host.known(2).remembersNoise &&
                !host.known(1).remembersEnemy);
        QCOMPARE(host.known(1).heardAt, Vec3(2, 0, 3));
        host.run(1);
        QVERIFY(!host.runs(1, "wait"));
    }

    void anEnemyIsFeltFromBehindButNotThroughAWallAndABlowGivesItAway() {
        TestHost host;
        host.walls = {{{-9, 0.2}, {9, 0.2}}};
        host.add("blue", {}, {{&touchComponent(), {}}, {&sightComponent(), {}}});
        host.add("red", {-0.5, 0, 0.5});
        host.run(1);
        host.at(1).z = 0;
        host.run(5);
        QCOMPARE(host.story, "1 0 Touched 1\n");
        QVERIFY(host.known(0).remembersEnemy && !host.known(0).seesEnemy);
        host.at(1) = {-30, 0, 0};
        host.run(1);
        host.agents().senses().feelBlow(0, 1, host.at(1), host.now);
        host.run(1);
        QCOMPARE(host.known(0).lastSeenAt, Vec3(-30, 0, 0));
    }

    void aTeamKnowsWhatIsSharedAndNoMore() {
        for (const auto& [range, told] :
             {std::pair{0.0, "1 2 Told 0\n1 3 Told 0\n"}, {6.0, "1 2 Told 0\n"}}) {
            TestHost host;
            host.addGraph("call", once({{"tell_team", {{"range", range}}}}));
            host.add("blue", {}, eyes(), "call");
            host.add("red", {5, 0, 0});
            host.add("blue", {0, 0, 5}, {{&hearingComponent(), {}}});
            host.add("blue", {0, 0, 500}, {{&hearingComponent(), {}}});
            host.add("red", {-1, 0, 0}, {{&hearingComponent(), {}}});
            host.run(1);
            QVERIFY(!host.known(2).remembersEnemy);
            host.at(1).x = 6;
            host.run(5);
            QCOMPARE(host.story, std::string("0 0 Seen 1\n") + told);
            QVERIFY(host.known(2).remembersEnemy && !host.known(2).seesEnemy);
            QCOMPARE(host.known(2).lastSeenAt, Vec3(5, 0, 0));
        }
    }

    void twoGuardsCannotKeepAMemoryAliveByTellingEachOther() {
        TestHost host;
        host.addGraph("gossip", {"tell_team"});
        host.add("blue", {}, eyes({}, {{"fades_in", 1.0}}), "gossip");
        host.add("blue", {0, 0, 50}, eyes({}, {{"fades_in", 1.0}}), "gossip");
        host.add("red", {5, 0, 0});
        host.run(2);
        host.at(2).x = -5;
        host.run(58);
        QVERIFY(host.known(1).remembersEnemy);
        host.run(3);
        QVERIFY(!host.known(0).remembersEnemy && !host.known(1).remembersEnemy);
    }

    void inAnyCrowdTheNearestInViewAreSeenAndEachSeenGetsOneLost() {
        QVERIFY(rc::check([] {
            TestHost host;
            const int capacity = pick(1, 5);
            const auto anywhere = [] { return Vec3(pick(-120, 120), 0, pick(-120, 120)) / 10.0; };
            host.walls = {{onGround(anywhere()), onGround(anywhere())}};
            const ActorIndex count = pick(2, 90);
            for (ActorIndex actor = 0; actor < count; ++actor) {
                host.add(actor % 2 == 0 ? "blue" : "red", {},
                         eyes({{"lose_range", 0.0}, {"angle", 181.0}}, {{"capacity", capacity}}));
            }
            for (int round = 0; round < 3; ++round) {
                for (TestHost::Body& body : host.bodies) {
                    body.pose.position = anywhere();
                }
                host.run(1, UnrulyJobs());
                for (ActorIndex viewer = 0; viewer < count; ++viewer) {
                    std::set<std::pair<double, ActorIndex>> inView;
                    for (ActorIndex other = 1 - (viewer % 2); other < count; other += 2) {
                        const Vec3 offset = host.at(other) - host.at(viewer);
                        if (glm::dot(offset, offset) <= 144 && std::abs(facingOf(offset)) <= 90.5 &&
                            host.isClear(host.at(viewer), host.at(other))) {
                            inView.emplace(glm::length(offset), other);
                        }
                    }
                    RC_ASSERT(host.known(viewer).enemiesInSight ==
                              std::min<int>(capacity, inView.size()));
                    if (!inView.empty()) {
                        RC_ASSERT(host.known(viewer).enemy == inView.begin()->second);
                    }
                }
            }
            for (ActorIndex red = 1; red < count; red += 2) {
                host.at(red).y = 100;
            }
            host.run(1);
            const QString story = QString::fromStdString(host.story);
            RC_ASSERT(story.count("Seen") == story.count("Lost"));
        }));
    }
};

SANDTABLE_TEST(SensesTest);

} // namespace sandtable

#include "SensesTest.moc"
