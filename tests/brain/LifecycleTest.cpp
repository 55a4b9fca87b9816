#include "tests/brain/Rig.h"
#include "tests/support/Testing.h"

#include <set>
#include <sstream>

namespace sandtable {
namespace {

/// Every composite and decorator, so that a new one is covered without a line here.
const std::vector<NodeType>& parentTypes() {
    static const std::vector<NodeType> types = [] {
        std::vector<NodeType> all = brainNodeTypes();
        std::erase_if(all, [](const NodeType& type) {
            return type.kind != NodeKind::Composite && type.kind != NodeKind::Decorator;
        });
        return all;
    }();
    return types;
}

/// With a custom node of each kind, whose name is that of the type that runs it.
BrainLibrary libraryWithStandIns(const TreeSpec& tree) {
    return {.customNodes = {customNode("custom_composite", {{"kind", "composite"}}),
                            customNode("custom_decorator", {{"kind", "decorator"}})},
            .graphs = {makeTree(tree, rigNodes())}};
}

TreeSpec randomParent(const NodeType& type, const std::function<TreeSpec()>& makeChild) {
    TreeSpec tree{type.descriptor.id};
    if (tree.type == "state_machine") {
        return over(tree.type, {over("state", {makeChild()})});
    }
    for (const FieldDescriptor& field : type.descriptor.fields) {
        if (field.type == FieldType::Choice) {
            tree.fields[field.id] = *rc::gen::elementOf(field.choices);
        } else if (field.type == FieldType::Bool) {
            tree.fields[field.id] = pick(0, 2) == 1;
        } else if (field.unit == "s") {
            tree.fields[field.id] = pick(0, 5) / 60.0;
        } else if (field.type == FieldType::Formula) {
            tree.fields[field.id] = Binding{"1"};
        } else if (field.type == FieldType::Reference) {
            tree.fields[field.id] = Id(tree.type);
        }
    }
    const int count = std::min(pick(2, 4), static_cast<int>(type.maxChildren()));
    std::generate_n(std::back_inserter(tree.children), count, makeChild);
    return tree;
}

TreeSpec randomBranch(int depth, int& actions) {
    const auto script = [](std::string letters) {
        return *rc::gen::container<std::string>(20, rc::gen::elementOf(std::move(letters)));
    };
    if (depth > 0 && pick(0, 5) > 0) {
        return randomParent(parentTypes()[pick(0, static_cast<int>(parentTypes().size()))],
                            [&] { return randomBranch(depth - 1, actions); });
    }
    return pick(0, 3) == 0 ? ask(script("SF")) : act(std::to_string(actions++), script("SFRRRRR"));
}

enum class Ending : std::uint8_t { Interrupt, Timeout, StateExit, Removal, Reload };

/// Interrupts and state exits fall on ticks 8 and 20, and a timeout after 8 ticks.
TreeSpec endedBy(Ending ending, const TreeSpec& tree) {
    const TreeSpec goesOn = ask("SSSSSSSSFSSSSSSSSSSSF");
    switch (ending) {
    case Ending::Interrupt:
        return over("reactive_sequence", {goesOn, tree});
    case Ending::Timeout:
        return {"timeout", {{"duration", 8 / 60.0}}, {tree}};
    case Ending::StateExit:
        return over(
            "state_machine",
            {state("Busy", {tree, goTo("Done", {}, {over("only_if", {over("invert", {goesOn})})})}),
             finalState("Done")});
    default:
        return tree;
    }
}

/// Checks each start against its end. A removal or a reload ends the run after tick 20.
void requireBalanced(const TreeSpec& tree) {
    const auto ending = static_cast<Ending>(pick(0, 5));
    Rig rig(libraryWithStandIns(endedBy(ending, tree)));
    RC_ASSERT(!rig.hasErrors());
    std::set<std::string> running;
    for (int tick = 0; tick <= 20; ++tick) {
        bool ended = rig.run(1) != "R";
        if (tick == 20 && ending == Ending::Removal) {
            rig.brains.remove(rig, rig.now, 0);
            ended = true;
        } else if (tick % 12 == 8 && ending == Ending::Reload) {
            rig.brains.swap(rig, rig.now, 0, Id("tree"));
            ended = true;
        }
        std::istringstream events(std::exchange(rig.log, {}));
        for (std::string event; events >> event;) {
            const std::size_t sign = event.find_first_of("+-=");
            const std::string name = event.substr(sign + 1);
            RC_ASSERT(
                (event[sign] == '+' ? running.insert(name).second : running.erase(name) == 1));
        }
        RC_ASSERT(!ended || running.empty());
        RC_ASSERT(!ended || rig.brains.activity(0).empty());
    }
}

} // namespace

class LifecycleTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void underEveryPairOfParentsEachStartHasOneEnd() {
        for (const NodeType& outer : parentTypes()) {
            for (const NodeType& inner : parentTypes()) {
                QVERIFY(rc::check(outer.descriptor.id + " over " + inner.descriptor.id, [&] {
                    int actions = 0;
                    requireBalanced(randomParent(outer, [&] {
                        return randomParent(inner, [&] { return randomBranch(0, actions); });
                    }));
                }));
            }
        }
    }

    void everyEndingStopsTheDeepestFirstAndNothingFinishedOrUnstarted() {
        const TreeSpec work =
            over("sequence", {act("finished", "S"), act("long", "R"), act("unstarted", "R")});
        const TreeSpec tree = over(
            "state_machine", {state("Outer", {state("Inner", {work, hook("on_exit", "leftInner")}),
                                              hook("on_exit", "leftOuter")})});
        for (const Ending ending : {Ending::Interrupt, Ending::Timeout, Ending::StateExit,
                                    Ending::Removal, Ending::Reload}) {
            Rig rig(endedBy(ending, tree));
            rig.run(8);
            QCOMPARE(std::exchange(rig.log, {}), "0+finished 0=finished 0+long ");
            if (ending == Ending::Removal) {
                rig.brains.remove(rig, rig.now, 0);
            } else if (ending == Ending::Reload) {
                rig.brains.swap(rig, rig.now, 0, Id("tree"));
            } else {
                rig.run(1);
            }
            QCOMPARE(rig.log, "8-long 8+leftInner 8=leftInner 8+leftOuter 8=leftOuter ");
            QVERIFY(rig.brains.activity(0).empty());
        }
    }

    void inAnyTreeEachStartHasOneEnd() {
        QVERIFY(rc::check([] {
            int actions = 0;
            requireBalanced(randomBranch(5, actions));
        }));
    }

    void aBrainRestoredOnAnyTickGoesOnTheSame() {
        QVERIFY(rc::check([] {
            int actions = 0;
            const BrainLibrary library = libraryWithStandIns(randomBranch(4, actions));
            Rig original(library);
            original.run(pick(1, 12));
            Rig restored(library);
            restored.now = original.now;
            RC_ASSERT(restored.restore(original.saved()));
            original.log.clear();
            RC_ASSERT(restored.run(12) == original.run(12));
            RC_ASSERT(restored.log == original.log);
        }));
    }
};

SANDTABLE_TEST(LifecycleTest);

} // namespace sandtable

#include "LifecycleTest.moc"
