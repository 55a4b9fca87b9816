#pragma once

#include "widgets/level/LevelScene.h"
#include "widgets/level/Viewport.h"

class QPainter;

namespace sandtable {

/// While playing, the selected actor's velocity, steering force, path and neighbours.
void paintMotion(QPainter& painter, const Viewport& view, const Frame& frame);

} // namespace sandtable
