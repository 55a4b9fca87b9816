#include "widgets/level/draw/FlatDraw.h"

#include "widgets/level/ShapeOutline.h"

namespace sandtable {

Box FlatDraw::reach() const {
    return {atHeight(m_view.toGround({0, 0}), 0),
            atHeight(m_view.toGround({m_view.size.width(), m_view.size.height()}), 0)};
}

void FlatDraw::fan(std::span<const Vec3> corners, double radius, const QColor& inner,
                   const QColor& outer) {
    QRadialGradient fade(toScreen(corners.front()), radius * m_view.scale);
    fade.setColorAt(0, inner);
    fade.setColorAt(1, outer);
    painter().setPen(Qt::NoPen);
    painter().setBrush(fade);
    polygon(corners);
}

void FlatDraw::solid(const Shape& shape, const Transform& place) {
    painter().drawPath(outlineOf(m_view, shape, place));
}

QPolygonF FlatDraw::project(std::span<const Vec3> points) const {
    QPolygonF pixels(std::ssize(points));
    std::ranges::transform(points, pixels.begin(),
                           [this](const Vec3& point) { return m_view.toScreen(point); });
    return pixels;
}

} // namespace sandtable
