#include "project/compile/Resolve.h"
#include "project/files/ProjectText.h"
#include "tests/support/Drawing.h"
#include "tests/support/Levels.h"

namespace sandtable {
namespace {

Rows roomsWithOneGap() {
    Rows rows(7, "......#......");
    rows[3] = std::string(13, '.');
    return rows;
}

LevelKit guardWithARouteAcross() {
    LevelKit kit(roomsWithOneGap());
    const ObjectRef guard = kit.addGuard({1, 0, 1}, {"patrol"});
    addRoute(kit.project, {ObjectKind::Route, Id("round"), kit.level}, {{2, 0, 2}, {11, 0, 2}},
             guard.id);
    return kit;
}

} // namespace

class NavigationChecksTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aDoorThatRoundingClosedIsReportedWithAFixThatEndsTheProblem() {
        LevelKit kit(roomsWithOneGap());
        kit.setAgentType({{"voxel_size", 0.3}});
        QCOMPARE(problemsOf(kit.project),
                 "untitled.sandtable: warning: The doorway at (6.5, 3.5) in \"Main\" is 1 m wide, "
                 "enough for \"Human\", but rounding "
                 "closed it: the radius of 0.35 m becomes 0.6 m in whole voxels. A Voxel size of "
                 "0.2 m opens it. [doorway.rounding]\n");
        const Remedy remedy =
            compile(kit.project, {Jobs()}).problems.at(0).remedy.value_or(Remedy());
        kit.setAgentType({{remedy.field, remedy.value}});
        QCOMPARE(problemsOf(kit.project), "");
    }

    void anAgentThatIsTooWideIsToldSoUnlessThatIsMeant() {
        LevelKit kit(roomsWithOneGap());
        kit.setAgentType({{"voxel_size", 0.3}, {"radius", 0.8}});
        VERIFY_CONTAINS(problemsOf(kit.project),
                        "is 1 m wide, and \"Human\" is too wide for it, at 1.6 m.");
        kit.setAgentType({{"warn_of_size", false}});
        QCOMPARE(problemsOf(kit.project), "");
    }

    void anEditThatCutsAnActorOffFromItsRouteIsWarnedOf() {
        QCOMPARE(problemsOf(guardWithARouteAcross().project), "");
        using Edit = void (*)(LevelKit&);
        for (const Edit edit : std::initializer_list<Edit>{
                 [](LevelKit& kit) { kit.paint({6, 3}, "wall"); },
                 [](LevelKit& kit) { kit.addActor("crate", {6.5, 0, 3.5}); },
                 [](LevelKit& kit) {
                     kit.add(ObjectKind::Area,
                             {{"position", Vec3(6.5, 0, 3.5)}, {"material", Id("wall")}});
                 },
                 [](LevelKit& kit) {
                     kit.add(ObjectKind::Door,
                             {{"position", Vec3(6.5, 0, 3.5)}, {"facing", 90.0}, {"open", false}});
                 }}) {
            for (const char* space : {"navmesh", "grid", "waypoints"}) {
                LevelKit kit = guardWithARouteAcross();
                kit.set({ObjectKind::Actor, Id("0"), kit.level}, navigationComponent(),
                        {{"on", space}});
                edit(kit);
                VERIFY_CONTAINS(problemsOf(kit.project),
                                "\"Guard\" is cut off from point 2 of its route \"Guard route\"");
            }
        }
    }

    void aOneWayLinkCutsAnActorOffOnItsWayBack() {
        LevelKit kit = guardWithARouteAcross();
        kit.paint({6, 3}, "wall");
        const ObjectRef link =
            kit.add(ObjectKind::Link,
                    {{"kind", "teleport"}, {"from", Vec3(4, 0, 3)}, {"to", Vec3(9, 0, 3)}});
        VERIFY_CONTAINS(problemsOf(kit.project), "is cut off from point 1 of its route");
        kit.set(link, linkDescriptor(), {{"two_way", true}});
        QCOMPARE(problemsOf(kit.project), "");
    }

    void aDoorThatAGraphOpensCutsNobodyOffButMustExist() {
        LevelKit kit = guardWithARouteAcross();
        kit.addGuard({3, 0, 5}, {"set_door"});
        VERIFY_CONTAINS(problemsOf(kit.project),
                        "has no door \"Door\" in its level, so its node \"Set Door\" will fail");
        kit.add(ObjectKind::Door,
                {{"position", Vec3(6.5, 0, 3.5)}, {"facing", 90.0}, {"open", false}});
        QCOMPARE(problemsOf(kit.project), "");
    }

    void aFixedGoalThatIsCutOffIsWarnedOfUnlessNearestWillDo() {
        for (const bool allowsPartial : {false, true}) {
            LevelKit kit(Rows(3, "...#..."));
            kit.addGuard({1, 0, 1}, moveTo({5, 0, 1}, allowsPartial));
            QCOMPARE(
                problemsOf(kit.project).find("is cut off from the goal of its node \"Move To\"") ==
                    std::string::npos,
                allowsPartial);
        }
    }

    void aLinkWithAnEndOffTheMeshIsAlwaysAnError() {
        for (const bool prunes : {false, true}) {
            LevelKit kit(Rows(3, "...###...###..."));
            kit.setAgentType({{"prune_islands", prunes}});
            kit.addGuard({1, 0, 1}, waitFor(1));
            const ObjectRef link = kit.add(
                ObjectKind::Link,
                {{"kind", "teleport"}, {"from", Vec3(7.5, 0, 1)}, {"to", Vec3(13.5, 0, 1)}});
            QCOMPARE(problemsOf(kit.project), "");
            for (const Vec3& end : {Vec3(10.5, 0, 1), Vec3(13.5, 5, 1), Vec3(900, 0, 1)}) {
                kit.set(link, linkDescriptor(), {{"to", end}});
                VERIFY_CONTAINS(
                    problemsOf(kit.project),
                    "error: The link \"Link\" has its end off the navmesh of \"Human\"");
            }
        }
    }

    void anEdgeThatAnActorCannotWalkIsWarnedOf() {
        LevelKit kit(roomsWithOneGap());
        kit.set(kit.addGuard({1, 0, 1}, waitFor(1)), navigationComponent(), {{"on", "waypoints"}});
        putWaypoints(kit.project, {ObjectKind::WaypointGraph, {}, kit.level},
                     {{{2, 0, 1}, {11, 0, 1}}, {{0, 1}}});
        VERIFY_CONTAINS(problemsOf(kit.project),
                        "\"Waypoints\" has an edge that \"Human\" cannot walk in a straight line");
    }

    void aBakeThatIsRefusedKeepsThePreviousMesh() {
        LevelKit kit(roomsWithOneGap());
        const Compilation before = compile(kit.project, {Jobs()});
        resizeLevel(kit.project, kit.level, {2048, 2048});
        kit.setAgentType({{"tile_size", 16}});
        const Compilation after = compile(kit.project, {Jobs()}, {.previous = before});
        QVERIFY(!after.bundle());
        QVERIFY(after.surveys->begin()->second.isStale && !before.surveys->begin()->second.isStale);
        QCOMPARE(after.problems.at(0).fix, "Set the agent type's Tile size to 32 voxels.");
        QVERIFY(after.draft->levels[0].navMeshes == before.draft->levels[0].navMeshes);
    }

    void anAgentTypeHasItsOwnCostsOverTheMaterials() {
        LevelKit kit({"."});
        const ObjectRef human{ObjectKind::AgentType, Id("human")};
        const ObjectRef cart = addObject(kit.project, ObjectKind::AgentType, "Cart");
        kit.set({ObjectKind::Material, Id("wood")}, materialDescriptor(), {{"path_cost", 3.0}});
        kit.set(cart, sectionsOf(kit.project, cart).back().type(), {{"wood", 0.0}});
        const std::vector<AgentType> types =
            readBundle(exportOf(kit.project), "").value().agentTypes;
        QCOMPARE(findById(types, human.id)->costs,
                 (std::map<Id, double>{
                     {Id("floor"), 1}, {Id("glass"), 0}, {Id("wall"), 0}, {Id("wood"), 3}}));
        QCOMPARE(findById(types, cart.id)->costs.at(Id("wood")), 0.0);
        removeObjects(kit.project,
                      {{ObjectKind::Material, Id("wood")}, {ObjectKind::Density, Id("wood")}});
        QVERIFY(writeProject(kit.project).at(kit.project.fileName).find("wood") ==
                std::string::npos);
    }

    void aCompileThatStartsFromAnEarlierOneFindsWhatAFreshOneFinds() {
        QVERIFY(rc::check([] {
            LevelKit kit(randomRows(10, 25));
            kit.setAgentType({{"radius", 0.6},
                              {"voxel_size", 0.25},
                              {"tile_size", 16},
                              {"prune_islands", pick(0, 2) == 0}});
            kit.addGuard({pick(1, 9), 0, pick(1, 9)}, moveTo({pick(1, 9), 0, pick(1, 9)}));
            const ObjectRef crate = kit.addActor("crate", {pick(1, 9), 0, pick(1, 9)});
            const Compilation before = compile(kit.project, {Jobs()});
            if (pick(0, 2) == 0) {
                kit.paint({pick(0, 10), pick(0, 10)}, pick(0, 2) == 0 ? "wall" : "floor");
            } else {
                movePoint(kit.project, crate, 0, {pick(1, 9), 0, pick(1, 9)});
            }
            const Compilation after = compile(kit.project, {Jobs()}, {.previous = before});
            const Compilation fresh = compile(kit.project, {Jobs()});
            RC_ASSERT(after.problems == fresh.problems);
            RC_ASSERT(writeBundle(*after.draft) == writeBundle(*fresh.draft));
            RC_ASSERT(writeNavTiles(after.surveys->begin()->second.atStart->tiles()) ==
                      writeNavTiles(fresh.surveys->begin()->second.atStart->tiles()));
        }));
    }

    void storeysStopAtTheLimitsOfALevel() {
        LevelKit kit({"."});
        for (int storey = 1; storey < 16; ++storey) {
            QVERIFY(addStorey(kit.project, kit.level));
        }
        QVERIFY(!addStorey(kit.project, kit.level));
        const Level& level = kit.project.levels.at(kit.level).edit();
        resizeLevel(kit.project, kit.level, {1025, 1024});
        QCOMPARE(level.cells.width(), 1);
        resizeLevel(kit.project, kit.level, {1024, 1024});
        QCOMPARE(level.storeys.begin()->second.cells.width(), 1024);
    }
};

SANDTABLE_TEST(NavigationChecksTest);

} // namespace sandtable

#include "NavigationChecksTest.moc"
