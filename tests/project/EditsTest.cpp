#include "agents/Components.h"
#include "brain/Declarations.h"
#include "project/GraphWalk.h"
#include "project/KeyTypes.h"
#include "project/Templates.h"
#include "project/compile/Resolve.h"
#include "project/edits/GraphEdits.h"
#include "project/edits/LevelEdits.h"
#include "project/edits/ObjectEdits.h"
#include "project/edits/ProjectChange.h"
#include "project/files/ProjectText.h"
#include "sim/World.h"
#include "tests/support/Projects.h"
#include "tests/support/RandomEdits.h"

#include <ranges>

namespace sandtable {

namespace {

void verifyReopensAndExports(const Project& project) {
    Project reopened;
    for (const auto& [path, text] : writeProject(project)) {
        RC_ASSERT(readProjectFile(reopened, path, text).has_value());
    }
    RC_ASSERT(writeProject(reopened) == writeProject(project));
    RC_ASSERT(reopened == project);
    if (const auto bundle = compile(project, {Jobs()}).bundle()) {
        const std::string text = writeBundle(*bundle);
        const Result<Bundle> read = readBundle(text, "");
        const std::string error = read ? "" : read.error().toString();
        RC_ASSERT(error == std::string());
        RC_ASSERT(writeBundle(*read) == text);
    }
}

} // namespace

class EditsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anyDraftSavesAndReopensTheSameAndExportsIfItHasNoErrors() {
        const Project sample = loadWarehouse();
        const ProjectText sampleText = writeProject(sample);
        QVERIFY(rc::check([&] {
            Project project = sample;
            for (int edits = pick(1, 15); edits > 0; --edits) {
                editRandomly(project);
            }
            verifyReopensAndExports(project);
            RC_ASSERT(writeProject(sample) == sampleText);
        }));
    }

    void anyEditsUndoToTheOriginalBytesAndRedoToTheLatest() {
        const Project sample = projectFromTemplate(defaultTemplate);
        QVERIFY(rc::check([&] {
            Project project = sample;
            std::vector<ProjectChange> history;
            std::vector texts{writeProject(project)};
            for (int edits = pick(1, 30); edits > 0; --edits) {
                const Project before = project;
                if (project.levels.contains(Id("main")) && pick(0, 3) > 0) {
                    editLevelRandomly(project, Id("main"));
                } else {
                    editRandomly(project);
                }
                history.emplace_back(before, project);
                texts.push_back(writeProject(project));
            }
            verifyReopensAndExports(project);
            for (std::size_t step = history.size(); step-- > 0;) {
                project = history[step].undone(project);
                RC_ASSERT(writeProject(project) == texts[step]);
            }
            for (std::size_t step = 0; step < history.size(); ++step) {
                project = history[step].redone(project);
                RC_ASSERT(writeProject(project) == texts[step + 1]);
            }
        }));
    }

    void anOverrideOutlivesItsArchetypesChangeUntilItIsSetBack() {
        Project project = loadWarehouse();
        const ObjectRef guard = objectNamed(project, ObjectKind::Actor, "Yard guard");
        const ObjectRef archetype{ObjectKind::Archetype, Id("guard")};
        const auto range = [&](const ObjectRef& actor) {
            return resolveActor(project, actor).component(sightComponent())->get<double>("range");
        };
        setField(project, guard, sightComponent(), "range", 10.0); // The descriptor's default.
        setField(project, archetype, sightComponent(), "range", 5.0);
        QCOMPARE(range(guard), 10.0);
        QCOMPARE(range(objectNamed(project, ObjectKind::Actor, "Aisle guard")), 5.0);
        VERIFY_CONTAINS(writeProject(project).at("levels/warehouse.json"), "\"range\": 10");
        setField(project, guard, sightComponent(), "range", 5.0);
        setField(project, archetype, sightComponent(), "range", 6.0);
        QCOMPARE(range(guard), 6.0);
    }

    void renamingAKeyFollowsItsUsesButNeverTakesAnothersName() {
        Project project = loadWarehouse();
        const ObjectRef key = addObject(project, ObjectKind::Key, "pace");
        addObject(project, ObjectKind::Key, "taken");
        const ObjectRef chase = objectNamed(project, ObjectKind::Node, "Chase");
        setField(project, chase, sectionsOf(project, chase)[0].type(), "speed", Binding{"pace"});
        renameObject(project, key, "sprint");
        renameObject(project, key, "taken");
        QCOMPARE(findName(project, key), "sprint");
        QCOMPARE(sectionsOf(project, chase)[0]["speed"], Value(Binding{"sprint"}));
    }

    void renamingAnyKeyOrPortChangesNoBehaviourAndCanBeTakenBack() {
        Project sample = loadWarehouse();
        const ObjectRef shout = objectNamed(sample, ObjectKind::CustomNode, "Shout");
        const ObjectRef port = addObject(sample, ObjectKind::Port, "loud", shout.id);
        setField(sample, shout, customNodeDescriptor(), "effects",
                 ValueList{{Binding{"sightings += if(loud, 2, 1)"}}});
        setField(sample, objectNamed(sample, ObjectKind::Node, "Shout"), {.id = "ports"}, "loud",
                 true);
        const auto endOfRun = [](const Project& project) {
            World world(compile(project, {Jobs()}).bundle(), 0, 0);
            while (world.tick() < 600) {
                world.step(Jobs());
            }
            return world.stateHash();
        };
        for (const ObjectRef& key : {port, objectNamed(sample, ObjectKind::Key, "sightings"),
                                     objectNamed(sample, ObjectKind::Key, "clue"),
                                     objectNamed(sample, ObjectKind::LocalKey, "spots"),
                                     objectNamed(sample, ObjectKind::LocalKey, "spot")}) {
            Project project = sample;
            renameObject(project, key, "renamed");
            QCOMPARE(findName(project, key), "renamed");
            QCOMPARE(problemsOf(project), "");
            QCOMPARE(endOfRun(project), endOfRun(sample));
            renameObject(project, key, findName(sample, key).value_or(""));
            QVERIFY(writeProject(project) == writeProject(sample));
        }
    }

    void aKeyCannotTakeANameThatItsUsersAlreadyKnow() {
        Project project = loadWarehouse();
        const ObjectRef shared = objectNamed(project, ObjectKind::Key, "clue");
        const ObjectRef local = objectNamed(project, ObjectKind::LocalKey, "spot");
        QVERIFY(whyNotRename(project, shared, "spot") && whyNotRename(project, shared, "self"));
        QVERIFY(whyNotRename(project, local, "clue") && whyNotRename(project, local, "place"));
        QVERIFY(!whyNotRename(
            project, addObject(project, ObjectKind::LocalKey, "other", Id("patrol")), "spot"));
    }

    void deletingAStateTakesItsTransitionsWithIt() {
        Project project = loadWarehouse();
        removeObject(project, objectNamed(project, ObjectKind::Node, "Searching"));
        const auto& nodes = project.graphs.at(Id("guard"))->nodes;
        QCOMPARE(std::ranges::count(nodes | std::views::values, "transition", &GraphNode::type), 1);
        QVERIFY(compile(project, {Jobs()}).bundle());
    }

    void deletingARouteClearsItsUsers() {
        Project project = loadWarehouse();
        removeObject(project, objectNamed(project, ObjectKind::Route, "Yard"));
        QCOMPARE(problemsOf(project),
                 "levels/warehouse.json: warning: The actor \"Yard guard\" has no route, so "
                 "its node \"Patrol\" will fail. [actor.incomplete]\n");
    }

    void deletingAGraphWarnsOfTheActorsThatRanIt() {
        Project project = loadWarehouse();
        removeObject(project, {ObjectKind::Graph, Id("intruder")});
        VERIFY_CONTAINS(problemsOf(project), "The actor \"Intruder\" has no graph");
    }

    void wiringRefusesLoopsAndChildrenThatDoNotFit() {
        const Project project;
        Graph graph;
        const Id leaf("leaf");
        const Id invert("invert");
        const Id top("top");
        addNode(graph, leaf, "wait", {0, 0});
        addNode(graph, invert, "invert", {0, 0});
        addNode(graph, top, "sequence", {0, 0});
        connectNodes(graph, top, invert);
        connectNodes(graph, invert, leaf);
        QCOMPARE(graph.root, top);
        QCOMPARE(whyNotConnect(project, graph, invert, top), "A node cannot go below itself.");
        addNode(graph, Id("other"), "wait", {-50, 0});
        QCOMPARE(whyNotConnect(project, graph, invert, Id("other")),
                 "Invert takes only one child.");
        QCOMPARE(whyNotConnect(project, graph, leaf, Id("other")), "Wait takes no children.");
        addNode(graph, Id("task"), "task", {});
        QCOMPARE(whyNotConnect(project, graph, top, Id("task")), "Task belongs under Priority.");
        connectNodes(graph, top, Id("other"));
        QCOMPARE(graph.nodes[top].children, (std::vector{Id("other"), invert}));
    }
};

SANDTABLE_TEST(EditsTest);

} // namespace sandtable

#include "EditsTest.moc"
