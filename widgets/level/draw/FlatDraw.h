#pragma once

#include "widgets/level/LevelScene.h"
#include "widgets/level/Viewport.h"
#include "widgets/level/draw/DebugDraw.h"

namespace sandtable {

/// Draws overlays from above, straight onto the painter.
class FlatDraw final : public DebugDraw {
public:
    FlatDraw(QPainter& painter, const Viewport& view, const LevelScene& scene)
        : DebugDraw(painter), m_view(view), m_scene(scene) {}

    bool isFlat() const override { return true; }
    QSizeF size() const override { return m_view.size; }
    QPointF toScreen(const Vec3& point) const override { return m_view.toScreen(point); }
    double scaleAt(const Vec3& /*point*/) const override { return m_view.scale; }
    bool shows(const Vec3& point, double margin) const override {
        return m_view.shows(onGround(point), margin);
    }
    Box reach() const override;
    double presenceAt(double height) const override {
        return m_scene.isOnStorey(height) ? 1.0 : faint;
    }

    void lines(std::span<const Vec3> ends) override { painter().drawLines(project(ends)); }
    void polyline(std::span<const Vec3> points) override {
        painter().drawPolyline(project(points));
    }
    void polygon(std::span<const Vec3> corners) override {
        painter().drawPolygon(project(corners));
    }
    void fan(std::span<const Vec3> corners, double radius, const QColor& inner,
             const QColor& outer) override;
    void circle(const Vec3& centre, double radius) override { dot(centre, radius * m_view.scale); }
    void block(const Block& block) override { polygon(block.footprint()); }
    void solid(const Shape& shape, const Transform& place) override;

private:
    QPolygonF project(std::span<const Vec3> points) const;

    const Viewport& m_view;
    const LevelScene& m_scene;
};

} // namespace sandtable
