#include "tests/support/brains/GraphMaker.h"

#include <fmt/format.h>

namespace sandtable {

GraphDefinition GraphMaker::graph(const std::string& name, int depth,
                                  std::vector<std::string> callees) {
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

CustomNodeDefinition GraphMaker::customNode(const std::string& kind, const std::string& name) {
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
            {Binding{m_dice.among({"taken = given", "taken += 1", "bag += given", "bag -= given"})},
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

TreeSpec GraphMaker::node(const std::string& type, FieldValues fields) {
    return {type, std::move(fields), {}, fmt::format("{}{}", type, m_made++)};
}

TreeSpec GraphMaker::above(TreeSpec parent, int depth, int count) {
    for (; count > 0; --count) {
        parent.children.push_back(branch(depth - 1));
    }
    return parent;
}

int GraphMaker::favoured(const std::string& topic, int options, int favourites) {
    std::vector<int>& chosen = m_favourites[topic];
    while (std::ssize(chosen) < favourites) {
        chosen.push_back(m_dice.roll(0, options));
    }
    return chosen[m_dice.roll(0, favourites)];
}

std::string GraphMaker::favoured(const std::string& topic,
                                 const std::vector<std::string>& options) {
    return options[favoured(topic, static_cast<int>(options.size()), 3)];
}

Value GraphMaker::anyChoice(const std::string& type, const char* field) {
    return m_dice.among(m_catalog.find(type)->descriptor.field(field)->choices);
}

TreeSpec GraphMaker::gated(TreeSpec tree) {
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

TreeSpec GraphMaker::listening(TreeSpec tree) {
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

TreeSpec GraphMaker::wired(TreeSpec tree) {
    if (!m_dice.oneIn(4)) {
        tree.ports["given"] = whole();
    }
    if (!m_dice.oneIn(4)) {
        tree.ports["taken"] = Binding{writableInt()};
    }
    return tree;
}

TreeSpec GraphMaker::custom(const std::string& kind) {
    return wired(node("custom_" + kind, {{"node", Id(kind + m_dice.among({"A", "B"}))}}));
}

TreeSpec GraphMaker::scripted(const std::string& type, const std::vector<std::string>& letters) {
    TreeSpec tree = node(type);
    std::string script;
    while (script.size() < 40) {
        script += m_dice.among(letters);
    }
    tree.fields = {{"name", tree.name}, {"script", script}};
    return tree;
}

TreeSpec GraphMaker::condition() {
    if (m_dice.oneIn(3)) {
        return scripted("if", {"S", "F", "SSS", "FFF"});
    }
    return m_dice.oneIn(6) ? custom("condition")
                           : node("condition", {{"value", Binding{question()}}});
}

TreeSpec GraphMaker::writer() {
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

TreeSpec GraphMaker::sender() {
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

TreeSpec GraphMaker::leaf() {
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
        return node("wait",
                    {{"duration", seconds()}, {"random_extra", m_dice.oneIn(2) ? seconds() : 0.0}});
    case 10:
        return custom("action");
    case 11:
        return m_dice.oneIn(4)
                   ? node("swap_brain", {{"graph", Id(m_dice.among({"main", "middle", "inner"}))}})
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

TreeSpec GraphMaker::lengthy() {
    const TreeSpec action = scripted("do", {"S", "F", "RR", "RRRR", "RRRR"});
    TreeSpec shield = node("uninterruptible");
    shield.children = {action};
    return favoured("shield", 4, 2) == 0 ? shield : action;
}

TreeSpec GraphMaker::guard() {
    return gated(node("guard", {{"aborts", anyChoice("guard", "aborts")}}));
}

TreeSpec GraphMaker::decorator() {
    const std::string type = favoured(
        "decorator", {"guard", "guard", "invert", "force_result", "repeat", "retry",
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

TreeSpec GraphMaker::task() {
    ValueList curve;
    for (int count = m_dice.oneIn(2) ? 0 : m_dice.roll(1, 5); count > 0; --count) {
        curve.items.emplace_back(Vec3{m_dice.roll(-1, 5), m_dice.roll(-1, 4), 0});
    }
    return gated(node("task", {{"score", real()},
                               {"hysteresis", m_dice.roll(0, 4) / 2.0},
                               {"curve", curve},
                               {"smooth", m_dice.oneIn(2)}}));
}

TreeSpec GraphMaker::childFor(const std::string& parent, int depth) {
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
        return above(
            m_dice.oneIn(2)
                ? node("case", {{"equals", whole()}})
                : node("range", {{"from", m_dice.roll(-1, 2) * 1.0},
                                 {"below", m_dice.oneIn(2) ? Value(2.0) : Binding{wholeText()}}}),
            depth);
    }
    if ((parent.ends_with("selector") || parent == "custom_composite") && m_dice.oneIn(2)) {
        return above(guard(), depth);
    }
    return m_dice.oneIn(4) ? condition() : branch(depth - 1);
}

TreeSpec GraphMaker::composite(int depth) {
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
        tree.fields = {{"policy", anyChoice(type, "policy")}, {"count", m_dice.roll(1, count + 1)}};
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

TreeSpec GraphMaker::branch(int depth) {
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

} // namespace sandtable
