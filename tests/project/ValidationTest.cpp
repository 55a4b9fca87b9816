#include "brain/Declarations.h"
#include "project/edits/ObjectEdits.h"
#include "tests/support/Projects.h"
#include "tests/support/Testing.h"

namespace sandtable {

class ValidationTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aFaultIsNamedAndLeadsToItsObject_data() {
        QTest::addColumn<QStringList>("change");
        const auto row = [](const char* code, const QStringList& change) {
            QTest::newRow(code) << change;
        };
        const QString level = "levels/warehouse.json";
        const QString graph = "graphs/guard.json";
        row("field.invalid",
            {"actors/guard.json", "\"range\": 8", "\"range\": -8",
             "The archetype \"Guard\" is not set up: Range should be at least 0 m, but is -8 m."});
        row("field.unknown",
            {graph, "\"pause\"", "\"paws\"", "The node \"Patrol\" has an unknown field \"paws\""});
        row("reference.missing", {"actors/guard.json", "\"guards\"", "\"gards\"",
                                  "uses the team \"gards\", which does not exist"});
        row("document.missing",
            {"actors/guard.json", "\"guard\"", "\"sentry\"", "graphs/sentry.json is missing"});
        row("component.unknown",
            {"actors/crate.json", "\"body\"", "\"bod\"", "unknown type \"bod\""});
        row("level.unknown_material",
            {level, "wall*24", "lava*24", "has 24 cells of the material \"lava\""});
        row("actor.off_mesh",
            {level, "[14.5, 0, 23.5]", "[8.5, 0, 21.5]", "\"Yard guard\" stands off the navmesh"});
        row("route.off_mesh",
            {level, "[20.5, 0, 19]", "[80, 0, 19]", "\"Yard\" has its point 2 off the navmesh"});
        row("actor.incomplete", {"actors/intruder.json", "\"intruder\"", "\"guard\"",
                                 "has no Sight, Hearing or Touch"});
        row("graph.no_root", {graph, "\"root\": \"", "\"root\": \"x", "has no node to start from"});
        row("node.missing_child",
            {graph, "\"children\": [", "\"children\": [\"gone\", ", "has a child \"gone\""});
        row("node.too_many_children",
            {graph, "\"sequence\"", "\"invert\"", "takes only one child, but has 2"});
        row("node.no_children",
            {graph, "\"can_see_enemy\"", "\"selector\"", "has no child to run"});
        row("node.loose", {graph, "\"nodes\": {", "\"nodes\": {\"x\": {\"type\": \"set\"},",
                           "\"Set Key\" is not connected"});
        row("expression.unknown_key", {graph, "\"pause\": 0.5", "\"pause\": {\"bind\": \"rest\"}",
                                       "there is no key \"rest\""});
        const QString settings = "stealth.sandtable";
        const auto declaring = [&](const QString& table, const QString& entries,
                                   const QString& message) {
            const QString start = QString("\"%1\": {").arg(table);
            return QStringList{settings, start, start + entries + ',', message};
        };
        row("key.invalid",
            declaring("keys", "\"k\": {\"name\": \"a b\"}", "needs a name of letters"));
        row("key.duplicate",
            declaring("keys", "\"k\": {}, \"l\": {\"name\": \"k\"}", "the same name"));
        row("key.unused", declaring("keys", "\"k\": {}", "The key \"k\" is not used."));
        row("key.unset",
            {"graphs/search.json", "\"keys\": {", "\"keys\": {\"found\": {\"port\": \"out\"},",
             "The local key \"found\" is an output that nothing sets."});
        row("event.duplicate",
            declaring("events", "\"Spotted\": {}", "the same name as another event"));
        row("custom_node.duplicate",
            declaring("custom_nodes", "\"Shout\": {}", "the same name as another custom node"));
        row("enum.invalid", {settings, "\"teams\"", "\"enums\": {\"Mood\": {}}, \"teams\"",
                             "The enum \"Mood\" has no options."});
        row("node.unknown_key",
            {settings, "\"duration\": 0.3", "\"effects\": [{\"bind\": \"clu = 1\"}]",
             "The custom node \"Shout\" uses the key \"clu\", which is not declared, but there is "
             "\"clue\"."});
        row("node.field_type", {"graphs/search-plan.json", "\"spots\": 3", "\"spots\": \"many\"",
                                "The node \"Thorough search\" needs a value of type int for its "
                                "port \"spots\", but has \"many\"."});
        row("node.unknown_port", {"graphs/search-plan.json", "\"spots\": 3", "\"sports\": 3",
                                  "passes a value to \"sports\""});
        row("graph.cycle", {"graphs/search-plan.json", "\"graph\": \"search\"",
                            "\"graph\": \"search-plan\"", "\"Search plan\" runs \"Search plan\""});
        row("bake.settings", {"stealth.sandtable", "\"Human\"", "\"Human\", \"radius\": 19",
                              "was not baked for \"Human\""});
    }

    void aFaultIsNamedAndLeadsToItsObject() {
        QFETCH(QStringList, change);
        const Scratch scratch;
        scratch.copyWarehouseWithPlainGuard();
        scratch.replace(change[0], change[1].toStdString(), change[2].toStdString());
        const Project project = loadProject(scratch.file())->project;
        const Compilation compilation = compile(project, {Jobs()});
        const Problem& problem = compilation.problems.at(0);
        QCOMPARE(problem.code, QTest::currentDataTag());
        VERIFY_CONTAINS(problem.message, change[3].toStdString());
        QVERIFY(locate(project, problem).has_value());
        QCOMPARE(compilation.bundle() == nullptr, problem.severity == Severity::Error);
    }

    void aKeyIsUselessOnlyIfNeitherTheGraphsNorTheGameUseIt() {
        Project project = loadWarehouse();
        const ObjectRef key = objectNamed(project, ObjectKind::Key, "sightings");
        removeObject(project, objectNamed(project, ObjectKind::Node, "Add to Key"));
        VERIFY_CONTAINS(problemsOf(project), "The key \"sightings\" is read, but nothing sets it.");
        for (const auto& [field, value] :
             {std::pair<const char*, Value>{"initial", 2}, {"external", true}}) {
            Project excused = project;
            setField(excused, key, keyDescriptor(), field, value);
            QCOMPARE(problemsOf(excused), "");
        }
    }

    void aCycleIsAnErrorRatherThanAHang() {
        Project project = loadWarehouse();
        const Id chasing = objectNamed(project, ObjectKind::Node, "Chasing").id;
        Graph& graph = project.graphs.at(Id("guard")).edit();
        graph.nodes[chasing].children.push_back(graph.root);
        VERIFY_CONTAINS(problemsOf(project), "node.second_parent");
    }

    void nestingStopsAtItsLimit() {
        const auto nested = [](int depth) {
            Project project = loadWarehouse();
            Graph& graph = project.graphs.at(Id("guard")).edit() = {.root = Id("1")};
            for (int level = 1; level < depth; ++level) {
                graph.nodes[Id(std::to_string(level))] = {
                    .type = "invert", .children = {Id(std::to_string(level + 1))}};
            }
            graph.nodes[Id(std::to_string(depth))] = {.type = "wait"};
            return project;
        };
        QVERIFY(readBundle(writeBundle(*compile(nested(256), {Jobs()}).bundle()), "").has_value());
        VERIFY_CONTAINS(problemsOf(nested(257)), "limit.graph_depth");
        VERIFY_CONTAINS(problemsOf(nested(20'000)), "limit.graph_depth");
    }
};

SANDTABLE_TEST(ValidationTest);

} // namespace sandtable

#include "ValidationTest.moc"
