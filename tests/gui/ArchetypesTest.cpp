#include "agents/Components.h"
#include "bundle/Descriptors.h"
#include "project/compile/Resolve.h"
#include "project/files/ProjectText.h"
#include "tests/gui/Designer.h"

#include <QtWidgets>

namespace sandtable {
namespace {

ActorDefinition resolvedObject(Designer& designer, ObjectKind kind, const std::string& name) {
    return resolveActor(designer.project(), designer.object(kind, name));
}

QString overridesText(Designer& designer) {
    return dynamic_cast<QLabel&>(designer.control("Overrides")).text();
}

} // namespace

class ArchetypesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anArchetypeIsMadeGivenComponentsPlacedAndUndone() {
        Designer designer;
        const ProjectText before = writeProject(designer.project());
        designer.answerWithName([&] { designer.chooseFromMenu("Project", "Add Archetype"); },
                                "Camera");
        designer.addComponent("Sight");
        QTRY_COMPARE(QApplication::focusWidget()->accessibleName(), "Range");
        designer.setNumber("Range", "15");
        designer.addComponent("Team");
        designer.clickControl("Remove Team");
        designer.clickRow("Materials and actors", "Camera");
        designer.click({3, 3});
        const ActorDefinition placed = resolvedObject(designer, ObjectKind::Actor, "Camera");
        QCOMPARE(placed.component(sightComponent())->get<double>("range"), 15.0);
        QVERIFY(placed.component(teamComponent()) == nullptr);
        QCOMPARE(designer.window.session().undoStack().count(), 6);
        designer.window.session().undoStack().setIndex(0);
        QCOMPARE(writeProject(designer.project()), before);
    }

    void removingAComponentSaysWhoseValuesWentWithIt() {
        Designer designer(warehousePath());
        designer.click({14.5, 23.5});
        QVERIFY(!designer.sees("Remove Patrol"));
        designer.clickControl("Edit the archetype");
        designer.clickControl("Remove Patrol");
        QCOMPARE(designer.hint(),
                 "2 actors lost their own values for Patrol. Undo brings them back.");
        designer.press(Qt::CTRL | Qt::Key_Z);
        QVERIFY(designer.project() == loadWarehouse());
    }

    void aDuplicateIsSelectedForEditing() {
        Designer designer;
        designer.window.session().select(designer.object(ObjectKind::Archetype, "Guard"));
        designer.answerWithName([&] { designer.clickControl("Duplicate Archetype"); }, "Sniper");
        designer.setNumber("Range", "30");
        for (const auto& [name, range] : {std::pair{"Sniper", 30.0}, {"Guard", 12.0}}) {
            QCOMPARE(resolvedObject(designer, ObjectKind::Archetype, name)
                         .component(sightComponent())
                         ->get<double>("range"),
                     range);
        }
    }

    void anActorsOverridesAreNamedAndRevertedOneByOneOrTogether() {
        Designer designer;
        designer.chooseFromMenu("Project", "Add Agent Type");
        designer.type("Giant");
        designer.click({6, 18});
        QCOMPARE(overridesText(designer), "Follows the archetype Player, except in: Route.");
        designer.addComponent("Sight");
        QCOMPARE(overridesText(designer), "Follows the archetype Player, except in: Route, Sight.");
        designer.clickControl("Revert everything to the archetype");
        QCOMPARE(overridesText(designer), "Follows the archetype Player.");
        // A field that may not be empty can be reverted like any other.
        designer.setOption("Agent type", "Giant");
        QCOMPARE(overridesText(designer), "Follows the archetype Player, except in: Agent type.");
        designer.clickControl("Revert to the archetype's value");
        QCOMPARE(overridesText(designer), "Follows the archetype Player.");
    }
};

SANDTABLE_TEST(ArchetypesTest);

} // namespace sandtable

#include "ArchetypesTest.moc"
