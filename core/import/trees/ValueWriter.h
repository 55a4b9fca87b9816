#pragma once

#include "import/trees/WrittenTrees.h"

namespace sandtable {

/// The library parts the items of a list or a vector with semicolons.
std::string literalFor(const Value& value);

/// Turns the values of one graph's nodes into BehaviorTree.CPP's text. Each function gives nothing
/// for a value that the library cannot express.
class ValueWriter {
public:
    ValueWriter(const Project& project, const WrittenTrees& trees, Id graph)
        : m_project(project), m_trees(trees), m_id(std::move(graph)),
          m_graph(*project.graphs.at(m_id)) {}

    /// "{key}" or a literal.
    std::optional<std::string> attributeFor(const Value& value) const;
    std::optional<std::string> scriptFor(const Value& value) const;
    std::optional<std::string> millisecondsFor(const Value& seconds) const;

private:
    bool isDeclaredKey(const std::string& name) const;

    const Project& m_project;
    const WrittenTrees& m_trees;
    Id m_id;
    const Graph& m_graph;
};

} // namespace sandtable
