#include "project/compile/Resolve.h"
#include "project/edits/CoverEdits.h"
#include "tests/sim/Yard.h"
#include "tests/support/Baking.h"
#include "tests/support/Testing.h"

namespace sandtable {

class PlacesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aClaimPassesOverANearerSlotThatIsWalledOffAndThatIsWarnedOf() {
        Yard yard;
        const Id depot = yard.declare(ObjectKind::Tag, "Depot");
        yard.person("Worker", "guards", {8, 0, 6}, {},
                    onceInTurn({{"claim", {{"tag", depot}}, {{"use"}}}}));
        yard.place("Near", {12, 0, 6}, {{"slots", {{"tag", depot}, {"offset", Vec3(0.0)}}}});
        yard.place("Far", {2, 0, 6}, {{"slots", {{"tag", depot}, {"offset", Vec3(0.0)}}}});
        QCOMPARE(problemsOf(yard.project), "");
        VERIFY_NEAR(exportedWorld(yard, 400)->pose(0).position, Vec3(12, 0, 6), 0.2);
        yard.wall(10);
        VERIFY_NEAR(exportedWorld(yard, 400)->pose(0).position, Vec3(2, 0, 6), 0.2);
        VERIFY_CONTAINS(
            problemsOf(yard.project),
            R"(The actor "Near" cannot be reached by any "Human" that claims its slots.)");
    }

    void threatComesOnlyFromEnemiesThatAreKnown() {
        for (const double range : {1.0, 20.0}) {
            Yard yard;
            yard.declare(ObjectKind::Key, "spot", {{"type", "vector"}});
            const TreeSpec query{"query",
                                 {{"point_key", Binding{"spot"}}},
                                 {{"ring_points", {{"count", 4}, {"radius", 3.0}, {"rings", 1}}},
                                  {"test_threat", {{"reach", 12.0}}}}};
            yard.person("Scout", "guards", {8, 0, 6}, {{"sight", {{"range", range}}}},
                        onceInTurn({waitFor(0.1), query}));
            yard.person("Foe", "intruders", {14, 0, 6});
            // With no threat all are alike, and the first wins, which lies straight ahead.
            VERIFY_NEAR(
                std::get<Vec3>(
                    exportedWorld(yard, 20)->brains().keyValue(0, "spot").value_or(Vec3(NAN))),
                Vec3(range > 6 ? 5 : 11, 0, 6), 1e-6);
        }
    }

    void noCoverIsPutInsideASolidMesh() {
        const Box pillar{{8, 0, 4}, {12, 3, 8}};
        const NavMeshPointer mesh = bake(inputOf(
            withMeshes(drawTerrain(openFloor(20, 12)), {placeMesh(meshOfBoxes({pillar}))})));
        QVERIFY(mesh->locate({10, 0, 6}, 0.0));
        const std::vector<CoverPoint> points = findCover(*mesh, 3, 100);
        QVERIFY(points.size() >= 4);
        for (const CoverPoint& point : points) {
            const Vec3 waist = point.position + Vec3(0, 1, 0);
            QVERIFY(!pillar.touches({waist, waist}));
        }
    }

    void coverLiesAlongWhatHidesAndFacesItAndIsNotMadeTwice() {
        Yard yard;
        yard.wall(6);
        yard.wall(16, {}, "glass");
        const auto bundle = bundleOf(yard.project);
        const std::vector<CoverPoint> points =
            findCover(*bundle->levels.at(0).navMeshes.at(Id("human")), 3, 100);
        QVERIFY2(points.size() >= 6 && points.size() <= 8, std::to_string(points.size()).c_str());
        for (const CoverPoint& point : points) {
            VERIFY_NEAR(point.position.x + (0.9 * directionOf(point.facing).x), 6.5, 0.25);
        }
        QCOMPARE(findCover(*bundle->levels.at(0).navMeshes.at(Id("human")), 3, 2).size(), 3U);

        const std::vector<ObjectRef> markers = addCoverMarkers(yard.project, yard.level, points, 3);
        QCOMPARE(markers.size(), points.size());
        QCOMPARE(findName(yard.project, markers.front()), "Cover");
        QVERIFY(addCoverMarkers(yard.project, yard.level, points, 3).empty());
        QCOMPARE(resolveTable(yard.project, ObjectKind::MarkerType).size(), 1U);
    }

    void anAttackWithNoWeaponAtAllIsWarnedOf() {
        Yard yard;
        yard.person("Bare", "guards", {2, 0, 6}, {{"sight", {}}, {"weapons", {}}},
                    TreeSpec{"attack"});
        VERIFY_CONTAINS(problemsOf(yard.project),
                        R"(has no weapon, so its node "Attack" will fail.)");
    }
};

SANDTABLE_TEST(PlacesTest);

} // namespace sandtable

#include "PlacesTest.moc"
