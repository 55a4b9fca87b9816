#include "project/NodeTypes.h"
#include "project/compile/Resolve.h"
#include "project/edits/PluginEdits.h"
#include "sandtable/plugin_builder.h"
#include "sim/Frame.h"
#include "sim/plugins/Binding.h"
#include "tests/sim/Yard.h"
#include "tests/support/Testing.h"

namespace sandtable {
namespace {

struct Diary : plugin::Script {
    void enable(plugin::World& world) override { world.log(tag + " enable"); }
    void disable(plugin::World& world) override { world.log(tag + " disable"); }
    void update(plugin::World& world) override { world.log(tag + " update"); }
    void lateUpdate(plugin::World& world) override { world.log(tag + " late"); }
    void hear(plugin::World& world, const plugin::Event& event) override {
        world.log(tag + " hears " + event.name);
    }

    std::string tag = "diary";
};

struct Walk : plugin::Script {
    void update(plugin::World& world) override {
        drift = drift + plugin::Vector(world.random() * stride, 0, 0);
        trail += static_cast<char>('a' + (world.tick() % 7));
        trail = trail.substr(trail.size() > 20 ? 1 : 0);
        world.teleport(world.self(), world.position(leader) + drift, {0, 0, 1});
    }
    void draw(plugin::Canvas& canvas) const override {
        canvas.line(canvas.position(canvas.self()), {}, 0x102030);
        canvas.text({}, trail);
    }

    double stride = 0.01;
    plugin::Actor leader;
    plugin::Vector drift;
    std::string trail;
};

/// Uses what is left of the interface, once.
struct Busy : plugin::Script {
    void update(plugin::World& world) override {
        const plugin::Actor self = world.self();
        const plugin::Actor other = world.find("Other");
        const std::optional<plugin::Hit> hit = world.castRay({1, 0.5, 5}, {20, 0.5, 5});
        world.log("hit " + world.name(hit ? hit->actor : plugin::Actor()));
        world.damage(other, 30);
        world.addImpulse(other, {0, 0, 2 * world.mass(other)});
        world.setField(self, "Stock", "ore",
                       world.field<int>(self, "Stock", "ore").value_or(0) + 1);
        world.setField(other, "Diary", "tag", std::string("renamed"));
        world.setKey(other, "mood", std::string("cross"));
        world.setParent(world.spawn("Crate", {3, 0, 3}), other);
        world.addComponent(self, "Health");
        world.send("Shout", {}, world.health(other));
        world.enableScript(self, "Busy", false);
        const bool refuses = !world.send("Shout", {}, true) && !world.send("Damaged", other, 1.0) &&
                             !world.setKey(other, "mood", 1) && !world.spawn("Nothing", {}) &&
                             !world.spawn("Crate", {std::nan(""), 0, 0}) &&
                             !world.addComponent({77}, "Health") && !world.key<int>(self, "mood");
        world.log(refuses ? "refused" : "accepted");
    }
};

struct Faulty : plugin::Script {
    void update(plugin::World& /*world*/) override { throw std::runtime_error("Out of cheese."); }
};

struct Sum {
    plugin::Status tick(const plugin::NodeCall& call) {
        total += call.read<double>(0);
        call.write(1, total);
        return total >= 100 ? plugin::Status::Success : plugin::Status::Running;
    }

    double total = 0;
};

bool isEastOf(const plugin::NodeCall& call) {
    return call.position(call.self()).value_or(plugin::Vector()).x > call.read<plugin::Vector>(0).x;
}

void declareTestScripts(plugin::Builder& builder) {
    builder.script<Diary>("Diary", "").property("tag", &Diary::tag);
    builder.script<Diary>("Gossip", "").property("tag", &Diary::tag).subscribe("Damaged");
    builder.script<Walk>("Walk", "")
        .property("stride", &Walk::stride)
        .property("leader", &Walk::leader)
        .state("drift", &Walk::drift)
        .state("trail", &Walk::trail);
    builder.script<Busy>("Busy", "");
    builder.script<Faulty>("Faulty", "");
    builder.action<Sum>("Sum", "").input("step", 1.0).output<double>("a_total");
    builder.condition<isEastOf>("East Of", "").input("place", plugin::Vector());
}

class ScriptedYard : public Yard {
public:
    ScriptedYard() { adoptPlugin(project, plugins.front()); }

    /// With its properties by name.
    std::pair<std::string, FieldValues> script(const std::string& name,
                                               const FieldValues& given = {}) {
        const ComponentDescriptor type = findComponentType(
            project,
            typeOfDeclaredComponent(objectNamed(project, ObjectKind::ComponentType, name).id));
        FieldValues values;
        for (const auto& [label, value] : given) {
            values[std::ranges::find(type->fields, label, &FieldDescriptor::label)->id] = value;
        }
        return {type->id, values};
    }

    std::string node(const std::string& name) {
        return typeOfCustomNode(objectNamed(project, ObjectKind::CustomNode, name).id);
    }

    plugin::Builder builder{"Tests", declareTestScripts};
    Plugins plugins{Plugin::from(builder.plugin(), "tests").value()};
};

} // namespace

class ScriptsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void severalOnOneActorAreCalledInOrderAndEachEnableHasOneDisable() {
        ScriptedYard yard;
        const Id diary = objectNamed(yard.project, ObjectKind::ComponentType, "Diary").id;
        const auto turn = [&](const char* change) {
            return TreeSpec{"change_component", {{"change", change}, {"component", diary}}};
        };
        yard.place("A", {2, 0, 2},
                   {yard.script("Gossip", {{"tag", "gossip"}}), yard.script("Diary")},
                   onceInTurn({waitFor(0.01),
                               turn("disable"),
                               waitFor(0.01),
                               turn("enable"),
                               waitFor(0.01),
                               {"despawn"}}));
        yard.place("B", {4, 0, 2}, {yard.script("Diary", {{"enabled", false}})});
        const auto world = exportedWorld(yard, 0, yard.plugins);
        const QString story = QString::fromStdString(storyOf(*world, 5, "diary|gossip"));
        QCOMPARE(QString(story).remove(" A:").replace('\n', ", "),
                 "0 diary enable, 0 gossip enable, 0 diary hears Level loaded, "
                 "0 gossip hears Level loaded, 0 diary hears Started, 0 gossip hears Started, "
                 "0 diary update, 0 gossip update, 0 diary late, 0 gossip late, "
                 "1 diary disable, 1 gossip update, 1 gossip late, "
                 "2 diary enable, 2 diary update, 2 gossip update, 2 diary late, 2 gossip late, "
                 "3 gossip disable, 3 diary disable, ");
    }

    void subscribersHearAnEventBeforeBrainsAndOthersOnlyTheirOwn() {
        ScriptedYard yard;
        yard.declare(ObjectKind::Key, "who", {{"type", "actor"}});
        yard.place("Bystander", {2, 0, 2}, {yard.script("Diary")});
        yard.place("Victim", {4, 0, 2}, {yard.script("Diary"), {"health", {}}},
                   onEach(Id("damaged"), "Damaged by"));
        yard.place("Reporter", {6, 0, 2}, {yard.script("Gossip")});
        const auto world = exportedWorld(yard, 1, yard.plugins);
        world->damage({1, 5}, 0);
        QCOMPARE(storyOf(*world, 2, "Damaged"), "1 Victim: diary hears Damaged\n"
                                                "1 Reporter: diary hears Damaged\n"
                                                "1 Victim: Damaged: 5, from Bystander\n"
                                                "2 Victim: Damaged by Bystander\n");
    }

    void propertiesAreSetInTheProjectAndStateIsCheckpointedAndDrawingChangesNothing() {
        ScriptedYard yard;
        const ObjectRef post = yard.place("Post", {3, 0, 3}, {});
        yard.give(yard.place("Dog", {}, {yard.script("Walk", {{"stride", 0.1}})}),
                  {yard.script("Walk", {{"leader", post.id}})});
        const auto world = exportedWorld(yard, 60, yard.plugins);
        VERIFY_NEAR(world->pose(1).position, Vec3(6, 0, 3), 0.7);
        const auto restored = exportedWorld(yard, 7, yard.plugins);
        QVERIFY(restored->restoreState(world->saveState()));
        const Sketches sketches = captureFrame(*restored, {}, {}).sketches;
        QCOMPARE(sketches.size(), 2U);
        QCOMPARE(sketches[0].from, world->pose(1).position);
        QCOMPARE(sketches[1].text, "fgabcdefgabcdefgabcd");
        QCOMPARE(hashesOf(*restored, 100), hashesOf(*world, 100));
    }

    void aScriptReachesTheWorldAndIsRefusedWhatMakesNoSense() {
        ScriptedYard yard;
        const Id stock = yard.declare(ObjectKind::ComponentType, "Stock");
        yard.declare(ObjectKind::ComponentField, "ore",
                     {{"type", "int"}, {"initial", 5}, {"component", stock}});
        yard.declare(ObjectKind::Key, "mood", {{"type", "string"}});
        yard.declare(ObjectKind::Event, "Shout", {{"type", "float"}});
        yard.place("Doer", {2, 0, 8}, {yard.script("Busy"), {typeOfDeclaredComponent(stock), {}}},
                   onceInTurn({waitFor(0.01), logOf("ore(self) + health(self)")}));
        yard.place("Other", {9, 0, 5},
                   {{"body", {{"gravity_scale", 0.0}}}, {"health", {}}, yard.script("Diary")},
                   onceInTurn({waitFor(0.01), logOf("mood")}));
        const auto world = exportedWorld(yard, 0, yard.plugins);
        QCOMPARE(storyOf(*world, 2, "Doer|cross|renamed hears Shout"),
                 "0 Doer: hit Other\n"
                 "0 Doer: refused\n"
                 "0 Other: renamed hears Shout\n"
                 "0 Other: Damaged: 30, from Doer\n"
                 "0 Crate #1: Spawned by Doer\n"
                 "0 Everyone: Shout: 70, from Doer\n"
                 "1 Doer: 106\n"
                 "1 Other: cross\n");
        VERIFY_NEAR(world->velocity(1), Vec3(0, 0, 2), 0.01);
        QCOMPARE(world->roster()[2].parent, 1U);
    }

    void aScriptThatThrowsOrHasNoPluginIsReportedOnceAndTheRestRuns() {
        ScriptedYard yard;
        yard.place("Mouse", {2, 0, 2}, {yard.script("Faulty")});
        yard.place("Rat", {3, 0, 2}, {yard.script("Faulty", {{"enabled", false}})});
        QCOMPARE(storyOf(*exportedWorld(yard, 0, yard.plugins), 5, "script"),
                 "0 Mouse: The script \"Faulty\" has stopped: Out of cheese.\n");
        QCOMPARE(storyOf(*exportedWorld(yard, 0), 5, "script"),
                 "0 Mouse: The script \"Faulty\" does nothing, because no plugin that has it is "
                 "loaded.\n");
    }

    void nativeNodesUseTheirPortsAndTheirStateIsCheckpointed() {
        ScriptedYard yard;
        yard.declare(ObjectKind::Key, "total", {{"type", "float"}});
        for (const double x : {2.0, 8.0}) {
            yard.place(
                "Adder", {x, 0, 2}, {},
                onceInTurn({{.type = yard.node("East Of"), .ports = {{"place", Vec3(5, 0, 0)}}},
                            {.type = yard.node("Sum"),
                             .ports = {{"step", 1.25}, {"a_total", Binding{"total"}}}},
                            logOf("total")}));
        }
        const auto restored = exportedWorld(yard, 0, yard.plugins);
        QVERIFY(restored->restoreState(exportedWorld(yard, 60, yard.plugins)->saveState()));
        QCOMPARE(storyOf(*restored, 60), "79 Adder 2: 100\n");
    }

    void aProjectThatDisagreesWithItsPluginIsToldUntilItAdoptsItAgain() {
        ScriptedYard yard;
        yard.place("Dog", {}, {yard.script("Walk", {{"stride", 0.1}})});
        const Project agreeing = yard.project;
        QVERIFY(checkPlugins(resolveAi(yard.project), yard.plugins).empty());
        yard.set(objectNamed(yard.project, ObjectKind::ComponentField, "stride"),
                 componentFieldDescriptor(), {{"type", "bool"}});
        yard.set(objectNamed(yard.project, ObjectKind::Port, "step"), portDescriptor(),
                 {{"port", "out"}});
        yard.declare(
            ObjectKind::ComponentField, "stale",
            {{"component", objectNamed(yard.project, ObjectKind::ComponentType, "Diary").id}});
        const Problems problems = checkPlugins(resolveAi(yard.project), yard.plugins);
        QCOMPARE(problems.size(), 3U);
        QCOMPARE(problems[1].message, "The script \"Walk\" is not as the project declares it.");
        adoptPlugin(yard.project, yard.plugins.front());
        QVERIFY(yard.project == agreeing);
        const ScriptedYard twin;
        QCOMPARE(checkPlugins(resolveAi(agreeing), {yard.plugins[0], twin.plugins[0]}).at(0).code,
                 "plugin.duplicate");
    }

    void aPluginThatDescribesItselfBadlyIsRefusedByName() {
        const auto refusal = [](const auto& declare) {
            return Plugin::from(plugin::Builder("Bad", declare).plugin(), "bad").error().message;
        };
        QCOMPARE(
            refusal([](plugin::Builder& builder) {
                builder.script<Diary>("D", "").property("a", &Diary::tag).state("a", &Diary::tag);
            }),
            "The plugin has a script \"D\" that has a property \"a\" that is declared twice.");
        VERIFY_CONTAINS(
            refusal([](plugin::Builder& builder) { builder.action<Sum>("S", "").input("a b", 1); }),
            "has a port \"a b\" that needs a name of letters");
        QCOMPARE(Plugin::from(nullptr, "").error().code, "plugin.invalid");
    }
};

SANDTABLE_TEST(ScriptsTest);

} // namespace sandtable

#include "ScriptsTest.moc"
