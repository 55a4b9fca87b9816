#pragma once

#include "import/trees/TreeWriter.h"
#include "project/NodeTypes.h"
#include "project/files/ProjectText.h"
#include "tests/support/ForeignFiles.h"

namespace sandtable {

/// "type[field=value port:value kept~text](children)"
inline std::string outlineOf(const Project& project, const Graph& graph, const Id& id) {
    const GraphNode& node = graph.nodes.at(id);
    std::vector<std::string> details;
    for (const auto& [mark, properties] :
         {std::pair{'=', &node.fields}, {':', &node.ports}, {'~', &node.kept}}) {
        for (const auto& [name, value] : properties->values) {
            details.push_back(fmt::format("{}{}{}", name, mark, quotedText(value)));
        }
    }
    std::vector<std::string> children(node.children.size());
    std::ranges::transform(node.children, children.begin(),
                           [&](const Id& child) { return outlineOf(project, graph, child); });
    return (customNodeIn(node.type).empty() ? node.type : offerFor(project, node.type).label) +
           (details.empty() ? "" : fmt::format("[{}]", fmt::join(details, " "))) +
           (children.empty() ? "" : fmt::format("({})", fmt::join(children, " ")));
}

inline std::string outlineOf(const Importing& importing, const std::string& name = "Main") {
    const Graph& graph = *importing.project.graphs.at(importing.object(ObjectKind::Graph, name).id);
    return outlineOf(importing.project, graph, graph.root);
}

/// The text of every graph, and of the settings.
inline std::string graphFilesOf(Project project) {
    project.imports.clear();
    std::string text;
    for (const auto& [path, bytes] : writeProject(project)) {
        text += path + bytes;
    }
    return text;
}

/// In a new project.
inline Project writtenAndImported(const Project& project) {
    Importing again;
    again.bringIn("again.xml", writeTreeXml(project, {}).text);
    return again.project;
}

} // namespace sandtable
