#pragma once

#include "brain/FieldCompiler.h"

namespace sandtable {

/// The node type that runs the project's custom nodes of one kind.
NodeType describeCustomNode(NodeKind kind);
/// That type's id, for a custom node whose "kind" field holds `kind`.
std::string customTypeFor(const Fields& declaration);

/// What is wrong with a custom node's stand-in. The nodes that use it do not report that again.
Findings checkStandIn(const CustomNodeDefinition& definition, Symbols& symbols);

} // namespace sandtable
