#include "tests/support/Testing.h"
#include "tests/support/brains/Rig.h"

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
        } else if (field.type == FieldType::Formula && !field.isList) {
            tree.fields[field.id] = Binding{"1"};
        } else if (field.type == FieldType::Reference) {
            tree.fields[field.id] = Id(tree.type);
        }
    }
    const int count = std::min(pick(2, 4), static_cast<int>(type.maxChildren()));
    std::generate_n(std::back_inserter(tree.children), count, makeChild);
    for (TreeSpec& child : tree.children) {
        child = tree.type == "planner" ? over("plan_action", {child}) : child;
    }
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

/// As an edit does: the new brains take over from the old, which stop what is lost.
void reload(std::unique_ptr<Rig>& rig, const BrainLibrary& library) {
    auto next = std::make_unique<Rig>(library);
    const GraphMatches matches = rig->brains.matchWith(next->brains);
    rig->brains.stopLost(*rig, rig->now, 0, matches);
    Renumbering renumbering;
    renumbering.add("teams", {0, 1});
    next->brains.carryFrom(rig->brains, matches, renumbering);
    next->now = rig->now;
    next->log = rig->log;
    rig = std::move(next);
}

/// Gives one node another id, takes a child from it, or shuffles its children.
void editAtRandom(GraphDefinition& graph) {
    NodeDefinition& node = graph.nodes[pick(0, static_cast<int>(graph.nodes.size()))];
    if (node.children.size() < 2) {
        node.id = Id(node.id.text() + "'");
    } else if (pick(0, 2) == 0) {
        std::ranges::rotate(node.children, node.children.begin() + 1);
    } else {
        node.children.erase(node.children.begin() +
                            pick(0, static_cast<int>(node.children.size())));
    }
}

void followLog(Rig& rig, std::set<std::string>& running) {
    std::istringstream events(std::exchange(rig.log, {}));
    for (std::string event; events >> event;) {
        const std::size_t sign = event.find_first_of("+-=");
        const std::string name = event.substr(sign + 1);
        RC_ASSERT((event[sign] == '+' ? running.insert(name).second : running.erase(name) == 1));
    }
}

TreeSpec called(const std::string& name, TreeSpec tree) {
    tree.name = name;
    return tree;
}

/// The log of two ticks under one tree, and three under another.
std::string logAcrossEdit(const TreeSpec& before, const TreeSpec& after) {
    auto rig = std::make_unique<Rig>(before);
    rig->run(2);
    reload(rig, libraryWithStandIns(after));
    rig->run(3);
    return rig->log;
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
        followLog(rig, running);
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

    void acrossAnyEditsEachStartHasOneEnd() {
        QVERIFY(rc::check([] {
            int actions = 0;
            BrainLibrary library = libraryWithStandIns(randomBranch(4, actions));
            auto rig = std::make_unique<Rig>(library);
            std::set<std::string> running;
            for (int edit = 0; edit < 6; ++edit) {
                rig->run(pick(1, 4));
                editAtRandom(library.graphs[0]);
                RC_PRE(!Rig(library).hasErrors());
                reload(rig, library);
                followLog(*rig, running);
            }
            rig->brains.remove(*rig, rig->now, 0);
            followLog(*rig, running);
            RC_ASSERT(running.empty());
        }));
    }

    void anEditThatChangesNothingDisturbsNothing() {
        QVERIFY(rc::check([] {
            int actions = 0;
            const BrainLibrary library = libraryWithStandIns(randomBranch(4, actions));
            Rig original(library);
            auto edited = std::make_unique<Rig>(library);
            for (int tick = 0; tick < 15; ++tick) {
                RC_ASSERT(edited->run(1) == original.run(1));
                reload(edited, library);
            }
            RC_ASSERT(edited->log == original.log);
            RC_ASSERT(edited->saved() == original.saved());
        }));
    }

    void anEditKeepsWhatHasItsIdTypeAndAncestorsAndStopsTheRest() {
        const TreeSpec a = called("a", act("a", "S"));
        const TreeSpec b = called("b", act("b", "RRRS"));
        const TreeSpec c = called("c", act("c", "R"));
        const auto top = [](const char* type, std::vector<TreeSpec> below) {
            return called("top", over(type, std::move(below)));
        };
        const TreeSpec first = top("sequence", {a, b});
        QCOMPARE(logAcrossEdit(first, top("sequence", {b, c})), "0+a 0=a 0+b 3=b 3+c ");
        QCOMPARE(logAcrossEdit(first, top("sequence", {a, c})), "0+a 0=a 0+b 2-b 2+c ");
        QCOMPARE(logAcrossEdit(first, top("selector", {b})), "0+a 0=a 0+b 2-b 2+b 3=b 4+b 4=b ");
        QCOMPARE(logAcrossEdit(top("parallel", {a, b}), top("parallel", {c, b, a})),
                 "0+a 0=a 0+b 2+c 3=b ");
        const TreeSpec busy = state("Busy", {b, called("out", hook("on_exit", "x"))});
        const TreeSpec idle = state("Idle", {c});
        QCOMPARE(logAcrossEdit(top("state_machine", {busy}), top("state_machine", {idle, busy})),
                 "0+b 3=b 4+b 4=b ");
        QCOMPARE(logAcrossEdit(top("state_machine", {busy, idle}), top("state_machine", {idle})),
                 "0+b 2-b 2+x 2=x 2+c ");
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
