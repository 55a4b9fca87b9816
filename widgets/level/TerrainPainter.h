#pragma once

#include "nav/NavMeshData.h"
#include "widgets/level/Viewport.h"

class QPainter;

namespace sandtable {

/// Floors, the grid, and walls with their edges and shadows. Costs no more than the view's pixels.
void paintTerrain(QPainter& painter, const Viewport& view, const Terrain& terrain);

/// Draws nothing, and returns false, if the view holds too many polygons to tell apart.
bool paintNavMesh(QPainter& painter, const Viewport& view, const NavMeshData& mesh);

} // namespace sandtable
