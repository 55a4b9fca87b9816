#include "bake/explain/Doorways.h"
#include "nav/mesh/MeshSearch.h"
#include "tests/support/Baking.h"

namespace sandtable {
namespace {

using Cause = ClosedDoorway::Cause;

/// Two rooms, with a door 1 m wide from z = 3 through a wall `thickness` cells thick from x = 6.
Rows roomsWithADoor(int thickness = 1) {
    Rows rows(8, "......" + std::string(thickness, '#') + "......");
    rows[3] = std::string(rows[3].size(), '.');
    return rows;
}

NavInput forAgent(NavInput input, double radius, double voxelSize) {
    input.settings.radius = radius;
    input.settings.voxelSize = voxelSize;
    return input;
}

std::vector<ClosedDoorway> doorwaysOf(const NavInput& input) {
    return findClosedDoorways(*bake(input), {Jobs()}).doorways;
}

bool joinsTheRooms(const NavInput& input) {
    return MeshSearch(bake(input))
               .findPath({2, 0, 3.5}, {input.terrain.footprint().max.x - 2, 0, 3.5})
               .status == PathStatus::Complete;
}

NavInput meshRoomsWithADoor() {
    const MeshPointer mesh = meshOfBoxes(
        {{{0, -1, 0}, {13, 0, 8}}, {{6.1, 0, 0}, {6.4, 3, 3.07}}, {{6.1, 0, 4.07}, {6.4, 3, 8}}});
    return inputOf(withMeshes(drawTerrain({" "}), {placeMesh(mesh)}));
}

NavInput withLintel(double underside) {
    CellGrid lintel(13, 8);
    lintel.fill({{6, 3}, {6, 3}}, Id("#"));
    return inputOf(Terrain(
        {Storey({}, "", 0, drawCells(roomsWithADoor()), drawingMaterials()),
         Storey(Id("lintel"), "", underside + Storey::slabThickness, lintel, drawingMaterials())},
        1.0));
}

} // namespace

class DoorwayTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void roundingIsBlamedAndFinerVoxelsOpenTheDoor() {
        for (const NavInput& level :
             {inputOf(roomsWithADoor()), inputOf(roomsWithADoor(14)), meshRoomsWithADoor()}) {
            NavInput input = forAgent(level, 0.35, 0.3);
            QVERIFY(!joinsTheRooms(input));
            const std::vector<ClosedDoorway> doorways = doorwaysOf(input);
            QCOMPARE(doorways.size(), 1U);
            QCOMPARE(doorways[0].cause, Cause::RadiusRounding);
            VERIFY_NEAR(doorways[0].gap, 1.0, 1e-6);
            VERIFY_NEAR(doorways[0].place.z, 3.5, 0.2);
            const Remedy remedy = doorways[0].remedy.value_or(Remedy());
            QCOMPARE(remedy.field, "voxel_size");
            input.settings.voxelSize = remedy.value;
            QVERIFY(joinsTheRooms(input));
            QVERIFY(doorwaysOf(input).empty());
        }
    }

    void aWideAgentIsToldThatItIsTooWide() {
        for (const NavInput& level : {inputOf(roomsWithADoor()), meshRoomsWithADoor()}) {
            for (const double radius : {0.5, 0.8}) {
                const std::vector<ClosedDoorway> doorways =
                    doorwaysOf(forAgent(level, radius, 0.3));
                QCOMPARE(doorways.size(), 1U);
                QCOMPARE(doorways[0].cause, Cause::TooWide);
                QVERIFY(!doorways[0].remedy);
            }
        }
    }

    void aLowLintelIsToldFromOneThatRoundingLowered() {
        const std::vector<ClosedDoorway> low = doorwaysOf(withLintel(1.5));
        QCOMPARE(low.size(), 1U);
        QCOMPARE(low[0].cause, Cause::TooTall);
        VERIFY_NEAR(low[0].gap, 1.5, 1e-6);

        NavInput input = withLintel(1.85);
        input.settings.voxelHeight = 0.35;
        const std::vector<ClosedDoorway> rounded = doorwaysOf(input);
        QCOMPARE(rounded.size(), 1U);
        QCOMPARE(rounded[0].cause, Cause::HeightRounding);
        input.settings.voxelHeight = rounded[0].remedy.value_or(Remedy()).value;
        QVERIFY(joinsTheRooms(input));
    }

    void aNicheAndAGapBesideAPillarAreNoDoorways() {
        Rows rows = openFloor(12, 10);
        rows[0] = "#####.######";
        rows[5][1] = '#';
        QVERIFY(doorwaysOf(forAgent(inputOf(rows), 0.8, 0.25)).empty());
    }

    void aClosedDoorwayIsMarkedThoughThereIsALongWayRound() {
        Rows rows(24, "......#......");
        rows[3] = rows[20] = rows[21] = rows[22] = std::string(13, '.');
        const NavInput input = forAgent(inputOf(rows), 0.8, 0.25);
        QVERIFY(joinsTheRooms(input));
        QCOMPARE(doorwaysOf(input).size(), 1U);
    }

    void wheneverTheBakeSeparatesTwoRoomsADoorwaySaysWhy() {
        QVERIFY(rc::check([] {
            const int width = pick(1, 4);
            Rows rows(9, "......" + std::string(pick(1, 8), '#') + "......");
            std::fill_n(rows.begin() + pick(0, 7), width, std::string(rows[0].size(), '.'));
            const NavInput input =
                forAgent(inputOf(rows), pick(20, 140) / 100.0, pick(10, 45) / 100.0);
            const std::vector<ClosedDoorway> doorways = doorwaysOf(input);
            RC_ASSERT(doorways.size() == (joinsTheRooms(input) ? 0U : 1U));
            for (const ClosedDoorway& doorway : doorways) {
                RC_ASSERT(doorway.isRounding() == (2 * input.settings.radius < width));
            }
        }));
    }
};

SANDTABLE_TEST(DoorwayTest);

} // namespace sandtable

#include "DoorwayTest.moc"
