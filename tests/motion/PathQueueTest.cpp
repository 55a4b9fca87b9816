#include "tests/support/Baking.h"
#include "tests/support/Plaza.h"
#include "tests/support/Rooms.h"

#include <ranges>

namespace sandtable {

class PathQueueTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void twoThousandLongPathsComeWithinSixtyTicksInTheOrderAsked() {
        const Terrain terrain = makeRooms(512);
        Plaza plaza({terrain, roomsSettings()}, 60);
        for (const auto& [from, to] : longQueries(terrain, 2000)) {
            // No two have the very same goal, so none can share a search.
            const Vec3 goal = to + Vec3(plaza.count / 1e5, 0, 0);
            plaza.send(plaza.add(from), {goal, 3.5});
        }
        int ticks = 0;
        for (ActorIndex served = 0; served < plaza.count && ticks < 600; ++ticks) {
            plaza.crowd.step(Jobs());
            QVERIFY(plaza.crowd.pathWork() < 1.25 * Plaza::pathBudget);
            while (served < plaza.count && !plaza[served].cornersAhead().empty()) {
                ++served;
            }
            QVERIFY(
                std::ranges::all_of(std::views::iota(served, plaza.count), [&](ActorIndex actor) {
                    return plaza[actor].cornersAhead().empty();
                }));
        }
        qInfo("%d ticks", ticks);
        QVERIFY(ticks > 1 && ticks <= 60);
    }

    void thoseWithOneGoalShareASearch() {
        const Terrain terrain = makeRooms(256);
        const Queries queries = longQueries(terrain, 1000);
        std::map<bool, std::size_t> searched;
        std::map<bool, double> length;
        MeshSearch search(bakeNavMesh({terrain, roomsSettings()}, {Jobs()}).value());
        search.measureLandmarks(Jobs());
        MeshSearch::Shared shared(search, queries[0].second);
        for (const auto& [from, to] : queries) {
            for (const bool shares : {false, true}) {
                const Path path =
                    shares ? shared.findPath(from) : search.findPath(from, queries[0].second);
                QCOMPARE(path.status, PathStatus::Complete);
                searched[shares] += path.searched;
                length[shares] += path.length();
            }
        }
        qInfo("%zu nodes shared, %zu alone", searched[true], searched[false]);
        QVERIFY(searched[true] * 5 < searched[false]);
        VERIFY_NEAR(length[true] / length[false], 1.0, 0.002);

        std::map<bool, int> ticks;
        for (const bool shares : {false, true}) {
            Plaza plaza({terrain, roomsSettings()}, 60);
            for (const auto& [from, to] : queries) {
                const Vec3 goal = queries[0].second + Vec3(shares ? 0 : plaza.count / 1e5, 0, 0);
                plaza.send(plaza.add(from), {goal, 3.5});
            }
            for (; plaza[plaza.count - 1].wantsPath(); ++ticks[shares]) {
                plaza.crowd.step(Jobs());
            }
        }
        QVERIFY(ticks[true] < 0.6 * ticks[false]);
    }

    void aSharedSearchFindsWhatASingleOneDoes() {
        QVERIFY(rc::check([] {
            MeshSearch search(bake(randomLevel(16)));
            search.measureLandmarks(Jobs(), std::size_t{32} * pick(0, 2));
            const Vec3 goal = randomPoint(16);
            MeshSearch::Shared shared(search, goal);
            for (int count = 0; count < 20; ++count) {
                const Vec3 from = randomPoint(16);
                const PathOptions options{.allowPartial = count % 2 == 0};
                const Path path = shared.findPath(from, options);
                const Path alone = search.findPath(from, goal, options);
                RC_ASSERT(path.status == alone.status);
                if (!alone.points.empty()) {
                    RC_ASSERT(path.points.front() == alone.points.front());
                    RC_ASSERT(glm::distance(path.points.back(), alone.points.back()) < 1e-6);
                    // Only the single search takes a second look where costs change.
                    RC_ASSERT(path.cost <= (1.25 * alone.cost) + 1e-6 &&
                              alone.cost <= (1.25 * path.cost) + 1e-6);
                }
            }
        }));
    }

    void chasersWhoAskOnEveryTickNeverStandAndStarveNobody() {
        const Terrain terrain = makeRooms(128);
        Plaza plaza({terrain, roomsSettings()}, 60);
        plaza.crowd = Crowd(1.0 / 60, 300);
        plaza.setGait({{"in_a_crowd", "passes_through"}});
        const Queries queries = longQueries(terrain, 51);
        for (const auto& [from, to] : queries) {
            plaza.add(from);
        }
        std::size_t mostWaiting = 0;
        for (int tick = 0; tick < 400; ++tick) {
            for (ActorIndex actor = 0; actor < 50; ++actor) {
                plaza.send(actor, {queries[actor].second + Vec3(tick / 2000.0, 0, 0), 3});
            }
            if (tick == 200) {
                plaza.send(50, {queries[50].second, 3});
            }
            plaza.crowd.step(Jobs());
            mostWaiting = std::max(mostWaiting, plaza.crowd.waitingForPaths());
            for (ActorIndex actor = 0; actor < 50 && tick > 100; ++actor) {
                QVERIFY2(glm::length(plaza[actor].velocity()) > 1,
                         qPrintable(QString("%1 on %2").arg(actor).arg(tick)));
            }
            QVERIFY(tick < 251 || !plaza[50].wantsPath());
        }
        QVERIFY(mostWaiting > 40);
    }
};

SANDTABLE_TEST(PathQueueTest);

} // namespace sandtable

#include "PathQueueTest.moc"
