#include "tests/support/Testing.h"
#include "tests/support/brains/Rig.h"

namespace sandtable {
namespace {

/// Its state is one byte, which counts its ticks since it started.
class TracedGameNode final : public GameNode {
public:
    using Body = std::function<Status(const GameCall&, int ticks)>;
    TracedGameNode(std::string& trace, Body body) : m_trace(trace), m_body(std::move(body)) {}

    std::size_t stateSize() const override { return 1; }
    void start(const GameCall& call) const override {
        m_trace += std::to_string(call.now()) + "start ";
    }
    void stop(const GameCall& call) const override {
        m_trace += std::to_string(call.now()) + "stop ";
    }
    Status tick(const GameCall& call) const override {
        const int ticks = call.state().empty() ? 1 : std::to_integer<int>(call.state()[0]) + 1;
        std::ranges::fill(call.state(), static_cast<std::byte>(ticks));
        return m_body(call, ticks);
    }

private:
    std::string& m_trace;
    Body m_body;
};

TreeSpec gameCall(const std::string& kind, std::vector<TreeSpec> children = {}) {
    return {"custom_" + kind,
            {{"node", Id("Work")}},
            std::move(children),
            "",
            {{"amount", Binding{"stock + 1"}}, {"total", Binding{"stock"}}}};
}

BrainLibrary gameLibrary(const FieldValues& work, const TreeSpec& tree) {
    return {.keys = {makeKey("stock", "int", "actor", 2), makeKey("done", "bool", "team")},
            .customNodes = {customNode(
                "Work", work,
                {declare(portDescriptor(), "amount", {{"type", "int"}}),
                 declare(portDescriptor(), "total", {{"type", "int"}, {"port", "in_out"}})})},
            .graphs = {makeTree(tree, rigNodes())}};
}

GameNodes boundTo(std::string& trace, TracedGameNode::Body body) {
    return {{"Work", std::make_shared<TracedGameNode>(trace, std::move(body))}};
}

} // namespace

class GameNodeTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aBoundActionUsesItsPortsAndStartsWithBlankState() {
        std::string trace;
        Rig rig(gameLibrary({}, over("reactive_sequence", {ask("SFS"), gameCall("action")})),
                boundTo(trace, [](const GameCall& call, int ticks) {
                    call.write(1, call.read(0));
                    return ticks < 3 ? Status::Running : Status::Success;
                }));
        QCOMPARE(rig.run(5), "RFRRS");
        QCOMPARE(trace, "0start 1stop 2start ");
        QCOMPARE(rig.key("stock"), Value(6));
    }

    void aBoundConditionIsOnlyTickedAndCannotRun() {
        std::string trace;
        Rig rig(gameLibrary({{"kind", "condition"}}, gameCall("condition")),
                boundTo(trace,
                        [](const GameCall& call, int) { return static_cast<Status>(call.now()); }));
        QCOMPARE(rig.run(3), "SFF");
        QCOMPARE(trace, "");
    }

    void aBoundDecoratorsChildIsStoppedWhenItEnds() {
        std::string trace;
        Rig rig(gameLibrary({{"kind", "decorator"}}, gameCall("decorator", {act("a", "R")})),
                boundTo(trace, [](const GameCall& call, int ticks) {
                    return ticks < 3 ? call.runChild(0) : Status::Failure;
                }));
        QCOMPARE(rig.run(3), "RRF");
        QCOMPARE(rig.log, "0+a 2-a ");
        QCOMPARE(trace, "0start ");
    }

    void aBoundCompositeTicksAndStopsItsChildrenAsItLikesAndIsSaved() {
        std::string trace;
        const GameNodes takingTurns = boundTo(trace, [](const GameCall& call, int ticks) {
            call.stopChild((ticks + 1) % call.childCount());
            return call.runChild(ticks % call.childCount());
        });
        Rig rig(gameLibrary({{"kind", "composite"}},
                            gameCall("composite", {act("a", "R"), act("b", "R")})),
                takingTurns);
        rig.run(1);
        Rig restored(rig.library, takingTurns);
        QVERIFY(restored.restore(rig.saved()));
        restored.now = rig.now;
        restored.run(1);
        restored.brains.remove(restored, restored.now, 0);
        QCOMPARE(rig.log + restored.log, "0+b 1-b 1+a 2-a ");
        QCOMPARE(trace, "0start 2stop ");
    }

    void aStandInActionMakesItsEffectsInOrderOnlyIfItSucceeds() {
        const ValueList effects{
            {Binding{"total += amount"}, Binding{"stock -= 1"}, Binding{"done = total == 4"}}};
        Rig rig(gameLibrary({{"duration", Binding{"amount / 60"}},
                             {"succeeds", Binding{"not done"}},
                             {"effects", effects}},
                            gameCall("action")));
        QCOMPARE(rig.run(10), "RRRSRRRRRF");
        QCOMPARE(rig.key("stock"), Value(4));
        QCOMPARE(Rig(gameLibrary({{"endless", true}}, gameCall("action"))).run(99),
                 std::string(99, 'R'));
    }

    void theOtherStandInsAskOrRunAsABuiltInNode() {
        const Binding isFresh{"time == 0 and amount == 3"};
        QCOMPARE(
            Rig(gameLibrary({{"kind", "condition"}, {"succeeds", isFresh}}, gameCall("condition")))
                .run(2),
            "SF");
        QCOMPARE(Rig(gameLibrary({{"kind", "decorator"}, {"succeeds", isFresh}},
                                 gameCall("decorator", {act("a", "RS")})))
                     .run(3),
                 "RSF");
        QCOMPARE(Rig(gameLibrary({{"kind", "composite"}, {"runs_as", "selector"}},
                                 gameCall("composite", {ask("F"), ask("SF")})))
                     .run(2),
                 "SF");
    }
};

SANDTABLE_TEST(GameNodeTest);

} // namespace sandtable

#include "GameNodeTest.moc"
