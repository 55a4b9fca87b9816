#pragma once

#include "brain/Mind.h"

#include <functional>

namespace sandtable {

/// What a node did on the latest think, for the editor to draw.
enum class NodeActivity : std::uint8_t { Idle, Succeeded, Failed, Running };

/// Whoever runs the brains. A layer that adds nodes derives from it to hand them what they need.
class BrainOwner {
public:
    virtual ~BrainOwner() = default;
    // What `asker` knows of an actor that has not been removed. Several threads may ask at once.
    virtual std::optional<Vec3> positionOf(ActorIndex /*actor*/, ActorIndex /*asker*/) const {
        return Vec3(0.0);
    }
    virtual Vec3 velocityOf(ActorIndex /*actor*/, ActorIndex /*asker*/) const { return Vec3(0.0); }
    virtual double healthOf(ActorIndex /*actor*/, ActorIndex /*asker*/) const { return 0.0; }
    /// As `Host::fieldValue`.
    virtual std::optional<Operand> fieldValue(ActorIndex /*actor*/, ActorIndex /*asker*/,
                                              std::size_t /*field*/) const {
        return std::nullopt;
    }
    /// Told of each event that a brain sends, from one thread, in actor order.
    virtual void noteSent(const Outbox::Letter& /*letter*/) {}
    /// As `Host::paintedValue`.
    virtual std::optional<double> paintedValue(std::size_t /*layer*/, const Vec3& /*place*/) const {
        return std::nullopt;
    }
};

/// Whose thinking is traced. It changes no result.
struct Watch {
    std::optional<ActorIndex> actor;
    bool everyone = false;
    /// Called for `actor` just before a node is ticked, scored or weighed. It must run no node.
    std::function<void(const Tick&, const Node&)> onLook;
};

/// What all brains that think in one batch share.
struct ThinkPhase {
    std::int64_t now = 0;
    int tickRate = 60;
    BrainOwner* owner = nullptr;
    const ActorStore<Mind>* minds = nullptr;
    Outbox* outbox = nullptr;
    const Watch* watch = nullptr; ///< Null for a tick that runs no node.
};

/// One actor's pass over its graph.
class Tick {
public:
    /// `blocks` are by scope.
    Tick(const ThinkPhase& phase, ActorIndex actor, Mind& mind,
         const std::array<std::byte*, scopeCount>& blocks, bool isWatched)
        : m_phase(phase), m_mind(mind), m_blocks(blocks), m_actor(actor), m_isWatched(isWatched) {}

    // Inlined by force: in a large batch, GCC has spent its allowance before it gets here.
    [[gnu::always_inline]] Status run(const Node& node) {
        return m_isWatched ? runWatched(node) : runPlainly(node);
    }
    /// Gives `node` one tick to succeed in, and stops it if it needs more.
    bool runInstantly(const Node& node);
    /// Runs `node` while its sibling `running` is still running. The sibling is stopped just before
    /// an action starts under `node`, and is left alone if none does.
    Status runAheadOf(const Node& node, const Node& running);
    /// For an action or a state that is about to start.
    void begin(const Node& node);
    /// Stops `node` if it is running, deepest descendant first.
    void stop(const Node& node);
    bool isRunning(const Node& node) const { return get(node.m_running) != 0; }
    /// For a state, which is running from the moment that it is entered.
    void markRunning(const Node& node);
    /// Whether an Uninterruptible is running at or below `node`.
    bool isLocked(const Node& node) const { return node.m_hasShield && holdsLock(node); }

    template <class T>
    T get(Slot<T> slot) const {
        return loadBytes<T>(state() + slot.offset);
    }
    template <class T>
    void set(Slot<T> slot, std::type_identity_t<T> value) {
        storeBytes(state() + slot.offset, value);
    }
    std::byte* state() const { return m_blocks.front(); }

    /// A shared block is as it was when the phase began, plus this actor's own writes.
    const std::byte* block(Scope scope) const { return m_blocks[static_cast<std::size_t>(scope)]; }
    /// False if a list had no room for the item, or did not hold it.
    bool write(const KeyWrite& change);
    template <class T>
    T read(const Input& input) const {
        const Operand value =
            input.isConstant() ? input.expression.constant : input.expression.evaluate(*this);
        if constexpr (std::is_same_v<T, Vec3>) {
            return glm::clamp(value, input.min, input.max);
        } else {
            return static_cast<T>(std::clamp(value.x, input.min, input.max));
        }
    }
    /// A watcher is shown every node that is ticked, so no node may be skipped for speed.
    bool isWatched() const { return m_isWatched; }
    /// The same pass, for writes that are only imagined and so are kept from a watcher.
    Tick unwatched() const { return {m_phase, m_actor, m_mind, m_blocks, false}; }
    // Only while it is watched.
    NodeTrace& trace(NodeTrace::Kind kind, const Node& node) const;
    void look(const Node& node) const;

    /// Offers the oldest event that the node with this cursor has not heard; false if there is
    /// none.
    bool offerNextEvent(Slot<std::uint64_t> cursor);
    const Event& offeredEvent() const { return m_offered; }
    void send(Event event, Outbox::Audience audience, const Operand& receiver);
    /// Keeps this think from dropping any event.
    void holdEvents() { m_holdsEvents = true; }
    bool holdsEvents() const { return m_holdsEvents; }

    ActorIndex actor() const { return m_actor; }
    std::uint32_t team() const { return m_mind.team; }
    bool isAlive(const Operand& actor) const;
    // Nothing for nobody, and for an actor that has been removed.
    std::optional<ActorIndex> living(const Operand& actor) const;
    /// Nor for one whose place this actor does not know.
    std::optional<Vec3> locate(const Operand& actor) const;

    std::int64_t now() const { return m_phase.now; }
    int rate() const { return m_phase.tickRate; }
    std::int64_t ticksIn(double seconds) const { return sandtable::ticksIn(seconds, rate()); }
    /// The first tick at least `seconds` from now.
    std::int64_t after(double seconds) const { return now() + ticksIn(seconds); }
    RandomStream& random() const { return m_mind.random; }
    BrainOwner& owner() const { return *m_phase.owner; }
    Outbox& outbox() const { return *m_phase.outbox; }
    Note& note(Note::Kind kind, const Node& node) const;

private:
    [[gnu::always_inline]] Status runPlainly(const Node& node) {
        const Status status = node.tick(*this);
        if (status == Status::Running) {
            set(node.m_running, 1);
        } else {
            forget(node);
        }
        return status;
    }
    Status runWatched(const Node& node);
    void leave(const Node& node);
    void forget(const Node& node);
    bool holdsLock(const Node& node) const;

    const ThinkPhase& m_phase;
    Mind& m_mind;
    std::array<std::byte*, scopeCount> m_blocks;
    const Node* m_current = nullptr; ///< While it is watched.
    // One is enough: nothing runs under a node that is ticked ahead of its sibling.
    const Node* m_displaced = nullptr;
    ActorIndex m_actor;
    bool m_isWatched;
    bool m_holdsEvents = false;
    Event m_offered;
};

/// Queues an event, or notes that there is no room.
void deliver(const Event& event, ActorIndex receiver, Mind& mind, Outbox& outbox);

} // namespace sandtable
