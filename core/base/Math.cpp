#include "base/Math.h"

#include "sandtable/steering.h"

namespace sandtable {

Vec3 turnedTowards(const Vec3& forward, const Vec3& offset, double mostDegrees) {
    constexpr double tooCloseToFace = 0.01;
    const double distance = glm::length(onGround(offset));
    if (distance <= tooCloseToFace) {
        return forward;
    }
    const steering::Vector heading = steering::turned(
        {forward.x, forward.z}, {offset.x / distance, offset.z / distance}, mostDegrees);
    return {heading.x, 0.0, heading.z};
}

} // namespace sandtable
