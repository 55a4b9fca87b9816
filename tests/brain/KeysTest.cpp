#include "tests/brain/Rig.h"
#include "tests/support/Testing.h"

namespace sandtable {
namespace {

TreeSpec writing(const std::string& type, const std::string& key, const Value& value) {
    return {type, {{"key", Binding{key}}, {"value", value}}};
}

} // namespace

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
            return rig.graph().faults().at(0).cause;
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
