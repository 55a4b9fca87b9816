#include "widgets/level/MarkupPainter.h"

#include "widgets/common/Theme.h"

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

MarkupPainter::MarkupPainter(QPainter& painter, const Viewport& view, const LevelScene& scene,
                             const std::optional<ObjectRef>& selection)
    : m_painter(painter), m_view(view), m_scene(scene),
      m_selection(selection.value_or(ObjectRef())) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
}

MarkupPainter::~MarkupPainter() {
    m_painter.restore();
}

void MarkupPainter::fadeUnlessOnStorey(double height) {
    m_painter.setOpacity(m_scene.isOnStorey(height) ? 1.0 : 0.35);
}

QPolygonF MarkupPainter::outlineOf(const Block& block) const {
    QPolygonF outline;
    for (const Vec3& corner : block.footprint()) {
        outline << m_view.toScreen(corner);
    }
    return outline;
}

void MarkupPainter::paintAreas() {
    for (const Record& area : m_scene.level().areas) {
        const Block block = blockOf(area.fields);
        const QColor colour = m_scene.colourOf(area.fields.get<Id>("material"));
        fadeUnlessOnStorey(block.place.position.y);
        m_painter.setPen(isSelected(ObjectKind::Area, area.id)
                             ? QPen(Qt::white, 1.5)
                             : QPen(colour.lighter(190), 1, Qt::DashLine));
        m_painter.setBrush(withAlpha(colour, 170));
        m_painter.drawPolygon(outlineOf(block));
    }
    for (const PlacedMesh& mesh : m_scene.level().terrain.meshes()) {
        if (isSelected(ObjectKind::PlacedMesh, mesh.id)) {
            m_painter.setOpacity(1);
            m_painter.setPen(QPen(Qt::white, 1.5));
            m_painter.setBrush(Qt::NoBrush);
            m_painter.drawRect(
                QRectF(m_view.toScreen(mesh.bounds.min), m_view.toScreen(mesh.bounds.max)));
        }
    }
}

void MarkupPainter::paintDoorsAndLinks() {
    const std::vector<Record>& doors = m_scene.level().doors;
    for (std::size_t index = 0; index < doors.size(); ++index) {
        Block block = blockOf(doors[index].fields);
        block.size = glm::max(block.size, 5 / m_view.scale);
        const QColor colour = Theme::current().door;
        fadeUnlessOnStorey(block.place.position.y);
        QPen pen(colour, 1.3, m_scene.isDoorOpen(index) ? Qt::DotLine : Qt::SolidLine);
        m_painter.setPen(isSelected(ObjectKind::Door, doors[index].id) ? QPen(Qt::white, 1.5)
                                                                       : pen);
        m_painter.setBrush(withAlpha(colour, m_scene.isDoorOpen(index) ? 30 : 255));
        m_painter.drawPolygon(outlineOf(block));
    }
    for (const Record& link : m_scene.level().links) {
        const NavLink shown = NavLink::of(link);
        const bool counts = isForAgentType(link, m_scene.agentType()) &&
                            (m_scene.isOnStorey(shown.from.y) || m_scene.isOnStorey(shown.to.y));
        m_painter.setOpacity(counts ? 1.0 : 0.35);
        paintLink(shown);
    }
}

void MarkupPainter::paintLink(const NavLink& link) {
    const QColor colour = isSelected(ObjectKind::Link, link.id) ? Qt::white : Theme::current().link;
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
    m_painter.setBrush(colour);
    if (const double length = curve.length(); length > 16) {
        paintArrowhead(curve.pointAtPercent(1 - (14 / length)),
                       curve.pointAtPercent(1 - (5 / length)));
        if (link.isTwoWay) {
            paintArrowhead(curve.pointAtPercent(14 / length), curve.pointAtPercent(5 / length));
        }
    }
}

void MarkupPainter::paintArrowhead(const QPointF& from, const QPointF& tip) {
    const QPointF back = (from - tip) * (6 / std::max(QLineF(from, tip).length(), 1e-6));
    const QPointF aside = QPointF(back.y(), -back.x()) / 2;
    m_painter.drawPolygon(QPolygonF{tip, tip + back + aside, tip + back - aside});
}

void MarkupPainter::paintWaypointGraphs() {
    for (const WaypointGraph& graph : m_scene.level().waypointGraphs) {
        // A graph may be meant for another agent type, so what is blocked shows only on request.
        const bool selected = isSelected(ObjectKind::WaypointGraph, graph.id);
        const auto* blocked = selected && m_scene.survey() != nullptr
                                  ? findIn(m_scene.survey()->blockedEdges, graph.id)
                                  : nullptr;
        paintWaypoints(graph.waypoints,
                       blocked != nullptr ? *blocked : std::span<const Waypoints::Edge>(),
                       selected);
    }
}

void MarkupPainter::paintWaypoints(const Waypoints& waypoints,
                                   std::span<const Waypoints::Edge> blocked, bool emphasised) {
    constexpr qsizetype mostDrawn = 10'000;
    const auto isShown = [&](const Vec3& point) {
        return m_view.shows(onGround(point), 20) && m_scene.isOnStorey(point.y);
    };
    const auto linesOf = [&](std::span<const Waypoints::Edge> edges) {
        QList<QLineF> lines;
        for (const auto& [from, to] : edges) {
            // What is blocked comes from the last compile, when the graph may have had more points.
            if (std::max(from, to) < waypoints.points.size() &&
                (isShown(waypoints.points[from]) || isShown(waypoints.points[to]))) {
                lines << QLineF(m_view.toScreen(waypoints.points[from]),
                                m_view.toScreen(waypoints.points[to]));
            }
        }
        return lines;
    };
    const QList<QLineF> oneWay = linesOf(waypoints.oneWay);
    const QList<QLineF> lines = linesOf(waypoints.edges) + oneWay;
    if (lines.size() > mostDrawn) {
        return;
    }
    const QColor colour = Theme::current().waypoint;
    m_painter.setOpacity(1);
    m_painter.setPen(QPen(withAlpha(colour, emphasised ? 170 : 60), 0));
    m_painter.drawLines(lines);
    m_painter.setPen(QPen(Theme::current().alert, 1.5));
    m_painter.drawLines(linesOf(blocked));
    m_painter.setPen(Qt::NoPen);
    m_painter.setBrush(withAlpha(colour, emphasised ? 255 : 150));
    for (const QLineF& line : oneWay) {
        paintArrowhead(line.p1(), line.center());
    }
    for (const Vec3& point : waypoints.points) {
        if (isShown(point)) {
            m_painter.drawEllipse(m_view.toScreen(point), emphasised ? 3.2 : 2,
                                  emphasised ? 3.2 : 2);
        }
    }
}

} // namespace sandtable
