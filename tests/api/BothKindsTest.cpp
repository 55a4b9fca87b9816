#include "tests/api/Games.h"
#include "tests/support/Projects.h"

namespace sandtable {
namespace {

/// A run of whichever kind the test is on.
struct Played {
    explicit Played(const st::Bundle& bundle, const st::Setup& setup = {})
        : run(make(bundle, setup, game)) {}

    static st::Run make(const st::Bundle& bundle, const st::Setup& setup, WalkingGame& game) {
        QFETCH_GLOBAL(const bool, isHosted);
        return isHosted ? st::Run::hosted(bundle, setup, game.host())
                        : st::Run::world(bundle, setup);
    }
    void step(int ticks = 1) { game.step(run, ticks); }

    WalkingGame game;
    st::Run run;
};

} // namespace

class BothKindsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() {
        QTest::addColumn<bool>("isHosted");
        QTest::newRow("hosted") << true;
        QTest::newRow("world") << false;
    }

    void allFourScopesCanBeReadAndSet() {
        GameKit kit;
        kit.declareKey("own", "int", "actor");
        kit.declareKey("motto", "string", "actor");
        kit.declareKey("alarm", "string", "team");
        kit.declareKey("places", "vector", "world", true);
        kit.addGraph(Id("inner"), waitFor(9));
        kit.project.graphs.at(Id("inner")).edit().keys[Id("k")] = {
            "local", {{{"type", "float"}, {"initial", 2.0}}}};
        const Id top = kit.addGuard({2, 0, 2}, {"subgraph", {{"graph", Id("inner")}}}).id;
        kit.project.graphs.at(top).edit().keys[Id("k")] = {"local", {{{"type", "float"}}}};
        Played game(kit.bundle());
        st::Run& run = game.run;
        const st::Actor first{1};
        const st::Actor second = run.create("guard", {4, 0, 4}, {}, {{"own", 5}});

        run.set({"own", first}, 3);
        QCOMPARE(std::get<int>(run.get({"own", first})), 3);
        QCOMPARE(std::get<int>(run.get({"own", second})), 5);
        run.set({"alarm", {}, run.info(first).team}, "Feu à l'est");
        QCOMPARE(std::get<std::string>(run.get({"alarm", second})), "Feu à l'est");
        run.setList({"places"}, {st::Vector{1, 2, 3}, st::Vector{4, 5, 6}});
        QCOMPARE(vectorOf(std::get<st::Vector>(run.getList({"places", first}).at(1))),
                 Vec3(4, 5, 6));
        run.set({"local", first}, 7);
        QCOMPARE(std::get<double>(run.get({"local", first})), 7.0);
        QCOMPARE(std::get<double>(run.get({"local", first, nullptr, "Subgraph"})), 2.0);

        QCOMPARE(resultOf([&] { run.get({"own"}); }), ST_ERROR_ARGUMENT);
        QCOMPARE(resultOf([&] { run.get({"places"}); }), ST_ERROR_TYPE);
        QCOMPARE(
            resultOf([&] { run.setList({"places"}, std::vector<st::Value>(9, st::Vector{})); }),
            ST_ERROR_LIMIT);

        const std::uint64_t before = run.hash();
        QCOMPARE(resultOf([&] { run.change(first, {{"motto", "new text"}, {"Sight.rang", 1}}); }),
                 ST_ERROR_NOT_FOUND);
        QCOMPARE(run.hash(), before);
    }

    void eventsGoInAndComeOut() {
        GameKit kit;
        kit.declareKey("got", "int", "actor");
        kit.declare(&Settings::events, "ping", {{"type", "int"}});
        kit.declare(&Settings::events, "pong", {{"type", "int"}});
        kit.addGuard({2, 0, 2},
                     {"sequence",
                      {},
                      {{"wait_for_event", {{"event", Id("ping")}, {"payload_key", Binding{"got"}}}},
                       {"send_event", {{"event", Id("pong")}, {"payload", Binding{"got + 1"}}}},
                       {"log", {{"message", "answered"}}}}});
        Played game(kit.bundle());
        game.step();
        game.run.send({"ping", {}, {}, 41});
        game.step();
        kit.declare(&Settings::events, "added");
        game.run.reload(kit.bundle()); // The step's events are still to be had.
        const std::vector<st::Event> events = game.run.events();
        QCOMPARE(events.size(), 2U);
        QCOMPARE(events[1].name, "pong");
        QCOMPARE(events[1].other, st::Actor{1});
        QCOMPARE(std::get<int>(events[1].payload), 42);
        QVERIFY(game.run.events().empty());
        QCOMPARE(game.run.log().at(0).text, "answered");
    }

    void aBoundNodeStartsKeepsStateAndIsStoppedWithItsActor() {
        GameKit kit;
        kit.declareKey("count", "int", "world");
        kit.declareNode("Count", "action", {{"step", "int", "in"}, {"total", "int", "out"}});
        kit.addGuard({2, 0, 2},
                     {"custom:Count", {}, {}, "", {{"step", 3}, {"total", Binding{"count"}}}});
        std::string calls;
        const st::Node node{[](const st::Call& call) {
                                call.write("total",
                                           call.state<int>() += std::get<int>(call.read("step")));
                                return st::Status::Running;
                            },
                            [&](const st::Call&) { calls += "start "; },
                            [&](const st::Call&) { calls += "stop"; }, sizeof(int)};
        Played game(kit.bundle(), {.nodes = {{"Count", node}}});
        game.step(2);
        game.run.load(game.run.save());
        game.step(2);
        QCOMPARE(std::get<int>(game.run.get({"count"})), 12);
        game.run.destroy(st::Actor{1});
        QCOMPARE(calls, "start stop");
        QVERIFY(game.run.actors().empty());
    }

    void anAddedRouteAndAddedSlotsAreUsedSavedAndReloaded() {
        GameKit kit;
        kit.declare(&Settings::tags, "Post");
        kit.addGraph(Id("walk"), {"patrol", {{"speed", 4.0}}});
        kit.addGraph(Id("work"), onceInTurn({{"claim",
                                              {{"tag", Id("Post")}},
                                              {{"use", {{"duration", 100.0}, {"speed", 4.0}}}}}}));
        Played game(kit.bundle());
        st::Run& run = game.run;
        run.addRoute("Beat", {{9, 0, 2}, {2, 0, 2}}, {100});
        run.addSlots("Post", {9, 0, 6});
        const st::Actor walker =
            run.create("guard", {2, 0, 2}, {}, {{"brain.graph", "walk"}, {"patrol.route", "Beat"}});
        const st::Actor worker = run.create("guard", {2, 0, 6}, {}, {{"brain.graph", "work"}});
        game.step(20);
        kit.project.graphs.at(Id("walk")).edit().nodes.begin()->second.fields.values["speed"] = 3.0;
        run.reload(kit.bundle());

        Played loaded(kit.bundle());
        loaded.run.load(run.save());
        loaded.game.bodies = game.game.bodies;
        game.step(240);
        loaded.step(240);
        QCOMPARE(loaded.run.hash(), run.hash());
        VERIFY_NEAR(vectorOf(run.info(walker).state.position), Vec3(9, 0, 2), 0.3);
        VERIFY_NEAR(vectorOf(run.info(worker).state.position), Vec3(9, 0, 6), 0.3);
    }

    void aReloadKeepsOverridesAndTakesTheRest() {
        GameKit kit;
        kit.declareKey("seen", "bool", "actor");
        kit.addGraph(Id("look"),
                     {"set", {{"key", Binding{"seen"}}, {"value", Binding{"sees_enemy"}}}});
        kit.declare(&Settings::teams, "Thieves");
        Components& guard = kit.project.archetypes.at(Id("guard")).edit().components;
        guard["sight"].values = {{"range", 1.0}, {"angle", 10.0}};
        Played game(kit.bundle());
        const st::Actor looker =
            game.run.create("guard", {2, 0, 2}, {}, {{"brain.graph", "look"}, {"sight.range", 9}});
        game.run.create(nullptr, {6, 0, 6}, {}, {{"team.team", "Thieves"}});
        game.step(2);
        QVERIFY(!std::get<bool>(game.run.get({"seen", looker})));
        kit.project.archetypes.at(Id("guard")).edit().components["sight"].values["angle"] = 180.0;
        game.run.reload(kit.bundle());
        game.step(2);
        QVERIFY(std::get<bool>(game.run.get({"seen", looker})));
        QCOMPARE(std::get<double>(game.run.get({"suspicion", looker})), 1.0);

        kit.project.settings.edit().properties.values["tick_rate"] = 30;
        const std::uint64_t before = game.run.hash();
        QCOMPARE(resultOf([&] { game.run.reload(kit.bundle()); }), ST_ERROR_BUNDLE);
        QCOMPARE(game.run.hash(), before);
    }

    void aSaveAtAnyTickGoesOnAsTheRunDoes() {
        for (const char* sample : {"stealth", "rts", "physics"}) {
            const st::Bundle bundle = bundleOf(loadSample(sample));
            Played game(bundle, {.seed = 5, .allowStandIns = true});
            for (const int ticks : {0, 97, 230}) {
                game.step(ticks);
                Played loaded(bundle, {.allowStandIns = true});
                loaded.run.load(game.run.save());
                loaded.game.bodies = game.game.bodies;
                game.step(70);
                loaded.step(70);
                QCOMPARE(loaded.run.hash(), game.run.hash());
            }
        }
    }

    void aSaveThatIsDamagedOrOfAnotherRunIsRefused() {
        const st::Bundle bundle = bundleOf(loadSample("stealth"));
        Played game(bundle);
        game.step(5);
        const std::string saved = game.run.save();
        QVERIFY(rc::check([&] {
            std::string spoiled = saved.substr(0, saved.size() - pick(0, 2));
            spoiled[pick(0, std::ssize(spoiled))] ^= 0x40;
            RC_ASSERT(resultOf([&] { game.run.load(spoiled); }) == ST_ERROR_SAVE);
        }));
        QCOMPARE(resultOf([&] { Played(GameKit().bundle()).run.load(saved); }), ST_ERROR_SAVE);
        VERIFY_CONTAINS(st_error_message(), "another export");
        QFETCH_GLOBAL(const bool, isHosted);
        st::Run other = isHosted ? st::Run::world(bundle) : st::Run::hosted(bundle);
        QCOMPARE(resultOf([&] { other.load(saved); }), ST_ERROR_SAVE);
        VERIFY_CONTAINS(st_error_message(), "other kind of run");
    }

    void threadsChangeNoResult() {
        const st::Bundle bundle = bundleOf(loadSample("rts"));
        int spread = 0;
        Played alone(bundle);
        Played threaded(bundle, {.parallelFor = [&](std::size_t count, const auto& task) {
                            ++spread;
                            UnrulyJobs().run(count, task);
                        }});
        alone.step(120);
        threaded.step(120);
        QVERIFY(spread > 0);
        QCOMPARE(threaded.run.hash(), alone.run.hash());
    }
};

SANDTABLE_TEST(BothKindsTest);

} // namespace sandtable

#include "BothKindsTest.moc"
