#include "tests/agents/TestHost.h"

#include <QRegularExpression>
#include <set>

namespace sandtable {
namespace {

TreeSpec claiming(TreeSpec child, FieldValues fields = {}) {
    fields.emplace("tag", Id("spot"));
    return {"claim", std::move(fields), {std::move(child)}};
}

Parts slotsOf(FieldValues values = {}) {
    values.emplace("tag", Id("spot"));
    return {{&slotsComponent(), std::move(values)}};
}

std::size_t claimsOn(TestHost& host, ActorIndex object) {
    const Slots::Site& site = *host.agents().slots().find(object);
    return site.queue.size() + std::ranges::count_if(site.slots, [](const Slots::Slot& slot) {
               return slot.holder.has_value();
           });
}

/// Every composite and decorator round `inner`, such that it starts at once.
std::vector<TreeSpec> wrappings(const TreeSpec& inner) {
    std::vector<TreeSpec> all;
    for (const char* type :
         {"sequence", "selector", "reactive_sequence", "reactive_selector", "memory_sequence",
          "random_selector", "parallel", "invert", "force_result", "repeat", "retry",
          "until_failure", "run_once", "cooldown"}) {
        all.push_back({type, {}, {inner}});
    }
    all.push_back({"timeout", {{"duration", 999.0}}, {inner}});
    all.push_back({"delay", {{"duration", 0.0}}, {inner}});
    all.push_back({"guard", {{"condition", true}}, {inner}});
    return all;
}

/// Puts `branch` where it ends in the way named, once the key "stop" is set or 0.1 s is over.
TreeSpec endedBy(std::string_view way, const TreeSpec& branch) {
    if (way == "interrupt") {
        return {"reactive_selector",
                {},
                {{"guard", {{"condition", Binding{"stop"}}}, {forever()}}, branch}};
    }
    if (way == "timeout") {
        return once({{"timeout", {{"duration", 0.1}}, {branch}}});
    }
    if (way == "state exit") {
        return {"state_machine",
                {},
                {{"state",
                  {},
                  {branch, {"transition", {{"to", Id("After")}, {"condition", Binding{"stop"}}}}}},
                 {"state", {}, {}, "After"}}};
    }
    return branch;
}

TreeSpec transferring(const FieldValues& fields) {
    FieldValues all = fields;
    all.emplace("stock", Id("ore"));
    return {"transfer", all};
}

} // namespace

class SlotsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void howeverABranchEndsItsSlotsAreFreeAfterwards_data() {
        QTest::addColumn<QString>("way");
        for (const char* way : {"interrupt", "timeout", "state exit", "removal", "swap"}) {
            QTest::newRow(way) << way;
        }
    }

    // The first holds two slots, and the second waits in the queue.
    void howeverABranchEndsItsSlotsAreFreeAfterwards() {
        QFETCH(QString, way);
        for (const TreeSpec& inner : wrappings(claiming(claiming(forever())))) {
            for (const TreeSpec& outer : wrappings(inner)) {
                TestHost host;
                host.ai.keys = {makeKey("stop", "bool", "world", false)};
                host.addGraph("tree", endedBy(way.toStdString(), outer));
                host.add("", {}, slotsOf({{"count", 3}, {"queue", 5}}));
                host.add("blue", {}, {}, "tree");
                host.add("blue", {}, {}, "tree");
                host.run(4);
                QCOMPARE(claimsOn(host, 0), 4U);
                host.agents().brains().setKey(1, "stop", true);
                for (const ActorIndex actor : {1, 2}) {
                    if (way == "removal") {
                        host.remove(actor);
                    } else if (way == "swap") {
                        host.agents().swapBrain(host, host.now, actor, Id());
                    }
                }
                host.run(4);
                QVERIFY2(claimsOn(host, 0) == 0, (outer.type + " over " + inner.type).c_str());
                QCOMPARE(host.moveStatus(2), MoveStatus::Idle);
            }
        }
    }

    void aHundredContendingActorsNeverShareASlot() {
        QVERIFY(rc::check([] {
            TestHost host;
            host.ai.keys = {makeKey("held", "vector", "actor", Vec3(0.0)),
                            makeKey("served", "int", "world", 0)};
            const TreeSpec work{
                "sequence",
                {},
                {setKey("held", "slot_at"),
                 {"add", {{"key", Binding{"served"}}, {"value", 1}}},
                 {"wait", {{"duration", 0.0}, {"random_extra", 0.1}}, {}, "Holding"}}};
            host.addGraph("tree", {"timeout",
                                   {{"duration", pick(2, 30) / 60.0}},
                                   {claiming(work, {{"queues", pick(0, 2) == 0}})}});
            const int objects = pick(1, 4);
            for (int object = 0; object < objects; ++object) {
                host.add("", {50.0 * (object + 1), 0, 0},
                         slotsOf({{"count", pick(1, 6)}, {"queue", pick(0, 40)}}));
            }
            std::set<ActorIndex> alive;
            while (alive.size() < 100) {
                alive.insert(host.add("blue", {pick(0, 200), 0, 0}, {}, "tree"));
            }
            for (int tick = 0; tick < 30; ++tick) {
                host.run(1, UnrulyJobs());
                std::set<std::pair<double, double>> places;
                for (const ActorIndex actor : alive) {
                    const Vec3 held = std::get<Vec3>(host.key(actor, "held"));
                    if (host.runs(actor, "Holding")) {
                        RC_ASSERT(held.x > 0);
                        RC_ASSERT(places.emplace(held.x, held.z).second);
                    }
                }
                host.remove(alive.extract(std::next(alive.begin(), pick(0, 70))).value());
            }
            RC_ASSERT(std::get<std::int32_t>(host.key(*alive.begin(), "served")) > 2);
            std::ranges::for_each(alive, [&](ActorIndex actor) { host.remove(actor); });
            for (int object = 0; object < objects; ++object) {
                RC_ASSERT(claimsOn(host, object) == 0U);
            }
        }));
    }

    void aQueueIsServedInOrderAndShufflesUp() {
        TestHost host;
        host.addGraph("tree", once({claiming({"use", {{"duration", 1.0}, {"speed", 60.0}}},
                                             {{"speed", 60.0}})}));
        host.add("", {}, slotsOf({{"queue", 3}, {"queue_fold", 2}}));
        for (int count = 0; count < 5; ++count) {
            host.add("blue", {1, 0, 0}, {}, "tree");
        }
        host.run(30);
        const auto places = [&] {
            return std::vector{host.at(2), host.at(3), host.at(4), host.at(5)};
        };
        QCOMPARE(places(), (std::vector<Vec3>{{3, 0, 0}, {4, 0, 0}, {4, 0, 1}, {1, 0, 0}}));
        host.run(60);
        QCOMPARE(places(), (std::vector<Vec3>{{0, 0, 0}, {3, 0, 0}, {4, 0, 0}, {1, 0, 0}}));
        host.run(300);
        QCOMPARE(QString::fromStdString(host.story).remove(QRegularExpression("\\d+ 0 Used ")),
                 "1\n2\n3\n4\n");
    }

    void aSlotThatWasUsedRestsButNotOneThatWasGivenUp() {
        for (const bool isUsed : {true, false}) {
            TestHost host;
            host.addGraph("first",
                          once({claiming({isUsed ? "use" : "wait", {{"duration", 0.0}}})}));
            host.addGraph("second", claiming(forever()));
            host.add("", {}, slotsOf({{"rest", 1.0}}));
            host.add("blue", {}, {}, "first");
            host.add("blue", {}, {}, "second");
            host.run(55);
            QCOMPARE(host.runs(2, "wait"), !isUsed);
            host.run(15);
            QVERIFY(host.runs(2, "wait"));
        }
    }

    void whenItsObjectGoesAClaimStopsItsChildAndFails() {
        TestHost host;
        host.addGraph(
            "tree",
            {"selector", {}, {claiming({"move_to", {{"goal", Vec3(99, 0, 0)}}}), forever()}});
        host.add("", {}, slotsOf());
        host.add("blue", {}, {}, "tree");
        host.run(5);
        QCOMPARE(host.moveStatus(1), MoveStatus::Moving);
        host.remove(0);
        host.run(1);
        QVERIFY(host.runs(1, "wait") && host.moveStatus(1) == MoveStatus::Idle);
    }

    void aClaimWithNothingToBeHadDisturbsNoLowerBranch() {
        TestHost host;
        host.addGraph("tree", {"reactive_selector",
                               {},
                               {claiming(forever()), {"move_to", {{"goal", Vec3(99, 0, 0)}}}}});
        host.add("red", {}, slotsOf({{"for", "its_team"}}));
        host.add("blue", {}, {}, "tree");
        host.run(20);
        QCOMPARE(host.goals.size(), 1U);
    }

    void resourcesAreConservedHoweverManyReachForThem() {
        QVERIFY(rc::check([] {
            TestHost host;
            host.ai.keys = {makeKey("mine", "actor", "world", Id()),
                            makeKey("bank", "int", "team", 0), makeKey("moved", "int", "actor", 0),
                            makeKey("dug", "int", "world", 0)};
            const int most = pick(1, 12);
            host.addGraph("tree",
                          {"sequence",
                           {},
                           {{"force_result",
                             {},
                             {{"sequence",
                               {},
                               {transferring({{"from_actor", Binding{"mine"}},
                                              {"amount", pick(1, 15)},
                                              {"up_to", most},
                                              {"exact", pick(0, 4) == 0},
                                              {"moved_key", Binding{"moved"}}}),
                                {"add", {{"key", Binding{"dug"}}, {"value", Binding{"moved"}}}}}}}},
                            {"wait", {{"duration", 0.0}, {"random_extra", 0.05}}},
                            transferring({{"from_actor", Binding{"self"}},
                                          {"to", "key"},
                                          {"to_key", Binding{"bank"}},
                                          {"amount", pick(1, 9)}})}});
            const double atFirst = pick(0, 3000);
            host.add("", {});
            host.bodies[0].ore = atFirst;
            for (int count = 0; count < 100; ++count) {
                const ActorIndex actor = host.add("blue", {}, {}, "tree");
                host.bodies[actor].ore = 0;
            }
            host.agents().brains().setKeyToActor(1, "mine", 0);
            for (int tick = 0; tick < 20; ++tick) {
                const double left = host.bodies[0].ore.value();
                host.run(1, UnrulyJobs());
                double all = std::get<std::int32_t>(host.key(1, "bank"));
                for (const TestHost::Body& body : host.bodies) {
                    RC_ASSERT(body.ore >= 0 && (body.ore <= most || &body == host.bodies.data()));
                    all += body.ore.value();
                }
                RC_ASSERT(all == atFirst);
                RC_ASSERT(std::get<std::int32_t>(host.key(1, "dug")) == atFirst - left);
            }
        }));
    }

    void theLastOfAStockGoesToTheFirstInActorOrderAndAPriceIsAllOrNothing() {
        TestHost host;
        host.ai.keys = {makeKey("bank", "int", "team", 25)};
        const FieldValues fromBank{{"from", "key"}, {"from_key", Binding{"bank"}}};
        FieldValues exactly = fromBank;
        exactly["exact"] = true;
        host.addGraph("buy", once({transferring(exactly)}));
        host.addGraph("take", once({transferring(fromBank)}));
        for (const char* graph : {"take", "buy", "buy", "take", "take"}) {
            const ActorIndex actor = host.add("blue", {}, {}, graph);
            host.bodies[actor].ore = 0;
        }
        host.run(1);
        std::vector<double> held;
        std::ranges::transform(host.bodies, std::back_inserter(held),
                               [](const auto& body) { return body.ore.value(); });
        QCOMPARE(held, (std::vector<double>{10, 10, 0, 5, 0}));
    }
};

SANDTABLE_TEST(SlotsTest);

} // namespace sandtable

#include "SlotsTest.moc"
