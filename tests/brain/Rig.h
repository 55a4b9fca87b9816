#pragma once

#include "brain/CompiledGraph.h"
#include "tests/support/Trees.h"

namespace sandtable {

/// Runs one brain with no world. Its leaves "do" and "if" follow a script, with a letter for each
/// tick: Success, Failure or Running. The last letter repeats.
class Rig : public BrainOwner {
public:
    explicit Rig(const TreeSpec& tree, const std::vector<Record>& keys = {});

    /// One letter for each tick's result.
    std::string run(int ticks);
    Value key(std::string_view name) const;
    const CompiledGraph& graph() const { return m_graph; }

    /// "3+a" for a start on tick 3, "3-a" for a stop, and "3=a" for a finish.
    std::string log;
    int questions = 0; ///< How often an "if" was asked.
    std::int64_t now = 0;
    std::vector<std::byte> state;
    RandomStream random{{1, 2, 3, 4}};

private:
    KeyTable m_keys;
    CompiledGraph m_graph;
    std::array<std::vector<std::byte>, scopeCount> m_blocks;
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

inline char letterAt(const std::string& script, std::int64_t tick) {
    return script[std::min<std::size_t>(tick, script.size() - 1)];
}

} // namespace sandtable
