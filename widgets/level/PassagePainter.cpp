#include "widgets/level/PassagePainter.h"

#include "widgets/common/Theme.h"
#include "widgets/level/Marks.h"

#include <QPainter>

namespace sandtable {

QPainterPath curveOfLink(const QPointF& from, const QPointF& to, LinkKind kind) {
    const QPointF along = to - from;
    QPainterPath curve(from);
    // The same side in both directions.
    const double bow =
        kind == LinkKind::Ladder ? 0.0 : std::copysign(0.2, along.x() != 0 ? along.x() : along.y());
    curve.quadTo(((from + to) / 2) + (QPointF(along.y(), -along.x()) * bow), to);
    return curve;
}

PassagePainter::PassagePainter(QPainter& painter, const Viewport& view, const LevelScene& scene)
    : m_painter(painter), m_view(view), m_scene(scene) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
}

PassagePainter::~PassagePainter() {
    m_painter.restore();
}

void PassagePainter::paintBridges() {
    const std::vector<Record>& doors = m_scene.level().doors;
    const QColor colour = Theme::current().planks;
    for (std::size_t index = 0; index < doors.size(); ++index) {
        if (!isBridge(doors[index].fields)) {
            continue;
        }
        const Block block = blockOf(doors[index].fields);
        const bool stands = m_scene.stateOf(index).standsOpen();
        m_painter.setOpacity(m_scene.isOnStorey(block.place.position.y) ? 1.0 : 0.35);
        m_painter.setPen(isSelected(doors[index]) ? QPen(Qt::white, 1.5)
                                                  : QPen(stands ? colour.darker(200) : colour, 1.3,
                                                         stands ? Qt::SolidLine : Qt::DotLine));
        m_painter.setBrush(stands ? QBrush(colour) : Qt::NoBrush);
        m_painter.drawPolygon(outlineOf(m_view, block));
        m_painter.setPen(QPen(colour.darker(140), 1));
        const int planks =
            stands
                ? static_cast<int>(std::min(block.size.x * std::min(2.0, m_view.scale / 5), 400.0))
                : 0;
        for (int plank = 1; plank < planks; ++plank) {
            const double along = block.size.x * ((1.0 * plank / planks) - 0.5);
            m_painter.drawLine(m_view.toScreen(block.place.toLevel({along, 0, block.size.z / 2})),
                               m_view.toScreen(block.place.toLevel({along, 0, -block.size.z / 2})));
        }
    }
}

void PassagePainter::paintDoorsAndLinks() {
    const std::vector<Record>& doors = m_scene.level().doors;
    std::size_t passage = 0;
    for (const Record& door : doors) {
        const Passages::State state = m_scene.stateOf(passage++);
        Block block = blockOf(door.fields);
        block.size = glm::max(block.size, 5 / m_view.scale);
        const QColor colour = Theme::current().door;
        m_painter.setOpacity(m_scene.isOnStorey(block.place.position.y) ? 1.0 : 0.35);
        if (!isBridge(door.fields)) {
            m_painter.setPen(
                isSelected(door)
                    ? QPen(Qt::white, 1.5)
                    : QPen(colour, 1.3, state.standsOpen() ? Qt::DotLine : Qt::SolidLine));
            m_painter.setBrush(withAlpha(colour, state.standsOpen() ? 70 : 255));
            m_painter.drawPolygon(outlineOf(m_view, block));
        }
        paintState(m_view.toScreen(block.place.position), state);
    }
    for (const Record& link : m_scene.level().links) {
        const Passages::State state = m_scene.stateOf(passage++);
        const NavLink shown = NavLink::of(link);
        const bool counts = isForAgentType(link, m_scene.agentType()) &&
                            (m_scene.isOnStorey(shown.from.y) || m_scene.isOnStorey(shown.to.y));
        m_painter.setOpacity(counts && state.standsOpen() ? 1.0 : 0.35);
        paintLink(shown);
        m_painter.setOpacity(counts ? 1.0 : 0.35);
        paintState(curveOfLink(m_view.toScreen(shown.from), m_view.toScreen(shown.to), shown.kind)
                       .pointAtPercent(0.5),
                   state);
    }
}

void PassagePainter::paintState(const QPointF& centre, const Passages::State& state) {
    if (state.isEnabled && !state.isLocked) {
        return;
    }
    m_painter.setPen(Qt::NoPen);
    m_painter.setBrush(Theme::dark().canvas);
    m_painter.drawEllipse(centre, 7.5, 7.5);
    m_painter.setPen(
        QPen(state.isEnabled ? Theme::current().rounding : Theme::current().alert, 1.4));
    if (state.isEnabled) {
        m_painter.drawArc(QRectF(centre + QPointF(-2, -4.5), QSizeF(4, 7)), 0, 180 * 16);
        m_painter.fillRect(QRectF(centre + QPointF(-3.5, -1), QSizeF(7, 5.5)),
                           Theme::current().rounding);
    } else {
        m_painter.drawLine(centre - QPointF(3, 3), centre + QPointF(3, 3));
        m_painter.drawLine(centre - QPointF(3, -3), centre + QPointF(3, -3));
    }
}

void PassagePainter::paintLink(const NavLink& link) {
    const QColor colour =
        m_scene.isSelected(ObjectKind::Link, link.id) ? Qt::white : Theme::current().link;
    const QPointF from = m_view.toScreen(link.from);
    const QPointF to = m_view.toScreen(link.to);
    const QPainterPath curve = curveOfLink(from, to, link.kind);
    m_painter.strokePath(
        curve, QPen(colour, 1.5, link.kind == LinkKind::Teleport ? Qt::DotLine : Qt::SolidLine));
    if (link.kind == LinkKind::Ladder) {
        QPen rungs(colour, 7, Qt::CustomDashLine, Qt::FlatCap);
        rungs.setDashPattern({0.2, 0.5});
        m_painter.strokePath(curve, rungs);
    }
    m_painter.setPen(QPen(colour, 1.5));
    m_painter.setBrush(Theme::dark().panel);
    m_painter.drawEllipse(from, 4, 4);
    m_painter.drawEllipse(to, 4, 4);
    if (const double length = curve.length(); length > 16) {
        paintArrowTip(m_painter, curve.pointAtPercent(1 - (14 / length)),
                      curve.pointAtPercent(1 - (5 / length)), colour);
        if (link.isTwoWay) {
            paintArrowTip(m_painter, curve.pointAtPercent(14 / length),
                          curve.pointAtPercent(5 / length), colour);
        }
    }
}

} // namespace sandtable
