#include "agents/Sight.h"

namespace sandtable {

Sight::Sight(const Fields& component)
    : m_range(component.get<double>("range")),
      m_halfAngleCosine(std::cos(glm::radians(component.get<double>("angle") / 2))),
      m_eyeHeight(component.get<double>("eye_height")) {}

bool Sight::sees(const Host& host, const Pose& viewer, const Vec3& target) const {
    if (glm::distance(viewer.position, target) > m_range) {
        return false;
    }
    // Without the margin, rounding hides a target dead behind from a 360 degree cone.
    constexpr double margin = 1e-9;
    const Vec2 offset = onGround(target - viewer.position);
    if (glm::dot(offset, onGround(viewer.forward)) + margin <
        m_halfAngleCosine * glm::length(offset)) {
        return false;
    }
    const Vec3 eye(0.0, m_eyeHeight, 0.0);
    return host.hasLineOfSight(viewer.position + eye, target + eye);
}

} // namespace sandtable
