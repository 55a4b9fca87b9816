#pragma once

#include "import/trees/TreeKeys.h"

namespace sandtable {

/// Makes the project's own nodes from the files' models, and from the uses of nodes that no model
/// declares. One that the project already has keeps its stand-in.
class TreeModels {
public:
    TreeModels(Draft& draft, const TreeFiles& files, Typing& typing);

    /// As a graph's node holds it. For a library node that could not be translated, it makes one
    /// with no ports.
    std::string typeFor(const XmlNode& node);
    const PortShapes& portsOf(const std::string& type) const;
    bool isCondition(const XmlNode& node) const;
    /// Once the types of ports are known.
    void declare();

private:
    struct Model {
        Id id;
        std::string kind;
        bool isKindKnown = false;
        bool isDeclared = false;
        PortShapes ports;
        std::set<std::string> settledPorts; ///< Those that stay as the project has them.
        SourcePlace place;
    };

    Model& modelFor(const std::string& name, const SourcePlace& place);
    void adoptProjectNode(const std::string& name, Model& model);
    void noteUse(const XmlNode& node);
    CustomNode nodeFor(const std::string& name, const Model& model);

    Draft& m_draft;
    const TreeFiles& m_files;
    Typing& m_typing;
    std::map<std::string, Model> m_models;
};

/// After models have changed the ports of nodes that other graphs use: converts what those pass,
/// and keeps as text what no longer fits.
void refitPorts(Draft& draft, Project& project);

} // namespace sandtable
