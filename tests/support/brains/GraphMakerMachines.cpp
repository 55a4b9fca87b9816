#include "tests/support/brains/GraphMaker.h"

namespace sandtable {

void GraphMaker::addHooks(TreeSpec& owner, const char* type) {
    while (m_dice.oneIn(5)) {
        owner.children.push_back(above(node(type), m_dice.roll(1, 3)));
    }
}

void GraphMaker::addStates(TreeSpec& around, int levels, std::vector<std::string>& names) {
    around.fields["history"] = favoured("history", {"none", "none", "shallow", "deep"});
    for (int count = m_dice.oneIn(2) ? 2 : m_dice.roll(1, 4); count > 0; --count) {
        const bool isFinal = m_dice.oneIn(around.children.empty() ? 30 : 5);
        TreeSpec state = isFinal
                             ? node("final_state", {{"result", anyChoice("final_state", "result")}})
                             : node("state");
        names.push_back(state.name);
        if (!isFinal && levels > 1 && favoured("nesting", 3, 2) > 0) {
            addStates(state, levels - 1, names);
        }
        around.children.push_back(std::move(state));
    }
    while (m_dice.oneIn(4)) {
        around.children.push_back(node("any_state"));
    }
}

TreeSpec GraphMaker::transition(const std::vector<std::string>& states) {
    const std::string trigger = favoured(
        "trigger", {"condition", "event", "event", "timer", "timer", "success", "failure", "end"});
    TreeSpec tree =
        node("transition",
             {{"to", Id(m_dice.among(states))}, {"on", trigger}, {"reenter", m_dice.oneIn(5)}});
    if (trigger == "timer") {
        tree.fields["after"] = seconds();
    }
    if (trigger == "event") {
        tree = listening(std::move(tree));
    } else if (trigger == "condition" || m_dice.oneIn(3)) {
        tree = gated(std::move(tree));
    }
    addHooks(tree, "on_transition");
    return tree;
}

void GraphMaker::furnish(TreeSpec& part, const std::vector<std::string>& states, int depth) {
    for (TreeSpec& inner : part.children) {
        furnish(inner, states, depth);
    }
    if (part.type == "state" || part.type == "any_state") {
        for (int count = m_dice.roll(part.type == "state" ? 0 : 1, 3); count > 0; --count) {
            part.children.push_back(transition(states));
        }
    }
    if (part.type == "state" || part.type == "final_state") {
        addHooks(part, "on_enter");
    }
    if (part.type == "state") {
        addHooks(part, "on_exit");
        if (!m_dice.oneIn(4)) {
            const int place = m_dice.roll(0, static_cast<int>(part.children.size()) + 1);
            part.children.insert(part.children.begin() + place, branch(depth - 2));
        }
    }
}

TreeSpec GraphMaker::machine(int depth) {
    TreeSpec tree = node("state_machine");
    std::vector<std::string> states;
    addStates(tree, depth > 3 ? 2 : 3, states);
    furnish(tree, states, depth);
    return tree;
}

} // namespace sandtable
