#include "app/threads/ThreadPool.h"
#include "tests/sim/Yard.h"
#include "tests/support/Testing.h"

#include <set>

namespace sandtable {
namespace {

/// The contacts and trigger entries that have begun and not ended.
class OpenPairs {
public:
    /// False if one began twice, ended without having begun, or outlived one of its actors.
    bool follow(const World& world) {
        using enum BuiltInEvent;
        return std::ranges::all_of(world.events(), [this](const WorldEvent& event) {
            const bool isTrigger = event.is(TriggerEntered) || event.is(TriggerLeft);
            const Pair pair{event.actor, event.other, isTrigger ? event.payload.x : -1};
            if (event.is(ContactBegan) || event.is(TriggerEntered)) {
                ++begun[isTrigger ? 1 : 0];
                return m_open.insert(pair).second;
            }
            if (event.is(ContactEnded) || event.is(TriggerLeft)) {
                return m_open.erase(pair) == 1;
            }
            return !event.is(Destroyed) || std::ranges::none_of(m_open, [&](const Pair& open) {
                return std::get<0>(open) == event.actor || std::get<1>(open) == event.actor;
            });
        });
    }

    std::size_t size() const { return m_open.size(); }
    std::array<int, 2> begun{};

private:
    using Pair = std::tuple<std::optional<ActorIndex>, std::optional<ActorIndex>, double>;
    std::set<Pair> m_open;
};

/// Anything that a game might do between two ticks.
void meddle(World& world, SplitMix64& random) {
    const auto any = [&](const auto& items) { return &items[random.next() % items.size()]; };
    const ActorIndex actor = *any(world.roster().actors());
    const Id component(any(componentTypes())[0]->id);
    const Id& archetype = any(world.bundle().archetypes)->id;
    const Vec3 trigger = world.level().triggers.front().fields.get<Vec3>("position");
    const Vec3 place =
        (random.next() % 5 == 0 ? trigger : world.pose(*any(world.roster().actors())).position) +
        Vec3(0.2, 0.5, 0.1);
    switch (random.next() % 8) {
    case 0:
        world.destroy(actor);
        break;
    case 1:
        world.changeComponent({actor, ComponentOrder::Kind::Add, &component, &archetype});
        break;
    case 2:
        world.changeComponent({actor, ComponentOrder::Kind::Remove, &component});
        break;
    case 3:
        world.teleport(actor, {place});
        break;
    case 4:
        world.setParent(actor, *any(world.roster().actors()));
        break;
    case 5:
        world.push({actor, {40, 60, -30}, static_cast<std::int64_t>(random.next() % 3) * 40});
        break;
    default:
        world.spawn({&archetype, place, {0, 0, 1}, {1, 0, 0}, random.next() % 4 == 0}, actor);
    }
}

} // namespace

class EventsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theHostHearsATicksEventsInAFixedOrderAndBrainsOnTheNext() {
        Yard yard;
        yard.declare(ObjectKind::Key, "who", {{"type", "actor"}});
        const Id hello = yard.declare(ObjectKind::Event, "Hello");
        const Id chime = yard.declare(ObjectKind::Event, "Chime", {{"type", "int"}});
        const Id egg = yard.define("Egg", {});
        yard.place("Ear", {2, 0, 2}, {},
                   TreeSpec{"parallel",
                            {},
                            {onEach(Id("level_loaded"), "loaded"), onEach(Id("started"), "started"),
                             onEach(hello, "hello"), onEach(chime, "chime")}});
        yard.place(
            "Egg layer", {5, 0, 5},
            {{"body", {{"velocity", Vec3(0, -10, 0)}}}, {"health", {{"impact_damage", 1.0}}}},
            onceInTurn({{"spawn", {{"archetype", egg}, {"position", Vec3(6, 0, 0)}}},
                        {"send_event", {{"event", hello}, {"to", "everyone"}}}}));
        yard.add(ObjectKind::Trigger, {{"position", Vec3(5, 0, 5)}});
        yard.add(ObjectKind::Timer, {{"event", chime}, {"payload", 3}, {"delay", 0.01}});
        yard.add(ObjectKind::Spawner, {{"archetype", egg}, {"delay", 0.01}});
        const QString story = QString::fromStdString(storyOf(*exportedWorld(yard, 0), 2));
        QCOMPARE(
            QString(story).remove(QRegularExpression("(?<=Damaged): [0-9.]+|, at [0-9.]+ m/s")),
            "0 Ear: loaded nobody\n"
            "0 Ear: started nobody\n"
            "0 Everyone: Level loaded\n"
            "0 Everyone: Started\n"
            "0 Everyone: Hello, from Egg layer\n"
            "0 Egg #1: Spawned by Egg layer\n"
            "0 Egg layer: Contact began with the level\n"
            "0 Egg layer: Damaged\n"
            "0 Egg layer: Trigger entered: Trigger\n"
            "0 Egg #2: Spawned\n"
            "0 Everyone: Chime: 3\n"
            "1 Ear: hello Egg layer\n"
            "1 Ear: chime nobody\n");
    }

    void bothBodiesHearOfAContactEachWithTheOtherAsSender() {
        Yard yard;
        yard.declare(ObjectKind::Key, "who", {{"type", "actor"}});
        for (const auto& [name, x, speed] : {std::tuple{"A", 4, 3}, {"B", 6, 0}}) {
            yard.place(name, Vec3(x, 2, 5),
                       {{"body", {{"gravity_scale", 0.0}, {"velocity", Vec3(speed, 0, 0)}}}},
                       onEach(Id("contact_began"), "met"));
        }
        const QString story = QString::fromStdString(storyOf(*exportedWorld(yard, 0), 25, "met"));
        QCOMPARE(QString(story).remove(QRegularExpression("[0-9]+ ")), "A: met B\nB: met A\n");
    }

    void aTriggerGoesByExactShapesNotByTheBoxesRoundThem() {
        const auto isInside = [](const Vec3& position, const Yard::Parts& parts) {
            Yard yard;
            yard.place("Thing", position, parts);
            yard.add(ObjectKind::Trigger,
                     {{"position", Vec3(10, 0, 6)}, {"size", Vec3(4, 2, 4)}, {"facing", 45.0}});
            return exportedWorld(yard, 1)->triggers().isOccupied(0);
        };
        // Its faces are 2 m from its middle, and face along the diagonals.
        const auto atDistance = [](double metres) {
            return Vec3(10, 0, 6) + (Vec3(1, 0, 1) * metres / std::numbers::sqrt2);
        };
        const Yard::Parts ball{{"body", {{"shape", "sphere"}, {"motion", "static"}}}};
        QVERIFY(isInside(atDistance(2.49), ball));
        QVERIFY(!isInside(atDistance(2.51), ball));
        QVERIFY(isInside(atDistance(1.99), {}));
        QVERIFY(!isInside(atDistance(2.01), {}));
        QVERIFY(!isInside({10, 2.01, 6}, ball));
    }

    void aTriggerSendsItsOwnEventsForItsTeamAlsoWhenOneIsDestroyedInside() {
        Yard yard;
        yard.declare(ObjectKind::Key, "who", {{"type", "actor"}});
        const Id in = yard.declare(ObjectKind::Event, "In");
        const Id out = yard.declare(ObjectKind::Event, "Out", {{"type", "actor"}});
        const ObjectRef alarm = yard.place("Alarm", {1, 0, 1}, {}, onEach(out, "left:"));
        yard.place("Thief", {10, 0, 6}, {{"team", {{"team", Id("intruders")}}}},
                   onceInTurn({waitFor(0.5), {"despawn"}}));
        yard.place("Cat", {10, 0, 6}, {});
        yard.add(ObjectKind::Trigger, {{"position", Vec3(10, 0, 6)},
                                       {"on_enter", in},
                                       {"on_leave", out},
                                       {"receiver", alarm.id},
                                       {"team", Id("intruders")}});
        QCOMPARE(storyOf(*exportedWorld(yard, 0), 40, "Thief|Cat"),
                 "0 Thief: Trigger entered: Trigger\n"
                 "0 Alarm: In, from Thief\n"
                 "30 Thief: Trigger left: Trigger\n"
                 "30 Alarm: Out: Thief, from Thief\n"
                 "30 Thief: Destroyed\n"
                 "31 Alarm: left: Thief\n");
    }

    void timersKeepTheirTimesAndReachOnlyTheirAudience() {
        Yard yard;
        yard.declare(ObjectKind::Key, "who", {{"type", "actor"}});
        const Id bell = yard.declare(ObjectKind::Event, "Bell");
        yard.place("Ours", {1, 0, 1}, {{"team", {{"team", Id("guards")}}}}, onEach(bell, "rang"));
        const ObjectRef other = yard.place("Theirs", {2, 0, 1}, {}, onEach(bell, "rang"));
        yard.add(ObjectKind::Timer, {{"event", bell},
                                     {"to", "team"},
                                     {"team", Id("guards")},
                                     {"delay", 0.0},
                                     {"interval", 0.5},
                                     {"count", 3}});
        yard.add(ObjectKind::Timer,
                 {{"event", bell}, {"to", "actor"}, {"receiver", other.id}, {"delay", 2.0}});
        QCOMPARE(storyOf(*exportedWorld(yard, 0), 300, "rang"),
                 "0 Ours: rang nobody\n30 Ours: rang nobody\n60 Ours: rang nobody\n"
                 "120 Theirs: rang nobody\n");
    }

    void aSpawnerWaitsForItsEventAndForRoom() {
        Yard yard;
        const Id go = yard.declare(ObjectKind::Event, "Go");
        const Id fly = yard.define("Fly", {}, TreeSpec{"sequence", {}, {waitFor(1), {"despawn"}}});
        yard.add(ObjectKind::Timer, {{"event", go}, {"count", 2}, {"interval", 5.0}});
        yard.add(ObjectKind::Spawner, {{"archetype", fly},
                                       {"starts_on", go},
                                       {"count", 3},
                                       {"most_alive", 2},
                                       {"delay", 0.5},
                                       {"interval", 0.1},
                                       {"scatter", 2.0},
                                       {"position", Vec3(9, 0, 6)}});
        const auto world = exportedWorld(yard, 0);
        QCOMPARE(storyOf(*world, 400, "Spawned"),
                 "89 Fly #1: Spawned\n95 Fly #2: Spawned\n156 Fly #3: Spawned\n"
                 "389 Fly #4: Spawned\n395 Fly #5: Spawned\n");
        QVERIFY(world->pose(3).position != world->pose(4).position);
        VERIFY_NEAR(world->pose(3).position, Vec3(9, 0, 6), 2.0);
    }

    void aSpawnersActorsWalkItsRoute() {
        Yard yard;
        yard.addGraph(Id("walk"), {"patrol"});
        yard.give({ObjectKind::Archetype, Id("guard")}, {{"brain", {{"graph", Id("walk")}}}});
        addRoute(yard.project, {ObjectKind::Route, Id("r"), yard.level}, {{8, 0, 3}}, {});
        yard.add(ObjectKind::Spawner,
                 {{"archetype", Id("guard")}, {"route", Id("r")}, {"position", Vec3(3, 0, 3)}});
        VERIFY_NEAR(exportedWorld(yard, 300)->pose(0).position, Vec3(8, 0, 3), 0.05);
    }

    void whateverIsDoneEachBeginningHasOneEndAndEveryCheckpointRepeatsTheRest() {
        Project project = loadSample("physics");
        setField(project, objectNamed(project, ObjectKind::Trigger, "Plate"), triggerDescriptor(),
                 "team", Id());
        const auto bundle = bundleOf(project);
        std::array<int, 2> begun{};
        for (std::uint64_t seed = 0; seed < 8; ++seed) {
            World straight(bundle, 0, seed);
            auto resumed = std::make_unique<World>(bundle, 0, seed);
            std::array random{SplitMix64(seed), SplitMix64(seed)};
            OpenPairs pairs;
            while (straight.tick() < 420) {
                if (straight.tick() % 3 == 0) {
                    meddle(straight, random[0]);
                    meddle(*resumed, random[1]);
                }
                if (straight.isAtCheckpoint()) {
                    const std::string state = resumed->saveState();
                    // By turns into a new world, and into the one that was running.
                    resumed = straight.tick() % 120 == 0 ? std::make_unique<World>(bundle, 0, 99)
                                                         : std::move(resumed);
                    QVERIFY(resumed->restoreState(state));
                }
                straight.step(Jobs());
                resumed->step(Jobs());
                const QByteArray where =
                    QString("seed %1, tick %2").arg(seed).arg(straight.tick()).toUtf8();
                QVERIFY2(straight.events() == resumed->events(), where);
                QVERIFY2(straight.stateHash() == resumed->stateHash(), where);
                QVERIFY2(pairs.follow(*resumed), where);
            }
            QVERIFY(pairs.size() > 0);
            begun = {begun[0] + pairs.begun[0], begun[1] + pairs.begun[1]};
        }
        QVERIFY2(begun[0] > 1000 && begun[1] > 50,
                 qPrintable(QString("%1, %2").arg(begun[0]).arg(begun[1])));
    }

    void hashesAgreeOnOneTwoAndEightThreadsWhileHundredsComeAndGo() {
        const auto bundle = bundleOf(loadSample("physics"));
        const std::size_t swarm = indexOfId(bundle->levels, Id("swarm")).value_or(0);
        World alone(bundle, swarm, 4);
        const std::vector<std::uint64_t> expected = hashesOf(alone, 600, ThreadPool(1));
        QVERIFY(alone.roster().size() > 2 * batchSize);
        QVERIFY(alone.brains().nextActor() > alone.roster().size() + 20);
        for (const int threads : {2, 8}) {
            World pooled(bundle, swarm, 4);
            QCOMPARE(hashesOf(pooled, 600, ThreadPool(threads)), expected);
        }
        World unruly(bundle, swarm, 4);
        QCOMPARE(hashesOf(unruly, 600, UnrulyJobs()), expected);
    }
};

SANDTABLE_TEST(EventsTest);

} // namespace sandtable

#include "EventsTest.moc"
