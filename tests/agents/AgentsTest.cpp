#include "tests/agents/TestHost.h"

namespace sandtable {
namespace {

/// Its thinkers all run one tree, with one route, and have Sight.
class PlaneHost : public TestHost {
public:
    explicit PlaneHost(const TreeSpec& tree, std::vector<Record> keys = {},
                       std::vector<Vec3> route = {}, bool loop = true) {
        ai.keys = std::move(keys);
        addGraph("tree", tree);
        routes = {{Id("route"), "Route", makeFields(routeDescriptor(), {{"loop", loop}}),
                   std::move(route)}};
    }

    ActorIndex place(const std::string& team, const Vec3& position, bool thinks) {
        return thinks
                   ? add(team, position,
                         {{&patrolComponent(), {{"route", Id("route")}}}, {&sightComponent(), {}}},
                         "tree")
                   : add(team, position);
    }
    void wallAt(double x) { walls = {{{x, -1000}, {x, 1000}}}; }
};

TreeSpec guardTree(const std::string& sequence) {
    return {"reactive_selector", {}, {{sequence, {}, {{"can_see_enemy"}, {"chase"}}}, {"patrol"}}};
}

} // namespace

class AgentsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void sightNeedsAnEnemyInRangeInTheConeAndInTheOpen() {
        const auto sees = [](const std::string& team, const Vec3& position, double wallX = 1000) {
            PlaneHost host({"wait"});
            host.wallAt(wallX);
            host.place("blue", {}, true);
            host.place(team, position, false);
            host.run(1);
            return host.agents().perception(0).seesEnemy;
        };
        QVERIFY(sees("red", {9.9, 0, 0}));
        QVERIFY(!sees("red", {10.1, 0, 0}));
        QVERIFY(sees("red", {5, 0, 4.9}));
        QVERIFY(!sees("red", {5, 0, -5.1}));
        QVERIFY(!sees("red", {-1, 0, 0}));
        QVERIFY(!sees("red", {5, 0, 0}, 3));
        QVERIFY(!sees("blue", {5, 0, 0}));
        QVERIFY(!sees("", {5, 0, 0}));
    }

    void theNearestEnemyIsSeenAndActorOrderBreaksTies() {
        PlaneHost host({"wait"});
        host.place("blue", {}, true);
        for (const Vec3& position : {Vec3(8, 0, 0), Vec3(4, 0, 1), Vec3(4, 0, -1)}) {
            host.place("red", position, false);
        }
        host.run(1);
        QCOMPARE(host.agents().perception(0).lastSeenAt, Vec3(4, 0, 1));
    }

    void aChaserGoesToWhereItLastSawNotWhereTheEnemyIs() {
        PlaneHost host({"sequence", {}, {{"chase"}, {"wait", {{"duration", 99.0}}}}});
        host.wallAt(9);
        host.place("blue", {}, true);
        host.place("red", {8, 0, 0}, false);
        host.run(10);
        host.at(1) = {9.5, 0, 2};
        host.run(300);
        VERIFY_NEAR(host.at(0), Vec3(7, 0, 0), 1e-6);
        QVERIFY(!host.agents().perception(0).remembersEnemy);
    }

    void aChaserThatHasCaughtItsEnemySucceedsSteadily() {
        PlaneHost host(guardTree("sequence"));
        host.place("blue", {}, true);
        host.place("red", {3, 0, 1}, false);
        host.agents().brains().watch(0);
        host.run(100);
        QCOMPARE(host.goals.size(), 1U);
        QCOMPARE(host.agents().brains().activity(0)[0].activity, NodeActivity::Succeeded);
    }

    void anInterruptedPatrolResumesAtThePointItWasHeadingFor() {
        PlaneHost host(guardTree("reactive_sequence"), {}, {{1, 0, 0}, {3, 0, 0}, {2, 0, 1}});
        host.place("blue", {}, true);
        host.place("red", {500, 0, 0}, false);
        host.run(60);
        host.at(1).x = 9;
        host.run(1);
        // Patrol's stop did not undo Chase's start.
        QCOMPARE(host.moveStatus(0), MoveStatus::Moving);
        host.at(1).x = 500;
        host.run(1);
        QCOMPARE(host.goals, (std::vector<double>{1, 3, 9, 3}));
    }

    void aPatrolLoopsOrTurnsBackAndSkipsWhatItCannotReach() {
        const auto goals = [](const std::vector<Vec3>& route, bool loop) {
            PlaneHost host({"patrol", {{"speed", 60.0}}}, {}, route, loop);
            host.place("blue", {}, true);
            host.run(60);
            host.goals.resize(6);
            return host.goals;
        };
        QCOMPARE(goals({{1, 0, 0}, {2, 0, 0}, {3, 0, 0}}, true),
                 (std::vector<double>{1, 2, 3, 1, 2, 3}));
        QCOMPARE(goals({{1, 0, 0}, {2, 0, 0}, {3, 0, 0}}, false),
                 (std::vector<double>{1, 2, 3, 2, 1, 2}));
        QCOMPARE(goals({{1, 0, 0}, {2, 9, 0}, {3, 0, 0}}, true),
                 (std::vector<double>{1, 2, 3, 1, 2, 3}));
    }

    void aPatrolPausesAtEachPoint() {
        PlaneHost host({"patrol", {{"pause", 1.0}}}, {}, {{0, 0, 0}, {5, 0, 0}});
        host.place("blue", {}, true);
        host.run(61); // It hears of its arrival on tick 1.
        QCOMPARE(host.goals.size(), 1U);
        host.run(1);
        QCOMPARE(host.goals.size(), 2U);
    }

    void moveToGivesTheHostsResultAndHaltsWhenStopped() {
        const auto moveTo = [](const Vec3& goal) { return TreeSpec{"move_to", {{"goal", goal}}}; };
        const TreeSpec idle{"wait", {{"duration", 99.0}}};
        PlaneHost host(
            {"selector", {}, {moveTo({7, 1, 0}), {"sequence", {}, {moveTo({1, 0, 0}), idle}}}});
        host.place("blue", {}, true);
        host.run(100);
        QCOMPARE(host.goals, (std::vector<double>{7, 1}));

        PlaneHost interrupted({"reactive_selector", {}, {{"can_see_enemy"}, moveTo({50, 0, 0})}});
        interrupted.place("blue", {}, true);
        interrupted.place("red", {12, 0, 0}, false);
        interrupted.run(300);
        VERIFY_NEAR(interrupted.at(0).x, 2.0, 0.03);
    }

    void aThousandActorsAddToOneTeamKeyOnManyThreadsAndLoseNothing() {
        PlaneHost host({"sequence",
                        {},
                        {{"add", {{"key", Binding{"ore"}}, {"value", 1.0}}},
                         {"set", {{"key", Binding{"seen"}}, {"value", Binding{"ore"}}}}}},
                       {makeKey("ore", "int", "team"), makeKey("seen", "int", "actor")});
        for (int count = 0; count < 1000; ++count) {
            host.place("blue", {}, true);
        }
        const ActorIndex rival = host.place("red", {}, true);
        host.run(20, UnrulyJobs());
        QCOMPARE(host.agents().brains().keyValue(0, "ore"), Value(20'000));
        QCOMPARE(host.agents().brains().keyValue(rival, "ore"), Value(20));
        for (ActorIndex actor = 0; actor < rival; ++actor) {
            // As it was when the phase began, plus its own addition.
            QCOMPARE(host.agents().brains().keyValue(actor, "seen"), Value(19'001));
        }
    }

    void watchingShowsWhatEachNodeDid() {
        PlaneHost host(guardTree("sequence"), {}, {{50, 0, 0}});
        host.place("blue", {}, true);
        host.agents().brains().watch(0);
        host.run(2);
        using enum NodeActivity;
        std::vector<NodeActivity> shown(5);
        for (const auto& [origin, activity] : host.agents().brains().activity(0)) {
            shown.at(origin.node - origin.graph->nodes.data()) = activity;
        }
        QCOMPARE(shown, (std::vector{Running, Failed, Failed, Idle, Running}));
    }

    void aRemovedActorHaltsIsNoLongerSeenAndIsDeadToExpressions() {
        PlaneHost host(
            {"parallel",
             {},
             {{"patrol"}, {"repeat", {{"times", 0}}, {setKey("gap", "distance(self, enemy)")}}}},
            {makeKey("gap", "float", "actor")}, {{50, 0, 0}});
        host.place("blue", {}, true);
        const ActorIndex red = host.place("red", {4, 0, 0}, true);
        host.run(1);
        QCOMPARE(host.agents().brains().keyValue(0, "gap"), Value(4.0));
        QCOMPARE(host.moveStatus(red), MoveStatus::Moving);
        host.agents().remove(host, 1, red);
        host.run(2);
        QCOMPARE(host.moveStatus(red), MoveStatus::Idle);
        QVERIFY(!host.agents().perception(0).seesEnemy);
        QCOMPARE(host.agents().brains().keyValue(0, "gap"),
                 Value(std::numeric_limits<double>::max()));
    }

    void takingAnActorsBrainAwayHaltsItUntilItGetsOneBack() {
        PlaneHost host({"patrol"}, {}, {{50, 0, 0}});
        host.place("blue", {}, true);
        host.run(1);
        host.agents().swapBrain(host, 1, 0, Id());
        host.run(5);
        QCOMPARE(host.moveStatus(0), MoveStatus::Idle);
        host.agents().swapBrain(host, 6, 0, Id("tree"));
        host.run(1);
        QCOMPARE(host.moveStatus(0), MoveStatus::Moving);
    }

    void everyNodeTypeDescribesItself() {
        for (const NodeType& type : standardNodes().types()) {
            QCOMPARE(standardNodes().find(type.descriptor.id), &type);
            QVERIFY(type.descriptor.help.ends_with('.') &&
                    type.descriptor.category.empty() == type.isCustom());
            QVERIFY(!type.captionFor(Fields(type.descriptor),
                                     [](const FieldDescriptor& field) { return field.id; })
                         .empty());
            for (const FieldDescriptor& field : type.descriptor.fields) {
                QVERIFY(field.help.ends_with('.') && !field.label.empty());
                QVERIFY(field.required || field.defaultValue == Value(Binding()) ||
                        !whyInvalid(field, field.defaultValue));
            }
        }
    }
};

SANDTABLE_TEST(AgentsTest);

} // namespace sandtable

#include "AgentsTest.moc"
