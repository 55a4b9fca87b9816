#include "base/JsonText.h"
#include "base/Limits.h"
#include "terrain/CellsJson.h"
#include "tests/terrain/AnyStoreys.h"
#include "tests/terrain/Rays.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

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

class CellFormatsTest : public QObject {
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

    void storeysSurviveTheBundleWhateverTheOrderOfPainting() {
        QVERIFY(rc::check([] {
            const std::vector<Storey> storeys = anyStoreys().storeys();
            const std::string text = toText(writeStoreys(storeys));
            const std::vector<Storey> read = storeysFromText(text).value();
            RC_ASSERT(toText(writeStoreys(read)) == text);
            std::vector<Storey> repainted = storeys;
            for (std::size_t index = 0; index < storeys.size(); ++index) {
                const Storey& storey = storeys[index];
                CellGrid cells(anyStoreysSide, anyStoreysSide);
                paintAnywhere(cells, 3);
                for (int place = (anyStoreysSide * anyStoreysSide) - 1; place >= 0; --place) {
                    const Cell cell{place % anyStoreysSide, place / anyStoreysSide};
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
};

SANDTABLE_TEST(CellFormatsTest);

} // namespace sandtable

#include "CellFormatsTest.moc"
