#include "tests/support/Rooms.h"
#include "tests/support/Testing.h"
#include "widgets/scene3d/geometry/TerrainGeometry.h"

namespace sandtable {
namespace {

void paintAnything(CellGrid& cells) {
    const auto anyCell = [&] { return Cell{pick(0, cells.width()), pick(0, cells.height())}; };
    const int kind = pick(0, 4);
    CellContent content{.material = Id(kind == 1 ? "wall" : "floor"), .floor = pick(-2, 3) * 0.7};
    if (kind == 2) {
        content.rise = 0.9;
        content.uphill = static_cast<decltype(content.uphill)>(pick(0, 4));
    }
    cells.fill(CellRect::spanning(anyCell(), anyCell()), kind == 3 ? CellContent() : content);
}

std::vector<Triangle> trianglesOf(const std::vector<CellPiece>& pieces) {
    std::vector<Triangle> triangles;
    for (const CellPiece& piece : pieces) {
        const auto corner = [&](std::size_t index) {
            return Vec3(piece.geometry->vertices[piece.geometry->indices[index]].position);
        };
        for (std::size_t first = 0; first < piece.geometry->indices.size(); first += 3) {
            triangles.push_back({corner(first), corner(first + 1), corner(first + 2)});
        }
    }
    return triangles;
}

/// With only those triangles that face the ray, as OpenGL draws them.
double clearOfFaces(const std::vector<Triangle>& triangles, const Vec3& from, const Vec3& to) {
    std::vector<Vec3> vertices;
    std::vector<TriangleMesh::Face> faces;
    for (const auto& [a, b, c] : triangles) {
        if (glm::dot(glm::cross(b - a, c - a), to - from) < 0) {
            const auto first = static_cast<std::uint32_t>(vertices.size());
            vertices.insert(vertices.end(), {a, b, c});
            faces.push_back({first, first + 1, first + 2});
        }
    }
    return TriangleMesh(vertices, faces).clearFraction(from, to);
}

TerrainGeometry::Found allOf(TerrainGeometry& geometry,
                             std::size_t most = TerrainGeometry::mostTriangles) {
    return geometry.find([](const Box&) { return true; }, Vec3(0.0), {}, most);
}

} // namespace

class CellGeometryTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void whatIsDrawnIsWhatStopsSight() {
        QVERIFY(rc::check([] {
            CellGrid cells(8, 7);
            for (int strokes = pick(1, 9); strokes > 0; --strokes) {
                paintAnything(cells);
            }
            const Storey storey({}, {}, 0, cells, roomsMaterials());
            const std::vector<Triangle> triangles = trianglesOf(
                geometryOf(storey, cells.bounds(),
                           {.cellSize = 1.5, .isLowest = false, .merges = pick(0, 2) == 0}));
            SplitMix64 random(pick(0, 1000));
            const auto share = [&] {
                return static_cast<double>(random.next() % 1'000'003) / 1'000'003;
            };
            for (int ray = 0; ray < 20; ++ray) {
                const Vec3 to(12 * share(), (6 * share()) - 2, 10.5 * share());
                const Vec3 from =
                    to + (glm::normalize(Vec3(share(), share(), share()) - 0.5) * 30.0);
                const double gap = Terrain({storey}, 1.5).clearFraction(from, to) -
                                   clearOfFaces(triangles, from, to);
                RC_ASSERT(std::abs(gap) < 1e-4);
            }
        }));
    }

    void paintingRemakesNearbyChunksAloneAndAsIfAfresh() {
        CellGrid cells = makeRooms(320).cells();
        TerrainGeometry kept;
        kept.follow(Terrain(cells, 1, roomsMaterials()));
        const TerrainGeometry::Found before = allOf(kept);
        cells.fill({{63, 10}, {63, 40}}, CellContent{.material = Id("floor"), .floor = 1});
        TerrainGeometry fresh;
        fresh.follow(Terrain(cells, 1, roomsMaterials()));
        kept.follow(Terrain(cells, 1, roomsMaterials()));
        const TerrainGeometry::Found after = allOf(kept);
        QVERIFY(std::ranges::equal(
            after.pieces, allOf(fresh).pieces, [](const auto& one, const auto& other) {
                return one.second.geometry->vertices == other.second.geometry->vertices;
            }));
        for (const auto& [storey, piece] : after.pieces) {
            const bool isKept =
                std::ranges::count(before.pieces, piece.geometry,
                                   [](const auto& old) { return old.second.geometry; }) > 0;
            QCOMPARE(isKept,
                     piece.geometry->bounds.max.x > 128 || piece.geometry->bounds.max.z > 128);
        }
    }

    void pastItsLimitTheNearerCellsAreKept() {
        TerrainGeometry geometry;
        geometry.follow(makeRooms(320));
        QVERIFY(allOf(geometry).isWhole);
        const TerrainGeometry::Found found = allOf(geometry, 2000);
        QVERIFY(!found.isWhole && !found.pieces.empty());
        for (const auto& [storey, piece] : found.pieces) {
            QVERIFY(piece.geometry->bounds.max.x <= 128 && piece.geometry->bounds.max.z <= 128);
        }
    }
};

SANDTABLE_TEST(CellGeometryTest);

} // namespace sandtable

#include "CellGeometryTest.moc"
