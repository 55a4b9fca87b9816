#pragma once

#include "brain/NodeSetup.h"
#include "brain/Tick.h"

namespace sandtable {

/// A node that runs one of its children and gives its result.
class Chooser : public Node {
public:
    using Node::Node;

protected:
    /// Null if none is.
    const Node* runningChild(const Tick& tick) const {
        const auto found = std::ranges::find_if(
            children(), [&](const Node* child) { return tick.isRunning(*child); });
        return found == children().end() ? nullptr : *found;
    }

    /// Null to fail.
    virtual const Node* choose(Tick& tick) const = 0;
    /// Whether it chooses on every tick, rather than only as it starts.
    virtual bool reconsiders() const = 0;

private:
    Status tick(Tick& tick) const final;
};

/// Chooses the first child that is a Case or a Range holding the value of its "value" field, or
/// that is neither.
class ValueChooser : public Chooser {
public:
    explicit ValueChooser(NodeSetup& setup);

    static FieldDescriptor valueField();

private:
    struct Branch {
        enum class Kind : std::uint8_t { Otherwise, Case, Range };
        Kind kind = Kind::Otherwise;
        Input first; ///< What a Case equals, or where a Range starts.
        Input second;
    };

    const Node* choose(Tick& tick) const final;
    static Branch compileBranch(NodeSetup& child, const ValueType& type);

    Expression m_value;
    std::vector<Branch> m_branches;
};

/// The chances of a node's children: a Weight's own, and 1 for any other.
class Weights {
public:
    explicit Weights(NodeSetup& setup);

    /// A child that is not yet tried, if one has a weight above zero. `tried` may be null.
    std::optional<std::size_t> draw(Tick& tick, const std::byte* tried) const;

private:
    std::vector<Input> m_weights;
};

/// Tries its children in a random order until one does not fail.
class RandomOrder final : public Node {
public:
    explicit RandomOrder(NodeSetup& setup)
        : Node(setup), m_weights(setup),
          m_tried(setup.state<std::uint8_t>(children().size(), Holds::ByChild)) {}

private:
    Status tick(Tick& tick) const override;

    Weights m_weights;
    Slot<std::uint8_t> m_tried;
};

} // namespace sandtable
