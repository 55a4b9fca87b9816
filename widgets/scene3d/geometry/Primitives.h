#pragma once

#include "bundle/looks/Appearance.h"
#include "widgets/scene3d/geometry/Geometry.h"

namespace sandtable {

/// One shape: for a few, for hundreds and for thousands.
using Details = std::array<GeometryPointer, 3>;

/// A character, a box or a sphere that fills a metre's cube round its origin.
Details primitiveOf(Form form);

} // namespace sandtable
