#pragma once

#include "widgets/level/LevelScene.h"
#include "widgets/level/draw/DebugDraw.h"

namespace sandtable {

void paintRoutes(DebugDraw& draw, const LevelScene& scene);
void paintRoute(DebugDraw& draw, const Route& route, bool loops, bool emphasised);
/// While playing, where actors are going.
void paintPaths(DebugDraw& draw, const LevelScene& scene);

} // namespace sandtable
