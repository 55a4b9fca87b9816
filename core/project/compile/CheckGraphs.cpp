#include "base/Limits.h"
#include "brain/CompiledGraph.h"
#include "project/GraphWalk.h"
#include "project/compile/Resolve.h"
#include "project/compile/Validators.h"

#include <fmt/format.h>

#include <set>

namespace sandtable {
namespace {

class GraphChecker {
public:
    GraphChecker(const Project& project, const Id& graph, Problems& problems)
        : m_project(project), m_id(graph), m_graph(*project.graphs.at(graph)),
          m_problems(problems) {}

    void check(const KeyTable& keys) {
        checkRoot();
        checkWires();
        checkPlaces();
        const GraphDefinition definition = resolveGraph(m_project, m_id);
        const CompiledGraph compiled(definition, keys);
        for (const NodeFault& fault : compiled.faults()) {
            report(definition.nodes[fault.node].id, Severity::Error, fault.code, fault.cause);
        }
    }

private:
    void checkRoot() {
        const ObjectRef object{ObjectKind::Graph, m_id};
        if (m_graph.nodes.empty()) {
            m_problems.push_back(problemWith(m_project, object, Severity::Warning, "graph.empty",
                                             "is empty, so its actors will stand still"));
        } else if (!m_graph.nodes.contains(m_graph.root)) {
            m_problems.push_back(problemWith(m_project, object, Severity::Error, "graph.no_root",
                                             "has no node to start from",
                                             "Select one and choose Start Here."));
        } else if (m_graph.nodes.size() > limits::graphNodes) {
            m_problems.push_back(problemWith(
                m_project, object, Severity::Error, "limit.graph_nodes",
                fmt::format("has more than the limit of {} nodes", limits::graphNodes)));
        }
    }

    void checkWires() {
        std::set<Id> parented{m_graph.root};
        for (const auto& [id, node] : m_graph.nodes) {
            if (standardNodes().find(node.type) == nullptr) {
                report(id, Severity::Error, "node.unknown_type",
                       fmt::format("is of the unknown type \"{}\"", node.type),
                       "Delete it, or use a Sandtable that has this type.");
            }
            for (const Id& child : node.children) {
                if (!m_graph.nodes.contains(child)) {
                    report(id, Severity::Error, "node.missing_child",
                           fmt::format("has a child \"{}\" that does not exist", child.text()));
                } else if (!parented.insert(child).second) {
                    report(child, Severity::Error, "node.second_parent",
                           "has more than one way into it", "Disconnect it, and wire it again.");
                }
            }
        }
    }

    void checkPlaces() {
        for (const NodeVisit& visit : walkAll(m_graph)) {
            if (visit.depth == limits::graphDepth) {
                report(visit.id, Severity::Error, "limit.graph_depth",
                       fmt::format("nests deeper than the limit of {}", limits::graphDepth));
            } else if (!visit.parent && visit.id != m_graph.root) {
                report(visit.id, Severity::Warning, "node.loose",
                       "is not connected to the start, so it never runs");
            }
        }
    }

    void report(const Id& node, Severity severity, std::string code, std::string_view cause,
                std::string fix = {}) {
        m_problems.push_back(problemWith(m_project, {ObjectKind::Node, node, m_id}, severity,
                                         std::move(code), cause, std::move(fix)));
    }

    const Project& m_project;
    const Id& m_id;
    const Graph& m_graph;
    Problems& m_problems;
};

} // namespace

void checkGraphs(const Project& project, Problems& problems) {
    const KeyTable keys(resolveTable(project, ObjectKind::Key));
    for (const auto& [id, graph] : project.graphs) {
        GraphChecker(project, id, problems).check(keys);
    }
}

} // namespace sandtable
