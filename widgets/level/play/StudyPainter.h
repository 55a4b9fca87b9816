#pragma once

#include "widgets/debug/Study.h"
#include "widgets/level/Legend.h"
#include "widgets/level/Viewport.h"
#include "widgets/level/draw/DebugDraw.h"

namespace sandtable {

// What the debugger draws over the level.

void paintHeat(QPainter& painter, const Viewport& view, const HeatGrid& grid, Heat heat,
               Legend& legend);
/// Both futures, and where each actor would be at `tick` in the one that was given up.
void paintFork(DebugDraw& draw, const ForkReport& fork, std::int64_t tick, Legend& legend);
void paintSightMark(DebugDraw& draw, const SightMark& mark);

} // namespace sandtable
