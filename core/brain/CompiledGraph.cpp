#include "brain/CompiledGraph.h"

#include "base/Limits.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

void checkChildCount(NodeSetup& setup) {
    const NodeType& type = setup.type();
    const std::size_t count = setup.children().size();
    if (count > type.maxChildren()) {
        setup.reject("node.too_many_children",
                     fmt::format("takes {}, but has {}", type.childLimit(), count));
    } else if (count == 0 && type.maxChildren() > 0 && type.kind != NodeKind::State) {
        setup.reject("node.no_children", "has no child to run");
    }
}

void inheritChannels(NodeSetup& setup) {
    for (const auto* below : {&setup.children(), &setup.attachments()}) {
        for (const NodeSetup* child : *below) {
            for (std::size_t channel = 0; channel < channelNames.size(); ++channel) {
                ChannelUse& own = setup.traits.channels[channel];
                const ChannelUse& other = child->traits.channels[channel];
                own = other.node != nullptr && (own.node == nullptr || own.isShared) ? other : own;
            }
        }
    }
}

std::string describeCycle(std::span<const GraphDefinition* const> calls,
                          const GraphDefinition& again) {
    std::string chain;
    for (const GraphDefinition* graph : calls) {
        chain += fmt::format("\"{}\" runs ", graph->name);
    }
    return fmt::format("would never stop expanding: {}\"{}\"", chain, again.name);
}

} // namespace

struct CompiledGraph::Build {
    Symbols& symbols;
    std::deque<NodeSetup> setups;
    std::vector<const GraphDefinition*> calls; ///< The graphs being expanded, outermost first.
    std::uint32_t ownNode = 0;                 ///< The node of the outermost that is being built.

    /// Gives up on the whole graph, and blames the node that its designer can see.
    [[noreturn]] void abandon(std::string code, std::string cause) const {
        throw Fault{ownNode, Severity::Error, std::move(code), std::move(cause)};
    }
};

struct CompiledGraph::Place {
    std::uint32_t node;
    const KeyTable& keys;
    const NodeSetup* parent;
    std::size_t depth;
};

CompiledGraph::CompiledGraph(const GraphDefinition& definition, Symbols& symbols)
    : m_definition(definition), m_initialState(1), m_keys(&symbols.keys()) {
    for (const Record& key : definition.keys) {
        m_keys.declare(key.name, symbols.place(key, Scope::Local, m_initialState));
    }
    if (definition.nodes.empty()) {
        return;
    }
    Build work{.symbols = symbols, .calls = {&definition}};
    try {
        m_root = build(work, {0, m_keys, nullptr, 0}).node();
    } catch (const Fault& fault) {
        m_findings.faults.push_back(fault);
        m_nodes.clear();
    }
    std::ranges::stable_sort(m_findings.faults, {}, &Fault::node);
}

NodeSetup& CompiledGraph::build(Build& work, const Place& place) {
    const GraphDefinition& graph = *work.calls.back();
    const NodeDefinition& node = graph.nodes[place.node];
    const bool isOwn = work.calls.size() == 1;
    work.ownNode = isOwn ? place.node : work.ownNode;
    if (place.depth == limits::graphDepth) {
        work.abandon("limit.graph_depth",
                     fmt::format("nests deeper than the limit of {}", limits::graphDepth));
    }
    if (m_nodes.size() == limits::graphNodes) {
        work.abandon(
            "limit.graph_nodes",
            fmt::format("takes its graph past the limit of {} nodes, with subgraphs expanded",
                        limits::graphNodes));
    }
    if (m_initialState.size() > limits::brainBytes) {
        work.abandon(
            "limit.brain_bytes",
            fmt::format("takes its graph past the limit of {} bytes of state", limits::brainBytes));
    }
    NodeSetup& setup = work.setups.emplace_back(
        FieldCompiler(node.name, node.fields, place.keys, work.symbols, m_findings,
                      isOwn ? std::optional(place.node) : std::nullopt),
        node, static_cast<std::uint32_t>(m_nodes.size()), place.parent, m_initialState);
    m_nodes.emplace_back();
    m_origins.push_back({&graph, &node});
    m_anatomies.push_back(
        {.parent = place.parent != nullptr ? std::optional(place.parent->index()) : std::nullopt,
         .keys = &place.keys});

    const NodeType* above = place.node == 0 ? nullptr : &place.parent->type();
    if (const auto cause = work.symbols.catalog().whyMisplaced(*node.type, above)) {
        setup.reject("node.misplaced", *cause);
    }
    if (const std::vector<Record>* ports = work.symbols.library().portsOf(node)) {
        setup.m_ports = bindPorts(*ports, node.ports, setup, m_initialState);
    }
    for (const std::uint32_t child : node.children) {
        NodeSetup& below = build(work, {child, place.keys, &setup, place.depth + 1});
        (node.type->attaches(below.type()) ? setup.m_attachments : setup.m_children)
            .push_back(&below);
    }
    checkChildCount(setup);
    if (node.type->runsGraph()) {
        buildCallee(work, place, setup);
    }
    create(setup);
    return setup;
}

void CompiledGraph::buildCallee(Build& work, const Place& place, NodeSetup& setup) {
    const GraphDefinition* callee = setup.referred("graph", work.symbols.library().graphs);
    if (callee == nullptr || callee->nodes.empty()) {
        return;
    }
    if (std::ranges::count(work.calls, callee) > 0) {
        work.abandon("graph.cycle", describeCycle(work.calls, *callee));
    }
    work.calls.push_back(callee);
    setup.m_children = {
        &build(work, {0, m_calleeKeys.emplace_back(setup.m_ports.keys), &setup, place.depth + 1})};
    work.calls.pop_back();
}

void CompiledGraph::create(NodeSetup& setup) {
    const NodeKind kind = setup.type().kind;
    const auto anyBelow = [&](const auto& holds) {
        return std::ranges::any_of(setup.children(), holds) ||
               std::ranges::any_of(setup.attachments(), holds);
    };
    const bool isAction = setup.type().isAction();
    setup.traits.acts = isAction || kind == NodeKind::State ||
                        anyBelow([](const NodeSetup* below) { return below->traits.acts; });
    setup.traits.startsByActing = isAction;
    setup.traits.allow(Status::Running,
                       kind != NodeKind::Condition && setup.childCan(Status::Running));
    setup.need(setup.type().needs);
    inheritChannels(setup);

    const std::size_t stateStart = setup.m_stateEnd = m_initialState.size();
    Node& node = *(m_nodes[setup.index()] = setup.type().create(setup));
    setup.m_node = &node;
    Anatomy& anatomy = m_anatomies[setup.index()];
    std::ranges::transform(setup.children(), std::back_inserter(anatomy.children),
                           &NodeSetup::index);
    std::ranges::transform(setup.attachments(), std::back_inserter(anatomy.attachments),
                           &NodeSetup::index);
    anatomy.pieces = std::move(setup.m_pieces);
    anatomy.ports = std::move(setup.m_ports.stored);
    node.m_stateSize = static_cast<std::uint32_t>(setup.m_stateEnd - stateStart);
    node.m_isNoted = isAction || kind == NodeKind::State;
    node.m_isShield = setup.m_isShield;
    node.m_hasShield = setup.m_isShield || std::ranges::any_of(node.m_below, &Node::m_hasShield);
    node.m_hearsOfLeaving =
        setup.m_hearsOfLeaving || std::ranges::any_of(node.m_below, &Node::m_hearsOfLeaving);
}

bool CompiledGraph::holds(const Id& graph) const {
    return m_definition.id == graph || std::ranges::any_of(m_origins, [&](const Origin& origin) {
               return origin.graph->id == graph;
           });
}

bool CompiledGraph::isRunning(std::size_t node, const std::byte* state) const {
    return state[m_nodes[node]->m_running.offset] != std::byte{0};
}

} // namespace sandtable
