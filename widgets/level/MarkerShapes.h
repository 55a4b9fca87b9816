#pragma once

#include "widgets/level/Viewport.h"

#include <QPolygonF>

namespace sandtable {

/// On screen. Empty for a point.
QPolygonF outlineOfMarker(const Viewport& view, const Fields& marker);

/// A shape with no type is only scenery, and is known by its outline or its picture.
inline bool hasPin(const Fields& marker) {
    return marker.get<std::string>("shape") == "point" || !marker.get<Id>("type").empty();
}

} // namespace sandtable
