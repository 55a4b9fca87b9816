#include "project/edits/ComponentEdits.h"

#include "agents/Components.h"
#include "bundle/Descriptors.h"
#include "project/compile/Resolve.h"
#include "project/edits/ObjectEdits.h"
#include "project/files/ProjectText.h"
#include "tests/support/Projects.h"
#include "tests/support/Testing.h"

namespace sandtable {

class ComponentEditsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theDoorToolTakesNoBridgeForADoor() {
        Project project = loadSample("rts");
        QVERIFY(!doorArchetype(project));
        const ObjectRef gate = addArchetype(project, "Gate");
        addComponent(project, gate, doorComponent());
        QVERIFY(doorArchetype(project) == gate.id);
    }

    void everyComponentCanBeAddedOnceAndLeavesNoError() {
        Project project = loadWarehouse();
        addObject(project, ObjectKind::Tag, "Seat");
        addObject(project, ObjectKind::Skeleton, "Hound");
        const ObjectRef added = addArchetype(project, "Dog");
        QCOMPARE(addableComponents(project, added).size(), componentTypes().size() - 1);
        for (const TypeDescriptor* type : componentTypes()) {
            const Project before = project;
            addComponent(project, added, *type);
            QVERIFY(resolveActor(project, added).component(*type) != nullptr);
            QVERIFY2(compile(project, {Jobs()}).bundle(), problemsOf(project).c_str());
            if (type != &appearanceComponent()) {
                removeComponent(project, added, type->id);
            }
            QVERIFY(project == before);
        }
    }

    void addingWhatIsThereKeepsItsValues() {
        const Project sample = loadWarehouse();
        Project project = sample;
        addComponent(project, objectNamed(project, ObjectKind::Archetype, "Guard"),
                     sightComponent());
        addComponent(project, objectNamed(project, ObjectKind::Actor, "Yard guard"),
                     sightComponent());
        addComponent(project, objectNamed(project, ObjectKind::Graph, "Guard"), sightComponent());
        QVERIFY(project == sample);
    }

    void actorsLoseARemovedComponentEvenIfTheyOverrodeIt() {
        Project project = loadWarehouse();
        const auto patrols = [&](const char* name) {
            return resolveActor(project, objectNamed(project, ObjectKind::Actor, name))
                       .component(patrolComponent()) != nullptr;
        };
        QVERIFY(patrols("Yard guard"));
        QCOMPARE(removeComponent(project, objectNamed(project, ObjectKind::Archetype, "Guard"),
                                 "patrol"),
                 2U);
        QVERIFY(!patrols("Yard guard") && !patrols("Aisle guard") && patrols("Intruder"));
    }

    void anActorShedsOnlyWhatItAloneHas() {
        const Project sample = loadWarehouse();
        Project project = sample;
        const ObjectRef intruder = objectNamed(project, ObjectKind::Actor, "Intruder");
        QVERIFY(!canRemoveComponent(project, intruder, "patrol"));
        removeComponent(project, intruder, "patrol");
        QVERIFY(project == sample);
        addComponent(project, intruder, sightComponent());
        QVERIFY(resolveActor(project, intruder).component(sightComponent()) != nullptr);
        QVERIFY(project.archetypes == sample.archetypes);
        removeComponent(project, intruder, "sight");
        QCOMPARE(writeProject(project), writeProject(sample));
    }

    void overridesAreListedAndRevertedButThePlacementStays() {
        Project project = loadWarehouse();
        const ObjectRef guard = objectNamed(project, ObjectKind::Actor, "Aisle guard");
        setField(project, guard, sightComponent(), "range", 3.0);
        QCOMPARE(listOverrides(project, guard), (std::vector<std::string>{"Route", "Range"}));
        revertOverrides(project, guard);
        QVERIFY(listOverrides(project, guard).empty());
        const ActorDefinition reverted = resolveActor(project, guard);
        QCOMPARE(reverted.component(sightComponent())->get<double>("range"), 8.0);
        QCOMPARE(reverted.position, Vec3(10.5, 0, 5.5));
    }

    void aDuplicateHasItsOwnFileNameAndValues() {
        Project project = loadWarehouse();
        const ObjectRef copy = duplicateArchetype(project, Id("guard"), "Guard");
        QCOMPARE(findName(project, copy), "Guard 2");
        QVERIFY(project.archetypes.at(copy.id)->components ==
                project.archetypes.at(Id("guard"))->components);
        setField(project, copy, sightComponent(), "range", 20.0);
        const ProjectText text = writeProject(project);
        VERIFY_CONTAINS(text.at("actors/guard-2.json"), "\"range\": 20");
        VERIFY_CONTAINS(text.at("actors/guard.json"), "\"range\": 8");
    }
};

SANDTABLE_TEST(ComponentEditsTest);

} // namespace sandtable

#include "ComponentEditsTest.moc"
