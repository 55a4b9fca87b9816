#include "terrain/Solids.h"
#include "tests/support/Drawing.h"
#include "tests/support/Testing.h"

namespace sandtable {

class TerrainTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void wallsBlockSightAndGlassDoesNot() {
        const Terrain terrain = drawTerrain({"..#..", "..g..", "..l.."});
        const auto clear = [&](double z, double height) {
            return terrain.clearFraction({0.5, height, z}, {4.5, height, z});
        };
        QCOMPARE(clear(0.5, 1.6), 0.375);
        QCOMPARE(clear(0.5, 3.1), 1.0);
        QCOMPARE(clear(1.5, 1.6), 1.0);
        QCOMPARE(clear(2.5, 1.6), 1.0);
        QCOMPARE(clear(2.5, 0.5), 0.375);
    }

    void sightDoesNotSlipBetweenWallsThatMeetAtACorner() {
        QVERIFY(drawTerrain({".#", "#."}).clearFraction({0.5, 1, 0.5}, {1.5, 1, 1.5}) < 1);
    }

    void sightAgreesWithSamplingTheRay() {
        QVERIFY(rc::check([] {
            const Terrain terrain = drawTerrain(randomRows(12, 10));
            const auto point = [] {
                return Vec3(pick(-20, 140) / 10.01, 1, pick(-20, 140) / 10.03);
            };
            const Vec3 from = point();
            const Vec3 to = point();
            const auto blocked = [&](double part) {
                return terrain.materialAt(terrain.cellAt(onGround(glm::mix(from, to, part))))
                    .blocksSight;
            };
            const double clear = terrain.clearFraction(from, to);
            for (int step = 1; step < 1000 && clear > 0; ++step) {
                RC_ASSERT(!blocked(clear * step / 1000));
            }
            RC_ASSERT(clear == 1.0 || blocked(clear + 1e-9));
        }));
    }

    void boxesCoverEachFloorAndWallOnce() {
        QVERIFY(rc::check([] {
            const auto rows = randomRows(10, pick(0, 100));
            const std::vector<Box> boxes = solidsOf(drawTerrain(rows)).boxes;
            const auto boxesAt = [&](const Vec3& point) {
                return std::ranges::count_if(boxes, [&](const Box& box) {
                    return glm::clamp(point, box.min, box.max) == point;
                });
            };
            for (int cell = 0; cell < 100; ++cell) {
                const int row = cell / 10;
                const Vec2 centre = Vec2(cell % 10, row) + 0.5;
                RC_ASSERT(boxesAt(atHeight(centre, -0.5)) == 1);
                RC_ASSERT(boxesAt(atHeight(centre, 1)) == (rows[row][cell % 10] == '#' ? 1 : 0));
            }
        }));
    }

    void boxesMergeOnlyWithinAMaterial() {
        const Solids solids = solidsOf(drawTerrain({"##..", "##..", "##.."}));
        QCOMPARE(solids.boxes.size(), 3U);
        QVERIFY(solids.boxMaterials == (std::vector{Id("#"), Id("."), Id("#")}));
    }

    void paintingACopyLeavesTheOriginalAlone() {
        CellGrid original(200, 200);
        original.fill({{-5, -5}, {300, 300}}, Id("floor"));
        CellGrid copy = original;
        copy.fill({{63, 63}, {64, 64}}, Id("wall"));
        QCOMPARE(original.countPaints(), (std::vector<std::size_t>{0, 40'000}));
        QCOMPARE(copy.countPaints(), (std::vector<std::size_t>{0, 39'996, 4}));
        QVERIFY(copy != original);
        copy.fill({{63, 63}, {64, 64}}, Id("floor"));
        QVERIFY(copy == original);
    }
};

SANDTABLE_TEST(TerrainTest);

} // namespace sandtable

#include "TerrainTest.moc"
