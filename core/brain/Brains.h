#pragma once

#include "base/Jobs.h"
#include "brain/CompiledGraph.h"

namespace sandtable {

struct BrainsSetup {
    int tickRate = 60;
    std::uint64_t seed = 0;
    std::size_t teams = 1;
    GameNodes gameNodes;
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

/// The brains and blackboards of a world's actors. It knows nothing of that world, and gives the
/// same results on any number of threads.
class Brains {
public:
    /// `library` must have no errors. It and `catalog` must outlive this.
    Brains(const BrainLibrary& library, const NodeCatalog& catalog, BrainsSetup setup);

    ActorIndex add(const MindSetup& setup);
    /// Ticks each brain whose turn it is. Then it commits shared keys, delivers events and swaps
    /// brains, each in actor order.
    void think(BrainOwner& owner, std::int64_t now, const Jobs& jobs);

    // Between thinks.
    /// Stops whatever the actor is running. The new graph, if the id names one, starts afresh on
    /// its next think; its actor keys stay.
    void swap(BrainOwner& owner, std::int64_t now, ActorIndex actor, const Id& graph);
    /// Stops whatever it is running. From then on it is dead to expressions, and hears nothing.
    void remove(BrainOwner& owner, std::int64_t now, ActorIndex actor);
    /// From nobody. False if there is no such event, or the payload is not of its type.
    bool send(ActorIndex actor, std::string_view event, const Value& payload = 0);
    /// False if there is no such key, or the value is not of its type.
    bool setKey(ActorIndex actor, std::string_view name, const Value& value);

    /// False if there is no such key, or it does not hold one actor.
    bool setKeyToActor(ActorIndex actor, std::string_view name, ActorIndex other);
    /// As the top of the actor's graph would read it.
    std::optional<Value> keyValue(ActorIndex actor, std::string_view name) const;
    const Mind& mind(ActorIndex actor) const { return m_minds[actor]; }
    /// What all actors' own state takes, in bytes.
    std::size_t bytesInUse() const;

    /// Records what this actor's nodes do from its next think on. It changes no result.
    void watch(std::optional<ActorIndex> actor);
    /// The nodes that are not idle. Success and failure show only for the watched actor.
    std::vector<NodeReport> activity(ActorIndex actor) const;
    /// Visits the notes made since the latest think began, with the value that each shows.
    void
    forEachNote(const std::function<void(const Note&, const std::optional<Value>&)>& visit) const;

    void archive(StateArchive& archive);

private:
    ThinkPhase phaseFor(BrainOwner& owner, std::int64_t now, Outbox& outbox);
    std::array<std::byte*, scopeCount> blocksOf(const Mind& mind);
    void thinkOnce(const ThinkPhase& phase, ActorIndex actor);
    void commitWrites(Outbox& outbox);
    void deliverLetters(Outbox& outbox);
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

    std::vector<Mind> m_minds;
    std::vector<std::byte> m_memory;
    std::vector<std::vector<std::byte>> m_teamKeys;
    std::vector<std::byte> m_worldKeys;

    std::vector<Outbox> m_outboxes; ///< One for each batch.
    Outbox m_serialOutbox;          ///< For all that happens after the batches have thought.
    std::optional<ActorIndex> m_watched;
    std::vector<NodeActivity> m_trace;
};

} // namespace sandtable
