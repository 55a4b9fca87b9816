#include "widgets/level/draw/DebugDraw.h"

namespace sandtable {

DebugDraw::DebugDraw(QPainter& painter) : m_painter(painter) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(Qt::NoBrush);
}

DebugDraw::~DebugDraw() {
    m_painter.restore();
}

void DebugDraw::dot(const Vec3& point, double radius) const {
    const double opacity = m_painter.opacity();
    m_painter.setOpacity(std::min(opacity, exposureAt(point)));
    m_painter.drawEllipse(toScreen(point), radius, radius);
    m_painter.setOpacity(opacity);
}

QPointF DebugDraw::wayOnScreen(const Vec3& point, const Vec3& direction) const {
    return toScreen(point + (direction / scaleAt(point))) - toScreen(point);
}

} // namespace sandtable
