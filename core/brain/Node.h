#pragma once

#include "brain/expression/Expression.h"

#include <span>

namespace sandtable {

class NodeSetup;
class Tick;

enum class Status : std::uint8_t { Success, Failure, Running };

/// A piece of an actor's state block. Unless it is lasting, it is zero while its node is not
/// running.
template <class T>
struct Slot {
    std::uint32_t offset = 0;
};

/// A field as a node reads it: a literal, or an expression whose value is held to the field's
/// range.
struct Input {
    Value literal;
    std::optional<Expression> expression;
    FieldType type = FieldType::Float;
    double min = 0.0;
    double max = 0.0;
};

/// A compiled node. It is immutable and shared by every actor that runs its graph, so whatever
/// changes lives in Slots. Children are ticked and stopped through Tick, never directly.
class Node {
public:
    explicit Node(NodeSetup& setup);
    Node(const Node&) = delete;
    Node& operator=(const Node&) = delete;
    virtual ~Node() = default;

protected:
    virtual Status tick(Tick& tick) const = 0;
    /// Called when the node is interrupted while running, after its children were stopped.
    virtual void stop(Tick& /*tick*/) const {}

    /// Called when an ancestor is stopped, if the node asked with NodeSetup::hearOfLeaving.
    virtual void leave(Tick& /*tick*/) const {}

    const Node& onlyChild() const { return *m_children.front(); }
    std::span<const Node* const> children() const { return m_children; }

private:
    friend class Tick;
    friend class CompiledGraph;

    std::vector<const Node*> m_children;
    std::uint32_t m_index;
    Slot<std::uint8_t> m_running;
    std::uint32_t m_stateEnd = 0;  ///< Of the slots that are not lasting.
    bool m_hearsOfLeaving = false; ///< It, or a node below it.
};

/// An instant question that changes nothing.
class Condition : public Node {
public:
    using Node::Node;

protected:
    virtual bool holds(Tick& tick) const = 0;

private:
    Status tick(Tick& tick) const final { return holds(tick) ? Status::Success : Status::Failure; }
};

/// Starts, is updated in that same tick and on later ones, and then either finishes or is stopped.
class Action : public Node {
public:
    using Node::Node;

protected:
    virtual void start(Tick& /*tick*/) const {}
    virtual Status update(Tick& tick) const = 0;

private:
    Status tick(Tick& tick) const final;
};

} // namespace sandtable
