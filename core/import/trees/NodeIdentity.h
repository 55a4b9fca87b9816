#pragma once

#include "project/Project.h"

namespace sandtable {

/// Gives the nodes of a tree that is imported again the ids that they had in `last`. The files have
/// none, so a node is known among its siblings by its whole branch, or else by its own values, or
/// else by its type and name.
void keepNodeIds(Graph& graph, const Graph& last);

} // namespace sandtable
