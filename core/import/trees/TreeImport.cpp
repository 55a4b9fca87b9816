#include "import/trees/TreeImport.h"

#include "base/CommonFields.h"
#include "brain/Declarations.h"
#include "import/trees/NodeIdentity.h"
#include "import/trees/Translation.h"
#include "project/GraphLayout.h"
#include "project/KeyTypes.h"
#include "project/NodeTypes.h"
#include "project/compile/Validators.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

bool hasSkips(const TreeFiles& files) {
    bool has = false;
    for (const auto& [name, tree] : files.trees) {
        for (const XmlNode& root : tree.roots) {
            forEachNode(root, [&](const XmlNode& node) {
                has |= node.attributes.contains("_skipIf") || node.attributes.contains("_while");
            });
        }
    }
    return has;
}

Callee calleeInProject(const Project& project, const Id& id, Typing& typing) {
    Callee callee{.graph = id, .isOurs = true};
    for (const auto& [key, entry] : project.graphs.at(id)->keys) {
        const Fields fields = withDefaults(localKeyDescriptor(), entry.properties);
        if (const auto& direction = fields.get<std::string>("port"); direction != "none") {
            const PortShape& port = callee.ports[entry.name] = {
                direction, fmt::format("graph {}\n{}", id.text(), entry.name)};
            typing.fix(port.slot, typeOfEntry(project, fields).value_or(ValueType()));
        }
    }
    return callee;
}

/// A tree that the files call but do not define may be one of the project's.
Callee calleeFor(Draft& draft, const XmlTree& tree, Typing& typing) {
    if (tree.roots.empty()) {
        for (const auto& [id, graph] : draft.project().graphs) {
            if (graph->name == tree.name && !graph->nodes.empty()) {
                return calleeInProject(draft.project(), id, typing);
            }
        }
        draft.warn(
            tree.place, "import.tree",
            fmt::format(
                "The tree \"{}\" is not in the files or the project, so it is an empty graph.",
                tree.name),
            "Import its file first, or build it here.");
    }
    return {draft.addDocument(ObjectKind::Graph, {tree.file, tree.name}, tree.name).id};
}

/// A node's id follows from its parent's, its type and its name, so that two imports agree.
Id addBranch(Draft& draft, Graph& graph, Branch& branch, Id id, const SourcePlace& place) {
    GraphNode& node = graph.nodes[id] = std::move(branch.node);
    if (const NodeType* type = standardNodes().find(node.type)) {
        node.fields = draft.fit(type->descriptor, node.fields.values, place);
    }
    std::map<std::string, int> counts;
    for (Branch& child : branch.children) {
        const Id called = calledGraph(child.node);
        const std::string key = fmt::format("{}\n{}\n{}\n{}", id.text(), child.node.type,
                                            called.text(), child.node.name);
        node.children.push_back(addBranch(
            draft, graph, child, stableId(fmt::format("{}\n{}", key, counts[key]++)), place));
    }
    return id;
}

/// Such as a decorator with no child, which the format's own library refuses too.
void warnOfErrors(Draft& draft, const Project& project) {
    const std::vector<std::string> files = documentFiles(draft.made());
    for (const Problem& problem : validate(project)) {
        if (problem.severity == Severity::Error && std::ranges::count(files, problem.file) > 0) {
            draft.warn(draft.place(), "import.invalid", problem.message,
                       "It cannot run until that is mended.");
        }
    }
}

} // namespace

void importTrees(Draft& draft, const XmlFile& xml) {
    const TreeFiles files = readTreeFiles(draft, xml);
    Typing typing;
    TreeModels models(draft, files, typing);
    TreeKeys keys(draft, files, typing);
    std::map<std::string, Callee> callees;
    for (const std::string& name : files.order) {
        callees[name] = calleeFor(draft, files.trees.at(name), typing);
    }
    const bool approximatesSkips =
        hasSkips(files) && draft.ask(boolField("approximate_skips", "Approximate skips",
                                               "Translate _skipIf and _while: a skipped node fails "
                                               "under a Fallback, and otherwise succeeds.",
                                               false)) == Value(true);
    const auto translate = [&](const XmlTree& tree, bool isSurvey) {
        draft.stopIfCancelled();
        TreeScope scope(tree.name, keys, typing, isSurvey);
        return translateNode({draft, scope, keys, models, callees, approximatesSkips},
                             tree.roots.front());
    };
    for (const std::string& name : files.order) {
        if (const XmlTree& tree = files.trees.at(name); !tree.roots.empty()) {
            translate(tree, true);
        }
    }
    keys.settle();
    for (auto& [name, callee] : callees) {
        callee.ports = callee.isOurs ? callee.ports : keys.portsOf(name);
    }
    for (const auto& [name, callee] : callees) {
        if (callee.isOurs) {
            continue;
        }
        Graph& graph = draft.made().graphs.at(callee.graph).edit();
        graph.keys = keys.ownKeysOf(name);
        if (const XmlTree& tree = files.trees.at(name); !tree.roots.empty()) {
            Branch root = translate(tree, false);
            graph.root = addBranch(draft, graph, root, stableId("root"), tree.place);
            if (Project last;
                recallFile(draft.project(), fileOf(draft.made(), {ObjectKind::Graph, callee.graph}),
                           last)) {
                keepNodeIds(graph, *last.graphs.at(callee.graph));
            }
            graph.layout = tidyLayout(graph);
        }
    }
    models.declare();
    draft.afterMerging([&draft](Project& project) {
        refitPorts(draft, project);
        warnOfErrors(draft, project);
    });
}

} // namespace sandtable
