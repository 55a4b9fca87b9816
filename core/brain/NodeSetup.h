#pragma once

#include "brain/FieldCompiler.h"

#include <stdexcept>

namespace sandtable {

/// What an actor can do only one thing with at a time.
enum class Channel : std::uint8_t { Legs, Aim };
inline constexpr std::array<std::string_view, 2> channelNames{"legs", "aim"};

/// A node that wants a channel. Those that share it get on with one another, and with no others.
struct ChannelUse {
    const std::string* node = nullptr; ///< Its name.
    bool isShared = false;
};

/// What is known of a node before it runs. Validators reason from it, and a parent may use it to
/// skip the node. Unless a node says otherwise, it may succeed or fail, and may run if a child may.
struct NodeTraits {
    std::array<bool, 3> outcomes{true, true, true}; ///< By Status.
    bool acts = false;                              ///< Whether there is an action at or below it.
    bool startsByActing = false; ///< Whether it starts an action before it asks anything.
    bool hasAim = false;         ///< Whether it is set to end on reaching something.
    /// By Channel: one of those at or below it, and one that does not share if there is any.
    std::array<ChannelUse, channelNames.size()> channels;
    /// If one of these fails as the node starts, it fails and changes nothing.
    std::vector<RangeCheck> entryChecks;
    bool isOnlyChecks = false; ///< Whether it succeeds, and changes nothing, if they all pass.

    bool can(Status status) const { return outcomes[static_cast<std::size_t>(status)]; }
    void allow(Status status, bool possible) {
        outcomes[static_cast<std::size_t>(status)] = possible;
    }
};

/// What a piece of a node's state means, so that it can follow an edit to the node's children.
enum class Holds : std::uint8_t {
    Own,
    ChildPlace, ///< A uint16: the place of one of its children.
    StatePlace, ///< A uint16: the place of one of its states, from 1.
    ByChild     ///< A byte for each child.
};

struct StatePiece {
    std::uint32_t offset = 0;
    std::uint32_t size = 0;
    Holds holds = Holds::Own;
};

/// The ports and local keys of one use of a graph or a custom node.
struct PortFrame {
    KeyTable keys;
    std::vector<KeyRef> places;     ///< In the order of declaration.
    std::vector<Assignment> inputs; ///< Those that are not constant.
    std::vector<Key> stored;        ///< As they were laid out, before any output was wired.
};

/// What a node's constructor builds itself from. The nodes below it are already built, and their
/// setups last until the whole graph is, so a parent can compile its branches' fields.
class NodeSetup : public FieldCompiler {
public:
    NodeSetup(const FieldCompiler& compiler, const NodeDefinition& definition, std::uint32_t index,
              const NodeSetup* parent, std::vector<std::byte>& initialState)
        : FieldCompiler(compiler), m_definition(definition), m_index(index), m_parent(parent),
          m_initialState(initialState) {}

    const NodeDefinition& definition() const { return m_definition; }
    const NodeType& type() const { return *m_definition.type; }
    bool is(std::string_view typeId) const { return type().descriptor.id == typeId; }
    std::uint32_t index() const { return m_index; }
    /// Null for the root. It is not built yet.
    const NodeSetup* parent() const { return m_parent; }
    /// Null until it is built.
    const Node* node() const { return m_node; }

    const std::vector<NodeSetup*>& children() const { return m_children; }
    const std::vector<NodeSetup*>& attachments() const { return m_attachments; }
    std::vector<NodeSetup*> attachments(std::string_view typeId) const;

    /// Whether a child may give `status`. With no children, anything may happen.
    bool childCan(Status status) const {
        return m_children.empty() || std::ranges::any_of(m_children, [=](const NodeSetup* child) {
                   return child->traits.can(status);
               });
    }

    /// Reserves room in every actor's state block.
    template <class T>
    Slot<T> state(std::size_t count = 1, Holds holds = Holds::Own) {
        if (m_stateEnd != m_initialState.size()) {
            throw std::logic_error("A node must reserve its lasting state last.");
        }
        m_stateEnd += sizeof(T) * count;
        return lastingState<T>(count, holds);
    }

    /// The same, but kept when the node ends or is stopped. No type with padding: it is hashed.
    template <class T>
        requires std::is_arithmetic_v<T> || std::is_same_v<T, Vec3>
    Slot<T> lastingState(std::size_t count = 1, Holds holds = Holds::Own) {
        const Slot<T> slot{static_cast<std::uint32_t>(m_initialState.size())};
        m_initialState.resize(m_initialState.size() + (sizeof(T) * count));
        m_pieces.push_back({slot.offset, static_cast<std::uint32_t>(sizeof(T) * count), holds});
        return slot;
    }

    /// For a node that runs a graph or a custom node; empty for any other.
    const PortFrame& ports() const { return m_ports; }
    void use(Channel channel, bool isShared = false) {
        traits.channels[static_cast<std::size_t>(channel)] = {&name(), isShared};
    }
    void hearOfLeaving() { m_hearsOfLeaving = true; }
    /// While the node runs, those above it put off interrupting it.
    void shield() { m_isShield = true; }

    NodeTraits traits;

private:
    friend class CompiledGraph;

    const NodeDefinition& m_definition;
    std::uint32_t m_index;
    const NodeSetup* m_parent;
    std::vector<std::byte>& m_initialState;
    const Node* m_node = nullptr;
    std::vector<NodeSetup*> m_children;
    std::vector<NodeSetup*> m_attachments;
    PortFrame m_ports;
    std::vector<StatePiece> m_pieces;
    std::size_t m_stateEnd = 0;
    bool m_hearsOfLeaving = false;
    bool m_isShield = false;
};

/// Lays out `declared` keys at the end of `state`, and wires those that are ports to what `caller`
/// passes.
PortFrame bindPorts(const std::vector<Record>& declared, const PortValues& passed,
                    FieldCompiler& caller, std::vector<std::byte>& state);

} // namespace sandtable
