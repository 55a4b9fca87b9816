#include "agents/Agents.h"
#include "agents/Components.h"
#include "tests/support/Testing.h"
#include "tests/support/Trees.h"

namespace sandtable {
namespace {

/// A game of its own: an open plane with one sight-blocking line, where actors glide to their goal.
class PlaneHost final : public Host {
public:
    explicit PlaneHost(const TreeSpec& tree, std::vector<Record> keys = {},
                       std::vector<Vec3> route = {}, bool loop = true)
        : m_ai{{.keys = std::move(keys), .graphs = {makeTree(tree, standardNodes())}},
               {declare(teamDescriptor(), "blue"), declare(teamDescriptor(), "red")}},
          m_routes{{Id("route"), "Route", Fields(routeDescriptor()), std::move(route)}} {
        m_routes[0].settings["loop"] = loop;
    }

    ActorIndex add(const std::string& team, const Vec3& position, bool thinks) {
        ActorDefinition actor{.id = Id(std::to_string(poses.size()))};
        actor.components.emplace_back(teamComponent())["team"] = Id(team);
        if (thinks) {
            actor.components.emplace_back(brainComponent())["graph"] = Id("tree");
            actor.components.emplace_back(patrolComponent())["route"] = Id("route");
            actor.components.emplace_back(sightComponent());
        }
        poses.push_back({.position = position});
        m_moves.emplace_back();
        return agents().add(actor);
    }

    void run(int ticks, const Jobs& jobs = Jobs()) {
        for (int tick = 0; tick < ticks; ++tick) {
            agents().sense(*this, jobs);
            agents().think(*this, m_now++, jobs);
            for (std::size_t actor = 0; actor < poses.size(); ++actor) {
                glide(poses[actor].position, m_moves[actor]);
            }
        }
    }

    Agents& agents() { return *m_agents; }
    Pose pose(ActorIndex actor) const override { return poses[actor]; }
    void actorsNear(const Vec3&, double, std::vector<ActorIndex>& found) const override {
        found.resize(poses.size());
        std::iota(found.rbegin(), found.rend(), 0);
    }
    bool hasLineOfSight(const Vec3& from, const Vec3& to) const override {
        return (from.x < wallX) == (to.x < wallX);
    }
    MoveStatus moveStatus(ActorIndex actor) const override { return m_moves[actor].status; }
    std::optional<Vec3> randomReachablePoint(ActorIndex actor, double radius,
                                             std::uint32_t) const override {
        return poses[actor].position + Vec3(radius, 0, 0);
    }
    void requestMove(ActorIndex actor, const MoveRequest& request) override {
        m_moves[actor] = {request.goal.y > 0 ? MoveStatus::Unreachable : MoveStatus::Moving,
                          request};
        goals.push_back(request.goal.x);
    }
    void stopMoving(ActorIndex actor) override { m_moves[actor] = {}; }

    std::vector<Pose> poses;
    std::vector<double> goals; ///< The x of each request. A goal above the plane cannot be reached.
    double wallX = 1000;

private:
    struct Move {
        MoveStatus status = MoveStatus::Idle;
        MoveRequest request;
    };

    static void glide(Vec3& position, Move& move) {
        if (move.status != MoveStatus::Moving) {
            return;
        }
        const Vec3 offset = move.request.goal - position;
        const double left = glm::length(offset) - move.request.stopDistance;
        if (left > 1e-9) {
            position += glm::normalize(offset) * std::min(left, move.request.speed / 60);
        } else {
            move.status = MoveStatus::Arrived;
        }
    }

    AiDefinition m_ai;
    std::vector<Route> m_routes;
    std::unique_ptr<Agents> m_agents = std::make_unique<Agents>(m_ai, m_routes, 60, 0);
    std::vector<Move> m_moves;
    std::int64_t m_now = 0;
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
            host.wallX = wallX;
            host.add("blue", {}, true);
            host.add(team, position, false);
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
        host.add("blue", {}, true);
        for (const Vec3& position : {Vec3(8, 0, 0), Vec3(4, 0, 1), Vec3(4, 0, -1)}) {
            host.add("red", position, false);
        }
        host.run(1);
        QCOMPARE(host.agents().perception(0).lastSeenAt, Vec3(4, 0, 1));
    }

    void aChaserGoesToWhereItLastSawNotWhereTheEnemyIs() {
        PlaneHost host({"sequence", {}, {{"chase"}, {"wait", {{"duration", 99.0}}}}});
        host.wallX = 9;
        host.add("blue", {}, true);
        host.add("red", {8, 0, 0}, false);
        host.run(10);
        host.poses[1].position = {9.5, 0, 2};
        host.run(300);
        VERIFY_NEAR(host.poses[0].position, Vec3(7, 0, 0), 1e-6);
        QVERIFY(!host.agents().perception(0).remembersEnemy);
    }

    void aChaserThatHasCaughtItsEnemySucceedsSteadily() {
        PlaneHost host(guardTree("sequence"));
        host.add("blue", {}, true);
        host.add("red", {3, 0, 1}, false);
        host.agents().brains().watch(0);
        host.run(100);
        QCOMPARE(host.goals.size(), 1U);
        QCOMPARE(host.agents().brains().activity(0)[0].activity, NodeActivity::Succeeded);
    }

    void anInterruptedPatrolResumesAtThePointItWasHeadingFor() {
        PlaneHost host(guardTree("reactive_sequence"), {}, {{1, 0, 0}, {3, 0, 0}, {2, 0, 1}});
        host.add("blue", {}, true);
        host.add("red", {500, 0, 0}, false);
        host.run(60);
        host.poses[1].position.x = 9;
        host.run(1);
        QCOMPARE(host.moveStatus(0),
                 MoveStatus::Moving); // Patrol's stop did not undo Chase's start.
        host.poses[1].position.x = 500;
        host.run(1);
        QCOMPARE(host.goals, (std::vector<double>{1, 3, 9, 3}));
    }

    void aPatrolLoopsOrTurnsBackAndSkipsWhatItCannotReach() {
        const auto goals = [](const std::vector<Vec3>& route, bool loop) {
            PlaneHost host({"patrol", {{"speed", 60.0}}}, {}, route, loop);
            host.add("blue", {}, true);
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
        host.add("blue", {}, true);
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
        host.add("blue", {}, true);
        host.run(100);
        QCOMPARE(host.goals, (std::vector<double>{7, 1}));

        PlaneHost interrupted({"reactive_selector", {}, {{"can_see_enemy"}, moveTo({50, 0, 0})}});
        interrupted.add("blue", {}, true);
        interrupted.add("red", {12, 0, 0}, false);
        interrupted.run(300);
        VERIFY_NEAR(interrupted.poses[0].position.x, 2.0, 0.03);
    }

    void aThousandActorsAddToOneTeamKeyOnManyThreadsAndLoseNothing() {
        PlaneHost host({"sequence",
                        {},
                        {{"add", {{"key", Binding{"ore"}}, {"value", 1.0}}},
                         {"set", {{"key", Binding{"seen"}}, {"value", Binding{"ore"}}}}}},
                       {makeKey("ore", "int", "team"), makeKey("seen", "int", "actor")});
        for (int count = 0; count < 1000; ++count) {
            host.add("blue", {}, true);
        }
        const ActorIndex rival = host.add("red", {}, true);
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
        host.add("blue", {}, true);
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
        const auto set = [](const char* key, const char* value) {
            return TreeSpec{"set", {{"key", Binding{key}}, {"value", Binding{value}}}};
        };
        PlaneHost host(
            {"parallel",
             {},
             {{"patrol"}, {"repeat", {{"times", 0}}, {set("gap", "distance(self, enemy)")}}}},
            {makeKey("gap", "float", "actor")}, {{50, 0, 0}});
        host.add("blue", {}, true);
        const ActorIndex red = host.add("red", {4, 0, 0}, true);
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
        host.add("blue", {}, true);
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
