#include "widgets/level/MotionPainter.h"

#include "widgets/common/Theme.h"
#include "widgets/level/Marks.h"

namespace sandtable {
namespace {

/// Outlined, so that it shows among a crowd.
void paintMotionArrow(QPainter& painter, const QPointF& from, const QPointF& reach,
                      const QColor& colour) {
    constexpr double shortest = 6.0;
    if (std::hypot(reach.x(), reach.y()) < shortest) {
        return;
    }
    painter.setPen(QPen(QColor(0, 0, 0, 150), 4, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(from, from + reach);
    painter.setPen(QPen(colour, 2));
    painter.drawLine(from, from + reach);
    paintArrowTip(painter, from, from + reach, colour);
}

} // namespace

void paintMotion(DebugDraw& draw, const Frame& frame) {
    const ActorFrame* actor = frame.motion ? frame.find(frame.motion->actor) : nullptr;
    if (!frame.motion || actor == nullptr) {
        return;
    }
    const Theme& theme = Theme::current();
    const Vec3& position = actor->where.pose.position;
    QPainter& painter = draw.painter();
    painter.save();
    painter.setBrush(Qt::NoBrush);
    std::vector path{position};
    path.insert(path.end(), actor->pathAhead.begin(), actor->pathAhead.end());
    for (const QPen& pen : {QPen(QColor(0, 0, 0, 150), 3.5), QPen(theme.path, 1.5)}) {
        painter.setPen(pen);
        draw.polyline(path);
    }
    // Many are fainter, so that the arrows still stand out.
    constexpr std::size_t few = 8;
    painter.setPen(
        QPen(withAlpha(theme.neighbour, frame.motion->neighbours.size() > few ? 130 : 255), 1.2));
    constexpr std::size_t mostNeighbours = 200;
    for (const ActorIndex index : frame.motion->neighbours | std::views::take(mostNeighbours)) {
        if (const ActorFrame* neighbour = frame.find(index)) {
            draw.line(position, neighbour->where.pose.position);
            draw.dot(neighbour->where.pose.position, 2.5);
        }
    }
    // Where it will be in a second, unless that is too small or too large to read.
    const double scale = std::clamp(draw.scaleAt(position), 12.0, 40.0);
    const QPointF centre = draw.toScreen(position);
    paintMotionArrow(painter, centre, draw.wayOnScreen(position, actor->where.velocity) * scale,
                     theme.velocity);
    paintMotionArrow(painter, centre, draw.wayOnScreen(position, frame.motion->force) * (scale / 3),
                     theme.force);
    painter.restore();
}

} // namespace sandtable
