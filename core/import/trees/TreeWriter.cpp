#include "import/trees/TreeWriter.h"

#include "brain/Declarations.h"
#include "brain/expression/Tokens.h"
#include "import/trees/BuiltIns.h"
#include "import/trees/NodeWriter.h"
#include "project/Objects.h"

#include <sstream>

namespace sandtable {
namespace {

const char* tagOfKind(const std::string& kind) {
    const std::map<std::string, const char*> tags{{"action", "Action"},
                                                  {"condition", "Condition"},
                                                  {"decorator", "Decorator"},
                                                  {"composite", "Control"},
                                                  {"subgraph", "SubTree"}};
    return tags.at(kind);
}

/// XML cannot hold most control characters at all.
std::string printable(std::string text) {
    std::ranges::replace_if(
        text,
        [](char letter) {
            return static_cast<unsigned char>(letter) < ' ' && letter != '\n' && letter != '\t';
        },
        ' ');
    return text;
}

void setAttribute(pugi::xml_node element, const std::string& name, const std::string& text) {
    element.append_attribute(xmlNameFor(name).c_str()) = printable(text).c_str();
}

void addNode(pugi::xml_node parent, const XmlNode& node,
             const std::map<std::string, XmlModel>& models) {
    constexpr std::array<std::string_view, 6> reserved{"Action",    "Condition", "Control",
                                                       "Decorator", "Root",      "SubTreePlus"};
    const bool isTag = !node.callee.empty() ||
                       (isKeyName(node.type) && std::ranges::count(reserved, node.type) == 0);
    const XmlModel* model = findIn(models, node.type);
    pugi::xml_node element = parent.append_child(
        isTag ? node.type.c_str() : tagOfKind(model != nullptr ? model->kind : "action"));
    if (!isTag || !node.callee.empty()) {
        setAttribute(element, "ID", isTag ? node.callee : node.type);
    }
    if (!node.name.empty()) {
        setAttribute(element, "name", node.name);
    }
    if (node.autoremaps) {
        setAttribute(element, "_autoremap", "true");
    }
    for (const auto& [name, text] : node.attributes) {
        setAttribute(element, name, text);
    }
    for (const XmlNode& child : node.children) {
        addNode(element, child, models);
    }
}

void addModels(pugi::xml_node root, const std::map<std::string, XmlModel>& models) {
    const std::map<std::string, const char*> portTags{
        {"in", "input_port"}, {"out", "output_port"}, {"in_out", "inout_port"}};
    pugi::xml_node list = root.append_child("TreeNodesModel");
    for (const auto& [name, model] : models) {
        if (isTranslatedNode(name)) {
            continue;
        }
        pugi::xml_node element = list.append_child(tagOfKind(model.kind));
        setAttribute(element, "ID", name);
        for (const auto& [port, facts] : model.ports) {
            pugi::xml_node entry = element.append_child(portTags.at(facts.direction));
            setAttribute(entry, "name", port);
            if (!facts.type.empty()) {
                setAttribute(entry, "type", facts.type);
            }
            if (facts.initial) {
                setAttribute(entry, "default", *facts.initial);
            }
            if (!facts.help.empty()) {
                entry.text() = printable(facts.help).c_str();
            }
        }
        if (!model.help.empty()) {
            element.append_child("description").text() = printable(model.help).c_str();
        }
    }
}

void warnOfStartingValues(const Project& project, const Id& graph, Problems& warnings) {
    for (const auto& [id, key] : project.graphs.at(graph)->keys) {
        if (key.properties.values.contains("initial") && !key.properties.values.contains("port")) {
            warnings.push_back(problemWith(project, {ObjectKind::LocalKey, id, graph},
                                           Severity::Warning, "export.tree",
                                           "has a starting value, which the XML cannot hold"));
        }
    }
}

} // namespace

TreeXml writeTreeXml(const Project& project, const Id& main) {
    const WrittenTrees trees(project, main);
    TreeXml xml;
    std::map<std::string, XmlModel> models;
    pugi::xml_document document;
    pugi::xml_node root = document.append_child("root");
    root.append_attribute("BTCPP_format") = "4";
    if (!main.empty()) {
        setAttribute(root, "main_tree_to_execute", xmlNameFor(project.graphs.at(main)->name));
    }
    std::vector<std::pair<std::string, XmlNode>> roots;
    for (const Id& id : trees.graphs()) {
        const Graph& graph = *project.graphs.at(id);
        const std::string name = xmlNameFor(graph.name);
        if (auto ports = modelPortsOf(project, graph.keys, localKeyDescriptor()); !ports.empty()) {
            models[name] = {"subgraph", {}, std::move(ports)};
        }
        if (trees.nodesOf(id).contains(graph.root)) {
            roots.emplace_back(
                name, NodeWriter(project, trees, id, models, xml.warnings).write(graph.root));
        } else {
            xml.warnings.push_back(problemWith(project, {ObjectKind::Graph, id}, Severity::Warning,
                                               "export.tree",
                                               "has no nodes that run, and is left out"));
        }
        warnOfStartingValues(project, id, xml.warnings);
    }
    for (const auto& [name, node] : roots) {
        pugi::xml_node tree = root.append_child("BehaviorTree");
        setAttribute(tree, "ID", name);
        addNode(tree, node, models);
    }
    addModels(root, models);
    std::ostringstream text;
    document.save(text, "  ");
    xml.text = text.str();
    return xml;
}

} // namespace sandtable
