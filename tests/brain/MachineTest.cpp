#include "tests/support/Testing.h"
#include "tests/support/brains/Rig.h"

namespace sandtable {
namespace {

BrainLibrary chartOf(std::vector<TreeSpec> states) {
    BrainLibrary library{
        .graphs = {makeTree(over("state_machine", std::move(states)), rigNodes())}};
    for (const char* event : {"noise", "calm", "hit"}) {
        library.events.push_back(declare(eventDescriptor(), event));
    }
    return library;
}

/// The states entered and left on the tick that hears the event.
std::string movesOn(Rig& rig, const char* event) {
    rig.brains.watch(0);
    rig.brains.send(0, event);
    rig.run(1);
    std::string moves;
    rig.brains.forEachNote([&](const Note& note, const std::optional<Value>&) {
        const NodeDefinition& node = *note.graph->origin(note.node).node;
        if (node.type->kind == NodeKind::State && note.kind != Note::Kind::TransitionLoop) {
            moves += (moves.empty() ? "" : ", ") +
                     std::string(note.kind == Note::Kind::Started ? "enter " : "exit ") + node.name;
        }
    });
    return moves;
}

} // namespace

class MachineTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anEventRaisedOnEntryIsHeardInTheSameTickInEveryRound() {
        const TreeSpec raise = over("on_enter", {{"send_event", {{"event", Id("calm")}}}});
        Rig rig(chartOf({state("Idle", {goOn("noise", "Alert")}),
                         state("Alert", {raise, goOn("calm", "Idle")})}));
        rig.run(1);
        QCOMPARE(movesOn(rig, "noise"), "exit Idle, enter Alert, exit Alert, enter Idle");
        QCOMPARE(movesOn(rig, "noise"), "exit Idle, enter Alert, exit Alert, enter Idle");
    }

    void anAnyStateTransitionRestartsItsTargetOnlyWithReentry() {
        for (const bool reenters : {false, true}) {
            Rig rig(
                chartOf({state("Idle"), state("Stunned"),
                         over("any_state", {goOn("hit", "Stunned", {{"reenter", reenters}})})}));
            rig.run(1);
            QCOMPARE(movesOn(rig, "hit"), "exit Idle, enter Stunned");
            QCOMPARE(movesOn(rig, "hit"), reenters ? "exit Stunned, enter Stunned" : "");
        }
    }

    void twoStatesThatAlwaysLeadToEachOtherAreNamedAndDoNotFreeze() {
        Rig rig(chartOf({state("Ping", {goTo("Pong")}), state("Pong", {goTo("Ping")})}));
        QCOMPARE(rig.faultText(), "warning: Ping never settles: transitions without a condition "
                                  "lead to \"Pong\" and back to it\n");
        QCOMPARE(rig.run(1), "R");
        QCOMPARE(rig.notes(), "0 Ping loops to Pong, ");
        QCOMPARE(std::ranges::count(movesOn(rig, "noise"), 'x'), 16);
        QCOMPARE(rig.run(99), std::string(99, 'R'));
    }

    void sixteenTransitionsInOneTickAreNoLoop() {
        std::vector<TreeSpec> chain;
        chain.reserve(17);
        for (int step = 0; step < 16; ++step) {
            chain.push_back(
                state("s" + std::to_string(step), {goTo("s" + std::to_string(step + 1))}));
        }
        chain.push_back(finalState("s16", "failure"));
        Rig rig(chartOf(chain));
        QCOMPARE(rig.run(1), "F");
        QCOMPARE(rig.notes(), "");
    }

    void aTransitionRunsExitThenItsOwnHookThenEnter() {
        Rig rig(chartOf({state("A", {act("work", "R"), hook("on_exit", "exit"),
                                     goTo("B", {{"on", "timer"}, {"after", 0.05}},
                                          {hook("on_transition", "cross")})}),
                         state("B", {act("rest", "R"), hook("on_enter", "enter")})}));
        rig.run(5);
        QCOMPARE(rig.log, "0+work 3-work 3+exit 3=exit 3+cross 3=cross 3+enter 3=enter 3+rest ");
    }

    void outerStatesAreTriedFirstAndAnyStateBeforeAStatesOwn() {
        Rig rig(
            chartOf({state("Outer", {state("Inner", {goOn("hit", "A")}), goOn("hit", "B")}),
                     over("any_state", {goOn("hit", "C")}), state("A"), state("B"), state("C")}));
        rig.run(1);
        QCOMPARE(movesOn(rig, "hit"), "exit Inner, exit Outer, enter C");
    }

    void historyResumesOneLevelOrAll() {
        const auto resumed = [](const char* history) {
            const TreeSpec fight =
                state("Fight", {state("Aim"), state("Fire", {state("Load"), state("Shoot")})});
            Rig rig(chartOf(
                {state("Duty",
                       {state("Patrol", {goOn("noise", "Shoot")}), fight, goOn("hit", "Stunned")},
                       {{"history", history}}),
                 state("Stunned", {goOn("calm", "Duty")})}));
            movesOn(rig, "noise");
            movesOn(rig, "hit");
            return movesOn(rig, "calm");
        };
        QCOMPARE(resumed("none"), "exit Stunned, enter Duty, enter Patrol");
        QCOMPARE(resumed("shallow"), "exit Stunned, enter Duty, enter Fight, enter Aim");
        QCOMPARE(resumed("deep"), "exit Stunned, enter Duty, enter Fight, enter Fire, enter Shoot");
    }

    void anEventWaitsUntilAnUninterruptibleIsOver() {
        Rig rig(chartOf(
            {state("Swing", {over("uninterruptible", {act("swing", "RRRS")}), goOn("hit", "Down")}),
             finalState("Down")}));
        rig.run(1);
        rig.brains.send(0, "hit");
        QCOMPARE(rig.run(4), "RRRS");
        QCOMPARE(rig.log, "0+swing 3=swing ");
    }

    void anEventThatNothingHearsExpiresAfterOneThink() {
        Rig rig(BrainLibrary{
            .events = {declare(eventDescriptor(), "hit")},
            .graphs = {
                makeTree(over("sequence", {ask("FS"), {"wait_for_event", {{"event", Id("hit")}}}}),
                         rigNodes())}});
        QVERIFY(rig.brains.send(0, "hit") && !rig.brains.send(0, "miss"));
        QCOMPARE(rig.run(3), "FRR");
    }

    void aFullQueueDropsTheNewestEventsAndSaysSoOnce() {
        const TreeSpec count = goTo("Count", {{"on", "event"},
                                              {"event", Id("number")},
                                              {"condition", Binding{"payload >= 255"}},
                                              {"payload_key", Binding{"last"}}});
        BrainLibrary library = chartOf({state("Count", {count})});
        library.events.push_back(declare(eventDescriptor(), "number", {{"type", "int"}}));
        library.keys = {makeKey("last", "int", "actor")};
        Rig rig(library);
        const auto overflowsAfter = [&](int first, int last) {
            for (int number = first; number <= last; ++number) {
                rig.brains.send(0, "number", number);
            }
            int overflows = 0;
            rig.brains.forEachNote([&](const Note& note, const std::optional<Value>&) {
                overflows += note.kind == Note::Kind::InboxFull ? 1 : 0;
            });
            return overflows;
        };
        QCOMPARE(overflowsAfter(1, 256), 0);
        QCOMPARE(overflowsAfter(257, 300), 1);
        rig.run(1);
        QCOMPARE(rig.key("last"), Value(256));
        QVERIFY(rig.brains.mind(0).inbox.events.empty());
    }
};

SANDTABLE_TEST(MachineTest);

} // namespace sandtable

#include "MachineTest.moc"
