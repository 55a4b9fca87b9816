#include "brain/Declarations.h"
#include "project/GraphLayout.h"
#include "project/edits/ObjectEdits.h"
#include "tests/import/TreeOutline.h"

namespace sandtable {
namespace {

std::string translated(std::string_view tree, ImportOptions options = {}) {
    Importing importing;
    importing.bringIn("tree.xml", treeXml(tree), std::move(options));
    return outlineOf(importing) + importing.errors();
}

/// "name:type:direction" for each, in order of name.
std::string keysText(const Table& keys, const TypeDescriptor& type) {
    std::set<std::string> texts;
    for (const auto& [id, key] : keys) {
        const Fields fields = withDefaults(type, key.properties);
        texts.insert(fmt::format(
            "{}:{}{}", key.name, fields.get<std::string>("type"),
            type.field("port") != nullptr ? ":" + fields.get<std::string>("port") : ""));
    }
    return fmt::format("{}", fmt::join(texts, " "));
}

std::string keysOf(const Importing& importing, const std::string& graph = {}) {
    return graph.empty() ? keysText(importing.project.settings->keys, keyDescriptor())
                         : keysText(importing.project.graphs
                                        .at(importing.object(ObjectKind::Graph, graph).id)
                                        ->keys,
                                    localKeyDescriptor());
}

std::string portsText(const Importing& importing, const std::string& node) {
    return keysText(importing.project.settings->customNodes
                        .at(importing.object(ObjectKind::CustomNode, node).id)
                        .ports,
                    portDescriptor());
}

const std::string palette = R"(<TreeNodesModel><Action ID="Drive">
    <input_port name="speed" type="double" default="0.5">How fast</input_port><input_port name="goal" type="geometry_msgs::Pose"/>
    <output_port name="code" type="uint16"/><bidirectional_port name="tries" type="int"/></Action><Condition ID="Ready"/></TreeNodesModel>)";

} // namespace

class TreeImportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aKeyNeverHidesABuiltInValueAndEachNewNameIsReported() {
        Importing importing;
        importing.bringIn("a.xml", treeXml(R"(<Say a="{time}" b="{my key}" c="${old}"/>)"));
        QCOMPARE(outlineOf(importing), "Say[a:time_2 b:my_key c:old]");
        VERIFY_CONTAINS(importing.warnings(), R"("time" is "time_2" here)");
        VERIFY_CONTAINS(importing.warnings(), R"("my key" is "my_key" here)");
    }

    void digitsThatANumberWouldLoseStayText() {
        Importing importing;
        importing.bringIn("a.xml", treeXml(R"(<Code a="007" b="9007199254740993" c="0"/>)"));
        QCOMPARE(outlineOf(importing), R"(Code[a:"007" b:"9007199254740993" c:0])");
    }

    void aTreeThatCannotRunIsReported() {
        Importing importing;
        importing.bringIn("a.xml", treeXml("<Inverter/>"));
        VERIFY_CONTAINS(importing.warnings(), "has no child to run");
    }

    void theLibrarysNodesBecomeOursWhereTheyMeanTheSame() {
        const std::map<std::string, std::string> rules{
            {"<Fallback><ReactiveSequence><AlwaysFailure/><A/></ReactiveSequence><SequenceStar><A/"
             "></SequenceStar></Fallback>",
             "selector(reactive_sequence(condition[value=no] A) memory_sequence(A))"},
            {R"(<Repeat num_cycles="-1"><RetryUntilSuccessful num_attempts="4"><Inverter><A/></Inverter></RetryUntilSuccessful></Repeat>)",
             "repeat[times=0](retry[times=4](invert(A)))"},
            {"<KeepRunningUntilFailure><ForceFailure><A/></ForceFailure></KeepRunningUntilFailure>",
             "repeat[times=0](force_result[result=\"failure\"](A))"},
            {R"(<Timeout msec="2500"><Delay delay_msec="{lag}"><Sleep msec="300"/></Delay></Timeout>)",
             "timeout[duration=2.5](delay[duration=lag / 1000](wait[duration=0.3]))"},
            {R"(<Parallel success_count="-1" failure_count="1"><A/><A/></Parallel>)",
             "parallel(A A)"},
            {R"(<Parallel success_threshold="1" failure_threshold="-1"><A/><A/></Parallel>)",
             "parallel[policy=\"any\"](A A)"},
            {R"(<Parallel success_count="3" failure_count="2"><A/><A/><A/><A/></Parallel>)",
             "parallel[count=3 policy=\"count\"](A A A A)"},
            {R"(<RunOnce then_skip="false"><A/></RunOnce>)", "run_once(A)"},
            {R"(<Switch2 variable="{gear}" case_1="1" case_2="7"><A/><B/><C/></Switch2>)",
             "decide_by_value[value=gear](case[equals=1](A) case[equals=7](B) C)"},
            {R"(<WhileDoElse><Condition ID="Ok"/><A/><B/></WhileDoElse>)",
             "decide(only_if(Ok) A B)"},
            {R"(<SetBlackboard output_key="mood" value="calm"/>)", "set[key=mood value=\"calm\"]"}};
        for (const auto& [tree, outline] : rules) {
            QCOMPARE(translated(tree), outline);
        }
    }

    void whereTheyDifferTheDifferenceIsKeptOnTheNode() {
        QCOMPARE(translated(R"(<Parallel success_count="1" failure_count="1"><A/><A/></Parallel>)"),
                 "parallel[policy=\"any\" failure_count~\"1\"](A A)");
        QCOMPARE(translated("<RunOnce><A/></RunOnce>"), "run_once[then_skip~\"true\"](A)");
        QCOMPARE(translated(R"(<Repeat num_cycles="0"><A/></Repeat>)"),
                 "Repeat[num_cycles~\"0\"](A)");
        QCOMPARE(translated(R"(<Script code="a := b &amp; 4"/>)"), "Script[code~\"a := b & 4\"]");
        QCOMPARE(translated(R"(<Script code="a := 'x'; a += 1"/>)"),
                 "Script[code~\"a := 'x'; a += 1\"]");
    }

    void scriptsKeepTheirMeaning() {
        const std::map<std::string, std::string> rules{
            {R"(<Script code="a := 0x10; a += 2; a -= 1; b = a / 2"/>)",
             "sequence(set[key=a value=16] add[key=a value=2] set[key=a value=a - 1] set[key=b "
             "value=a / 2])"},
            {R"(<ScriptCondition code="!a == b"/>)", "condition[value=(not a) == b]"},
            {R"(<ScriptCondition code="1 &lt; a &lt;= 5 || b &amp;&amp; c != 'say &quot;x&quot;'"/>)",
             "condition[value=1 < a and a <= 5 or b and c != 'say \"x\"']"},
            {R"(<Script code="a := b ? 1.0 : -2"/>)", "set[key=a value=if(b, 1.0, -2)]"},
            {R"(<Precondition if="ok" else="FAILURE"><A/></Precondition>)",
             "guard[aborts=\"nothing\" condition=ok](A)"},
            {R"(<Precondition if="ok" else="SUCCESS"><A/></Precondition>)",
             "selector(condition[value=not ok] A)"}};
        for (const auto& [tree, outline] : rules) {
            QCOMPARE(translated(tree), outline);
        }
    }

    void conditionsAreTranslatedAllOrNone() {
        QCOMPARE(translated(R"(<A _failureIf="x" _successIf="y"/>)"),
                 "guard[aborts=\"nothing\" condition=not x](selector(condition[value=y] A))");
        QCOMPARE(translated(R"(<A _onSuccess="n := 1" _onFailure="n := 2"/>)"),
                 "selector(sequence(A set[key=n value=1]) "
                 "force_result[result=\"failure\"](set[key=n value=2]))");
        QCOMPARE(
            translated(R"(<A _post="n := 1"/>)"),
            "if_else(A set[key=n value=1] force_result[result=\"failure\"](set[key=n value=1]))");
        const std::string skipping =
            R"(<Fallback _skipIf="x"><A _while="y" _onSuccess="n := 1"/><B _onSuccess="n := 2"/></Fallback>)";
        QCOMPARE(translated(skipping), "selector[_skipIf~\"x\"](A[_onSuccess~\"n := 1\" "
                                       "_while~\"y\"] B[_onSuccess~\"n := 2\"])");
        QCOMPARE(
            translated(skipping, {{"approximate_skips", "yes"}}),
            "selector(condition[value=x] selector(sequence(reactive_sequence(condition[value=y] A) "
            "set[key=n value=1]) sequence(B set[key=n value=2])))");
    }

    void whatIsKeptWarnsOnItsNodeUntilItIsCleared() {
        Importing importing;
        importing.bringIn("tree.xml", treeXml(R"(<Wave name="Hello" _skipIf="shy"/>)"));
        VERIFY_CONTAINS(importing.warnings(),
                        "tree.xml:3:1: warning: _skipIf could not be translated");
        VERIFY_CONTAINS(problemsOf(importing.project),
                        "The node \"Hello\" has _skipIf from its import");
        QCOMPARE(exportOf(importing.project).find("_skipIf"), std::string::npos);
        setField(importing.project, importing.object(ObjectKind::Node, "Hello"),
                 {.id = std::string(keptSection)}, "_skipIf", "");
        QCOMPARE(problemsOf(importing.project), "");
    }

    void modelsBecomeCustomNodesWithTypedPorts() {
        Importing importing;
        importing.bringIn(
            "tree.xml",
            treeXml(R"(<Sequence><Ready/><Drive speed="2" goal="{=}" code="{why}"/></Sequence>)",
                    palette));
        QCOMPARE(portsText(importing, "Drive"),
                 "code:int:out goal:string:in speed:float:in tries:int:in_out");
        QVERIFY(importing.fieldsOf(ObjectKind::Port, "speed")["initial"] == Value(0.5));
        QCOMPARE(importing.fieldsOf(ObjectKind::CustomNode, "Drive").get<std::string>("help"),
                 "speed: How fast.");
        QCOMPARE(importing.fieldsOf(ObjectKind::CustomNode, "Ready").get<std::string>("kind"),
                 "condition");
        QCOMPARE(outlineOf(importing), "sequence(Ready Drive[code:why goal:goal speed:2])");
        QCOMPARE(keysOf(importing), "goal:string why:int");
        VERIFY_CONTAINS(importing.warnings(), "geometry_msgs::Pose is a string here");
        QCOMPARE(problemsOf(importing.project), "");
    }

    void undeclaredNodesAreDeclaredFromTheirUse() {
        Importing importing;
        importing.bringIn(
            "tree.xml",
            treeXml(
                R"(<RoundRobin><Rate hz="1"><Go fast="true" output="{path}"/></Rate><Rate hz="0.5"><RoundRobin><Go to="{path}" note=""/></RoundRobin></Rate></RoundRobin>)"));
        QCOMPARE(
            importing.fieldsOf(ObjectKind::CustomNode, "RoundRobin").get<std::string>("runs_as"),
            "selector");
        QCOMPARE(importing.fieldsOf(ObjectKind::CustomNode, "Rate").get<std::string>("kind"),
                 "decorator");
        QCOMPARE(portsText(importing, "Rate"), "hz:float:in");
        QCOMPARE(portsText(importing, "Go"),
                 "fast:bool:in note:string:in output:string:out to:string:in");
        VERIFY_CONTAINS(importing.warnings(), "told from their use: Go, Rate, RoundRobin.");
        QCOMPARE(importing.errors(), "");
    }

    void aPaletteMayComeBeforeItsTreesOrAfter() {
        const std::string tree =
            treeXml(R"(<Sequence><Ready/><Drive speed="2" code="{why}"/></Sequence>)");
        const std::string models = "<root>" + palette + "</root>";
        Importing before;
        before.bringIn("palette.xml", models);
        before.bringIn("tree.xml", tree);
        Importing after;
        after.bringIn("tree.xml", tree);
        after.bringIn("palette.xml", models);
        QCOMPARE(graphFilesOf(after.project), graphFilesOf(before.project));
        after.bringIn("tree.xml", tree);
        QCOMPARE(graphFilesOf(after.project), graphFilesOf(before.project));
        QCOMPARE(after.errors(), "");
    }

    void remappingMakesPortsAndAutoremappingReachesTheActorsKeys() {
        Importing importing;
        importing.bringIn(
            "tree.xml",
            treeXml(
                R"(<Sequence><SubTree ID="Count" step="2" total="{sum}"/><SubTree ID="Shared" _autoremap="true"/></Sequence>)",
                R"(
            <BehaviorTree ID="Count"><Sequence><Script code="total += step; own := true; @seen := true"/><SubTree ID="Mixed" _autoremap="true"/></Sequence></BehaviorTree>
            <BehaviorTree ID="Shared"><Sequence><Script code="alarm := 1; _mine := 2"/><SubTree ID="Mixed"/></Sequence></BehaviorTree>
            <BehaviorTree ID="Mixed"><ScriptCondition code="own"/></BehaviorTree>)"));
        QCOMPARE(keysOf(importing), "alarm:int seen:bool sum:int");
        QCOMPARE(keysOf(importing, "Count"), "own:bool:none step:int:in total:int:in_out");
        QCOMPARE(keysOf(importing, "Shared"), "_mine:int:none");
        QCOMPARE(keysOf(importing, "Mixed"), "own:bool:in");
        VERIFY_CONTAINS(outlineOf(importing, "Count"), "subgraph[graph=mixed own:own]");
        VERIFY_CONTAINS(outlineOf(importing, "Shared"), "subgraph[graph=mixed])");
        QCOMPARE(importing.errors(), "");
        QCOMPARE(graphFilesOf(writtenAndImported(importing.project)),
                 graphFilesOf(importing.project));
    }

    void version3RemapsWithoutBraces() {
        Importing importing;
        importing.bringIn(
            "tree.xml",
            R"(<root main_tree_to_execute="Main"><BehaviorTree ID="Say"><Action ID="Print" text="{line}"/></BehaviorTree>
            <BehaviorTree ID="Main"><Sequence><SubTree ID="Say" line="greeting"/><SubTreePlus ID="Say" line="bye"/></Sequence></BehaviorTree></root>)");
        QCOMPARE(outlineOf(importing),
                 "sequence(subgraph[graph=say line:greeting] subgraph[graph=say line:\"bye\"])");
        QCOMPARE(importing.last.documents.front().id.text(), "main");
    }

    void aGrootProjectIncludesItsFilesOnceEach() {
        Importing importing;
        importing.folder.write("trees/main.xml",
                               treeXml("<Sequence><Greet/><SubTree ID=\"Lost\"/></Sequence>",
                                       R"(<include path="../greet.xml"/>)"));
        importing.folder.write("greet.xml",
                               R"(<root><BehaviorTree ID="Greet"><Wave/></BehaviorTree></root>)");
        importing.bringIn(
            "game.btproj",
            R"(<root BTCPP_format="4" project_name="Game"><include path="trees/main.xml"/><include path="greet.xml"/></root>)");
        QCOMPARE(outlineOf(importing), "sequence(subgraph[graph=greet] subgraph[graph=lost])");
        VERIFY_CONTAINS(importing.warnings(), "\"Lost\" is not in the files or the project");
        importing.bringIn(importing.folder.file("greet.xml"));
        QCOMPARE(importing.summary(), "Nothing has changed.");
    }

    void aTreeIsLaidOutTidily() {
        Importing importing;
        importing.bringIn("tree.xml",
                          treeXml("<Sequence><Fallback><A/><B/></Fallback><C/></Sequence>"));
        const Graph& graph = *importing.project.graphs.begin()->second;
        QCOMPARE(graph.layout.size(), 5U);
        QVERIFY(graph.layout == tidyLayout(graph));
    }

    void cyclesAndTreesPastALimitAreRefused() {
        Importing importing;
        importing.folder.write("other.xml", R"(<root><include path="tree.xml"/></root>)");
        const auto nested = [](std::size_t depth) {
            return treeXml(repeated("<Inverter>", depth - 1) + "<A/>" +
                           repeated("</Inverter>", depth - 1));
        };
        std::string doubling;
        for (int tree = 0; tree < 40; ++tree) {
            doubling += fmt::format(
                R"(<BehaviorTree ID="T{0}"><Sequence><SubTree ID="T{1}"/><SubTree ID="T{1}"/></Sequence></BehaviorTree>)",
                tree, tree + 1);
        }
        const std::map<std::string, std::string> refusals{
            {treeXml("<A/>", R"(<include path="other.xml"/>)"),
             "in a cycle: tree.xml > other.xml > tree.xml"},
            {treeXml(R"(<SubTree ID="B"/>)", R"(<BehaviorTree ID="B"><Main/></BehaviorTree>)"),
             "run one another in a cycle"},
            {treeXml("<A/>", R"(<include path="gone.xml"/>)"),
             "tree.xml:5:1: error: The included file \"gone.xml\" is missing"},
            {treeXml("<A/>", doubling), "more nodes than the limit of 65535"},
            {treeXml("<Sequence>" + repeated("<A/>", 65'535) + "</Sequence>"),
             "more nodes than the limit of 65535"},
            {nested(257), "deeper than the limit of 256"},
            {nested(1100), "deeper than the limit of 1024"},
            {treeXml("<A/><B/>"), "has 2 nodes at its top"},
            {treeXml("<Action/>"), "has no ID"},
            {treeXml(R"(<Action ID="SubTree"/>)"), "names no tree"},
            {treeXml(R"(<Control ID="SubTreePlus"><A/></Control>)"), "names no tree"},
            {with(treeXml("<A/>"), "\"4\"", "\"5\""), "only 3 and 4 are known"}};
        for (const auto& [tree, cause] : refusals) {
            VERIFY_CONTAINS(importing.refusalOf("tree.xml", tree), cause);
        }
        importing.bringIn("tree.xml", nested(256));
        QCOMPARE(importing.errors(), "");
    }
};

SANDTABLE_TEST(TreeImportTest);

} // namespace sandtable

#include "TreeImportTest.moc"
