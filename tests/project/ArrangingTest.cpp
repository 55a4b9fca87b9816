#include "base/JsonText.h"
#include "brain/Declarations.h"
#include "bundle/Placeables.h"
#include "project/Uses.h"
#include "project/edits/Renaming.h"
#include "tests/support/Levels.h"
#include "tests/support/RandomLevelEdits.h"

namespace sandtable {
namespace {

struct Yard : LevelKit {
    Yard() : LevelKit(std::vector<std::string>(12, std::string(12, '.'))) {}

    ObjectRef declare(ObjectKind kind, const std::string& name, const FieldValues& values) {
        ObjectRef object = addObject(project, kind, name);
        set(object, findTableKind(kind)->descriptor(), values);
        return object;
    }
    void give(const ObjectRef& object, const ObjectRef& declaration, const Value& value) {
        const std::string_view section =
            object.kind == ObjectKind::Marker ? propertiesSection : keysSection;
        set(object, {.id = std::string(section)}, {{declaration.id.text(), value}});
    }
    ActorDefinition actor(const std::string& name) const {
        return resolveActor(project, objectNamed(project, ObjectKind::Actor, name));
    }
    const Level& source() const { return *project.levels.at(level); }
};

Id routeOf(const ActorDefinition& actor) {
    return actor.component(patrolComponent())->get<Id>("route");
}

} // namespace

class ArrangingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void copiesPointAtOneAnotherAndStillAtWhatWasNotCopied() {
        Yard yard;
        const ObjectRef partner = yard.declare(ObjectKind::Key, "partner", {{"type", "actor"}});
        const ObjectRef alarmKey = yard.declare(ObjectKind::Key, "alarm", {{"type", "actor"}});
        const std::vector guards{yard.addActor("guard", {2, 0, 2}),
                                 yard.addActor("guard", {4, 0, 2})};
        const ObjectRef alarm = yard.addActor("crate", {9, 0, 9});
        const ObjectRef route{ObjectKind::Route, Id("round"), yard.level};
        addRoute(yard.project, route, {{2, 0, 4}, {4, 0, 4}}, guards[0].id);
        yard.set(guards[1], patrolComponent(), {{"route", route.id}});
        for (const std::size_t index : {0, 1}) {
            yard.give(guards[index], partner, guards[1 - index].id);
            yard.give(guards[index], alarmKey, alarm.id);
        }
        const Level original = yard.source();
        const Level clipping =
            readLevelClipping(
                writeLevelClipping(clipObjects(yard.project, {guards[0], guards[1], route})))
                .value();

        const std::vector<ObjectRef> copies = pasteObjects(yard.project, yard.level, clipping);
        QCOMPARE(copies.size(), 3U);
        QCOMPARE(yard.source().actors->size() + yard.source().routes->size(), 7U);
        const ActorDefinition third = yard.actor("Guard 3");
        const ActorDefinition fourth = yard.actor("Guard 4");
        QVERIFY(third.keys == NamedValues({{"partner", fourth.id}, {"alarm", alarm.id}}));
        QVERIFY(fourth.keys == NamedValues({{"partner", third.id}, {"alarm", alarm.id}}));
        QVERIFY(routeOf(third) == copies.back().id && routeOf(fourth) == copies.back().id);
        for (const auto& [id, actor] : *original.actors) {
            QVERIFY(yard.source().actors->at(id) == actor);
        }

        const Id elsewhere = addObject(yard.project, ObjectKind::Level, "Elsewhere").id;
        const std::vector<ObjectRef> travellers = pasteObjects(yard.project, elsewhere, clipping);
        QVERIFY(resolveActor(yard.project, travellers[0]).keys ==
                NamedValues({{"partner", travellers[1].id}}));
    }

    void childrenGoWithTheirParentOnceAndNobodyIsTheirOwnAncestor() {
        Yard yard;
        const ObjectRef parent = yard.addActor("guard", {2, 0, 2});
        const ObjectRef child = yard.addActor("crate", {3, 0, 2});
        const ObjectRef grandchild = yard.addActor("crate", {4, 0, 2});
        yard.set(child, placementDescriptor(), {{"parent", parent.id}});
        yard.set(grandchild, placementDescriptor(), {{"parent", child.id}});
        arrange(yard.project, {parent, child}, {.offset = {0, 0, 3}});
        yard.set(parent, placementDescriptor(), {{"facing", 90.0}});
        QCOMPARE(yard.actor("Crate 2").position, Vec3(2, 0, 3));
        QCOMPARE(yard.actor("Crate 2").facing, 90.0);
        QCOMPARE(clipObjects(yard.project, {parent}).actors->size(), 3U);

        QVERIFY(whyNotSet(yard.project, parent, placementDescriptor(), "parent", grandchild.id));
        yard.set(parent, placementDescriptor(), {{"parent", grandchild.id}});
        QVERIFY(yard.actor("Guard").parent.empty());
        Project merged = yard.project;
        merged.levels.at(yard.level).edit().actors.edit().at(parent.id).placement.values["parent"] =
            child.id;
        VERIFY_CONTAINS(problemsOf(merged), "is its own ancestor");
        removeObject(yard.project, child);
        QVERIFY(yard.actor("Crate 2").parent.empty());
    }

    void flippingAndTurningMoveEveryKindOfPlaceAndFacing() {
        Yard yard;
        const ObjectRef link =
            yard.add(ObjectKind::Link, {{"from", Vec3(1, 0, 1)}, {"to", Vec3(3, 0, 1)}});
        const ObjectRef marker =
            yard.add(ObjectKind::Marker, {{"position", Vec3(5, 1, 2)}, {"facing", 30.0}});
        const ObjectRef route{ObjectKind::Route, Id("r"), yard.level};
        addRoute(yard.project, route, {{1, 0, 2}}, {}, {{1.0, 0.0}});
        arrange(yard.project, {link, marker, route, PointRef{route, 0}.object()},
                {.pivot = {6, 6}, .flipsX = true, .turn = 90});
        const LevelDefinition level = resolveLevel(yard.project, yard.level);
        QCOMPARE(level.links[0].fields.get<Vec3>("to"), Vec3(1, 0, 3));
        QCOMPARE(level.markers[0].fields.get<Vec3>("position"), Vec3(2, 1, 5));
        QCOMPARE(level.markers[0].fields.get<double>("facing"), -120.0);
        QCOMPARE(level.routes[0].points[0], Vec3(2, 0, 1));
        QCOMPARE(level.routes[0].stops[0].facing.value_or(0), -90.0);
    }

    void noEditStoresANumberThatAFileCannotHold() {
        Yard yard;
        const ObjectRef marker = yard.add(ObjectKind::Marker, {{"position", Vec3(5, 1, 2)}});
        const ObjectRef route{ObjectKind::Route, Id("r"), yard.level};
        addRoute(yard.project, route, {{1, 0, 2}}, {});
        const Project before = yard.project;
        for (const double bad : {std::nan(""), std::numeric_limits<double>::infinity()}) {
            arrange(yard.project, {marker, route}, {.pivot = {bad, 0}});
            setField(yard.project, marker, markerDescriptor(), "facing", bad);
            setField(yard.project, marker, markerDescriptor(), "position", Vec3(0, bad, 0));
            QVERIFY(yard.project == before);
        }
    }

    void aHandleLeavesTheOppositeSideWhereItWas() {
        QVERIFY(rc::check([] {
            const Block block{{{5, 1, 5}, directionOf(pick(0, 360))}, {pick(1, 9), 2, pick(1, 9)}};
            const Vec2 handle(anyOf(std::array{-1, 1}), pick(-1, 2));
            const Vec2 point(pick(-20, 20), pick(-20, 20));
            const bool keepsProportions = pick(0, 2) == 0;
            const Block resized = withHandleAt(block, handle, point, keepsProportions);
            const auto opposite = [&](const Block& of) {
                return of.place.toLevel(atHeight(-handle * onGround(of.size) / 2.0, 0));
            };
            RC_ASSERT(glm::distance(opposite(block), opposite(resized)) < 1e-9);
            const double stretch =
                (resized.size.x * block.size.z) - (resized.size.z * block.size.x);
            const double reach = resized.place.toOwn(atHeight(point, 0)).x * handle.x;
            if (keepsProportions) {
                RC_ASSERT(std::abs(stretch) < 1e-9);
            } else if (resized.size.x > 0.1) {
                RC_ASSERT(std::abs(reach - (resized.size.x / 2)) < 1e-9);
            }
        }));
    }

    void pointsAreAddedJoinedAndRemovedWithWhatHangsOnThem() {
        Yard yard;
        ObjectRef graph{ObjectKind::WaypointGraph, {}, yard.level};
        for (const double x : {1, 2, 3, 4}) {
            graph = addWaypoint(yard.project, graph, {x, 0, 1}).value_or(PointRef()).owner;
        }
        for (const auto& [from, to, isOneWay] : {std::tuple{0U, 1U, false},
                                                 {1U, 3U, false},
                                                 {2U, 3U, false},
                                                 {3U, 2U, true},
                                                 {0U, 3U, false},
                                                 {3U, 0U, false}}) {
            toggleEdge(yard.project, {graph, from}, to, isOneWay);
        }
        removeObjects(yard.project, {PointRef{graph, 0}.object()});
        QVERIFY(yard.source().waypointGraphs->at(graph.id).waypoints ==
                Waypoints({{2, 0, 1}, {3, 0, 1}, {4, 0, 1}}, {{0, 2}}, {{2, 1}}));

        const ObjectRef route{ObjectKind::Route, Id("r"), yard.level};
        addRoute(yard.project, route, {{1, 0, 1}, {3, 0, 1}}, yard.addActor("guard", {1, 0, 1}).id,
                 {{}, {4.0, {}}});
        insertRoutePoint(yard.project, {route, 1}, {2, 0, 2});
        removeObjects(yard.project, {PointRef{route, 0}.object(), PointRef{route, 1}.object()});
        QVERIFY(yard.source().routes->at(route.id).stops == std::vector<RouteStop>({{4.0, {}}}));
        removeObjects(yard.project, {PointRef{route, 0}.object()});
        QVERIFY(yard.source().routes->empty() && routeOf(yard.actor("Guard")).empty());
    }

    void givingAPropertyOrAMaterialAValueUsesIt() {
        Yard yard;
        const ObjectRef amount =
            yard.declare(ObjectKind::MarkerProperty, "amount", {{"type", "int"}});
        const ObjectRef marker = yard.add(ObjectKind::Marker, {});
        QVERIFY(usesOf(yard.project, amount).empty());
        yard.give(marker, amount, 25);
        QCOMPARE(usesOf(yard.project, amount).size(), 1U);
        QVERIFY(usesOf(yard.project, amount).front().user == marker);

        const ObjectRef wood{ObjectKind::Material, Id("wood")};
        const ObjectRef cart = addObject(yard.project, ObjectKind::AgentType, "Cart");
        yard.set(cart, {.id = std::string(costsSection)}, {{"wood", 7.0}});
        QCOMPARE(std::ranges::count(usesOf(yard.project, wood), cart, &Use::user), 1);
    }

    void aMarkerExportsEveryPropertyOfItsTypeAndNoOther() {
        Yard yard;
        using enum ObjectKind;
        const ObjectRef pickup = yard.declare(MarkerType, "Pickup", {});
        const ObjectRef exit = yard.declare(MarkerType, "Exit", {});
        const ObjectRef amount =
            yard.declare(MarkerProperty, "amount", {{"marker_type", pickup.id}, {"type", "int"}});
        const ObjectRef next = yard.declare(MarkerProperty, "next", {{"type", "marker"}});
        const ObjectRef ward =
            yard.declare(MarkerProperty, "ward", {{"type", "enum"}, {"enum", Id("zone")}});
        yard.declare(MarkerProperty, "locked", {{"marker_type", exit.id}, {"type", "bool"}});
        const ObjectRef marker =
            placeObject(yard.project, Marker, yard.level, {1, 0, 1}, pickup.id);
        const ObjectRef other = placeObject(yard.project, Marker, yard.level, {2, 0, 1});
        yard.give(marker, amount, 25);
        yard.give(marker, next, other.id);
        yard.give(marker, ward, "private");
        const auto exported = [&] {
            return readJson(exportOf(yard.project), "",
                            [&](Json& json) {
                                const Json::Array& markers =
                                    json.at("levels").asArray()[0].at("markers").asArray();
                                return toOneLine(
                                    markers[markers[0].stringAt("name") == "Pickup" ? 0 : 1].at(
                                        "properties"));
                            })
                .value();
        };
        QCOMPARE(exported(),
                 "{\"amount\": 25, \"next\": \"" + other.id.text() + "\", \"ward\": \"private\"}");

        renameObject(yard.project, amount, "bullets");
        removeObject(yard.project, other);
        yard.set({Enum, Id("zone")}, enumDescriptor(),
                 {{"options", ValueList{{"public", "staff", "restricted"}}}});
        QCOMPARE(exported(), "{\"bullets\": 25, \"next\": null, \"ward\": \"staff\"}");
        removeObject(yard.project, ward);
        QCOMPARE(yard.source().markers->at(marker.id).declared.values.size(), 1U);
        renameObject(yard.project, next, "locked");
        VERIFY_CONTAINS(problemsOf(yard.project),
                        "has the same name as another of the same markers");
    }
};

SANDTABLE_TEST(ArrangingTest);

} // namespace sandtable

#include "ArrangingTest.moc"
