#pragma once

#include "import/draft/Draft.h"
#include "import/sources/XmlFile.h"

namespace sandtable {

// BehaviorTree.CPP's XML as plain data, in version 4's terms whichever it was.

struct XmlNode {
    std::string type; ///< "SubTree" for a call, however it was written.
    std::string name;
    std::string kind;   ///< Ours, if its tag gave one: "condition".
    std::string callee; ///< Of a SubTree.
    bool autoremaps = false;
    std::map<std::string, std::string> attributes; ///< Its ports and its conditions.
    std::vector<XmlNode> children;
    SourcePlace place;
};

struct XmlTree {
    std::string name;
    FilePath file;
    std::vector<XmlNode> roots; ///< One; or none, if it is called but not defined.
    SourcePlace place;
};

struct XmlPort {
    std::string direction; ///< Ours: "in", "out" or "in_out".
    std::string type;      ///< A C++ name, or empty.
    std::optional<std::string> initial;
    std::string help;
};

/// An entry of TreeNodesModel.
struct XmlModel {
    std::string kind; ///< Ours, or "subgraph".
    std::string help;
    std::map<std::string, XmlPort> ports;
    SourcePlace place;
};

struct TreeFiles {
    std::map<std::string, XmlTree> trees;
    std::vector<std::string> order; ///< The main tree first, and each before those that it calls.
    std::map<std::string, XmlModel> models;
};

/// With all that it includes. Refuses a cycle of includes or of subtrees, and a tree past a limit.
TreeFiles readTreeFiles(Draft& draft, const XmlFile& xml);

/// Fills `files.order`, and refuses as above.
void orderTrees(TreeFiles& files, const std::string& main);

/// The key in "{key}", if that is what `text` is.
std::optional<std::string> keyIn(std::string_view text);

template <class Node, class Visit>
void forEachNode(Node& node, const Visit& visit) {
    visit(node);
    for (auto& child : node.children) {
        forEachNode(child, visit);
    }
}

} // namespace sandtable
