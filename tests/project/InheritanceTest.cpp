#include "project/Inheritance.h"

#include "agents/Components.h"
#include "project/Uses.h"
#include "project/compile/Resolve.h"
#include "project/edits/ComponentEdits.h"
#include "project/edits/Renaming.h"
#include "project/files/ProjectText.h"
#include "tests/support/Levels.h"
#include "tests/support/Testing.h"

namespace sandtable {
namespace {

/// Scout is based on Guard, and Sniper on Scout. One Sniper is placed.
struct Family {
    Family() {
        setField(project, scout, archetypeDescriptor(), "base", guard.id);
        setField(project, sniper, archetypeDescriptor(), "base", scout.id);
        placeActor(project, placed, sniper.id, {5, 0, 5}, 0);
    }

    double sight(const ObjectRef& object, const char* field) const {
        return resolveActor(project, object).component(sightComponent())->get<double>(field);
    }

    Project project = projectFromTemplate(defaultTemplate);
    ObjectRef guard{ObjectKind::Archetype, Id("guard")};
    ObjectRef scout = addObject(project, ObjectKind::Archetype, "Scout");
    ObjectRef sniper = addObject(project, ObjectKind::Archetype, "Sniper");
    ObjectRef placed{ObjectKind::Actor, Id("placed"), Id("main")};
};

Project savedAndOpened(const Project& project) {
    Project opened;
    for (const auto& [path, text] : writeProject(project)) {
        if (const Result<void> read = readProjectFile(opened, path, text); !read) {
            throw std::runtime_error(read.error().toString());
        }
    }
    return opened;
}

} // namespace

class InheritanceTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theNearestValueWinsEvenIfItIsTheDefault() {
        Family family;
        setField(family.project, family.scout, sightComponent(), "range", 10.0);
        setField(family.project, family.guard, sightComponent(), "angle", 30.0);
        setField(family.project, family.placed, sightComponent(), "eye_height", 2.0);
        family.project = savedAndOpened(family.project);
        QCOMPARE(family.sight(family.guard, "range"), 12.0);
        QCOMPARE(family.sight(family.placed, "range"), 10.0);
        QCOMPARE(family.sight(family.placed, "angle"), 30.0);
        QCOMPARE(family.sight(family.sniper, "eye_height"), 1.6);

        setField(family.project, family.scout, sightComponent(), "range", 12.0);
        QVERIFY(family.project.archetypes.at(family.scout.id)->components.empty());
    }

    void aCircleIsRefusedAndOneInAFileIsReported() {
        Family family;
        QVERIFY(whyNotSet(family.project, family.guard, archetypeDescriptor(), "base",
                          family.sniper.id));
        family.project.archetypes.at(family.guard.id).edit().properties.values["base"] =
            family.sniper.id;
        VERIFY_CONTAINS(problemsOf(family.project), "The archetype \"Scout\" is based on itself");
        QCOMPARE(family.sight(family.placed, "range"), 12.0);
    }

    void deletingABaseChangesNoneOfItsHeirs() {
        Family family;
        setField(family.project, family.scout, sightComponent(), "range", 25.0);
        removeObject(family.project, family.scout);
        QCOMPARE(baseOf(family.project, family.sniper), family.guard.id);
        removeObject(family.project, family.guard);
        QCOMPARE(family.sight(family.placed, "range"), 25.0);
        QCOMPARE(family.sight(family.placed, "angle"), 140.0);
    }

    void aComponentIsRemovedWhereItComesFromAndThenFromAllBelow() {
        Family family;
        setField(family.project, family.sniper, sightComponent(), "range", 25.0);
        setField(family.project, family.placed, sightComponent(), "range", 26.0);
        QVERIFY(!canRemoveComponent(family.project, family.sniper, "sight"));
        QCOMPARE(removeComponent(family.project, family.guard, "sight"), 2U);
        QVERIFY(resolveActor(family.project, family.placed).component(sightComponent()) == nullptr);
    }

    void aDataFieldIsFollowedWhenRenamedAndLeavesNothingBehindWhenDeleted() {
        Project project = loadSample("physics");
        const ObjectRef coins = objectNamed(project, ObjectKind::ComponentField, "coins");
        const ObjectRef purse = objectNamed(project, ObjectKind::ComponentType, "Purse");
        const ObjectRef hero = objectNamed(project, ObjectKind::Actor, "Hero");
        QCOMPARE(usesOf(project, coins).size(), 2U);
        setField(project, hero, *findComponentType(project, typeOfDeclaredComponent(purse.id)),
                 coins.id.text(), 9);
        QCOMPARE(usesOf(project, coins).size(), 3U);
        QVERIFY(whyNotRename(project, coins, "health") && whyNotRename(project, coins, "a b"));
        renameObject(project, coins, "gold");
        QVERIFY(savedAndOpened(project) == project);
        VERIFY_CONTAINS(exportOf(project), "\"Purse\": {\"gold\": 9}");
        VERIFY_CONTAINS(exportOf(project), "gold(self)");

        removeObject(project, purse);
        QVERIFY(!findName(project, coins));
        for (const auto& [path, text] : writeProject(project)) {
            QVERIFY2(text.find(purse.id.text()) == std::string::npos, path.c_str());
        }
    }

    void aStartingKeyOfAnotherTypeIsReportedUntilItIsSetAgain() {
        Project project = loadSample("steering");
        const ObjectRef fox = objectNamed(project, ObjectKind::Actor, "Pursue");
        const ObjectRef hare = objectNamed(project, ObjectKind::Actor, "Evade");
        const std::string key = objectNamed(project, ObjectKind::Key, "other").id.text();
        project.levels.at(fox.document).edit().actors.edit().at(fox.id).keys.values.at(key) =
            hare.id.text();
        VERIFY_CONTAINS(problemsOf(project),
                        "\"Pursue\" has a value for \"other\" that is not of its type");
        setField(project, fox, sectionsOf(project, fox).back().type(), key, hare.id);
        QCOMPARE(problemsOf(project), "");
    }

    void aDeletedGroupLeavesTheListsThatNamedIt() {
        Project project = loadSample("physics");
        removeObject(project, objectNamed(project, ObjectKind::CollisionGroup, "Fences"));
        QCOMPARE(problemsOf(project), "");
        QVERIFY(idsIn(resolvePhysics(project).groups.at(0).fields["passes_through"]).empty());
    }

    void whatCannotWorkIsReported() {
        Project project = loadSample("physics");
        const auto problemsAfter = [&](ObjectKind kind, const char* name,
                                       const TypeDescriptor& type, const char* field,
                                       const Value& value) {
            Project changed = project;
            setField(changed, objectNamed(changed, kind, name), type, field, value);
            return problemsOf(changed);
        };
        VERIFY_CONTAINS(
            problemsAfter(ObjectKind::Actor, "Paddle", bodyComponent(), "motion", "static"),
            "\"Paddle\" has a joint that holds nothing, because its body is static, not dynamic");
        VERIFY_CONTAINS(
            problemsAfter(ObjectKind::Actor, "Pendulum", bodyComponent(), "motion", "trigger"),
            "because \"Pendulum\" has no solid body");
        VERIFY_CONTAINS(
            problemsAfter(ObjectKind::Actor, "Paddle", jointComponent(), "motor_torque", 0.0),
            "\"Paddle\" has a hinge whose motor has a speed but no torque");
        VERIFY_CONTAINS(problemsAfter(ObjectKind::Actor, "Cargo", bodyComponent(), "shape", "hull"),
                        "Mesh has not been chosen");
        VERIFY_CONTAINS(
            problemsAfter(ObjectKind::Timer, "Gusts", timerDescriptor(), "event", Id("damaged")),
            "cannot use the built-in event \"Damaged\"");
        while (project.settings->collisionGroups.size() < 31) {
            addObject(project, ObjectKind::CollisionGroup, "Group");
        }
        QCOMPARE(problemsOf(project), "");
        addObject(project, ObjectKind::CollisionGroup, "Group");
        VERIFY_CONTAINS(problemsOf(project), "is past the limit of 31");
    }
};

SANDTABLE_TEST(InheritanceTest);

} // namespace sandtable

#include "InheritanceTest.moc"
