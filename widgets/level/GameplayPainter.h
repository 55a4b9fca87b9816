#pragma once

#include "widgets/level/LevelScene.h"
#include "widgets/level/draw/DebugDraw.h"

namespace sandtable {

/// Slots and queues, which go under the actors.
void paintSlots(DebugDraw& draw, const LevelScene& scene);
/// While playing: shots, blasts, and the stocks that are to be shown.
void paintGameplay(DebugDraw& draw, const LevelScene& scene);

} // namespace sandtable
