#pragma once

#include "physics/Shape.h"

#include <QPainter>

#include <span>

namespace sandtable {

/// What overlays are drawn through, so that one piece of code serves the top-down view and the 3D
/// one. Shapes are given in the level's space, and take the painter's pen, brush and opacity. In
/// 3D, walls hide them. What is drawn with the painter itself, in pixels, lies over everything.
class DebugDraw {
public:
    /// Of something on a storey that the top-down view does not show.
    static constexpr double faint = 0.35;

    /// It antialiases, and leaves the painter as it found it.
    explicit DebugDraw(QPainter& painter);
    DebugDraw(const DebugDraw&) = delete;
    DebugDraw& operator=(const DebugDraw&) = delete;
    virtual ~DebugDraw();

    QPainter& painter() const { return m_painter; }

    /// Whether it looks straight down, so that heights do not show.
    virtual bool isFlat() const = 0;
    virtual QSizeF size() const = 0;
    /// Far outside the view for what is behind the camera.
    virtual QPointF toScreen(const Vec3& point) const = 0;
    /// Pixels to the metre.
    virtual double scaleAt(const Vec3& point) const = 0;
    /// Whether anything within `margin` metres of the point may be on screen.
    virtual bool shows(const Vec3& point, double margin) const = 0;
    /// Nothing on screen lies outside it, on the ground.
    virtual Box reach() const = 0;
    /// The opacity for something at this height: less than 1 on a storey that is not shown.
    virtual double presenceAt(double height) const = 0;
    bool isPresent(double height) const { return presenceAt(height) == 1; }
    void fadeFor(double height) const { m_painter.setOpacity(presenceAt(height)); }
    /// The opacity for a mark at this point: less than 1 behind a wall.
    virtual double exposureAt(const Vec3& /*point*/) const { return 1.0; }

    /// Each two points are a line.
    virtual void lines(std::span<const Vec3> ends) = 0;
    virtual void polyline(std::span<const Vec3> points) = 0;
    virtual void polygon(std::span<const Vec3> corners) = 0;
    /// From its first corner, where it has the colour `inner`, to `outer` at `radius` from there.
    virtual void fan(std::span<const Vec3> corners, double radius, const QColor& inner,
                     const QColor& outer) = 0;
    /// Level.
    virtual void circle(const Vec3& centre, double radius) = 0;
    /// Its underside is filled.
    virtual void block(const Block& block) = 0;
    virtual void solid(const Shape& shape, const Transform& place) = 0;
    void line(const Vec3& from, const Vec3& to) { lines(std::array{from, to}); }

    /// Its radius is in pixels.
    void dot(const Vec3& point, double radius) const;
    /// Where a direction at a point leads on screen. It is as long as the direction, or shorter.
    QPointF wayOnScreen(const Vec3& point, const Vec3& direction) const;

private:
    QPainter& m_painter;
};

} // namespace sandtable
