#pragma once

#include "brain/Node.h"

#include <memory>

namespace sandtable {

enum class NodeKind : std::uint8_t { Composite, Decorator, Condition, Action };

/// Describes a kind of node and makes its compiled form. Each `nodes/NAME.cpp` defines
/// `NodeType describeNAME()`, and the build collects them.
struct NodeType {
    TypeDescriptor descriptor;
    NodeKind kind = NodeKind::Action;
    /// The line under the node's name. "{field}" stands for that field's value.
    std::string caption;
    /// The ids of the components without which the node can only fail.
    std::vector<std::string> needs;
    /// For a composite that takes only so many children.
    std::optional<std::size_t> mostChildren;
    /// For a caption that a pattern cannot give. It returns the pattern to use.
    std::string (*chooseCaption)(const Fields& fields) = nullptr;
    std::unique_ptr<Node> (*create)(NodeSetup& setup) = nullptr;

    std::size_t maxChildren() const;
    /// In words: "no children", "only one child".
    std::string childLimit() const;
    std::string captionFor(const Fields& fields) const;
};

/// A bindable time in seconds.
FieldDescriptor durationField(std::string id, std::string label, std::string help, double seconds);

template <class T>
std::unique_ptr<Node> createNode(NodeSetup& setup) {
    return std::make_unique<T>(setup);
}

/// The node types that a project or a bundle may use.
class NodeCatalog {
public:
    explicit NodeCatalog(std::vector<NodeType> types) : m_types(std::move(types)) {}

    const NodeType* find(std::string_view id) const;
    const std::vector<NodeType>& types() const { return m_types; }

private:
    std::vector<NodeType> m_types;
};

/// The nodes that need no world.
std::vector<NodeType> brainNodeTypes();

} // namespace sandtable
