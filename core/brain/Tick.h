#pragma once

#include "base/Random.h"
#include "brain/Node.h"

#include <cstring>

namespace sandtable {

/// What a node did on the latest tick, for the editor to draw.
enum class NodeActivity : std::uint8_t { Idle, Succeeded, Failed, Running };

/// Whoever runs a brain. A layer that adds nodes derives from it to hand them what they need.
struct BrainOwner {};

/// Everything that one actor's brain may touch on one tick.
struct BrainContext {
    std::int64_t now = 0;
    int tickRate = 60;
    std::byte* state = nullptr;
    std::byte* actorKeys = nullptr;
    const std::byte* teamKeys = nullptr;
    const std::byte* worldKeys = nullptr;
    /// Writes to team and world keys are appended here, for the caller to commit.
    std::vector<KeyWrite>* sharedWrites = nullptr;
    RandomStream* random = nullptr;
    BrainOwner* owner = nullptr;
    std::span<NodeActivity> trace; ///< By node index; empty unless someone is watching.
};

/// One actor's pass over its graph.
class Tick {
public:
    explicit Tick(const BrainContext& context)
        : m_context(context), m_firstOwnWrite(context.sharedWrites->size()) {}

    Status run(const Node& node);
    /// Stops `node` if it is running, deepest descendant first.
    void stop(const Node& node);
    bool isRunning(const Node& node) const { return get(node.m_running) != 0; }

    /// Runs `node` while its sibling `running` is still running. The sibling is stopped just before
    /// an action starts under `node`, and is left alone if none does.
    Status runAheadOf(const Node& node, const Node& running);
    void stopDisplaced();

    template <class T>
    T get(Slot<T> slot) const {
        T value;
        std::memcpy(&value, m_context.state + slot.offset, sizeof(T));
        return value;
    }
    template <class T>
    void set(Slot<T> slot, std::type_identity_t<T> value) {
        std::memcpy(m_context.state + slot.offset, &value, sizeof(T));
    }

    Value read(const Input& input) const;
    template <class T>
    T read(const Input& input) const {
        return std::get<T>(read(input));
    }
    /// A shared key as it was when the phase began, plus this actor's own writes.
    Value readKey(const KeyRef& key) const;
    void write(KeyWrite change);

    std::int64_t now() const { return m_context.now; }
    /// The first tick at least `seconds` from now. The margin keeps rounding from adding a tick.
    std::int64_t after(double seconds) const {
        return now() + static_cast<std::int64_t>(std::ceil((seconds * m_context.tickRate) - 1e-9));
    }
    RandomStream& random() const { return *m_context.random; }
    BrainOwner& owner() const { return *m_context.owner; }

private:
    void leave(const Node& node);
    void forget(const Node& node);

    BrainContext m_context;
    std::size_t m_firstOwnWrite;
    // One is enough: nothing runs under a node that is ticked ahead of its sibling.
    const Node* m_displaced = nullptr;
};

} // namespace sandtable
