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
        row("actor.incomplete",
            {"actors/intruder.json", "\"intruder\"", "\"guard\"", "has no Sight component"});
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
        row("key.invalid",
            {"stealth.sandtable", "\"teams\"", "\"keys\": {\"k\": {\"name\": \"a b\"}}, \"teams\"",
             "needs a name of letters"});
        row("key.duplicate",
            {"stealth.sandtable", "\"teams\"",
             "\"keys\": {\"k\": {}, \"l\": {\"name\": \"k\"}}, \"teams\"", "the same name"});
        row("bake.settings", {"stealth.sandtable", "\"Human\"", "\"Human\", \"radius\": 19",
                              "was not baked for \"Human\""});
    }

    void aFaultIsNamedAndLeadsToItsObject() {
        QFETCH(QStringList, change);
        const Scratch scratch;
        scratch.copySample("stealth");
        scratch.replace(change[0], change[1].toStdString(), change[2].toStdString());
        const Project project = loadProject(scratch.file())->project;
        const Compilation compilation = compile(project, {Jobs()});
        const Problem& problem = compilation.problems.at(0);
        QCOMPARE(problem.code, QTest::currentDataTag());
        VERIFY_CONTAINS(problem.message, change[3].toStdString());
        QVERIFY(locate(project, problem).has_value());
        QCOMPARE(compilation.bundle() == nullptr, problem.severity == Severity::Error);
    }

    void aCycleIsAnErrorRatherThanAHang() {
        Project project = loadSample("stealth");
        const Id pursue = objectNamed(project, ObjectKind::Node, "Pursue").id;
        Graph& graph = project.graphs.at(Id("guard")).edit();
        graph.nodes[pursue].children.push_back(graph.root);
        VERIFY_CONTAINS(problemsOf(project), "node.second_parent");
    }

    void nestingStopsAtItsLimit() {
        const auto nested = [](int depth) {
            Project project = loadSample("stealth");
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
