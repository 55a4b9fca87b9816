#include "widgets/scene3d/Camera.h"

#include <glm/gtc/matrix_transform.hpp>

namespace sandtable {

Frustum::Frustum(const Mat4& toClip) {
    const Mat4 rows = glm::transpose(toClip);
    for (int side = 0; side < 6; ++side) {
        const glm::dvec4 plane = rows[3] + (rows[side / 2] * (side % 2 == 0 ? 1.0 : -1.0));
        m_planes[side] = plane / glm::length(Vec3(plane));
    }
}

bool Frustum::touches(const Vec3& centre, double radius) const {
    return std::ranges::all_of(m_planes, [&](const glm::dvec4& plane) {
        return glm::dot(Vec3(plane), centre) + plane.w >= -radius;
    });
}

bool Frustum::touches(const Box& box) const {
    return std::ranges::all_of(m_planes, [&](const glm::dvec4& plane) {
        const Vec3 deepest = glm::mix(box.min, box.max, glm::greaterThan(Vec3(plane), Vec3(0.0)));
        return glm::dot(Vec3(plane), deepest) + plane.w >= 0;
    });
}

Mat4 Camera::toClip(const Vec3& origin) const {
    return glm::perspective(2 * std::atan(spread), size.width() / size.height(), nearest,
                            furthest) *
           glm::lookAt(eye() - origin, eye() - origin + forward(), up());
}

QPointF Camera::toScreen(const Vec3& point) const {
    constexpr double outside = -1e5;
    const Vec3 own = place.toOwn(point);
    if (own.x < nearest) {
        return {outside, outside};
    }
    const double scale = size.height() / (2 * spread * own.x);
    return {std::clamp((size.width() / 2) + (own.z * scale), outside, -outside),
            std::clamp((size.height() / 2) - (own.y * scale), outside, -outside)};
}

Vec3 Camera::rayThrough(const QPointF& pixel) const {
    const double step = 2 * spread / size.height();
    return glm::normalize(place.rotation * Vec3(1.0, ((size.height() / 2) - pixel.y()) * step,
                                                (pixel.x() - (size.width() / 2)) * step));
}

std::optional<Vec3> Camera::pointOnPlane(const QPointF& pixel, const Vec3& point,
                                         const Vec3& normal) const {
    const Vec3 ray = rayThrough(pixel);
    const double distance = glm::dot(point - eye(), normal) / glm::dot(ray, normal);
    return distance > 0 && distance < furthest ? std::optional(eye() + (ray * distance))
                                               : std::nullopt;
}

Quat turnedBy(double facing, double pitch) {
    return turnTowards(directionOf(facing)) * glm::angleAxis(glm::radians(pitch), Vec3(0, 0, 1));
}

} // namespace sandtable
