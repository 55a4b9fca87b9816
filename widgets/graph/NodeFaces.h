#pragma once

#include "project/Objects.h"
#include "widgets/graph/NodeItem.h"

namespace sandtable {

/// How each node of a graph looks, but for its problems and whether it is selected.
std::map<Id, NodeItem::Face> facesOf(const Project& project, const Id& graph);

/// As a designer reads it: "State machine".
QString labelOf(GraphKind kind);

} // namespace sandtable
