#pragma once

#include "base/Jobs.h"
#include "base/StatePaths.h"
#include "brain/GraphMatch.h"

namespace sandtable {

struct BrainsSetup {
    int tickRate = 60;
    std::uint64_t seed = 0;
    std::size_t teams = 1;
    GameNodes gameNodes;
    std::span<const std::string> inheritedTexts; ///< Of the brains that these follow after an edit.
};

struct MindSetup {
    Id actor; ///< Seeds its random stream.
    Id graph;
    std::uint32_t team = 0;
    int interval = 1; ///< It thinks on one tick in this many.
};

/// What one node of the watched actor did.
struct NodeReport {
    CompiledGraph::Origin origin;
    NodeActivity activity;
};

/// By the graphs of before an edit. One that the edit removed has none.
using GraphMatches = std::map<const CompiledGraph*, GraphMatch>;

/// The brains and blackboards of a world's actors. It knows nothing of that world, and gives the
/// same results on any number of threads.
class Brains {
public:
    /// `library` must have no errors. It and `catalog` must outlive this.
    Brains(const BrainLibrary& library, const NodeCatalog& catalog, BrainsSetup setup);

    ActorIndex add(const MindSetup& setup);
    /// What `add` will give next.
    ActorIndex nextActor() const { return m_nextActor; }

    // To restore: clear, add each saved actor after skipping to its number, and read.

    void clear();
    void skipTo(ActorIndex actor) { m_nextActor = actor; }

    /// Ticks each brain whose turn it is. Then it commits shared keys, delivers events and swaps
    /// brains, each in actor order.
    void think(BrainOwner& owner, std::int64_t now, const Jobs& jobs);

    // Between thinks.
    /// Stops whatever the actor is running. The new graph, if the id names one, starts afresh on
    /// its next think; its actor keys stay.
    void swap(BrainOwner& owner, std::int64_t now, ActorIndex actor, const Id& graph);
    /// Stops whatever it is running. From then on it is dead to expressions, and hears nothing.
    void remove(BrainOwner& owner, std::int64_t now, ActorIndex actor);
    /// Its team keys are that team's from then on.
    void refit(ActorIndex actor, std::uint32_t team, int interval);
    void post(const Outbox::Letter& letter);
    /// From nobody. False if there is no such event, or the payload is not of its type.
    bool send(ActorIndex actor, std::string_view event, const Value& payload = 0);
    /// False if there is no such key, or the value is not of its type.
    bool setKey(ActorIndex actor, std::string_view name, const Value& value);

    /// False if there is no such key, or it does not hold one actor.
    bool setKeyToActor(ActorIndex actor, std::string_view name, ActorIndex other);
    /// As the top of the actor's graph would read it.
    std::optional<Value> keyValue(ActorIndex actor, std::string_view name) const;
    // The same for a key that is not a list, as brains hold it. The value must be of its type.
    std::optional<std::pair<ValueType, Operand>> keyOperand(ActorIndex actor,
                                                            std::string_view name) const;
    bool setKeyOperand(ActorIndex actor, std::string_view name, const Operand& value);
    /// Where a team's keys lie, or the world's.
    std::byte* sharedBlock(Scope scope, std::uint32_t team) {
        return (scope == Scope::Team ? m_teamKeys[team] : m_worldKeys).data();
    }
    /// The facts, and the actor, team and world keys.
    const KeyTable& widerKeys() const { return m_symbols.keys(); }
    /// Where a key lies for this actor.
    std::byte* blockOf(ActorIndex actor, const KeyRef& key);
    /// Calls `visit` with the actor's tick, which must run no node. What it writes to shared keys
    /// is lost.
    void inspect(BrainOwner& owner, std::int64_t now, ActorIndex actor,
                 const std::function<void(Tick&)>& visit);
    /// Not while brains think.
    Texts& texts() { return m_symbols.texts(); }
    const Texts& texts() const { return m_symbols.texts(); }

    /// Null for an actor that has been removed.
    const Mind* findMind(ActorIndex actor) const { return m_minds.find(actor); }
    // Of an actor that has not been removed.
    const Mind& mind(ActorIndex actor) const { return m_minds[actor]; }
    RandomStream& random(ActorIndex actor) { return m_minds[actor].random; }
    /// What all actors' own state takes, in bytes.
    std::size_t bytesInUse() const;

    /// Traces what nodes do, from the next think on.
    void watch(Watch watch);
    void watch(std::optional<ActorIndex> actor) { watch(Watch{actor}); }
    /// Visits the traces made since the latest think began, each actor's in order.
    void forEachTrace(const std::function<void(const NodeTrace&)>& visit) const;
    /// The watched actor's latest of each task, by node.
    const std::map<std::uint32_t, double>& scores() const { return m_scores; }
    /// What the top of the actor's graph can name.
    const KeyTable& keysOf(ActorIndex actor) const;
    /// The nodes that are not idle. Success and failure show only for the watched actor.
    std::vector<NodeReport> activity(ActorIndex actor) const;
    /// The state of the actor's nodes, as its graph lays it out.
    const std::byte* nodeState(ActorIndex actor) const {
        return m_memory.data() + m_minds[actor].memoryOffset + m_actorKeyBytes;
    }
    /// Visits the notes made since the latest think began, with the value that each shows.
    void
    forEachNote(const std::function<void(const Note&, const std::optional<Value>&)>& visit) const;

    /// Restoring drops the actors that had been removed by then.
    void archive(StateArchive& archive);

    // To follow an edit: match, stop what is lost, add the same actors to the new brains, and
    // carry.

    GraphMatches matchWith(const Brains& edited) const;
    /// Stops those of the actor's nodes that do not outlive the edit.
    void stopLost(BrainOwner& owner, std::int64_t now, ActorIndex actor,
                  const GraphMatches& matches);
    void carryFrom(const Brains& old, const GraphMatches& matches, const Renumbering& renumbering);

private:
    ThinkPhase phaseFor(BrainOwner& owner, std::int64_t now, Outbox& outbox);
    std::array<std::byte*, scopeCount> blocksOf(const Mind& mind);
    void thinkOnce(const ThinkPhase& phase, ActorIndex actor, Mind& mind);
    void sumUpThink(std::span<const NodeTrace> traces);
    bool isWatched(ActorIndex actor) const { return m_watch.everyone || m_watch.actor == actor; }
    void stopNodes(BrainOwner& owner, std::int64_t now, ActorIndex actor,
                   std::span<const std::uint32_t> nodes);
    std::vector<Key> keysIn(Scope scope) const;
    void packMemory();
    void commitWrites(Outbox& outbox);
    void deliverLetters(BrainOwner& owner, Outbox& outbox);
    void replaceGraph(BrainOwner& owner, std::int64_t now, ActorIndex actor,
                      const CompiledGraph* graph);
    void install(ActorIndex actor, const CompiledGraph* graph);
    const CompiledGraph* graphAt(std::optional<std::size_t> index) const;
    const Key* storedKey(ActorIndex actor, std::string_view name) const;
    Outbox newOutbox() const;

    int m_tickRate;
    std::uint64_t m_seed;
    Symbols m_symbols;
    std::deque<CompiledGraph> m_graphs; ///< In the library's order.
    std::size_t m_actorKeyBytes;

    ActorStore<Mind> m_minds;
    ActorIndex m_nextActor = 0;
    std::vector<std::byte> m_memory;
    std::size_t m_unusedBytes = 0; ///< Of `m_memory`.
    std::vector<std::vector<std::byte>> m_teamKeys;
    std::vector<std::byte> m_worldKeys;

    std::vector<Outbox> m_outboxes; ///< One for each batch.
    Outbox m_serialOutbox;          ///< For all that happens after the batches have thought.
    Watch m_watch;
    // Of the watched actor's latest think.
    std::vector<NodeActivity> m_results;
    std::map<std::uint32_t, double> m_scores;
};

} // namespace sandtable
