#pragma once

#include "terrain/TriangleMesh.h"
#include "widgets/scene3d/geometry/Geometry.h"

namespace sandtable {

/// One for each of its parts, or one if it has none. It is smooth, except across sharp edges.
std::vector<GeometryPointer> geometryOf(const MeshAsset& mesh);

} // namespace sandtable
