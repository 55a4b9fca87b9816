#include "brain/Declarations.h"
#include "project/Templates.h"
#include "project/Uses.h"
#include "project/files/ProjectText.h"
#include "sim/World.h"
#include "tests/support/LargeTree.h"
#include "tests/support/Projects.h"
#include "tests/support/RandomEdits.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

/// Where everyone is after the guards have chased and searched.
std::vector<Vec3> placesAfterARun(const Project& project) {
    World world(compile(project, {Jobs()}).bundle(), 0, 0);
    while (world.tick() < 900) {
        world.step(Jobs());
    }
    std::vector<Vec3> places;
    places.reserve(world.level().actors.size());
    for (ActorIndex actor = 0; actor < world.level().actors.size(); ++actor) {
        places.push_back(world.pose(actor).position);
    }
    return places;
}

ObjectRef nodeNamed(const Project& project, const std::string& name) {
    return objectNamed(project, ObjectKind::Node, name);
}

Graph& graphOf(Project& project, const ObjectRef& node) {
    return project.graphs.at(node.document).edit();
}

/// Empty if no two of the nodes shown overlap.
std::string overlapIn(const Graph& graph, const NodeSizes& sizes = {}) {
    const std::set<Id> hidden = foldedAway(graph);
    std::map<Id, Area> areas;
    for (const auto& [id, node] : graph.nodes) {
        if (hidden.contains(id)) {
            continue;
        }
        const Area own = areaOf(graph, {id}, sizes);
        for (const auto& [other, area] : areas) {
            if (area.overlaps(own)) {
                return node.type + " over " + graph.nodes.at(other).type;
            }
        }
        areas[id] = own;
    }
    return {};
}

/// A machine or a tree, with states inside states and transitions between any two.
Graph randomDrawing() {
    Graph graph;
    addNode(graph, Id("0"), pick(0, 3) == 0 ? "selector" : "state_machine", {});
    const Project project;
    for (int count = 1; count < 60; ++count) {
        const Id id(std::to_string(count));
        const Id parent = anyOf(walkAll(graph)).id;
        const Id other = anyOf(walkAll(graph)).id;
        const std::string type =
            anyOf(std::array{"state", "state", "state", "any_state", "sequence", "wait", "on_enter",
                             "only_if", "state_machine"});
        if (canTransit(graph, parent, other)) {
            addTransition(graph, id, parent, other);
        } else if (const bool fits = !whyNotAdopt(project, graph, parent, type);
                   fits || pick(0, 12) == 0) {
            addNode(graph, id, type, {count * 10, 0});
            if (fits) {
                connectNodes(graph, parent, id);
            }
        }
    }
    return graph;
}

} // namespace

class RestructureTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void nudgingTidyingFoldingAndCommentingLeaveTheExportAloneAndReorderingDoesNot() {
        Project project = loadWarehouse();
        const std::string before = exportOf(project);
        const ObjectRef chase = nodeNamed(project, "Chase");
        moveNode(graphOf(project, chase), chase.id, {-900, 0});
        QVERIFY(exportOf(project) == before);
        for (auto& [id, graph] : project.graphs) {
            addComment(graph.edit(), Id("note"), {graph->root}, {});
            setFolded(graph.edit(), graph->root, true);
            tidyGraph(graph.edit());
        }
        QVERIFY(exportOf(project) == before);
        reorderNode(graphOf(project, chase), chase.id, -1);
        QVERIFY(exportOf(project) != before);
    }

    void aTidyLayoutOfAnyKindHasNoOverlapsAndKeepsChildrenInOrder() {
        QVERIFY(rc::check([] {
            Graph graph = randomDrawing();
            NodeSizes sizes;
            for (const auto& [id, node] : graph.nodes) {
                sizes[id] = {pick(60, 157), pick(26, 140)};
                setFolded(graph, id, pick(0, 15) == 0);
            }
            tidyGraph(graph, sizes);
            RC_ASSERT(overlapIn(graph, sizes) == std::string());
            for (const auto& [id, node] : graph.nodes) {
                for (const bool states : {false, true}) {
                    std::vector<Id> row = node.children;
                    std::erase_if(row, [&](const Id& child) {
                        const std::string& type = graph.nodes.at(child).type;
                        return type == "transition" ||
                               (type == "state" || type == "any_state") != states;
                    });
                    RC_ASSERT(std::ranges::is_sorted(
                        row, {}, [&](const Id& child) { return graph.layout.at(child).x; }));
                }
            }
        }));
    }

    void duplicatingPastingWrappingAndUnfoldingMakeRoomInATree() {
        QVERIFY(rc::check([] {
            Project project;
            const Id id("tree");
            Graph& graph = (project.graphs[id] = Cow(largeTree(pick(2, 40)))).edit();
            const Id node = anyOf(walkAll(graph)).id;
            const int kind = pick(0, 4);
            setFolded(graph, node, kind == 0);
            tidyGraph(graph);
            if (kind == 0) {
                setFolded(graph, node, false);
            } else if (kind == 1) {
                duplicateBranches(project, id, {node});
            } else if (kind == 2) {
                addNode(graph, Id("wrapper"), "invert", {});
                insertAbove(graph, Id("wrapper"), node);
            } else {
                pasteBranches(project, id, clipBranches(project, id, {node}), graph.root, {});
            }
            RC_ASSERT(overlapIn(*project.graphs.at(id)) == std::string());
        }));
    }

    void extractingAnyBranchOfTheSampleChangesNothingThatActorsDo() {
        const Project sample = loadWarehouse();
        const std::vector<Vec3> expected = placesAfterARun(sample);
        int extracted = 0;
        for (const char* graph : {"guard", "search", "pursue"}) {
            for (const ObjectRef& node : listObjects(sample, ObjectKind::Node, Id(graph))) {
                if (whyNotExtract(sample, node)) {
                    continue;
                }
                Project project = sample;
                extractSubgraph(project, node, "Part");
                QCOMPARE(problemsOf(project), "");
                QVERIFY(placesAfterARun(project) == expected);
                ++extracted;
            }
        }
        QCOMPARE(extracted, 18);
    }

    void aCopyInAnotherProjectBringsAllThatItUsesAndBehavesTheSame() {
        const Project sample = loadWarehouse();
        const std::string text =
            writeClipping(clipBranches(sample, Id("guard"), {sample.graphs.at(Id("guard"))->root}));
        Project bare = sample;
        bare.graphs = {{Id("intruder"), sample.graphs.at(Id("intruder"))},
                       {Id("guard"), Cow(Graph{.name = "Guard"})},
                       {Id("search"), Cow(Graph{.name = "Another graph with that id"})}};
        Settings& settings = bare.settings.edit();
        settings.keys = {};
        settings.customNodes = {};
        settings.events = {{Id("other-id"), settings.events.begin()->second}};
        pasteBranches(bare, Id("guard"), readClipping(text).value(), {}, {});
        removeObject(bare, {ObjectKind::Graph, Id("search")});
        QCOMPARE(problemsOf(bare), "");
        QCOMPARE(bare.settings->events.size(), 1U);
        QVERIFY(placesAfterARun(bare) == placesAfterARun(sample));
    }

    void aDuplicatedStateLeadsToItsOwnCopiesAndOtherwiseToTheOriginals() {
        Project project = loadWarehouse();
        const Id searching = nodeNamed(project, "Searching").id;
        const Id chasing = nodeNamed(project, "Chasing").id;
        const std::vector<Id> copies =
            duplicateBranches(project, Id("guard"), {chasing, searching});
        const Graph& graph = *project.graphs.at(Id("guard"));
        const auto leadsTo = [&](const Id& state) {
            return targetState(graph.nodes.at(graph.nodes.at(state).children.back()));
        };
        QCOMPARE(leadsTo(copies.at(0)), copies.at(1));
        QCOMPARE(leadsTo(copies.at(1)), leadsTo(searching));
        QCOMPARE(leadsTo(chasing), searching);
    }

    void whatIsNotAClippingIsRefused() {
        const Project sample = loadWarehouse();
        std::string text =
            writeClipping(clipBranches(sample, Id("guard"), {nodeNamed(sample, "Patrolling").id}));
        QVERIFY(readClipping(text) && !readClipping("hello") &&
                !readClipping("{\"sandtable_nodes\": {}}"));
        text.replace(text.find("graphs/patrol"), 7, "graphs/../../");
        VERIFY_CONTAINS(readClipping(text).error().message, "cannot be read");
    }

    void changingATypeKeepsTheFieldsAndPortsThatBothHave() {
        Project project = loadWarehouse();
        const ObjectRef node = nodeNamed(project, "Chase");
        changeType(project, node, "move_to");
        QCOMPARE(sectionsOf(project, node)[0]["speed"], Value(2.8));
        const ObjectRef shout = objectNamed(project, ObjectKind::CustomNode, "Shout");
        setField(project, addObject(project, ObjectKind::Port, "speed", shout.id), portDescriptor(),
                 "type", "float");
        changeType(project, node, typeOfCustomNode(shout.id));
        QCOMPARE(sectionsOf(project, node)[0]["speed"], Value(2.8));
        changeType(project, node, "wait");
        QCOMPARE(graphOf(project, node).nodes.at(node.id), GraphNode{.type = "wait"});
        QCOMPARE(whyNotChangeType(project, nodeNamed(project, "Check a spot"), "invert"),
                 "Invert takes only one child.");
    }

    void aDisabledBranchIsAbsentFromTheExportWithWhatDependsOnIt() {
        Project project = loadWarehouse();
        for (const char* name : {"Shout", "Searching"}) {
            const ObjectRef node = nodeNamed(project, name);
            graphOf(project, node).nodes.at(node.id).disabled = true;
        }
        const auto bundle = compile(project, {Jobs()}).bundle();
        const auto typesIn = [&](const char* graph) {
            std::string types;
            for (const NodeDefinition& node : findById(bundle->ai.graphs, Id(graph))->nodes) {
                types += node.type->descriptor.id + ' ';
            }
            return types;
        };
        QCOMPARE(typesIn("pursue"), "sequence chase set ");
        QCOMPARE(
            typesIn("guard"),
            "state_machine state subgraph any_state transition state subgraph on_enter subgraph ");
    }

    void takingAwayTheYesBranchNeverTurnsNoIntoYes() {
        const Project sample = loadWarehouse();
        const ObjectRef yes = nodeNamed(sample, "Decide by Value");
        const Id question = nodeNamed(sample, "Clue nearby").id;
        Project project = sample;
        graphOf(project, yes).nodes.at(yes.id).disabled = true;
        const Bundle bundle = readBundle(exportOf(project), "").value();
        const std::vector<NodeDefinition>& nodes = findById(bundle.ai.graphs, yes.document)->nodes;
        QCOMPARE(nodes.at(nodes[0].children.at(0)).fields["value"], Value(false));
        QCOMPARE(nodes.at(nodes[0].children.at(1)).name, "Decide at Random");

        project = sample;
        disconnectNode(graphOf(project, yes), yes.id);
        VERIFY_CONTAINS(problemsOf(project), "node.empty_branch");
        moveNode(graphOf(project, yes), yes.id, {5000, 0});
        connectNodes(graphOf(project, yes), question, yes.id);
        QVERIFY(exportOf(project) == exportOf(sample));
    }

    void usesTellWritersFromReadersAndSearchFindsFields() {
        const Project project = loadWarehouse();
        std::multiset<std::string> uses;
        for (const Use& use : usesOf(project, objectNamed(project, ObjectKind::Key, "clue"))) {
            uses.insert(fmt::format("{} {}", use.kind == Use::Kind::Writes ? "w" : "r",
                                    findName(project, use.user).value_or("")));
        }
        QCOMPARE(fmt::format("{}", fmt::join(uses, ", ")),
                 "r Clue nearby, r Come running, r Quick look, r Thorough search, w Set Key, w "
                 "Transition");
        const auto hits =
            searchProject(project, [](const std::string& text) { return text == "Spotted"; });
        QCOMPARE(hits.size(), 4U); // The event, its sender, its transition, and a Log's message.
    }

    void renamingAnOptionFollowsItButLeavesEqualTextAlone() {
        Project project = loadWarehouse();
        const ObjectRef mood = addObject(project, ObjectKind::Enum, "Mood");
        setField(project, mood, enumDescriptor(), "options", ValueList{{"calm", "angry"}});
        const ObjectRef key = addObject(project, ObjectKind::Key, "mood");
        for (const auto& [field, value] : {std::pair<const char*, Value>{"type", "enum"},
                                           {"enum", mood.id},
                                           {"initial", "angry"}}) {
            setField(project, key, keyDescriptor(), field, value);
        }
        const ObjectRef log = nodeNamed(project, "Log");
        setField(project, log, {.id = "log"}, "message", "angry");
        setField(project, log, {.id = "log"}, "value", Binding{"mood == 'angry'"});
        const Id scenario = addObject(project, ObjectKind::Scenario, "Temper").id;
        project.scenarios.at(scenario).edit().inputs = {
            {RunInput::Kind::SetKey, 3, "mood", {}, {}, "angry"},
            {RunInput::Kind::SetKey, 3, "motto", {}, {}, "angry"}};
        setField(project, mood, enumDescriptor(), "options", ValueList{{"calm", "furious"}});
        QCOMPARE(project.scenarios.at(scenario)->inputs[0].value, Value("furious"));
        QCOMPARE(project.scenarios.at(scenario)->inputs[1].value, Value("angry"));
        project.scenarios.erase(scenario);
        QCOMPARE(problemsOf(project), "");
        QCOMPARE(sectionsOf(project, log)[0]["value"], Value(Binding{"mood == \"furious\""}));
        QCOMPARE(sectionsOf(project, log)[0]["message"], Value("angry"));
    }

    void whatAPortNoLongerTakesIsDropped() {
        Project project = loadWarehouse();
        const ObjectRef call = nodeNamed(project, "Thorough search");
        setField(project, objectNamed(project, ObjectKind::LocalKey, "spots"), localKeyDescriptor(),
                 "type", "bool");
        QCOMPARE(graphOf(project, call).nodes.at(call.id).ports.values.size(), 1U);
        setField(project, call, {.id = "subgraph"}, "graph", Id("patrol"));
        QVERIFY(graphOf(project, call).nodes.at(call.id).ports.values.empty());
    }
};

SANDTABLE_TEST(RestructureTest);

} // namespace sandtable

#include "RestructureTest.moc"
