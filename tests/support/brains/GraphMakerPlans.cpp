#include "tests/support/brains/GraphMaker.h"

namespace sandtable {

TreeSpec GraphMaker::plan() {
    return wired(node(
        "plan", {{"graph", Id("planner")},
                 {"iterations", m_dice.oneIn(4) ? Value(Binding{wholeText()}) : m_dice.roll(1, 30)},
                 {"per_think", m_dice.roll(4, 20)},
                 {"tree_size", m_dice.roll(1, 16)},
                 {"exploration", real()}}));
}

Value GraphMaker::imaginedEffects() {
    ValueList effects;
    for (int count = m_dice.roll(0, 3); count > 0; --count) {
        const std::string sign = m_dice.among({"mine += ", "mine += ", "mine -= ", "mine = "});
        effects.items.emplace_back(Binding{sign + (m_dice.oneIn(2) ? small() : wholeText())});
    }
    return effects;
}

TreeSpec GraphMaker::planner(int depth) {
    TreeSpec tree = node(
        "planner", {{"start", imaginedEffects()},
                    {"ends_when", Binding{m_dice.among({"false", "mine > 5", "mine < a - 3"})}},
                    {"reward", Binding{m_dice.among({"mine", "mine / 7", "a - mine % 3"})}},
                    {"horizon", m_dice.roll(1, 5)}});
    for (int count = m_dice.roll(1, 5); count > 0; --count) {
        tree.children.push_back(above(
            node("plan_action", {{"condition", Binding{m_dice.oneIn(2) ? "true" : question()}},
                                 {"effects", imaginedEffects()},
                                 {"chance", m_dice.oneIn(2) ? 100.0 : m_dice.roll(0, 4) * 30.0},
                                 {"otherwise", imaginedEffects()}}),
            depth));
    }
    return tree;
}

} // namespace sandtable
