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
        std::erase_if(all, [](const NodeType& type) { return type.maxChildren() == 0; });
        return all;
    }();
    return types;
}

TreeSpec randomParent(const NodeType& type, const std::function<TreeSpec()>& makeChild) {
    TreeSpec tree{type.descriptor.id};
    for (const FieldDescriptor& field : type.descriptor.fields) {
        if (field.type == FieldType::Choice) {
            tree.fields[field.id] = *rc::gen::elementOf(field.choices);
        } else if (field.type == FieldType::Bool) {
            tree.fields[field.id] = pick(0, 2) == 1;
        } else if (field.unit == "s") {
            tree.fields[field.id] = pick(0, 5) / 60.0;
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

/// Interrupts the tree on ticks 8 and 20, and checks each start against its end.
void requireBalanced(const TreeSpec& tree) {
    Rig rig(over("reactive_sequence", {ask("SSSSSSSSFSSSSSSSSSSSF"), tree}));
    RC_ASSERT(rig.graph().faults().empty());
    std::set<std::string> running;
    for (int tick = 0; tick <= 20; ++tick) {
        const bool ended = rig.run(1) != "R";
        std::istringstream events(std::exchange(rig.log, {}));
        for (std::string event; events >> event;) {
            const std::size_t sign = event.find_first_of("+-=");
            const std::string name = event.substr(sign + 1);
            RC_ASSERT(
                (event[sign] == '+' ? running.insert(name).second : running.erase(name) == 1));
        }
        RC_ASSERT(!ended || running.empty());
        for (std::size_t node = 0; ended && node < rig.graph().nodeCount(); ++node) {
            RC_ASSERT(!rig.graph().isRunning(node, rig.state.data()));
        }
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

    void inAnyTreeEachStartHasOneEnd() {
        QVERIFY(rc::check([] {
            int actions = 0;
            requireBalanced(randomBranch(5, actions));
        }));
    }

    void aBrainRestoredOnAnyTickGoesOnTheSame() {
        QVERIFY(rc::check([] {
            int actions = 0;
            const TreeSpec tree = randomBranch(4, actions);
            Rig original(tree);
            original.run(pick(1, 12));
            Rig restored(tree);
            restored.now = original.now;
            restored.state = original.state;
            restored.random = original.random;
            original.log.clear();
            RC_ASSERT(restored.run(12) == original.run(12));
            RC_ASSERT(restored.log == original.log);
        }));
    }
};

SANDTABLE_TEST(LifecycleTest);

} // namespace sandtable

#include "LifecycleTest.moc"
