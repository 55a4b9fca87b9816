#pragma once

#include "widgets/level/draw/DebugDraw.h"
#include "widgets/scene3d/shot/Shot.h"

namespace sandtable {

/// Draws overlays in perspective: shapes become triangles of a shot, which its solids can hide.
class SpatialDraw final : public DebugDraw {
public:
    /// `shot` has its camera, its bounds, its cutaway and its terrain.
    SpatialDraw(QPainter& painter, Shot& shot);

    bool isFlat() const override { return false; }
    QSizeF size() const override { return m_camera.size; }
    QPointF toScreen(const Vec3& point) const override { return m_camera.toScreen(point); }
    double scaleAt(const Vec3& point) const override { return m_camera.scaleAt(point); }
    bool shows(const Vec3& point, double margin) const override {
        return m_frustum.touches(point, margin);
    }
    Box reach() const override;
    double presenceAt(double height) const override { return m_shot.cutaway.keeps(height) ? 1 : 0; }
    double exposureAt(const Vec3& point) const override;

    void lines(std::span<const Vec3> ends) override;
    void polyline(std::span<const Vec3> points) override;
    /// One that is not convex is not filled.
    void polygon(std::span<const Vec3> corners) override;
    void fan(std::span<const Vec3> corners, double radius, const QColor& inner,
             const QColor& outer) override;
    void circle(const Vec3& centre, double radius) override;
    void block(const Block& block) override;
    void solid(const Shape& shape, const Transform& place) override;

private:
    glm::dvec4 project(const Vec3& point) const;
    /// Nothing if the painter's pen draws none.
    std::optional<InkVertex> stroke() const;
    /// `along` counts the pixels drawn so far, so that dashes go on round a corner.
    void segment(InkVertex vertex, const Vec3& from, const Vec3& to, double& along);
    void fill(std::span<const Vec3> corners, const std::function<QColor(const Vec3&)>& colourAt);
    void wireBox(const Vec3& size, const Transform& place);
    void wireCapsule(const Vec3& size, const Transform& place);

    Shot& m_shot;
    const Camera& m_camera;
    Mat4 m_toClip;
    Frustum m_frustum;
};

} // namespace sandtable
