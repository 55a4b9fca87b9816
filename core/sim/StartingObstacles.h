#pragma once

#include "bundle/LevelDefinition.h"

namespace sandtable {

/// Where the actor is cut out of the navmesh at the start, if it is.
std::optional<Block> obstacleOf(const ActorDefinition& actor);
std::vector<Block> startingObstacles(const LevelDefinition& level);

} // namespace sandtable
