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

QPointF DebugDraw::wayOnScreen(const Vec3& point, const Vec3& direction) const {
    return toScreen(point + (direction / scaleAt(point))) - toScreen(point);
}

} // namespace sandtable
