#pragma once

#include "import/tiled/TiledArt.h"

namespace sandtable {

/// In the pixels of its layer. Empty for a point. An ellipse has a fixed number of corners.
std::vector<Vec2> outlineOf(const TiledObject& object, const TiledMap& map);

/// With those of its tile.
std::vector<Trait> traitsOf(const TiledObject& object);

/// Adds a thing for each of the layer's objects. Their pictures are drawn with `artLayer`.
void addThingsOf(const TiledLayer& layer, const Id& artLayer, const TiledMap& map, double cellSize,
                 TiledArt& art, Draft& draft, std::vector<Thing>& things);

} // namespace sandtable
