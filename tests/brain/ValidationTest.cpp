#include "tests/support/Testing.h"
#include "tests/support/brains/Rig.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

/// "error node.misplaced", for each fault.
std::string findingsIn(const TreeSpec& tree) {
    const auto port = [](const char* name, const char* direction) {
        return declare(localKeyDescriptor(), name, {{"type", "int"}, {"port", direction}});
    };
    const std::vector ports{port("given", "in"), port("taken", "out"), port("hidden", "none")};
    const Rig rig(
        BrainLibrary{.keys = {makeKey("n", "int", "actor"), makeKey("flag", "bool", "actor"),
                              makeKey("who", "actor", "actor"),
                              declare(keyDescriptor(), "bag", {{"type", "int"}, {"list", true}})},
                     .events = {declare(eventDescriptor(), "ping"),
                                declare(eventDescriptor(), "number", {{"type", "int"}})},
                     .customNodes = {customNode("Work", {})},
                     .graphs = {makeTree(tree, rigNodes(), "tree", ports),
                                makeTree(ask("S"), rigNodes(), "callee", ports)}});
    std::string text;
    for (const Fault& fault : rig.faults()) {
        text +=
            fmt::format("{}{} {}", text.empty() ? "" : ", ", nameOf(fault.severity), fault.code);
    }
    return text;
}

TreeSpec machineOf(std::vector<TreeSpec> states) {
    return over("state_machine", std::move(states));
}

TreeSpec switchOn(const std::string& value, std::vector<TreeSpec> branches) {
    return {"switch", {{"value", Binding{value}}}, std::move(branches)};
}

TreeSpec leading(const std::string& type, FieldValues fields = {}) {
    return {type, std::move(fields), {act("a", "R")}};
}

TreeSpec awaiting(const char* event, const char* field, const char* text) {
    return {"wait_for_event", {{"event", Id(event)}, {field, Binding{text}}}};
}

/// `wrong` has the finding and no other. `nearMiss` has none.
bool isFoundOnlyIn(const std::string& finding, const TreeSpec& wrong, const TreeSpec& nearMiss) {
    return QTest::qCompare(findingsIn(wrong) + " / " + findingsIn(nearMiss), finding + " / ",
                           "found", "expected", __FILE__, __LINE__);
}

} // namespace

class ValidationTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aNodeOfTheWrongShapeIsAnError() {
        const TreeSpec yes = ask("S");
        QVERIFY(
            isFoundOnlyIn("error node.no_children", over("sequence", {}), machineOf({state("A")})));
        QVERIFY(isFoundOnlyIn("error node.too_many_children", over("guard", {yes, yes}),
                              over("guard", {over("only_if", {yes}), yes})));
        QVERIFY(isFoundOnlyIn("error node.too_few_children", over("if_else", {yes}),
                              over("if_else", {yes, yes})));
        QVERIFY(isFoundOnlyIn("error node.misplaced", over("selector", {leading("task")}),
                              over("priority", {leading("task")})));
        QVERIFY(isFoundOnlyIn("error node.misplaced", state("A"), machineOf({state("A")})));
        QVERIFY(isFoundOnlyIn("error node.parallel_count",
                              leading("parallel", {{"policy", "count"}}),
                              leading("parallel", {{"policy", "count"}, {"count", 1}})));
        QVERIFY(isFoundOnlyIn("error node.action_as_condition",
                              over("guard", {over("only_if", {leading("invert")}), yes}),
                              over("guard", {over("only_if", {calling("callee")}), yes})));
        QVERIFY(
            isFoundOnlyIn("error machine.no_states", machineOf({}), machineOf({finalState("A")})));
    }

    void aNameThatLeadsNowhereIsAnError() {
        QVERIFY(isFoundOnlyIn("error reference.missing", calling("gone"), calling("callee")));
        QVERIFY(isFoundOnlyIn("error reference.missing", {"swap_brain", {{"graph", Id("gone")}}},
                              {"swap_brain", {{"graph", Id("tree")}}}));
        QVERIFY(isFoundOnlyIn("error reference.missing", {"send_event", {{"event", Id("gone")}}},
                              {"send_event", {{"event", Id("ping")}}}));
        QVERIFY(isFoundOnlyIn("error reference.missing", {"custom_action", {{"node", Id("gone")}}},
                              {"custom_action", {{"node", Id("Work")}}}));
        QVERIFY(isFoundOnlyIn("error node.custom_kind",
                              {"custom_condition", {{"node", Id("Work")}}},
                              {"custom_action", {{"node", Id("Work")}}}));
        const TreeSpec fine = machineOf({state("A", {state("B"), goOn("ping", "B")})});
        QVERIFY(isFoundOnlyIn("error reference.missing",
                              machineOf({state("A", {goOn("ping", "")})}), fine));
        QVERIFY(isFoundOnlyIn("error transition.target",
                              machineOf({state("A", {machineOf({state("B")}), goOn("ping", "B")})}),
                              fine));
        QVERIFY(isFoundOnlyIn("error node.unknown_key", writing("set", "m", 1),
                              writing("set", "n", 1)));
        QVERIFY(isFoundOnlyIn("error expression.unknown_key",
                              awaiting("ping", "condition", "payload > 1"),
                              awaiting("number", "condition", "payload > 1")));
    }

    void aChangeToAnInputOrABuiltInValueIsAnError() {
        QVERIFY(isFoundOnlyIn("error node.read_only_key", writing("set", "given", 1),
                              writing("set", "taken", 1)));
        QVERIFY(isFoundOnlyIn("error node.read_only_key", writing("add", "time", 1),
                              writing("add", "hidden", 1)));
        QVERIFY(isFoundOnlyIn("error node.read_only_key",
                              calling("callee", {{"taken", Binding{"given"}}}),
                              calling("callee", {{"given", Binding{"given"}}})));
    }

    void aValueOfTheWrongTypeIsAnError() {
        const std::string mistyped = "error node.field_type";
        QVERIFY(isFoundOnlyIn(mistyped, writing("set", "n", 1.5), writing("set", "n", 2.0)));
        QVERIFY(isFoundOnlyIn(mistyped, writing("set", "n", Binding{"n / 1"}),
                              writing("set", "n", Binding{"n * 1"})));
        QVERIFY(isFoundOnlyIn(mistyped, writing("add", "flag", true), writing("add", "bag", 1)));
        QVERIFY(isFoundOnlyIn(mistyped, writing("remove", "n", 1), writing("remove", "bag", 1)));
        QVERIFY(
            isFoundOnlyIn(mistyped, switchOn("bag", {ask("S")}), switchOn("bag[0]", {ask("S")})));
        QVERIFY(isFoundOnlyIn(mistyped, switchOn("flag", {leading("range")}),
                              switchOn("n", {leading("range")})));
        QVERIFY(isFoundOnlyIn(mistyped, switchOn("n", {leading("case", {{"equals", "x"}})}),
                              switchOn("'y'", {leading("case", {{"equals", "x"}})})));
        QVERIFY(isFoundOnlyIn(mistyped, awaiting("ping", "payload_key", "n"),
                              awaiting("number", "payload_key", "n")));
        QVERIFY(isFoundOnlyIn(mistyped, awaiting("ping", "sender_key", "n"),
                              awaiting("ping", "sender_key", "who")));
        QVERIFY(isFoundOnlyIn(mistyped, calling("callee", {{"taken", 1}}),
                              calling("callee", {{"given", 1}})));
        QVERIFY(isFoundOnlyIn(mistyped, calling("callee", {{"taken", Binding{"flag"}}}),
                              calling("callee", {{"taken", Binding{"n"}}})));
        QVERIFY(isFoundOnlyIn("error expression.syntax", writing("set", "flag", Binding{"n = 1"}),
                              writing("set", "flag", Binding{"n == 1"})));
    }

    void aNodeThatNeverRunsIsAWarning() {
        const std::string never = "warning node.unreachable";
        const TreeSpec yes = ask("S");
        const TreeSpec one = leading("case", {{"equals", 1}});
        QVERIFY(isFoundOnlyIn(never, over("selector", {{"wait"}, yes}),
                              over("sequence", {{"wait"}, yes})));
        QVERIFY(isFoundOnlyIn(never, over("sequence", {leading("repeat", {{"times", 0}}), yes}),
                              over("sequence", {leading("repeat"), yes})));
        QVERIFY(isFoundOnlyIn(never, over("sequence", {machineOf({state("A")}), yes}),
                              over("sequence", {machineOf({finalState("A")}), yes})));
        QVERIFY(
            isFoundOnlyIn(never, switchOn("n", {one, one}), switchOn("n", {one, leading("case")})));
        QVERIFY(isFoundOnlyIn(never, switchOn("n", {yes, one}), switchOn("n", {one, yes})));
        QVERIFY(isFoundOnlyIn(never, switchOn("n", {leading("range", {{"from", 10.0}})}),
                              switchOn("n", {leading("range", {{"from", 9.5}})})));
        QVERIFY(isFoundOnlyIn(
            never, over("weighted_selector", {leading("weight", {{"weight", 0.0}})}),
            over("weighted_selector", {leading("weight", {{"weight", Binding{"n"}}})})));
        QVERIFY(isFoundOnlyIn(
            never, over("priority", {leading("task", {{"score", -1.0}})}),
            over("priority",
                 {leading("task", {{"score", -1.0}, {"curve", ValueList{{Vec3(0.0)}}}})})));
        QVERIFY(isFoundOnlyIn(never, over("decide", {yes, yes}),
                              over("decide", {over("only_if", {yes}), yes, yes})));
        const TreeSpec any = over("any_state", {goOn("ping", "A")});
        QVERIFY(isFoundOnlyIn(never, machineOf({state("A", {any})}), machineOf({state("A"), any})));
    }

    void aMachineThatCannotWorkAsDrawnIsAWarning() {
        QVERIFY(
            isFoundOnlyIn("warning state.unreachable",
                          machineOf({state("A"), state("B", {state("C"), goOn("ping", "C")})}),
                          machineOf({state("A", {goOn("ping", "C")}), state("B", {state("C")})})));
        QVERIFY(isFoundOnlyIn(
            "warning machine.loop", machineOf({state("A", {goTo("B")}), state("B", {goTo("A")})}),
            machineOf({state("A", {goTo("B")}),
                       state("B", {goTo("A", {{"condition", Binding{"flag"}}})})})));
        QVERIFY(isFoundOnlyIn(
            "warning node.not_instant", machineOf({state("A", {over("on_enter", {{"wait"}})})}),
            machineOf(
                {state("A", {over("on_enter",
                                  {over("sequence", {ask("S"), writing("set", "n", 1)})})})})));
    }

    void aNodeThatIsProbablyAMistakeIsAWarning() {
        const TreeSpec action = act("a", "S");
        QVERIFY(isFoundOnlyIn("warning node.action_as_condition",
                              over("reactive_sequence", {action, action}),
                              over("reactive_sequence", {ask("S"), action})));
        QVERIFY(isFoundOnlyIn(
            "warning node.action_as_condition",
            over("reactive_selector", {over("sequence", {action}), action}),
            over("reactive_selector", {over("sequence", {ask("S"), action}), action})));
        const TreeSpec guard = leading("guard", {{"aborts", "both"}});
        QVERIFY(isFoundOnlyIn("warning node.guard_placement", over("sequence", {guard}),
                              over("selector", {guard})));
        QVERIFY(isFoundOnlyIn("warning node.unknown_port", calling("callee", {{"hidden", 1}}),
                              calling("callee", {{"given", 1}})));
    }
};

SANDTABLE_TEST(ValidationTest);

} // namespace sandtable

#include "ValidationTest.moc"
