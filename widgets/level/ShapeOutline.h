#pragma once

#include "physics/Shape.h"
#include "widgets/level/Viewport.h"

#include <QPainterPath>

namespace sandtable {

/// What a shape covers, seen from above, in pixels. A large mesh is drawn as its hull.
QPainterPath outlineOf(const Viewport& view, const Shape& shape, const Transform& place);

/// The face of a box that looks up the most.
QPolygonF topFaceOf(const Viewport& view, const Vec3& size, const Transform& place);

} // namespace sandtable
