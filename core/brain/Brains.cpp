#include "brain/Brains.h"

#include "brain/Declarations.h"

namespace sandtable {
namespace {

std::optional<Value> valueShown(const Note& note, const Outbox& outbox, const Texts& texts) {
    if (!note.valueType) {
        return std::nullopt;
    }
    ValueList values;
    for (const Operand& value :
         std::span(outbox.noteValues).subspan(note.firstValue, note.valueCount)) {
        values.items.push_back(texts.valueOf(value, *note.valueType));
    }
    return note.isList ? values : values.items.front();
}

void clearNotes(Outbox& outbox) {
    outbox.notes.clear();
    outbox.noteValues.clear();
}

} // namespace

Brains::Brains(const BrainLibrary& library, const NodeCatalog& catalog, BrainsSetup setup)
    : m_tickRate(setup.tickRate), m_seed(setup.seed),
      m_symbols(library, catalog, std::move(setup.gameNodes)),
      m_actorKeyBytes(m_symbols.initialBlock(Scope::Actor).size()),
      m_teamKeys(setup.teams, m_symbols.initialBlock(Scope::Team)),
      m_worldKeys(m_symbols.initialBlock(Scope::World)), m_serialOutbox(newOutbox()) {
    for (const GraphDefinition& graph : library.graphs) {
        m_graphs.emplace_back(graph, m_symbols);
    }
    m_symbols.texts().seal();
}

ActorIndex Brains::add(const MindSetup& setup) {
    const auto actor = static_cast<ActorIndex>(m_minds.size());
    m_minds.push_back({.memoryOffset = m_memory.size(),
                       .team = setup.team,
                       .interval = static_cast<std::uint16_t>(setup.interval),
                       .random = RandomStream::forActor(m_seed, setup.actor)});
    std::ranges::copy(m_symbols.initialBlock(Scope::Actor), std::back_inserter(m_memory));
    install(actor, graphAt(indexOfId(m_symbols.library().graphs, setup.graph)));
    if (m_outboxes.size() < batchCount(m_minds.size())) {
        m_outboxes.push_back(newOutbox());
    }
    return actor;
}

void Brains::think(BrainOwner& owner, std::int64_t now, const Jobs& jobs) {
    clearNotes(m_serialOutbox);
    parallelFor(jobs, m_minds.size(), [&](const Batch& batch) {
        const ThinkPhase phase = phaseFor(owner, now, m_outboxes[batch.number]);
        clearNotes(*phase.outbox);
        for (auto actor = static_cast<ActorIndex>(batch.begin); actor < batch.end; ++actor) {
            const Mind& mind = m_minds[actor];
            if (mind.graph != nullptr &&
                (mind.interval == 1 || (now + actor) % mind.interval == 0)) {
                thinkOnce(phase, actor);
            }
        }
    });
    for (Outbox& outbox : m_outboxes) {
        commitWrites(outbox);
        deliverLetters(outbox);
    }
    for (Outbox& outbox : m_outboxes) {
        for (const auto [actor, graph] : outbox.swaps) {
            replaceGraph(owner, now, actor, &m_graphs[graph]);
        }
        outbox.swaps.clear();
    }
}

void Brains::thinkOnce(const ThinkPhase& phase, ActorIndex actor) {
    Mind& mind = m_minds[actor];
    const bool watched = m_watched == actor;
    if (watched) {
        m_trace.assign(mind.graph->nodeCount(), NodeActivity::Idle);
    }
    Inbox& inbox = mind.inbox;
    const auto expiring = std::ssize(inbox.events);
    Tick tick(phase, actor, blocksOf(mind), watched ? m_trace.data() : nullptr);
    mind.result = mind.graph->root() != nullptr ? tick.run(*mind.graph->root()) : Status::Failure;
    if (expiring > 0 && !tick.holdsEvents()) {
        inbox.events.erase(inbox.events.begin(), inbox.events.begin() + expiring);
        inbox.firstSerial += expiring;
    }
}

void Brains::commitWrites(Outbox& outbox) {
    for (const auto& [change, team] : outbox.writes) {
        change.applyTo((change.key.scope == Scope::Team ? m_teamKeys[team] : m_worldKeys).data());
    }
    outbox.writes.clear();
}

void Brains::deliverLetters(Outbox& outbox) {
    using enum Outbox::Audience;
    for (const auto& [event, audience, address] : outbox.letters) {
        const ActorIndex first = audience == Actor ? address : 0;
        const std::size_t end = audience == Actor ? address + 1 : m_minds.size();
        for (ActorIndex actor = first; actor < end; ++actor) {
            Mind& mind = m_minds[actor];
            if (mind.graph != nullptr && operandFor(actor).x != event.sender &&
                (audience != Team || mind.team == address)) {
                deliver(event, actor, mind, m_serialOutbox);
            }
        }
    }
    outbox.letters.clear();
}

void Brains::swap(BrainOwner& owner, std::int64_t now, ActorIndex actor, const Id& graph) {
    if (m_minds[actor].alive) {
        replaceGraph(owner, now, actor, graphAt(indexOfId(m_symbols.library().graphs, graph)));
    }
}

void Brains::remove(BrainOwner& owner, std::int64_t now, ActorIndex actor) {
    replaceGraph(owner, now, actor, nullptr);
    m_minds[actor].alive = false;
    m_minds[actor].inbox = {};
}

void Brains::replaceGraph(BrainOwner& owner, std::int64_t now, ActorIndex actor,
                          const CompiledGraph* graph) {
    const Mind& mind = m_minds[actor];
    if (mind.graph != nullptr && mind.graph->root() != nullptr) {
        const bool watched = m_watched == actor;
        if (watched) {
            m_trace.resize(mind.graph->nodeCount());
        }
        const ThinkPhase phase = phaseFor(owner, now, m_serialOutbox);
        Tick(phase, actor, blocksOf(mind), watched ? m_trace.data() : nullptr)
            .stop(*mind.graph->root());
        commitWrites(m_serialOutbox);
        deliverLetters(m_serialOutbox);
        m_serialOutbox.swaps.clear(); // A graph that is being left has no say in what follows it.
    }
    install(actor, graph);
}

void Brains::install(ActorIndex actor, const CompiledGraph* graph) {
    Mind& mind = m_minds[actor];
    mind.graph = graph;
    if (m_watched == actor) {
        m_trace.clear();
    }
    if (graph == nullptr) {
        return;
    }
    const std::vector<std::byte>& state = graph->initialState();
    if (state.size() > mind.stateRoom) {
        // It grows in place if it is last, and otherwise moves to the end. Its room never shrinks,
        // so swapping back and forth takes no more.
        const bool isLast = mind.memoryOffset + m_actorKeyBytes + mind.stateRoom == m_memory.size();
        const std::size_t offset = isLast ? mind.memoryOffset : m_memory.size();
        m_memory.resize(offset + m_actorKeyBytes + state.size());
        std::memmove(m_memory.data() + offset, m_memory.data() + mind.memoryOffset,
                     m_actorKeyBytes);
        mind.memoryOffset = offset;
        mind.stateRoom = static_cast<std::uint32_t>(state.size());
    }
    std::ranges::copy(state, blocksOf(mind).front());
}

bool Brains::send(ActorIndex actor, std::string_view event, const Value& payload) {
    const BrainLibrary& library = m_symbols.library();
    const auto found = std::ranges::find(library.events, event, &Record::name);
    if (found == library.events.end()) {
        return false;
    }
    const auto value =
        convertTo(declaredType(found->fields, library.enums).value_or(ValueType()), payload);
    if (value && m_minds[actor].graph != nullptr) {
        deliver({.type = static_cast<std::uint32_t>(found - library.events.begin()),
                 .payload = m_symbols.texts().operandOf(*value)},
                actor, m_minds[actor], m_serialOutbox);
    }
    return value.has_value();
}

bool Brains::setKey(ActorIndex actor, std::string_view name, const Value& value) {
    const Key* key = storedKey(actor, name);
    const auto literal = key != nullptr ? convertTo(key->type, value) : std::nullopt;
    if (literal) {
        m_symbols.texts().store(
            blocksOf(m_minds[actor])[static_cast<std::size_t>(key->place.scope)], key->place,
            *literal);
    }
    return literal.has_value();
}

bool Brains::setKeyToActor(ActorIndex actor, std::string_view name, ActorIndex other) {
    const Key* key = storedKey(actor, name);
    return key != nullptr && key->type == ValueType{FieldType::Actor} && other < m_minds.size() &&
           KeyWrite{key->place, KeyWrite::Operation::Set, operandFor(other)}.applyTo(
               blocksOf(m_minds[actor])[static_cast<std::size_t>(key->place.scope)]);
}

std::optional<Value> Brains::keyValue(ActorIndex actor, std::string_view name) const {
    const Key* key = storedKey(actor, name);
    if (key == nullptr) {
        return std::nullopt;
    }
    const auto blocks = const_cast<Brains*>(this)->blocksOf(m_minds[actor]); // They are only read.
    return m_symbols.texts().load(blocks[static_cast<std::size_t>(key->place.scope)], key->place);
}

std::size_t Brains::bytesInUse() const {
    std::size_t bytes =
        m_memory.size() + (m_minds.size() * sizeof(Mind)) + (m_outboxes.size() * sizeof(Outbox));
    for (const Mind& mind : m_minds) {
        bytes += mind.inbox.events.capacity() * sizeof(Event);
    }
    return bytes;
}

void Brains::watch(std::optional<ActorIndex> actor) {
    if (std::exchange(m_watched, actor) != actor) {
        m_trace.clear();
    }
}

std::vector<NodeReport> Brains::activity(ActorIndex actor) const {
    const Mind& mind = m_minds[actor];
    std::vector<NodeReport> reports;
    for (std::size_t node = 0; mind.graph != nullptr && node < mind.graph->nodeCount(); ++node) {
        if (mind.graph->isRunning(node, m_memory.data() + mind.memoryOffset + m_actorKeyBytes)) {
            reports.push_back({mind.graph->origin(node), NodeActivity::Running});
        } else if (m_watched == actor && node < m_trace.size() &&
                   m_trace[node] != NodeActivity::Idle) {
            reports.push_back({mind.graph->origin(node), m_trace[node]});
        }
    }
    return reports;
}

void Brains::forEachNote(
    const std::function<void(const Note&, const std::optional<Value>&)>& visit) const {
    for (std::size_t index = 0; index <= m_outboxes.size(); ++index) {
        const Outbox& outbox = index < m_outboxes.size() ? m_outboxes[index] : m_serialOutbox;
        for (const Note& note : outbox.notes) {
            visit(note, valueShown(note, outbox, m_symbols.texts()));
        }
    }
}

void Brains::archive(StateArchive& archive) {
    archive(m_symbols.texts());
    const std::vector<GraphDefinition>& graphs = m_symbols.library().graphs;
    for (ActorIndex actor = 0; actor < m_minds.size(); ++actor) {
        Mind& mind = m_minds[actor];
        std::uint64_t graph =
            mind.graph != nullptr ? &mind.graph->definition() - graphs.data() : graphs.size();
        archive(graph, mind.alive, mind.result, mind.random.state, mind.inbox.firstSerial);
        archive.list(mind.inbox.events);
        if (graphAt(graph) != mind.graph) {
            install(actor, graphAt(graph)); // Only when restoring.
        }
        // Not all of m_memory: where an actor's bytes lie depends on the swaps that went before.
        std::span<std::byte> own(
            m_memory.data() + mind.memoryOffset,
            m_actorKeyBytes + (mind.graph != nullptr ? mind.graph->initialState().size() : 0));
        archive(own);
    }
    archive(m_teamKeys, m_worldKeys);
}

ThinkPhase Brains::phaseFor(BrainOwner& owner, std::int64_t now, Outbox& outbox) {
    return {now, m_tickRate, &owner, m_minds, &outbox};
}

std::array<std::byte*, scopeCount> Brains::blocksOf(const Mind& mind) {
    std::byte* own = m_memory.data() + mind.memoryOffset;
    return {own + m_actorKeyBytes, own, m_teamKeys[mind.team].data(), m_worldKeys.data()};
}

const CompiledGraph* Brains::graphAt(std::optional<std::size_t> index) const {
    return index && *index < m_graphs.size() ? &m_graphs[*index] : nullptr;
}

const Key* Brains::storedKey(ActorIndex actor, std::string_view name) const {
    const CompiledGraph* graph = m_minds[actor].graph;
    const Key* key = (graph != nullptr ? graph->keys() : m_symbols.keys()).find(name);
    return key != nullptr && key->fact == nullptr ? key : nullptr;
}

Outbox Brains::newOutbox() const {
    return {
        .ownViews = {
            {{}, {}, m_symbols.initialBlock(Scope::Team), m_symbols.initialBlock(Scope::World)}}};
}

} // namespace sandtable
