#pragma once

#include "widgets/level/LevelScene.h"
#include "widgets/level/draw/DebugDraw.h"

namespace sandtable {

/// The tree of bounding boxes that rays search in each mesh, placed or an actor's; or if any is
/// selected, in those alone. It goes as deep as can be made out, with a colour for each depth.
void paintBoxTrees(DebugDraw& draw, const LevelScene& scene);

} // namespace sandtable
