#include "base/Shapes.h"

namespace sandtable {

Stretch Box::partOf(const Vec3& from, const Vec3& to) const {
    Stretch inside;
    for (int axis = 0; axis < 3; ++axis) {
        inside.keepBelow(from[axis] - max[axis], to[axis] - from[axis]);
        inside.keepBelow(min[axis] - from[axis], from[axis] - to[axis]);
    }
    return inside;
}

std::array<Vec3, 4> Block::footprint() const {
    const Vec3 half = size / 2.0;
    return {place.toLevel({-half.x, 0.0, -half.z}), place.toLevel({half.x, 0.0, -half.z}),
            place.toLevel({half.x, 0.0, half.z}), place.toLevel({-half.x, 0.0, half.z})};
}

Box Block::bounds() const {
    Box box;
    for (const Vec3& corner : footprint()) {
        box.include(corner);
    }
    box.max.y += size.y;
    return box;
}

} // namespace sandtable
