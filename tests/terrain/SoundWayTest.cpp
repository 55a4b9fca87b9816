#include "terrain/SoundWay.h"
#include "tests/support/Drawing.h"

#include <set>

namespace sandtable {
namespace {

Vec3 earAt(double x, double z, double floor = 0) {
    return {x, floor + 1.2, z};
}

/// The shortest way that bends only at the middles of open cells, by trying them all.
std::optional<double> wayByBruteForce(const Terrain& terrain, const Vec3& from, const Vec3& to) {
    std::vector<Vec3> points{from, to};
    for (int index = 0; index < terrain.cells().width() * terrain.cells().height(); ++index) {
        if (const Cell cell{index % terrain.cells().width(), index / terrain.cells().width()};
            !terrain.materialAt(cell).blocksSound) {
            points.push_back(earAt(cell.column + 0.5, cell.row + 0.5));
        }
    }
    std::vector<double> lengths(points.size(), 1e9);
    std::set<std::pair<double, std::size_t>> open{{lengths[0] = 0, 0}};
    while (!open.empty()) {
        const auto [length, index] = open.extract(open.begin()).value();
        for (std::size_t next = 0; next < points.size() && length == lengths[index]; ++next) {
            const double onward = length + glm::distance(points[index], points[next]);
            if (onward < lengths[next] - 1e-9 &&
                terrain.clearFraction(points[index], points[next], Blockers::Sound) >= 1) {
                open.emplace(lengths[next] = onward, next);
            }
        }
    }
    return lengths[1] < 1e9 ? std::optional(lengths[1]) : std::nullopt;
}

} // namespace

class SoundWayTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void soundGoesRoundAWallOverALowOneAndNotThroughGlass() {
        const auto way = [](char wall, double most) {
            const std::string row = std::string("..") + wall + "..";
            return soundWay(drawTerrain({row, row, row, "....."}), earAt(0.5, 0.5), earAt(4.5, 0.5),
                            most);
        };
        const double round = 2 * std::hypot(2, 3);
        QVERIFY(way('#', 99) >= (2 * std::hypot(1.5, 2.5)) + 1 && way('#', 99) < round + 1.2);
        QCOMPARE(way('g', 99), way('#', 99));
        QVERIFY(!way('#', 6.8) && !way('.', 3.9));
        QCOMPARE(way('l', 99), 4.0);
    }

    void aScreenThatSealsTheOnlyDoorwayStopsIt() {
        const Terrain terrain = drawTerrain({"..#..", ".....", "..#.."});
        const Block door{{{2.5, 0, 1.5}}, {0.2, 2, 1}};
        const auto isShut = [&](const Vec3& from, const Vec3& to) {
            return door.isCrossedBy(from, to);
        };
        QVERIFY(soundWay(terrain, earAt(0.5, 0.5), earAt(4.5, 0.5), 50));
        QVERIFY(!soundWay(terrain, earAt(0.5, 0.5), earAt(4.5, 0.5), 50, isShut));
    }

    void itGoesRoundTheEdgeOfAFloorAbove() {
        const std::optional<double> way =
            soundWay(bridgeTerrain(), earAt(14.5, 5.5, 3), earAt(14.5, 5.5), 20);
        QVERIFY(way > 3.2 && way < 5.1);
    }

    void inAnyMazeItFindsAWayIfThereIsOneAndNearlyTheShortest() {
        QVERIFY(rc::check([] {
            Rows rows(9, std::string(9, '.'));
            for (int count = pick(0, 40); count > 0; --count) {
                rows[pick(0, 9)][pick(0, 9)] = '#';
            }
            const auto anyOpen = [&] {
                const Cell cell{pick(0, 9), pick(0, 9)};
                rows[cell.row][cell.column] = '.';
                return earAt(cell.column + (pick(1, 97) / 97.0), cell.row + (pick(1, 89) / 89.0));
            };
            const Vec3 from = anyOpen();
            const Vec3 to = anyOpen();
            const Terrain terrain = drawTerrain(rows);
            const std::optional<double> best = wayByBruteForce(terrain, from, to);
            const std::optional<double> way = soundWay(terrain, from, to, 200);
            RC_ASSERT(way.has_value() == best.has_value());
            if (way && best) {
                RC_ASSERT(*way > *best - 1e-6 && *way < (*best * 1.05) + 0.8);
                RC_ASSERT(!soundWay(terrain, from, to, *best - 0.01));
            }
        }));
    }
};

SANDTABLE_TEST(SoundWayTest);

} // namespace sandtable

#include "SoundWayTest.moc"
