#pragma once

#include "brain/Brains.h"
#include "tests/support/Trees.h"

namespace sandtable {

/// The nodes that need no world, and the leaves "do" and "if". Those follow a script with a letter
/// for each tick: Success, Failure or Running. The last letter repeats.
const NodeCatalog& rigNodes();

/// Runs brains with no world. It starts with one actor, which runs the library's first graph.
class Rig : public BrainOwner {
public:
    explicit Rig(const TreeSpec& tree, std::vector<Record> keys = {});
    explicit Rig(BrainLibrary given, GameNodes gameNodes = {});

    /// One letter for the first actor's result on each tick.
    std::string run(int ticks);
    Value key(std::string_view name, ActorIndex actor = 0) const;
    /// Of every graph, in order.
    std::vector<Fault> faults() const;
    /// One fault a line: its node's name, and its cause.
    std::string faultText() const;
    bool hasErrors() const;
    std::string saved();
    /// Whether the state was of the right size.
    bool restore(const std::string& state);
    /// Since the latest think began: "0 Idle stopped, 1 say logged 5, ", by actor and node name.
    std::string notes() const;
    /// Each actor stands at x = 10 times its index.
    std::optional<Vec3> positionOf(ActorIndex actor, ActorIndex) const override {
        return Vec3(10.0 * actor, 0, 0);
    }

    BrainLibrary library;
    Brains brains;
    /// "3+a" for a start on tick 3, "3-a" for a stop, and "3=a" for a finish.
    std::string log;
    int questions = 0; ///< How often an "if" was asked.
    std::int64_t now = 0;
};

inline TreeSpec act(const std::string& name, const std::string& script) {
    return {"do", {{"name", name}, {"script", script}}, {}};
}

inline TreeSpec ask(const std::string& script) {
    return {"if", {{"script", script}}, {}};
}

inline TreeSpec over(const std::string& type, std::vector<TreeSpec> children) {
    return {type, {}, std::move(children)};
}

inline TreeSpec state(const std::string& name, std::vector<TreeSpec> below = {},
                      FieldValues fields = {}) {
    return {"state", std::move(fields), std::move(below), name};
}

inline TreeSpec finalState(const std::string& name, const std::string& result = "success") {
    return {"final_state", {{"result", result}}, {}, name};
}

inline TreeSpec goTo(const std::string& target, FieldValues fields = {},
                     std::vector<TreeSpec> below = {}) {
    fields["to"] = Id(target);
    return {"transition", std::move(fields), std::move(below)};
}

inline TreeSpec goOn(const std::string& event, const std::string& target, FieldValues fields = {}) {
    fields.insert({{"on", "event"}, {"event", Id(event)}});
    return goTo(target, std::move(fields));
}

/// With an instant action of this name.
inline TreeSpec hook(const std::string& type, const std::string& action) {
    return over(type, {act(action, "S")});
}

inline TreeSpec writing(const std::string& type, const std::string& key, const Value& value) {
    return {type, {{"key", Binding{key}}, {"value", value}}};
}

inline TreeSpec calling(const std::string& graph, PortValues ports = {}) {
    return {"subgraph", {{"graph", Id(graph)}}, {}, "", std::move(ports)};
}

inline CustomNodeDefinition customNode(const std::string& name, const FieldValues& fields,
                                       std::vector<Record> ports = {}) {
    return {Id(name), name, makeFields(customNodeDescriptor(), fields), std::move(ports)};
}

inline char letterAt(const std::string& script, std::int64_t tick) {
    return script[std::min<std::size_t>(tick, script.size() - 1)];
}

} // namespace sandtable
