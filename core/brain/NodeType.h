#pragma once

#include "base/CommonFields.h"
#include "brain/Node.h"

#include <functional>
#include <memory>

namespace sandtable {

/// A State or a Branch has a meaning only under a parent that lists it.
enum class NodeKind : std::uint8_t { Composite, Decorator, Condition, Action, State, Branch };

enum class GraphKind : std::uint8_t {
    BehaviourTree,
    StateMachine,
    DecisionTree,
    PriorityTasks,
    Planner
};
/// As files spell it: "state_machine".
std::string_view nameOf(GraphKind kind);

inline constexpr std::string_view subgraphType = "subgraph";
inline constexpr std::string_view planType = "plan";

/// Describes a kind of node and makes its compiled form. Each `nodes/NAME.cpp` defines
/// `NodeType describeNAME()`, and the build collects them.
struct NodeType {
    TypeDescriptor descriptor;
    NodeKind kind = NodeKind::Action;
    /// The line under the node's name. "{field}" stands for that field's value.
    std::string caption;
    /// The ids of the components without which the node can only fail.
    std::vector<std::string> needs;
    /// For a node that takes another number of children than its kind does.
    std::optional<std::size_t> mostChildren;
    /// The ids of the Branch types that may be among its children.
    std::vector<std::string> branches;
    /// The ids of the types that may hang below it without counting as children.
    std::vector<std::string> attachments;
    /// The kind of a graph that starts with this node.
    GraphKind rootOf = GraphKind::BehaviourTree;
    /// For a caption that a pattern cannot give. It returns the pattern to use.
    std::string (*chooseCaption)(const Fields& fields) = nullptr;
    std::unique_ptr<Node> (*create)(NodeSetup& setup) = nullptr;

    std::size_t maxChildren() const;
    /// In words: "no children", "only one child".
    std::string childLimit() const;
    bool attaches(const NodeType& child) const;
    /// Whether it runs one of the project's custom nodes, which its field "node" names.
    bool isCustom() const { return descriptor.id.starts_with("custom_"); }
    /// Whether it runs the graph that its field "graph" names.
    bool runsGraph() const { return descriptor.id == subgraphType || descriptor.id == planType; }
    /// Whether it acts itself, rather than by running a graph.
    bool isAction() const { return kind == NodeKind::Action && !runsGraph(); }
    /// `nameOf` gives the name of what a reference field refers to.
    std::string captionFor(const Fields& fields,
                           const std::function<std::string(const FieldDescriptor&)>& nameOf) const;
};

/// A bindable time in seconds.
FieldDescriptor durationField(std::string id, std::string label, std::string help, double seconds);
/// A list of effects, such as ammo -= 1.
FieldDescriptor effectsField(std::string id, std::string label, std::string help);

template <class T>
std::unique_ptr<Node> createNode(NodeSetup& setup) {
    return std::make_unique<T>(setup);
}

/// The node types and the facts that a project or a bundle may use.
class NodeCatalog {
public:
    NodeCatalog(std::vector<NodeType> types, std::vector<Fact> facts)
        : m_types(std::move(types)), m_facts(std::move(facts)) {}

    const NodeType* find(std::string_view id) const;
    const std::vector<NodeType>& types() const { return m_types; }
    const std::vector<Fact>& facts() const { return m_facts; }

    /// Why `child` cannot go under `parent`, which is null for a root: "belongs under a State".
    std::optional<std::string> whyMisplaced(const NodeType& child, const NodeType* parent) const;

private:
    std::vector<NodeType> m_types;
    std::vector<Fact> m_facts;
};

/// The nodes that need no world.
std::vector<NodeType> brainNodeTypes();

} // namespace sandtable
