#include "widgets/level/MarkerShapes.h"

#include "nav/Markup.h"

namespace sandtable {

std::vector<Vec3> outlineOfMarker(const Fields& marker) {
    const auto& shape = marker.get<std::string>("shape");
    const std::vector<Value>& corners = marker.get<ValueList>("corners").items;
    const Block block = blockOf(marker);
    std::vector<Vec3> outline;
    const auto add = [&](const Vec3& share) {
        outline.push_back(block.place.toLevel(share * block.size));
    };
    if (shape == "ellipse") {
        for (int degrees = 0; degrees < 360; degrees += 6) {
            add(directionOf(degrees) / 2.0);
        }
    } else if (shape == "polygon" && !corners.empty()) {
        for (const Value& corner : corners) {
            add(std::get<Vec3>(corner) * Vec3(1, 1, marker.get<bool>("mirrored") ? -1 : 1));
        }
    } else if (shape != "point") {
        std::ranges::copy(block.footprint(), std::back_inserter(outline));
    }
    return outline;
}

} // namespace sandtable
