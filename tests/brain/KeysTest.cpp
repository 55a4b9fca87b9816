#include "tests/support/Testing.h"
#include "tests/support/brains/Rig.h"

namespace sandtable {

class KeysTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anActorReadsItsOwnWritesInEveryScope() {
        for (const char* scope : {"actor", "team", "world"}) {
            Rig rig(over("sequence", {writing("add", "count", 2.0), writing("add", "count", 3.0),
                                      writing("set", "copy", Binding{"count"})}),
                    {makeKey("count", "int", scope, 10.0), makeKey("copy", "float", "actor")});
            rig.run(2);
            QCOMPARE(rig.key("count"), Value(20));
            QCOMPARE(rig.key("copy"), Value(20.0));
        }
    }

    void aChangeThatFailedInAnActorsViewIsNotMadeLater() {
        Rig rig(BrainLibrary{.keys = {declare(keyDescriptor(), "seats",
                                              {{"type", "int"},
                                               {"scope", "world"},
                                               {"list", true},
                                               {"capacity", 1},
                                               {"initial", ValueList{{1}}}})},
                             .graphs = {makeTree(writing("remove", "seats", 1), rigNodes()),
                                        makeTree(writing("add", "seats", 2), rigNodes(), "sit")}});
        rig.brains.add({.actor = Id("late"), .graph = Id("sit")});
        rig.run(1);
        QCOMPARE(rig.key("seats"), Value(ValueList()));
    }

    // A parent tests the conditions at the head of a branch itself, to skip the branch.
    void noBranchIsSkippedForAConditionThatItWouldNotTestAsItStands() {
        const TreeSpec isSet{"condition", {{"value", Binding{"n == 1"}}}};
        const auto resultsOf = [&](const TreeSpec& branch, int initial) {
            const Record input =
                declare(localKeyDescriptor(), "n", {{"type", "int"}, {"port", "in"}});
            return Rig(BrainLibrary{.keys = {makeKey("n", "int", "actor", initial)},
                                    .graphs = {makeTree(over("selector", {branch}), rigNodes()),
                                               makeTree(isSet, rigNodes(), "test", {input})}})
                .run(2);
        };
        QCOMPARE(resultsOf(over("sequence", {writing("set", "n", 1), isSet}), 0), "SS");
        QCOMPARE(resultsOf(calling("test", {{"n", Binding{"n"}}}), 1), "SS");
        QCOMPARE(resultsOf(over("memory_sequence", {isSet, writing("set", "n", 0), ask("FS")}), 1),
                 "FS");
    }

    void aConditionFollowsItsKey() {
        Rig rig(over("selector", {{"condition", {{"value", Binding{"alarm"}}}},
                                  over("invert", {writing("set", "alarm", true)})}),
                {makeKey("alarm", "bool", "team")});
        QCOMPARE(rig.run(2), "FS");
    }

    void sumsStopAtTheLargestValue() {
        Rig rig(over("sequence", {writing("add", "whole", 2e9), writing("add", "real", -1e308)}),
                {makeKey("whole", "int", "actor"), makeKey("real", "float", "actor")});
        rig.run(3);
        QCOMPARE(rig.key("whole"), Value(INT32_MAX));
        QCOMPARE(rig.key("real"), Value(std::numeric_limits<double>::lowest()));
    }

    void aBoundValueIsHeldToTheFieldsRange() {
        QCOMPARE(Rig({"wait", {{"duration", Binding{"time"}}}},
                     {makeKey("time", "float", "actor", -1e300)})
                     .run(1),
                 "S");
    }

    void aWrongKeyOrValueIsAFault() {
        const auto fault = [](const TreeSpec& tree) {
            const Rig rig(tree,
                          {makeKey("flag", "bool", "actor"), makeKey("count", "int", "actor")});
            return rig.faults().at(0).cause;
        };
        QCOMPARE(fault({"wait", {{"duration", Binding{"flag"}}}}),
                 "needs a value of type float for Duration, but \"flag\" is of type bool");
        QCOMPARE(fault(writing("set", "count", 1.5)),
                 "needs a value of type int for Value, but has 1.5");
        QCOMPARE(fault(writing("set", "nope", 1.0)),
                 "uses the key \"nope\", which is not declared");
        QCOMPARE(fault(writing("add", "flag", true)), "cannot add to a key of type bool");
        QCOMPARE(fault(over("invert", {})), "has no child to run");
    }
};

SANDTABLE_TEST(KeysTest);

} // namespace sandtable

#include "KeysTest.moc"
