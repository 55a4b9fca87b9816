#pragma once

#include "brain/GameNode.h"
#include "brain/Library.h"
#include "sandtable/sandtable.h"

namespace sandtable {

class Run;

inline constexpr std::size_t mostNodeState = 4096;

/// Calls the game's code for a custom node. All four must outlive it.
std::shared_ptr<const GameNode> makeBoundNode(Run& run, const st_node_def& code,
                                              const CustomNodeDefinition& declared,
                                              const BrainLibrary& library);

} // namespace sandtable
