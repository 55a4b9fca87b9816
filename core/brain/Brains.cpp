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
    outbox.traces.clear();
}

} // namespace

Brains::Brains(const BrainLibrary& library, const NodeCatalog& catalog, BrainsSetup setup)
    : m_tickRate(setup.tickRate), m_seed(setup.seed),
      m_symbols(library, catalog, std::move(setup.gameNodes), setup.inheritedTexts),
      m_actorKeyBytes(m_symbols.initialBlock(Scope::Actor).size()),
      m_teamKeys(setup.teams, m_symbols.initialBlock(Scope::Team)),
      m_worldKeys(m_symbols.initialBlock(Scope::World)), m_serialOutbox(newOutbox()) {
    for (const GraphDefinition& graph : library.graphs) {
        m_graphs.emplace_back(graph, m_symbols);
    }
    m_symbols.texts().seal();
}

ActorIndex Brains::add(const MindSetup& setup) {
    const ActorIndex actor = m_nextActor++;
    m_minds.add(actor, {.memoryOffset = m_memory.size(),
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

void Brains::clear() {
    m_minds.clear();
    m_memory.clear();
    m_unusedBytes = m_nextActor = 0;
}

void Brains::think(BrainOwner& owner, std::int64_t now, const Jobs& jobs) {
    m_minds.tidy();
    if (m_unusedBytes > m_memory.size() / 2) {
        packMemory();
    }
    clearNotes(m_serialOutbox);
    std::ranges::for_each(m_outboxes, clearNotes);
    const std::span<const ActorIndex> actors = m_minds.actors();
    const std::span<Mind> minds = m_minds.values();
    parallelFor(jobs, minds.size(), [&](const Batch& batch) {
        const ThinkPhase phase = phaseFor(owner, now, m_outboxes[batch.number]);
        for (std::size_t place = batch.begin; place < batch.end; ++place) {
            Mind& mind = minds[place];
            if (mind.graph != nullptr &&
                (mind.interval == 1 || (now + actors[place]) % mind.interval == 0)) {
                thinkOnce(phase, actors[place], mind);
            }
        }
    });
    for (Outbox& outbox : m_outboxes) {
        commitWrites(outbox);
        deliverLetters(owner, outbox);
    }
    for (Outbox& outbox : m_outboxes) {
        for (const auto [actor, graph] : outbox.swaps) {
            replaceGraph(owner, now, actor, &m_graphs[graph]);
        }
        outbox.swaps.clear();
    }
}

void Brains::packMemory() {
    std::vector<std::byte> packed;
    packed.reserve(m_memory.size() - m_unusedBytes);
    for (Mind& mind : m_minds.values()) {
        const auto begin = m_memory.begin() + std::exchange(mind.memoryOffset, packed.size());
        packed.insert(packed.end(), begin, begin + m_actorKeyBytes + mind.stateRoom);
    }
    m_memory = std::move(packed);
    m_unusedBytes = 0;
}

void Brains::thinkOnce(const ThinkPhase& phase, ActorIndex actor, Mind& mind) {
    const bool watched = isWatched(actor);
    const std::size_t firstTrace = watched ? phase.outbox->traces.size() : 0;
    Inbox& inbox = mind.inbox;
    const auto expiring = std::ssize(inbox.events);
    Tick tick(phase, actor, mind, blocksOf(mind), watched);
    mind.result = mind.graph->root() != nullptr ? tick.run(*mind.graph->root()) : Status::Failure;
    if (watched && m_watch.actor == actor) {
        m_results.assign(mind.graph->nodeCount(), NodeActivity::Idle);
        sumUpThink(std::span(phase.outbox->traces).subspan(firstTrace));
    }
    if (expiring > 0 && !tick.holdsEvents()) {
        inbox.events.erase(inbox.events.begin(), inbox.events.begin() + expiring);
        inbox.firstSerial += expiring;
    }
}

void Brains::sumUpThink(std::span<const NodeTrace> traces) {
    m_scores.clear();
    for (const NodeTrace& trace : traces) {
        if (trace.kind == NodeTrace::Kind::Scored) {
            m_scores[trace.node] = trace.score;
        } else if (trace.kind == NodeTrace::Kind::Gave && trace.status != Status::Running) {
            m_results[trace.node] =
                trace.status == Status::Success ? NodeActivity::Succeeded : NodeActivity::Failed;
        }
    }
}

void Brains::commitWrites(Outbox& outbox) {
    for (const auto& [change, team] : outbox.writes) {
        change.applyTo(sharedBlock(change.key.scope, team));
    }
    outbox.writes.clear();
}

void Brains::deliverLetters(BrainOwner& owner, Outbox& outbox) {
    for (const Outbox::Letter& letter : outbox.letters) {
        post(letter);
        owner.noteSent(letter);
    }
    outbox.letters.clear();
}

void Brains::post(const Outbox::Letter& letter) {
    using enum Outbox::Audience;
    if (letter.audience == Actor) {
        if (Mind* mind = m_minds.find(letter.address); mind != nullptr && mind->graph != nullptr) {
            deliver(letter.event, letter.address, *mind, m_serialOutbox);
        }
    } else if (letter.audience != Itself) {
        m_minds.forEach([&](ActorIndex actor, Mind& mind) {
            if (mind.graph != nullptr && operandFor(actor).x != letter.event.sender &&
                (letter.audience != Team || mind.team == letter.address)) {
                deliver(letter.event, actor, mind, m_serialOutbox);
            }
        });
    }
}

void Brains::swap(BrainOwner& owner, std::int64_t now, ActorIndex actor, const Id& graph) {
    if (m_minds.has(actor)) {
        replaceGraph(owner, now, actor, graphAt(indexOfId(m_symbols.library().graphs, graph)));
    }
}

void Brains::remove(BrainOwner& owner, std::int64_t now, ActorIndex actor) {
    if (m_minds.has(actor)) {
        replaceGraph(owner, now, actor, nullptr);
        m_unusedBytes += m_actorKeyBytes + m_minds[actor].stateRoom;
        m_minds.remove(actor);
    }
}

void Brains::refit(ActorIndex actor, std::uint32_t team, int interval) {
    m_minds[actor].team = team;
    m_minds[actor].interval = static_cast<std::uint16_t>(interval);
}

void Brains::replaceGraph(BrainOwner& owner, std::int64_t now, ActorIndex actor,
                          const CompiledGraph* graph) {
    if (const Mind& mind = m_minds[actor]; mind.graph != nullptr && mind.graph->root() != nullptr) {
        stopNodes(owner, now, actor, std::array{mind.graph->root()->index()});
    }
    install(actor, graph);
}

void Brains::stopNodes(BrainOwner& owner, std::int64_t now, ActorIndex actor,
                       std::span<const std::uint32_t> nodes) {
    Mind& mind = m_minds[actor];
    const ThinkPhase phase = phaseFor(owner, now, m_serialOutbox);
    Tick tick(phase, actor, mind, blocksOf(mind), isWatched(actor));
    for (const std::uint32_t node : nodes) {
        tick.stop(mind.graph->node(node));
    }
    commitWrites(m_serialOutbox);
    deliverLetters(owner, m_serialOutbox);
    m_serialOutbox.swaps.clear(); // What is being left has no say in what follows it.
}

void Brains::install(ActorIndex actor, const CompiledGraph* graph) {
    Mind& mind = m_minds[actor];
    mind.graph = graph;
    if (m_watch.actor == actor) {
        m_results.clear();
        m_scores.clear();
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
        m_unusedBytes += isLast ? 0 : m_actorKeyBytes + mind.stateRoom;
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
    if (value) {
        post({{.type = static_cast<std::uint32_t>(found - library.events.begin()),
               .payload = m_symbols.texts().operandOf(*value)},
              Outbox::Audience::Actor,
              actor});
    }
    return value.has_value();
}

bool Brains::setKey(ActorIndex actor, std::string_view name, const Value& value) {
    const Key* key = storedKey(actor, name);
    const auto literal = key != nullptr ? convertTo(key->type, value) : std::nullopt;
    if (literal) {
        m_symbols.texts().store(blockOf(actor, key->place), key->place, *literal);
    }
    return literal.has_value();
}

bool Brains::setKeyToActor(ActorIndex actor, std::string_view name, ActorIndex other) {
    const Key* key = storedKey(actor, name);
    return key != nullptr && key->type == ValueType{FieldType::Actor} && other < m_nextActor &&
           setKeyOperand(actor, name, operandFor(other));
}

std::optional<Value> Brains::keyValue(ActorIndex actor, std::string_view name) const {
    const Key* key = storedKey(actor, name);
    if (key == nullptr) {
        return std::nullopt;
    }
    return m_symbols.texts().load(const_cast<Brains*>(this)->blockOf(actor, key->place),
                                  key->place);
}

std::optional<std::pair<ValueType, Operand>> Brains::keyOperand(ActorIndex actor,
                                                                std::string_view name) const {
    const Key* key = storedKey(actor, name);
    if (key == nullptr || key->type.isList) {
        return std::nullopt;
    }
    return std::pair(key->type,
                     key->place.load(const_cast<Brains*>(this)->blockOf(actor, key->place)));
}

bool Brains::setKeyOperand(ActorIndex actor, std::string_view name, const Operand& value) {
    const Key* key = storedKey(actor, name);
    return key != nullptr && !key->type.isList &&
           KeyWrite{key->place, KeyWrite::Operation::Set, value}.applyTo(
               blockOf(actor, key->place));
}

void Brains::inspect(BrainOwner& owner, std::int64_t now, ActorIndex actor,
                     const std::function<void(Tick&)>& visit) {
    Outbox outbox = newOutbox();
    const ThinkPhase phase = phaseFor(owner, now, outbox);
    Tick tick(phase, actor, m_minds[actor], blocksOf(m_minds[actor]), false);
    visit(tick);
}

std::size_t Brains::bytesInUse() const {
    constexpr std::size_t toFindOne = 2 * sizeof(ActorIndex);
    std::size_t bytes = m_memory.size() + (m_minds.size() * (sizeof(Mind) + toFindOne)) +
                        (m_outboxes.size() * sizeof(Outbox));
    for (const Mind& mind : m_minds.values()) {
        bytes += mind.inbox.events.capacity() * sizeof(Event);
    }
    return bytes;
}

void Brains::watch(Watch watch) {
    if (watch.actor != m_watch.actor) {
        m_results.clear();
        m_scores.clear();
    }
    m_watch = std::move(watch);
}

void Brains::forEachTrace(const std::function<void(const NodeTrace&)>& visit) const {
    for (const Outbox& outbox : m_outboxes) {
        std::ranges::for_each(outbox.traces, std::cref(visit));
    }
    std::ranges::for_each(m_serialOutbox.traces, std::cref(visit));
}

std::vector<NodeReport> Brains::activity(ActorIndex actor) const {
    std::vector<NodeReport> reports;
    if (!m_minds.has(actor)) {
        return reports;
    }
    const Mind& mind = m_minds[actor];
    const std::byte* state = nodeState(actor);
    for (std::size_t node = 0; mind.graph != nullptr && node < mind.graph->nodeCount(); ++node) {
        if (mind.graph->isRunning(node, state)) {
            reports.push_back({mind.graph->origin(node), NodeActivity::Running});
        } else if (m_watch.actor == actor && node < m_results.size() &&
                   m_results[node] != NodeActivity::Idle) {
            reports.push_back({mind.graph->origin(node), m_results[node]});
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
    if (archive.isCarrying()) {
        return; // That takes the graphs' matches: see `carryFrom`.
    }
    archive.within({"texts"}, m_symbols.texts());
    m_minds.tidy();
    std::vector<ActorIndex> living(m_minds.actors().begin(), m_minds.actors().end());
    archive.list("living", living);
    if (living.size() != m_minds.size()) { // Only when restoring.
        m_minds.forEach([&](ActorIndex actor, const Mind& mind) {
            if (!std::ranges::binary_search(living, actor)) {
                m_unusedBytes += m_actorKeyBytes + mind.stateRoom;
                m_minds.remove(actor);
            }
        });
    }
    const std::vector<GraphDefinition>& graphs = m_symbols.library().graphs;
    m_minds.forEach([&](ActorIndex actor, Mind& mind) {
        const StateArchive::Within inside(archive, {.number = actor, .isActor = true});
        std::uint64_t graph =
            mind.graph != nullptr ? &mind.graph->definition() - graphs.data() : graphs.size();
        ARCHIVE_FIELDS(archive, graph, mind.result, mind.random.state, mind.inbox.firstSerial);
        archive.list("events", mind.inbox.events);
        if (graphAt(graph) != mind.graph) {
            install(actor, graphAt(graph)); // Only when restoring.
        }
        // Not all of m_memory: where an actor's bytes lie depends on the swaps that went before.
        std::span<std::byte> keys(m_memory.data() + mind.memoryOffset, m_actorKeyBytes);
        std::span<std::byte> nodes(keys.data() + keys.size(),
                                   mind.graph != nullptr ? mind.graph->initialState().size() : 0);
        ARCHIVE_FIELDS(archive, keys, nodes);
    });
    ARCHIVE_FIELDS(archive, m_seed, m_nextActor, m_teamKeys, m_worldKeys);
}

ThinkPhase Brains::phaseFor(BrainOwner& owner, std::int64_t now, Outbox& outbox) {
    return {now, m_tickRate, &owner, &m_minds, &outbox, &m_watch};
}

std::array<std::byte*, scopeCount> Brains::blocksOf(const Mind& mind) {
    std::byte* own = m_memory.data() + mind.memoryOffset;
    return {own + m_actorKeyBytes, own, m_teamKeys[mind.team].data(), m_worldKeys.data()};
}

std::byte* Brains::blockOf(ActorIndex actor, const KeyRef& key) {
    return blocksOf(m_minds[actor])[static_cast<std::size_t>(key.scope)];
}

const CompiledGraph* Brains::graphAt(std::optional<std::size_t> index) const {
    return index && *index < m_graphs.size() ? &m_graphs[*index] : nullptr;
}

const KeyTable& Brains::keysOf(ActorIndex actor) const {
    const CompiledGraph* graph = m_minds[actor].graph;
    return graph != nullptr ? graph->keys() : m_symbols.keys();
}

const Key* Brains::storedKey(ActorIndex actor, std::string_view name) const {
    if (!m_minds.has(actor)) {
        return nullptr;
    }
    const Key* key = keysOf(actor).find(name);
    return key != nullptr && key->fact == nullptr ? key : nullptr;
}

Outbox Brains::newOutbox() const {
    return {
        .ownViews = {
            {{}, {}, m_symbols.initialBlock(Scope::Team), m_symbols.initialBlock(Scope::World)}}};
}

} // namespace sandtable
