#include "tests/support/Testing.h"
#include "tests/support/brains/Rig.h"

#include <sstream>

namespace sandtable {
namespace {

TreeSpec randomTree(int depth, int& actions) {
    const auto script = [](std::string letters) {
        return *rc::gen::container<std::string>(12, rc::gen::elementOf(std::move(letters)));
    };
    const int kind = pick(0, depth > 0 ? 7 : 2);
    if (kind < 2) {
        return kind == 0 ? ask(script("SF")) : act(std::to_string(actions++), script("SFRRR"));
    }
    const std::array types{"invert", "sequence", "selector", "reactive_sequence",
                           "reactive_selector"};
    TreeSpec tree{types[kind - 2]};
    for (int count = kind == 2 ? 1 : pick(1, 5); count > 0; --count) {
        tree.children.push_back(randomTree(depth - 1, actions));
    }
    return tree;
}

} // namespace

class FlowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aSequenceResumesAndMovesOnWithinOneTick() {
        Rig rig(over("sequence", {ask("SF"), act("a", "RS"), act("b", "RRS")}));
        QCOMPARE(rig.run(4), "RRSF");
        QCOMPARE(rig.log, "0+a 1=a 1+b 2=b ");
    }

    void aSelectorResumesAndDoesNotLookBack() {
        Rig rig(over("selector", {ask("FS"), act("a", "RF"), act("b", "RRF")}));
        QCOMPARE(rig.run(4), "RRFS");
        QCOMPARE(rig.log, "0+a 1=a 1+b 2=b ");
    }

    void aHigherPriorityStopsTheRunningActionBeforeItsOwnStarts() {
        Rig rig(
            over("reactive_selector", {over("reactive_sequence", {ask("FFFS"), act("chase", "R")}),
                                       act("patrol", "R")}));
        QCOMPARE(rig.run(5), "RRRRR");
        QCOMPARE(rig.log, "0+patrol 3-patrol 3+chase ");
    }

    void ifTheNewcomerFailsAtOnceTheStoppedChildStartsAfresh() {
        Rig rig(over("reactive_selector",
                     {over("sequence", {ask("FSF"), act("chase", "F")}), act("patrol", "R")}));
        rig.run(3);
        QCOMPARE(rig.log, "0+patrol 1-patrol 1+chase 1=chase 1+patrol ");
    }

    void aReactiveSequenceStopsItsActionWhenItsConditionFails() {
        Rig rig(over("reactive_sequence",
                     {ask("SSFS"), over("sequence", {act("a", "S"), act("b", "R")})}));
        QCOMPARE(rig.run(4), "RRFR");
        QCOMPARE(rig.log, "0+a 0=a 0+b 2-b 3+a 3=a 3+b ");
    }

    void invertSwapsResultsButNotRunning() {
        QCOMPARE(Rig(over("invert", {act("a", "RSF")})).run(3), "RFS");
    }

    void aWaitLastsWholeTicks() {
        QCOMPARE(Rig({"wait", {{"duration", 2.0}}}).run(121).find('S'), 120U);
        QCOMPARE(Rig({"wait", {{"duration", 0.1}}}).run(10).find('S'), 6U);
        QCOMPARE(Rig({"wait", {{"duration", 0.001}}}).run(10).find('S'), 1U);
        QCOMPARE(Rig({"wait", {{"duration", 0.0}}}).run(1), "S");
    }

    void aRandomWaitAddsOneDrawOfTheActorsStream() {
        Rig rig({"wait", {{"duration", 1.0}, {"random_extra", 2.0}}});
        const double seconds = 1 + (2 * RandomStream(rig.brains.mind(0).random).nextFraction());
        QCOMPARE(rig.run(200).find('S'), static_cast<std::size_t>(std::ceil(seconds * 60)));
    }

    void everyStartHasOneEndBeforeTheNextStart() {
        QVERIFY(rc::check([] {
            int actions = 0;
            Rig rig(over("reactive_sequence", {ask("SSSSSSSSSSSSF"), randomTree(4, actions)}));
            const std::string untouched = rig.saved();
            rig.run(13);
            std::string running;
            std::istringstream events(rig.log);
            for (std::string event; events >> event;) {
                const std::size_t sign = event.find_first_of("+-=");
                const std::string name = event.substr(sign + 1);
                RC_ASSERT(running == (event[sign] == '+' ? "" : name));
                running = event[sign] == '+' ? name : "";
            }
            RC_ASSERT(running.empty());
            RC_ASSERT((rig.saved() == untouched));
        }));
    }
};

SANDTABLE_TEST(FlowTest);

} // namespace sandtable

#include "FlowTest.moc"
