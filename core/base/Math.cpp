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

Vec3 launchVelocity(const Vec3& offset, double speed, double gravity) {
    const double across = glm::length(onGround(offset));
    if (gravity <= 0 || across < 1e-9) {
        return offset * (speed / std::max(glm::length(offset), 1e-9));
    }
    const double squared = speed * speed;
    const double slack =
        (squared * squared) - (gravity * ((gravity * across * across) + (2 * offset.y * squared)));
    const double slope = slack < 0 ? 1.0 : (squared - std::sqrt(slack)) / (gravity * across);
    return glm::normalize(atHeight(onGround(offset) / across, slope)) * speed;
}

} // namespace sandtable
