#pragma once

#include "brain/Node.h"

#include <map>
#include <memory>

namespace sandtable {

/// One use of a game's node, by one actor, on one tick.
class GameCall {
public:
    GameCall(Tick& tick, std::span<const KeyRef> ports, std::span<const Node* const> children,
             std::span<std::byte> state)
        : m_tick(tick), m_ports(ports), m_children(children), m_state(state) {}

    ActorIndex actor() const;
    std::int64_t now() const;
    /// Nothing for nobody, and for an actor that is gone.
    std::optional<Vec3> locate(const Operand& actor) const;
    /// Saved with the brain. It is zeros as the node starts.
    std::span<std::byte> state() const { return m_state; }

    // A port is known by its place in the custom node's declaration.
    /// The port's value, or a list's item.
    Operand read(std::size_t port, std::size_t item = 0) const;
    std::size_t count(std::size_t listPort) const;
    const KeyRef& placeOf(std::size_t port) const { return m_ports[port]; }
    bool write(std::size_t port, const Operand& value,
               KeyWrite::Operation operation = KeyWrite::Operation::Set) const;

    std::size_t childCount() const { return m_children.size(); }
    /// Children that are still running when the node ends are stopped.
    Status runChild(std::size_t child) const;
    void stopChild(std::size_t child) const;

private:
    Tick& m_tick;
    std::span<const KeyRef> m_ports;
    std::span<const Node* const> m_children;
    std::span<std::byte> m_state;
};

/// The game's own code for a custom node. One serves every actor, perhaps on several threads at
/// once, so whatever changes belongs in the call's state.
class GameNode {
public:
    virtual ~GameNode() = default;

    virtual std::size_t stateSize() const { return 0; }
    /// A condition gets only `tick`, and anything but success is a failure.
    virtual void start(const GameCall& /*call*/) const {}
    virtual Status tick(const GameCall& call) const = 0;
    virtual void stop(const GameCall& /*call*/) const {}
};

/// By the custom node's name. A node that is not here uses its stand-in.
using GameNodes = std::map<std::string, std::shared_ptr<const GameNode>, std::less<>>;

} // namespace sandtable
