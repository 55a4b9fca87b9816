#include "terrain/Solids.h"
#include "tests/terrain/AnyStoreys.h"
#include "tests/terrain/Rays.h"

namespace sandtable {
namespace {

Vec3 anyPointAbout(const Terrain& terrain) {
    return anyPointIn({{-1, -3, -1}, atHeight(terrain.size() + 1.0, 7)});
}

/// One storey's solid over a point, worked out from what was painted rather than from its shapes.
struct PaintedColumn {
    double bottom;
    double floor;
    double top;
};

std::vector<PaintedColumn> columnsAt(const Terrain& terrain, const Vec3& point, Blockers blockers) {
    const Vec2 place = onGround(point) / terrain.cellSize();
    const Vec2 within = glm::fract(place);
    std::vector<PaintedColumn> columns;
    for (const Storey& storey : terrain.storeys()) {
        const CellContent& content = storey.cells().contentAt(
            {static_cast<int>(std::floor(place.x)), static_cast<int>(std::floor(place.y))});
        if (content.isEmpty()) {
            continue;
        }
        const double uphill = std::array{within.x, within.y, 1 - within.x,
                                         1 - within.y}[static_cast<std::size_t>(content.uphill)];
        const double floor = storey.elevation() + content.floor + (content.rise * uphill);
        const char letter = content.material.text().front();
        const bool blocks = letter != '.' && (letter != 'g' || blockers == Blockers::Movement);
        const double wall = content.wall.value_or(letter == 'l' ? 1 : 3);
        columns.push_back(
            {storey.elevation() + std::min(content.floor, 0.0) - Storey::slabThickness, floor,
             floor + (blocks ? wall : 0)});
    }
    return columns;
}

/// With every solid taller by `margin` at both ends.
bool isInPaintedSolid(const Terrain& terrain, const Vec3& point, Blockers blockers, double margin) {
    return std::ranges::any_of(
        columnsAt(terrain, point, blockers), [&](const PaintedColumn& column) {
            return point.y > column.bottom - margin && point.y < column.top + margin;
        });
}

bool isInABox(const Solids& solids, const Vec3& point) {
    return std::ranges::any_of(solids.boxes,
                               [&](const Box& box) { return box.touches({point, point}); });
}

} // namespace

class HeightsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aRayStopsWhereItFirstEntersASolid() {
        QVERIFY(rc::check([] {
            const Terrain terrain = anyStoreys();
            for (int ray = 0; ray < 8; ++ray) {
                const auto blockers = static_cast<Blockers>(ray % 2);
                const Vec3 from = anyPointAbout(terrain);
                Vec3 to = anyPointAbout(terrain);
                to = glm::mix(to, from, Vec3(pick(0, 4) == 0, pick(0, 4) == 0, pick(0, 4) == 0));
                const double clear = terrain.clearFraction(from, to, blockers);
                for (int step = 0; step < 200 && clear > 0; ++step) {
                    RC_ASSERT(!isInPaintedSolid(terrain, glm::mix(from, to, clear * step / 200),
                                                blockers, -1e-6));
                }
                RC_ASSERT(
                    clear == 1.0 ||
                    isInPaintedSolid(terrain, glm::mix(from, to, clear + 1e-9), blockers, 1e-6));
            }
        }));
    }

    void aBridgeHidesWhatIsUnderItButNotWhatIsOnIt() {
        const Terrain terrain = bridgeTerrain();
        VERIFY_NEAR(terrain.clearFraction({14, 4, 6}, {14, 0, 6}), 0.25, 1e-6);
        VERIFY_NEAR(terrain.clearFraction({14, 0, 6}, {14, 4, 6}), 0.7, 1e-6);
        QCOMPARE(terrain.clearFraction({14, 1.6, 1}, {14, 1.6, 11}), 1.0);
        QCOMPARE(terrain.clearFraction({9, 3, 6}, {19, 3, 6}), 1.0);
        QCOMPARE(terrain.clearFraction({2, 0, 6}, {8, 3, 6}), 1.0);
    }

    void theFloorBelowIsTheHighestThatIsNotAbove() {
        QVERIFY(rc::check([] {
            const Terrain terrain = anyStoreys();
            for (int query = 0; query < 20; ++query) {
                const Vec3 point = anyPointAbout(terrain);
                double highest = -99;
                for (const PaintedColumn& column : columnsAt(terrain, point, Blockers::Sight)) {
                    highest = column.floor <= point.y ? std::max(highest, column.floor) : highest;
                }
                RC_ASSERT(std::abs(terrain.floorBelow(point).value_or(-99) - highest) < 1e-9);
            }
        }));
        QCOMPARE(bridgeTerrain().floorBelow({14, 3, 6}), 3.0);
        const Terrain crate =
            withMeshes(drawTerrain({"..."}), {placeMesh(meshOfBoxes({{Vec3(0.0), Vec3(1.0)}}))});
        QCOMPARE(crate.floorBelow({0.5, 1, 0.5}), 1.0);
    }

    void differencesHoldEveryCellThatChangedAndNoneThatWasLeftAlone() {
        QVERIFY(rc::check([] {
            CellGrid before(pick(1, 100), pick(1, 100));
            paintAnywhere(before, 4);
            CellGrid after =
                pick(0, 2) == 0 ? before : before.resized(before.width(), before.height());
            paintAnywhere(after, pick(0, 3));
            paintAnywhere(before, pick(0, 2));
            const Storey one({}, {}, 0, before, drawingMaterials());
            const Storey other({}, {}, pick(0, 5) == 0 ? 1 : 0, after, drawingMaterials());
            CellGrid marked(before.width(), before.height());
            one.forEachDifference(other, [&](const CellRect& rect) { marked.fill(rect, Id("x")); });
            int wrong = 0;
            for (int index = 0; index < before.width() * before.height(); ++index) {
                const Cell cell{index % before.width(), index / before.width()};
                const bool isSame =
                    before.contentAt(cell) == after.contentAt(cell) && other.elevation() == 0;
                wrong += (marked.paintAt(cell) == 0
                              ? !one.shapeAt(cell).isAlikeToWalk(other.shapeAt(cell))
                              : isSame)
                             ? 1
                             : 0;
            }
            RC_ASSERT(wrong == 0);
        }));
    }

    void aMaterialsHeightIsADifferenceAndItsColourIsNot() {
        const CellGrid cells = drawCells({".#."});
        const auto countWith = [&](const char* field, const Value& value) {
            std::vector<Record> materials = drawingMaterials();
            materials[1].fields[field] = value;
            int count = 0;
            Storey({}, {}, 0, cells, materials)
                .forEachDifference(Storey({}, {}, 0, cells, drawingMaterials()),
                                   [&](const CellRect&) { ++count; });
            return count;
        };
        QCOMPARE(countWith("height", 2.0), 1);
        QCOMPARE(countWith("colour", std::string("#123456")), 0);
    }

    void aFallingBodyMeetsTheSolidsWhereARayMeetsTheTerrain() {
        QVERIFY(rc::check([] {
            const Terrain terrain = anyStoreys();
            const Solids solids = solidsOf(terrain);
            for (int query = 0; query < 20; ++query) {
                const Vec3 point = anyPointAbout(terrain);
                const Vec3 top = atHeight(onGround(point), 20);
                const Vec3 bottom = atHeight(onGround(point), -20);
                double highest =
                    std::lerp(top.y, bottom.y, fractionToTriangles(solids.triangles, top, bottom));
                for (const Box& box : solids.boxes) {
                    highest = box.touches({bottom, top}) ? std::max(highest, box.max.y) : highest;
                }
                RC_ASSERT(std::abs(highest - std::lerp(top.y, bottom.y,
                                                       terrain.clearFraction(top, bottom,
                                                                             Blockers::Movement))) <
                          1e-6);
                // The lowest floor is made thicker, so the boxes may hold more down there.
                RC_ASSERT(point.y < -0.2 || !isInABox(solids, point) ||
                          isInPaintedSolid(terrain, point, Blockers::Movement, 1e-6));
            }
        }));
    }

    void aRampsSidesAreSolidAndItsTrianglesFaceOutwards() {
        for (const Side side : {Side::East, Side::South, Side::West, Side::North}) {
            CellGrid cells(1, 1);
            cells.fill({}, {Id("."), 0, 1, side});
            const Terrain terrain(cells, 1.0, drawingMaterials());
            const std::vector<Triangle> triangles = solidsOf(terrain).triangles;
            const Vec3 inside(0.5, 0.1, 0.5);
            for (int facing = 7; facing < 360; facing += 30) {
                const Vec3 outside = inside + (2.0 * directionOf(facing));
                VERIFY_NEAR(fractionToTriangles(triangles, outside, inside),
                            terrain.clearFraction(outside, inside), 1e-6);
            }
            for (const auto& [a, b, c] : triangles) {
                QVERIFY(glm::dot(glm::cross(b - a, c - a), a - inside) > 0);
            }
        }
    }

    void eachTriangleOfTheSolidsSaysItsMaterial() {
        CellGrid cells(1, 1);
        cells.fill({}, {Id("."), 0, 1, Side::East});
        PlacedMesh mesh = placeMesh(meshOfBoxes({{Vec3(0.0), Vec3(1.0)}}));
        mesh.materialId = Id("ice");
        const Solids solids = solidsOf(withMeshes(Terrain(cells, 1.0, drawingMaterials()), {mesh}));
        std::vector<Id> expected(solids.triangles.size() - 12, Id("."));
        expected.resize(solids.triangles.size(), Id("ice"));
        QVERIFY(solids.triangleMaterials == expected);
        QVERIFY(expected.front() == Id("."));
    }
};

SANDTABLE_TEST(HeightsTest);

} // namespace sandtable

#include "HeightsTest.moc"
