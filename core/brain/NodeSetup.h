#pragma once

#include "brain/GraphDefinition.h"

#include <stdexcept>

namespace sandtable {

/// Why a node cannot run. `cause` continues a sentence whose subject is the node.
struct NodeFault {
    std::uint32_t node = 0;
    std::string code;
    std::string cause;
};

/// What a node's constructor builds itself from.
class NodeSetup {
public:
    NodeSetup(const NodeDefinition& definition, std::uint32_t index,
              std::vector<const Node*> children, const KeyTable& keys, std::uint32_t& stateSize,
              std::vector<NodeFault>& faults)
        : m_definition(definition), m_index(index), m_children(std::move(children)), m_keys(keys),
          m_stateSize(stateSize), m_faults(faults) {}

    std::uint32_t index() const { return m_index; }
    const Fields& fields() const { return m_definition.fields; }
    const std::vector<const Node*>& children() const { return m_children; }

    /// Reserves room in every actor's state block.
    template <class T>
    Slot<T> state() {
        if (m_stateEnd != m_stateSize) {
            throw std::logic_error("A node must reserve its lasting state last.");
        }
        m_stateEnd += sizeof(T);
        return lastingState<T>();
    }

    /// The same, but kept when the node ends or is stopped. No type with padding: it is hashed.
    template <class T>
        requires std::is_arithmetic_v<T> || std::is_same_v<T, Vec3>
    Slot<T> lastingState() {
        const Slot<T> slot{m_stateSize};
        m_stateSize += sizeof(T);
        return slot;
    }

    void hearOfLeaving() { m_hearsOfLeaving = true; }

    Input input(std::string_view field);
    /// The key that a Key field names.
    std::optional<KeyRef> key(std::string_view field);
    void reject(std::string code, std::string cause);

private:
    friend class CompiledGraph;

    const NodeDefinition& m_definition;
    std::uint32_t m_index;
    std::vector<const Node*> m_children;
    const KeyTable& m_keys;
    std::uint32_t& m_stateSize;
    std::vector<NodeFault>& m_faults;
    std::uint32_t m_stateEnd = m_stateSize;
    bool m_hearsOfLeaving = false;
};

} // namespace sandtable
