#include "brain/CustomNodes.h"

#include "brain/NodeSetup.h"
#include "brain/Tick.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

/// What a custom node's declaration says that it does in the preview.
struct StandIn {
    explicit StandIn(FieldCompiler compiler)
        : duration(compiler.input("duration")), succeeds(compiler.input("succeeds")),
          isEndless(compiler.fields().get<bool>("endless")) {
        if (compiler.fields().get<std::string>("kind") == "action") {
            effects = compiler.effects("effects", "effect");
        }
    }

    Input duration;
    Input succeeds;
    bool isEndless;
    std::vector<Assignment> effects;
};

/// A use of a custom node. Only an action has a start that interrupts others and shows in traces.
class CustomCall : public Node {
public:
    explicit CustomCall(NodeSetup& setup)
        : Node(setup), m_kind(setup.type().kind), m_inputs(setup.ports().inputs) {}

protected:
    NodeKind kind() const { return m_kind; }
    /// Passes the inputs, and tells whether the node is starting.
    bool prepare(Tick& tick) const {
        const bool starts = !tick.isRunning(*this);
        if (starts && m_kind == NodeKind::Action) {
            tick.begin(*this);
        }
        for (const Assignment& input : m_inputs) {
            input.apply(tick);
        }
        return starts;
    }

private:
    NodeKind m_kind;
    std::vector<Assignment> m_inputs;
};

class BoundCall final : public CustomCall {
public:
    BoundCall(NodeSetup& setup, const GameNode& code)
        : CustomCall(setup), m_code(code), m_ports(setup.ports().places),
          m_stateSize(kind() == NodeKind::Condition ? 0 : code.stateSize()),
          m_state(setup.state<std::uint8_t>(m_stateSize)) {}

private:
    Status tick(Tick& tick) const override {
        const GameCall call = callOn(tick);
        const bool starts = prepare(tick);
        if (kind() == NodeKind::Condition) {
            return m_code.tick(call) == Status::Success ? Status::Success : Status::Failure;
        }
        if (starts) {
            m_code.start(call);
        }
        const Status status = m_code.tick(call);
        if (status != Status::Running) {
            for (const Node* child : children()) {
                tick.stop(*child);
            }
        }
        return status;
    }

    void stop(Tick& tick) const override { m_code.stop(callOn(tick)); }

    GameCall callOn(Tick& tick) const {
        return {tick, m_ports, children(), {tick.state() + m_state.offset, m_stateSize}};
    }

    const GameNode& m_code;
    std::vector<KeyRef> m_ports;
    std::size_t m_stateSize;
    Slot<std::uint8_t> m_state;
};

class StandInAction final : public CustomCall {
public:
    StandInAction(NodeSetup& setup, StandIn standIn)
        : CustomCall(setup), m_standIn(std::move(standIn)), m_endsOn(setup.state<std::int64_t>()) {
        setup.traits.allow(Status::Running, m_standIn.isEndless || !m_standIn.duration.isAlways(0));
    }

private:
    Status tick(Tick& tick) const override {
        if (prepare(tick)) {
            tick.set(m_endsOn, tick.after(tick.read<double>(m_standIn.duration)));
        }
        if (m_standIn.isEndless || tick.now() < tick.get(m_endsOn)) {
            return Status::Running;
        }
        if (!tick.read<bool>(m_standIn.succeeds)) {
            return Status::Failure;
        }
        for (const Assignment& effect : m_standIn.effects) {
            effect.apply(tick);
        }
        return Status::Success;
    }

    StandIn m_standIn;
    Slot<std::int64_t> m_endsOn;
};

/// For a condition, or a decorator.
class StandInTest final : public CustomCall {
public:
    StandInTest(NodeSetup& setup, Input succeeds)
        : CustomCall(setup), m_succeeds(std::move(succeeds)) {}

private:
    Status tick(Tick& tick) const override {
        if (prepare(tick) && !tick.read<bool>(m_succeeds)) {
            return Status::Failure;
        }
        return kind() == NodeKind::Condition ? Status::Success : tick.run(onlyChild());
    }

    Input m_succeeds;
};

std::unique_ptr<Node> createCustomNode(NodeSetup& setup) {
    const Symbols& symbols = setup.symbols();
    const CustomNodeDefinition* definition = setup.referred("node", symbols.library().customNodes);
    if (definition != nullptr && !setup.is(customTypeFor(definition->fields))) {
        setup.reject("node.custom_kind", fmt::format("should be of the type \"{}\"",
                                                     customTypeFor(definition->fields)));
        definition = nullptr;
    }
    if (definition == nullptr) {
        return std::make_unique<PassThrough>(setup);
    }
    // Compiled even if it is not run, so that strings get the same numbers whatever is bound.
    StandIn standIn(setup.quietFor(definition->fields, setup.ports().keys));
    if (const GameNode* code = symbols.gameNode(definition->name)) {
        return std::make_unique<BoundCall>(setup, *code);
    }
    switch (setup.type().kind) {
    case NodeKind::Action:
        return std::make_unique<StandInAction>(setup, std::move(standIn));
    case NodeKind::Composite:
        return symbols.catalog()
            .find(definition->fields.get<std::string>("runs_as"))
            ->create(setup);
    default:
        return std::make_unique<StandInTest>(setup, std::move(standIn.succeeds));
    }
}

} // namespace

NodeType describeCustomNode(NodeKind kind) {
    constexpr std::array names{"composite", "decorator", "condition", "action"};
    const std::string name = names.at(static_cast<std::size_t>(kind));
    return {.descriptor = {.id = "custom_" + name,
                           .label = "Custom " + name,
                           .help = fmt::format("Runs a custom node of the kind {}: the game's code "
                                               "if it has bound the name, or else the stand-in.",
                                               name),
                           .fields = {referenceField("node", "Node", "Its declaration.",
                                                     "custom_node")}},
            .kind = kind,
            .caption = "Game " + name,
            .create = createCustomNode};
}

std::string customTypeFor(const Fields& declaration) {
    return "custom_" + declaration.get<std::string>("kind");
}

Findings checkStandIn(const CustomNodeDefinition& definition, Symbols& symbols) {
    Findings findings;
    FieldCompiler compiler(definition.name, definition.fields, symbols.keys(), symbols, findings,
                           0);
    std::vector<std::byte> state;
    const PortFrame ports = bindPorts(definition.ports, {}, compiler, state);
    const StandIn compiled(compiler.with(ports.keys));
    return findings;
}

} // namespace sandtable
