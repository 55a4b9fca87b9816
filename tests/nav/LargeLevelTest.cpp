#include "nav/mesh/MeshSearch.h"
#include "tests/support/Baking.h"
#include "tests/support/Corpus.h"

#include <sstream>

namespace sandtable {
namespace {

/// Just enough of OBJ for the corpus's two levels.
MeshPointer meshFromObj(const std::string& text) {
    std::vector<Vec3> vertices;
    std::vector<TriangleMesh::Face> faces;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        std::istringstream words(line);
        std::string kind;
        words >> kind;
        if (Vec3 vertex; kind == "v" && words >> vertex.x >> vertex.y >> vertex.z) {
            vertices.push_back(vertex);
        }
        std::vector<std::uint32_t> corners;
        for (std::string corner; kind == "f" && words >> corner;) {
            corners.push_back(std::stoul(corner) - 1);
            if (corners.size() > 2) {
                faces.push_back({corners.front(), corners[corners.size() - 2], corners.back()});
            }
        }
    }
    return std::make_shared<TriangleMesh>(vertices, faces);
}

} // namespace

class LargeLevelTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    // One corridor, 348 km long, winds through all of it.
    void theLongestPathOfA1024By1024LevelIsComplete() {
        CellGrid cells(1024, 1024);
        cells.fill({{0, 0}, {1023, 1023}}, Id("."));
        for (int row = 2; row < 1023; row += 3) {
            const int gap = row % 2 == 0 ? 0 : 2;
            cells.fill({{gap, row}, {1021 + gap, row}}, Id("#"));
        }
        NavInput input = inputOf(Terrain(cells, 1.0, drawingMaterials()));
        input.settings.voxelSize = 0.5;
        input.settings.tileVoxels = 16;
        const NavMeshPointer mesh = bake(input);
        const Path path = MeshSearch(mesh).findPath({1, 0, 1}, {1, 0, 1021});
        QCOMPARE(path.status, PathStatus::Complete);
        VERIFY_NEAR(path.length() / (340 * 1023), 1.0, 0.005);
        QVERIFY(path.searched > 40'000);
    }

    void pathsThroughTheCorpussMeshesKeepToTheirFloors() {
        for (const char* name : {"dungeon.obj", "nav_test.obj"}) {
            const Result<std::string> text = readFile(corpusFolder() / "obj" / name);
            if (!text) {
                QSKIP("The corpus is absent.");
            }
            NavInput input =
                inputOf(withMeshes(drawTerrain({" "}), {placeMesh(meshFromObj(*text))}));
            input.settings = {.radius = 0.6,
                              .height = 2,
                              .climb = 0.9,
                              .slope = 45,
                              .voxelSize = 0.3,
                              .voxelHeight = 0.2,
                              .tileVoxels = 48};
            MeshSearch search(bake(input));
            const NavMesh& mesh = *search.mesh();
            SplitMix64 random(5);
            double highestClimb = 0;
            for (int query = 0; query < 300; ++query) {
                const auto anyPlace = [&] {
                    return mesh.polygon(random.next() % mesh.polygons().size()).centre();
                };
                const Path path = search.findPath(anyPlace(), anyPlace());
                QVERIFY(path.status == PathStatus::Complete ||
                        path.status == PathStatus::Unreachable);
                for (std::size_t leg = 1; leg < path.points.size(); ++leg) {
                    const Vec3 chest(0, 1.4, 0);
                    const Vec3 middle = (path.points[leg - 1] + path.points[leg]) / 2.0;
                    VERIFY_NEAR(middle.y - input.terrain.floorBelow(middle + chest).value_or(-99),
                                0.0, 1.0);
                    QCOMPARE(input.terrain.clearFraction(path.points[leg - 1] + chest,
                                                         path.points[leg] + chest),
                             1.0);
                    highestClimb = std::max(highestClimb, middle.y - path.points[0].y);
                }
            }
            QVERIFY(highestClimb > 5);
        }
    }
};

SANDTABLE_TEST(LargeLevelTest);

} // namespace sandtable

#include "LargeLevelTest.moc"
