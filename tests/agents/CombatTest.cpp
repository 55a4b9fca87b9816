#include "tests/agents/TestHost.h"

namespace sandtable {
namespace {

/// Actor 0 runs the tree with one gun, and actor 1 is its enemy, 6 m ahead.
class Duel : public TestHost {
public:
    Duel(const TreeSpec& tree, const FieldValues& gun = {}) {
        ai.weapons = {declare(weaponDescriptor(), "gun", gun),
                      declare(weaponDescriptor(), "knife")};
        addGraph("tree", tree);
        add("blue", {},
            {{&sightComponent(), {{"angle", 360.0}, {"range", 20.0}}},
             {&weaponsComponent(), {{"weapons", ValueList{{Id("gun")}}}, {"height", 1.0}}}},
            "tree");
        add("red", {6, 0, 0});
    }

    std::vector<std::int64_t> ticksOfShots() const {
        const auto ticks = shots | std::views::keys;
        return {ticks.begin(), ticks.end()};
    }
    Status result() { return agents().brains().mind(0).result; }
    std::size_t clashes() {
        std::size_t count = 0;
        agents().brains().forEachNote([&](const Note& note, const auto&) {
            count +=
                note.kind == Note::Kind::LegsTaken || note.kind == Note::Kind::AimTaken ? 1 : 0;
        });
        return count;
    }
};

TreeSpec goTo(double x) {
    return {"move_to", {{"goal", Vec3(x, 0, 0)}, {"speed", 6.0}}};
}

std::string warningsOf(const TreeSpec& tree) {
    const BrainLibrary library{.graphs = {makeTree(tree, standardNodes())}};
    Symbols symbols(library, standardNodes());
    const CompiledGraph graph(library.graphs[0], symbols);
    std::string causes;
    for (const Fault& fault : graph.findings().faults) {
        causes += fault.code == "node.channel_clash" ? fault.cause : "";
    }
    return causes;
}

} // namespace

class CombatTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aWeaponKeepsItsIntervalReloadsFromItsStockAndRunsDry() {
        Duel duel(
            {"attack"},
            {{"magazine", 2}, {"reload_time", 1.0}, {"interval", 0.25}, {"ammunition", Id("ore")}});
        duel.bodies[0].ore = 3;
        duel.run(300);
        QCOMPARE(duel.ticksOfShots(), (std::vector<std::int64_t>{0, 15, 75, 90, 150}));
        QCOMPARE(duel.bodies[0].ore, 0.0);
        QCOMPARE(duel.result(), Status::Failure);
    }

    void reloadTopsUpAMagazineThatIsNotEmpty() {
        Duel duel(once({{"attack", {{"shots", 2}}}, {"reload"}, {"attack"}}),
                  {{"magazine", 3}, {"reload_time", 1.0}, {"interval", 0.1}});
        duel.run(120);
        QCOMPARE(duel.ticksOfShots(), (std::vector<std::int64_t>{0, 6, 68, 74, 80}));
    }

    void anAttackTurnsBeforeItFiresAndSucceedsWhenItsTargetIsGone() {
        Duel duel({"attack", {{"turn_rate", 60.0}}});
        duel.at(1) = directionOf(70.5) * 6.0;
        duel.run(80);
        QCOMPARE(duel.ticksOfShots(), std::vector<std::int64_t>{61});
        VERIFY_NEAR(duel.shots[0].second.direction, directionOf(70.5), 1e-9);
        duel.remove(1);
        duel.run(1);
        QCOMPARE(duel.result(), Status::Success);
    }

    void anAttackFailsOnWhatIsOutOfRangeOrOutOfSightOrWithAWeaponNotCarried() {
        Duel far({"attack"});
        far.at(1).x = 16;
        Duel hidden({"attack"});
        hidden.run(1);
        hidden.shots.clear();
        hidden.walls = {{{3, -9}, {3, 9}}};
        Duel unarmed({"attack", {{"weapon", Id("knife")}}});
        for (Duel* duel : {&far, &hidden, &unarmed}) {
            duel->run(90);
            QVERIFY(duel->shots.empty() && duel->result() == Status::Failure);
        }
        QVERIFY(unarmed.agents().arsenal().give(0, 1));
        unarmed.run(1);
        QCOMPARE(unarmed.shots.at(0).second.weapon, 1U);
    }

    void pelletsScatterOverTheWholeSpreadAndNoFurther() {
        Duel duel({"attack"}, {{"spread", 20.0}, {"pellets", 64}});
        duel.run(100);
        QCOMPARE(duel.shots.size(), 256U);
        const auto [least, most] =
            std::ranges::minmax(duel.shots | std::views::transform([](const auto& shot) {
                                    return facingOf(shot.second.direction);
                                }));
        QVERIFY(least >= -10 && least < -9 && most > 9 && most <= 10);
    }

    void aProjectileIsAimedWhereItsTargetWillBeAndAllowsForItsDrop() {
        Duel duel({"attack"}, {{"kind", "projectile"}, {"speed", 15.0}, {"drop", 10.0}});
        duel.bodies[1].velocity = {0, 0, 2};
        duel.run(1);
        const Vec3 velocity = duel.shots.at(0).second.direction * 15.0;
        const double seconds = 6 / velocity.x;
        VERIFY_NEAR(velocity * seconds - Vec3(0, 5 * seconds * seconds, 0), Vec3(6, 0, 2 * seconds),
                    0.05);
    }

    void legsAndAimAreSeparateSoItStrafesWhileItFires() {
        const TreeSpec tree{
            "parallel", {}, {{"attack"}, {"strafe", {{"side", "right"}, {"turns_after", 0.0}}}}};
        QCOMPARE(warningsOf(tree), "");
        Duel duel(tree);
        duel.run(1);
        QCOMPARE(duel.clashes(), 0U);
        duel.run(239);
        QVERIFY(duel.at(0).z > 4 && duel.shots.size() == 8);
        VERIFY_NEAR(glm::distance(duel.at(0), duel.at(1)), 6.0, 0.2);
        VERIFY_NEAR(duel.pose(0).forward, glm::normalize(duel.at(1) - duel.at(0)), 0.02);
    }

    void aStraferTurnsBackAtAnEdgeAndFailsBetweenTwo() {
        Duel duel({"strafe", {{"side", "right"}, {"turns_after", 0.0}}});
        duel.hasFloor = [](const Vec3& point) { return point.z < 3; };
        duel.run(180);
        QVERIFY(duel.at(0).z < 0);
        duel.hasFloor = [](const Vec3&) { return false; };
        duel.run(15);
        QCOMPARE(duel.result(), Status::Failure);
    }

    void ofTwoThatWantTheLegsTheSecondWaitsAndTheDesignerIsWarned() {
        const TreeSpec tree{"parallel", {}, {goTo(1), {"sequence", {}, {goTo(-1)}}}};
        QCOMPARE(
            warningsOf(tree),
            R"(can run "move_to" beside "move_to", but only one of them can have the legs at a time)");
        Duel duel(once({tree}));
        duel.run(1);
        QCOMPARE(duel.clashes(), 1U);
        duel.run(1);
        QCOMPARE(duel.clashes(), 0U);
        duel.run(60);
        QCOMPARE(duel.goals, (std::vector<double>{1, -1}));
        VERIFY_NEAR(duel.at(0).x, -1.0, 1e-9);
    }

    void steeringNodesShareTheLegsWithOneAnotherButNotWithAPath() {
        QCOMPARE(warningsOf({"parallel", {}, {{"wander"}, {"avoid_walls"}, {"face"}}}), "");
        VERIFY_CONTAINS(warningsOf({"parallel", {}, {{"wander"}, {"avoid_walls"}, goTo(1)}}),
                        "the legs");
        VERIFY_CONTAINS(warningsOf({"parallel", {}, {{"aim"}, {"attack"}}}), "the aim");
    }

    void faceEndsOnceItHasTurnedAndAimKeepsTrack() {
        Duel duel(
            {"sequence",
             {},
             {{"face", {{"towards", "angle"}, {"angle", -90.0}, {"turn_rate", 90.0}}}, {"aim"}}});
        duel.run(59);
        QVERIFY(duel.runs(0, "face"));
        VERIFY_NEAR(facingOf(duel.pose(0).forward), -88.5, 0.01);
        duel.at(1) = {-3, 0, -3};
        duel.run(60);
        VERIFY_NEAR(facingOf(duel.pose(0).forward), 135.0, 0.01);
    }

    void aFollowerKeepsItsDistanceFromWhereItKnowsItsLeaderToBe() {
        Duel duel({"follow"});
        duel.run(120);
        VERIFY_NEAR(duel.at(0).x, 4.0, 1e-6);
        duel.at(1).x = 9;
        duel.run(1);
        duel.at(1).x = 99;
        duel.run(120);
        VERIFY_NEAR(duel.at(0).x, 7.0, 1e-6);
        QCOMPARE(duel.goals, (std::vector<double>{6, 9}));
    }

    void fleeFromFindsTheWayOutAndFailsWhenCornered() {
        Duel open(once({{"flee_from"}}));
        open.hasFloor = [](const Vec3& point) { return point.x > -2; };
        open.run(400);
        VERIFY_NEAR(glm::distance(open.at(0), open.at(1)), 12.0, 0.1);
        QVERIFY(open.at(0).x > -2);
        Duel cornered({"flee_from"});
        cornered.hasFloor = [](const Vec3& point) {
            return point.x > 0 && std::abs(point.z) < 1 && point.x < 8;
        };
        cornered.run(1);
        QCOMPARE(cornered.result(), Status::Failure);
    }

    void canSeeAsksAboutOneActorOfAnySide() {
        TestHost host;
        host.ai.keys = {makeKey("other", "actor", "actor", Id())};
        host.addGraph("tree", {"can_see", {{"actor", Binding{"other"}}}});
        host.add("blue", {}, {{&sightComponent(), {}}}, "tree");
        for (const auto& [team, x] : {std::pair{"red", 2}, {"red", -2}, {"blue", 3}, {"", 11}}) {
            host.agents().brains().setKeyToActor(0, "other", host.add(team, {x, 0, 0}));
            host.run(1);
            QCOMPARE(host.agents().brains().mind(0).result,
                     x == 2 || x == 3 ? Status::Success : Status::Failure);
        }
    }
};

SANDTABLE_TEST(CombatTest);

} // namespace sandtable

#include "CombatTest.moc"
