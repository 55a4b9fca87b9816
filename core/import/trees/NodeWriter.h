#pragma once

#include "import/trees/TreeFiles.h"
#include "import/trees/ValueWriter.h"

namespace sandtable {

/// Turns one graph's nodes into BehaviorTree.CPP's.
class NodeWriter {
public:
    /// It adds to `models` and `warnings`.
    NodeWriter(const Project& project, const WrittenTrees& trees, Id graph,
               std::map<std::string, XmlModel>& models, Problems& warnings)
        : m_project(project), m_trees(trees), m_id(std::move(graph)),
          m_graph(*project.graphs.at(m_id)), m_values(project, trees, m_id), m_models(models),
          m_warnings(warnings) {}

    XmlNode write(const Id& node);

private:
    /// False if the library has nothing that does the same.
    bool writeTwin(const GraphNode& node, const Fields& fields, XmlNode& written);
    bool writeLeaf(const GraphNode& node, const Fields& fields, XmlNode& written);
    bool writeChoice(const GraphNode& node, const Fields& fields, XmlNode& written);
    void writePorts(const Id& node, const Table& ports, const TypeDescriptor& descriptor,
                    XmlNode& written);
    void rewriteBranches(const GraphNode& parent, XmlNode& written);
    void writeForeign(const Id& node, const Fields& fields, XmlNode& written);

    void warn(const Id& node, std::string_view cause);

    const Project& m_project;
    const WrittenTrees& m_trees;
    Id m_id;
    const Graph& m_graph;
    ValueWriter m_values;
    std::map<std::string, XmlModel>& m_models;
    Problems& m_warnings;
    std::set<Id> m_written{m_graph.root}; ///< A draft may have cycles.
};

/// With no character that the library forbids in a name.
std::string xmlNameFor(std::string_view name);
/// The ports among `keys`, which `descriptor` describes.
std::map<std::string, XmlPort> modelPortsOf(const Project& project, const Table& keys,
                                            const TypeDescriptor& descriptor);

} // namespace sandtable
