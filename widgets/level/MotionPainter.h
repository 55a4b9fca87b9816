#pragma once

#include "widgets/level/LevelScene.h"
#include "widgets/level/draw/DebugDraw.h"

namespace sandtable {

/// While playing, the selected actor's velocity, steering force, path and neighbours.
void paintMotion(DebugDraw& draw, const Frame& frame);

} // namespace sandtable
