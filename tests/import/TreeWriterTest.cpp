#include "tests/import/TreeOutline.h"

namespace sandtable {
namespace {

std::string oneOf(std::initializer_list<const char*> texts) {
    return anyOf(std::vector(texts));
}

std::string randomQuestion() {
    return oneOf({"flag", "!flag", "count &lt; 3", "0 &lt; level &lt;= 1.5", "word == 'a b'",
                  "@flag || count != 2 &amp;&amp; !(level &gt; 1)", "count | 1"});
}

std::string randomEffects() {
    return oneOf({"count := 1", "count += 2", "level = 2.0", "level *= count; flag := false",
                  "word := &quot;it's&quot;", "_own := -4", "level := flag ? 1 : 0.5",
                  "word := word .. 'x'"});
}

std::string randomConditions() {
    std::string attributes =
        pick(0, 4) == 0 ? fmt::format(" name=\"{}\"", oneOf({"&lt;b&gt;", "é &amp; ü", "a&#10;b"}))
                        : "";
    for (const std::string name :
         {"_skipIf", "_failureIf", "_successIf", "_onSuccess", "_onFailure", "_post"}) {
        if (pick(0, 16) == 0) {
            attributes += fmt::format(" {}=\"{}\"", name,
                                      name.ends_with("If") ? randomQuestion() : randomEffects());
        }
    }
    return attributes;
}

/// `tree` may call those after it.
std::string randomLeaf(int tree) {
    const int kind = pick(0, tree < 2 ? 6 : 4);
    if (kind > 3) {
        return fmt::format("SubTree ID=\"T{}\" {} {}", pick(tree + 1, 3),
                           oneOf({"", "_autoremap=\"true\""}),
                           oneOf({"", "count=\"4\"", "count=\"{count}\"", "word=\"{other}\""}));
    }
    if (kind > 1) {
        return kind == 2 ? "Script code=\"" + randomEffects() + '"'
                         : "ScriptCondition code=\"" + randomQuestion() + '"';
    }
    return oneOf({"AlwaysFailure", "Sleep msec=\"250\"", "Sleep msec=\"{count}\"",
                  "Say text=\"hi\"", "Say text=\"{word}\" loud=\"true\"", "Say text=\"\"",
                  "Condition ID=\"Near\" range=\"1.5\"", "Find output=\"{level}\"",
                  "SetBlackboard output_key=\"word\" value=\"5 of them\""});
}

std::string randomNode(int tree, int depth) {
    const int children = depth == 0 ? 0 : pick(0, 4);
    const std::array heads{
        std::function([&] { return randomLeaf(tree); }), std::function([] {
            return oneOf({"Inverter", "ForceSuccess", "RunOnce", "Repeat num_cycles=\"-1\"",
                          "Timeout msec=\"0\"", "KeepRunningUntilFailure",
                          "Precondition if=\"flag\"", "Precondition if=\"flag\" else=\"SUCCESS\"",
                          "Rate hz=\"2\""});
        }),
        std::function([] {
            return oneOf({"Sequence", "ReactiveFallback", "IfThenElse", "WhileDoElse",
                          "Parallel success_count=\"1\"", "TryCatch"});
        }),
        std::function([] {
            return oneOf({"Fallback", "Parallel success_count=\"2\" failure_count=\"2\"",
                          "Switch2 variable=\"{count}\" case_1=\"1\" case_2=\"2\""});
        })};
    const std::string head = heads.at(children)();
    std::string text = '<' + head + randomConditions() + '>';
    for (int child = 0; child < children; ++child) {
        text += randomNode(tree, depth - 1);
    }
    return text + "</" + head.substr(0, head.find(' ')) + '>';
}

std::string graphsOf(Project project) {
    project.settings = Cow<Settings>();
    return graphFilesOf(project);
}

} // namespace

class TreeWriterTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aPlanIsNotPassedOffAsASubTree() {
        VERIFY_CONTAINS(writeTreeXml(loadSample("arena"), {}).text, "<Sandtable_plan name=");
    }

    void importingWritingAndImportingGivesTheSameValidGraphs() {
        QVERIFY(rc::check([] {
            std::string xml = "<root BTCPP_format=\"4\">";
            for (int tree = 0; tree < 3; ++tree) {
                xml += fmt::format("\n<BehaviorTree ID=\"T{}\">{}</BehaviorTree>", tree,
                                   randomNode(tree, pick(0, 4)));
            }
            xml += "</root>";
            RC_LOG() << xml;
            Importing importing;
            importing.bringIn("tree.xml", xml);
            RC_LOG() << writeTreeXml(importing.project, {}).text;
            RC_ASSERT(importing.errors() == "");
            RC_ASSERT(writeTreeXml(importing.project, {}).warnings.empty());
            RC_ASSERT(graphsOf(writtenAndImported(importing.project)) ==
                      graphsOf(importing.project));
        }));
    }

    void theXmlIsThatOfVersion4() {
        Importing importing;
        importing.bringIn(
            "tree.xml",
            R"(<root><BehaviorTree ID="Old way"><SequenceStar name="&lt;a&gt;"><Action ID="Say" text="{line}"/>
            <SetBlackboard output_key="n" value="3"/></SequenceStar></BehaviorTree></root>)");
        QCOMPARE(writeTreeXml(importing.project, importing.last.documents.at(0).id).text,
                 R"(<?xml version="1.0"?>
<root BTCPP_format="4" main_tree_to_execute="Old_way">
  <BehaviorTree ID="Old_way">
    <SequenceWithMemory name="&lt;a>">
      <Say text="{line}" />
      <Script code="n := 3" />
    </SequenceWithMemory>
  </BehaviorTree>
  <TreeNodesModel>
    <Action ID="Say">
      <input_port name="text" type="std::string" />
    </Action>
  </TreeNodesModel>
</root>
)");
    }

    void everySampleIsWrittenWithAWarningForEachNodeThatTheLibraryLacks() {
        for (const QString& sample : sampleNames()) {
            const Project project = loadSample(sample);
            const TreeXml xml = writeTreeXml(project, {});
            const QString trees =
                QString::fromStdString(xml.text.substr(0, xml.text.find("<TreeNodesModel")));
            QCOMPARE(trees.count("<Sandtable_"),
                     QString::fromStdString(Importing::textOf(xml.warnings)).count("has no twin"));
            if (!project.graphs.empty()) {
                QCOMPARE(writtenAndImported(project).graphs.size(), project.graphs.size());
            }
        }
    }
};

SANDTABLE_TEST(TreeWriterTest);

} // namespace sandtable

#include "TreeWriterTest.moc"
