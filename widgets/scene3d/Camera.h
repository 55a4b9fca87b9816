#pragma once

#include "base/Shapes.h"
#include "base/Transform.h"

#include <QPointF>
#include <QSizeF>

namespace sandtable {

using Mat4 = glm::dmat4;

/// What a projection takes in.
class Frustum {
public:
    explicit Frustum(const Mat4& toClip);

    /// It may say so of a ball that is just outside a corner.
    bool touches(const Vec3& centre, double radius) const;
    bool touches(const Box& box) const;

private:
    std::array<glm::dvec4, 6> m_planes{};
};

/// Maps the level, in metres, to a widget's pixels, in perspective.
struct Camera {
    Transform place; ///< It looks along its own +X, as an actor does.
    QSizeF size{1, 1};
    double spread = 0.32; ///< The tangent of half the angle from the top edge to the bottom.
    double nearest = 0.1;
    double furthest = 1000.0;

    const Vec3& eye() const { return place.position; }
    Vec3 forward() const { return place.rotation * Vec3(1, 0, 0); }
    Vec3 up() const { return place.rotation * Vec3(0, 1, 0); }
    Vec3 right() const { return place.rotation * Vec3(0, 0, 1); }
    double spreadAcross() const { return spread * size.width() / size.height(); }

    /// For points that are measured from `origin`.
    Mat4 toClip(const Vec3& origin = Vec3(0.0)) const;
    double depthOf(const Vec3& point) const { return glm::dot(point - eye(), forward()); }
    /// Far outside the view for what is behind it.
    QPointF toScreen(const Vec3& point) const;
    /// Pixels to the metre.
    double scaleAt(const Vec3& point) const {
        return size.height() / (2 * spread * std::max(depthOf(point), nearest));
    }
    /// Of length 1.
    Vec3 rayThrough(const QPointF& pixel) const;
    /// Nothing if the ray leads away from the plane, or meets it too far off to see.
    std::optional<Vec3> pointOnPlane(const QPointF& pixel, const Vec3& point,
                                     const Vec3& normal = {0, 1, 0}) const;
};

/// Facing and pitch are in degrees, as an actor's are.
Quat turnedBy(double facing, double pitch);

} // namespace sandtable
