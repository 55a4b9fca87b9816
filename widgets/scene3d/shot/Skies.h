#pragma once

#include "widgets/level/TileCache.h"
#include "widgets/scene3d/shot/Shot.h"

namespace sandtable {

// For a level that has none of its own.
Sky plainSky();
Lamp plainSun();

Sky skyOf(const Fields& appearance, TileCache& pictures);

} // namespace sandtable
