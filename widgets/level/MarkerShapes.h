#pragma once

#include "base/Descriptor.h"

namespace sandtable {

/// Empty for a point.
std::vector<Vec3> outlineOfMarker(const Fields& marker);

/// A shape with no type is only scenery, and is known by its outline or its picture.
inline bool hasPin(const Fields& marker) {
    return marker.get<std::string>("shape") == "point" || !marker.get<Id>("type").empty();
}

} // namespace sandtable
