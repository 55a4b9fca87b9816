#include "physics/Components.h"
#include "app/editor/PluginActions.h"
#include "bundle/Descriptors.h"
#include "tests/gui/LevelDesigner.h"
#include "tests/gui/MessageBoxes.h"
#include "tests/gui/Watching.h"
#include "tests/support/Scratch.h"
#include "widgets/common/Theme.h"

#include <QtWidgets>

namespace sandtable {
namespace {

double droneHeight(const Frame& frame) {
    return std::ranges::find(frame.actors, "Drone", &ActorFrame::name)->where.pose.position.y;
}

} // namespace

class ComponentsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyComponentIsAddedAndSetUpInTheInspectorAndUndone() {
        LevelDesigner designer;
        designer.layRoom();
        designer.answerWithName([&] { designer.chooseFromMenu("Project", "Add Archetype"); },
                                "Thing");
        designer.choose("Thing");
        designer.click({8, 8});
        designer.press(Qt::Key_Escape);
        designer.window.session().select(designer.object(ObjectKind::Actor, "Thing"));
        designer.setNumber("Roll", "20");
        const std::vector<std::array<const char*, 4>> numbers{
            {"Brain", "Think interval", "brain", "think_every"},
            {"Health", "Safe speed", "health", "safe_speed"},
            {"Sight", "Angle", "sight", "angle"},
            {"Body", "Drag", "body", "drag"},
            {"Joint", "Motor speed", "joint", "motor_speed"},
            {"Camera", "Field of view", "camera", "field_of_view"},
            {"Navigation", "Top speed", "navigation", "top_speed"}};
        for (const auto& [component, label, type, field] : numbers) {
            designer.addComponent(component);
            designer.setNumber(label, "7");
            const Fields fields = *designer.actor("Thing").component(*findComponentType(type));
            QCOMPARE(displayText({}, fields[field]), "7");
        }
        designer.addComponent("Audio");
        designer.setOption("Plays", "On event");
        designer.setOption("Event", "Damaged");
        designer.setOption("Shape", "Sphere");
        designer.setOption("Density", "Water");
        QTRY_COMPARE(dynamic_cast<QLabel&>(designer.control("Volume and mass")).text(),
                     "Its 0.18 m³ weigh 179.59 kg.");
        const ActorDefinition thing = designer.actor("Thing");
        QCOMPARE(thing.component(audioComponent())->get<Id>("event"), Id("damaged"));
        QCOMPARE(thing.roll, 20.0);
        QVERIFY(designer.undoesAndRedoes());
    }

    void aDataComponentIsDeclaredInheritedAndOverridden() {
        LevelDesigner designer;
        designer.chooseFromMenu("Project", "Add Component Type");
        designer.type("Cargo");
        designer.clickControl("Add Field");
        designer.type("ore");
        designer.setNumber("Default", "4");
        designer.window.session().select(designer.object(ObjectKind::Archetype, "Crate"));
        designer.addComponent("Cargo");
        designer.answerWithName([&] { designer.chooseFromMenu("Project", "Add Archetype"); },
                                "Chest");
        designer.setOption("Based on", "Crate");
        QVERIFY(!designer.sees("Remove Cargo"));
        designer.setNumber("ore", "9");
        const auto ore = [&](const char* name) {
            return resolveActor(designer.project(), designer.object(ObjectKind::Archetype, name))
                .declared.at(0)
                .values.at("ore");
        };
        QVERIFY(ore("Chest") == Value(9.0) && ore("Crate") == Value(4.0));
        designer.clickControl("Revert to the archetype's value");
        QVERIFY(ore("Chest") == Value(4.0));
        QVERIFY(designer.undoesAndRedoes());
    }

    void aGroupIsToldWhatItPassesThroughAndATimerIsPlaced() {
        LevelDesigner designer;
        designer.chooseFromMenu("Project", "Add Collision Group");
        designer.type("Debris");
        designer.clickControl("Add to Passes through");
        designer.setOption("Passes through", "Debris");
        const PhysicsTables tables = resolvePhysics(designer.project());
        QCOMPARE(maskOf(tables, tables.groups[0].id), ~bitOf(tables, tables.groups[0].id));

        designer.chooseFromMenu("Project", "Add Event");
        designer.type("Dawn");
        designer.chooseFromMenu("Level", "Place > Timer");
        designer.click({4, 4});
        designer.chooseFromMenu("Run", "Log Events");
        runUntil(designer, 61);
        designer.chooseFromMenu("Window", "Log");
        QVERIFY(!dynamic_cast<QTreeWidget&>(designer.control("Log"))
                     .findItems("Dawn", Qt::MatchExactly, 2)
                     .isEmpty());
    }

    void theOverlayShowsContactsAndSpawnedActorsAreDrawnAndPicked() {
        const Scratch scratch;
        scratch.copySample("physics");
        Designer designer(scratch.path());
        designer.press(Qt::ALT | Qt::Key_1);
        const Frame& frame = runUntil(designer, 135);
        QCOMPARE(countPixels(designer.level, Theme::current().contact), 0);
        designer.chooseFromMenu("View", "Physics");
        QVERIFY(countPixels(designer.level, Theme::current().contact) > 20);
        const auto ball = std::ranges::find_if(frame.actors, [](const ActorFrame& actor) {
            return actor.name.starts_with("Ghost ball");
        });
        designer.click(onGround(ball->where.pose.position));
        QVERIFY(designer.window.session().selection() ==
                designer.object(ObjectKind::Archetype, "Ghost ball"));

        designer.chooseFromMenu("View", "Follow Player or Camera");
        const auto hero =
            std::ranges::find(runUntil(designer, 200).actors, "Hero", &ActorFrame::name);
        QCOMPARE(designer.level.viewport().centre, onGround(hero->where.pose.position));
    }

    void aListedPluginLoadsOnlyOnceTheDesignerAgrees() {
        const Scratch scratch;
        scratch.copySample("physics");
        const QString library = scratch.path("plugins/workshop.so");
        QDir(scratch.path()).mkpath("plugins");
        QVERIFY(QFile::copy(SANDTABLE_BINARY_DIR "/plugins/workshop.so", library));
        Designer designer(scratch.path());
        Player& player = designer.window.player();
        const auto step = [&] { designer.press(Qt::Key_F10); };
        VERIFY_CONTAINS(answerBoxes(designer, step, {"Cancel"}), "Load the plugin workshop.so?");
        QVERIFY(player.state() == Player::State::Stopped && !designer.window.session().isRunning());
        answerBoxes(designer, step, {"Go On Without It"});
        QVERIFY(droneHeight(runUntil(designer, 200)) < 0.01);
        player.stop();

        answerBoxes(designer, [&] { designer.chooseFromMenu("Project", "Reload Plugins"); },
                    {"Load"});
        QVERIFY(designer.project() == loadSample("physics"));
        QVERIFY(droneHeight(runUntil(designer, 200)) > 1);
        QCOMPARE(player.frame()->sketches.size(), 2U);
        player.stop();

        // The earlier build may well be still loaded.
        QFile::remove(library);
        QVERIFY(QFile::copy(SANDTABLE_BINARY_DIR "/future/plugins/workshop.so", library));
        VERIFY_CONTAINS(answerBoxes(designer, step, {"OK"}), "built for version 99");
        QVERIFY(player.state() == Player::State::Stopped);
    }

    void anAddedPluginsScriptsAreOfferedAsComponents() {
        const Scratch scratch;
        scratch.copyWarehouse();
        Designer designer(scratch.path());
        designer.answerFileDialog([&] { designer.chooseFromMenu("Project", "Add Plugin…"); },
                                  SANDTABLE_BINARY_DIR "/plugins/workshop.so");
        const ObjectRef crate = designer.object(ObjectKind::Archetype, "Crate");
        designer.window.session().select(crate);
        designer.addComponent("Hover");
        designer.setNumber("height", "2.5");
        const Frame& frame = runUntil(designer, 500);
        VERIFY_NEAR(
            std::ranges::find(frame.actors, "Crate", &ActorFrame::name)->where.pose.position.y, 2.5,
            0.1);
    }
};

SANDTABLE_TEST(ComponentsTest);

} // namespace sandtable

#include "ComponentsTest.moc"
