#include "tests/support/brains/RandomBrains.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

/// Fields within braces are made in order, so a seed gives the same graphs with any compiler.
class GraphMaker {
public:
    GraphMaker(Dice& dice, const NodeCatalog& catalog) : m_dice(dice), m_catalog(catalog) {}

    GraphDefinition graph(const std::string& name, int depth, std::vector<std::string> callees) {
        m_callees = std::move(callees);
        m_mayPlan = m_callees.front() != "empty";
        const auto local = [](const char* key, const char* port, int initial) {
            return declare(localKeyDescriptor(), key,
                           {{"type", "int"}, {"port", port}, {"initial", initial}});
        };
        std::vector keys{local("mine", "none", 0), local("given", "in", 1),
                         local("taken", m_dice.oneIn(2) ? "out" : "in_out", 2)};
        if (m_dice.oneIn(4)) {
            keys.push_back(local("b", "none", 3));
        }
        return makeTree(name == "planner" ? planner(depth) : branch(depth), m_catalog, name,
                        std::move(keys));
    }

    CustomNodeDefinition customNode(const std::string& kind, const std::string& name) {
        FieldValues fields{{"kind", kind}};
        if (kind == "composite") {
            fields["runs_as"] = m_dice.among(customNodeDescriptor().field("runs_as")->choices);
        } else {
            fields["succeeds"] = Binding{m_dice.among({"true", "given < 2", "a != taken"})};
        }
        if (kind == "action") {
            fields["duration"] = Binding{m_dice.among({"0", "given / 60", "2 / 60"})};
            fields["endless"] = m_dice.oneIn(6);
            fields["effects"] = ValueList{
                {Binding{
                     m_dice.among({"taken = given", "taken += 1", "bag += given", "bag -= given"})},
                 Binding{m_dice.among({"a = taken % 3", "ours -= 1", "all += taken % 2"})}}};
        }
        const auto port = [](const char* key, const char* direction) {
            return declare(portDescriptor(), key, {{"type", "int"}, {"port", direction}});
        };
        return {Id(name),
                name,
                makeFields(customNodeDescriptor(), fields),
                {port("given", "in"), port("taken", "in_out")}};
    }

private:
    TreeSpec node(const std::string& type, FieldValues fields = {}) {
        return {type, std::move(fields), {}, fmt::format("{}{}", type, m_made++)};
    }
    TreeSpec above(TreeSpec parent, int depth, int count = 1) {
        for (; count > 0; --count) {
            parent.children.push_back(branch(depth - 1));
        }
        return parent;
    }
    /// A rule shows only where the same few nodes meet, which an even mix of all makes rare. So
    /// each library keeps to a few of the options for each `topic`.
    int favoured(const std::string& topic, int options, int favourites) {
        std::vector<int>& chosen = m_favourites[topic];
        while (std::ssize(chosen) < favourites) {
            chosen.push_back(m_dice.roll(0, options));
        }
        return chosen[m_dice.roll(0, favourites)];
    }
    std::string favoured(const std::string& topic, const std::vector<std::string>& options) {
        return options[favoured(topic, static_cast<int>(options.size()), 3)];
    }
    Value anyChoice(const std::string& type, const char* field) {
        return m_dice.among(m_catalog.find(type)->descriptor.field(field)->choices);
    }

    std::string writableInt() {
        return favoured("key", {"a", "a", "b", "ours", "all", "mine", "taken"});
    }
    std::string readableInt() {
        if (m_seesEvent && m_dice.oneIn(2)) {
            return "payload";
        }
        return m_dice.oneIn(4) ? "given" : writableInt();
    }
    std::string small() { return std::to_string(m_dice.roll(-1, 4)); }
    std::string wholeText() {
        const std::string key = readableInt();
        return m_dice.among(
            {key, key + " % 3", "(" + key + " + 1) % 4", "count(bag)", "bag[" + key + "]"});
    }
    Value whole() { return m_dice.oneIn(2) ? Value(m_dice.roll(0, 4)) : Binding{wholeText()}; }
    Value real() { return m_dice.oneIn(2) ? Value(m_dice.roll(0, 6) / 2.0) : Binding{wholeText()}; }
    Value seconds() {
        return m_dice.oneIn(4) ? Value(Binding{readableInt() + " % 5 / 60"})
                               : m_dice.roll(0, 9) / 120.0;
    }

    std::string comparison() {
        std::array sides{m_dice.oneIn(8) ? "level" : readableInt(),
                         m_dice.oneIn(6) ? m_dice.among({"b", "0.5", "1.5"}) : small()};
        if (m_dice.oneIn(4)) {
            std::swap(sides[0], sides[1]);
        }
        return fmt::format("{} {} {}", sides[0], m_dice.among({"<", "<=", ">", ">=", "==", "!="}),
                           sides[1]);
    }
    std::string question() {
        switch (m_dice.roll(0, 10)) {
        case 0:
            return m_dice.among({"flag", "not flag", "flag == false", "true", "false"});
        case 1:
            return m_dice.among({"alive(who)", "who == self", "contains(bag, 1)",
                                 m_seesEvent ? "sender != self" : "who != nobody"});
        case 2:
            return "not (" + question() + ")";
        case 3:
        case 4: {
            const std::array parts{comparison(), m_dice.among({"and", "and", "or"}), question()};
            return fmt::format("{} {} ({})", parts[0], parts[1], parts[2]);
        }
        default:
            return comparison();
        }
    }

    TreeSpec gated(TreeSpec tree) {
        if (!m_dice.oneIn(4)) {
            tree.fields["condition"] = Binding{question()};
        }
        m_seesEvent = false;
        const bool wasAsking = std::exchange(m_onlyAsks, true);
        while (!wasAsking && tree.type != "wait_for_event" && m_dice.oneIn(4)) {
            tree.children.push_back(above(node("only_if"), 2));
        }
        m_onlyAsks = wasAsking;
        return tree;
    }
    TreeSpec listening(TreeSpec tree) {
        const bool hasPayload = m_dice.oneIn(2);
        tree.fields["event"] = Id(hasPayload ? "number" : "ping");
        if (hasPayload && m_dice.oneIn(2)) {
            tree.fields["payload_key"] = Binding{writableInt()};
        }
        if (m_dice.oneIn(2)) {
            tree.fields["sender_key"] = Binding{"who"};
        }
        m_seesEvent = hasPayload;
        return gated(std::move(tree));
    }
    TreeSpec wired(TreeSpec tree) {
        if (!m_dice.oneIn(4)) {
            tree.ports["given"] = whole();
        }
        if (!m_dice.oneIn(4)) {
            tree.ports["taken"] = Binding{writableInt()};
        }
        return tree;
    }
    TreeSpec custom(const std::string& kind) {
        return wired(node("custom_" + kind, {{"node", Id(kind + m_dice.among({"A", "B"}))}}));
    }
    TreeSpec scripted(const std::string& type, const std::vector<std::string>& letters) {
        TreeSpec tree = node(type);
        std::string script;
        while (script.size() < 40) {
            script += m_dice.among(letters);
        }
        tree.fields = {{"name", tree.name}, {"script", script}};
        return tree;
    }

    TreeSpec condition() {
        if (m_dice.oneIn(3)) {
            return scripted("if", {"S", "F", "SSS", "FFF"});
        }
        return m_dice.oneIn(6) ? custom("condition")
                               : node("condition", {{"value", Binding{question()}}});
    }
    TreeSpec writer() {
        const auto writing = [this](const char* type, const std::string& key, const Value& value) {
            return node(type, {{"key", Binding{key}}, {"value", value}});
        };
        const std::string key = writableInt();
        switch (favoured("writer", 12, 4)) {
        case 0:
            return writing("set", "flag", Binding{question()});
        case 1:
            return writing("add", "level", m_dice.roll(-2, 3) / 2.0);
        case 2:
        case 3:
            return writing(m_dice.oneIn(2) ? "add" : "remove", "bag", whole());
        case 4:
            return m_dice.oneIn(2)
                       ? writing("set", "who", Binding{"self"})
                       : writing("set", "bag", Binding{m_dice.among({"[a]", "[1, bag[0], b, 2]"})});
        case 5:
        case 6:
            return writing("add", key, m_dice.roll(-1, 2));
        default:
            return writing("set", key, whole());
        }
    }
    TreeSpec sender() {
        TreeSpec tree =
            node("send_event", {{"event", Id("ping")}, {"to", anyChoice("send_event", "to")}});
        if (m_dice.oneIn(2)) {
            tree.fields["event"] = Id("number");
            tree.fields["payload"] = whole();
        }
        if (tree.fields["to"] == Value("actor")) {
            tree.fields["actor"] = Binding{m_dice.among({"who", "who", "self"})};
        }
        return tree;
    }
    TreeSpec plan() {
        return wired(node("plan", {{"graph", Id("planner")},
                                   {"iterations", m_dice.oneIn(4) ? Value(Binding{wholeText()})
                                                                  : m_dice.roll(1, 30)},
                                   {"per_think", m_dice.roll(4, 20)},
                                   {"tree_size", m_dice.roll(1, 16)},
                                   {"exploration", real()}}));
    }
    Value imaginedEffects() {
        ValueList effects;
        for (int count = m_dice.roll(0, 3); count > 0; --count) {
            const std::string sign = m_dice.among({"mine += ", "mine += ", "mine -= ", "mine = "});
            effects.items.emplace_back(Binding{sign + (m_dice.oneIn(2) ? small() : wholeText())});
        }
        return effects;
    }
    TreeSpec planner(int depth) {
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
    TreeSpec leaf() {
        switch (m_onlyAsks ? 0 : favoured("leaf", 16, 6)) {
        case 0:
        case 1:
        case 2:
            return condition();
        case 3:
        case 4:
        case 5:
            return writer();
        case 6:
        case 7:
            return sender();
        case 8:
            return listening(node("wait_for_event"));
        case 9:
            return node("wait", {{"duration", seconds()},
                                 {"random_extra", m_dice.oneIn(2) ? seconds() : 0.0}});
        case 10:
            return custom("action");
        case 11:
            return m_dice.oneIn(4)
                       ? node("swap_brain",
                              {{"graph", Id(m_dice.among({"main", "middle", "inner"}))}})
                       : node("log", {{"value", Binding{wholeText()}}});
        case 12:
        case 13:
            return wired(node("subgraph", {{"graph", Id(m_dice.among(m_callees))}}));
        case 14:
            return m_mayPlan ? plan() : writer();
        default:
            return scripted("do", {"S", "F", "R", "RR", "RRRR"});
        }
    }

    TreeSpec lengthy() {
        const TreeSpec action = scripted("do", {"S", "F", "RR", "RRRR", "RRRR"});
        TreeSpec shield = node("uninterruptible");
        shield.children = {action};
        return favoured("shield", 4, 2) == 0 ? shield : action;
    }

    TreeSpec guard() { return gated(node("guard", {{"aborts", anyChoice("guard", "aborts")}})); }
    TreeSpec decorator() {
        const std::string type =
            favoured("decorator",
                     {"guard", "guard", "invert", "force_result", "repeat", "retry",
                      "until_failure", "timeout", "delay", "cooldown", "cooldown", "run_once",
                      "chance", "uninterruptible", "uninterruptible", "uninterruptible", "custom"});
        if (type == "guard" || type == "custom") {
            return type == "guard" ? guard() : custom("decorator");
        }
        const FieldValues values{{"duration", seconds()},
                                 {"times", whole()},
                                 {"percent", m_dice.roll(0, 5) * 25.0},
                                 {"reset_on_leaving", m_dice.oneIn(2)},
                                 {"result", anyChoice("force_result", "result")}};
        TreeSpec tree = node(type);
        for (const FieldDescriptor& field : m_catalog.find(type)->descriptor.fields) {
            tree.fields[field.id] = values.at(field.id);
        }
        if (type == "cooldown" && m_dice.oneIn(2)) {
            tree.fields["duration"] = 0.25;
        }
        return tree;
    }

    TreeSpec task() {
        ValueList curve;
        for (int count = m_dice.oneIn(2) ? 0 : m_dice.roll(1, 5); count > 0; --count) {
            curve.items.emplace_back(Vec3{m_dice.roll(-1, 5), m_dice.roll(-1, 4), 0});
        }
        return gated(node("task", {{"score", real()},
                                   {"hysteresis", m_dice.roll(0, 4) / 2.0},
                                   {"curve", curve},
                                   {"smooth", m_dice.oneIn(2)}}));
    }
    /// A child of the sort that `parent` treats specially, or else any.
    TreeSpec childFor(const std::string& parent, int depth) {
        if (m_dice.oneIn(5)) {
            return branch(depth - 1);
        }
        if (parent == "priority") {
            return above(task(), depth);
        }
        if (parent == "weighted_selector" || parent == "decide_at_random") {
            return above(node("weight", {{"weight", real()}}), depth);
        }
        if (parent == "switch" || parent == "decide_by_value") {
            return above(m_dice.oneIn(2)
                             ? node("case", {{"equals", whole()}})
                             : node("range", {{"from", m_dice.roll(-1, 2) * 1.0},
                                              {"below", m_dice.oneIn(2) ? Value(2.0)
                                                                        : Binding{wholeText()}}}),
                         depth);
        }
        if ((parent.ends_with("selector") || parent == "custom_composite") && m_dice.oneIn(2)) {
            return above(guard(), depth);
        }
        return m_dice.oneIn(4) ? condition() : branch(depth - 1);
    }
    TreeSpec composite(int depth) {
        const std::string type = favoured("composite", {"sequence",
                                                        "memory_sequence",
                                                        "sequence",
                                                        "selector",
                                                        "selector",
                                                        "memory_sequence",
                                                        "reactive_sequence",
                                                        "reactive_selector",
                                                        "reactive_selector",
                                                        "parallel",
                                                        "parallel",
                                                        "if_else",
                                                        "random_selector",
                                                        "weighted_selector",
                                                        "switch",
                                                        "decide",
                                                        "decide_by_value",
                                                        "decide_at_random",
                                                        "priority",
                                                        "custom"});
        TreeSpec tree = type == "custom" ? custom("composite") : node(type);
        int count = m_dice.roll(2, type == "if_else" ? 4 : 5);
        if (type == "parallel") {
            tree.fields = {{"policy", anyChoice(type, "policy")},
                           {"count", m_dice.roll(1, count + 1)}};
        } else if (type == "switch" || type == "decide_by_value") {
            tree.fields["value"] = Binding{wholeText()};
        } else if (type == "decide") {
            tree = gated(std::move(tree));
            count = m_dice.roll(1, 3);
        }
        if (type.ends_with("sequence") && m_dice.oneIn(2)) {
            tree.children.push_back(node("condition", {{"value", Binding{comparison()}}}));
        }
        for (; count > 0; --count) {
            tree.children.push_back(childFor(tree.type, depth));
        }
        return tree;
    }

    void addHooks(TreeSpec& owner, const char* type) {
        while (m_dice.oneIn(5)) {
            owner.children.push_back(above(node(type), m_dice.roll(1, 3)));
        }
    }
    void addStates(TreeSpec& around, int levels, std::vector<std::string>& names) {
        around.fields["history"] = favoured("history", {"none", "none", "shallow", "deep"});
        for (int count = m_dice.oneIn(2) ? 2 : m_dice.roll(1, 4); count > 0; --count) {
            const bool isFinal = m_dice.oneIn(around.children.empty() ? 30 : 5);
            TreeSpec state =
                isFinal ? node("final_state", {{"result", anyChoice("final_state", "result")}})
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
    TreeSpec transition(const std::vector<std::string>& states) {
        const std::string trigger = favoured("trigger", {"condition", "event", "event", "timer",
                                                         "timer", "success", "failure", "end"});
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
    void furnish(TreeSpec& part, const std::vector<std::string>& states, int depth) {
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
    TreeSpec machine(int depth) {
        TreeSpec tree = node("state_machine");
        std::vector<std::string> states;
        addStates(tree, depth > 3 ? 2 : 3, states);
        furnish(tree, states, depth);
        return tree;
    }

    TreeSpec branch(int depth) {
        const int sort = favoured("branch", 10, 5);
        if (depth <= 0 || (depth < 3 && m_dice.oneIn(6))) {
            return !m_onlyAsks && m_dice.oneIn(3) ? lengthy() : leaf();
        }
        if (!m_onlyAsks && m_dice.oneIn(30)) {
            return planner(depth);
        }
        if (sort < 3) {
            return above(decorator(), depth);
        }
        return sort < 5 && depth > 1 && !m_onlyAsks ? machine(depth) : composite(depth);
    }

    Dice& m_dice;
    const NodeCatalog& m_catalog;
    std::vector<std::string> m_callees;
    std::map<std::string, std::vector<int>> m_favourites;
    int m_made = 0;
    bool m_onlyAsks = false; ///< Under an Only If, where no action may be.
    bool m_seesEvent = false;
    bool m_mayPlan = false;
};

} // namespace

BrainLibrary randomLibrary(Dice& dice, int depth) {
    const std::string anyScope = dice.among({"actor", "team", "world"});
    BrainLibrary library{
        .keys = {makeKey("a", "int", "actor", 0), makeKey("b", "int", "actor", 1),
                 makeKey("ours", "int", "team", 2), makeKey("all", "int", "world", 0),
                 makeKey("flag", "bool", anyScope, false), makeKey("level", "float", anyScope, 1.0),
                 makeKey("who", "actor", anyScope),
                 declare(keyDescriptor(), "bag",
                         {{"type", "int"}, {"scope", anyScope}, {"list", true}, {"capacity", 3}})},
        .events = {declare(eventDescriptor(), "ping"),
                   declare(eventDescriptor(), "number", {{"type", "int"}})}};
    GraphMaker maker(dice, rigNodes());
    for (const std::string kind : {"action", "condition", "decorator", "composite"}) {
        library.customNodes.push_back(maker.customNode(kind, kind + "A"));
        library.customNodes.push_back(maker.customNode(kind, kind + "B"));
    }
    library.graphs = {maker.graph("main", depth, {"middle", "middle", "inner", "inner", "empty"}),
                      maker.graph("middle", std::min(depth, 2), {"inner"}),
                      maker.graph("inner", 1, {"empty"}),
                      {Id("empty"), "empty"},
                      maker.graph("planner", 2, {"empty"})};
    // That graph has no ports to pass anything to.
    for (GraphDefinition& graph : library.graphs) {
        for (NodeDefinition& node : graph.nodes) {
            if (library.portsOf(node) == &findById(library.graphs, Id("empty"))->keys) {
                node.ports.clear();
            }
        }
    }
    return library;
}

} // namespace sandtable
