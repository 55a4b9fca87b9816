#include "base/JsonText.h"
#include "base/Limits.h"
#include "terrain/CellsJson.h"
#include "terrain/Solids.h"
#include "tests/support/Drawing.h"
#include "tests/terrain/Rays.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

constexpr int heightsSide = 6;

CellContent anyContent() {
    const int kind = pick(0, 7);
    if (kind == 6) {
        return {};
    }
    CellContent content{Id(std::string(1, "...#gl"[kind])), pick(0, 2) * pick(-10, 10) / 10.0};
    if (pick(0, 3) == 0) {
        content.rise = pick(1, 20) / 10.0;
        content.uphill = static_cast<Side>(pick(0, 4));
    }
    if (pick(0, 4) == 0) {
        content.wall = pick(0, 20) / 10.0;
    }
    return content;
}

void paintAnywhere(CellGrid& cells, int strokes) {
    const auto anyCell = [&] { return Cell{pick(0, cells.width()), pick(0, cells.height())}; };
    for (; strokes > 0; --strokes) {
        cells.fill(CellRect::spanning(anyCell(), anyCell()), anyContent());
    }
}

Terrain anyStoreys() {
    std::vector<Storey> storeys(pick(1, 4));
    for (std::size_t index = 0; index < storeys.size(); ++index) {
        CellGrid cells(heightsSide, heightsSide);
        paintAnywhere(cells, 8);
        storeys[index] = Storey(index == 0 ? Id() : Id(std::to_string(index)), "Storey",
                                std::array{0.0, 3.0, -2.5}[index], cells, drawingMaterials());
    }
    return {storeys, pick(1, 5) / 2.0};
}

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

Result<std::vector<Storey>> storeysFromText(const std::string& text) {
    return readJson(text, "bundle.json",
                    [](const Json& json) { return readStoreys(json, drawingMaterials()); });
}

/// Of empty storeys.
Result<std::vector<Storey>> storeysOfSize(int width, int height, std::size_t count) {
    const std::string storey = fmt::format(
        "{{\"id\": null, \"name\": \"\", \"elevation\": 0, \"kinds\": [], \"rows\": [{}]}}",
        fmt::join(std::vector(height, fmt::format("[{}, -1]", width)), ","));
    return storeysFromText(fmt::format("{{\"width\": {}, \"height\": {}, \"storeys\": [{}]}}",
                                       width, height, fmt::join(std::vector(count, storey), ",")));
}

} // namespace

class HeightsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aCellsTextReadsBackExactly() {
        QCOMPARE(toText(CellContent()), ".");
        QCOMPARE(toText(CellContent{Id("stone"), -1.5, 0.25, Side::North, 0.0}),
                 "stone@-1.5/n0.25^0");
        QVERIFY(rc::check([] {
            CellContent content = anyContent();
            if (!content.isEmpty()) {
                content.material = Id("wet-stone_2");
                content.floor = anyBetween(-1, 1) * std::pow(10.0, pick(-9, 4));
            }
            RC_ASSERT(parseCellContent(toText(content)) == content);
        }));
    }

    void spellingsOfOneCellReadAlike() {
        for (const char* text : {"floor@0", "floor@-0", "floor@0.0/w0"}) {
            QCOMPARE(parseCellContent(text), CellContent{Id("floor")});
        }
    }

    void aBadCellTextIsRefused() {
        for (const char* text :
             {"",         "@1",        ".@1",       "a b",     "3*a",     "a@",    "a@x",
              "a@1,5",    "a@1m",      "a@nan",     "a@inf",   "a@1e999", "a@1@2", "a/",
              "a/1",      "a/e",       "a/x1",      "a/e-1",   "a^",      "a^-1",  "a^1@1",
              "a@1000.1", "a@-1000.1", "a/e1000.1", "a^1000.1"}) {
            QVERIFY2(!parseCellContent(text), text);
        }
        QVERIFY(parseCellContent("a@1000/e1000^1000"));
        QVERIFY(parseCellContent("a@-1000"));
    }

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

    void storeysSurviveTheBundleWhateverTheOrderOfPainting() {
        QVERIFY(rc::check([] {
            const std::vector<Storey> storeys = anyStoreys().storeys();
            const std::string text = toText(writeStoreys(storeys));
            const std::vector<Storey> read = storeysFromText(text).value();
            RC_ASSERT(toText(writeStoreys(read)) == text);
            std::vector<Storey> repainted = storeys;
            for (std::size_t index = 0; index < storeys.size(); ++index) {
                const Storey& storey = storeys[index];
                CellGrid cells(heightsSide, heightsSide);
                paintAnywhere(cells, 3);
                for (int place = (heightsSide * heightsSide) - 1; place >= 0; --place) {
                    const Cell cell{place % heightsSide, place / heightsSide};
                    cells.fill({cell, cell}, storey.cells().contentAt(cell));
                    RC_ASSERT(read[index].shapeAt(cell).isAlikeToWalk(storey.shapeAt(cell)));
                    RC_ASSERT(read[index].shapeAt(cell).material == storey.shapeAt(cell).material);
                }
                repainted[index] = Storey(storey.id(), storey.name(), storey.elevation(), cells,
                                          drawingMaterials());
            }
            RC_ASSERT(toText(writeStoreys(repainted)) == text);
        }));
    }

    void badStoreysAreRefusedWithTheirCause() {
        const std::string good = toText(writeStoreys(drawTerrain({"##."}).storeys()));
        const std::vector<std::array<std::string, 3>> changes{
            {"[2, 0, 1, 1]", "[2, 0]", "cover 3 cells"},
            {"[2, 0, 1, 1]", "[2, 0, 1, 1, 1]", "pairs"},
            {"[2, 0, 1, 1]", "[3, 0, 1, 1]", "cover 3 cells"},
            {"[2, 0, 1, 1]", "[2, 0, 1, 2]", "rows"},
            {"\"height\": 1", "\"height\": 2", "height is 2"},
            {"\"#\"", "\"lava\"", "materials"},
            {"\"east\"", "\"up\"", "east, south"},
            {"\"rise\": 0", "\"rise\": -1", "from 0 to 1000"},
            {"\"elevation\": 0", "\"elevation\": 1001", "1000"}};
        for (const auto& [old, text, cause] : changes) {
            VERIFY_CONTAINS(good, old);
            const auto read =
                storeysFromText(std::string(good).replace(good.find(old), old.size(), text));
            QVERIFY2(!read, text.c_str());
            VERIFY_CONTAINS(read.error().message, cause);
        }
        QVERIFY(!storeysOfSize(1, 1, 0));
    }

    void theLimitsOnALevelHoldFromBothSides() {
        QVERIFY(storeysOfSize(limits::levelSide, 1, limits::storeys));
        QVERIFY(storeysOfSize(1, limits::levelSide, 1));
        QVERIFY(storeysOfSize(limits::levelSide, 256, limits::storeys));
        for (const auto& read :
             {storeysOfSize(limits::levelSide + 1, 1, 1),
              storeysOfSize(1, limits::levelSide + 1, 1), storeysOfSize(1, 1, limits::storeys + 1),
              storeysOfSize(limits::levelSide, 257, limits::storeys)}) {
            QVERIFY(!read);
            QCOMPARE(read.error().code, "limit.level_size");
        }
    }

    void aGridWithAllItsKindsOfCellRefusesOneMore() {
        CellGrid cells(256, 256);
        for (int kind = 0; std::cmp_less(kind, limits::cellKinds); ++kind) {
            const Cell cell{kind % 256, kind / 256};
            QVERIFY(cells.fill({cell, cell}, CellContent{Id("."), kind / 100.0}));
        }
        const CellGrid full = cells;
        QVERIFY(!cells.fill({{0, 0}, {9, 9}}, Id("#")));
        QVERIFY(cells == full);
        QVERIFY(cells.fill({{0, 0}, {9, 9}}, Id(".")));
        QCOMPARE(cells.contentAt({253, 255}).floor, 655.33);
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
