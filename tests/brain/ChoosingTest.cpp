#include "tests/support/Testing.h"
#include "tests/support/brains/Rig.h"

namespace sandtable {
namespace {

TreeSpec whenever(const std::string& script) {
    return over("only_if", {ask(script)});
}

/// Which of two endless tasks runs as the first's score takes each value. The other scores 1.
std::string winnersFor(FieldValues fields, const std::vector<double>& scores) {
    fields["score"] = Binding{"need"};
    Rig rig(over("priority",
                 {{"task", std::move(fields), {act("a", "R")}}, over("task", {act("b", "R")})}),
            {makeKey("need", "float", "actor")});
    std::string winners;
    for (const double score : scores) {
        rig.brains.setKey(0, "need", score);
        rig.run(1);
        winners += rig.log[rig.log.size() - 2];
    }
    return winners;
}

} // namespace

class ChoosingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aGuardAbortsOnlyWhatItsModeSays() {
        const auto logWith = [](const char* aborts, const char* script) {
            Rig rig(over("selector",
                         {{"guard", {{"aborts", aborts}}, {whenever(script), act("high", "R")}},
                          act("low", "R")}));
            rig.run(3);
            return rig.log;
        };
        QCOMPARE(logWith("nothing", "SF"), "0+high ");
        QCOMPARE(logWith("nothing", "FS"), "0+low ");
        QCOMPARE(logWith("self", "SF"), "0+high 1-high 1+low ");
        QCOMPARE(logWith("self", "FS"), "0+low ");
        QCOMPARE(logWith("lower_priority", "SF"), "0+high ");
        QCOMPARE(logWith("lower_priority", "FS"), "0+low 1-low 1+high ");
        QCOMPARE(logWith("both", "FSF"), "0+low 1-low 1+high 2-high 2+low ");
    }

    void aGuardThatStaysOpenDoesNotKeepAbortingLowerPriorities() {
        Rig rig(over("selector",
                     {{"guard", {{"aborts", "both"}}, {act("high", "F")}}, act("low", "R")}));
        rig.run(5);
        QCOMPARE(rig.log, "0+high 0=high 0+low ");
    }

    void anUninterruptibleHoldsBackEveryInterruptionButRemoval() {
        const TreeSpec swing = over("uninterruptible", {act("swing", "RRRS")});
        for (const TreeSpec& tree :
             {over("reactive_sequence", {ask("SF"), swing}), over("guard", {whenever("SF"), swing}),
              TreeSpec{"timeout", {{"duration", 0.01}}, {swing}},
              over("decide", {whenever("SF"), swing}),
              over("priority", {over("task", {whenever("SF"), swing})}),
              over("selector",
                   {{"guard", {{"aborts", "both"}}, {whenever("FS"), ask("S")}}, swing}),
              TreeSpec{"parallel", {{"policy", "any"}}, {swing, ask("S")}}}) {
            Rig rig(tree);
            QCOMPARE(rig.run(4), "RRRS");
            QCOMPARE(rig.log, "0+swing 3=swing ");
        }
        Rig rig(swing);
        rig.run(1);
        rig.brains.remove(rig, rig.now, 0);
        QCOMPARE(rig.log, "0+swing 1-swing ");
    }

    void theRunningTaskWinsATieAndKeepsItsHysteresis() {
        QCOMPARE(winnersFor({}, {1, 0.5, 1, 1.5, 1}), "abbaa");
        QCOMPARE(winnersFor({{"hysteresis", 0.5}}, {0.9, 1.1, 0.5, 0.4, 0.9}), "baabb");
        QCOMPARE(winnersFor({{"hysteresis", 9.0}}, {2, 0, -0.1}), "aab");
    }

    void aCurveIsSortedFlatAtItsEndsAndMayBeSmooth() {
        const ValueList falling{{Vec3(10, 0, 0), Vec3(0, 4, 0)}};
        QCOMPARE(winnersFor({{"curve", falling}}, {-50, 7.4, 7.6, 50, 7}), "aabba");
        QCOMPARE(winnersFor({{"curve", falling}, {"smooth", true}}, {6.7, 6.8}), "ab");
    }

    void withEveryTaskBelowZeroPriorityFails() {
        Rig rig(
            over("priority", {{"task", {{"score", Binding{"1 - time * 60"}}}, {act("a", "R")}}}));
        QCOMPARE(rig.run(3), "RRF");
        QCOMPARE(rig.log, "0+a 2-a ");
    }

    void aDecisionStopsItsLeafWhenAnotherWinsButASwitchDoesNot() {
        const auto logOf = [](const char* type) {
            Rig rig({type,
                     {{"value", Binding{"round(time * 60)"}}},
                     {{"case", {{"equals", 0}}, {act("zero", "R")}},
                      {"range", {{"from", 1.0}, {"below", 3.0}}, {act("few", "R")}},
                      act("many", "R")}});
            rig.run(5);
            return rig.log;
        };
        QCOMPARE(logOf("decide_by_value"), "0+zero 1-zero 1+few 3-few 3+many ");
        QCOMPARE(logOf("switch"), "0+zero ");
    }

    void aRandomDecisionKeepsItsDrawWhileThoseBelowItChange() {
        const TreeSpec question =
            over("decide", {whenever("SFS"), act("yes", "R"), act("no", "R")});
        Rig rig(over("decide_at_random", {question, question}));
        RandomStream afterOneDraw = rig.brains.mind(0).random;
        afterOneDraw.next();
        rig.run(4);
        QCOMPARE(rig.log, "0+yes 1-yes 1+no 2-no 2+yes ");
        QVERIFY(rig.brains.mind(0).random.state == afterOneDraw.state);
    }
};

SANDTABLE_TEST(ChoosingTest);

} // namespace sandtable

#include "ChoosingTest.moc"
