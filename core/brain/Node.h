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

/// A field as a node reads it: a literal or an expression, whose value is held to the field's
/// range.
struct Input {
    Expression expression;
    double min = std::numeric_limits<double>::lowest();
    double max = std::numeric_limits<double>::max();

    bool isConstant() const { return expression.form == Expression::Form::Constant; }
    bool isAlways(double value) const { return isConstant() && expression.constant.x == value; }
};

/// A compiled node. It is immutable and shared by every actor that runs its graph, so whatever
/// changes lives in Slots. Children are ticked and stopped through Tick, never directly.
class Node {
public:
    explicit Node(NodeSetup& setup);
    Node(const Node&) = delete;
    Node& operator=(const Node&) = delete;
    virtual ~Node() = default;

    /// Its place in its graph, with subgraphs expanded and parents first.
    std::uint32_t index() const { return m_index; }

protected:
    virtual Status tick(Tick& tick) const = 0;
    /// Called when the node is interrupted while running, after its children were stopped.
    virtual void stop(Tick& /*tick*/) const {}

    /// Called when an ancestor is stopped, if the node asked with NodeSetup::hearOfLeaving.
    virtual void leave(Tick& /*tick*/) const {}

    const Node& onlyChild() const { return *m_children.front(); }
    /// Without attachments.
    std::span<const Node* const> children() const { return m_children; }

private:
    friend class Tick;
    friend class CompiledGraph;

    std::span<const Node* const> m_children; ///< The end of `m_below`.
    Slot<std::uint8_t> m_running;
    std::uint32_t m_stateSize = 0; ///< Of `m_running` and the slots after it that are not lasting.
    std::uint32_t m_index;
    bool m_isNoted = false; ///< Whether a watcher is told when it starts and ends.
    bool m_isShield = false;
    // Of it, or of a node below it.
    bool m_hasShield = false;
    bool m_hearsOfLeaving = false;
    std::vector<const Node*> m_below; ///< In the order of stopping: attachments, then children.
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

/// An action that is over in the tick that it starts. Unless it says otherwise, it succeeds.
class InstantAction : public Action {
public:
    explicit InstantAction(NodeSetup& setup);
};

/// Holds fields for its parent to read, and does nothing but run its child.
class PassThrough : public Node {
public:
    explicit PassThrough(NodeSetup& setup);

private:
    Status tick(Tick& tick) const override;
};

} // namespace sandtable
