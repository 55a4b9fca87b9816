#include "widgets/level/PassagePainter.h"

#include "widgets/common/Theme.h"
#include "widgets/level/Marks.h"

namespace sandtable {

std::vector<Vec3> curveOfLink(const DebugDraw& draw, const NavLink& link) {
    constexpr int pieces = 24;
    const Vec2 along = onGround(link.to - link.from);
    // The same side in both directions.
    const double bow = link.kind == LinkKind::Ladder || !draw.isFlat()
                           ? 0.0
                           : std::copysign(0.4, along.x != 0 ? along.x : along.y);
    std::vector<Vec3> curve(pieces + 1);
    for (int point = 0; point <= pieces; ++point) {
        const double share = 1.0 * point / pieces;
        curve[point] = link.crossing.pointBetween(link.from, link.to, share) -
                       atHeight(rightOf(along) * bow * share * (1 - share), 0);
    }
    return curve;
}

PassagePainter::PassagePainter(DebugDraw& draw, const LevelScene& scene)
    : m_draw(draw), m_painter(draw.painter()), m_scene(scene) {
    m_painter.save();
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
        m_draw.fadeFor(block.place.position.y);
        m_painter.setPen(isSelected(doors[index]) ? QPen(Qt::white, 1.5)
                                                  : QPen(stands ? colour.darker(200) : colour, 1.3,
                                                         stands ? Qt::SolidLine : Qt::DotLine));
        m_painter.setBrush(stands && m_draw.isFlat() ? QBrush(colour) : Qt::NoBrush);
        m_draw.polygon(block.footprint());
        m_painter.setPen(QPen(colour.darker(140), 1));
        const int planks =
            stands ? static_cast<int>(std::min(
                         block.size.x * std::min(2.0, m_draw.scaleAt(block.place.position) / 5),
                         400.0))
                   : 0;
        for (int plank = 1; plank < planks; ++plank) {
            const double along = block.size.x * ((1.0 * plank / planks) - 0.5);
            m_draw.line(block.place.toLevel({along, 0, block.size.z / 2}),
                        block.place.toLevel({along, 0, -block.size.z / 2}));
        }
    }
}

void PassagePainter::paintDoorsAndLinks() {
    const std::vector<Record>& doors = m_scene.level().doors;
    std::size_t passage = 0;
    for (const Record& door : doors) {
        const Passages::State state = m_scene.stateOf(passage++);
        Block block = blockOf(door.fields);
        block.size =
            glm::max(block.size, m_draw.isFlat() ? 5 / m_draw.scaleAt(block.place.position) : 0.0);
        const QColor colour = Theme::current().door;
        m_draw.fadeFor(block.place.position.y);
        if (!isBridge(door.fields)) {
            m_painter.setPen(
                isSelected(door)
                    ? QPen(Qt::white, 1.5)
                    : QPen(colour, 1.3, state.standsOpen() ? Qt::DotLine : Qt::SolidLine));
            m_painter.setBrush(withAlpha(colour, state.standsOpen() ? 70 : 255));
            m_draw.block(block);
        }
        paintState(m_draw.toScreen(block.place.position), state);
    }
    for (const Record& link : m_scene.level().links) {
        const Passages::State state = m_scene.stateOf(passage++);
        const NavLink shown = NavLink::of(link);
        const double presence =
            std::min(std::max(m_draw.presenceAt(shown.from.y), m_draw.presenceAt(shown.to.y)),
                     isForAgentType(link, m_scene.agentType()) ? 1.0 : DebugDraw::faint);
        m_painter.setOpacity(std::min(presence, state.standsOpen() ? 1.0 : DebugDraw::faint));
        paintLink(shown);
        m_painter.setOpacity(presence);
        const std::vector<Vec3> curve = curveOfLink(m_draw, shown);
        paintState(m_draw.toScreen(curve[curve.size() / 2]), state);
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
    const std::vector<Vec3> curve = curveOfLink(m_draw, link);
    m_painter.setPen(
        QPen(colour, 1.5, link.kind == LinkKind::Teleport ? Qt::DotLine : Qt::SolidLine));
    m_draw.polyline(curve);
    if (link.kind == LinkKind::Ladder) {
        QPen rungs(colour, 7, Qt::CustomDashLine, Qt::FlatCap);
        rungs.setDashPattern({0.2, 0.5});
        m_painter.setPen(rungs);
        m_draw.polyline(curve);
    }
    m_painter.setPen(QPen(colour, 1.5));
    m_painter.setBrush(Theme::dark().panel);
    m_draw.dot(link.from, 4);
    m_draw.dot(link.to, 4);
    const auto pointAt = [&](const Vec3& end, const Vec3& before) {
        QLineF back(m_draw.toScreen(end), m_draw.toScreen(before));
        back.setLength(14);
        paintArrowTip(m_painter, back.p2(), back.pointAt(5.0 / 14), colour);
    };
    if (QLineF(m_draw.toScreen(link.from), m_draw.toScreen(link.to)).length() > 16) {
        pointAt(link.to, curve[curve.size() - 3]);
        if (link.isTwoWay) {
            pointAt(link.from, curve[2]);
        }
    }
}

} // namespace sandtable
