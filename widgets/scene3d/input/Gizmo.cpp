#include "widgets/scene3d/input/Gizmo.h"

#include "bundle/MotionDescriptors.h"
#include "project/Sections.h"
#include "project/edits/Arranging.h"
#include "project/edits/ObjectEdits.h"
#include "widgets/common/Theme.h"
#include "widgets/level/Picking.h"

namespace sandtable {
namespace {

// In pixels.
constexpr double arrowLength = 70;
constexpr double widestBody = 170;

Vec2 asPoint(const QPointF& pixel) {
    return {pixel.x(), pixel.y()};
}

void paintCone(QPainter& painter, const QLineF& shaft) {
    const QLineF way = shaft.unitVector();
    const QPointF along(way.dx(), way.dy());
    const QPointF aside(-way.dy() * 5.5, way.dx() * 5.5);
    const QPointF base = shaft.p2() - (along * 8);
    painter.drawPolygon(QPolygonF{shaft.p2() + (along * 7), base + aside, base - aside});
}

} // namespace

Gizmo::Gizmo(const ToolContext& context, const Camera& camera, const Cutaway& cutaway)
    : m_camera(camera), m_objects(context.session.selectedObjects()),
      m_step(context.choices.snap * context.cellSize()) {
    const LevelScene& scene = context.scene;
    const Box bounds = boundsOf(scene, m_objects);
    const bool hasActor = std::ranges::count(m_objects, ObjectKind::Actor, &ObjectRef::kind) > 0;
    if (bounds.isEmpty() || (hasActor && scene.frame() != nullptr) ||
        !scene.isPickable({Layer::Kind::Objects}) ||
        m_objects.back().kind == ObjectKind::ReferenceImage) {
        return;
    }
    m_pivot = atHeight(onGround(bounds.min + bounds.max) / 2.0, bounds.min.y);
    if (camera.depthOf(m_pivot) < 4 * camera.nearest || !cutaway.keeps(m_pivot.y)) {
        return;
    }
    m_handles = {Handle::AlongX, Handle::AlongY, Handle::AlongZ};
    const bool isOne = m_objects.size() == 1;
    if (!isOne || (!PointRef::of(m_objects.back()) && m_objects.back().kind != ObjectKind::Timer)) {
        m_handles.push_back(Handle::Facing);
    }
    if (const auto actor =
            isOne && hasActor ? scene.indexOfActor(m_objects.back().id) : std::nullopt) {
        const ActorDefinition& makeUp = scene.makeUpOf(*actor);
        std::tie(m_facing, m_pitch, m_roll) = std::tie(makeUp.facing, makeUp.pitch, makeUp.roll);
        if (const ActorLook look = scene.lookOf(makeUp); look.isSolid()) {
            const Vec3 extent = look.shape.extent() * camera.scaleAt(m_pivot);
            m_body = {glm::length(onGround(extent)) / 2, extent.y};
            m_body = glm::length(m_body) < widestBody ? m_body : Vec2(0.0);
        }
        if (makeUp.component(navigationComponent()) == nullptr) {
            m_handles.insert(m_handles.end(), {Handle::Pitch, Handle::Roll});
        }
    }
}

Vec3 Gizmo::axisOf(Handle handle) const {
    const Quat turn = turnedBy(m_facing, m_pitch);
    const std::array<Vec3, 6> axes{
        {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 1, 0}, turn * Vec3(0, 0, 1), turn * Vec3(1, 0, 0)}};
    return axes[static_cast<std::size_t>(handle)];
}

double Gizmo::radiusOf(Handle ring) const {
    return ring == Handle::Facing ? std::max(60.0, m_body.x + 30)
                                  : std::max(48.0, glm::length(m_body) + 12);
}

bool Gizmo::yieldsToBody(Handle handle, const QPointF& pixel) const {
    return m_body != Vec2(0.0) &&
           (turns(handle) || QLineF(outlineOf(handle).back(), pixel).length() > 12);
}

QPolygonF Gizmo::outlineOf(Handle handle) const {
    QPolygonF outline;
    if (std::ranges::count(m_handles, handle) == 0) {
        return outline;
    }
    const Vec3 axis = axisOf(handle);
    const auto add = [&](const Vec3& pixels) {
        outline << m_camera.toScreen(m_pivot + (pixels / m_camera.scaleAt(m_pivot)));
    };
    if (!turns(handle)) {
        const double start =
            std::max(22.0, 6 + m_body.x + (handle == Handle::AlongY ? m_body.y : 0.0));
        add(axis * start);
        add(axis * (start + arrowLength));
        // Seen end on, the least drag would send things far away.
        return QLineF(outline.front(), outline.back()).length() > 12 ? outline : QPolygonF();
    }
    // The upright rings are arches, so that they do not cross the level one in front.
    const bool isLevel = handle == Handle::Facing;
    const Vec3 start =
        isLevel ? Vec3(1, 0, 0) : axisOf(handle == Handle::Pitch ? Handle::Roll : Handle::Pitch);
    const double sign = handle == Handle::Roll ? -1 : 1;
    for (int degrees = isLevel ? 0 : 20; degrees <= (isLevel ? 360 : 160); degrees += 10) {
        add(glm::angleAxis(glm::radians(sign * degrees), axis) * start * radiusOf(handle));
    }
    return outline;
}

std::optional<Gizmo::Handle> Gizmo::handleAt(const QPointF& pixel) const {
    std::optional<Handle> found;
    double nearest = 7;
    for (const Handle handle : m_handles) {
        const QPolygonF outline = outlineOf(handle);
        for (qsizetype point = 1; point < outline.size(); ++point) {
            // Where they cross, an arrow wins: it is the smaller target.
            const double gap = distanceToLine(asPoint(outline[point - 1]), asPoint(outline[point]),
                                              asPoint(pixel)) +
                               (turns(handle) ? 1.5 : 0.0);
            if (gap < nearest) {
                nearest = gap;
                found = handle;
            }
        }
    }
    return found;
}

void Gizmo::paint(QPainter& painter, std::optional<Handle> lit) const {
    const auto& axes = Theme::current().axes;
    const std::array colours{axes[0], axes[1], axes[2], axes[1], axes[2], axes[0]};
    painter.save();
    painter.setOpacity(1);
    for (const Handle handle : m_handles | std::views::reverse) {
        const QPolygonF outline = outlineOf(handle);
        const QColor colour =
            handle == lit ? Theme::current().sight : colours[static_cast<std::size_t>(handle)];
        const double width = turns(handle) ? 1.8 : 2.6;
        for (const QPen& pen : {QPen(QColor(0, 0, 0, 110), width + 2), QPen(colour, width)}) {
            painter.setPen(pen);
            painter.drawPolyline(outline);
        }
        if (!turns(handle) && !outline.isEmpty()) {
            painter.setPen(QPen(QColor(0, 0, 0, 110), 1));
            painter.setBrush(colour);
            paintCone(painter, {outline.front(), outline.back()});
        }
    }
    painter.restore();
}

std::optional<double> Gizmo::readingAt(Handle handle, const QPointF& pixel) const {
    const Vec3 axis = axisOf(handle);
    const Vec3 toEye = glm::normalize(m_camera.eye() - m_pivot);
    if (!turns(handle)) {
        const auto point =
            m_camera.pointOnPlane(pixel, m_pivot, toEye - (axis * glm::dot(axis, toEye)));
        return point ? std::optional(glm::dot(*point - m_pivot, axis)) : std::nullopt;
    }
    // A ring that is seen edge on is rolled by its near side, like a thumbwheel.
    if (std::abs(glm::dot(axis, toEye)) < 0.2) {
        const auto point = m_camera.pointOnPlane(pixel, m_pivot, toEye);
        const double degrees = glm::degrees(m_camera.scaleAt(m_pivot) / radiusOf(handle));
        return point ? std::optional(glm::dot(*point - m_pivot, glm::cross(axis, toEye)) * degrees)
                     : std::nullopt;
    }
    const auto point = m_camera.pointOnPlane(pixel, m_pivot, axis);
    const Vec3 zero = axisOf(handle == Handle::Roll ? Handle::Pitch : Handle::Roll);
    const Vec3 start = handle == Handle::Facing ? Vec3(1, 0, 0) : zero;
    return point ? std::optional(
                       glm::degrees(std::atan2(glm::dot(*point - m_pivot, glm::cross(axis, start)),
                                               glm::dot(*point - m_pivot, start))))
                 : std::nullopt;
}

std::optional<double> Gizmo::amountOf(Handle handle, const QPointF& from, const QPointF& to,
                                      Qt::KeyboardModifiers modifiers) const {
    const std::optional<double> start = readingAt(handle, from);
    const std::optional<double> end = readingAt(handle, to);
    if (!start || !end) {
        return std::nullopt;
    }
    const bool isFine = modifiers.testFlag(Qt::ControlModifier);
    if (turns(handle)) {
        const double step = isFine ? 1 : 15;
        return roundTo(std::remainder(*end - *start, 360.0) / step, 1) * step;
    }
    const double usual = handle == Handle::AlongY ? 0.1 : m_step;
    const double step = isFine || m_step == 0 ? 0.01 : usual;
    return roundTo(roundTo((*end - *start) / step, 1) * step, 1000);
}

void Gizmo::apply(Project& project, Handle handle, double amount) const {
    if (!turns(handle)) {
        arrange(project, m_objects, {.offset = axisOf(handle) * amount});
    } else if (handle == Handle::Facing) {
        arrange(project, m_objects, {.pivot = onGround(m_pivot), .turn = amount});
    } else {
        const bool isPitch = handle == Handle::Pitch;
        setField(project, m_objects.back(), placementDescriptor(), isPitch ? "pitch" : "roll",
                 roundTo(std::remainder((isPitch ? m_pitch : m_roll) + amount, 360.0), 1000));
    }
}

} // namespace sandtable
