#include "brain/Declarations.h"
#include "bundle/Descriptors.h"
#include "project/painting/Slopes.h"
#include "sim/World.h"
#include "tests/sim/Yard.h"
#include "tests/support/Levels.h"
#include "tests/support/Testing.h"

namespace sandtable {
namespace {

LevelKit openFloor() {
    return LevelKit(std::vector<std::string>(6, std::string(12, '.')));
}

bool holdsFor(LevelKit kit, const Vec3& position, const std::string& expression) {
    kit.addGuard(position, {"condition", {{"value", Binding{expression}}}});
    return exportedWorld(kit, 1)->agents().brains().mind(0).result == Status::Success;
}

} // namespace

class LevelContentTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anExpressionReadsTheLayerOfTheStoreyThatAPlaceIsOn() {
        LevelKit kit = openFloor();
        const Id upper = addStorey(kit.project, kit.level).value_or(ObjectRef()).id;
        const auto put = [&](const Id& storey, const char* layer, const CellRect& cells,
                             const Value& value) {
            paint(kit.project, {kit.level, {storey, {Layer::Kind::Data, Id(layer)}}}, {cells},
                  {.content = dataCell(value)});
        };
        paint(kit.project, {kit.level, {upper}}, {{{0, 0}, {3, 5}}}, {.content = {Id("floor")}});
        paint(kit.project, {kit.level}, {{{8, 0}, {8, 0}}}, {Ink::Kind::Floor, {}, 2.9});
        put({}, "light", {{0, 0}, {8, 1}}, 0.25);
        put(upper, "light", {{0, 0}, {8, 1}}, 0.75);
        put({}, "zone", {{1, 1}, {1, 1}}, "restricted");
        for (const char* truth :
             {"light(self) == 0.25", "zone(self) == \"restricted\"", "loudness(self) == 1",
              "light(vector(1, 3, 1)) == 0.75", "light(vector(8.5, 2.9, 0.5)) == 0.25",
              "light(vector(1, 0, 4)) == 1", "light(vector(-1e300, 1e300, 5)) == 1",
              "light(nobody) == 1", "zone(vector(1.5, 3, 1.5)) == \"public\""}) {
            QVERIFY2(holdsFor(kit, {1.5, 0, 1.5}, truth), truth);
        }
        QVERIFY(!holdsFor(kit, {2.5, 0, 1.5}, "zone(self) == \"restricted\""));
        for (const auto& [wrong, cause] :
             {std::pair{"light(1) > 0", "\"light\" takes (actor) or (vector), not (int)"},
              {"zone(self) == private", "write the option in quotes, as \"private\""},
              {"ligth(self) > 0", "\"light\""},
              {"zone(self) == \"secret\"", "there is no option \"secret\""}}) {
            LevelKit draft = kit;
            draft.addGuard({1.5, 0, 1.5}, {"condition", {{"value", Binding{wrong}}}});
            VERIFY_CONTAINS(problemsOf(draft.project), cause);
        }
    }

    void aPatrolWaitsAndTurnsWhereItsRouteSays() {
        LevelKit kit = openFloor();
        const ObjectRef guard = kit.addGuard({2, 0, 3}, {"patrol", {{"pause", 0.5}}});
        addRoute(kit.project, {ObjectKind::Route, Id("r"), kit.level}, {{4, 0, 3}, {8, 0, 3}},
                 guard.id, {{2.0, 90.0}});
        const auto world = exportedWorld(kit, 0);
        std::map<double, int> ticksAt;
        std::map<double, double> facingAt;
        while (world->tick() < 600) {
            world->step(Jobs());
            ++ticksAt[world->pose(0).position.x];
            facingAt[world->pose(0).position.x] = facingOf(world->pose(0).forward);
        }
        QCOMPARE(ticksAt[8], 31);
        QCOMPARE(ticksAt[4], 151);
        QVERIFY(std::abs(facingAt[4] - 90) < 1e-9 && std::abs(facingAt[8]) < 1e-9);
    }

    void aChildIsCarriedUnlessItCanMoveItself() {
        LevelKit kit = openFloor();
        const ObjectRef guard = kit.addGuard({2, 0, 1}, onceInTurn({moveTo({2, 0, 4.5})}));
        const ObjectRef lamp = addObject(kit.project, ObjectKind::Archetype, "Lamp");
        const ObjectRef wick = kit.addActor(lamp.id.text(), {4, 1, 1});
        const ObjectRef held = kit.addActor(lamp.id.text(), {3, 1, 1});
        kit.set(held, placementDescriptor(), {{"parent", guard.id}});
        kit.set(wick, placementDescriptor(), {{"parent", held.id}});
        kit.set(kit.addActor("guard", {9, 0, 1}), placementDescriptor(), {{"parent", guard.id}});
        const auto world = exportedWorld(kit, 200);
        VERIFY_NEAR(world->pose(1).position, world->pose(0).position + Vec3(0, 1, 2), 1e-6);
        VERIFY_NEAR(world->pose(1).forward, Vec3(0, 0, 1), 1e-6);
        QCOMPARE(world->pose(3).position, Vec3(9, 0, 1));
    }

    void keysStartAsTheActorOrElseItsArchetypeSays() {
        LevelKit kit = openFloor();
        const ObjectRef partner = addObject(kit.project, ObjectKind::Key, "partner");
        const ObjectRef nerve = addObject(kit.project, ObjectKind::Key, "nerve");
        kit.set(partner, keyDescriptor(), {{"type", "actor"}});
        kit.set(nerve, keyDescriptor(), {{"type", "int"}});
        const TreeSpec check{"condition", {{"value", Binding{"distance(self, partner) < nerve"}}}};
        const ObjectRef first = kit.addGuard({2, 0, 1}, check);
        const ObjectRef second = kit.addGuard({6, 0, 1}, check);
        const TypeDescriptor keys{.id = std::string(keysSection)};
        kit.set({ObjectKind::Archetype, Id("guard")}, keys, {{nerve.id.text(), 5}});
        kit.set(first, keys, {{partner.id.text(), second.id}});
        kit.set(second, keys, {{partner.id.text(), first.id}, {nerve.id.text(), 3}});
        QVERIFY(problemsOf(kit.project).find("nothing sets it") == std::string::npos);
        const auto world = exportedWorld(kit, 1);
        QCOMPARE(world->agents().brains().mind(0).result, Status::Success);
        QCOMPARE(world->agents().brains().mind(1).result, Status::Failure);
    }

    void anActorWithADoorComponentIsADoor() {
        LevelKit kit({"...#...", ".......", "...#..."});
        const TreeSpec open{"set_door", {{"door", "Door"}}};
        kit.addGuard({1, 0, 1.5}, onceInTurn({{"force_result", {}, {moveTo({6, 0, 1.5})}},
                                              {"last_move_was", {{"result", "unreachable"}}},
                                              open,
                                              waitFor(0.1),
                                              moveTo({6, 0, 1.5})}));
        const ObjectRef door = kit.addActor("door", {3.5, 0, 1.5});
        kit.set(door, placementDescriptor(), {{"facing", 90.0}});
        kit.set(door, doorComponent(), {{"open", false}});
        VERIFY_NEAR(exportedWorld(kit, 240)->pose(0).position, Vec3(6, 0, 1.5), 0.5);
    }
};

SANDTABLE_TEST(LevelContentTest);

} // namespace sandtable

#include "LevelContentTest.moc"
