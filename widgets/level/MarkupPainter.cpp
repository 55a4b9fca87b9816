#include "widgets/level/MarkupPainter.h"

#include "bundle/Placeables.h"
#include "project/Sections.h"
#include "project/edits/Arranging.h"
#include "widgets/common/QtText.h"
#include "widgets/common/Theme.h"
#include "widgets/level/ActorsInView.h"
#include "widgets/level/MarkerShapes.h"
#include "widgets/level/Picking.h"

namespace sandtable {

MarkupPainter::MarkupPainter(DebugDraw& draw, const LevelScene& scene)
    : m_draw(draw), m_painter(draw.painter()), m_scene(scene) {
    m_painter.save();
}

MarkupPainter::~MarkupPainter() {
    m_painter.restore();
}

void MarkupPainter::paintAreas() {
    for (const Record& area : m_scene.level().areas) {
        const Block block = blockOf(area.fields);
        const QColor colour = m_scene.colourOf(area.fields.get<Id>("material"));
        m_draw.fadeFor(block.place.position.y);
        m_painter.setPen(isSelected(ObjectKind::Area, area.id)
                             ? QPen(Qt::white, 1.5)
                             : QPen(colour.lighter(190), 1, Qt::DashLine));
        m_painter.setBrush(withAlpha(colour, 170));
        m_draw.polygon(block.footprint());
    }
    for (const Record& trigger : m_scene.level().triggers) {
        const Block block = blockOf(trigger.fields);
        const QColor colour = Theme::current().trigger;
        m_draw.fadeFor(block.place.position.y);
        m_painter.setPen(isSelected(ObjectKind::Trigger, trigger.id) ? QPen(Qt::white, 1.5)
                                                                     : QPen(colour, 1.2));
        const Frame* frame = m_scene.frame();
        const bool isOccupied =
            frame != nullptr && frame->occupiedTriggers[&trigger - m_scene.level().triggers.data()];
        m_painter.setBrush(withAlpha(colour, isOccupied ? 110 : 40));
        m_draw.block(block);
    }
    for (const Record& marker : m_scene.level().markers) {
        paintShape(marker);
    }
    for (const PlacedMesh& mesh : m_scene.level().terrain.meshes()) {
        if (const auto block = isSelected(ObjectKind::PlacedMesh, mesh.id)
                                   ? findBlock(m_scene.project(), {ObjectKind::PlacedMesh, mesh.id,
                                                                   m_scene.level().id})
                                   : std::nullopt) {
            m_painter.setOpacity(1);
            m_painter.setPen(QPen(Qt::white, 1.5));
            m_painter.setBrush(Qt::NoBrush);
            m_draw.block(*block);
        }
    }
}

QColor MarkupPainter::colourOfMarker(const Fields& marker) const {
    const Entry* type = findIn(m_scene.project().settings->markerTypes, marker.get<Id>("type"));
    return colourValue(
        withDefaults(markerTypeDescriptor(), type != nullptr ? type->properties : Properties())
            .get<std::string>("colour"));
}

void MarkupPainter::paintShape(const Record& marker) {
    const auto& shape = marker.fields.get<std::string>("shape");
    const bool selected = isSelected(ObjectKind::Marker, marker.id);
    const bool isDrawnAsArt =
        shape == "picture" && !m_scene.tiles().picture(marker.fields.get<Id>("image")).isNull();
    if (shape == "point" || (isDrawnAsArt && !selected)) {
        return;
    }
    const Block block = blockOf(marker.fields);
    if (m_draw.shows(block.place.position, glm::length(onGround(block.size)))) {
        const QColor colour = colourOfMarker(marker.fields);
        m_draw.fadeFor(block.place.position.y);
        m_painter.setPen(selected ? QPen(Qt::white, 1.5) : QPen(colour, 1.2));
        m_painter.setBrush(withAlpha(colour, isDrawnAsArt ? 0 : 36));
        m_draw.polygon(outlineOfMarker(marker.fields));
    }
}

void MarkupPainter::paintPins() {
    for (const ObjectKind kind : {ObjectKind::Spawner, ObjectKind::Timer, ObjectKind::Marker}) {
        const std::vector<Record>& pins = m_scene.recordsOf(kind);
        // Where there are many, their names would hide the level unless it is seen from close.
        const double namedFrom = pins.size() <= LevelScene::mostAnnotated ? 12 : 40;
        for (const Record& pin : pins) {
            const Vec3& position = pin.fields.get<Vec3>("position");
            const double scale = m_draw.scaleAt(position);
            if (!m_draw.shows(position, 100 / scale)) {
                continue;
            }
            const bool selected = isSelected(kind, pin.id);
            if (kind == ObjectKind::Marker && !selected && !hasPin(pin.fields)) {
                continue;
            }
            m_painter.setOpacity(m_draw.presenceAt(position.y) *
                                 (selected ? 1.0 : m_draw.exposureAt(position)));
            paintPin(kind, pin.fields);
            if (selected) {
                m_painter.setPen(QPen(Qt::white, 1.5));
                m_painter.setBrush(Qt::NoBrush);
                m_draw.dot(position, pinRadius + 4);
            }
            if ((selected && m_scene.selection().size() <= LevelScene::mostAnnotated) ||
                (scale > namedFrom && (kind == ObjectKind::Marker || m_scene.frame() == nullptr))) {
                paintPlate(m_painter, m_draw.toScreen(position) + QPointF(0, pinRadius + 6),
                           toQt(pin.name), selected);
            }
        }
    }
}

void MarkupPainter::paintPin(ObjectKind kind, const Fields& fields) {
    const QColor colour =
        kind == ObjectKind::Marker ? colourOfMarker(fields) : Theme::current().spawner;
    constexpr double radius = pinRadius;
    m_painter.save();
    const Vec3& position = fields.get<Vec3>("position");
    m_painter.translate(m_draw.toScreen(position));
    if (kind != ObjectKind::Timer) {
        const Vec3 ahead = directionOf(fields.get<double>("facing"));
        m_painter.rotate(-QLineF({}, m_draw.wayOnScreen(position, ahead)).angle());
    }
    if (kind == ObjectKind::Timer) {
        m_painter.setPen(QPen(Theme::current().rounding, 1.6));
        m_painter.setBrush(Theme::dark().panel);
        m_painter.drawEllipse(QPointF(), radius, radius);
        m_painter.drawPolyline(QPolygonF{{0, 3 - radius}, {0, 0}, {radius / 2, 2}});
    } else if (kind == ObjectKind::Marker) {
        m_painter.setPen(QPen(colour.darker(260), 1.2));
        m_painter.setBrush(colour);
        m_painter.drawPolygon(
            QPolygonF{{radius + 2, 0}, {-1, radius - 2}, {1 - radius, 0}, {-1, 2 - radius}});
    } else {
        m_painter.setPen(QPen(colour, 1.6));
        m_painter.setBrush(Theme::dark().panel);
        m_painter.drawEllipse(QPointF(), radius, radius);
        m_painter.drawLine(QLineF(-radius / 2, 0, radius + 4, 0));
        m_painter.drawLine(QLineF(0, -radius / 2, 0, radius / 2));
    }
    m_painter.restore();
}

void MarkupPainter::paintMentions() {
    for (const auto& [from, to, label] : m_scene.mentions()) {
        const bool selected =
            m_scene.selection().contains(from) || m_scene.selection().contains(to);
        // A route is near its walkers, and lights up with them.
        const bool isPath = to.kind == ObjectKind::Route || to.kind == ObjectKind::WaypointGraph;
        if (!selected && isPath) {
            continue;
        }
        const std::optional<Vec3> start = placeOfObject(m_scene, from);
        const std::optional<Vec3> end = placeOfObject(m_scene, to);
        if (start && end &&
            (m_draw.isFlat() || (isInView(m_draw, *start, 0) && isInView(m_draw, *end, 0)))) {
            m_painter.setOpacity(selected ? 1.0 : 0.45);
            paintReference(m_painter, m_draw.toScreen(*start), m_draw.toScreen(*end),
                           selected && !isPath && m_scene.selection().size() < 8 ? toQt(label)
                                                                                 : QString());
        }
    }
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
    constexpr std::size_t mostDrawn = 10'000;
    const auto isShown = [&](const Vec3& point) {
        return m_draw.shows(point, 20) && m_draw.isPresent(point.y);
    };
    const auto linesOf = [&](std::span<const Waypoints::Edge> edges) {
        std::vector<Vec3> ends;
        for (const auto& [from, to] : edges) {
            // What is blocked comes from the last compile, when the graph may have had more points.
            if (std::max(from, to) < waypoints.points.size() &&
                (isShown(waypoints.points[from]) || isShown(waypoints.points[to]))) {
                ends.insert(ends.end(), {waypoints.points[from], waypoints.points[to]});
            }
        }
        return ends;
    };
    const std::vector<Vec3> oneWay = linesOf(waypoints.oneWay);
    const std::vector<Vec3> twoWay = linesOf(waypoints.edges);
    if (oneWay.size() + twoWay.size() > 2 * mostDrawn) {
        return;
    }
    const QColor colour = Theme::current().waypoint;
    m_painter.setOpacity(1);
    m_painter.setPen(QPen(withAlpha(colour, emphasised ? 170 : 60), 0));
    m_draw.lines(twoWay);
    m_draw.lines(oneWay);
    m_painter.setPen(QPen(Theme::current().alert, 1.5));
    m_draw.lines(linesOf(blocked));
    m_painter.setPen(Qt::NoPen);
    m_painter.setBrush(withAlpha(colour, emphasised ? 255 : 150));
    for (std::size_t end = 0; end < oneWay.size(); end += 2) {
        paintArrowTip(m_painter, m_draw.toScreen(oneWay[end]),
                      m_draw.toScreen((oneWay[end] + oneWay[end + 1]) / 2.0),
                      m_painter.brush().color());
    }
    for (const Vec3& point : waypoints.points) {
        if (isShown(point)) {
            m_draw.dot(point, emphasised ? 3.2 : 2);
        }
    }
}

} // namespace sandtable
