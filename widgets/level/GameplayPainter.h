#pragma once

#include "widgets/level/LevelScene.h"
#include "widgets/level/Viewport.h"

class QPainter;

namespace sandtable {

/// Slots and queues, which go under the actors.
void paintSlots(QPainter& painter, const Viewport& view, const LevelScene& scene);
/// While playing: shots, blasts, and the stocks that are to be shown.
void paintGameplay(QPainter& painter, const Viewport& view, const LevelScene& scene);

} // namespace sandtable
