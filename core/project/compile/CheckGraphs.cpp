#include "brain/CompiledGraph.h"
#include "brain/CustomNodes.h"
#include "project/GraphWalk.h"
#include "project/NodeTypes.h"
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

    void check(const GraphDefinition& definition, const Findings& findings) {
        checkRoot();
        checkWires();
        checkPlaces();
        for (const Fault& fault : findings.faults) {
            // The check of every object's fields has reported those.
            if (fault.code != missingReferenceCode) {
                report(definition.nodes[fault.node].id, fault.severity, fault.code, fault.cause);
            }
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
        }
    }

    void checkWires() {
        std::set<Id> parented{m_graph.root};
        std::vector<Id> disabled;
        for (const auto& [id, node] : m_graph.nodes) {
            if (node.disabled) {
                disabled.push_back(id);
            }
        }
        const std::vector<Id> absent = branchOf(m_graph, disabled);
        for (const auto& [id, node] : m_graph.nodes) {
            if (findNodeType(m_project, node.type) == nullptr &&
                std::ranges::count(absent, id) == 0) {
                report(id, Severity::Error, "node.unknown_type",
                       fmt::format("is of the unknown type \"{}\"", node.type),
                       customNodeIn(node.type).empty()
                           ? "Delete or disable it, or use a Sandtable that has this type."
                           : "Delete it, change its type, or bring back its custom node.");
            }
            for (const Id& child : node.children) {
                if (child.empty()) {
                    report(id, Severity::Error, "node.empty_branch",
                           "has an empty branch before its last one",
                           "Wire a node to it, which will take that place.");
                } else if (!m_graph.nodes.contains(child)) {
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
            if (!visit.parent && visit.id != m_graph.root && !m_graph.nodes.at(visit.id).disabled) {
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

std::map<Id, Needs> checkGraphs(const Project& project, const BrainLibrary& library,
                                Problems& problems) {
    Symbols symbols(library, standardNodes());
    for (const CustomNodeDefinition& node : library.customNodes) {
        for (const Fault& fault : checkStandIn(node, symbols).faults) {
            problems.push_back(problemWith(project, {ObjectKind::CustomNode, node.id},
                                           fault.severity, fault.code, fault.cause));
        }
    }
    Findings uses;
    std::map<Id, Needs> needs;
    for (const GraphDefinition& graph : library.graphs) {
        const CompiledGraph compiled(graph, symbols);
        const Findings& findings = compiled.findings();
        GraphChecker(project, graph.id, problems).check(graph, findings);
        uses.keysRead.insert(findings.keysRead.begin(), findings.keysRead.end());
        uses.keysWritten.insert(findings.keysWritten.begin(), findings.keysWritten.end());
        needs[graph.id] = findings.needs;
    }
    // What could not be compiled may be just what uses a key.
    if (!hasErrors(problems)) {
        checkKeyUses(project, library, uses, problems);
    }
    return needs;
}

} // namespace sandtable
