#include "sim/debug/TraceViews.h"
#include "tests/api/Games.h"
#include "tests/support/Projects.h"

namespace sandtable {

class TraceTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aTraceShowsWhatThePreviewShowsHoweverItArrives() {
        const Project project = loadSample("stealth");
        const auto bundle = compile(project, {Jobs()}).bundle();
        const Scratch folder;
        st::Run run = st::Run::world(bundleOf(project, {{"axes", "unreal"}}));
        run.trace(folder.file("run.sandtrace").c_str());
        stepTimes(run, 700);
        const std::string bytes = folder.read("run.sandtrace");
        GameTrace trace("run.sandtrace");
        for (std::size_t at = 0, size = 1; at < bytes.size();
             at += size, size = (size * 7 % 1000) + 1) {
            QVERIFY(trace.append(std::string_view(bytes).substr(at, size)));
        }
        QCOMPARE(trace.end(), 700);

        const TraceViews views(bundle);
        World world(bundle, 0, 0);
        const auto guard = static_cast<ActorIndex>(run.find("Yard guard")) - 1;
        world.watch(guard);
        Chronicler chronicler(guard, {});
        while (world.tick() < 700) {
            world.step(Jobs());
            chronicler.note(world);
            for (const Id& graph : {Id("guard"), Id("pursue")}) {
                const Frame traced = views.frameAt(trace, world.tick(), {graph, guard});
                QVERIFY(traced.activity == captureFrame(world, guard, graph).activity);
                QCOMPARE(traced.actors.size(), world.roster().size());
                VERIFY_NEAR(
                    traced.actors.at(traced.find(guard) - traced.actors.data()).where.pose.position,
                    world.pose(guard).position, 0.001);
            }
        }
        const auto spellsOf = [](const Chronicle& chronicle) {
            std::vector<std::tuple<std::int64_t, std::int64_t, std::string>> spells;
            for (const Spell& spell : chronicle.states.at(0)) {
                spells.emplace_back(spell.from, spell.until, spell.label);
            }
            return spells;
        };
        QVERIFY(spellsOf(chronicler.chronicle()).size() > 2);
        QCOMPARE(spellsOf(views.chronicleOf(trace, guard)), spellsOf(chronicler.chronicle()));
    }

    void aLoadForgetsTheFuture() {
        const Scratch folder;
        st::Run run = st::Run::hosted(GameKit().bundle());
        run.trace(folder.file("run.sandtrace").c_str());
        run.create("guard", {1, 0, 1});
        stepTimes(run, 5);
        const std::string saved = run.save();
        run.create("guard", {2, 0, 2});
        stepTimes(run, 20);
        run.load(saved);
        stepTimes(run, 3);
        GameTrace trace("");
        QVERIFY(trace.append(folder.read("run.sandtrace")));
        QCOMPARE(trace.end(), 8);
        QVERIFY(trace.momentOf(0, 8) != nullptr);
        QVERIFY(trace.momentOf(1, 8) == nullptr);
        QCOMPARE(resultOf([&] { run.trace(folder.file("no/such/folder").c_str()); }),
                 ST_ERROR_FILE);
    }

    void aFaultyLineIsNamedAndWhatCameBeforeStays() {
        GameTrace trace("run.sandtrace");
        const Result<void> read = trace.append(
            "\xef\xbb\xbf{\"format\": 1, \"kind\": \"trace\", \"tick_rate\": 60, \"level\": "
            "null}\r\n\r\n"
            "{\"tick\": 0, \"actors\": [{\"actor\": 1}]}\r\n"
            "{\"tick\": 1, \"gone\": [1], \"actors\": [{\"actor\": 2, \"position\": 3}]}\r\n");
        QVERIFY(!read);
        QCOMPARE(read.error().line, 4);
        QCOMPARE(read.error().path, "/actors/0/position");
        QCOMPARE(trace.end(), 1);
        QVERIFY(trace.momentOf(0, 2) != nullptr);
        QVERIFY(!trace.append("{\"tick\": 2}\n"));
    }
};

SANDTABLE_TEST(TraceTest);

} // namespace sandtable

#include "TraceTest.moc"
