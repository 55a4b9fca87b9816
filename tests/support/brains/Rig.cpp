#include "tests/support/brains/Rig.h"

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

} // namespace

const NodeCatalog& rigNodes() {
    static const NodeCatalog catalog(
        [] {
            const std::vector<FieldDescriptor> fields{
                {.id = "name", .type = FieldType::Text, .defaultValue = ""},
                {.id = "script", .type = FieldType::Text, .defaultValue = ""}};
            std::vector<NodeType> types = brainNodeTypes();
            types.push_back({.descriptor = {.id = "do", .fields = fields},
                             .create = createNode<ScriptedAction>});
            types.push_back({.descriptor = {.id = "if", .fields = fields},
                             .kind = NodeKind::Condition,
                             .create = createNode<ScriptedCondition>});
            return types;
        }(),
        brainFacts());
    return catalog;
}

Rig::Rig(const TreeSpec& tree, std::vector<Record> keys)
    : Rig(BrainLibrary{.keys = std::move(keys), .graphs = {makeTree(tree, rigNodes())}}) {}

Rig::Rig(BrainLibrary given, GameNodes gameNodes)
    : library(std::move(given)),
      brains(library, rigNodes(), {.teams = 2, .gameNodes = std::move(gameNodes)}) {
    brains.add({.actor = Id("first"), .graph = library.graphs.front().id});
}

std::string Rig::run(int ticks) {
    std::string results;
    for (int tick = 0; tick < ticks; ++tick) {
        brains.think(*this, now++, Jobs());
        const Mind* first = brains.findMind(0);
        results += first != nullptr ? statusLetters[static_cast<std::size_t>(first->result)] : '-';
    }
    return results;
}

Value Rig::key(std::string_view name, ActorIndex actor) const {
    return brains.keyValue(actor, name).value_or("no such key");
}

bool Rig::hasErrors() const {
    return std::ranges::count(faults(), Severity::Error, &Fault::severity) > 0;
}

std::string Rig::saved() {
    StateWriter writer;
    brains.archive(writer);
    return writer.data();
}

bool Rig::restore(const std::string& state) {
    StateReader reader(state);
    brains.archive(reader);
    return reader.fitted();
}

std::string Rig::notes() const {
    std::string text;
    brains.forEachNote([&](const Note& note, const std::optional<Value>& value) {
        if (note.kind == Note::Kind::InboxFull) {
            return;
        }
        const auto nameAt = [&](std::uint32_t node) { return note.graph->origin(node).node->name; };
        constexpr std::array words{"logged", "loops to", "",         "",
                                   "",       "started",  "finished", "stopped"};
        text += fmt::format("{} {} {}", note.actor, nameAt(note.node),
                            words[static_cast<std::size_t>(note.kind)]);
        if (note.kind == Note::Kind::TransitionLoop) {
            text += ' ' + nameAt(note.otherNode);
        } else if (value) {
            text += ' ' + displayText({}, *value);
        }
        text += ", ";
    });
    return text;
}

std::vector<Fault> Rig::faults() const {
    Symbols symbols(library, rigNodes());
    std::vector<Fault> all;
    for (const GraphDefinition& graph : library.graphs) {
        std::ranges::copy(CompiledGraph(graph, symbols).findings().faults, std::back_inserter(all));
    }
    return all;
}

std::string Rig::faultText() const {
    Symbols symbols(library, rigNodes());
    std::string text;
    for (const GraphDefinition& graph : library.graphs) {
        const CompiledGraph compiled(graph, symbols);
        for (const Fault& fault : compiled.findings().faults) {
            text += fmt::format("{}: {} {}\n", nameOf(fault.severity), graph.nodes[fault.node].name,
                                fault.cause);
        }
    }
    return text;
}

} // namespace sandtable
