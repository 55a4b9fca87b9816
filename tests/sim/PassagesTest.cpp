#include "project/edits/Renaming.h"
#include "tests/sim/Yard.h"
#include "tests/support/Testing.h"

namespace sandtable {
namespace {

constexpr Vec3 nearSide{3.5, 0, 5.5};
constexpr Vec3 farSide{16.5, 0, 5.5};

Yard dividedByADoor(FieldValues door) {
    Yard yard;
    yard.wall(10, {4, 5, 6});
    door.insert({{"position", Vec3(10.5, 0, 5.5)}, {"facing", 90.0}, {"size", Vec3(3, 2, 0.2)}});
    yard.add(ObjectKind::Door, door);
    return yard;
}

Yard dividedButForALink(FieldValues link) {
    Yard yard;
    yard.wall(10, {}, "glass");
    yard.set({ObjectKind::Material, Id("glass")}, materialDescriptor(), {{"height", 1.0}});
    link.insert({{"from", Vec3(8.5, 0, 5.5)}, {"to", Vec3(12.5, 0, 5.5)}, {"arc", 1.5}});
    yard.add(ObjectKind::Link, link);
    return yard;
}

FieldValues lockedToAllButGuards() {
    return {{"locked", true}, {"keys", ValueList{{Id("guards")}}}};
}

TreeSpec setting(const char* to, bool force = false, const char* door = "Door") {
    return {"set_door", {{"door", door}, {"to", to}, {"force", force}}};
}

bool isAt(const World& world, ActorIndex actor, const Vec3& place) {
    return glm::distance(world.pose(actor).position, place) < 0.7;
}

} // namespace

class PassagesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aLockedDoorOpensForTheTeamWithTheKeyAndClosesBehindIt() {
        FieldValues door = lockedToAllButGuards();
        door.insert({{"open", false}, {"automatic", true}});
        Yard yard = dividedByADoor(door);
        yard.person("Guard", "guards", nearSide, {}, onceInTurn({moveTo(farSide)}));
        yard.person("Thief", "intruders", {3.5, 0, 2}, {}, onceInTurn({moveTo(farSide)}));
        QCOMPARE(QString::fromStdString(problemsOf(yard.project)).count("cut off"), 1);
        VERIFY_CONTAINS(problemsOf(yard.project), "\"Thief\" is cut off");
        const auto world = exportedWorld(yard, 0);
        std::vector<double> changedAt;
        while (world->tick() < 400) {
            world->step(Jobs());
            if (world->passages().doors()[0].present.isOpen == (changedAt.size() % 2 == 0)) {
                changedAt.push_back(world->pose(0).position.x);
            }
        }
        QCOMPARE(changedAt.size(), 2U);
        QVERIFY(changedAt[0] > 8.5 && changedAt[0] < 9.5 && changedAt[1] > 14);
        QVERIFY(isAt(*world, 0, farSide));
        QCOMPARE(world->moveStatus(1), MoveStatus::Unreachable);
    }

    void passingByOpensNoDoorAndAChangeOfTeamChangesTheKeys() {
        FieldValues door = lockedToAllButGuards();
        door.insert({{"open", false}, {"automatic", true}});
        Yard yard = dividedByADoor(door);
        yard.person("Guard", "guards", {9.4, 0, 1}, {}, onceInTurn({moveTo({9.4, 0, 10})}));
        const auto world = exportedWorld(yard, 0);
        while (world->tick() < 200) {
            world->step(Jobs());
            QVERIFY(!world->passages().doors()[0].present.isOpen);
        }
        QVERIFY(world->pathCost(0, nearSide, farSide));
        const Id team("team");
        world->changeComponent({0, ComponentOrder::Kind::Remove, &team});
        QVERIFY(!world->pathCost(0, nearSide, farSide));
        QVERIFY(restoresExactly(*world, 100));
    }

    void whoMayWorkADoor_data() {
        QTest::addColumn<QString>("team");
        QTest::addColumn<QString>("steps");
        QTest::addColumn<QString>("results");
        QTest::newRow("with the key") << "guards" << "open closed unlocked locked" << "YYYY";
        QTest::newRow("without") << "intruders" << "open unlocked" << "NN";
        QTest::newRow("by force") << "intruders" << "!unlocked open locked !locked open" << "YYNYN";
        QTest::newRow("disabled") << "guards" << "disabled open enabled open" << "YNYY";
    }

    void whoMayWorkADoor() {
        QFETCH(QString, team);
        QFETCH(QString, steps);
        FieldValues door = lockedToAllButGuards();
        door["open"] = false;
        Yard yard = dividedByADoor(door);
        std::vector<TreeSpec> script;
        for (QString step : steps.split(' ')) {
            const bool force = step.startsWith('!');
            const std::string to = step.remove('!').toStdString();
            const TreeSpec works{"sequence",
                                 {},
                                 {setting(to.c_str(), force),
                                  waitFor(0.05),
                                  {"door_is", {{"state", to}}},
                                  {"log", {{"message", "Y"}}}}};
            script.push_back({"selector", {}, {works, {"log", {{"message", "N"}}}}});
        }
        yard.person("Hand", team.toStdString(), nearSide, {}, onceInTurn(script));
        QTEST(QString::fromStdString(storyOf(*exportedWorld(yard, 0), 60, "Hand: [YN]"))
                  .remove(QRegularExpression("[^YN]")),
              "results");
    }

    void aPathCostIsThatOfThePathThatWouldBeWalkedFromAnyThread() {
        Yard yard = dividedByADoor({});
        yard.wall(5, {1, 10});
        yard.wall(18);
        yard.add(ObjectKind::Link, {{"from", Vec3(16.5, 0, 2.5)}, {"to", Vec3(20.5, 0, 2.5)}});
        yard.person("Guard", "guards", nearSide);
        const auto world = exportedWorld(yard, 1);
        MeshSearch search(world->navigation().meshes().at(Id("human")));
        const auto cell = [](std::size_t index) {
            const std::size_t row = index / 4;
            return (Vec3(index % 4, 0, row) * Vec3(6.5, 0, 1)) + Vec3(2.0, 0.0, 0.9);
        };
        constexpr std::size_t cells = 40;
        std::vector<std::optional<double>> costs(cells * cells);
        UnrulyJobs().run(cells, [&](std::size_t from) {
            for (std::size_t to = 0; to < cells; ++to) {
                costs[(from * cells) + to] = world->pathCost(0, cell(from), cell(to));
            }
        });
        for (std::size_t pair = 0; pair < costs.size(); ++pair) {
            const Path path = search.findPath(cell(pair / cells), cell(pair % cells));
            QCOMPARE(costs[pair].has_value(), path.status == PathStatus::Complete);
            VERIFY_NEAR(costs[pair].value_or(0.0), path.cost, 1e-6);
        }
        QCOMPARE(std::ranges::count(costs, std::optional<double>()), 10 * 30);
    }

    void aJumpTakesItsDurationAndFollowsItsArc() {
        Yard yard = dividedButForALink({{"duration", 2.0}});
        yard.person("Jumper", "guards", nearSide, {}, onceInTurn({moveTo(farSide)}));
        QCOMPARE(problemsOf(yard.project), "");
        const auto world = exportedWorld(yard, 0);
        int ticksOnIt = 0;
        while (world->tick() < 400) {
            world->step(Jobs());
            if (const Vec3 at = world->pose(0).position; at.x > 8.5 && at.x < 12.5) {
                ++ticksOnIt;
                VERIFY_NEAR(at.y, 1.5 * (1 - std::pow((at.x - 10.5) / 2, 2)), 0.01);
            }
        }
        VERIFY_NEAR(1.0 * ticksOnIt, 120.0, 1);
        QVERIFY(isAt(*world, 0, farSide));
        QVERIFY(restoresExactly(*exportedWorld(yard, 0), 400));
    }

    void aLinkIsAnnouncedOnceAsItIsEnteredAndOnceAsItIsLeft() {
        for (const auto& [link, ticks] : {std::pair{FieldValues{{"duration", 2.0}}, 120},
                                          {FieldValues{{"kind", "teleport"}}, 0}}) {
            Yard yard = dividedButForALink(link);
            yard.person("Jumper", "guards", nearSide, {}, onceInTurn({moveTo(farSide)}));
            const QStringList story =
                QString::fromStdString(storyOf(*exportedWorld(yard, 0), 400, "Link "))
                    .split('\n', Qt::SkipEmptyParts);
            QCOMPARE(story.size(), 2);
            QCOMPARE(story[0].section(' ', 1), "Jumper: Link entered: Link");
            QCOMPARE(story[1].section(' ', 1), "Jumper: Link left: Link");
            QVERIFY(std::abs(story[1].section(' ', 0, 0).toInt() -
                             story[0].section(' ', 0, 0).toInt() - ticks) <= 1);
        }
    }

    void aBridgeWithNoFloorIsWarnedOf() {
        Yard yard;
        yard.wall(10, {}, "");
        const ObjectRef bridge =
            yard.add(ObjectKind::Door, {{"kind", "bridge"}, {"position", Vec3(10.5, 0, 5.5)}});
        VERIFY_CONTAINS(problemsOf(yard.project), "has no floor, so it carries nobody");
        yard.set(bridge, doorDescriptor(), {{"deck", Id("wood")}});
        QCOMPARE(problemsOf(yard.project), "");
    }

    void aSlowTeleportHoldsTheActorAtItsEntranceEvenIfItsGoalIsTheExit() {
        Yard yard = dividedButForALink({{"kind", "teleport"}, {"duration", 1.0}});
        yard.person("Crawler", "guards", {8.5, 0, 5.5}, {}, onceInTurn({moveTo({12.5, 0, 5.5})}));
        const auto world = exportedWorld(yard, 59);
        VERIFY_NEAR(world->pose(0).position.x, 8.5, 1e-6);
        hashesOf(*world, 2);
        VERIFY_NEAR(world->pose(0).position.x, 12.5, 1e-6);
    }

    void anArcThatWouldHitTheLevelIsWarnedOf() {
        VERIFY_CONTAINS(
            problemsOf(dividedButForALink({{"arc", 0.2}}).project),
            R"(The link "Link" has an arc on which "Human" would hit the level at (10, 5.5).)");
        QCOMPARE(problemsOf(dividedButForALink({{"arc", 0.2}, {"kind", "ladder"}}).project), "");
    }

    void aLinkServesOnlyThoseWithAKeyAndNobodyOnceItIsDisabled() {
        for (const char* space : {"navmesh", "grid", "waypoints"}) {
            Yard yard = dividedButForALink(lockedToAllButGuards());
            const Yard::Parts legs{{"navigation", {{"on", space}}}};
            yard.person("Early", "guards", {7.5, 0, 5.5}, legs,
                        onceInTurn({moveTo(farSide), setting("disabled", false, "Link")}));
            yard.person("Late", "guards", {1.5, 0, 1.5}, legs,
                        onceInTurn({{"move_to", {{"goal", farSide}}}}));
            yard.person("Thief", "intruders", {7.5, 0, 9.5}, legs, onceInTurn({moveTo(farSide)}));
            const auto world = exportedWorld(yard, 240);
            QVERIFY(isAt(*world, 0, farSide));
            QCOMPARE(world->moveStatus(1), MoveStatus::Unreachable);
            QCOMPARE(world->moveStatus(2), MoveStatus::Unreachable);
            QVERIFY(world->pose(1).position.x > 3);
        }
    }

    void aBridgeCarriesWalkersOverWaterUntilItIsDestroyed() {
        Yard yard;
        const Id water = yard.declare(ObjectKind::Material, "Water", {{"blocks_movement", true}});
        for (const int column : {9, 10, 11}) {
            yard.wall(column, {}, water.text());
        }
        yard.place("Bridge", {10.5, 0, 5.5},
                   {{"door", {{"kind", "bridge"}, {"deck", Id("wood")}, {"size", Vec3(4, 2, 3)}}},
                    {"health", {}}});
        yard.person("First", "guards", nearSide, {}, onceInTurn({moveTo(farSide)}));
        yard.person("Second", "guards", {1, 0, 1}, {},
                    onceInTurn({{"move_to", {{"goal", farSide}, {"speed", 1.0}}}}));
        QCOMPARE(problemsOf(yard.project), "");
        const auto world = exportedWorld(yard, 119);
        QVERIFY(world->pose(1).position.x > 9 && world->pose(1).position.x < 12);
        world->damage({0, 100});
        QVERIFY(restoresExactly(*world, 200));
        QVERIFY(isAt(*world, 1, farSide)); // It was on it, and walks off.
        QCOMPARE(world->moveStatus(2), MoveStatus::Unreachable);
        QVERIFY(world->hasLineOfSight({nearSide + 1.0, farSide + 1.0}));
    }

    void aClosedDoorHoldsABodyBackAndSetsOffNoTrigger() {
        Yard yard = dividedByADoor({{"open", false}});
        yard.add(ObjectKind::Trigger,
                 {{"position", Vec3(11.5, 0, 5.5)}, {"size", Vec3(1.9, 2, 2)}});
        yard.place("Ball", {7, 0, 5.5},
                   {{"body", {{"shape", "sphere"}, {"velocity", Vec3(5, 0, 0)}}}});
        const auto world = exportedWorld(yard, 0);
        QCOMPARE(storyOf(*world, 50, "Trigger"), "");
        QVERIFY(restoresExactly(*world, 130));
        QVERIFY(world->pose(0).position.x < 10);
    }

    void nodesFollowADoorThatIsRenamedOnceNoOtherHasItsName() {
        Yard yard = dividedByADoor({});
        const ObjectRef first = objectNamed(yard.project, ObjectKind::Door, "Door");
        const ObjectRef second = yard.add(ObjectKind::Door, {});
        renameObject(yard.project, second, "Door");
        yard.person("Hand", "guards", nearSide, {},
                    TreeSpec{"sequence", {}, {{"door_is"}, setting("closed")}});
        renameObject(yard.project, second, "Hatch");
        QVERIFY(exportOf(yard.project).find(R"("door": "Hatch")") == std::string::npos);
        renameObject(yard.project, first, "Gate");
        QCOMPARE(QString::fromStdString(exportOf(yard.project)).count(R"("door": "Gate")"), 2);
    }
};

SANDTABLE_TEST(PassagesTest);

} // namespace sandtable

#include "PassagesTest.moc"
