#include "agents/Components.h"
#include "base/Limits.h"
#include "project/Inheritance.h"
#include "sim/Frame.h"
#include "tests/sim/Yard.h"
#include "tests/support/Testing.h"

namespace sandtable {
namespace {

TreeSpec changeOf(const char* change, const Id& component, const Id& archetype = {}) {
    return {"change_component",
            {{"change", change}, {"component", component}, {"archetype", archetype}}};
}

} // namespace

class ActorsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void spawnPlacesInItsOwnSpaceAndHandsOverEachNewActor() {
        Yard yard;
        yard.declare(ObjectKind::Key, "first", {{"type", "actor"}});
        yard.declare(ObjectKind::Key, "second", {{"type", "actor"}});
        const Id egg = yard.define("Egg", {});
        const auto spawn = [&](const char* key, double ahead) {
            return TreeSpec{
                "spawn",
                {{"archetype", egg}, {"position", Vec3(ahead, 0, 1)}, {"key", Binding{key}}}};
        };
        const ObjectRef hen =
            yard.place("Hen", {5, 0, 5}, {},
                       onceInTurn({{"parallel", {}, {spawn("first", 2), spawn("second", 3)}},
                                   logOf("[first, second]"),
                                   {"despawn", {{"actor", Binding{"first"}}}},
                                   waitFor(0.01),
                                   logOf("[alive(first), alive(second)]")}));
        yard.set(hen, placementDescriptor(), {{"facing", 90.0}});
        const auto world = exportedWorld(yard, 0);
        QCOMPARE(storyOf(*world, 4, "Egg|Hen"), "0 Egg #1: Spawned by Hen\n"
                                                "0 Egg #2: Spawned by Hen\n"
                                                "1 Hen: [Egg #1, Egg #2]\n"
                                                "1 Egg #1: Destroyed by Hen\n"
                                                "2 Hen: [no, yes]\n");
        VERIFY_NEAR(world->pose(2).position, Vec3(6, 0, 2), 1e-9);
        VERIFY_NEAR(world->pose(2).forward, Vec3(0, 0, -1), 1e-9);
    }

    void anActorThatIsDestroyedStopsItsBrainWhoseLastOrdersCount() {
        Yard yard;
        const Id loot = yard.define("Loot", {});
        yard.place(
            "Chest", {5, 0, 5}, {{"health", {{"health", 10.0}}}},
            TreeSpec{"state_machine",
                     {},
                     {{"state",
                       {},
                       {waitFor(99), {"on_exit", {}, {{"spawn", {{"archetype", loot}}}}}}}}});
        const auto world = exportedWorld(yard, 2);
        world->damage({0, 4});
        world->damage({0, -100});
        QCOMPARE(world->health(0), 10.0);
        world->damage({0, 25});
        QCOMPARE(storyOf(*world, 1), "2 Chest: Damaged: 4\n"
                                     "2 Chest: Damaged: 10\n"
                                     "2 Loot #1: Spawned by Chest\n"
                                     "2 Chest: Destroyed\n");
    }

    void twoThatKillEachOtherInOneTickBothDie() {
        Yard yard;
        const Id red = yard.declare(ObjectKind::Team, "Red");
        for (const auto& [name, x, team] : {std::tuple{"A", 4, red}, {"B", 6, Id("guards")}}) {
            yard.place(name, Vec3(x, 0, 5),
                       {{"health", {}}, {"sight", {{"angle", 360.0}}}, {"team", {{"team", team}}}},
                       TreeSpec{"damage", {{"actor", Binding{"enemy"}}, {"amount", 100.0}}});
        }
        QCOMPARE(storyOf(*exportedWorld(yard, 0), 2, "Destroyed"),
                 "0 B: Destroyed by A\n0 A: Destroyed by B\n");
    }

    void childrenTumbleWithTheirParentAndGoWithItUnlessTheyMoveByThemselves() {
        Yard yard;
        const ObjectRef crate =
            yard.place("Crate", {5, 0, 5}, {{"body", {{"gravity_scale", 0.0}}}});
        const ObjectRef lamp = yard.place("Lamp", {5, 2, 5}, {});
        const ObjectRef bulb = yard.place("Bulb", {5, 3, 5}, {});
        const ObjectRef pet = yard.place("Pet", {9, 0, 5}, {{"body", {}}});
        yard.set(crate, placementDescriptor(), {{"position", Vec3(5, 8, 5)}});
        for (const auto& [child, parent, y] :
             {std::tuple{lamp, crate, 10.0}, {bulb, lamp, 11.0}, {pet, crate, 0.0}}) {
            yard.set(child, placementDescriptor(),
                     {{"parent", parent.id}, {"position", Vec3(y > 0 ? 5 : 9, y, 5)}});
        }
        const auto world = exportedWorld(yard, 0);
        world->push({0, {4, 0, 0}}, Vec3(5, 9, 5));
        hashesOf(*world, 90);
        const Transform frame = world->transforms()[0].frame();
        QVERIFY((frame.rotation * Vec3(0, 1, 0)).y < 0.8);
        VERIFY_NEAR(world->pose(2).position, frame.toLevel(Vec3(0, 3, 0)), 1e-6);
        VERIFY_NEAR(world->pose(3).position, Vec3(9, 0, 5), 0.01);

        world->setParent(0, 2);
        QVERIFY(!world->roster()[0].parent);
        world->destroy(0);
        QCOMPARE(storyOf(*world, 1, "Destroyed"),
                 "90 Bulb: Destroyed\n90 Lamp: Destroyed\n90 Crate 2: Destroyed\n");
        QVERIFY(world->isAlive(3) && !world->roster()[3].parent);
    }

    void componentsComeAndGoWhileRunning() {
        Yard yard;
        const Id owl = yard.define("Owl", {{"sight", {{"range", 20.0}}}});
        yard.place("Prey", {20, 0, 5}, {{"team", {{"team", Id("intruders")}}}});
        const TreeSpec look{"sequence", {}, {waitFor(0.01), logOf("sees_enemy")}};
        yard.place(
            "Hunter", {5, 3, 5}, {{"team", {{"team", Id("guards")}}}, {"sight", {}}},
            onceInTurn({look, changeOf("add", Id("sight"), owl), look,
                        changeOf("remove", Id("sight")), look, changeOf("add", Id("sight")), look,
                        changeOf("add", Id("body")), waitFor(2), changeOf("remove", Id("body")),
                        changeOf("add", Id("navigation")), waitFor(0.01), moveTo({9, 0, 5}),
                        changeOf("remove", Id("brain")), waitFor(0.1), logOf("time")}));
        const auto world = exportedWorld(yard, 0);
        QCOMPARE(storyOf(*world, 300, "Hunter: (yes|no|[0-9])"),
                 "1 Hunter: no\n2 Hunter: yes\n3 Hunter: no\n4 Hunter: no\n");
        VERIFY_NEAR(world->pose(1).position, Vec3(9, 0, 5), 0.05);

        World restored(std::make_shared<Bundle>(world->bundle()), 0, 0);
        QVERIFY(restored.restoreState(world->saveState()));
        QVERIFY(restored.roster()[1].makeUp->component(brainComponent()) == nullptr);
        QCOMPARE(hashesOf(restored, 60), hashesOf(*world, 60));
    }

    void dataComponentsAreInheritedOverriddenReadAndAddedToByMany() {
        Yard yard;
        const Id stock = yard.declare(ObjectKind::ComponentType, "Stock");
        const Id ore = yard.declare(ObjectKind::ComponentField, "ore",
                                    {{"type", "int"}, {"initial", 5}, {"component", stock}});
        const Id owner = yard.declare(ObjectKind::ComponentField, "depot",
                                      {{"type", "actor"}, {"component", stock}});
        const std::string type = typeOfDeclaredComponent(stock);
        const ObjectRef depot = yard.place("Depot", {2, 0, 2}, {{type, {{ore.text(), 100}}}});
        const Id carrier = yard.define("Carrier", {{type, {{ore.text(), 7}}}},
                                       onceInTurn({{"set_field",
                                                    {{"field", ore},
                                                     {"actor", Binding{"depot(self)"}},
                                                     {"operation", "add"},
                                                     {"value", Binding{"ore(self)"}}}},
                                                   logOf("ore(depot(self))"),
                                                   waitFor(0.01),
                                                   logOf("[ore(depot(self)), ore(nobody)]")}));
        const Id cart = yard.define("Cart", {});
        yard.set({ObjectKind::Archetype, cart}, archetypeDescriptor(), {{"base", carrier}});
        yard.give(yard.addActor(cart.text(), {4, 0, 2}), {{type, {{owner.text(), depot.id}}}});
        yard.give(yard.addActor(cart.text(), {6, 0, 2}),
                  {{type, {{owner.text(), depot.id}, {ore.text(), 20}}}});
        QCOMPARE(storyOf(*exportedWorld(yard, 0), 2, "Cart"),
                 "0 Cart: 100\n0 Cart 2: 100\n1 Cart: [127, 0]\n1 Cart 2: [127, 0]\n");
    }

    void aDoorThatIsDestroyedStandsOpen() {
        Yard yard;
        yard.addActor("door", {5, 0, 5});
        yard.give({ObjectKind::Archetype, Id("door")}, {{"door", {{"open", false}}}});
        const auto world = exportedWorld(yard, 1);
        QVERIFY(!world->passages().doors()[0].present.standsOpen());
        world->destroy(0);
        world->step(Jobs());
        QVERIFY(world->passages().doors()[0].present.standsOpen());
    }

    void aSoundStartsOnItsEventAndFramesShowWhoIsAlive() {
        Yard yard;
        yard.place("Gone", {2, 0, 2}, {});
        yard.place("Bell", {5, 0, 5},
                   {{"health", {}}, {"audio", {{"plays", "on_event"}, {"event", Id("damaged")}}}});
        const auto world = exportedWorld(yard, 10);
        QVERIFY(!captureFrame(*world, {}, {}).actors[1].soundSeconds);
        world->damage({1, 25});
        world->destroy(0);
        hashesOf(*world, 31);
        const Frame frame = captureFrame(*world, {}, {});
        QVERIFY(frame.actors.size() == 1 && frame.find(0) == nullptr);
        QCOMPARE(frame.find(1)->soundSeconds, 0.5);
        QCOMPARE(frame.find(1)->healthShare, 0.75);
    }

    void aWorldTakesItsLimitOfActorsAndSaysWhyNoMore() {
        Yard yard;
        const Id dust = yard.define("Dust", {});
        const auto world = exportedWorld(yard, 1);
        for (std::size_t count = 0; count < limits::actors; ++count) {
            QVERIFY(world->spawn({&dust}));
        }
        QVERIFY(!world->spawn({&dust}) && !world->spawn({&dust}));
        world->step(Jobs());
        QCOMPARE(world->notices().size(), 1U);
        VERIFY_CONTAINS(world->notices()[0].text, "at most 100000 actors at once");
        world->destroy(7);
        QCOMPARE(world->spawn({&dust}), limits::actors);
    }

    void stateStaysTheSameSizeHoweverManyHaveComeAndGone() {
        Yard yard;
        const Id fly = yard.define("Fly", {{"health", {}}},
                                   TreeSpec{"sequence", {}, {waitFor(0.5), {"despawn"}}});
        yard.add(ObjectKind::Spawner, {{"archetype", fly}, {"count", 0}, {"interval", 0.0}});
        const auto world = exportedWorld(yard, 120);
        const std::size_t state = world->saveState().size();
        const std::size_t brains = world->agents().brains().bytesInUse();
        hashesOf(*world, 3000);
        QCOMPARE(world->saveState().size(), state);
        QVERIFY(world->brains().nextActor() > 3000);
        world->step(Jobs());
        world->saveState();
        QVERIFY(world->agents().brains().bytesInUse() < 2 * brains);
    }
};

SANDTABLE_TEST(ActorsTest);

} // namespace sandtable

#include "ActorsTest.moc"
