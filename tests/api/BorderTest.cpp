#include "tests/api/Games.h"
#include "tests/support/Projects.h"

namespace sandtable {

class BorderTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void staleAndMadeUpHandlesAreRefused() {
        const st::Bundle bundle = GameKit().bundle();
        st_run stale{};
        {
            const st::Run run = st::Run::hosted(bundle);
            stale = run.handle();
            QCOMPARE(st_step(stale), ST_OK);
        }
        const st::Run later = st::Run::hosted(bundle);
        for (const st_run handle : {stale, st_run{}, st_run{1}, st_run{bundle.handle().id}}) {
            QCOMPARE(st_step(handle), ST_ERROR_HANDLE);
            QCOMPARE(st_end(handle), ST_ERROR_HANDLE);
        }
        QCOMPARE(st_bundle_close({later.handle().id}), ST_ERROR_HANDLE);
        QCOMPARE(st_destroy_actor(later.handle(), 7), ST_ERROR_HANDLE);
        st_value value{};
        const st_node forged{};
        QCOMPARE(st_read_port(&forged, "port", &value), ST_ERROR_HANDLE);
        QCOMPARE(later.info().tick, 0);
    }

    void aRunOutlivesItsBundle() {
        st::Run run = st::Run::hosted(bundleOf(loadSample("stealth")));
        stepTimes(run, 3);
        QCOMPARE(run.info(run.find("Yard guard")).graph, "guard");
    }

    void nullsAndWrongSizesAreRefusedByName() {
        const st::Bundle bundle = GameKit().bundle();
        st_run run{};
        QCOMPARE(st_create_hosted(nullptr, nullptr, &run), ST_ERROR_ARGUMENT);
        VERIFY_CONTAINS(st_error_message(), "`def` is null");
        const st_run_def unsized{.bundle = bundle.handle()};
        QCOMPARE(st_create_hosted(&unsized, nullptr, &run), ST_ERROR_ARGUMENT);
        VERIFY_CONTAINS(st_error_message(), "`size` of `def` is 0");
        QCOMPARE(run.id, 0U);
        QCOMPARE(resultOf([] { st::Bundle::open("no such file"); }), ST_ERROR_FILE);
    }

    void aRefusedCallChangesNothing() {
        st::Run run = st::Run::hosted(bundleOf(loadSample("stealth")));
        const st::Actor guard = run.find("Yard guard");
        const std::uint64_t before = run.hash();
        const double notANumber = std::numeric_limits<double>::quiet_NaN();
        const std::vector<std::pair<st_result, std::function<void()>>> calls{
            {ST_ERROR_NOT_FOUND, [&] { run.create("Gaurd"); }},
            {ST_ERROR_ARGUMENT, [&] { run.create("guard", {notANumber, 0, 0}); }},
            {ST_ERROR_ARGUMENT, [&] { run.create("guard", {}, {}, {{"sight.range", -1}}); }},
            {ST_ERROR_ARGUMENT, [&] { run.create("guard", {}, {}, {{"slots.count", 2}}); }},
            {ST_ERROR_TYPE,
             [&] { run.change(guard, {{"sight.angle", 10}, {"sight.range", "far"}}); }},
            {ST_ERROR_NOT_FOUND, [&] { run.change(guard, {{"patrol.route", "Nowhere"}}); }},
            {ST_ERROR_TYPE, [&] { run.set({"has_papers"}, 1); }},
            {ST_ERROR_TYPE, [&] { run.set({"sees_enemy", guard}, true); }},
            {ST_ERROR_NOT_FOUND, [&] { run.isRunning(guard, "Chsing"); }},
            {ST_ERROR_TYPE, [&] { run.send({"Seen", guard, {}, 3}); }},
            {ST_ERROR_ARGUMENT, [&] { run.addRoute("Store", {{1, 0, 1}}); }},
            {ST_ERROR_ARGUMENT, [&] { run.addRoute("New", {{1, 0, 1}}, {-1}); }},
            {ST_ERROR_NOT_FOUND, [&] { run.addSlots("Mine", {}); }},
            {ST_ERROR_ARGUMENT, [&] { run.damage(guard, notANumber); }},
            {ST_ERROR_SAVE, [&] { run.load("nonsense"); }},
            {ST_ERROR_UNSUPPORTED, [&] { run.teleport(guard, {}); }}};
        for (const auto& [expected, call] : calls) {
            QCOMPARE(resultOf(call), expected);
            QCOMPARE(run.hash(), before);
        }
        resultOf([&] { run.create("Gaurd"); });
        VERIFY_CONTAINS(st_error_message(), "but there is \"Guard\"");
    }

    void loadingListsEveryNodeThatIsUnbound() {
        GameKit kit;
        for (const char* name : {"Fire", "Hide", "Shout", "Unused"}) {
            kit.declareNode(name);
        }
        kit.addGuard({2, 0, 2},
                     {"sequence", {}, {{"custom:Fire"}, {"custom:Hide"}, {"custom:Shout"}}});
        st::Setup setup{.nodes = {{"Hide", {[](const st::Call&) { return st::Status::Success; }}}}};
        QCOMPARE(resultOf([&] { st::Run::hosted(kit.bundle(), setup); }), ST_ERROR_UNBOUND);
        VERIFY_CONTAINS(st_error_message(), "unbound: \"Fire\", \"Shout\".");
        setup.allowStandIns = true;
        QCOMPARE(st::Run::world(kit.bundle(), setup).unbound(),
                 (std::vector<std::string>{"Fire", "Shout"}));
    }

    void aCallbackCanReadButNotChange() {
        GameKit kit;
        kit.declareNode("Meddle");
        kit.addGuard({2, 0, 2}, {"custom:Meddle"});
        std::vector<st_result> results;
        st_run handle{};
        const auto meddle = [&](const st::Call&) {
            st_actor first = 0;
            results = {st_next_actor(handle, &first), st_destroy_actor(handle, first),
                       st_step(handle), st_end(handle)};
            return st::Status::Success;
        };
        st::Run run = st::Run::hosted(kit.bundle(), {.nodes = {{"Meddle", {meddle}}}});
        handle = run.handle();
        run.step();
        QCOMPARE(results,
                 (std::vector<st_result>{ST_OK, ST_ERROR_BUSY, ST_ERROR_BUSY, ST_ERROR_BUSY}));
    }

    void noExceptionCrossesTheBorder() {
        GameKit kit;
        kit.declareNode("Throw");
        kit.addGuard({2, 0, 2}, {"custom:Throw"});
        const st::Bundle bundle = kit.bundle();

        st::Run relayed =
            st::Run::hosted(bundle, {.nodes = {{"Throw", {[](const st::Call&) -> st::Status {
                                                    throw std::range_error("mine");
                                                }}}}});
        QVERIFY_THROWS_EXCEPTION(std::range_error, relayed.step());
        QCOMPARE(relayed.info().tick, 1);

        const st_node_def node{.size = sizeof(node),
                               .name = "Throw",
                               .tick = [](void*, const st_node*) -> std::int32_t { throw 1; }};
        const st_run_def def{
            .size = sizeof(def), .bundle = bundle.handle(), .nodes = &node, .node_count = 1};
        st_run run{};
        QCOMPARE(st_create_hosted(&def, nullptr, &run), ST_OK);
        const void* bytes = nullptr;
        std::size_t size = 0;
        QCOMPARE(st_save(run, &bytes, &size), ST_OK);
        QCOMPARE(st_step(run), ST_ERROR_INTERNAL);
        QCOMPARE(st_destroy_actor(run, 1), ST_ERROR_INTERNAL);
        QCOMPARE(st_load(run, bytes, size), ST_OK);
        QCOMPARE(st_destroy_actor(run, 1), ST_OK);
        QCOMPARE(st_end(run), ST_OK);
    }

    void anyOfTheBundleCanBeReadByPointer() {
        const st::Bundle bundle = bundleOf(loadSample("stealth"), {{"axes", "unreal"}});
        QCOMPARE(std::get<std::string>(bundle.get("/levels/0/id")), "warehouse");
        QCOMPARE(std::get<int>(bundle.get("/teams")), 2);
        QCOMPARE(std::get<double>(bundle.get("/levels/0/cells/width")), 40.0);
        QCOMPARE(vectorOf(bundle.point("/levels/0/doors/0/position")), Vec3(3500, 650, 0));
        for (const char* pointer :
             {"levels", "/levels/1", "/levels/-1", "/levels/0x", "/name/0", "/"}) {
            QCOMPARE(resultOf([&] { bundle.get(pointer); }), ST_ERROR_NOT_FOUND);
        }
        QCOMPARE(resultOf([&] { bundle.point("/name"); }), ST_ERROR_TYPE);
    }

    void aBundleWithAnyNumberSpoiledIsRefusedWithItsPathOrRuns() {
        const std::string text = exportText(loadSample("stealth"));
        QVERIFY(rc::check([&] {
            const std::size_t first =
                text.find_first_of("0123456789", pick(0, std::ssize(text) - 400));
            const std::size_t end = text.find_first_not_of("0123456789.", first);
            const std::string spoiled = std::string(text).replace(
                first, end - first,
                anyOf(std::array{"-1", "7", "70000", "1e300", "0.5", "null", "[]"}));
            try {
                st::Run run = st::Run::hosted(st::Bundle::parse(spoiled));
                stepTimes(run, 5);
            } catch (const st::Error& error) {
                RC_ASSERT(error.result() == ST_ERROR_BUNDLE);
                RC_ASSERT(error.path().starts_with('/') ||
                          std::string(error.what()).find("json.syntax") != std::string::npos);
            }
        }));
    }
};

SANDTABLE_TEST(BorderTest);

} // namespace sandtable

#include "BorderTest.moc"
