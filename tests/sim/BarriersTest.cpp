#include "sim/Screens.h"
#include "tests/sim/Yard.h"
#include "tests/support/Testing.h"

namespace sandtable {
namespace {

/// A watcher at (2.5, 5.5) looks along +x at an enemy 8 m away, which shouts on every tick.
Yard standOff(double shoutRange = 0) {
    Yard yard;
    yard.person("Watcher", "guards", {2.5, 0, 5.5},
                {{"sight", {{"range", 12.0}}}, {"hearing", {}}});
    yard.person("Foe", "intruders", {10.5, 0, 5.5}, {},
                TreeSpec{"make_noise", {{"range", shoutRange}}});
    return yard;
}

bool watcherSees(const World& world) {
    return world.agents().perception(0).seesEnemy;
}

bool watcherHears(const World& world) {
    const Perception& known = world.agents().perception(0);
    return known.remembersNoise && known.heardOn == world.tick() - 1;
}

} // namespace

class BarriersTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aWallBlocksSightAndGlassOnlyMovement() {
        for (const std::string material : {"wall", "glass"}) {
            Yard yard = standOff();
            yard.wall(6, {}, material);
            const auto world = exportedWorld(yard, 1);
            QCOMPARE(watcherSees(*world), material == "glass");
            QVERIFY(!world->pathCost(0, world->pose(0).position, world->pose(1).position));
        }
    }

    void aCrateThatIsPushedIntoTheLineBlocksSightIfItIsTallEnough() {
        for (const double height : {1.8, 1.2}) {
            Yard yard = standOff();
            yard.place(
                "Crate", {6.5, 0, 3.5},
                {{"body", {{"size", Vec3(1, height, 1)}, {"mass", 10.0}, {"upright", true}}}});
            const FieldValues pusher{{"motion", "character"},
                                     {"shape", "capsule"},
                                     {"size", Vec3(0.7, 1.8, 0.7)},
                                     {"mass", 80.0}};
            yard.place("Mover", {6.5, 0, 1.5}, {{"body", pusher}},
                       onceInTurn({{"move_to", {{"goal", Vec3(6.5, 0, 4.6)}, {"speed", 1.0}}}}));
            const auto world = exportedWorld(yard, 1);
            QVERIFY(watcherSees(*world));
            hashesOf(*world, 300);
            VERIFY_NEAR(world->pose(2).position.z, 5.5, 0.3);
            QCOMPARE(watcherSees(*world), height < 1.6);
        }
    }

    void anActorsOwnBodyHidesNothingFromItAndDoesNotHideIt() {
        Yard yard;
        const FieldValues tower{{"motion", "static"}, {"size", Vec3(2, 4, 2)}};
        yard.place("Tower", {3, 0, 5},
                   {{"body", tower}, {"sight", {}}, {"team", {{"team", Id("guards")}}}});
        yard.place("Keep", {9, 0, 5}, {{"body", tower}, {"team", {{"team", Id("intruders")}}}});
        QVERIFY(watcherSees(*exportedWorld(yard, 1)));
    }

    void aNoiseBehindAWallIsHeardOnlyIfTheWayRoundIsWithinItsRange() {
        // Straight it is 8 m, and hugging the gap's corners 10.9 m.
        for (const double range : {10.8, 12.5}) {
            Yard yard = standOff(range);
            yard.wall(6, {9});
            QCOMPARE(watcherHears(*exportedWorld(yard, 2)), range > 11);
        }
    }

    void aDoorStopsPathsSightSoundAndRaysOnTheSameTick() {
        Yard yard = standOff(30);
        yard.wall(6, {4, 5, 6});
        yard.add(ObjectKind::Door,
                 {{"position", Vec3(6.5, 0, 5.5)}, {"facing", 90.0}, {"size", Vec3(3, 2, 0.2)}});
        const auto world = exportedWorld(yard, 3);
        const auto letsThrough = [&] {
            const Vec3 from(2.5, 0, 5.5);
            const Vec3 to(9.5, 0, 5.5);
            const Vec3 up(0, 1, 0);
            const bool hasPath = world->pathCost(0, from, to).has_value();
            const bool hasRay = !world->castRay({from + up, to + up});
            world->step(Jobs());
            return std::vector{hasPath, hasRay, watcherSees(*world), watcherHears(*world)};
        };
        for (const bool opens : {false, true}) {
            world->carryOut(
                0, DoorOrder{"Door", opens ? DoorOrder::Change::Open : DoorOrder::Change::Close});
            QCOMPARE(letsThrough(), std::vector(4, !opens));
            QCOMPARE(letsThrough(), std::vector(4, opens));
        }
    }

    void paintedShadowHidesAndAThrownThingIsHeardWhereItLands() {
        Yard yard = standOff();
        yard.give({ObjectKind::Archetype, Id("watcher")}, {{"sight", {{"light", Id("light")}}}});
        Level& level = yard.project.levels.at(yard.level).edit();
        level.data.emplace(Id("light"), CellGrid(24, 12))
            .first->second.fill({{10, 5}, {10, 5}}, dataCell(0.0));
        yard.place("Stone", {4, 3, 9},
                   {{"body", {{"shape", "sphere"}, {"size", Vec3(0.2)}, {"impact_noise", 5.0}}}});
        const auto world = exportedWorld(yard, 0);
        QCOMPARE(storyOf(*world, 90, "Seen|Heard"), "48 Watcher: Heard: Stone at (4, 9)\n");
        world->teleport(1, {{9.5, 0, 5.5}});
        VERIFY_CONTAINS(storyOf(*world, 1), "Watcher: Seen: Foe at (9.5, 5.5)");
    }

    void screensAgreeWithTheShapesThatTheyStandFor() {
        QVERIFY(rc::check([] {
            const auto anyPoint = [] {
                return Vec3(pick(-60, 60), pick(-20, 20), pick(-60, 60)) / 7.3;
            };
            std::vector<Screen> all(pick(1, 30));
            Screens screens;
            for (Screen& screen : all) {
                screen = {{anyOf(std::array{ShapeKind::Box, ShapeKind::Sphere}),
                           Vec3(pick(1, 9), pick(1, 9), pick(1, 9)) / 2.0},
                          {anyPoint(), glm::normalize(Quat(1, anyPoint()))}};
                screens.add(screen);
            }
            screens.sort();
            const SightLine line{anyPoint(), anyPoint()};
            const double clear = screens.clearFraction(line);
            const auto isInside = [&](double share) {
                return std::ranges::any_of(all, [&](const Screen& screen) {
                    return screen.shape.contains(
                        screen.place.toOwn(glm::mix(line.from, line.to, share)));
                });
            };
            RC_ASSERT(clear == 1 || isInside(clear));
            for (int step = 0; step < 100 && clear > 0; ++step) {
                RC_ASSERT(!isInside(clear * step / 100));
            }
        }));
    }
};

SANDTABLE_TEST(BarriersTest);

} // namespace sandtable

#include "BarriersTest.moc"
