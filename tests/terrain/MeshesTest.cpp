#include "base/JsonText.h"
#include "terrain/CellsJson.h"
#include "terrain/Solids.h"
#include "tests/support/Drawing.h"
#include "tests/terrain/Rays.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

MeshPointer anyTriangleSoup() {
    SplitMix64 random(pick(0, INT32_MAX));
    const auto unit = [&] { return static_cast<double>(random.next() >> 11U) * 0x1p-53; };
    std::vector<TriangleMesh::Face> faces(pick(1, 150));
    std::vector<Vec3> vertices(3 * faces.size());
    for (std::uint32_t face = 0; face < faces.size(); ++face) {
        const Vec3 middle{8 * unit(), 8 * unit(), 8 * unit()};
        faces[face] = {3 * face, (3 * face) + 1, (3 * face) + 2};
        for (const std::uint32_t vertex : faces[face]) {
            vertices[vertex] = middle + Vec3{3 * unit(), 3 * unit(), 3 * unit()};
        }
    }
    return std::make_shared<TriangleMesh>(vertices, faces);
}

/// In the level, by plain trigonometry.
std::vector<Triangle> trianglesPlaced(const TriangleMesh& mesh, const Vec3& position, double facing,
                                      double scale) {
    std::vector<Triangle> triangles(mesh.faces().size());
    std::ranges::transform(mesh.faces(), triangles.begin(), [&](const TriangleMesh::Face& face) {
        Triangle triangle = mesh.triangle(face);
        for (Vec3& corner : triangle) {
            corner = position + (scale * ((corner.x * directionOf(facing)) + Vec3(0, corner.y, 0) +
                                          (corner.z * directionOf(facing - 90))));
        }
        return triangle;
    });
    return triangles;
}

bool extentTouches(const Triangle& triangle, const Box& box) {
    const auto& [a, b, c] = triangle;
    return box.touches({glm::min(a, glm::min(b, c)), glm::max(a, glm::max(b, c))});
}

bool hasEdgeIn(const Triangle& triangle, const Box& box) {
    const auto& [a, b, c] = triangle;
    return box.isCrossedBy(a, b) || box.isCrossedBy(b, c) || box.isCrossedBy(c, a);
}

} // namespace

class MeshesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aPlacedMeshAgreesWithTryingEveryTriangle() {
        QVERIFY(rc::check([] {
            const MeshPointer soup = anyTriangleSoup();
            const Vec3 position = anyPointIn({Vec3(-9.0), Vec3(9.0)});
            const double facing = 15 * pick(-24, 25);
            const double scale = std::array{0.01, 1.0, 30.0}[pick(0, 3)];
            const PlacedMesh mesh = placeMesh(soup, position, facing, scale);
            const Terrain terrain = withMeshes(drawTerrain({" "}), {mesh});
            const std::vector<Triangle> triangles = trianglesPlaced(*soup, position, facing, scale);
            for (int query = 0; query < 20; ++query) {
                const Vec3 from = anyPointIn(mesh.bounds.grown(scale));
                const Vec3 to = anyPointIn(mesh.bounds.grown(scale));
                RC_ASSERT(std::abs(terrain.clearFraction(from, to) -
                                   fractionToTriangles(triangles, from, to)) < 1e-7);
                // A floor within a millimetre above a point counts as at it.
                const Vec3 deep = from - Vec3(0, 1000, 0);
                const Vec3 lifted = from + Vec3(0, 1e-3, 0);
                const double fall = fractionToTriangles(triangles, lifted, deep);
                RC_ASSERT(std::abs(terrain.floorBelow(from).value_or(deep.y) -
                                   std::lerp(lifted.y, deep.y, fall)) < 1.1e-3);
                const Box box{glm::min(from, to), glm::max(from, to)};
                std::ptrdiff_t crossing = 0;
                mesh.forEachNear(box, [&](const Triangle& triangle) {
                    RC_ASSERT(extentTouches(triangle, box));
                    crossing += hasEdgeIn(triangle, box) ? 1 : 0;
                });
                RC_ASSERT(crossing ==
                          std::ranges::count_if(triangles, [&](const Triangle& triangle) {
                              return hasEdgeIn(triangle, box);
                          }));
            }
        }));
    }

    void theTreeVisitsEachTriangleNearABoxOnceAndFewOthers() {
        QVERIFY(rc::check([] {
            const MeshPointer soup = anyTriangleSoup();
            const Vec3 middle = anyPointIn(soup->bounds());
            const Box box = Box{middle, middle}.grown(anyBetween(0, 3));
            std::vector<Triangle> visited;
            soup->forEachNear(box, [&](const Triangle& triangle) { visited.push_back(triangle); });
            for (const TriangleMesh::Face& face : soup->faces()) {
                RC_ASSERT(!extentTouches(soup->triangle(face), box) ||
                          std::ranges::count(visited, soup->triangle(face)) == 1);
            }
        }));
        std::vector<Box> row(100);
        std::ranges::generate(row, [x = 0.0]() mutable {
            x += 2;
            return Box{{x, 0, 0}, {x + 1, 1, 1}};
        });
        int visited = 0;
        meshOfBoxes(row)->forEachNear({{50, 0, 0}, {51, 1, 1}},
                                      [&](const Triangle&) { ++visited; });
        QVERIFY(visited >= 12 && visited < 40);
        QCOMPARE(TriangleMesh({}, {}).clearFraction(Vec3(0.0), Vec3(1.0)), 1.0);
    }

    void aRayDoesNotSlipBetweenTwoTriangles() {
        const MeshPointer box = meshOfBoxes({{Vec3(0.0), Vec3(1.0)}});
        for (int along = 0; along <= 10; ++along) {
            VERIFY_NEAR(box->clearFraction({along / 10.0, 2, along / 10.0},
                                           {along / 10.0, 0, along / 10.0}),
                        0.5, 1e-9);
        }
    }

    void aGlassMeshStopsBodiesButNotSight() {
        Record placed{Id("pane"), "Pane", Fields(placedMeshDescriptor())};
        placed.fields["mesh"] = Id("mesh");
        placed.fields["material"] = Id("g");
        const auto pane =
            PlacedMesh::from(placed, {{Id("mesh"), "Mesh", meshOfBoxes({{{1, 0, 0}, {2, 3, 1}}})}},
                             drawingMaterials());
        const Terrain terrain =
            withMeshes(drawTerrain({"...."}),
                       {pane.value_or(placeMesh(meshOfBoxes({{Vec3(0.0), Vec3(2.0)}})))});
        QCOMPARE(terrain.clearFraction({0, 1, 0.5}, {4, 1, 0.5}), 1.0);
        QCOMPARE(terrain.clearFraction({0, 1, 0.5}, {4, 1, 0.5}, Blockers::Movement), 0.25);
    }

    void aMeshSurvivesJsonAndABadOneIsRefused() {
        const auto read = [](const std::string& text) {
            return readJson(text, "mesh.json", readTriangleMesh);
        };
        QVERIFY(rc::check([&] {
            const MeshPointer soup = anyTriangleSoup();
            RC_ASSERT(*read(toText(Json(writeTriangleMesh(*soup)))).value() == *soup);
        }));
        for (const char* face : {"[0, 0, 1]", "[0, 0, -1]", "[0, 0]", "[0, 0, 0, 0]"}) {
            QVERIFY2(!read(fmt::format("{{\"vertices\": [[0, 0, 0]], \"triangles\": [{}]}}", face)),
                     face);
        }
    }

    void theSolidsHoldEveryTriangleOfEveryPlacement() {
        const MeshPointer box = meshOfBoxes({{Vec3(0.0), Vec3(1.0)}});
        QCOMPARE(solidsOf(withMeshes(drawTerrain({"."}),
                                     {placeMesh(box), placeMesh(box, {-50, 9, 0}, 30, 4)}))
                     .triangles.size(),
                 24U);
    }
};

SANDTABLE_TEST(MeshesTest);

} // namespace sandtable

#include "MeshesTest.moc"
