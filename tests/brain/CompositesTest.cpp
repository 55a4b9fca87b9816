#include "tests/support/Testing.h"
#include "tests/support/brains/Rig.h"

namespace sandtable {
namespace {

TreeSpec parallel(const std::string& policy, std::vector<TreeSpec> children, int count = 2) {
    return {"parallel", {{"policy", policy}, {"count", count}}, std::move(children)};
}

} // namespace

class CompositesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void parallelAllWaitsForEveryChildAndRerunsNone() {
        Rig rig(parallel("all", {act("a", "RS"), act("b", "RRRRS")}));
        QCOMPARE(rig.run(5), "RRRRS");
        QCOMPARE(rig.log, "0+a 0+b 1=a 4=b ");
        QCOMPARE(
            Rig(parallel("all", {act("a", "RS"), act("b", "RRRRS"), act("c", "RRRRRS")})).run(6),
            "RRRRRS");
        QCOMPARE(Rig(parallel("all", {act("a", "R"), act("b", "RF")})).run(2), "RF");
    }

    void parallelAnyStopsTheRestOnce() {
        Rig rig(parallel("any", {act("a", "RS"), act("b", "RRRRS")}));
        QCOMPARE(rig.run(2), "RS");
        QCOMPARE(rig.log, "0+a 0+b 1=a 1-b ");
        QCOMPARE(Rig(parallel("any", {act("a", "F"), act("b", "RRF")})).run(3), "RRF");
    }

    void parallelCountEndsAsSoonAsItIsMetOrImpossible() {
        QCOMPARE(Rig(parallel("count", {act("a", "S"), act("b", "R"), act("c", "RS")})).run(2),
                 "RS");
        QCOMPARE(Rig(parallel("count", {act("a", "F"), act("b", "R"), act("c", "RF")})).run(2),
                 "RF");
        QCOMPARE(Rig(parallel("count", {ask("S"), ask("S"), ask("S")}, 4)).faults().at(0).cause,
                 "needs 4 children to succeed, but has only 3");
    }

    void parallelMainChildAloneDecides() {
        Rig rig(parallel("main_child", {act("a", "RRF"), act("b", "S"), act("c", "R")}));
        QCOMPARE(rig.run(3), "RRF");
        QCOMPARE(rig.log, "0+a 0+b 0=b 0+c 2=a 2-c ");
    }

    void aMemorySequenceKeepsItsPlaceThroughAFailureAndAStop() {
        Rig rig(over("reactive_sequence",
                     {ask("SSFS"), over("memory_sequence", {act("a", "S"), act("b", "FRRS")})}));
        QCOMPARE(rig.run(5), "FRFSS");
        QCOMPARE(rig.log, "0+a 0=a 0+b 0=b 1+b 2-b 3+b 3=b 4+a 4=a 4+b 4=b ");
    }

    void ifElseTestsOnceAndKeepsToItsBranch() {
        Rig rig(over("if_else", {ask("SF"), act("then", "RS"), act("else", "F")}));
        QCOMPARE(rig.run(3), "RSF");
        QCOMPARE(rig.log, "0+then 1=then 2+else 2=else ");
        QCOMPARE(Rig(over("if_else", {act("test", "RF"), act("then", "S")})).run(2), "RF");
        QCOMPARE(Rig(over("if_else", {ask("S")})).faults().at(0).code, "node.too_few_children");
    }

    void aRandomSelectorTriesEachChildOnceInEveryOrderEquallyOften() {
        Rig rig(over("random_selector", {act("a", "F"), act("b", "F"), act("c", "F")}));
        std::map<std::string, int> orders;
        for (int tick = 0; tick < 6000; ++tick) {
            QCOMPARE(rig.run(1), "F");
            std::erase_if(rig.log, [](char letter) { return letter < 'a'; });
            ++orders[std::exchange(rig.log, {})];
        }
        QCOMPARE(orders.size(), 6U);
        for (const auto& [order, count] : orders) {
            QVERIFY(order.size() == 6 && std::abs(count - 1000) < 120);
        }
    }

    void aRandomSelectorDrawsAsDocumentedAndKeepsItsRunningChild() {
        Rig rig(
            over("random_selector", {act("0", "R"), act("1", "R"), act("2", "R"), act("3", "R")}));
        RandomStream expected = RandomStream::forActor(0, Id("first"));
        rig.run(9);
        QCOMPARE(rig.log, "0+" + std::to_string(expected.next() >> 30U) + ' ');
        QVERIFY(rig.brains.mind(0).random.state == expected.state);
    }
};

SANDTABLE_TEST(CompositesTest);

} // namespace sandtable

#include "CompositesTest.moc"
