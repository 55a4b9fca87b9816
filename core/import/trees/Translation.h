#pragma once

#include "import/trees/TreeModels.h"
#include "import/trees/TreeScope.h"

namespace sandtable {

/// Our nodes for one of theirs, before they have ids.
struct Branch {
    GraphNode node;
    std::vector<Branch> children;
};

inline Branch branchOf(std::string type, Values fields = {}, std::vector<Branch> children = {}) {
    return {{.type = std::move(type), .fields = {std::move(fields)}}, std::move(children)};
}

/// A graph that a SubTree runs.
struct Callee {
    Id graph;
    PortShapes ports;
    bool isOurs = false; ///< The project has it, and the files do not.
};

/// What the steps of translating one tree share.
struct Translation {
    Draft& draft;
    TreeScope& scope;
    TreeKeys& keys;
    TreeModels& models;
    const std::map<std::string, Callee>& callees;
    bool approximatesSkips = false;
};

/// `isUnguarded` says that a condition above it does nothing here. Its own are then kept too, or
/// they would change keys where the source has them skipped.
Branch translateNode(const Translation& translation, const XmlNode& source,
                     std::string_view parentType = {}, bool isUnguarded = false);

/// One of the library's nodes, which takes `children`. Nothing, with those left alone, if its
/// attributes cannot be translated. Those that it has used are taken out of `attributes`.
std::optional<Branch> translateBuiltIn(const Translation& translation, const XmlNode& source,
                                       std::map<std::string, std::string>& attributes,
                                       std::vector<Branch>& children);

/// Puts nodes round a branch, for one pre- or postcondition.
using Wrapper = std::function<Branch(Branch)>;

/// For a node's conditions, from the innermost. It translates all or none, since one without the
/// others would mislead.
std::optional<std::vector<Wrapper>> translateConditions(const Translation& translation,
                                                        const XmlNode& source,
                                                        std::string_view parentType);

/// One node, or a Sequence of several.
Branch inSequence(const std::vector<GraphNode>& nodes);

} // namespace sandtable
