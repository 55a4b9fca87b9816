#include "tests/support/Testing.h"
#include "tests/support/brains/Rig.h"

namespace sandtable {
namespace {

TreeSpec around(const std::string& type, std::map<std::string, Value> fields, TreeSpec child) {
    return {type, std::move(fields), {std::move(child)}};
}

} // namespace

class DecoratorsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void forceResultChangesOnlyTheEnd() {
        QCOMPARE(Rig(around("force_result", {}, act("a", "RFS"))).run(3), "RSS");
        QCOMPARE(Rig(around("force_result", {{"result", "failure"}}, act("a", "RFS"))).run(3),
                 "RFF");
    }

    void loopsCountPassesAndStartAfresh() {
        QCOMPARE(Rig(around("repeat", {{"times", 2}}, act("a", "SRSSFS"))).run(7), "RRSRFRS");
        QCOMPARE(Rig(around("retry", {{"times", 2}}, act("a", "FRFFSF"))).run(7), "RRFRSRF");
        QCOMPARE(Rig(around("until_failure", {}, act("a", "SRSF"))).run(4), "RRRS");
    }

    void retryForEverMakesOnePassATick() {
        Rig rig(around("retry", {{"times", 0}}, ask("F")));
        QCOMPARE(rig.run(100), std::string(100, 'R'));
        QCOMPARE(rig.questions, 100);
    }

    void aTimeoutIsCheckedBeforeItsChild() {
        Rig rig(around("timeout", {{"duration", 0.05}}, act("a", "RRRS")));
        QCOMPARE(rig.run(5), "RRRFS");
        QCOMPARE(rig.log, "0+a 3-a 4+a 4=a ");
    }

    void aDelayHoldsItsChildBackAndCountsAsRunning() {
        Rig rig(over(
            "reactive_selector",
            {over("sequence", {ask("FS"), around("delay", {{"duration", 0.05}}, act("a", "R"))}),
             act("b", "R")}));
        rig.run(6);
        QCOMPARE(rig.log, "0+b 1-b 4+a ");
    }

    // An attack ends at 1 s with 5 s to cool. The actor leaves at 2 s, and is back at 3 s.
    void aCooldownOutlastsLeavingItsBranchUnlessItResets() {
        const auto secondAttack = [](bool resets) {
            const TreeSpec attack =
                around("cooldown", {{"duration", 5.0}, {"reset_on_leaving", resets}},
                       act("attack", std::string(60, 'R') + "SR"));
            Rig rig(
                over("reactive_selector",
                     {ask(std::string(120, 'F') + std::string(60, 'S') + 'F'),
                      over("reactive_selector", {over("sequence", {attack}), act("idle", "R")})}));
            rig.run(400);
            return rig.log.substr(rig.log.rfind(' ', rig.log.rfind("+attack")) + 1);
        };
        QCOMPARE(secondAttack(false), "360+attack ");
        QCOMPARE(secondAttack(true), "180+attack ");
    }

    void onlyASuccessStartsACooldown() {
        QCOMPARE(Rig(around("cooldown", {}, act("a", "FS"))).run(3), "FSF");
    }

    void runOnceRepeatsItsResultButRestartsAStoppedChild() {
        Rig rig(over("reactive_sequence", {ask("SFS"), around("run_once", {}, act("a", "RRSF"))}));
        QCOMPARE(rig.run(5), "RFSSS");
        QCOMPARE(rig.log, "0+a 1-a 2+a 2=a ");
        QCOMPARE(Rig(around("run_once", {}, act("a", "FS"))).run(2), "FF");
    }

    void chanceDrawsOnceForEachStart() {
        const auto successes = [](double percent) {
            return std::ranges::count(
                Rig(around("chance", {{"percent", percent}}, ask("S"))).run(4000), 'S');
        };
        QCOMPARE(successes(0), 0);
        QCOMPARE(successes(100), 4000);
        QVERIFY(std::abs(successes(25) - 1000) < 110);
        QVERIFY(Rig(around("chance", {}, act("a", "R"))).run(200).ends_with(std::string(150, 'R')));
    }
};

SANDTABLE_TEST(DecoratorsTest);

} // namespace sandtable

#include "DecoratorsTest.moc"
