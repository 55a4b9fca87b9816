#include "project/edits/CharacterEdits.h"
#include "sandtable/grid_paths.h"
#include "sim/World.h"
#include "tests/api/Games.h"

#include "tests/support/Projects.h"
#include <fmt/format.h>

namespace sandtable {
namespace {

/// From one corner to the other, by relaxing every step until none gets cheaper.
double cheapestAcross(const std::vector<double>& costs, int side) {
    std::vector best(costs.size(), std::numeric_limits<double>::infinity());
    best[0] = 0;
    for (std::size_t pass = 0; pass < costs.size(); ++pass) {
        for (int from = 0; from < side * side; ++from) {
            for (int to = 0; to < side * side; ++to) {
                const int apart =
                    std::abs((from / side) - (to / side)) + std::abs((from % side) - (to % side));
                if (apart == 1 && costs[to] > 0) {
                    best[to] = std::min(best[to], best[from] + ((costs[from] + costs[to]) / 2));
                }
            }
        }
    }
    return best.back();
}

} // namespace

class HostingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theWholeWorldGivesThePreviewsHashUnderEveryPreset() {
        const Project project = loadSample("stealth");
        World preview(compile(project, {Jobs()}).bundle(), 0, 9);
        while (preview.tick() < 400) {
            preview.step(Jobs());
        }
        for (const std::string_view preset : axisPresetNames) {
            st::Run run =
                st::Run::world(bundleOf(project, {{"axes", std::string(preset)}}), {.seed = 9});
            stepTimes(run, 400);
            QCOMPARE(run.hash(), preview.stateHash());
        }
    }

    void anLShapedRoomIsNotMirrored_data() {
        QTest::addColumn<QString>("preset");
        QTest::addColumn<int>("upAxis");
        QTest::addColumn<bool>("isLeftHanded");
        QTest::addColumn<double>("unit");
        QTest::newRow("ours") << "sandtable" << 1 << false << 1.0;
        QTest::newRow("Godot") << "godot" << 1 << false << 1.0;
        QTest::newRow("Unity") << "unity" << 1 << true << 1.0;
        QTest::newRow("Unreal") << "unreal" << 2 << true << 100.0;
        QTest::newRow("a screen") << "2d" << 2 << true << 32.0;
        QTest::newRow("a plot") << "2d_y_up" << 2 << false << 32.0;
    }
    void anLShapedRoomIsNotMirrored() {
        QFETCH(const QString, preset);
        QFETCH(const int, upAxis);
        QFETCH(const bool, isLeftHanded);
        QFETCH(const double, unit);
        // Down the screen and then to the right is a left turn.
        LevelKit kit({"..####", "..####", "..####", "......", "......"});
        kit.addGuard({1, 0, 0.5}, moveTo({5.5, 0, 4}));
        WalkingGame game;
        st::Run run = st::Run::hosted(bundleOf(kit.project, {{"axes", preset.toStdString()}}), {},
                                      game.host());
        run.step();
        const auto& [state, move] = game.bodies.at(st::Actor{1});
        QCOMPARE(move.speed, 4 * unit);
        const st::Path path = run.findPath(st::Actor{1}, state.position, move);
        const Vec3 start = vectorOf(path.points.front().position);
        const Vec3 corner = vectorOf(path.points.at(1).position);
        const Vec3 end = vectorOf(path.points.back().position);
        QCOMPARE(glm::distance(start, end), glm::length(Vec2(4.5, 3.5)) * unit);
        QCOMPARE(glm::cross(corner - start, end - corner)[upAxis] < 0, isLeftHanded);
    }

    void theStealthGuardsPatrolInvestigateAndChaseInAnyGamesSpace() {
        for (const char* preset : {"sandtable", "unreal", "2d_y_up"}) {
            WalkingGame game;
            st::Run run = st::Run::hosted(bundleOf(loadSample("stealth"), {{"axes", preset}}), {},
                                          game.host());
            const st::Actor guard = run.find("Yard guard");
            std::set<std::string> states;
            for (int tick = 0; tick < 1800; ++tick) {
                game.step(run);
                for (const char* state : {"Patrolling", "Investigating", "Chasing"}) {
                    if (run.isRunning(guard, state)) {
                        states.insert(state);
                    }
                }
            }
            QCOMPARE(states.size(), 3U);
        }
    }

    void theGamesAnswersComeBeforeTheLevels() {
        const st::Bundle bundle = bundleOf(loadSample("stealth"), {{"contents", "ai_alone"}});
        const auto eventsWith = [&](const st::Host& host) {
            st::Run run = st::Run::hosted(bundle, {}, host);
            const st::Actor guard = run.create("guard", {}, {}, {{"sight.notice_time", 0}});
            run.makeNoise({5, 0, 0}, 8, run.create("intruder", {5, 0, 0}));
            std::string names;
            for (int tick = 0; tick < 30; ++tick) {
                run.step();
                for (const st::Event& event : run.events()) {
                    names +=
                        event.actor == guard && event.name != "Spawned" ? event.name + ' ' : "";
                }
            }
            return names;
        };
        QCOMPARE(eventsWith({}), "Seen Heard ");
        QCOMPARE(eventsWith({.lineOfSight = [](auto...) { return false; }}), "Heard ");
        QCOMPARE(eventsWith({.soundDistance = [](auto...) { return 8.5; }}), "Seen ");
        QCOMPARE(eventsWith({.paintedValue =
                                 [](const char* layer, const st::Vector&, double& value) {
                                     value = 0;
                                     return std::string_view(layer) == "light";
                                 }}),
                 "Heard ");
        QCOMPARE(resultOf([&] { st::Run::world(bundle); }), ST_ERROR_NOT_FOUND);
    }

    void whatBrainsWantOfTheGameIsPolledAsOrders() {
        GameKit kit;
        kit.add(ObjectKind::Door, {{"position", Vec3(6, 0, 4)}, {"open", false}});
        const std::string door = kit.project.levels.at(kit.level)->doors->begin()->second.name;
        kit.addGuard({2, 0, 2},
                     onceInTurn({{"damage", {{"amount", 7.0}}}, {"set_door", {{"door", door}}}}));
        st::Run run = st::Run::hosted(kit.bundle());
        QVERIFY(!run.door(door.c_str()).is_open);
        run.step();
        run.reload(kit.bundle());
        const std::vector<st_order> orders = run.orders();
        QCOMPARE(orders.size(), 2U);
        QCOMPARE(std::tuple(orders[0].kind, orders[0].target, orders[0].amount),
                 std::tuple(ST_ORDER_DAMAGE, 1U, 7.0));
        QCOMPARE(std::tuple(orders[1].kind, orders[1].change, orders[1].name),
                 std::tuple(ST_ORDER_DOOR, ST_DOOR_OPEN, door));
        QVERIFY(run.door(door.c_str()).is_open);
    }

    void aClipIsAnOrderAndItsNodeRunsAsLongWithNoAnimator() {
        GameKit kit;
        addBasicPerson(kit.project, "Person");
        const TreeSpec wave{"play_clip",
                            {{"clip", objectNamed(kit.project, ObjectKind::Clip, "Wave").id}}};
        kit.addGuard({2, 0, 2}, onceInTurn({wave, {"timeout", {{"duration", 0.5}}, {wave}}}));
        st::Run run = st::Run::hosted(kit.bundle());
        std::string story;
        for (int tick = 0; tick < 200; ++tick) {
            run.step();
            for (const st_order& order : run.orders()) {
                QCOMPARE(order.kind, ST_ORDER_CLIP);
                story += fmt::format("{}:{}:{} ", tick, order.name, order.amount);
            }
        }
        QCOMPARE(story, "0:Wave:2 120:Wave:2 150::0 ");
    }

    void aDoorThatIsLockedOpensAndHasAWayOnlyForThoseWithAKey() {
        WalkingGame game;
        st::Run run = st::Run::hosted(bundleOf(loadSample("stealth")), {}, game.host());
        const st_move intoGuardRoom{.goal = {35, 0, 3.5}};
        QCOMPARE(run.findPath(run.find("Intruder"), {35, 0, 9}, intoGuardRoom).outcome,
                 ST_MOVE_UNREACHABLE);
        QCOMPARE(run.findPath(run.find("Store guard"), {35, 0, 9}, intoGuardRoom).outcome,
                 ST_MOVE_ARRIVED);
        std::string history;
        for (int tick = 0; tick < 400; ++tick) {
            game.step(run);
            for (const st_order& order : run.orders()) {
                history += std::string_view(order.name) == "Guard room door"
                               ? std::to_string(order.change)
                               : "";
            }
        }
        QCOMPARE(history, std::to_string(ST_DOOR_OPEN) + std::to_string(ST_DOOR_CLOSE));
    }

    void gridSearchAloneFindsTheCheapestWay() {
        QVERIFY(rc::check([] {
            const int side = pick(2, 9);
            std::vector<double> costs(static_cast<std::size_t>(side) * side);
            std::ranges::generate(costs, [] { return anyOf(std::array{0.0, 1.0, 1.0, 1.0, 3.0}); });
            costs.front() = costs.back() = 1;
            const double cheapest = cheapestAcross(costs, side);
            const grid::Way way = grid::Paths(side, side, costs, grid::Diagonals::None)
                                      .find({0, 0}, {side - 1, side - 1});
            RC_ASSERT(way.isComplete == std::isfinite(cheapest));
            RC_ASSERT((way.isComplete ? std::abs(way.cost - cheapest) : way.corners.size()) < 1e-6);
        }));
        QVERIFY_THROWS_EXCEPTION(std::invalid_argument, grid::Paths(2, 2, std::array{1.0}));
    }
};

SANDTABLE_TEST(HostingTest);

} // namespace sandtable

#include "HostingTest.moc"
