#include "tests/brain/Rig.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

constexpr std::string_view statusLetters = "SFR";

class ScriptedAction final : public Action {
public:
    explicit ScriptedAction(NodeSetup& setup)
        : Action(setup), m_name(setup.fields().get<std::string>("name")),
          m_script(setup.fields().get<std::string>("script")) {}

private:
    void start(Tick& tick) const override { note(tick, '+'); }
    void stop(Tick& tick) const override { note(tick, '-'); }
    Status update(Tick& tick) const override {
        const auto status = static_cast<Status>(statusLetters.find(letterAt(m_script, tick.now())));
        if (status != Status::Running) {
            note(tick, '=');
        }
        return status;
    }
    void note(const Tick& tick, char event) const {
        static_cast<Rig&>(tick.owner()).log += fmt::format("{}{}{} ", tick.now(), event, m_name);
    }

    std::string m_name;
    std::string m_script;
};

class ScriptedCondition final : public Condition {
public:
    explicit ScriptedCondition(NodeSetup& setup)
        : Condition(setup), m_script(setup.fields().get<std::string>("script")) {}

private:
    bool holds(Tick& tick) const override {
        ++static_cast<Rig&>(tick.owner()).questions;
        return letterAt(m_script, tick.now()) == 'S';
    }

    std::string m_script;
};

const NodeCatalog& rigNodes() {
    static const NodeCatalog catalog([] {
        const std::vector<FieldDescriptor> fields{{.id = "name"}, {.id = "script"}};
        std::vector<NodeType> types = brainNodeTypes();
        types.push_back(
            {.descriptor = {.id = "do", .fields = fields}, .create = createNode<ScriptedAction>});
        types.push_back({.descriptor = {.id = "if", .fields = fields},
                         .kind = NodeKind::Condition,
                         .create = createNode<ScriptedCondition>});
        return types;
    }());
    return catalog;
}

} // namespace

Rig::Rig(const TreeSpec& tree, const std::vector<Record>& keys)
    : m_keys(keys), m_graph(makeTree(tree, rigNodes()), m_keys),
      m_blocks{m_keys.initialBlock(Scope::Actor), m_keys.initialBlock(Scope::Team),
               m_keys.initialBlock(Scope::World)} {
    state.resize(m_graph.stateSize());
}

std::string Rig::run(int ticks) {
    std::string results;
    for (int tick = 0; tick < ticks; ++tick) {
        std::vector<KeyWrite> writes;
        const Status status = m_graph.tick({.now = now++,
                                            .state = state.data(),
                                            .actorKeys = m_blocks[0].data(),
                                            .teamKeys = m_blocks[1].data(),
                                            .worldKeys = m_blocks[2].data(),
                                            .sharedWrites = &writes,
                                            .random = &random,
                                            .owner = this});
        results += statusLetters[static_cast<std::size_t>(status)];
        for (const KeyWrite& write : writes) {
            write.applyTo(m_blocks[static_cast<std::size_t>(write.key.scope)].data());
        }
    }
    return results;
}

Value Rig::key(std::string_view name) const {
    const KeyRef& key = *m_keys.find(name);
    return loadKey(m_blocks[static_cast<std::size_t>(key.scope)].data(), key);
}

} // namespace sandtable
